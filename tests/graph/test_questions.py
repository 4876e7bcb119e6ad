import json
from pathlib import Path

import pytest

from e2cnn_hf import build_graph, open_graph
from e2cnn_hf.graph.questions.company import SECTIONS
from e2cnn_hf.graph.questions.ownership import AT_MOST
from e2cnn_hf.reports.facts import Outcome, Status

OWN, PARENT = "远航科技股份有限公司", "苏州远航控股集团有限公司"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Of the README's reports."""
    output = tmp_path_factory.mktemp("graph")
    assert build_graph(Path(__file__).parents[2] / "examples" / "reports", output, model=False).failures == []
    return output


@pytest.fixture(scope="module")
def graph(folder):
    with open_graph(folder) as opened:
        yield opened


def rows(frame, *columns):
    return [tuple(row) for row in frame[list(columns)].astype(object).where(frame.notna(), None).values]


def holder(name, stake, of="公司"):
    return name, "投资", of, {"source": "shareholders", "stake": stake}


def issuer(number):
    return {"name": f"第{number}号", "code": f"60000{number}"}


def test_a_profile_has_each_fact_with_its_page(graph):
    company = graph.company("远航科技")
    assert (company.name, company.stock_code, company.year, company.years) == (OWN, "609999", 2025, [2024, 2025])
    assert rows(company.control, "role", "name", "document", "page") == [
        ("controller", "沈知远", "远航科技2025.pdf", 3),
        ("parent", PARENT, "远航科技2025.pdf", 3),
    ]
    assert rows(company.shareholders, "stake", "pledged_shares") == [(42, 60_000_000), (12, 0), (6, 0)]
    assert rows(company.subsidiaries, "name", "stake", "indirect_stake", "place")[1] == (
        "无锡蓝海封装测试有限公司",
        51,
        9,
        "无锡市",
    )
    assert ("陆行舟", "财务总监", "former") in rows(company.officers, "name", "post", "status")
    assert set(rows(company.other_seats, "name", "organisation")) == {
        ("沈知远", PARENT),
        ("温书宁", "白鹭汽车股份有限公司"),
    }
    assert rows(company.guarantees, "name", "role", "amount") == [("苏州远航置业有限公司", "guaranteed", 2e8)]
    assert rows(graph.company("白鹭汽车").deals, "name", "direction") == [(OWN, "purchase")]


def test_a_stake_belongs_to_its_year(graph):
    assert rows(graph.company("609999", year=2024).shareholders, "stake", "year") == [(42, 2024), (6, 2024), (4, 2024)]
    assert rows(graph.company("蓝海封测").shareholders, "name", "stake", "year") == [(OWN, 51, 2025), (OWN, 30, 2024)]
    assert rows(graph.company("沈知远").associates, "stake", "year") == [(6, 2025), (6, 2024)]
    with pytest.raises(ValueError, match=r"nothing of 2019 .* It has 2024, 2025"):
        graph.company("远航科技", 2019)


def test_the_columns_are_fixed(graph):
    full, empty = graph.company("远航科技"), graph.company("秦望舒")
    for name in SECTIONS:
        assert getattr(full, name).dtypes.equals(getattr(empty, name).dtypes)
        assert "document" in getattr(full, name)


def test_a_stated_none_and_an_unread_part_are_told_apart(report_facts, graph_of):
    parts = [
        Outcome("controller", Status.NOT_APPLICABLE, 0, 7, "公司无实际控制人。"),
        Outcome("parent", Status.UNREADABLE, 0, 6),
    ]
    company = graph_of({"a": report_facts(("白鹭", "拥有", "公司"), parts=parts)}).company("远航科技")
    assert rows(company.control, "role", "name", "source", "page") == [
        ("controller", None, "controller", 7),
        ("parent", "白鹭", "model", 1),
    ]
    assert rows(company.unread, "part", "status", "page") == [("parent", "unreadable", 6)]


def test_two_reports_of_one_year_do_not_double_a_table(report_facts, graph_of):
    annual = report_facts(holder(PARENT, 40), ("正衡会计师事务所", "审计", "公司", {"source": "auditor"}))
    reports = {
        "half": report_facts(holder(PARENT, 35)),
        "annual": annual,
        "notice": report_facts(("白鹭", "投资", "公司"), year=2026),
    }
    assert rows(graph_of(reports).company("远航科技").shareholders, "stake", "document") == [(40, "annual")]


def test_ownership_is_multiplied_along_each_chain_and_a_cross_holding_ends_it(report_facts, graph_of):
    reports = {
        "1": report_facts(holder("第2号股份有限公司", 50), holder("香港中央结算有限公司", 10), **issuer(1)),
        "2": report_facts(holder("第3号股份有限公司", 40), holder("第1号股份有限公司", 5), **issuer(2)),
        "3": report_facts(holder(PARENT, 10), holder("第2号股份有限公司", 20), year=2024, **issuer(3)),
        "later": report_facts(holder(PARENT, 90), year=2026, **issuer(3)),
    }
    assert rows(graph_of(reports).company("600001").owners, "name", "stake", "stakes", "document") == [
        ("第3号股份有限公司", 20, "40% × 50%", "2"),
        (PARENT, 2, "10% × 40% × 50%", "3"),
    ]


