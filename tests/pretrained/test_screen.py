"""The screen for factless sentences. These tests download the default model's encoder once."""

import json
import runpy
import sys
from pathlib import Path

import pytest
import toy_corpus as toy
from filings import write_report
from transformers import pipeline

from e2cnn_hf import TripleExtractionPipeline, add_labels
from e2cnn_hf.pretrained import screen
from e2cnn_hf.pretrained.screen import SCREEN_FILE, FactScreen, screen_for

POLICY = "金融资产以公允价值计量，其变动计入当期损益。"
FACT = "远航科技主要从事芯片设计。"


@pytest.mark.parametrize(
    ("sentence", "passes"),
    [
        (POLICY, False),
        (" ".join(POLICY), False),
        (FACT, True),
        ("公司的控股股东为蓝海集团。", True),
        ("本公司注册地为上海市。", True),
        ("遠航科技主要從事晶片設計，並與華東理工大學建立了長期合作關係。", True),
        ("가나다", True),
        ("", True),
    ],
)
def test_it_skips_boilerplate_and_passes_facts_and_wording_that_it_does_not_know(sentence, passes):
    assert FactScreen(json.loads(SCREEN_FILE.read_bytes())).passes(sentence) == passes


def test_it_is_for_the_default_model_alone_and_not_below_its_threshold(extract, tmp_path):
    default = pipeline("triple-extraction")
    assert screen_for(default) is not None
    assert screen_for(TripleExtractionPipeline(default.model, default.tokenizer, threshold=0.9)) is not None
    assert screen_for(TripleExtractionPipeline(default.model, default.tokenizer, threshold=0.2)) is None
    assert screen_for(extract) is None

    default.save_pretrained(tmp_path)
    assert screen_for(pipeline("triple-extraction", model=tmp_path)) is not None
    record = toy.normal("远航科技", "物流")
    grown = add_labels(default.model, [{**record, "triples": [{**record["triples"][0], "predicate": "计量"}]}])
    default.model.object_head.pointers.weight.data += 0.01  # as a training loop of the user's own would
    for model in (grown, default.model):
        assert screen_for(TripleExtractionPipeline(model, default.tokenizer)) is None


def test_graph_keeps_skipped_sentences_from_the_model_unless_told_not_to(cli, tmp_path, monkeypatch):
    write_report(tmp_path / "report.txt", POLICY, FACT)
    read, preprocess = [], TripleExtractionPipeline.preprocess
    monkeypatch.setattr(
        TripleExtractionPipeline, "preprocess", lambda self, text: (read.append(text), preprocess(self, text))[1]
    )

    def run(*options):
        read.clear()
        assert cli("graph", tmp_path / "report.txt", "--output", tmp_path / "graph", *options)[0] == 0
        [triple] = map(json.loads, (tmp_path / "graph" / "triples.jsonl").read_bytes().splitlines())
        return POLICY in read, triple["object"], triple["sentence_number"]

    assert run() == (False, "芯片设计", 2)
    assert run("--no-screen") == (True, "芯片设计", 2)


def test_the_script_fits_a_screen_that_tells_the_two_kinds_apart(write_records, tmp_path, monkeypatch):
    records = [toy.normal("远航科技", "物流")] * 100 + [toy.labelled(POLICY)] * 100
    monkeypatch.setattr(screen, "SCREEN_FILE", tmp_path / "screen.json")
    monkeypatch.setattr(sys, "argv", ["fit_screen.py", str(write_records(records))])
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "fit_screen.py"))
    fitted = FactScreen(json.loads((tmp_path / "screen.json").read_bytes()))
    assert (fitted.passes("青松电子从事物流。"), fitted.passes(POLICY)) == (True, False)
