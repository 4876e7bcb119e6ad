"""Two real processes on the CPU."""

import json
import os
import subprocess
import sys
import time

import psutil
import pytest
import torch
from launchers import ACCELERATE, TORCHRUN, launcher
from safetensors.torch import load_file
from toy_corpus import toy_records

# Runs the command, and records what this process trained on and ended with.
OBSERVED = """
import json, os, sys
from e2cnn_hf import E2CNNTrainer
from e2cnn_hf.cli.main import main

train, step, seen = E2CNNTrainer.train, E2CNNTrainer.training_step, []

def observed_step(self, model, inputs, *rest):
    seen.append(inputs["input_ids"].tolist())
    return step(self, model, inputs, *rest)

def observed_train(self, *arguments):
    train(self, *arguments)
    weights = [parameter.sum().item() for parameter in self.model.parameters()]
    with open(f"process-{os.environ['RANK']}.json", "w") as file:
        json.dump({"seen": seen, "weights": weights, "metrics": self.evaluate()}, file)

E2CNNTrainer.train, E2CNNTrainer.training_step = observed_train, observed_step
sys.exit(main())
"""


@pytest.fixture(autouse=True)
def no_gpu(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")


@pytest.fixture
def corpus(write_records):
    write_records(toy_records(7, seed=1), "corpus/validation.jsonl")  # an odd number, which padding would even out
    return write_records(toy_records(64), "corpus/train.jsonl").parent


def test_two_processes_train_one_model_and_count_each_sentence_once(cli, python, corpus, trained_folder, tmp_path):
    (tmp_path / "observed.py").write_text(OBSERVED)
    options = ["--model", trained_folder, "--epochs", 1, "--batch-size", 4, "--no-augment", "--tuning", "frozen"]
    python(*launcher(ACCELERATE), "observed.py", "train", corpus, "--output", "model", *options)
    first, second = (json.loads((tmp_path / f"process-{rank}.json").read_text()) for rank in (0, 1))
    assert len(first["seen"]) == len(second["seen"]) == 64 / 4 / 2
    assert first["seen"] != second["seen"]
    assert (first["weights"], first["metrics"]) == (second["weights"], second["metrics"])

    command = ["evaluate", corpus, "--split", "validation", "--model", tmp_path / "model"]
    alone = json.loads(cli(*command)[1])
    assert (first["metrics"]["eval_support"], first["metrics"]["eval_f1"]) == (9, alone["f1"])
    assert json.loads(python(*launcher(TORCHRUN), "-m", "e2cnn_hf", *command)) == alone
    assert "2 x cpu" in (tmp_path / "model" / "README.md").read_text(encoding="utf-8")
    assert not (tmp_path / "model" / "checkpoints").exists()


def test_a_killed_run_resumes_to_the_weights_of_an_unbroken_one(cli, corpus, encoder_folder, tmp_path):
    train = ["train", corpus, "--encoder", encoder_folder, "--epochs", 4, "--batch-size", 4, "--save-steps", 13]

    def command(output):
        return [*launcher(TORCHRUN), "-m", "e2cnn_hf", *train, "--output", tmp_path / output]

    with psutil.Popen([sys.executable, *map(str, command("killed"))], stderr=subprocess.DEVNULL, env=os.environ) as run:
        while run.poll() is None and not list(tmp_path.glob("killed/checkpoints/checkpoint-26")):
            time.sleep(0.01)
        for process in [*run.children(recursive=True), run]:
            process.kill()
    assert not (tmp_path / "killed" / "config.json").exists()
    assert "other settings (processes)" in cli(*train, "--output", tmp_path / "killed")[2]

    def log(output):
        done = subprocess.run([sys.executable, *map(str, command(output))], capture_output=True, encoding="utf-8")
        return done.stderr

    assert 0 < log("killed").count("eval_f1") < log("unbroken").count("eval_f1")
    weights = [load_file(tmp_path / name / "model.safetensors") for name in ("killed", "unbroken")]
    torch.testing.assert_close(*weights)
