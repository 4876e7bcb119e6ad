import csv
import json
from dataclasses import replace

import networkx as nx
import openpyxl
import pytest
import rdflib

from e2cnn_hf.reports.facts import Named

HOSTILE = ["</script><img src=x onerror=alert(1)>", "=1+1", '@a,"b"&c', "{{ script }}"]


@pytest.fixture
def folder(report_facts, add_reports, tmp_path):
    def owns(stake):
        return "公司", "拥有", "青松", {"source": "subsidiaries", "stake": stake}

    facts = [("公司", "开展", name, {"score": 0.6}) for name in HOSTILE] + [owns(51), ("青松", "开展", "物流")]
    issuer = {"glossary": {"青松": "成都青松电子有限公司"}, "code": "000008"}
    reports = {"-<b>.pdf": report_facts(*facts, **issuer), "2024.pdf": report_facts(owns(30), year=2024, **issuer)}
    return add_reports(tmp_path, reports, turtle=True)


def read_csv(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_every_file_holds_the_same_graph_and_names_stay_text(folder):
    triples = [json.loads(line) for line in (folder / "triples.jsonl").read_text(encoding="utf-8").splitlines()]
    assert [triple["sentence"][triple["object_start"] : triple["object_end"]] for triple in triples[:4]] == HOSTILE
    assert [(triple["document"], triple["year"], triple["page"]) for triple in triples[-2:]] == [
        ("-<b>.pdf", 2025, 6),
        ("2024.pdf", 2024, 1),
    ]

    graph = nx.read_graphml(folder / "graph.graphml", force_multigraph=True)
    assert set(HOSTILE) < {name for _, name in graph.nodes(data="name")}
    assert json.loads(graph.nodes["stock:000008"]["aliases"]) == ["远航科技"]
    assert sum(len(json.loads(evidence)) for *_, evidence in graph.edges(data="evidence")) == len(triples) == 7

    nodes, edges, evidence = (read_csv(folder / f"{name}.csv") for name in ("nodes", "edges", "evidence"))
    assert {row["id:ID"] for row in nodes} == set(graph)
    assert {(row[":START_ID"], row[":END_ID"]) for row in edges} == set(graph.edges())
    assert len(evidence) == 7
    assert "'=1+1" in {row["name"] for row in nodes}
    assert not [cell for row in nodes + edges + evidence for cell in row.values() if cell.startswith(tuple("=+-@"))]

    rdf = rdflib.Graph().parse(folder / "graph.ttl")
    assert set(HOSTILE) < set(map(str, rdf.objects(predicate=rdflib.RDFS.label)))
    assert len(list(rdf.subject_objects(rdflib.URIRef("urn:e2cnn:relation:开展")))) == 5


def test_each_years_stake_is_kept_and_an_edge_shows_the_latest(folder):
    assert [(row["year"], row["stake"]) for row in read_csv(folder / "evidence.csv") if row["stake"]] == [
        ("2024", "30"),
        ("2025", "51"),
    ]
    assert [row["stake:float"] for row in read_csv(folder / "edges.csv") if row[":TYPE"] == "拥有"] == ["51"]


def test_neo4j_gets_the_names_unchanged(folder):
    nodes, edges = (read_csv(folder / f"neo4j_{name}.csv") for name in ("nodes", "edges"))
    assert set(HOSTILE) < {row["name"] for row in nodes} & {row["object"] for row in edges}
    assert {row[":END_ID"] for row in edges} < {row["id:ID"] for row in nodes}


def test_the_workbook_has_a_sheet_for_each_question_and_no_formula(folder):
    workbook = openpyxl.load_workbook(folder / "graph.xlsx")
    assert {"Control", "Shareholders", "Subsidiaries", "Officers", "Changes", "Shared parties"} < set(
        workbook.sheetnames
    )
    header, *rows = workbook["Subsidiaries"].values
    assert header[:6] == ("Company", "Company's stock code", "Report year", "Name", "Stock code", "Stake (%)")
    assert [(row[1], row[2], row[5]) for row in rows] == [("000008", 2025, 51), ("000008", 2024, 30)]
    assert set(HOSTILE) == {row[3] for row in list(workbook["Businesses"].values)[1:]}
    assert "f" not in {cell.data_type for sheet in workbook for row in sheet for cell in row}


def test_an_implied_issuer_has_no_offsets(report_facts, add_reports, tmp_path):
    report = report_facts(("公司", "开展", "物流"))
    report.facts = [replace(report.facts[0], subject=Named("远航科技", "公司企业"))]
    triple = json.loads((add_reports(tmp_path, {"a": report}, turtle=True) / "triples.jsonl").read_bytes())
    assert (triple["subject_id"], triple["subject_start"], triple["source"], triple["stake"]) == (
        "stock:609999",
        None,
        "model",
        None,
    )
