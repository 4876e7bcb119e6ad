"""The backend onnx, on tiny models that it must export."""

import json
import pickle
import threading

import numpy as np
import pytest
import torch
from datasets.fingerprint import Hasher
from toy_corpus import facts, toy_records
from transformers import pipeline

from e2cnn_hf import TripleExtractionPipeline
from e2cnn_hf.backends import onnx_backend, onnx_export
from e2cnn_hf.backends.onnx_runtime import OnnxNetwork, OnnxPass
from e2cnn_hf.backends.onnx_sessions import quantise

TEXTS = [record["text"] for record in toy_records(18, seed=4)]


@pytest.fixture(scope="module", autouse=True)
def cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("huggingface_hub.utils._cache_assets.HF_ASSETS_CACHE", folder := tmp_path_factory.mktemp("cache"))
        yield folder


@pytest.fixture
def fast(trained_folder):
    return pipeline("triple-extraction", model=trained_folder, backend="onnx")


def test_it_finds_what_torch_finds(cli, fast, extract, trained_folder):
    assert list(map(facts, fast(TEXTS))) == list(map(facts, extract(TEXTS)))
    assert fast(TEXTS) != extract(TEXTS)  # in their scores, of which a single one can round alike
    output = cli("extract", "--model", trained_folder, "--backend", "onnx", "--text", TEXTS[0])[1]
    assert json.loads(output)["triples"] == fast(TEXTS[0])


def test_one_export_serves_all_models_of_a_shape_and_a_damaged_one_is_made_again(fast, new_model, cache, monkeypatch):
    graphs, exports = onnx_backend._exported(fast.model), []
    monkeypatch.setattr(onnx_export, "export_stages", lambda model: (exports.append(1), graphs)[1])
    untrained = TripleExtractionPipeline(new_model(), fast.tokenizer, backend="onnx")
    assert untrained(TEXTS) != fast(TEXTS)
    assert exports == []

    [file] = cache.rglob("*.zip")
    file.write_bytes(file.read_bytes()[:1000])
    threads = [threading.Thread(target=onnx_backend.OnnxBackend, args=(fast.model,)) for _ in range(2)]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    assert TripleExtractionPipeline(fast.model, fast.tokenizer, backend="onnx")(TEXTS) == fast(TEXTS)
    assert exports == [1]


def test_a_used_pipeline_pickles_with_a_fingerprint_of_its_own(fast, extract):
    fresh = Hasher.hash(fast)
    expected = fast(TEXTS)
    copy = pickle.loads(pickle.dumps(fast))
    assert copy(TEXTS) == expected != extract(TEXTS)
    assert Hasher.hash(fast) == fresh != Hasher.hash(extract)

    copy.model.activation_checkpointing_enable()  # as training leaves it: its embeddings then ask for gradients
    assert copy(TEXTS) == expected


def test_it_follows_weights_that_change(fast):
    assert any(fast(TEXTS))
    fast.model.subject_head.bias.data -= 100
    assert not any(fast(TEXTS))
    assert fast.backend == "onnx"


@pytest.mark.parametrize("preset", ["paper", "casrel"])
def test_each_stage_of_the_other_presets_computes_what_torch_does(new_model, preset):
    model = new_model(preset)
    with torch.no_grad():
        model.encoders()[-1].encoder.layer[1].output.dense.weight.mul_(-3)
    weights = {name: value.detach().numpy() for name, value in model.named_parameters()}
    network = OnnxNetwork(onnx_export.export_stages(model), weights.__getitem__, model.config)
    for length, subjects in [(3, [(1, 1)]), (40, [(2, 5), (30, 38), (7, 7)])]:
        ids = torch.randint(5, 30, (1, length))
        run, rows = OnnxPass(network.stages, ids[0].tolist()), [0] * len(subjects)
        with torch.no_grad():
            own = model(ids)
            objects = model.point_at_objects(own.marked_states, ids > 0, torch.tensor(rows), torch.tensor(subjects))
        spans = run.spans()
        assert spans is own.span_logits is None or np.abs(spans - own.span_logits.numpy()).max() < 0.05
        assert np.abs(run.subjects([0]) - own.subject_logits.numpy()).max() < 0.02
        assert np.abs(run.objects(rows, subjects) - objects.numpy()).max() < 0.04


def test_two_products_of_a_byte_and_a_weight_fit_in_16_bits():
    matrix = np.random.default_rng(0).normal(size=(8, 30)).astype(np.float32) * np.arange(8, dtype=np.float32)[:, None]
    weights, scale = quantise(matrix)
    assert 2 * 255 * int(np.abs(weights).max()) < 2**15
    assert (np.abs(weights * scale - matrix.T) <= 0.501 * scale).all()


def test_an_export_names_the_extra_that_it_needs(new_model, tokenizer, monkeypatch):
    monkeypatch.setattr(onnx_backend, "find_spec", lambda name: None)
    with pytest.raises(ModuleNotFoundError, match='extra "onnx"'):
        TripleExtractionPipeline(new_model(head_size=16), tokenizer, backend="onnx")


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
