from pathlib import Path

import pytest
import torch
from datasets import Dataset
from toy_corpus import labelled, normal, toy_records
from transformers import AutoModel, TrainerCallback, TrainingArguments

from e2cnn_hf import E2CNNTrainer, E2CNNTrainingArguments
from e2cnn_hf.training.threshold import best_threshold


class KilledError(Exception):
    pass


class KillAfterCheckpoint(TrainerCallback):
    def on_save(self, args, state, control, **kwargs):
        raise KilledError


def copied_weights(model):
    return {name: value.clone() for name, value in model.state_dict().items()}


@pytest.mark.parametrize(
    ("preset", "settings", "tuning"),
    [
        ("default", {}, "frozen"),
        ("default", {}, "lora"),
        ("paper", {}, "full"),
        ("paper", {"span_head": "endpoints"}, "lora"),
        ("casrel", {}, "full"),
    ],
)
def test_each_preset_learns_a_small_set(new_model, new_trainer, preset, settings, tuning):
    # The paper's object head cannot tell parallel clauses apart, so only the default is asked to.
    records = toy_records(160, with_parallel=preset == "default")
    trainer = new_trainer(new_model(preset, **settings), Dataset.from_list(records), tuning=tuning, num_train_epochs=16)
    assert trainer.evaluate(records[:40])["eval_f1"] < 0.1
    trainer.train()
    assert trainer.evaluate(records[:40])["eval_f1"] > 0.95


@pytest.mark.parametrize(
    ("settings", "changed_layers", "embeddings_change"),
    [
        ({"tuning": "frozen"}, set(), False),
        ({"tuning": "lora"}, {"0", "1"}, False),
        ({"tuning": "lora", "lora_layers": 1}, {"1"}, False),
        ({"tuning": "full"}, {"0", "1"}, True),
    ],
)
def test_what_learns_and_that_it_saves_as_an_ordinary_model(
    new_model, new_trainer, settings, changed_layers, embeddings_change
):
    model = new_model()
    before = copied_weights(model.encoder)
    trainer = new_trainer(model, toy_records(64), **settings)
    trainer.train()
    trainer.save_model()
    saved, report = AutoModel.from_pretrained(trainer.args.output_dir, output_loading_info=True)
    assert not any(report.values())
    changed = [name for name, value in saved.encoder.state_dict().items() if not torch.equal(value, before[name])]
    assert {name.split(".")[2] for name in changed if name.startswith("encoder.layer")} == changed_layers
    assert any(name.startswith("embeddings") for name in changed) == embeddings_change
    assert {path.suffix for path in Path(trainer.args.output_dir).iterdir()} == {".json", ".md", ".safetensors"}


@pytest.mark.parametrize("tuning", ["frozen", "lora", "full"])
def test_a_resumed_run_ends_where_an_unbroken_one_does(new_model, new_trainer, tmp_path, tuning):
    def trainer(**settings):
        return new_trainer(new_model(head_dropout=0.2), toy_records(64), tuning=tuning, num_train_epochs=3, **settings)

    unbroken = trainer()
    unbroken.train()
    with pytest.raises(KilledError):
        trainer(output_dir=str(tmp_path), save_strategy="steps", save_steps=6, callbacks=[KillAfterCheckpoint]).train()
    resumed = trainer(output_dir=str(tmp_path))
    resumed.train(resume_from_checkpoint=True)
    torch.testing.assert_close(resumed.model.state_dict(), unbroken.model.state_dict())


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_bf16_trains_and_leaves_a_single_precision_model(new_model, new_trainer, preset):
    trainer = new_trainer(new_model(preset), toy_records(32), toy_records(4), bf16=True)
    assert 0 < trainer.train().training_loss < 1000
    assert trainer.model.dtype == torch.float32


@pytest.mark.parametrize("has_instructions", [True, False])
def test_bf16_is_used_only_where_the_hardware_has_it(monkeypatch, tmp_path, has_instructions):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx2": True, "avx512_bf16": has_instructions})
    assert E2CNNTrainingArguments(str(tmp_path), use_cpu=True).bf16 is has_instructions


