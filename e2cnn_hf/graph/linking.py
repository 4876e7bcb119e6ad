"""One node for one thing, and one edge for one fact."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import networkx as nx

from .facts import ReportFacts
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
    stated: list[tuple[Identity, Identity, dict[str, Any]]] = []
    for document in sorted(reports, key=lambda document: (reports[document]["year"] or 0, document)):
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
    for subject, object_, triple in stated:
        source, target = ids[subject.keys[0]], ids[object_.keys[0]]
        if source != target:  # as when a report gives a company's short name beside its full one
            _add_evidence(graph, source, target, {**triple, "subject_id": source, "object_id": target})
    graph.remove_nodes_from([node for node in nx.isolates(graph) if node not in issuer_ids])
    return graph


def _identified(names: ReportNames, facts: ReportFacts) -> Iterator[tuple[Identity, Identity, dict[str, Any]]]:
    for triple in facts["triples"]:
        subject, object_ = (names.identify(triple[role], triple[f"{role}_type"]) for role in ("subject", "object"))
        if subject and object_:
            yield subject, object_, {"document": names.document, "year": facts["year"], **triple}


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


def _add_evidence(graph: nx.MultiDiGraph, source: str, target: str, triple: dict[str, Any]) -> None:
    predicate = triple["predicate"]
    if not graph.has_edge(source, target, predicate):
        graph.add_edge(source, target, predicate, predicate=predicate, score=0.0, evidence=[])
    edge = graph.edges[source, target, predicate]
    # One sentence can state a fact under both names of a company.
    last = edge["evidence"][-1] if edge["evidence"] else None
    if last is None or any(last[key] != triple[key] for key in ("document", "sentence_number")):
        edge["evidence"].append(triple)
    elif triple["score"] > last["score"]:
        edge["evidence"][-1] = triple
    edge["score"] = max(edge["score"], triple["score"])


def all_evidence(graph: nx.MultiDiGraph) -> Iterable[dict[str, Any]]:
    """Every triple, in the order of the documents and their sentences."""
    triples = (triple for *_, evidence in graph.edges(data="evidence") for triple in evidence)
    return sorted(
        triples, key=lambda t: (t["document"], t["sentence_number"], t["subject_start"] or 0, t["object_start"] or 0)
    )
