import shutil

import pytest
import torch
from toy_corpus import toy_records
from transformers import AutoModel, pipeline

from e2cnn_hf import E2CNNForTripleExtraction
from e2cnn_hf.pretrained import bundle
from e2cnn_hf.pretrained.packing import write_bundle


@pytest.fixture(autouse=True)
def _no_encoder_folder(monkeypatch):
    monkeypatch.delenv(bundle.ENCODER_VARIABLE, raising=False)


@pytest.fixture(scope="module")
def packed(new_model, new_trainer, encoder_folder, tmp_path_factory):
    model, folder = new_model(threshold=0.35), tmp_path_factory.mktemp("bundle")
    new_trainer(model, toy_records(64), tuning="lora", lora_rank=4).train()
    write_bundle(model, folder, str(encoder_folder), "main", rank=4)
    return model, folder


def test_a_bundle_opens_as_the_model_that_was_packed(packed):
    model, folder = packed
    opened = pipeline("triple-extraction", model=folder).model
    assert type(opened) is E2CNNForTripleExtraction
    assert (opened.config.threshold, opened.dtype) == (0.35, torch.float32)
    torch.testing.assert_close(opened.state_dict(), model.state_dict(), atol=1e-4, rtol=1e-3)


def test_a_fully_tuned_model_cannot_be_packed(trained_folder, encoder_folder, tmp_path):
    with pytest.raises(ValueError, match="more than a LoRA adapter"):
        write_bundle(AutoModel.from_pretrained(trained_folder), tmp_path, str(encoder_folder), "main", rank=4)


def test_a_failed_download_says_how_to_use_a_mirror_or_a_folder(packed, monkeypatch):
    def unreachable(*args, **kwargs):
        raise ConnectionError

    monkeypatch.setattr(bundle, "load_encoder", unreachable)
    with pytest.raises(bundle.EncoderUnavailableError, match=r"HF_ENDPOINT.*E2CNN_HF_ENCODER=FOLDER"):
        pipeline("triple-extraction", model=packed[1])


def test_a_local_folder_must_hold_the_same_encoder(packed, encoder_folder, tmp_path, monkeypatch):
    monkeypatch.setenv(bundle.ENCODER_VARIABLE, str(tmp_path))
    with pytest.raises(bundle.EncoderUnavailableError, match="not a folder with a config"):
        AutoModel.from_pretrained(packed[1])
    shutil.copytree(encoder_folder, tmp_path, dirs_exist_ok=True)
    other = AutoModel.from_config(AutoModel.from_pretrained(packed[1]).config.encoder_config)
    other.save_pretrained(tmp_path)
    with pytest.raises(bundle.EncoderUnavailableError, match="its weights differ"):
        AutoModel.from_pretrained(packed[1])
