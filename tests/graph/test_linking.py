import random
from contextlib import closing

import networkx as nx
import pytest

from e2cnn_hf import open_graph
from e2cnn_hf.graph.folder import GraphFolder
from e2cnn_hf.reports.facts import Outcome, Status

OTHER = {"name": "蓝海医药", "code": "608888"}
OWN, OTHERS = "远航科技股份有限公司", "蓝海医药股份有限公司"


def shared(graph):
    network = graph.to_networkx().to_undirected()
    return {network.nodes[node]["name"] for node in set(network["stock:609999"]) & set(network["stock:608888"])}


def officer(name, **details):
    return name, "任职于", "公司", {"source": "officers", "post": "董事", **details}


def test_a_fact_stated_five_times_is_one_edge(report_facts, graph_of):
    subjects = ["远航科技", "公司", "本公司", OWN, "远航 科技"]
    objects = ["青松", "青松(成都)有限公司", "青松（成都）有限公司及其子公司", "青鬆（成都）有限公司", "青松"]
    facts = [(subject, "拥有", object_) for subject, object_ in zip(subjects, objects, strict=True)]
    network = graph_of({"a": report_facts(*facts, glossary={"青松": "青松（成都）有限公司"})}).to_networkx()
    assert [len(evidence) for *_, evidence in network.edges(data="evidence")] == [5]
    assert network.nodes["stock:609999"] == {
        "name": OWN,
        "type": "公司企业",
        "aliases": ["远航科技"],
        "stock_code": "609999",
        "is_issuer": True,
    }


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Egret Holdings Pte. Ltd.", "Egret Holdings Pte Ltd"),
        ("EGRET NOMINEES LIMITED", "EGRET NOMIN EES LIMITE D"),
        ("白鹭保险股份有限公司", "白鹭保险股份有限公司－集团本级－自有资金"),
    ],
)
def test_two_spellings_of_a_registered_name_are_one(report_facts, graph_of, name, other):
    reports = {
        "a": report_facts((name, "投资", "公司")),
        "b": report_facts((other, "投资", "公司"), year=2020, **OTHER),
    }
    assert shared(graph_of(reports)) == {name}


def test_a_short_name_holds_only_for_its_issuer(report_facts, graph_of):
    facts = [("公司", "合作", name) for name in ("青松", "金桥", "江南理工大学")] + [("公司", "开展", "物流")]
    reports = {
        "a": report_facts(*facts, glossary={"青松": "成都青松电子有限公司"}),
        "b": report_facts(*facts, glossary={"青松": "重庆青松贸易有限公司"}, **OTHER),
    }
    assert shared(graph_of(reports)) == {"江南理工大学", "物流"}


@pytest.mark.parametrize(
    ("name", "is_shared"),
    [
        ("技术研究院", False),
        ("审计委员会", False),
        ("智能制造研究院", False),
        ("国有资产监督管理委员会", False),
        ("COMPANY LIMITED", False),
        ("Holdings Co., Ltd.", False),
        ("投资管理有限公司", False),
        ("中国建筑科学研究院", True),
        ("苏州市国有资产监督管理委员会", True),
        ("Egret Holdings Limited", True),
        ("财政部", True),
        ("白鹭群岛政府投资局", True),
        ("全国社保基金一一七组合", True),
        ("中国银行股份有限公司－白鹭成长混合型证券投资基金", True),
    ],
)
def test_only_a_registered_name_is_one_thing_for_all_issuers(report_facts, graph_of, name, is_shared):
    fact = ("公司", "合作", name)
    assert shared(graph_of({"a": report_facts(fact), "b": report_facts(fact, **OTHER)})) == (
        {name} if is_shared else set()
    )


@pytest.mark.parametrize(
    ("words", "name", "is_its_code"),
    [
        ("客户重庆青松电子", "青松电子", False),
        ("客户重庆青松电子有限公司", "青松电子有限公司", False),
        ("公司与青松电子", "青松电子", True),
        ("青松电子", "青松电子", True),
        ("参股成都青松电子有限公司", "青松电子", True),
    ],
)
def test_a_code_belongs_only_to_the_whole_name_before_it(report_facts, graph_of, words, name, is_its_code):
    report = report_facts(
        ("公司", "合作", name), glossary={"青松电子": "成都青松电子有限公司"}, codes=[(words, "607777")]
    )
    assert ("stock:607777" in graph_of({"a": report}).to_networkx()) == is_its_code


