import json
import pickle
import threading

import pytest
import torch
from datasets.fingerprint import Hasher
from toy_corpus import facts, toy_records
from transformers import pipeline

from e2cnn_hf import TripleExtractionPipeline
from e2cnn_hf.backends import onnx_export
from e2cnn_hf.backends.onnx_runtime import OnnxEncoders

TEXTS = [record["text"] for record in toy_records(18, seed=4)]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.utils._cache_assets.HF_ASSETS_CACHE", tmp_path)
    return tmp_path


def test_it_finds_what_torch_finds_and_exports_once(cli, extract, trained_folder, cache, monkeypatch):
    exports, export = [], onnx_export.export_int8
    monkeypatch.setattr(onnx_export, "export_int8", lambda *arguments: (exports.append(1), export(*arguments)))
    threads = [threading.Thread(target=OnnxEncoders, args=(extract.model,)) for _ in range(2)]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))

    fast = pipeline("triple-extraction", model=trained_folder, backend="onnx")
    assert list(map(facts, fast(TEXTS))) == list(map(facts, extract(TEXTS)))
    assert fast(TEXTS) != extract(TEXTS)  # in their scores, of which a single one can round alike
    output = cli("extract", "--model", trained_folder, "--backend", "onnx", "--text", TEXTS[0])[1]
    assert json.loads(output)["triples"] == fast(TEXTS[0])
    assert len(exports) == 1

    [file] = cache.rglob("*.onnx")
    file.write_bytes(file.read_bytes()[:1000])
    assert pipeline("triple-extraction", model=trained_folder, backend="onnx")(TEXTS) == fast(TEXTS)


def test_a_used_pipeline_pickles_with_a_fingerprint_of_its_own(extract, trained_folder):
    fast = pipeline("triple-extraction", model=trained_folder, backend="onnx")
    fresh = Hasher.hash(fast)
    expected = fast(TEXTS)
    copy = pickle.loads(pickle.dumps(fast))
    assert copy(TEXTS) == expected != extract(TEXTS)
    assert Hasher.hash(fast) == fresh != Hasher.hash(extract)

    copy.model.activation_checkpointing_enable()  # as training leaves it: its embeddings then ask for gradients
    assert copy(TEXTS) == expected


def test_each_encoder_of_the_paper_preset_has_its_own_file_for_any_batch(new_model, cache):
    model = new_model("paper")
    with torch.no_grad():
        model.marked_encoder.encoder.layer[1].output.dense.weight.mul_(-3)
        run = OnnxEncoders(model)
        for lengths in ([3], [40, 9, 21, 2]):
            mask = (torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]).long()
            embeddings = model.encoder.get_input_embeddings()(torch.randint(5, 30, mask.shape))
            for encoder in model.encoders():
                difference = run(encoder, embeddings, mask) - model.run_encoder(encoder, embeddings, mask)
                assert difference[mask.bool()].abs().mean() < 0.05
    assert len(list(cache.rglob("*.onnx"))) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"backend": "tensorrt"}, "no backend"),
        ({"backend": "onnx", "device": "cuda"}, "on the CPU"),
        ({"backend": "onnx", "device": 0}, "on the CPU"),
        ({"precision": "int4"}, "precision must be"),
    ],
)
def test_wrong_options(extract, options, message):
    with pytest.raises(ValueError, match=message):
        TripleExtractionPipeline(extract.model, extract.tokenizer, **options)
