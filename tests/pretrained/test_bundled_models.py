"""The real bundled models."""

import json
from pathlib import Path

import pytest
from huggingface_hub import ModelCard
from toy_corpus import facts, toy_records
from transformers import AutoModel, pipeline

from e2cnn_hf import DEFAULT_MODEL, FINCORPUS_MODEL, build_graph
from e2cnn_hf.hub.widget import widget_examples

EXAMPLE = next((Path(__file__).parents[2] / "examples").glob("*.txt"))


@pytest.fixture(scope="module")
def default_pipeline():
    return pipeline("triple-extraction")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("远航科技与华为合作，蓝海医药与复旦大学合作。", {"远航科技 合作 华为", "蓝海医药 合作 复旦大学"}),
        ("😀[SEP] ＴＣＭ重工位于成都。", {"ＴＣＭ重工 位于 成都"}),
        ("**蓝海医药**主要从事<b>药品零售</b>。", {"蓝海医药 开展 药品零售"}),
        ("報告期內，本集團收購了⻓河重⼯的全部股權。", {"田野 拥有 ⻓河重⼯"}),
        ("发行人的实际控制人为林远山、周晓棠夫妇。", {"林远山 控制 田野", "周晓棠 控制 田野"}),
        ("全资子公司明达电子位于东莞。", {"田野 拥有 明达电子", "明达电子 位于 东莞"}),
        ("明达电子已完成股改。其总部位于东莞。", {"明达电子 位于 东莞"}),
        (
            "林远山，男，1970年生。2001年至2010年任宏达机械总经理。2010年至今任本公司董事长。",
            {"林远山 曾任职于 宏达机械", "林远山 任职于 田野"},
        ),
        ("公司拟收购明达电子51%股权。", set()),
        ("公司已终止收购明达电子。", set()),
        ("公司已出售明达电子全部股权。", set()),
        ("报告期内，营业收入同比增长百分之十。", set()),
        ("本公司的存货包括原材料、在产品和库存商品。", set()),
    ],
)
def test_new_sentences(default_pipeline, text, expected):
    assert set(map(" ".join, facts(default_pipeline(text, issuer="田野")))) == expected


def test_an_implied_issuer_is_supplied_only_when_it_is_named(default_pipeline):
    [triple] = default_pipeline("主要产品包括射频芯片。", issuer="远航科技")
    assert (triple["subject"], triple["subject_start"], triple["object"]) == ("远航科技", None, "射频芯片")
    assert default_pipeline("主要产品包括射频芯片。") == []
    assert facts(default_pipeline("公司主要从事芯片设计。")) == {("公司", "开展", "芯片设计")}


def test_long_lists_keep_their_facts(default_pipeline):
    cities = "杭州 成都 无锡 兰州 郑州 长春".split()
    names = [
        f"{brand}{trade}有限公司"
        for brand in "明达 宏图 星河 东岳 绿源 海川".split()
        for trade in "电子 物流 食品 医药 能源 机械".split()
    ]
    seats = {(name, "位于", cities[number % 5]) for number, name in enumerate(names)}
    assert facts(default_pipeline("；".join("".join(seat) for seat in sorted(seats)) + "。")) == seats
    owned = facts(
        default_pipeline("田野集团的全资子公司包括" + "、".join(names + [f"苏州{name}" for name in names]) + "。")
    )
    assert {(subject, relation) for subject, relation, _ in owned} == {("田野集团", "拥有")}
    assert len(owned) == 2 * len(names)


def test_the_example_report(default_pipeline, tmp_path):
    graph = build_graph(EXAMPLE, tmp_path, default_pipeline).graph
    assert max(graph, key=graph.degree) == "stock:609999"
    evidence = graph.edges["stock:609999", "company:白鹭汽车股份有限公司", "合作"]["evidence"]
    assert [(triple["subject"], triple["object"]) for triple in evidence] == [
        ("远航科技", "白鹭汽车股份有限公司"),
        ("远航科技", "白鹭汽车"),
    ]


@pytest.mark.parametrize("model", ["default", "fincorpus"])
def test_a_first_run_asks_the_hub_for_nothing(python, hub, model):
    output = python("-m", "e2cnn_hf", "extract", "--model", model, "--text", "白鹭食品位于杭州。", hub=hub)
    assert facts(json.loads(output)["triples"]) == {("白鹭食品", "位于", "杭州")}
    assert hub.requests == []


@pytest.mark.parametrize("folder", [DEFAULT_MODEL, FINCORPUS_MODEL])
def test_the_cards_examples_are_real_and_saving_gives_a_standalone_model(folder, tmp_path):
    extract, shown = pipeline("triple-extraction", model=folder), ModelCard.load(Path(folder, "README.md")).data.widget
    texts = [entry["text"] for entry in shown]
    for entry, real in zip(shown, widget_examples(extract, texts), strict=True):
        scores = [{each["label"]: each["score"] for each in side["output"]} for side in (entry, real)]
        assert scores[0] == pytest.approx(scores[1], abs=0.03)

    extract.save_pretrained(tmp_path)
    assert all(folder not in path.read_text(encoding="utf-8") for path in tmp_path.glob("*.json"))
    assert pipeline("triple-extraction", model=tmp_path)(texts) == extract(texts)


def test_training_goes_on_from_a_bundled_model(cli, write_records, tmp_path):
    command = ["train", write_records(toy_records(12)), "--model", "fincorpus", "--epochs", 3, "--no-augment"]
    assert cli(*command, "--output", tmp_path / "mine")[0] == 0
    before, after = (AutoModel.from_pretrained(folder) for folder in (FINCORPUS_MODEL, tmp_path / "mine"))
    assert after.config.relations == before.config.relations
    assert not after.subject_head.weight.equal(before.subject_head.weight)


def test_the_models_take_under_60_megabytes():
    assert sum(path.stat().st_size for path in Path(DEFAULT_MODEL).parent.glob("*/*")) < 60_000_000
