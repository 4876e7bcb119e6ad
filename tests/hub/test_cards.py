import pytest
from huggingface_hub import ModelCard
from toy_corpus import labelled, toy_records
from transformers import pipeline

from e2cnn_hf.hub.widget import STOCK_TEXTS
from e2cnn_hf.markdown import table


def test_the_card_says_what_happened(cli, trained_folder, write_records, tmp_path):
    secret = labelled("机密公司收购了甲。", ("机密公司", "公司企业", "收购|<b>", "甲", "公司企业"))
    write_records([*toy_records(24), secret], "corpus/train.jsonl")
    validation = write_records(toy_records(6, seed=1), "corpus/validation.jsonl")
    output, example = tmp_path / "mine", toy_records(1)[0]["text"]
    options = ["--epochs", 1, "--learning-rate", 1e-4, "--seed", 7, "--example", example]
    assert cli("train", validation.parent, "--output", output, "--model", trained_folder, *options)[0] == 0

    card = ModelCard.load(output / "README.md")
    extract = pipeline("triple-extraction", model=str(output))
    [triple] = extract(example)
    [shown] = card.data.widget[0]["output"]
    assert shown["label"] == f"{triple['subject']} → 开展 → {triple['object']}"
    assert shown["score"] == pytest.approx(triple["score"], abs=1e-3)
    figures = {result.metric_type: result.metric_value for result in card.data.eval_results}
    assert f'"f1": {figures["f1"]}' in cli("evaluate", validation, "--model", output)[1]
    assert (card.data.language, card.data.base_model, card.data.datasets) == ("zh", None, None)
    for line in (
        "| Data | corpus |",
        "| Seed | 7 |",
        "0.0001 for the heads",
        "| 开展 | 公司企业 → 业务 | 20 |",
        "@article",
    ):
        assert line in card.text
    assert r"| 收购\|\<b\> | 公司企业 → 公司企业 | 1 |" in card.text
    assert "机密" not in str(card)
    assert str(tmp_path.parent) not in str(card)


def test_an_unscored_model_gets_no_figures_and_stock_examples(new_model, new_trainer, tmp_path):
    trainer = new_trainer(new_model(), toy_records(12))
    trainer.train()
    trainer.save_model(tmp_path / "model")
    card = ModelCard.load(tmp_path / "model" / "README.md")
    assert card.data.eval_results is None
    assert "was not scored" in card.text
    assert card.data.widget[0]["text"] in STOCK_TEXTS

    trainer.evaluate(toy_records(6), metric_key_prefix="test")
    trainer.save_model(tmp_path / "model")
    assert ModelCard.load(tmp_path / "model" / "README.md").data.eval_results[0].dataset_split == "test"

    (tmp_path / "README.md").write_text("mine")
    trainer.save_model(tmp_path)
    assert (tmp_path / "README.md").read_text() == "mine"


def test_a_table_keeps_words_as_words():
    assert table(["a_b"], [["_x_\n[y](z)"]]) == "| a_b |\n| --- |\n| \\_x\\_ \\[y\\](z) |"
