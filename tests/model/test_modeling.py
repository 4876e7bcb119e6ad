import json
from pathlib import Path

import pytest
import torch
from toy_corpus import toy_records
from transformers import AutoConfig, AutoModel

from e2cnn_hf import E2CNNConfig, E2CNNForTripleExtraction, collect_labels
from e2cnn_hf.model.cascade import TypeMarkers
from e2cnn_hf.model.vocabulary import CharacterVocabulary
from e2cnn_hf.training.collator import ExampleCollator
from e2cnn_hf.training.examples import make_examples

DESIGNS = [("default", {}), ("paper", {}), ("paper", {"span_head": "endpoints"}), ("casrel", {})]


def labelled_batch(model, tokenizer, records=None):
    examples = make_examples(records or toy_records(6), CharacterVocabulary(tokenizer), model.config)
    return ExampleCollator(model.config)(examples)


@pytest.mark.parametrize(("preset", "settings"), DESIGNS)
def test_saved_model_gives_the_same_outputs(new_model, tokenizer, tmp_path, encoder_folder, preset, settings):
    model = new_model(preset, threshold=0.3, **settings)
    model.save_pretrained(tmp_path)
    batch = labelled_batch(model, tokenizer)
    for loader in (AutoModel, E2CNNForTripleExtraction):
        loaded = loader.from_pretrained(tmp_path)
        assert type(loaded) is E2CNNForTripleExtraction
        torch.testing.assert_close(dict(loaded(**batch)), dict(model(**batch)))
    assert AutoConfig.from_pretrained(tmp_path).threshold == 0.3
    assert encoder_folder.name not in (tmp_path / "config.json").read_text().replace("encoder_config", "")


@pytest.mark.parametrize(("preset", "settings"), DESIGNS)
def test_labels_change_no_prediction(new_model, tokenizer, preset, settings):
    model = new_model(preset, gold_marker_rate=1.0, **settings)
    batch = labelled_batch(model, tokenizer)
    with_labels = dict(model(**batch))
    assert with_labels.pop("loss") > 0
    torch.testing.assert_close(with_labels, dict(model(batch["input_ids"], batch["attention_mask"])))


@pytest.mark.parametrize(("preset", "settings"), DESIGNS)
def test_padding_changes_no_loss(new_model, tokenizer, preset, settings):
    model, records = new_model(preset, **settings), toy_records(6)
    alone = [model(**labelled_batch(model, tokenizer, [record])).loss for record in records]
    torch.testing.assert_close(model(**labelled_batch(model, tokenizer, records)).loss, torch.stack(alone).mean())


@pytest.mark.parametrize(("preset", "settings"), DESIGNS)
def test_every_parameter_gets_a_gradient_even_without_triples(new_model, tokenizer, preset, settings):
    model = new_model(preset, **settings).train()
    factless = [record for record in toy_records(12) if not record["triples"]]
    model(**labelled_batch(model, tokenizer, factless)).loss.backward()
    assert [name for name, parameter in model.named_parameters() if parameter.grad is None] == []


def test_both_encoders_of_the_paper_start_pretrained(new_model, encoder_folder):
    pretrained = AutoModel.from_pretrained(encoder_folder).state_dict()
    encoders = new_model("paper").encoders()
    assert len(encoders) == 2
    assert all(torch.equal(value, pretrained[name]) for copy in encoders for name, value in copy.state_dict().items())


def test_markers_sit_on_the_first_and_last_token():
    markers = TypeMarkers(type_count=2, size=4)
    entities = torch.zeros(1, 6, 4, 2, dtype=torch.bool)
    entities[0, 1, 3, 0] = entities[0, 1, 1, 1] = True  # tokens 1-4, and tokens 1-2 nested in them
    expected = torch.zeros(1, 6, 4)
    expected[0, 1] = markers.opening.weight.sum(0)
    expected[0, 4], expected[0, 2] = markers.closing.weight
    torch.testing.assert_close(markers(entities), expected)


@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.parametrize("family", ["roberta", "electra", "albert", "ernie", "distilbert", "deberta-v2"])
def test_other_encoder_families(family, preset, tokenizer, tmp_path):
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    config = AutoConfig.for_model(family, vocab_size=len(tokenizer), max_position_embeddings=40, **sizes)
    AutoModel.from_config(config).save_pretrained(tmp_path / "encoder")
    model = E2CNNForTripleExtraction.from_encoder(tmp_path / "encoder", preset, **collect_labels(toy_records(6))).eval()
    model.save_pretrained(tmp_path / "model")
    longest = torch.full((1, model.config.window_size + 2), 7)
    torch.testing.assert_close(dict(AutoModel.from_pretrained(tmp_path / "model")(longest)), dict(model(longest)))


def test_a_bare_encoder_is_not_taken_for_a_model(encoder_folder):
    with pytest.raises(ValueError, match="from_encoder"):
        E2CNNForTripleExtraction.from_pretrained(encoder_folder)


def test_a_model_is_not_taken_for_an_encoder(trained_folder):
    with pytest.raises(ValueError, match="not an encoder"):
        E2CNNForTripleExtraction.from_encoder(trained_folder)


def test_a_later_format_is_refused(trained_folder):
    saved = json.loads(Path(trained_folder, "config.json").read_text())
    assert saved["format_version"] == 2
    with pytest.raises(ValueError, match="upgrade e2cnn-hf"):
        E2CNNConfig.from_dict({**saved, "format_version": 3})


@pytest.mark.parametrize(
    ("preset", "settings", "message"),
    [
        ("best", {}, "no preset"),
        ("default", {"span_head": "crf"}, "span_head must be"),
        ("default", {"span_head": None}, "needs a span_head"),
        ("default", {"window_overlap": 384}, "less than window_size"),
    ],
)
def test_impossible_settings(preset, settings, message):
    with pytest.raises(ValueError, match=message):
        E2CNNConfig.from_preset(preset, **settings)
