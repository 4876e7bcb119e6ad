import io
import json
import logging
import os
import re
import shutil
import string
import subprocess
import sys

import pytest
from hub_stand_in import HubStandIn
from playwright.sync_api import sync_playwright
from toy_corpus import toy_records
from transformers import AutoTokenizer, BertConfig, BertModel, BertTokenizer, pipeline, set_seed

from e2cnn_hf import E2CNNForTripleExtraction, E2CNNTrainer, E2CNNTrainingArguments, collect_labels
from e2cnn_hf.cli.main import main


@pytest.fixture(scope="session")
def encoder_folder(tmp_path_factory):
    """A tiny random BERT, which knows the toy corpus's characters."""
    folder = tmp_path_factory.mktemp("encoder")
    characters = sorted({*"".join(record["text"] for record in toy_records(200)), *string.ascii_lowercase, *'；"@'})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, *(f"##{c}" for c in string.ascii_lowercase)]
    BertTokenizer(vocab={token: index for index, token in enumerate(tokens)}).save_pretrained(folder)
    set_seed(0)
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=64,
        initializer_range=0.1,
    )
    BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tokenizer(encoder_folder):
    return AutoTokenizer.from_pretrained(encoder_folder)


@pytest.fixture(scope="session")
def new_model(encoder_folder):
    def make(preset="default", **settings):
        set_seed(0)
        settings = {"head_size": 32, "max_span_length": 12, "head_dropout": 0.0, **settings}
        labels = collect_labels(toy_records(12))
        return E2CNNForTripleExtraction.from_encoder(encoder_folder, preset, **labels, **settings).eval()

    return make


@pytest.fixture(scope="session")
def new_trainer(tokenizer, tmp_path_factory):
    def make(model, records, validation=None, callbacks=None, **settings):
        defaults = {
            "output_dir": str(tmp_path_factory.mktemp("run")),
            "num_train_epochs": 1,
            "learning_rate": 1e-2,
            "encoder_learning_rate": 3e-3,
            "use_cpu": True,
            "bf16": False,
            "augment": False,
            "disable_tqdm": True,
            "logging_strategy": "no",
            "save_strategy": "no",
        }
        return E2CNNTrainer(
            model,
            E2CNNTrainingArguments(**{**defaults, **settings}),
            processing_class=tokenizer,
            train_dataset=records,
            eval_dataset=validation,
            callbacks=callbacks,
        )

    return make


@pytest.fixture(scope="session")
def trained_folder(new_model, new_trainer):
    """The default preset, after it has learnt the toy corpus."""
    trainer = new_trainer(new_model(), toy_records(240), toy_records(30, seed=1), tuning="full", num_train_epochs=14)
    trainer.train()
    trainer.save_model()
    return trainer.args.output_dir


@pytest.fixture(scope="session")
def extract(trained_folder):
    return pipeline("triple-extraction", model=trained_folder)


@pytest.fixture
def write_records(tmp_path):
    def write(records, name="records.jsonl"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), encoding="utf-8")
        return path

    return write


@pytest.fixture
def hub(monkeypatch):
    """A Hub on loopback, which the real client in this process talks to."""
    with HubStandIn() as server:
        monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", server.url)
        # These two were made from it on import, and downloads use them.
        files = server.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", files)
        monkeypatch.setattr("huggingface_hub.hf_api.api.endpoint", server.url)
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_XET", True)
        monkeypatch.setenv("HF_TOKEN", server.TOKEN)
        yield server


@pytest.fixture
def python(tmp_path):
    """Runs a new interpreter with an empty Hugging Face cache, and returns its output. Only `hub` is its Hub."""

    def run(*arguments, hub=None):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        settings = {"HF_ENDPOINT": hub.url, "HF_TOKEN": hub.TOKEN} if hub else {"HF_HUB_OFFLINE": "1"}
        environment = inherited | settings | {"HF_HOME": str(tmp_path / "home"), "HF_HUB_DISABLE_XET": "1"}
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, encoding="utf-8", input="")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if path is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox refuses to run as root.
        yield playwright.chromium.launch(executable_path=path, chromium_sandbox=not is_root)


@pytest.fixture
def page(browser):
    """A page that may reach nothing but loopback and files. `page.faults` has its errors and any other request."""
    page = browser.new_page(viewport={"width": 1280, "height": 800}, locale="en-US")
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("dialog", lambda dialog: (page.faults.append(dialog.message), dialog.dismiss()))
    outside = re.compile(r"https?://(?!127\.0\.0\.1[:/])")
    page.route(outside, lambda route: (page.faults.append(route.request.url), route.abort()))
    yield page
    page.close()


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command, and returns its exit status, standard output and standard error."""

    def run(*arguments, stdin=b"", terminal=False):
        capsys.readouterr()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stopped:
            status = stopped.code
        logging.getLogger("e2cnn_hf").handlers.clear()  # Their stream ends with this test.
        return status, *capsys.readouterr()

    return run