def test_an_indirect_stake_is_not_counted_twice(report_facts, graph_of):
    def owns(name, **stakes):
        return "公司", "拥有", name, {"source": "subsidiaries", **stakes}

    reports = {
        "1": report_facts(holder(PARENT, 50), **issuer(1)),
        "2": report_facts(owns(PARENT, stake=80), **issuer(2)),
        "3": report_facts(owns("第2号股份有限公司", stake=50), owns(PARENT, indirect_stake=40), **issuer(3)),
    }
    assert rows(graph_of(reports).company("600001").owners, "name", "stake", "caution") == [
        ("第2号股份有限公司", 40, None),
        ("第3号股份有限公司", 20, AT_MOST),
    ]


def test_a_holders_later_word_on_its_stake_replaces_the_older_table(report_facts, graph_of):
    later = "公司", "投资", "第2号股份有限公司", {"source": "associates", "stake": 14, "indirect_stake": 6}
    graph = graph_of(
        {
            "1": report_facts(holder("第2号股份有限公司", 50), **issuer(1)),
            "2": report_facts(holder("第3号股份有限公司", 8), holder(PARENT, 40), year=2018, **issuer(2)),
            "3": report_facts(later, **issuer(3)),
        }
    )
    assert rows(graph.company("600001").owners, "name", "stake") == [(PARENT, 20), ("第3号股份有限公司", 10)]
    assert rows(graph.links("600002", "600003"), "stake", "indirect_stake") == [(14, 6)]


def test_doubtful_merges_and_near_misses_show_in_a_profile(report_facts, graph_of):
    seat = "张伟", "任职于", "公司", {"source": "officers", "age": 50}
    graph = graph_of(
        {
            "1": report_facts(seat, holder("金桥资产管理有限公司", 5), **issuer(1)),
            "2": report_facts(seat, holder("金桥资产管理有限责任公司", 5), **issuer(2)),
        }
    )
    assert graph.company("张伟").posts["caution"].notna().tolist() == [True, True]
    assert graph.company("600001").other_seats["caution"].notna().tolist() == [True]
    assert rows(graph.company("金桥资产管理有限公司").possible_matches, "name") == [("金桥资产管理有限责任公司",)]


@pytest.mark.parametrize(("name", "suggestions"), [("600002", []), ("国资委", ["苏州市国有资产监督管理委员会"])])
def test_a_suggestion_is_never_another_code_and_may_be_spelt_out(report_facts, graph_of, name, suggestions):
    graph = graph_of({"1": report_facts(holder("苏州市国有资产监督管理委员会", 5), **issuer(1))})
    with pytest.raises(ValueError, match="Nothing in the graph") as refusal:
        graph.company(name)
    assert refusal.value.suggestions == suggestions


def test_links_come_strongest_first_and_nominees_last(report_facts, graph_of):
    common = [
        holder("香港中央结算有限公司", 20),
        ("正衡会计师事务所", "审计", "公司"),
        ("公司", "交易", "杭州金桥材料有限公司"),
        ("张伟", "任职于", "公司", {"age": 50}),
        ("李娜", "任职于", "公司"),
        ("公司", "开展", "物流"),
    ]
    reports = {
        "1": report_facts(*common, (PARENT, "拥有", "公司"), **issuer(1)),
        "2": report_facts(
            *common, (PARENT, "拥有", "白鹭食品有限公司"), ("白鹭食品有限公司", "控制", "公司"), **issuer(2)
        ),
        "3": report_facts(("公司", "开展", "物流"), **issuer(3)),
    }
    graph = graph_of(reports)
    links = graph.links("600001", "第2号")
    assert rows(links.drop_duplicates("path"), "strength", "subject") == [
        ("control", PARENT),
        ("people", "张伟"),
        ("deals", "第1号股份有限公司"),
        ("auditor", "正衡会计师事务所"),
        ("same name", "李娜"),
        ("nominee", "香港中央结算有限公司"),
    ]
    assert rows(links[links["path"] == 1], "step", "document", "page") == [(1, "1", 7), (2, "2", 7), (3, "2", 8)]
    assert set(links["caution"].dropna()) == {"one person only by name and year of birth", "only the name agrees"}
    assert graph.links("600001", "600003").empty
    assert list(graph.links()["name"].unique()) == [
        PARENT,
        "张伟",
        "杭州金桥材料有限公司",
        "正衡会计师事务所",
        "香港中央结算有限公司",
    ]


def test_changes_compare_the_two_latest_reports(graph):
    assert set(rows(graph.changes("远航科技"), "part", "change", "name", "before", "after")) == {
        ("shareholders", "changed", "白鹭汽车股份有限公司", "4%", "12%"),
        ("subsidiaries", "added", "无锡蓝海封装测试有限公司", None, "51% + 9% indirect"),
        ("associates", "removed", "无锡蓝海封装测试有限公司", "30%", None),
        ("associates", "added", "杭州金桥材料有限公司", None, "15%"),
        ("officers", "added", "秦望舒", None, "财务总监"),
        ("officers", "removed", "陆行舟", "财务总监", None),
        ("auditor", "added", "致远会计师事务所（特殊普通合伙）", None, None),
        ("auditor", "removed", "正衡会计师事务所（特殊普通合伙）", None, None),
    }


