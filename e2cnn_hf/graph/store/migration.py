"""Takes over a graph folder of format 1, which has only views and a cache, without its reports."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...files import json_lines, read_file
from ...reports.facts import Fact, FactRow
from ...reports.issuer import Issuer
from ...reports.report_facts import ReportFacts
from ...text.names import is_full_name, is_generic, is_issuer_word
from .database import FORMAT_1_FOLDER, Store
from .saved_reports import Stamp, add_report

_VIEWS = ("triples.jsonl", "graph.graphml", "nodes.csv", "edges.csv", "evidence.csv", "index.html", "graph.ttl")
_ENDS = ("subject", "object")
# Ends the document of a report that is known only by its issuer.
WITHOUT_A_NAME = " (no facts)"
Node = Mapping[str, Any]


def is_format_1(folder: Path) -> bool:
    """Its cache may be missing, since users were told to leave that out of what they share."""
    has = {name for name in ("triples.jsonl", "graph.graphml", "parts.csv") if (folder / name).is_file()}
    if has != {"triples.jsonl", "graph.graphml"}:  # With the last, it is an export of today's views.
        return False
    with (folder / "graph.graphml").open("rb") as file:
        return b'attr.name="is_issuer"' in file.read(4096)


def migrate(store: Store, folder: Path) -> None:
    try:
        reports = list(_reports_in(folder))
    except (KeyError, TypeError, SyntaxError) as error:  # The last is also XML's.
        raise ValueError(f"{folder} is damaged ({error!r}). Build the graph again in a new folder.") from error
    for document, report in reports:
        add_report(store, Stamp(document), report)
    store.set("views", [name for name in _VIEWS if (folder / name).exists()])
    store.set("has_format_1_cache", True)


def delete_cache(store: Store, folder: Path) -> None:
    """Once the views are new. It has the facts of reports that are not in the graph."""
    if store.setting("has_format_1_cache"):
        for path in _cache_files(folder):
            path.unlink()
        with suppress(OSError):  # It is gone, or the user keeps files there.
            (folder / FORMAT_1_FOLDER).rmdir()
        store.set("has_format_1_cache", False)


def _cache_files(folder: Path) -> list[Path]:
    return sorted((folder / FORMAT_1_FOLDER).glob(f"{'[0-9a-f]' * 32}.json"))


def _reports_in(folder: Path) -> Iterator[tuple[str, ReportFacts]]:
    import networkx as nx

    nodes = dict(nx.read_graphml(folder / "graph.graphml", force_multigraph=True).nodes(data=True))
    documents: dict[str, list[FactRow]] = defaultdict(list)
    for _, row in json_lines(read_file(folder / "triples.jsonl"), str(folder / "triples.jsonl")):
        documents[row["document"]].append(row)
    cached = list(_cached_issuers(folder))
    issuers = {document: _issuer_of(document, rows, nodes, cached) for document, rows in documents.items()}
    for document, rows in documents.items():
        yield document, _report(rows, nodes, issuers[document])
    # The name of a report without a fact is lost, but not its issuer.
    for node, data in nodes.items():
        if data["is_issuer"] and node not in issuers.values():
            yield f"{data['name']}{WITHOUT_A_NAME}", _report([], nodes, node)


def _cached_issuers(folder: Path) -> Iterator[tuple[Issuer, set[str]]]:
    """Each with its report's sentences."""
    for path in _cache_files(folder):
        with suppress(ValueError):
            cached = json.loads(path.read_bytes())
            yield Issuer(**cached["issuer"]), {row["sentence"] for row in cached["triples"]}


def _issuer_of(
    document: str, rows: list[FactRow], nodes: Mapping[str, Node], cached: list[tuple[Issuer, set[str]]]
) -> str | None:
    """By the surest sign: an unnamed issuer's id, the node of 公司, a person's id, the cache, or most facts."""
    issuers = {node: {data["name"], *json.loads(data["aliases"])} for node, data in nodes.items() if data["is_issuer"]}
    sentences = {row["sentence"] for row in rows}
    stated = [issuer for issuer, known in cached if sentences <= known]
    signs = (
        [node for node in issuers if node == f"issuer:{document}"],
        [row[f"{end}_id"] for row in rows for end in _ENDS if is_issuer_word(_printed(row, end))],
        [node for _, person in _ends(rows) for node in issuers if person.startswith(f"person:{node}:")],
        [
            node
            for each in stated
            for node in issuers
            if node == f"stock:{each.stock_code}" or each.full_name in issuers[node]
        ],
        [node for _, node in _ends(rows)],
    )
    counts = (Counter(node for node in sign if node in issuers) for sign in signs)
    return next((count.most_common(1)[0][0] for count in counts if count), None)


def _printed(row: FactRow, end: str) -> str:
    return row["sentence"][row[f"{end}_start"] : row[f"{end}_end"]]


def _ends(rows: list[FactRow]) -> Iterator[tuple[str, str]]:
    return ((row[end], row[f"{end}_id"]) for row in rows for end in _ENDS)


def _report(rows: list[FactRow], nodes: Mapping[str, Node], issuer_id: str | None) -> ReportFacts:
    """Its glossary and stock codes are what the nodes of its names show them to have been."""
    companies = {name: nodes[node] for name, node in _ends(rows) if node.startswith(("stock:", "company:"))}
    glossary = {name: node["name"] for name, node in companies.items() if not is_full_name(name)}
    # A word that now names nobody keeps the node that it had.
    glossary |= {name: name for name, node in _ends(rows) if node.startswith("short:") and is_generic(name)}
    codes = [(name, node["stock_code"]) for name, node in companies.items() if node.get("stock_code")]
    issuer = Issuer()
    if issuer_id and not issuer_id.startswith("issuer:"):
        node = nodes[issuer_id]
        names = [node["name"], *json.loads(node["aliases"])]
        short_names = [name for name in names if not is_full_name(name)]
        issuer = Issuer(next(filter(is_full_name, names), None), short_names, node.get("stock_code") or None)
    return ReportFacts(issuer, rows[0]["year"] if rows else None, glossary, codes, list(map(Fact.of_row, rows)))
