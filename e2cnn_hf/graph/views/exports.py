"""The graph as JSON Lines, GraphML, CSV and Turtle."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import networkx as nx

from ...files import as_spreadsheet_text
from ...reports.facts import ATTRIBUTES, MODEL
from ..questions.overview import parts_of
from .selection import Selection, attributes_of

# Neo4j's own separator for arrays.
LIST_SEPARATOR = ";"
_EXCEL_CELL_LIMIT = 32_000
_PLACE = ("document", "year", "page")
_NODE_HEADINGS = "id:ID name type aliases:string[] stock_code :LABEL".split()
_EDGE_HEADINGS = """
    id subject :TYPE object score:float count:int document year:int page:int sentence :START_ID :END_ID
    source stake:float indirect_stake:float post
""".split()


def write_triples(selection: Selection, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(triple, ensure_ascii=False) + "\n" for triple in selection.facts.values())


def write_parts(selection: Selection, path: Path) -> None:
    parts = parts_of(selection.stated, selection.subjects)
    _write_csv(path, parts.columns, _inert(list(record.values()) for record in parts.records()))


def write_graphml(selection: Selection, path: Path) -> None:
    """GraphML has no lists, so `aliases` and `evidence` are JSON."""
    graph, flat = selection.network, nx.MultiDiGraph()
    for node, data in graph.nodes(data=True):
        # Gephi and Cytoscape show `label`.
        flat.add_node(node, **data | {"aliases": json.dumps(data["aliases"], ensure_ascii=False)}, label=data["name"])
    for edge_id, source, target, data in _edges(graph):
        evidence = list(map(_evidence, data["evidence"]))
        details = {"count": len(evidence), "evidence": json.dumps(evidence, ensure_ascii=False)}
        flat.add_edge(source, target, edge_id, **data | details, label=data["predicate"])
    nx.write_graphml(flat, path)


def _evidence(triple: dict[str, Any]) -> dict[str, Any]:
    return {key: triple[key] for key in (*_PLACE, "sentence", "score", "source")} | attributes_of(triple)


def write_nodes(selection: Selection, path: Path) -> None:
    _write_csv(path, _NODE_HEADINGS, _inert(_node_rows(selection.network)))


def write_neo4j_nodes(selection: Selection, path: Path) -> None:
    _write_csv(path, _NODE_HEADINGS, _node_rows(selection.network))


def write_edges(selection: Selection, path: Path) -> None:
    _write_csv(path, _EDGE_HEADINGS, _inert(_edge_rows(selection.network)))


def write_neo4j_edges(selection: Selection, path: Path) -> None:
    _write_csv(path, _EDGE_HEADINGS, _edge_rows(selection.network))


def _node_rows(graph: nx.MultiDiGraph) -> Iterator[Sequence[Any]]:
    for node, data in graph.nodes(data=True):
        yield node, data["name"], data["type"], LIST_SEPARATOR.join(data["aliases"]), data["stock_code"], data["type"]


def _edge_rows(graph: nx.MultiDiGraph) -> Iterator[Sequence[Any]]:
    """Each edge with its best evidence: a table's before the model's, and of the tables' the latest."""
    names = dict(graph.nodes(data="name"))
    for edge_id, source, target, data in _edges(graph):
        best = max(data["evidence"], key=lambda each: (each["source"] != MODEL, each["score"], each["year"] or 0))
        fact = names[source], data["predicate"], names[target], data["score"], len(data["evidence"])
        details = (best[key] for key in ("source", "stake", "indirect_stake", "post"))
        yield edge_id, *fact, *(best[key] for key in (*_PLACE, "sentence")), source, target, *details


def write_evidence(selection: Selection, path: Path) -> None:
    names = dict(selection.network.nodes(data="name"))
    columns = ("score", *_PLACE, "sentence", "source", *ATTRIBUTES)
    rows = (
        (edge_id, names[source], data["predicate"], names[target], *(triple[key] for key in columns))
        for edge_id, source, target, data in _edges(selection.network)
        for triple in data["evidence"]
    )
    _write_csv(path, ("edge_id", "subject", "predicate", "object", *columns), _inert(rows))


def write_turtle(selection: Selection, path: Path) -> None:
    """Each fact is a plain triple, and a reified statement that holds its evidence."""
    from rdflib import RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef

    def iri(kind: str, name: str) -> URIRef:
        return URIRef(f"urn:e2cnn:{kind}:{''.join(c if c.isalnum() else quote(c, safe='') for c in name)}")

    terms = Namespace("urn:e2cnn:term:")
    graph, rdf = selection.network, Graph()
    rdf.bind("e2cnn", terms)
    for node, data in graph.nodes(data=True):
        rdf.add((iri("node", node), RDF.type, iri("type", data["type"])))
        rdf.add((iri("node", node), RDFS.label, Literal(data["name"])))
        for alias in data["aliases"]:
            rdf.add((iri("node", node), SKOS.altLabel, Literal(alias)))
        if data["stock_code"]:
            rdf.add((iri("node", node), terms.stock_code, Literal(data["stock_code"])))
    for edge_id, source, target, data in _edges(graph):
        fact = iri("node", source), iri("relation", data["predicate"]), iri("node", target)
        rdf.add(fact)
        statement = iri("edge", edge_id)
        rdf.add((statement, RDF.type, RDF.Statement))
        for role, value in zip((RDF.subject, RDF.predicate, RDF.object), fact, strict=True):
            rdf.add((statement, role, value))
        for number, triple in enumerate(data["evidence"]):
            rdf.add((statement, terms.evidence, evidence := iri("evidence", f"{edge_id}-{number}")))
            for key, value in _evidence(triple).items():
                if value is not None:
                    rdf.add((evidence, terms[key], Literal(value)))
    with path.open("wb") as file:
        rdf.serialize(file, format="turtle")


def _edges(graph: nx.MultiDiGraph) -> Iterator[tuple[str, str, str, dict[str, Any]]]:
    return ((f"e{n}", source, target, data) for n, (source, target, data) in enumerate(graph.edges(data=True), 1))


def _write_csv(path: Path, headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    # Without the byte-order mark, Excel reads UTF-8 in the local code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(headings)
        writer.writerows(rows)


def _inert(rows: Iterable[Sequence[Any]]) -> Iterator[Sequence[Any]]:
    for row in rows:
        yield [as_spreadsheet_text(cell)[:_EXCEL_CELL_LIMIT] if isinstance(cell, str) else cell for cell in row]