def test_companies_merge_across_reports_and_each_merge_has_its_reason(report_facts, graph_of, edges):
    reports = {
        "renamed": report_facts(
            ("公司", "开展", "物流"), name="远航智能", year=2026, former_names=["苏州远航电器有限公司"]
        ),
        "earlier": report_facts(("公司", "开展", "物流")),
        "by name": report_facts(("公司", "合作", OWN), ("公司", "合作", "苏州远航电器有限公司"), **OTHER),
        "by code": report_facts(("公司", "合作", "远航股份"), codes=[("公司与远航股份", "609999")], **OTHER),
        "by share": report_facts(("公司", "合作", "远航智能"), **OTHER),
    }
    graph = graph_of(reports)
    assert edges(graph) == [(OTHERS, "合作", "远航智能股份有限公司"), ("远航智能股份有限公司", "开展", "物流")]
    merges = graph.company("609999").merges
    assert set(zip(merges["name"], merges["reason"], merges["document"], strict=True)) >= {
        ("远航股份", "the code follows the name", "by code"),
        ("苏州远航电器有限公司", "the issuer's former name", "renamed"),
        ("远航智能", "the official short name of a listed company", "renamed"),
    }


def test_an_issuers_glossary_serves_all_its_years_unless_they_disagree(report_facts, graph_of, edges):
    facts = [("公司", "拥有", name) for name in ("青松", "金桥")]
    glossary = {"青松": "成都青松电子有限公司", "金桥": "杭州金桥材料有限公司"}
    reports = {
        "2023": report_facts(*facts, year=2023, glossary=glossary),
        "2024": report_facts(*facts, year=2024, glossary={"金桥": "兰州金桥能源有限公司"}),
        "2025": report_facts(*facts, ("公司", "合作", "成都青松电子")),
    }
    assert [(predicate, name) for _, predicate, name in edges(graph_of(reports))] == [
        ("合作", "成都青松电子有限公司"),
        ("拥有", "兰州金桥能源有限公司"),
        ("拥有", "成都青松电子有限公司"),
        ("拥有", "杭州金桥材料有限公司"),
        ("拥有", "金桥"),
    ]


def test_no_rule_makes_two_listed_issuers_one(report_facts, graph_of):
    former = {"former_names": ["苏州第一机械有限公司"]}
    reports = {"a": report_facts(**former, codes=[(OWN, "608888")]), "b": report_facts(**former, **OTHER)}
    assert set(graph_of(reports).to_networkx()) == {"stock:608888", "stock:609999"}


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ([officer("张伟", age=50)], [officer("张伟", birth_year=1975)], "year of birth"),
        ([officer("张伟"), ("张伟", "任职于", OTHERS, {"source": "posts"})], [officer("张伟")], "a post at the same"),
        ([officer("张伟", age=50)], [officer("张伟", age=51)], None),
        ([officer("张伟")], [officer("张伟")], None),
        ([officer("张伟", age=50, sex="男")], [officer("张伟", age=50, sex="女")], ""),
        ([officer("张伟", age=30), ("张伟", "任职于", OTHERS)], [officer("张伟", age=60)], ""),
        (*[[officer("张伟"), ("张伟", "曾任职于", "中国银行股份有限公司")]] * 2, None),
    ],
)
def test_a_person_is_one_node_only_if_more_than_the_name_agrees(report_facts, graph_of, first, second, reason):
    """With an empty `reason`, the two cannot even be one."""
    graph = graph_of({"a": report_facts(*first), "b": report_facts(*second, **OTHER)})
    person = graph.company("张伟@远航科技")
    assert [reason in each for each in person.merges["reason"]] == [True] * bool(reason)
    assert list(person.possible_matches["name"]) == [f"张伟@{OTHERS}"] * (reason is None)


def test_a_person_printed_with_two_names_is_either(report_facts, graph_of):
    report = report_facts(officer("YU WANG（王瑀）"), ("YU WANG", "任职于", "青松"), ("王瑀", "控制", "公司"))
    assert sum(node.startswith("person:") for node in graph_of({"a": report}).to_networkx()) == 1


