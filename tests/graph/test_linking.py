import networkx as nx

from e2cnn_hf.graph.linking import merge_reports

OTHER = {"name": "蓝海医药", "full_name": "蓝海医药股份有限公司", "code": "608888"}


def edges(graph):
    names = dict(graph.nodes(data="name"))
    return sorted(
        (names[s], data["predicate"], names[o], len(data["evidence"])) for s, o, data in graph.edges(data=True)
    )


def test_a_fact_stated_five_times_is_one_edge(report_facts):
    subjects, objects = (
        ["远航科技", "公司", "本公司", "远航科技股份有限公司", "远航 科技"],
        ["青松", "青松(成都)有限公司"] * 3,
    )
    facts = [(subject, "拥有", object_) for subject, object_ in zip(subjects, objects, strict=False)]
    graph = merge_reports({"a": report_facts(*facts, glossary={"青松": "青松（成都）有限公司"})})
    assert edges(graph) == [("远航科技股份有限公司", "拥有", "青松（成都）有限公司", 5)]
    assert graph.nodes["stock:609999"] == {
        "name": "远航科技股份有限公司",
        "type": "公司企业",
        "aliases": ["远航科技"],
        "stock_code": "609999",
        "is_issuer": True,
    }


def test_a_short_name_holds_only_within_its_report(report_facts):
    facts = [
        ("公司", "合作", "青松"),
        ("公司", "合作", "金桥"),
        ("公司", "合作", "江南理工大学"),
        ("公司", "开展", "物流"),
    ]
    reports = {
        "a": report_facts(*facts, glossary={"青松": "成都青松电子有限公司"}),
        "b": report_facts(*facts, document="b", glossary={"青松": "重庆青松贸易有限公司"}, **OTHER),
    }
    graph = merge_reports(reports)
    shared = set(graph["stock:609999"]) & set(graph["stock:608888"])
    assert {graph.nodes[node]["name"] for node in shared} == {"江南理工大学", "物流"}
    assert len(graph) == 8
    assert nx.utils.graphs_equal(graph, merge_reports(dict(reversed(reports.items()))))


def test_companies_merge_across_reports_by_full_name_or_stock_code(report_facts):
    reports = {
        "renamed": report_facts(
            ("公司", "开展", "物流"), name="远航智能", full_name="远航智能股份有限公司", year=2026, document="renamed"
        ),
        "earlier": report_facts(("公司", "开展", "物流")),
        "by name": report_facts(("公司", "合作", "远航科技股份有限公司"), document="by name", **OTHER),
        "by code": report_facts(("公司", "合作", "远航股份"), codes=[("公司与远航股份", "609999")], **OTHER),
    }
    assert edges(merge_reports(reports)) == [
        ("蓝海医药股份有限公司", "合作", "远航智能股份有限公司", 2),
        ("远航智能股份有限公司", "开展", "物流", 2),
    ]


def test_words_that_name_nobody_make_no_node(report_facts):
    facts = [("子公司", "开展", "物流"), ("该公司", "开展", "物流"), ("公司", "拥有", "远航科技股份有限公司")]
    assert list(merge_reports({"a": report_facts(*facts)})) == ["stock:609999"]


def test_unknown_issuers_stay_apart(report_facts):
    facts = report_facts(("公司", "开展", "物流"), name=None, full_name=None, code=None)
    assert [edge[0] for edge in edges(merge_reports({"a": facts, "b": facts}))] == ["公司（a）", "公司（b）"]
