import csv
import json
import random
from dataclasses import replace

import networkx as nx
import pytest
import rdflib
from playwright.sync_api import expect

from e2cnn_hf.graph import building
from e2cnn_hf.graph.building import write_graph
from e2cnn_hf.graph.linking import merge_reports
from e2cnn_hf.reports.facts import Named

HOSTILE = ["</script><img src=x onerror=alert(1)>", "=1+1", '@a,"b"&c', "{{ script }}"]


@pytest.fixture
def folder(report_facts, tmp_path):
    facts = [("公司", "开展", name, 0.6) for name in HOSTILE] + [("公司", "拥有", "青松"), ("青松", "开展", "物流")]
    glossary = {"青松": "成都青松电子有限公司"}
    reports = {
        "-<b>.pdf": report_facts(*facts, document="-<b>.pdf", glossary=glossary),
        "2024.pdf": report_facts(("公司", "拥有", "青松", 0.8), document="2024.pdf", glossary=glossary, year=2024),
    }
    write_graph(merge_reports(reports), tmp_path, turtle=True)
    return tmp_path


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
    assert json.loads(graph.nodes["stock:609999"]["aliases"]) == ["远航科技"]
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


def test_a_failed_write_changes_no_file(folder, report_facts, monkeypatch):
    def fill_disk(graph, path):
        path.write_text("half")
        raise OSError("No space left")

    before = {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    monkeypatch.setitem(building.WRITERS, "index.html", fill_disk)
    with pytest.raises(OSError, match="No space"):
        write_graph(merge_reports({"a": report_facts()}), folder, turtle=False)
    assert {path: path.read_bytes() for path in folder.iterdir() if path.is_file()} == before


def test_a_fact_with_an_implied_issuer_is_in_every_file_and_marks_its_other_name(report_facts, tmp_path, page):
    report = report_facts(("公司", "开展", "物流"), ("公司", "开展", "仓储"))
    report.facts[0] = replace(report.facts[0], subject=Named("远航科技", "公司企业"))
    write_graph(merge_reports({"a": report}), tmp_path, turtle=True)
    rows = map(json.loads, (tmp_path / "triples.jsonl").read_bytes().splitlines())
    assert [(row["subject_id"], row["subject_start"]) for row in rows] == [("stock:609999", None), ("stock:609999", 1)]
    page.goto((tmp_path / "index.html").as_uri())
    page.get_by_role("button", name="物流").last.click()
    expect(page.locator("#panel mark")).to_have_text(["物流"])
    expect(page.locator("#panel blockquote p")).to_have_text("😀公司，开展，物流。")


def test_the_viewer(folder, page):
    page.goto((folder / "index.html").as_uri())
    edges, panel = page.locator(".edge"), page.locator("#panel")
    expect(page.locator(".hub text")).to_have_text("远航科技股份有限公司")
    for name in HOSTILE:
        expect(panel).to_contain_text(name)
    assert len({circle.get_attribute("fill") for circle in page.locator(".node circle").all()}) == 2

    edges.get_by_text("拥有").click()
    expect(panel.locator("mark")).to_have_text(["公司", "青松"] * 2)
    expect(panel.locator("blockquote small")).to_contain_text(["-<b>.pdf · 2025 · page 5", "2024.pdf · 2024 · page 1"])

    page.get_by_label("Year").select_option("2024")
    expect(edges).to_have_count(1)
    page.get_by_label("Year").select_option("")
    page.get_by_label("拥有").uncheck()
    expect(edges).to_have_count(4)
    page.get_by_role("slider").fill("0.7")
    expect(edges).to_have_count(0)

    page.get_by_role("searchbox").fill("青松")
    page.keyboard.press("Enter")
    expect(page.locator(".hub text")).to_have_text("成都青松电子有限公司")
    expect(page.locator(".node:not(.hub) text")).to_have_text(["物流"])
    page.get_by_role("button", name="Back").click()
    expect(page.locator(".hub text")).to_have_text("远航科技股份有限公司")
    assert page.faults == []


def test_with_5000_edges_the_first_sight_has_no_overlapping_labels(report_facts, tmp_path, page):
    rng = random.Random(0)
    reports = {
        str(n): report_facts(
            *(("公司", "开展", f"一项名字相当长的业务第{k}号") for k in rng.sample(range(3000), 200)),
            full_name=f"第{n}号股份有限公司",
            code=f"6{n:05}",
        )
        for n in range(25)
    }
    write_graph(merge_reports(reports), tmp_path, turtle=False)
    page.goto((tmp_path / "index.html").as_uri())
    expect(page.get_by_role("status").last).to_contain_text("of 200 facts here, 5,000 in all")
    boxes = page.locator(".node text").evaluate_all("labels => labels.map(label => label.getBoundingClientRect())")
    for number, a in enumerate(boxes):
        assert 0 < a["left"] < a["right"] < 950
        assert 0 < a["top"] < a["bottom"] - 10 < 790
        for b in boxes[:number]:
            assert (
                a["right"] < b["left"] or b["right"] < a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
            )

    page.get_by_role("button", name="Whole graph").click()
    expect(page.locator(".edge")).to_have_count(5000)
    assert page.faults == []
