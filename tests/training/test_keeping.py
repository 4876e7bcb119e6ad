"""A trained model goes on with data that uses few of its labels."""

import json

import pytest
import torch
import toy_corpus as toy
from transformers import AutoConfig, AutoModel

from e2cnn_hf import add_labels
from e2cnn_hf.training.kept_labels import learnt_relations, rehearsal_texts

PAIRS = [(a, b) for a in toy.COMPANIES for b in toy.COMPANIES if a != b]


def sued(text, a, b):
    return toy.labelled(text, (a, toy.COMPANY, "起诉", b, toy.COMPANY))


# The tiny encoder knows few characters, so 已 stands for 起诉. Old facts are stated, and not labelled.
NEW = [sued(f"{a}已{b}。", a, b) for a, b in PAIRS]
NEW += [sued(f"{a}已{b}，{b}从事物流。", a, b) for a, b in PAIRS[::2]]
NEW += [toy.labelled(record["text"]) for record in toy.toy_records(30, seed=5)]


@pytest.mark.parametrize(("options", "is_kept"), [([], True), (["--forget"], False)])
def test_unused_relations_are_kept_unless_asked(cli, trained_folder, write_records, tmp_path, options, is_kept):
    model = tmp_path / "model"
    status, printed, _ = cli("train", write_records(NEW), "--model", trained_folder, "--output", model, *options)
    assert (status, "F1 100.0" in printed) == (0, True)
    old = json.loads(cli("evaluate", write_records(toy.toy_records(60, seed=9), "old.jsonl"), "--model", model)[1])
    assert old["f1"] > 0.95 if is_kept else old["f1"] < 0.3
    assert ("Kept from the starting model" in (model / "README.md").read_text(encoding="utf-8")) == is_kept


def test_a_few_new_sentences_do_not_move_the_threshold(trained_folder, new_trainer):
    model = add_labels(AutoModel.from_pretrained(trained_folder, threshold=0.61), NEW)
    trainer = new_trainer(model, NEW, NEW[:5])
    trainer.train()
    trainer.save_model()
    assert AutoConfig.from_pretrained(trainer.args.output_dir).threshold == 0.61
    assert set(trainer.kept.entity_types) == {toy.BUSINESS, toy.PLACE}


def test_a_relation_that_the_data_uses_follows_the_data(trained_folder, new_trainer):
    records = [toy.labelled(f"{a}入股并携手{b}。", (b, toy.COMPANY, "投资", a, toy.COMPANY)) for a, b in PAIRS]
    trainer = new_trainer(AutoModel.from_pretrained(trained_folder), records, num_train_epochs=15, learning_rate=3e-3)
    trainer.train()
    [found] = trainer.predict(records[:1])
    a, b = PAIRS[0]
    assert toy.facts(found["triples"]) == {(b, "投资", a), (a, "合作", b)}


def test_untrained_heads_have_nothing_to_keep(new_model, new_trainer, trained_folder):
    assert not new_trainer(new_model(), [toy.normal("远航科技", "物流")]).kept
    trained = AutoModel.from_pretrained(trained_folder)
    assert learnt_relations(add_labels(trained, NEW)) == trained.config.relations


@pytest.mark.parametrize(("preset", "tuning"), [("paper", "lora"), ("casrel", "full"), ("default", "frozen")])
def test_every_design_keeps_its_answers(new_model, new_trainer, preset, tuning):
    old = toy.toy_records(160, with_parallel=False)
    first = new_trainer(new_model(preset), old, tuning="full", num_train_epochs=10)
    first.train()
    before = first.evaluate(old[:40])["eval_f1"]
    rates = {"learning_rate": 2e-3, "encoder_learning_rate": 3e-4}
    second = new_trainer(add_labels(first.model, NEW), NEW, tuning=tuning, num_train_epochs=4, **rates)
    second.train()
    assert second.evaluate(old[:40])["eval_f1"] > 0.9 * before > 0.5


def test_a_resumed_run_keeps_the_answers_of_the_starting_model(trained_folder, new_trainer, tmp_path):
    def trainer():
        model = add_labels(AutoModel.from_pretrained(trained_folder), NEW)
        return new_trainer(model, NEW, output_dir=str(tmp_path), save_strategy="steps", save_steps=12, max_steps=20)

    torch.manual_seed(0)
    unbroken = trainer()
    unbroken.train()
    torch.manual_seed(0)
    resumed = trainer()
    resumed.train(str(tmp_path / "checkpoint-12"))
    torch.testing.assert_close(resumed.model.state_dict(), unbroken.model.state_dict())


def test_no_rehearsed_text_names_a_relation_that_is_taught():
    assert any("供应" in text for text in rehearsal_texts([]))
    assert not any("供应" in text for text in rehearsal_texts(["供应"]))
