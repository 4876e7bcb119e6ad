"""What a graph's folder holds after each kind of run, also a failed one."""

import json
import shutil
import sqlite3
from pathlib import Path

import networkx as nx
import pytest
from filings import write_report

from e2cnn_hf import build_graph, open_graph
from e2cnn_hf.graph import batch, folder
from e2cnn_hf.graph.views import exports, writers

RELEASED = Path(__file__).parents[1] / "released" / "0.3.0" / "graph"
OTHER = {"name": "蓝海医药", "code": "608888"}


def write(path, party, **issuer):
    """A report whose one fact is in a table."""
    return write_report(
        path, "一、其他关联方情况", "其他关联方名称 与本公司关系", f"{party}有限公司 同一控制", **issuer
    )


def add(reports, graph, **options):
    return build_graph(reports, graph, model=False, **options)


def parties(graph):
    rows = map(json.loads, (graph / "triples.jsonl").read_bytes().splitlines())
    return {row["document"]: row["subject"].removesuffix("有限公司") for row in rows}


def contents(graph):
    return {path.name: path.read_bytes() for path in graph.iterdir() if path.is_file()}


def views(graph):
    return {name: content for name, content in contents(graph).items() if name in writers.VIEWS}


@pytest.fixture
def graph(tmp_path):
    add([write(tmp_path / "a.txt", "青松电子"), write(tmp_path / "b.txt", "金桥材料", **OTHER)], tmp_path / "graph")
    return tmp_path / "graph"


def test_a_report_is_added_to_what_is_there(graph, tmp_path):
    result = add(write(tmp_path / "c.txt", "白鹭食品", year=2024), graph)
    assert parties(graph) == {"a.txt": "青松电子", "b.txt": "金桥材料", "c.txt": "白鹭食品"}
    assert (result.documents, result.named, result.graph.number_of_edges()) == (
        ["a.txt", "b.txt", "c.txt"],
        ["c.txt"],
        3,
    )


@pytest.mark.parametrize(
    ("path", "issuer", "expected"),
    [
        ("a.txt", {}, {"a.txt": "白鹭食品"}),
        ("a.txt", {"year": 2026}, {"a.txt": "白鹭食品"}),
        ("moved/a.txt", {}, {"a.txt": "白鹭食品"}),
        ("other/a.txt", {"year": 2026}, {"a.txt": "青松电子", "a (2).txt": "白鹭食品"}),
        ("other/a.txt", OTHER, {"a.txt": "青松电子", "a (2).txt": "白鹭食品"}),
    ],
)
def test_a_changed_file_replaces_its_earlier_self_and_no_other(graph, tmp_path, path, issuer, expected):
    add(write(tmp_path / path, "白鹭食品", **issuer), graph)
    assert parties(graph) == {"b.txt": "金桥材料", **expected}


def test_a_copy_counts_once_and_swapped_files_lose_nothing(graph, tmp_path):
    a, b, before = tmp_path / "a.txt", tmp_path / "b.txt", views(graph)
    copy = shutil.copy(a, tmp_path / "a copy.txt")
    assert add([a, copy], graph).documents == add(copy, graph).documents == ["a.txt", "b.txt"]
    shutil.copy(b, a), shutil.copy(copy, b)
    assert views(graph) == before
    add([a, b], graph)
    assert parties(graph) == {"a.txt": "金桥材料", "b.txt": "青松电子"}


def test_a_path_that_held_a_copy_or_a_renamed_report_may_be_used_again(graph, tmp_path):
    add(shutil.copy(tmp_path / "a.txt", tmp_path / "download.txt"), graph)
    add(write(tmp_path / "download.txt", "白鹭食品", year=2024), graph)
    renamed = (tmp_path / "b.txt").rename(tmp_path / "2025.txt")
    add([renamed, write(tmp_path / "b.txt", "田野农业", year=2026, **OTHER)], graph)
    assert parties(graph) == {
        "a.txt": "青松电子",
        "download.txt": "白鹭食品",
        "2025.txt": "金桥材料",
        "b.txt": "田野农业",
    }


def test_a_half_year_report_of_the_same_name_is_another_and_a_path_removes_its_own(graph, tmp_path):
    half = write(tmp_path / "half" / "a.txt", "白鹭食品")
    half.write_text(half.read_text("utf-8").replace("年年度", "年半年度"), "utf-8")
    assert add(half, graph).documents == ["a (2).txt", "a.txt", "b.txt"]
    assert add([], graph, remove=str(half)).documents == ["a.txt", "b.txt"]


def test_a_changed_file_keeps_the_issuer_that_it_was_given(graph, tmp_path):
    add(tmp_path / "a.txt", graph, issuer="田野农业")
    assert "issuer:田野农业" in add(write(tmp_path / "a.txt", "白鹭食品"), graph).graph


