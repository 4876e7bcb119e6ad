"""The graph as JSON Lines, GraphML, CSV and Turtle."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import networkx as nx

from .linking import all_evidence

# Neo4j's own separator for arrays.
LIST_SEPARATOR = ";"
_EXCEL_CELL_LIMIT = 32_000
_FORMULA_STARTS = tuple("=+-@＝＋－＠\t\r")
_PLACE = ("document", "year", "page")


def write_triples(graph: nx.MultiDiGraph, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(triple, ensure_ascii=False) + "\n" for triple in all_evidence(graph))


def write_graphml(graph: nx.MultiDiGraph, path: Path) -> None:
    """GraphML has no lists, so `aliases` and `evidence` are JSON."""
    flat = nx.MultiDiGraph()
    for node, data in graph.nodes(data=True):
        # Gephi and Cytoscape show `label`.
        flat.add_node(node, **data | {"aliases": json.dumps(data["aliases"], ensure_ascii=False)}, label=data["name"])
    for edge_id, source, target, data in _edges(graph):
        evidence = [{key: triple[key] for key in (*_PLACE, "sentence", "score")} for triple in data["evidence"]]
        details = {"count": len(evidence), "evidence": json.dumps(evidence, ensure_ascii=False)}
        flat.add_edge(source, target, edge_id, **data | details, label=data["predicate"])
    nx.write_graphml(flat, path)


def write_nodes(graph: nx.MultiDiGraph, path: Path) -> None:
    rows = (
        (node, data["name"], data["type"], LIST_SEPARATOR.join(data["aliases"]), data["stock_code"], data["type"])
        for node, data in graph.nodes(data=True)
    )
    _write_csv(path, ("id:ID", "name", "type", "aliases:string[]", "stock_code", ":LABEL"), rows)


def write_edges(graph: nx.MultiDiGraph, path: Path) -> None:
    """Each edge with its best evidence."""
    names = dict(graph.nodes(data="name"))

    def row(edge_id: str, source: str, target: str, data: dict[str, Any]) -> Sequence[Any]:
        best = max(data["evidence"], key=lambda triple: triple["score"])
        fact = names[source], data["predicate"], names[target], data["score"], len(data["evidence"])
        return edge_id, *fact, *(best[key] for key in (*_PLACE, "sentence")), source, target

    headings = ("id", "subject", ":TYPE", "object", "score:float", "count:int", "document", "year:int", "page:int")
    _write_csv(path, (*headings, "sentence", ":START_ID", ":END_ID"), (row(*edge) for edge in _edges(graph)))


def write_evidence(graph: nx.MultiDiGraph, path: Path) -> None:
    names = dict(graph.nodes(data="name"))
    columns = ("score", *_PLACE, "sentence")
    rows = (
        (edge_id, names[source], data["predicate"], names[target], *(triple[key] for key in columns))
        for edge_id, source, target, data in _edges(graph)
        for triple in data["evidence"]
    )
    _write_csv(path, ("edge_id", "subject", "predicate", "object", *columns), rows)


def write_turtle(graph: nx.MultiDiGraph, path: Path) -> None:
    """Each fact is a plain triple, and a reified statement that holds its evidence."""
    from rdflib import RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef

    def iri(kind: str, name: str) -> URIRef:
        return URIRef(f"urn:e2cnn:{kind}:{''.join(c if c.isalnum() else quote(c, safe='') for c in name)}")

    terms = Namespace("urn:e2cnn:term:")
    rdf = Graph()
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
            for key in (key for key in (*_PLACE, "sentence", "score") if triple[key] is not None):
                rdf.add((evidence, terms[key], Literal(triple[key])))
    with path.open("wb") as file:
        rdf.serialize(file, format="turtle")


def _edges(graph: nx.MultiDiGraph) -> Iterator[tuple[str, str, str, dict[str, Any]]]:
    return ((f"e{n}", source, target, data) for n, (source, target, data) in enumerate(graph.edges(data=True), 1))


def _write_csv(path: Path, headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    # Without the byte-order mark, Excel reads UTF-8 in the local code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(headings)
        writer.writerows(map(_cell, row) for row in rows)


def _cell(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return ("'" + value if value.lstrip().startswith(_FORMULA_STARTS) else value)[:_EXCEL_CELL_LIMIT]
