"""The real default model. These tests download its encoder once."""

from pathlib import Path

import pytest
from huggingface_hub import ModelCard
from safetensors import safe_open
from toy_corpus import facts
from transformers import pipeline

from e2cnn_hf import DEFAULT_MODEL, build_graph
from e2cnn_hf.hub.widget import widget_examples


@pytest.fixture(scope="module")
def default_pipeline():
    return pipeline("triple-extraction")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "远航科技主要从事芯片设计，并与华东理工大学建立了长期合作关系。",
            {("远航科技", "开展", "芯片设计"), ("远航科技", "合作", "华东理工大学")},
        ),
        (
            "蓝海医药的主营业务为药品零售，青松电子的主营业务为软件开发。",
            {("蓝海医药", "开展", "药品零售"), ("青松电子", "开展", "软件开发")},
        ),
        (
            "远航科技与华为合作，蓝海医药与复旦大学合作。",
            {("远航科技", "合作", "华为"), ("蓝海医药", "合作", "复旦大学")},
        ),
        ("😀[SEP]。 ＴＣＭ重工位于成都。", {("ＴＣＭ重工", "位于", "成都")}),
        ("报告期内，营业收入同比增长百分之十。", set()),
        ("本公司的存货包括原材料、在产品和库存商品。", set()),
        ("公司主要从事芯片设计。", {("公司", "开展", "芯片设计")}),
    ],
)
def test_new_sentences(default_pipeline, text, expected):
    assert facts(default_pipeline(text)) == expected


def test_the_example_report(default_pipeline, tmp_path):
    report = next((Path(__file__).parents[2] / "examples").glob("*.txt"))
    graph = build_graph(report, tmp_path, default_pipeline).graph
    assert max(graph, key=graph.degree) == "stock:609999"
    evidence = graph.edges["stock:609999", "company:白鹭汽车股份有限公司", "合作"]["evidence"]
    assert [(triple["subject"], triple["object"]) for triple in evidence] == [
        ("远航科技", "白鹭汽车股份有限公司"),
        ("远航科技", "白鹭汽车"),
    ]


def test_the_cards_examples_are_its_real_outputs(default_pipeline):
    shown = ModelCard.load(Path(DEFAULT_MODEL, "README.md")).data.widget
    for entry, real in zip(shown, widget_examples(default_pipeline, [entry["text"] for entry in shown]), strict=True):
        scores = [{each["label"]: each["score"] for each in side["output"]} for side in (entry, real)]
        assert scores[0] == pytest.approx(scores[1], abs=0.02)


def test_saving_gives_a_standalone_model(default_pipeline, tmp_path):
    default_pipeline.save_pretrained(tmp_path)
    assert all(DEFAULT_MODEL not in path.read_text(encoding="utf-8") for path in tmp_path.glob("*.json"))
    text = "白鹭食品位于杭州。"
    assert pipeline("triple-extraction", model=tmp_path)(text) == default_pipeline(text) != []


def test_the_weights_are_one_small_half_precision_file():
    [path] = Path(DEFAULT_MODEL).glob("*.safetensors")
    assert path.stat().st_size <= 16_000_000
    with safe_open(path, "pt") as weights:
        names = weights.keys()
        assert {weights.get_slice(name).get_dtype() for name in names} == {"F16"}