@pytest.mark.parametrize("how", [{"remove": "a.txt"}, {"replace": True}])
def test_nothing_stays_of_a_report_that_is_taken_out(graph, tmp_path, how):
    add([tmp_path / "b.txt"] if "replace" in how else [], graph, **how)
    add(tmp_path / "b.txt", tmp_path / "alone")
    assert views(graph) == views(tmp_path / "alone")
    assert sorted(path.name for path in graph.iterdir()) == sorted(contents(tmp_path / "alone"))
    assert not [
        word for word in ("青松", "远航", "a.txt", str(tmp_path)) if word.encode() in contents(graph)["graph.sqlite"]
    ]


def test_a_wrong_name_or_a_run_that_reads_nothing_takes_nothing_out(graph, tmp_path):
    before = views(graph)
    with pytest.raises(ValueError, match=r"no document a\.pdf\. Did you mean a\.txt"):
        add([], graph, remove="a.pdf")
    with pytest.raises(FileNotFoundError, match="so the graph is not replaced"):
        add([tmp_path / "a.txt", tmp_path / "mistyped.txt"], graph, replace=True)
    (tmp_path / "a.txt").write_bytes(b"\0\1\2\0" * 99)
    assert add(tmp_path / "a.txt", graph).failures
    assert add([tmp_path / "a.txt", tmp_path / "b.txt"], graph, replace=True).failures
    assert views(graph) == before


def test_a_stopped_run_changes_no_view_and_the_next_adds_its_reports(graph, tmp_path, monkeypatch):
    before, read = views(graph), batch.read_report

    def stopping(source, issuer):
        if source.name == "d.txt":
            raise KeyboardInterrupt
        return read(source, issuer)

    monkeypatch.setattr(batch, "read_report", stopping)
    with pytest.raises(KeyboardInterrupt):
        add(
            [write(tmp_path / f"{name}.txt", "白鹭食品", year=year) for name, year in (("c", 2023), ("d", 2024))], graph
        )
    assert views(graph) == before
    assert add([], graph).documents == ["a.txt", "b.txt", "c.txt"]


def test_a_full_disk_changes_nothing(graph, monkeypatch):
    def fill_disk(selection, path):
        path.write_text("half")
        raise OSError("No space left")

    before = contents(graph)
    monkeypatch.setattr(exports, "write_edges", fill_disk)
    with pytest.raises(OSError, match="No space"):
        add([], graph, remove="a.txt")
    assert (contents(graph), len(list(graph.iterdir()))) == (before, len(before))


def test_a_full_store_is_named_and_loses_nothing(graph, tmp_path, monkeypatch):
    def limited(path, open_store=folder.Store.at):
        store = open_store(path)
        store.execute(f"PRAGMA max_page_count = {store.value('PRAGMA page_count')}")
        return store

    before = views(graph)
    long = write_report(tmp_path / "c.txt", glossary=[(f"白鹭{n}", f"白鹭第{n}食品有限公司") for n in range(900)])
    with monkeypatch.context() as patched:
        patched.setattr(folder.Store, "at", limited)
        with pytest.raises(OSError, match=r"graph\.sqlite: database or disk is full"):
            add(long, graph)
    assert (add([], graph).documents, views(graph)) == (["a.txt", "b.txt"], before)


def test_a_view_that_excel_holds_stops_the_change_but_not_the_questions(graph, tmp_path, monkeypatch):
    def refusing(path, target, move=Path.replace):
        if path == graph / "edges.csv":
            raise PermissionError(13, "used by another process")
        return move(path, target)

    before = views(graph)
    with monkeypatch.context() as patched:
        patched.setattr(Path, "replace", refusing)
        with pytest.raises(PermissionError, match=r"edges\.csv cannot be replaced\. If Excel has it open"):
            add(write(tmp_path / "c.txt", "白鹭食品", year=2024), graph)
        (graph / "corrections.csv").write_text("action,subject,predicate,object\nadd,沈知远,控制,远航科技", "utf-8")
        with open_graph(graph) as opened:
            assert list(opened.company("远航科技").control["name"]) == ["沈知远"]
        assert views(graph) == before
    add([], graph)
    assert set(parties(graph)) == {"a.txt", "b.txt", "c.txt", "corrections.csv"}


def test_a_kill_at_any_move_leaves_no_views_that_disagree(graph, tmp_path, monkeypatch):
    """Each copy is the folder as a kill would leave it."""
    copies, old = [], views(graph)

    def copying(path, target, move=Path.replace):
        moved = move(path, target)
        copies.append(shutil.copytree(graph, tmp_path / f"killed{len(copies)}"))
        return moved

    with monkeypatch.context() as patched:
        patched.setattr(Path, "replace", copying)
        add(write(tmp_path / "c.txt", "白鹭食品", year=2024), graph, turtle=True)
    new = views(graph)
    assert len(copies) == len(old) + len(new)
    assert all(views(copy).items() <= old.items() or views(copy).items() <= new.items() for copy in copies)
    for copy in (*copies[::6], copies[-1]):
        open_graph(copy).close()
        assert views(copy) == old
        add([], copy, turtle=True)
        assert (views(copy), len(list(copy.iterdir()))) == (new, len(new) + 2)


