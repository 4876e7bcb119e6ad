import pytest
import torch
from toy_corpus import toy_records
from transformers import AutoModel, pipeline

from e2cnn_hf import E2CNNForTripleExtraction
from model_making.packing import pack


@pytest.fixture
def packed(trained_folder, tokenizer, tmp_path):
    pack(AutoModel.from_pretrained(trained_folder), tokenizer, tmp_path / "base")
    return tmp_path / "base"


def assert_within_rounding(opened, model):
    for name, value in model.state_dict().items():
        assert (opened.state_dict()[name] - value).abs().max() <= value.abs().max() / 200, name


@pytest.mark.parametrize("loader", [AutoModel, E2CNNForTripleExtraction])
def test_packed_weights_open_as_an_ordinary_model(packed, trained_folder, loader):
    opened = loader.from_pretrained(packed, threshold=0.35)
    assert type(opened) is E2CNNForTripleExtraction
    assert (opened.config.threshold, opened.dtype, opened.name_or_path) == (0.35, torch.float32, str(packed))
    assert_within_rounding(opened, AutoModel.from_pretrained(trained_folder))
    assert loader.from_pretrained(packed, dtype=torch.bfloat16).dtype == torch.bfloat16


def test_a_lora_run_is_stored_as_its_change(packed, new_trainer, tokenizer):
    model = AutoModel.from_pretrained(packed)
    new_trainer(model, toy_records(64), tuning="lora", lora_rank=4).train()
    pack(model, tokenizer, packed.with_name("tuned"), base="base", rank=4)
    assert_within_rounding(pipeline("triple-extraction", model=packed.with_name("tuned")).model, model)
    with pytest.raises(ValueError, match="more than a LoRA adapter"):
        pack(model, tokenizer, packed.with_name("other"), base="base", rank=1)


def test_weights_saved_over_packed_ones_are_the_ones_that_load(packed):
    model = AutoModel.from_pretrained(packed)
    model.subject_head.bias.data.fill_(7)
    model.save_pretrained(packed)
    assert AutoModel.from_pretrained(packed).subject_head.bias.tolist() == [7, 7]
