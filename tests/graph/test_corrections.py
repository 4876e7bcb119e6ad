import json

import pytest

from e2cnn_hf import build_graph, open_graph

OWN, OTHERS, QINGSONG = "远航科技股份有限公司", "蓝海医药股份有限公司", "成都青松电子有限公司"
ROWS = [["action", "subject", "predicate", "object"], ["reject", "000008", "拥有", "青松"]]


@pytest.fixture
def reports(report_facts):
    director = ("张伟", "任职于", "公司", {"source": "officers", "age": 50})
    return {
        "a": report_facts(
            ("公司", "拥有", "青松"), ("公司", "合作", "金桥"), director, code="000008", glossary={"青松": QINGSONG}
        ),
        "b": report_facts(
            ("公司", "合作", QINGSONG), ("公司", "合作", "金桥"), director, name="蓝海医药", code="608888"
        ),
    }


def changed(graph_of, edges, reports, *rows):
    """The edges that the rows take away, and those that they bring."""
    before, after = set(edges(graph_of(reports))), set(edges(graph_of(reports, *rows)))
    return before - after, after - before


@pytest.mark.parametrize("row", ["reject,远航科技,拥有,青松", f"Reject,8,擁有,{QINGSONG}", "reject,000008.SZ,,青松"])
def test_reject_takes_any_name_or_code(graph_of, edges, reports, row):
    assert changed(graph_of, edges, reports, row) == ({(OWN, "拥有", QINGSONG)}, set())


def test_an_added_fact_may_bring_one_new_party_and_is_in_every_year(graph_of, edges, reports):
    rows = ["add,沈知远,控制,远航科技", "add,608888,投资,青松"]
    assert changed(graph_of, edges, reports, *rows) == (set(), {("沈知远", "控制", OWN), (OTHERS, "投资", QINGSONG)})
    control = graph_of(reports, *rows).company("远航科技").control
    assert control[["name", "source", "document"]].values.tolist() == [["沈知远", "correction", "corrections.csv"]]


def test_same_and_different_overrule_the_rules(graph_of, reports):
    def shared(*rows):
        return set(graph_of(reports, *rows).links()["name"])

    assert shared() == {QINGSONG, "张伟"}
    assert shared("same,金桥@远航科技,,金桥@608888") == {QINGSONG, "张伟", "金桥"}
    assert shared("different,张伟@远航科技,,张伟@蓝海医药", f"different,青松,,{QINGSONG}") == set()


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        (["reject,白鹭食品,拥有,青松"], "line 2: nothing in the graph is called 白鹭食品"),
        (["", "reject,远航科技,投资,青松"], "line 3: the graph has no such fact"),
        (["remove,远航科技,拥有,青松"], "line 2: the action must be"),
        (["add,远航科技,,青松"], "line 2: it needs a subject, a predicate and an object"),
        (["add,远航科技,持股,青松"], "line 2: 持股 is no predicate"),
        (["add,甲甲,投资,乙乙"], "line 2: nothing in the graph is called 甲甲 or 乙乙"),
        (["same,金桥,,青松"], "line 2: 2 things are called 金桥"),
        (["different,张伟,,张伟"], "line 2: both are the same name"),
        (["same,远航科技,,蓝海医药", "different,608888,,000008"], "line 2: it contradicts line 3"),
        (["reject,远航科技,投资,蓝海医药", "add,000008,投资,608888"], "line 3: it contradicts line 2"),
    ],
)
def test_a_row_that_cannot_be_applied_is_reported_with_its_line(graph_of, edges, reports, caplog, rows, problem):
    assert changed(graph_of, edges, reports, *rows) == (set(), set())
    assert f"corrections.csv, {problem}" in caplog.text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("\r\n".join(map(",".join, ROWS)), "utf-8-sig"),
        ("\r\n".join(map(",".join, ROWS)), "gbk"),
        ("\r\n".join(map("\t".join, ROWS)), "utf-16"),
        ("sep=;\r" + "\r".join(map(";".join, ROWS)), "utf-8"),
        (
            '远航科技的更正,,,\n,,,\nObject, Action ,Subject,Predicate,note\n,,,,\n"青松",reject,8,拥有,"见\n第5页"\n',
            "gbk",
        ),
    ],
)
def test_the_file_may_be_saved_from_excel_and_is_never_written_over(reports, add_reports, tmp_path, text, encoding):
    add_reports(tmp_path, reports)
    (tmp_path / "corrections.csv").write_bytes(saved := text.encode(encoding))
    assert build_graph([], tmp_path).problems == []
    predicates = [json.loads(line)["predicate"] for line in (tmp_path / "triples.jsonl").read_bytes().splitlines()]
    assert (len(predicates), "拥有" in predicates) == (5, False)
    assert (tmp_path / "corrections.csv").read_bytes() == saved


def test_a_question_sees_a_correction_at_once_and_so_do_the_views(reports, add_reports, tmp_path):
    views = {
        path.name: path.read_bytes() for path in add_reports(tmp_path, reports).iterdir() if path.suffix != ".sqlite"
    }
    (tmp_path / "corrections.csv").write_text("\n".join(map(",".join, ROWS)), "utf-8")
    with open_graph(tmp_path) as graph:
        assert graph.company("远航科技").subsidiaries.empty
    assert "拥有" not in (tmp_path / "edges.csv").read_text("utf-8")
    (tmp_path / "corrections.csv").unlink()
    build_graph([], tmp_path)
    assert {name: (tmp_path / name).read_bytes() for name in views} == views


def test_a_file_without_its_header_stops_the_run(reports, add_reports, tmp_path):
    (add_reports(tmp_path, reports) / "corrections.csv").write_text("reject,远航科技,拥有,青松", "utf-8")
    with pytest.raises(ValueError, match="first line must be action,subject,predicate,object"):
        build_graph([], tmp_path)
