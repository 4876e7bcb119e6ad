"""A model by its name, loaded as late and as lightly as it can be."""

import json

import pytest
from toy_corpus import facts

from e2cnn_hf.pretrained import accelerators, choice
from e2cnn_hf.pretrained.choice import ModelChoice

POLICY = "金融资产以公允价值计量，其变动计入当期损益。"
FACT = "白鹭食品位于杭州。"


def test_a_bundled_model_runs_without_torch_and_reports_to_nobody(python, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    script = f"""
import json, os, sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "datasets", "onnx", "onnxscript"]))
from e2cnn_hf.pretrained.choice import ModelChoice
model = ModelChoice(device="cpu")
model.start_loading()
print(json.dumps([*model.triples([{FACT!a}], "x"), os.environ["ORT_DISABLE_TELEMETRY"]]))
"""
    triples, is_silent = json.loads(python("-c", script))
    assert (facts(triples), is_silent) == ({("白鹭食品", "位于", "杭州")}, "1")


def test_the_screen_needs_no_model_and_is_the_defaults_alone(trained_folder, monkeypatch):
    monkeypatch.setattr(ModelChoice, "_load", None)
    assert ModelChoice().worth_reading([POLICY, FACT]) == [FACT]
    assert not ModelChoice(threshold=0.9).worth_reading([POLICY])
    for options in ({"screen": False}, {"threshold": 0.2}, {"model": "fincorpus"}, {"model": trained_folder}):
        assert ModelChoice(**options).worth_reading([POLICY])


def test_loading_in_the_background_happens_once(trained_folder, extract, monkeypatch):
    loads, load = [], choice.load_model
    monkeypatch.setattr(choice, "load_model", lambda name: (loads.append(name), load(name))[1])
    model, text = ModelChoice(trained_folder), "远航科技从事物流。"
    for _ in range(2):
        model.start_loading()
        assert list(model.triples([text], "甲")) == [extract(text, issuer="甲")]
    assert loads == [trained_folder]


def test_an_error_in_the_background_is_raised_at_first_use(tmp_path):
    model = ModelChoice(str(tmp_path))
    model.start_loading()
    with pytest.raises(FileNotFoundError, match=r"no config\.json"):
        model.triples([FACT], "甲")


@pytest.mark.parametrize(
    ("options", "has_accelerator", "is_light"),
    [
        ({}, False, True),
        ({}, True, False),
        ({"device": "cpu"}, True, True),
        ({"backend": "onnx"}, True, True),
        ({"backend": "torch"}, False, False),
        ({"precision": "fp32"}, False, False),
        ({"device": "cuda"}, False, False),
    ],
)
def test_torch_decides_wherever_onnx_is_not_certain(options, has_accelerator, is_light, monkeypatch):
    monkeypatch.setattr(choice, "may_have_accelerator", lambda: has_accelerator)
    monkeypatch.setattr(ModelChoice, "load_pipeline", lambda self: lambda texts, **options: [])
    assert any(ModelChoice(**options).triples([FACT], "甲")) == is_light


@pytest.mark.parametrize(
    ("platform", "build", "driver", "expected"),
    [
        ("linux", "2.13.0+cpu", "nvidia-smi", False),
        ("linux", "2.13.0", None, False),
        ("linux", "2.13.0", "nvidia-smi", True),
        ("win32", "2.13.0+cu130", "nvidia-smi", True),
        ("linux", "2.13.0+rocm7.1", None, True),
        ("darwin", "2.13.0", None, True),
    ],
)
def test_an_accelerator_is_ruled_out_by_torchs_build_or_a_missing_driver(
    platform, build, driver, expected, monkeypatch
):
    monkeypatch.setattr(accelerators.sys, "platform", platform)
    monkeypatch.setattr(accelerators, "version", lambda name: build)
    monkeypatch.setattr(accelerators.shutil, "which", lambda name: driver)
    assert accelerators.may_have_accelerator() == expected
