"""One node for one thing, and one edge for one fact."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import networkx as nx

from ..reports.extraction import ReportFacts
from ..reports.facts import Fact, FactRow
from .node_keys import Identity, ReportNames

# A node's id is the firmest key that it has.
_FIRMEST_FIRST = ("stock", "company", "term", "person", "short", "issuer")


def merge_reports(reports: Mapping[str, ReportFacts]) -> nx.MultiDiGraph:
    """The graph of `reports`, by document name. It does not depend on their order.

    A node has `name`, `type`, `aliases`, `stock_code` and `is_issuer`. An edge is keyed by its predicate, and has
    `predicate`, its best `score`, and `evidence`: the triples that state it.
    """
    same_thing = nx.utils.UnionFind()
    issuers: list[Identity] = []
    stated: list[tuple[Identity, Identity, Fact]] = []
    for document in sorted(reports, key=lambda document: (reports[document].year or 0, document)):
        names = ReportNames(document, reports[document])
        issuers += [names.issuer._replace(alias=name) for name in (None, *names.issuer_names)]
        stated += _identified(names, reports[document])
    mentions = [*(identity for subject, object_, _ in stated for identity in (subject, object_)), *issuers]
    for identity in mentions:
        same_thing.union(*identity.keys)
    ids = {key: min(keys, key=_firmness) for keys in same_thing.to_sets() for key in keys}

    graph = nx.MultiDiGraph()
    by_node = defaultdict(list)
    for identity in mentions:
        by_node[ids[identity.keys[0]]].append(identity)
    issuer_ids = {ids[issuer.keys[0]] for issuer in issuers}
    for node in sorted(by_node):
        graph.add_node(node, **_node(node, by_node[node]), is_issuer=node in issuer_ids)
    for subject, object_, fact in stated:
        source, target = ids[subject.keys[0]], ids[object_.keys[0]]
        if source != target:  # as when a report gives a company's short name beside its full one
            _add_evidence(graph, source, target, fact)
    graph.remove_nodes_from([node for node in nx.isolates(graph) if node not in issuer_ids])
    return graph


def _identified(names: ReportNames, report: ReportFacts) -> Iterator[tuple[Identity, Identity, Fact]]:
    for fact in report.facts:
        subject, object_ = (names.identify(end.name, end.type) for end in (fact.subject, fact.object))
        if subject and object_:
            yield subject, object_, fact


def _firmness(key: str) -> tuple[int, str]:
    return _FIRMEST_FIRST.index(key.partition(":")[0]), key


def _node(node: str, mentions: list[Identity]) -> dict[str, Any]:
    # The latest report's full name, since companies are renamed.
    with_full_name = [each for each in mentions if any(key.startswith("company:") for key in each.keys)]
    name = (with_full_name or mentions)[-1].name
    aliases = {alias for each in mentions for alias in (each.name, each.alias) if alias} - {name}
    return {
        "name": name,
        "type": Counter(each.type for each in mentions).most_common(1)[0][0],
        "aliases": sorted(aliases),
        "stock_code": node.removeprefix("stock:") if node.startswith("stock:") else "",
    }


def _add_evidence(graph: nx.MultiDiGraph, source: str, target: str, fact: Fact) -> None:
    if not graph.has_edge(source, target, fact.predicate):
        graph.add_edge(source, target, fact.predicate, predicate=fact.predicate, score=0.0, evidence=[])
    edge = graph.edges[source, target, fact.predicate]
    row: FactRow = {**fact.row(), "subject_id": source, "object_id": target}
    # One sentence can state a fact under both names of a company.
    if not edge["evidence"] or _place(edge["evidence"][-1]) != _place(row):
        edge["evidence"].append(row)
    elif fact.score > edge["evidence"][-1]["score"]:
        edge["evidence"][-1] = row
    edge["score"] = max(edge["score"], fact.score)


def all_evidence(graph: nx.MultiDiGraph) -> Iterable[FactRow]:
    """Every fact, in the order of the documents and their sentences."""
    rows = (row for *_, evidence in graph.edges(data="evidence") for row in evidence)
    return sorted(rows, key=lambda row: (_place(row), row["subject_start"] or 0, row["object_start"] or 0))


def _place(row: FactRow) -> tuple[str, int]:
    return row["document"], row["sentence_number"]
