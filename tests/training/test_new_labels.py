import json

import pytest
import toy_corpus as toy
from transformers import AutoConfig

from e2cnn_hf import add_labels
from e2cnn_hf.model.batching import pad_batch

NEW = [toy.labelled(f"{a}携手{p}。", (a, toy.COMPANY, "进驻", p, "园区")) for a in toy.COMPANIES for p in toy.PLACES]


@pytest.mark.parametrize(
    ("preset", "settings"), [("default", {}), ("paper", {}), ("paper", {"span_head": "endpoints"}), ("casrel", {})]
)
def test_adding_labels_keeps_what_was_learnt(new_model, preset, settings):
    model = new_model(preset, **settings)
    grown = add_labels(model, NEW)
    assert grown.config.relations == [*model.config.relations, "进驻"]
    assert grown.config.entity_types == [*model.config.entity_types, "园区"]
    batch = pad_batch([[2, 7, 8, 9, 10, 3]], model.config)

    def outputs(network):
        output = network(**batch)
        spans = network.span_head.score(output.marked_states)[..., :3] if preset != "casrel" else output.subject_logits
        rows, subjects = batch["input_ids"].new_tensor([0]), batch["input_ids"].new_tensor([[1, 2]])
        objects = network.point_at_objects(output.marked_states, batch["attention_mask"], rows, subjects)
        return spans, objects[:, :, :4]

    for before, after in zip(outputs(model), outputs(grown), strict=True):
        assert before.allclose(after, atol=1e-5)


def test_a_trained_model_learns_new_labels_beside_its_own(cli, trained_folder, write_records, tmp_path):
    data = write_records(toy.toy_records(90) + NEW * 3)
    options = ["--epochs", 8, "--learning-rate", 1e-2, "--no-augment", "--tuning", "frozen"]
    status, _, errors = cli("train", data, "--model", trained_folder, "--output", tmp_path / "model", *options)
    assert (status, "New relations: 进驻" in errors) == (0, True)
    scores = json.loads(cli("evaluate", data, "--model", tmp_path / "model")[1])["by_relation"]
    assert min(scores["进驻"]["f1"], scores["开展"]["f1"]) > 0.9

    errors = cli("evaluate", data, "--model", trained_folder)[2]
    assert "a relation that the model does not know (counted as missed): 54" in errors
    assert ("records.jsonl, line 91: 进驻" in errors, "line 144" in errors, "and 44 more" in errors) == (
        True,
        False,
        True,
    )
    assert "line 144" in cli("evaluate", data, "--model", trained_folder, "--verbose")[2]


def test_a_new_pair_of_known_types_is_allowed(trained_folder, new_model, new_trainer):
    model = new_model()
    new_trainer(model, [toy.labelled("远航科技携手苏州。", ("远航科技", toy.COMPANY, "合作", "苏州", toy.PLACE))])
    before = AutoConfig.from_pretrained(trained_folder).pairs_for("合作")
    assert model.config.pairs_for("合作") == [*before, [toy.COMPANY, toy.PLACE]]