def test_silence_is_no_change(report_facts, graph_of):
    partly = Outcome("shareholders", Status.PARTLY_READ, 1, 9)
    reports = {
        "a": report_facts(holder(PARENT, 40), holder("白鹭", 5), ("公司", "拥有", "青松"), year=2020),
        "b": report_facts(holder(PARENT, 40), parts=[partly]),
    }
    changes = graph_of(reports).changes("远航科技", [2025, 2020])
    assert set(changes["change"]) == {"not compared"}
    assert ("shareholders", "read", "partly read", 9) in rows(changes, "part", "before", "after", "page_after")


def test_an_unknown_or_ambiguous_name_gets_suggestions_that_work(graph, report_facts, graph_of):
    with pytest.raises(ValueError, match=f"Nothing in the graph is called 远行科技. Did you mean {OWN}"):
        graph.company("远行科技")
    two = graph_of({str(n): report_facts(("张伟", "任职于", "公司"), **issuer(n)) for n in (1, 2)})
    with pytest.raises(ValueError, match="2 things") as raised:
        two.company("张伟")
    assert [two.company(name).posts["stock_code"][0] for name in raised.value.suggestions] == ["600001", "600002"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["show", "远航科技", "--only", "control"], ["沈知远", "p.3", "[1] 远航科技2025.pdf"]),
        (["show", "温书宁"], ["独立董事", "白鹭汽车股份有限公司"]),
        (["links", "远航科技", "608888"], ["holding", "温书宁"]),
        (["links"], [PARENT]),
        (["changes", "远航科技", "2024", "2025"], ["秦望舒"]),
    ],
)
def test_a_terminal_gets_tables_and_a_pipe_json_lines(cli, folder, monkeypatch, arguments, words):
    monkeypatch.setenv("COLUMNS", "160")
    command = [arguments[0], folder, *arguments[1:]]
    shown, piped = cli(*command, terminal=True)[1], cli(*command)[1]
    assert [word for word in words if word not in shown] == []
    records = [json.loads(line) for line in piped.splitlines()]
    assert words[0] in piped
    assert all(
        record.get("document") or record.get("document_after") or record["section"] == "merges" for record in records
    )


def test_changes_on_a_terminal_stand_under_their_parts(cli, folder, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    shown = cli("changes", folder, "远航科技", terminal=True)[1]
    assert shown.index("Shareholders") < shown.index("Officers") < shown.index("秦望舒")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "远航科技", "--only", "board"], "There is no section board"),
        (["show", "' OR 1=1 --"], "Nothing in the graph is called"),
        (["links", "远航科技"], "Name two parties"),
        (["links", "远航科技", "609999"], "Both names mean"),
        (["changes", "白鹭汽车"], "the graph has reports of 2025"),
        (["changes", "远航科技", "2024"], "Give two years"),
    ],
)
def test_a_mistake_gets_one_line(cli, folder, arguments, message):
    status, output, errors = cli(arguments[0], folder, *arguments[1:])
    assert (status, output, errors.count("\n"), message in errors) == (1, "", 1, True)


def test_tables_and_questions_load_no_model_library(python, tmp_path):
    script = """
import sys
from e2cnn_hf.cli.main import main
assert main(["graph", sys.argv[1], "--output", "graph", "--no-model"]) == 0
assert main(["show", "graph", "远航科技"]) == main(["links", "graph"]) == main(["changes", "graph", "远航科技"]) == 0
assert not {"torch", "transformers", "datasets", "pandas"} & set(sys.modules)
"""
    assert "沈知远" in python("-c", script, Path(__file__).parents[2] / "examples" / "reports")


def test_a_later_table_that_leaves_somebody_out_ends_their_stake_and_their_seat(report_facts, graph_of):
    def owns(name):
        return "公司", "拥有", name, {"source": "subsidiaries", "stake": 60}

    def officer(name):
        return name, "任职于", "公司", {"source": "officers"}

    reports = {
        "1": report_facts(holder(PARENT, 50), **issuer(1)),
        "seller": report_facts(owns(PARENT), officer("张伟"), year=2023, **issuer(2)),
        "sold": report_facts(owns("青松"), officer("李娜"), year=2024, **issuer(2)),
        "buyer": report_facts(owns(PARENT), year=2024, **issuer(3)),
    }
    graph = graph_of(reports)
    assert rows(graph.company("600001").owners, "name", "stake") == [("第3号股份有限公司", 30)]
    assert [graph.company("张伟", year).posts["status"][0] for year in (2023, None)] == ["current", "former"]


def test_a_blank_section_is_no_statement_that_there_is_no_controller(report_facts, graph_of):
    company = graph_of({"a": report_facts(parts=[Outcome("controller", Status.NOT_APPLICABLE)])}).company("远航科技")
    assert (len(company.control), list(company.unread["part"])) == (0, ["controller"])
