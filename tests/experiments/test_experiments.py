import json
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
import toy_corpus as toy

from e2cnn_hf import E2CNNConfig, E2CNNTrainer
from e2cnn_hf.scoring.bootstrap import interval, resampled_f1
from paper_experiments.tallies import counts, tally

SCRIPT = Path(__file__).parents[2] / "examples" / "reproduce_paper.py"


def test_the_interval_matches_the_binomial_one_and_pairs_its_draws():
    rows = [[1, 1, 1]] * 300 + [[0, 1, 1]] * 100
    margin = 1.96 * (0.75 * 0.25 / 400) ** 0.5
    assert interval(resampled_f1(rows)) == pytest.approx((0.75 - margin, 0.75 + margin), abs=0.005)
    assert np.all(resampled_f1([[1, 1, 1], *rows[:-1]]) >= resampled_f1([[0, 1, 1], *rows[:-1]]))


def test_a_wrong_triple_is_a_non_entity_a_wrong_type_or_neither():
    record = toy.parallel("甲", "物流", "乙", "航运")
    guesses = [("甲", "物流"), ("甲", "航运"), ("甲", "乙"), ("甲", "物")]
    prediction = toy.labelled(record["text"], *(toy.runs(*guess) for guess in guesses))
    result = tally(prediction, record, {"开展": {(toy.COMPANY, toy.BUSINESS)}})
    assert (result["wrong_type"], result["non_entity"], result["kinds"]) == (1, 1, ["normal"])
    assert (counts([result]), counts([result], "合作"), counts([result], kind="epo")) == ([[1, 4, 2]], [[0, 0, 0]], [])


def test_gold_entities_reach_the_model_only_when_asked_for(cli, trained_folder, write_records):
    record = toy.normal("远航科技", "物流")
    partly = toy.labelled("远航科技从事物流和芯片设计。", toy.runs("远航科技", "物流"))
    command = ["evaluate", write_records([record, partly]), "--model", trained_folder]
    alone, told = (json.loads(cli(*command, *options)[1]) for options in ([], ["--gold-entities"]))
    assert (alone["precision"], alone["gold_entities"]) == (pytest.approx(2 / 3), False)
    assert (told["precision"], told["recall"], told["gold_entities"]) == (1, 1, True)


def test_the_script_keeps_each_run_and_prints_the_tables(encoder_folder, write_records, tmp_path, monkeypatch, capsys):
    for seed, split in enumerate(("train", "validation", "test", "test_original")):
        write_records(toy.toy_records(24, seed), f"fincorpus/{split}.jsonl")
        if seed < 2:
            write_records(toy.toy_records(24, seed), f"duie/{split}.jsonl")

    def run(*options):
        places = ["--fincorpus", tmp_path / "fincorpus", "--duie", tmp_path / "duie", "--output", tmp_path / "runs"]
        monkeypatch.setattr(sys, "argv", list(map(str, [SCRIPT, *places, "--encoder", encoder_folder, *options])))
        with pytest.raises(SystemExit) as ended:
            runpy.run_path(str(SCRIPT), run_name="__main__")
        return ended.value.code, *capsys.readouterr()

    assert run("--epochs", 1, "--layers", 1)[0] == 0
    assert E2CNNConfig.from_pretrained(tmp_path / "runs" / "paper").encoder_config.num_hidden_layers == 1
    monkeypatch.setattr(E2CNNTrainer, "train", None)  # Nothing is trained again.
    status, tables, _ = run("--epochs", 1, "--layers", 1)
    assert (status, tables.count("###")) == (0, 8)
    for row in ("| test_original | casrel |", "| test | gold entities (not end to end) |", "to tune, 24 to score"):
        assert row in tables
    assert (tmp_path / "runs" / "comparison.png").read_bytes().startswith(b"\x89PNG")
    assert "other settings (num_train_epochs)" in run("--epochs", 2, "--layers", 1)[2]
    assert "other settings (layers)" in run("--epochs", 1)[2]