def test_the_threshold_parts_right_from_wrong():
    right, wrong = normal("甲", "物流"), normal("甲", "发电")
    prediction = {
        "entities": [],
        "triples": [{**right["triples"][0], "score": 0.31}, {**wrong["triples"][0], "score": 0.26}],
    }
    assert best_threshold([prediction], [right]) == 0.3


def test_validation_tunes_the_saved_threshold_and_a_test_split_does_not(trained_folder, new_trainer):
    model = AutoModel.from_pretrained(trained_folder, threshold=1.0)
    trainer = new_trainer(model, toy_records(16), toy_records(12, seed=2), learning_rate=1e-6, tuning="frozen")
    assert trainer.evaluate(toy_records(12, seed=3))["eval_threshold"] == 1.0
    trainer.train()
    trainer.save_model()
    assert AutoModel.from_pretrained(trainer.args.output_dir).config.threshold == 0.5


@pytest.mark.parametrize(
    ("records", "message"),
    [
        ([{"sentence": "甲"}], "row 0: the record has no text, triples"),
        ([labelled("远航科技")], "no triple"),
        ([labelled("远航从事物流", ("远航", "公司企业", "收购", "物流", "业务"))], "the model lacks: 收购"),
        ([normal("ααααα", "βββββ")], "no token for"),
    ],
)
def test_unusable_data_is_refused_before_training(new_model, new_trainer, records, message):
    with pytest.raises(ValueError, match=message):
        new_trainer(new_model(), records)


def test_saving_after_an_interruption_saves_the_whole_model(new_model, new_trainer):
    trainer = new_trainer(
        new_model(), toy_records(64), save_strategy="steps", save_steps=2, callbacks=[KillAfterCheckpoint]
    )
    with pytest.raises(KilledError):
        trainer.train()
    trainer.save_model()
    torch.testing.assert_close(
        AutoModel.from_pretrained(trainer.args.output_dir).state_dict(), trainer.model.state_dict()
    )


def test_plain_training_arguments_train_every_weight(new_model, tokenizer, tmp_path):
    model = new_model()
    before = copied_weights(model)
    args = TrainingArguments(str(tmp_path), learning_rate=1e-3, max_steps=3, use_cpu=True, save_strategy="no")
    E2CNNTrainer(model, args, processing_class=tokenizer, train_dataset=toy_records(24)).train()
    assert [
        name for name, value in model.state_dict().items() if value.ndim > 1 and torch.equal(value, before[name])
    ] == []


@pytest.mark.parametrize("kind", [E2CNNTrainingArguments, TrainingArguments])
def test_the_best_model_is_that_with_the_best_f1(trained_folder, tokenizer, tmp_path, kind):
    class SpoilAfterFirstEpoch(TrainerCallback):
        def on_epoch_begin(self, args, state, control, model, **kwargs):
            if state.global_step:
                model.subject_head.bias.data.fill_(-100)

    each_epoch = {"eval_strategy": "epoch", "save_strategy": "epoch", "num_train_epochs": 2}
    trainer = E2CNNTrainer(
        AutoModel.from_pretrained(trained_folder),
        kind(str(tmp_path), load_best_model_at_end=True, learning_rate=1e-5, use_cpu=True, **each_epoch),
        processing_class=tokenizer,
        train_dataset=toy_records(16),
        eval_dataset=toy_records(6),
        callbacks=[SpoilAfterFirstEpoch],
    )
    trainer.train()
    assert [log["eval_f1"] for log in trainer.state.log_history if "eval_f1" in log] == [1, 0, 1]


@pytest.mark.parametrize(
    ("preset", "settings"), [("default", {"tuning": "full"}), ("default", {"lora_layers": 1}), ("paper", {})]
)
def test_gradient_checkpointing_recomputes_and_changes_no_weight(new_model, new_trainer, preset, settings):
    def run(**checkpointing):
        model, passes = new_model(preset, pooled_layers=1), []
        hook = model.encoder.encoder.layer[-1].attention.register_forward_hook(lambda *_: passes.append(1))
        new_trainer(model, toy_records(32), **settings, **checkpointing).train()
        hook.remove()
        assert not model.encoder.is_activation_checkpointing
        return model.state_dict(), len(passes)

    (plain, plain_passes), (checkpointed, passes) = run(), run(gradient_checkpointing=True)
    assert passes > plain_passes
    torch.testing.assert_close(checkpointed, plain)
