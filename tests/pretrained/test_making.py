"""The script that makes the bundled models, on a tiny encoder and made-up data."""

import gzip
import json
import random
import runpy
import sys
from pathlib import Path

import pytest
import toy_corpus as toy
from huggingface_hub import ModelCard
from transformers import pipeline

from e2cnn_hf import E2CNNTrainer
from e2cnn_hf.corpora.checks import checked_records
from e2cnn_hf.pretrained.fingerprint import fingerprint
from e2cnn_hf.pretrained.screen import FactScreen
from model_making import corpus, recipe
from model_making.variation import Variations, composed

SCRIPT = Path(__file__).parents[2] / "examples" / "make_models.py"


@pytest.fixture
def make(write_records, encoder_folder, tmp_path, monkeypatch):
    names = ("train", "train_hard", "fincorpus_relabelled", "news", "written", "validation", "test")
    for seed, name in enumerate(names):
        rows = [
            {"id": seed, "issuer": "田野", "text": r["text"], "spo_list": r["triples"]}
            for r in toy.toy_records(60, seed)
        ]
        write_records(rows, f"finreports/{name}.jsonl")
    unlabelled = "".join(json.dumps({"text": record["text"]}) + "\n" for record in toy.toy_records(30))
    (tmp_path / "finreports" / "unlabelled.jsonl.gz").write_bytes(gzip.compress(unlabelled.encode()))
    (tmp_path / "a.tsv").write_text("".join(f"{name}从事物流。\t{name}|开展|物流\n" for name in toy.COMPANIES), "utf-8")
    business = [record for record in toy.toy_records(120) if "从事" in record["text"]]
    changes = {
        "KEPT_LAYERS": (0,),
        "IMITATED_LAYERS": (1,),
        "FEED_FORWARD_WIDTH": 48,
        "LORA_RANK": 4,
        "FINCORPUS_TEACHERS": 2,
        "TWO_RELATIONS": 20,
        "COMPOSED_AN_EPOCH": 10,
        "TEACHER": recipe.Schedule(8, 16, 3e-3, 5e-3),
        "STUDENT": recipe.Schedule(4, 16, 3e-3, 2e-3),
        "FINCORPUS_TEACHER": recipe.Schedule(1, 16, 1e-4, 1e-4),
        "FINCORPUS_STUDENT": recipe.Schedule(1, 16, 1e-4, 1e-4, "lora"),
    }
    for name, value in changes.items():
        monkeypatch.setattr(recipe, name, value)
    monkeypatch.setattr("model_making.screening.EPOCHS", 50)
    monkeypatch.setattr("model_making.screening.RATE", 0.02)
    monkeypatch.setattr(corpus, "WRITTEN_FOLDER", tmp_path)
    monkeypatch.setattr(corpus, "HELD_OUT_ONE_IN", 3)
    splits = dict.fromkeys(("train", "validation", "test", "test_original"), business)
    monkeypatch.setattr(corpus, "read_fincorpus", lambda folder: splits)
    folders = [f"--{name}={tmp_path / name}" for name in ("finreports", "fincorpus", "work", "output")]
    monkeypatch.setattr(sys, "argv", ["make_models.py", *folders, f"--encoder={encoder_folder}"])

    def run():
        with pytest.raises(SystemExit) as stopped:
            runpy.run_path(str(SCRIPT), run_name="__main__")
        assert stopped.value.code == 0

    return run


def test_it_makes_both_models_and_trains_nothing_twice(make, tmp_path, monkeypatch):
    make()
    default, fincorpus = (
        pipeline("triple-extraction", model=tmp_path / "output" / n) for n in ("default", "fincorpus")
    )
    for extract in (default, fincorpus):
        assert toy.facts(extract("青松电子从事物流。")) == {("青松电子", "开展", "物流")}
        assert ModelCard.load(Path(extract.model.name_or_path, "README.md")).data.eval_results[2].metric_value > 0.5
    assert (default.model.config.encoder_config.num_hidden_layers, fincorpus.model.config.relations) == (1, ["开展"])
    screen = FactScreen.load(tmp_path / "output" / "default")
    assert screen.model == fingerprint(default.model)
    assert screen.passed(["青松电子从事物流。", "青松电子今年业绩平稳。"]) == ["青松电子从事物流。"]

    monkeypatch.setattr(E2CNNTrainer, "train", None)
    make()


@pytest.mark.parametrize("seed", range(5))
def test_varied_and_composed_records_keep_their_labels_on_their_names(seed):
    rng, records = random.Random(seed), toy.toy_records(60, seed)
    variations = Variations(records)
    made = composed(records, variations, 60, rng)
    assert {record["id"] for record in made} == {"list", "lone", "continued"}
    varied = checked_records([variations.varied(record, rng, 0.5) for record in records + made], "varied")
    assert [len(record["triples"]) for record in varied] == [len(record["triples"]) for record in records + made]
    assert {t["object"] for record in varied for t in record["triples"] if t["predicate"] == "开展"} <= {
        *toy.BUSINESSES
    }


def test_every_written_label_is_in_its_text():
    records = [record for path in corpus.WRITTEN_FOLDER.rglob("*.tsv") for record in corpus._written(path)]
    assert len(records) > 1000
    assert [t for record in records for t in record["triples"] if t["subject_start"] is t["object_start"] is None] == []