def test_words_that_name_nobody_make_no_node(report_facts, graph_of):
    facts = [("子公司", "开展", "物流"), ("该公司", "开展", "物流"), ("公司", "拥有", OWN)]
    assert list(graph_of({"a": report_facts(*facts)}).to_networkx()) == ["stock:609999"]


def test_unknown_issuers_stay_apart(report_facts, graph_of, edges):
    facts = report_facts(("公司", "开展", "物流"), name=None, code=None)
    assert [edge[0] for edge in edges(graph_of({"a": facts, "b": facts}))] == ["公司（a）", "公司（b）"]


def test_a_table_outranks_the_model_within_its_report(report_facts, graph_of, edges):
    glossary = {"青松": "成都青松电子有限公司"}
    stake = ("公司", "投资", "成都青松电子有限公司", {"source": "associates", "stake": 12})
    claims = [("公司", "拥有", "青松"), ("公司", "投资", "青松"), ("青松", "拥有", "公司"), ("沈知远", "控制", "公司")]
    none = Outcome("controller", Status.NOT_APPLICABLE, page=3, note="公司无实际控制人。")
    report = report_facts(
        stake, *claims, officer("张伟"), ("张伟", "曾任职于", "公司"), glossary=glossary, parts=[none]
    )
    kept = [("张伟", "任职于", OWN), (glossary["青松"], "拥有", OWN), (OWN, "投资", glossary["青松"])]
    assert edges(graph_of({"a": report})) == kept
    later = report_facts(claims[0], year=2026)
    assert edges(graph_of({"a": report, "b": later})) == [*kept, (OWN, "拥有", glossary["青松"])]


@pytest.mark.parametrize("seed", range(8))
def test_the_graph_does_not_depend_on_the_order_of_adding_and_removing(report_facts, graph_of, add_reports, seed):
    rng = random.Random(seed)
    issuers = [{"name": "远航科技"}, {"name": "远航智能"}, OTHER, {"name": "白鹭食品", "code": None}]
    names = ["青松", "金桥", "远航科技", "蓝海医药", OWN, "白鹭食品股份有限公司", "成都青松电子有限公司"]

    def report():
        facts = [
            ("公司", rng.choice(["拥有", "投资"]), name, {"source": rng.choice(["model", "associates"])})
            for name in rng.choices(names, k=4)
        ]
        facts += [officer("张伟", age=rng.choice([50, 51])), ("李娜", "任职于", rng.choice(names))]
        glossary = {"青松": rng.choice(["成都青松电子有限公司", "重庆青松贸易有限公司"])} if rng.random() < 0.5 else {}
        codes = [(rng.choice(names), "607777")] * (rng.random() < 0.3)
        return report_facts(
            *facts, glossary=glossary, codes=codes, year=rng.choice([2024, 2025]), **rng.choice(issuers)
        )

    reports = {f"r{number}": report() for number in range(7)}
    folder = graph_of({}).folder
    for document in rng.sample(sorted(reports), len(reports)):
        add_reports(folder, {document: reports[document]})
    with closing(GraphFolder.to_change(folder)) as graph, graph.changing() as members:
        members.remove(["r0", "r1"])
    at_once = graph_of({document: reports[document] for document in sorted(reports)[2:]})
    with open_graph(folder) as stepwise:
        assert nx.utils.graphs_equal(stepwise.to_networkx(), at_once.to_networkx())
        assert stepwise.links().equals(at_once.links())


def test_a_subsidiary_may_bear_the_issuers_former_name(report_facts, graph_of, edges):
    owns = ("公司", "拥有", OWN, {"source": "subsidiaries", "stake": 100})
    reports = {"2024": report_facts(year=2024), "2025": report_facts(owns, name="远航智能", former_names=[OWN])}
    assert edges(graph_of(reports)) == [("远航智能股份有限公司", "拥有", OWN)]


def test_a_company_is_known_by_its_latest_code(report_facts, graph_of):
    graph = graph_of({"a": report_facts(code="835999", year=2024), "b": report_facts(code="920999")})
    assert graph.company("835999").stock_code == "920999"


def test_one_hong_kong_code_is_one_node_however_many_zeros_it_has(report_facts, graph_of):
    reports = {code: report_facts(name=None, code=code) for code in ("328", "00328", "000328")}
    assert set(graph_of(reports).to_networkx()) == {"stock:328", "stock:000328"}
