"""The screen for factless passages."""

import json
import random

import pytest
import toy_corpus as toy
from filings import write_report
from transformers import pipeline

from e2cnn_hf import DEFAULT_MODEL, FINCORPUS_MODEL, TripleExtractionPipeline, add_labels
from e2cnn_hf.inference.model_settings import ModelSettings
from e2cnn_hf.pretrained.extractor import PipelineExtractor
from e2cnn_hf.pretrained.screen import FactScreen

POLICY = "金融资产以公允价值计量，其变动计入当期损益。"
FACT = "远航科技主要从事芯片设计。"


def is_screened(extract):
    return not PipelineExtractor(extract, screened=True).worth_reading([POLICY])


@pytest.mark.parametrize(
    ("sentence", "passes"),
    [
        (POLICY, False),
        (" ".join(POLICY), False),
        (FACT, True),
        ("公司的控股股东为蓝海集团。", True),
        ("本企业最终控制方是林远山。", True),
        ("报告期内，周晓棠女士辞去监事职务。", True),
        ("林远山，男，1970年出生，现任本公司董事长。", True),
        ("本公司注册地为上海市。", True),
        ("遠航科技主要從事晶片設計，並與華東理工大學建立了長期合作關係。", True),
        ("鼹麸鹮镥实业与鲲鳐锆钽合作。", True),
        ("内部控制存在固有局限性，故仅能为实现上述目标提供合理保证。", False),
    ],
)
def test_it_skips_boilerplate_and_passes_facts_and_names_that_it_does_not_know(sentence, passes):
    assert FactScreen.load(DEFAULT_MODEL).passed([sentence]) == [sentence] * passes


def test_a_passage_on_control_gets_a_margin():
    screen = FactScreen.load(DEFAULT_MODEL)
    screen.weights["verdict"][:], screen.least_log_odds = 0, screen.weights["prior"][0] + 1
    assert screen.passed(["實際控制人為林遠山。", FACT]) == ["實際控制人為林遠山。"]


def test_a_passages_odds_do_not_depend_on_its_batch():
    rng, screen = random.Random(0), FactScreen.load(DEFAULT_MODEL)
    texts = ["".join(rng.choices(POLICY + FACT, k=rng.choice((0, 1, 7, 60, 900)))) for _ in range(40)]
    assert screen.log_odds(texts) == pytest.approx([screen.log_odds([text])[0] for text in texts], abs=1e-3)
    assert screen.passed([]) == []


def test_it_is_for_the_default_weights_alone_and_not_below_their_threshold(extract, tmp_path):
    default = pipeline("triple-extraction")
    assert is_screened(default)
    assert is_screened(TripleExtractionPipeline(default.model, default.tokenizer, threshold=0.99))
    assert not is_screened(TripleExtractionPipeline(default.model, default.tokenizer, threshold=0.2))
    assert not is_screened(extract)
    assert not is_screened(pipeline("triple-extraction", model=FINCORPUS_MODEL, threshold=0.99))

    default.save_pretrained(tmp_path)
    assert is_screened(pipeline("triple-extraction", model=tmp_path))
    record = toy.normal("远航科技", "物流")
    grown = add_labels(default.model, [{**record, "triples": [{**record["triples"][0], "predicate": "计量"}]}])
    default.model.encoder.encoder.layer[0].output.dense.weight.data += 0.01  # as the user's own training loop would
    for model in (grown, default.model):
        assert not is_screened(TripleExtractionPipeline(model, default.tokenizer))


def test_graph_keeps_skipped_sentences_from_the_model_unless_told_not_to(cli, tmp_path, monkeypatch):
    write_report(tmp_path / "report.txt", POLICY, FACT)
    read, windows_of = [], ModelSettings.windows_of
    monkeypatch.setattr(ModelSettings, "windows_of", lambda self, text: (read.append(text), windows_of(self, text))[1])

    def run(*options):
        read.clear()
        assert cli("graph", tmp_path / "report.txt", "--output", tmp_path / "graph", *options)[0] == 0
        [triple] = map(json.loads, (tmp_path / "graph" / "triples.jsonl").read_bytes().splitlines())
        return POLICY in read, triple["object"], triple["sentence_number"]

    assert run() == (False, "芯片设计", 2)
    assert run("--no-screen") == (True, "芯片设计", 2)
