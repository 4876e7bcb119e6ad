"""Takes over a graph folder of format 1, which has only views and a cache, without its reports."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ...files import json_lines, read_file
from ...reports.facts import Fact, FactRow
from ...reports.issuer import Issuer
from ...reports.report_facts import ReportFacts
from ...text.names import is_full_name
from .database import FORMAT_1_FOLDER, Store
from .saved_reports import Stamp, add_report

_VIEWS = ("triples.jsonl", "graph.graphml", "nodes.csv", "edges.csv", "evidence.csv", "index.html", "graph.ttl")
Node = Mapping[str, Any]


def is_format_1(folder: Path) -> bool:
    """Its cache may be missing, since users were told to leave that out of what they share."""
    if not (folder / "triples.jsonl").is_file() or not (folder / "graph.graphml").is_file():
        return False
    with (folder / "graph.graphml").open("rb") as file:
        return b'attr.name="is_issuer"' in file.read(4096)


def migrate(store: Store, folder: Path) -> None:
    import networkx as nx

    nodes = dict(nx.read_graphml(folder / "graph.graphml", force_multigraph=True).nodes(data=True))
    documents: dict[str, list[FactRow]] = defaultdict(list)
    for _, row in json_lines(read_file(folder / "triples.jsonl"), str(folder / "triples.jsonl")):
        documents[row["document"]].append(row)
    cached = _cached_issuers(folder)
    issuers = {document: _issuer_of(rows, nodes, cached) for document, rows in documents.items()}
    for document, rows in documents.items():
        add_report(store, Stamp(document), _report(rows, nodes, issuers[document]))
    # The name of a report without a fact is lost, but not its issuer.
    for node, data in nodes.items():
        if data["is_issuer"] and node not in issuers.values():
            add_report(store, Stamp(f"{data['name']} ({node})"), _report([], nodes, node))
    store.set("views", [name for name in _VIEWS if (folder / name).exists()])


def _cached_issuers(folder: Path) -> dict[tuple[str, int], list[Issuer]]:
    """By each sentence of their reports and its number. The cache also has reports that are not in the graph."""
    issuers = defaultdict(list)
    for path in sorted((folder / FORMAT_1_FOLDER).glob("*.json")):
        try:
            cached = json.loads(path.read_bytes())
        except ValueError:
            continue
        for place in {(row["sentence"], row["sentence_number"]) for row in cached["triples"]}:
            issuers[place].append(Issuer(**cached["issuer"]))
    return issuers


def _issuer_of(
    rows: list[FactRow], nodes: Mapping[str, Node], cached: Mapping[tuple[str, int], list[Issuer]]
) -> str | None:
    """The one that the cache gives for the document's sentences, or else the one that it says most about."""
    stated = (issuer for row in rows for issuer in cached.get((row["sentence"], row["sentence_number"]), ()))
    for code, name in (each for each, _ in Counter((x.stock_code, x.full_name) for x in stated).most_common(1)):
        for node, data in nodes.items():
            if data["is_issuer"] and (node == f"stock:{code}" or name in (data["name"], *json.loads(data["aliases"]))):
                return node
    named = Counter(node for _, node in _ends(rows) if nodes[node]["is_issuer"])
    return max(named, key=named.__getitem__, default=None)


def _ends(rows: list[FactRow]) -> Iterator[tuple[str, str]]:
    return ((row[end], row[f"{end}_id"]) for row in rows for end in ("subject", "object"))


def _report(rows: list[FactRow], nodes: Mapping[str, Node], issuer_id: str | None) -> ReportFacts:
    """Its glossary and stock codes are what the nodes of its names show them to have been."""
    companies = {name: nodes[node] for name, node in _ends(rows) if node.startswith(("stock:", "company:"))}
    glossary = {name: node["name"] for name, node in companies.items() if not is_full_name(name)}
    codes = [(name, node["stock_code"]) for name, node in companies.items() if node.get("stock_code")]
    issuer = Issuer()
    if issuer_id and not issuer_id.startswith("issuer:"):
        node = nodes[issuer_id]
        names = [node["name"], *json.loads(node["aliases"])]
        short_names = [name for name in names if not is_full_name(name)]
        issuer = Issuer(next(filter(is_full_name, names), None), short_names, node.get("stock_code") or None)
    return ReportFacts(issuer, rows[0]["year"] if rows else None, glossary, codes, list(map(Fact.of_row, rows)))
