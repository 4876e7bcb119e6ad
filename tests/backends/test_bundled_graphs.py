"""The bundled models on onnxruntime, and where that is the default."""

import pickle
from pathlib import Path

import numpy as np
import pytest
import torch
from peft import LoraConfig, inject_adapter_in_model
from transformers import pipeline

from e2cnn_hf import DEFAULT_MODEL, FINCORPUS_MODEL, TripleExtractionPipeline, read_report
from e2cnn_hf.backends import packed_model
from e2cnn_hf.backends.onnx_runtime import OnnxPass
from e2cnn_hf.backends.packed_model import PackedModel

EXAMPLE = next((Path(__file__).parents[2] / "examples").glob("*.txt"))
PASSAGES = [*(passage.text for passage in read_report(EXAMPLE).passages[:12]), "主要产品包括射频芯片。", ""]
FACT = "白鹭食品位于杭州。"


@pytest.fixture(scope="module", params=[DEFAULT_MODEL, FINCORPUS_MODEL], ids=["default", "fincorpus"])
def bundled(request):
    return pipeline("triple-extraction", model=request.param, device="cpu")


@pytest.fixture
def default():
    return pipeline("triple-extraction", device="cpu")


def test_the_graphs_compute_what_the_network_does_today(bundled):
    """If this fails, export them again, as `backends/onnx_export.py` says."""
    ids = torch.tensor([bundled.vocabulary.encode("@远航科技主要从事芯片设计，并与华东理工大学合作。")])
    mask, model, subjects = torch.ones_like(ids), bundled.model, [(2, 5), (17, 22)]
    run = OnnxPass(PackedModel(Path(model.name_or_path)).network.stages, ids[0].tolist())
    run.spans()
    states, span_logits = (torch.from_numpy(run.values[name]) for name in ("states", "span_logits"))
    with torch.no_grad():
        assert (model.find_spans(ids, mask)[0] - states).abs().mean() < 0.1  # Only the encoder is in int8.
        assert torch.allclose(model.span_head(states, span_logits[..., 0, 0] > -1e4, None)[0], span_logits, atol=1e-3)
        marked = model.read_markers(states, ids, mask, span_logits)
        assert np.allclose(run.subjects([0]), model.subject_head(marked).numpy(), atol=1e-3)
        objects = model.point_at_objects(marked, mask, torch.tensor([0, 0]), torch.tensor(subjects))
        assert np.allclose(run.objects([0, 0], subjects), objects.numpy(), atol=1e-3)


def test_a_result_is_the_same_alone_in_a_batch_and_without_torch(bundled, monkeypatch):
    monkeypatch.setattr(torch, "get_num_threads", lambda: 2)
    options = {"issuer": "远航科技", "return_entities": True}
    together = bundled(PASSAGES, **options)
    assert bundled.backend == "onnx"
    assert any(found["triples"] for found in together)
    assert [bundled(text, **options) for text in PASSAGES] == together
    assert list(PackedModel(Path(bundled.model.name_or_path)).extractions(PASSAGES, "远航科技")) == together


def test_a_window_is_read_once_for_any_issuer_until_it_is_forgotten(default, monkeypatch):
    monkeypatch.setattr(packed_model, "REMEMBERED_WINDOWS", 2)
    model, read = PackedModel(Path(DEFAULT_MODEL)), []
    decode = model.network.decode
    model.network.decode = lambda sequences, *rest: (read.append(len(sequences)), decode(sequences, *rest))[1]
    texts = ["主要产品包括射频芯片。", "本公司位于杭州。", FACT]
    for chosen, issuer in [(texts[:2], "远航科技"), (texts[:2], "蓝海医药"), (texts, None), (texts, "蓝海医药")]:
        assert list(model.extractions(chosen, issuer)) == default(chosen, issuer=issuer, return_entities=True)
    assert read == [2, 0, 1, 1]


def test_auto_is_torch_for_a_given_precision_and_for_any_other_model(default, extract):
    def backend(**options):
        return TripleExtractionPipeline(default.model, default.tokenizer, **{"device": "cpu", **options}).backend

    assert pickle.loads(pickle.dumps(default))(FACT) == default(FACT)
    assert (backend(), extract.backend) == ("onnx", "torch")
    assert backend(precision="fp32") == backend(backend="torch") == "torch"
    assert pipeline("triple-extraction", dtype="float32").backend == "torch"
    default.model.config.format_version = 1
    assert backend() == "torch"
    default.model.config.format_version = 2
    inject_adapter_in_model(LoraConfig(target_modules=["query"]), default.model)
    assert backend() == "torch"


def test_auto_is_torch_off_the_cpu(default):
    assert TripleExtractionPipeline(default.model, default.tokenizer, device="meta").backend == "torch"


def test_auto_turns_to_torch_once_the_weights_change(default):
    assert default(FACT)
    with torch.no_grad():
        default.model.subject_head.bias[0] -= 100
    assert (default(FACT), default.backend) == ([], "torch")