def test_a_users_files_are_not_written_over(graph, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    (graph / "graph.ttl").write_text("mine")
    for output, name in ((tmp_path, r"index\.html"), (graph, r"graph\.ttl")):
        with pytest.raises(FileExistsError, match=f"{name} would be written over"):
            add(tmp_path / "a.txt", output, turtle=True)
    assert not (tmp_path / "graph.sqlite").exists()
    add(write(graph / "finished-reports" / "c.txt", "白鹭食品").parent, graph)
    assert (graph / "finished-reports" / "c.txt").exists()


def test_a_large_graph_has_views_on_request(graph, tmp_path, monkeypatch, cli):
    monkeypatch.setattr(folder, "MOST_FACTS_IN_VIEWS", 2)
    output = cli("graph", write(tmp_path / "c.txt", "白鹭食品", year=2024), "--no-model", "--output", graph)[1]
    assert ("e2cnn-hf export" in output, set(contents(graph))) == (True, {"graph.sqlite", "corrections.csv"})
    assert cli("export", graph, "609999", "--output", tmp_path / "chosen")[0] == 0
    assert parties(tmp_path / "chosen") == {"a.txt": "青松电子", "c.txt": "白鹭食品"}
    add([tmp_path / "a.txt", tmp_path / "c.txt"], tmp_path / "alone")
    assert cli("export", tmp_path / "alone", "609999", "--output", tmp_path / "same")[0] == 0
    assert contents(tmp_path / "chosen") == contents(tmp_path / "same")


def test_an_export_is_not_taken_for_a_graph(graph, tmp_path):
    with open_graph(graph) as opened:
        opened.export(tmp_path / "all")
    with pytest.raises(FileNotFoundError, match="holds no graph"):
        open_graph(tmp_path / "all")


def test_a_damaged_store_or_a_later_one_is_named(graph):
    with sqlite3.connect(graph / "graph.sqlite") as store:
        store.execute("PRAGMA user_version = 99")
    with pytest.raises(ValueError, match="a later release"):
        open_graph(graph)
    (graph / "graph.sqlite").write_bytes(b"no database" * 99)
    with pytest.raises(OSError, match="Restore it from a copy"):
        open_graph(graph)


def evidence(network):
    found = {}
    for subject, object_, data in network.edges(data=True):
        rows = json.loads(data["evidence"]) if isinstance(data["evidence"], str) else data["evidence"]
        found[subject, data["predicate"], object_] = sorted(
            (row["document"], row["sentence"], row["score"]) for row in rows
        )
    return found


@pytest.mark.parametrize("state", ["whole", "shared without its cache", "read-only"])
def test_a_folder_of_format_1_keeps_every_edge_without_its_reports(tmp_path, monkeypatch, state):
    old = nx.read_graphml(RELEASED / "graph.graphml", force_multigraph=True)
    graph = shutil.copytree(
        RELEASED, tmp_path / "graph", ignore=shutil.ignore_patterns("finished-*" if "cache" in state else "")
    )
    monkeypatch.setattr("os.access", lambda *_: state != "read-only")
    with open_graph(graph) as opened:
        network = opened.to_networkx()
        assert "成都青松电子有限公司" in list(opened.company("远航科技").subsidiaries["name"])
    assert evidence(network) == evidence(old)
    assert dict(network.nodes(data="name")) == dict(old.nodes(data="name"))
    assert {path.name for path in graph.iterdir()} & {"finished-reports", "graph.sqlite"} == {
        "finished-reports" if state == "read-only" else "graph.sqlite"
    }


def test_a_migrated_report_keeps_its_prose_when_its_tables_are_added(tmp_path):
    graph = shutil.copytree(RELEASED, tmp_path / "graph")
    before = evidence(add([], graph).graph)
    assert evidence(add(next((RELEASED.parents[3] / "examples").glob("*.txt")), graph).graph) == before


def test_a_migrated_report_is_replaced_when_its_file_is_read_again(tmp_path):
    graph = shutil.copytree(RELEASED, tmp_path / "graph")
    [document] = parties(graph)
    assert add(write(tmp_path / "b.txt", "金桥材料", **OTHER), graph).documents == ["b.txt", document]
    add(write(tmp_path / document, "白鹭食品"), graph)
    assert parties(graph) == {"b.txt": "金桥材料", document: "白鹭食品"}
