import pytest
import torch
from toy_corpus import toy_records
from transformers import set_seed

from e2cnn_hf import E2CNNTrainingArguments
from e2cnn_hf.model.vocabulary import CharacterVocabulary
from e2cnn_hf.training.collator import ExampleCollator
from e2cnn_hf.training.examples import make_examples
from e2cnn_hf.training.tuning import prepare_encoders

TUNINGS = [{"tuning": "full"}, {"tuning": "lora", "lora_layers": None}, {"tuning": "lora", "lora_layers": 1}]


def backward_pass(model, tokenizer):
    """The gradients, and how many numbers were kept for them."""
    batch = ExampleCollator(model.config)(make_examples(toy_records(6), CharacterVocabulary(tokenizer), model.config))
    kept = []
    set_seed(0)
    model.train().zero_grad()
    with torch.autograd.graph.saved_tensors_hooks(lambda tensor: kept.append(tensor.numel()) or tensor, lambda t: t):
        loss = model(**batch).loss
    loss.backward()
    return {name: weight.grad.clone() for name, weight in model.named_parameters() if weight.requires_grad}, sum(kept)


@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.parametrize("tuning", TUNINGS, ids=str)
@pytest.mark.parametrize("reentrant", [False, True])
def test_it_keeps_fewer_activations_and_every_gradient(new_model, tokenizer, tmp_path, preset, tuning, reentrant):
    model = new_model(preset)
    prepare_encoders(model, E2CNNTrainingArguments(str(tmp_path), use_cpu=True, **tuning))
    gradients, kept = backward_pass(model, tokenizer)
    model.activation_checkpointing_enable({"use_reentrant": reentrant})
    recomputed, kept_with_checkpoints = backward_pass(model, tokenizer)
    torch.testing.assert_close(recomputed, gradients)
    assert kept_with_checkpoints < kept


@pytest.mark.filterwarnings("ignore:.*gradient_checkpointing.*:FutureWarning")
@pytest.mark.parametrize("tuning", [*TUNINGS, {"tuning": "frozen"}], ids=str)
def test_the_trainer_learns_the_same_weights_with_it(new_model, new_trainer, tuning):
    weights = []
    for checkpointing in (False, True):
        trainer = new_trainer(new_model(), toy_records(24), gradient_checkpointing=checkpointing, **tuning)
        trainer.train()
        weights.append(trainer.model.state_dict())
    torch.testing.assert_close(*weights)
