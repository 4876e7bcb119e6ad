import ast
import json
import shutil
import sys
from pathlib import Path

import pytest
from huggingface_hub import HfApi, ModelCard
from huggingface_hub.errors import RepositoryNotFoundError
from packaging.requirements import Requirement
from toy_corpus import toy_records
from transformers import AutoModel, pipeline

import e2cnn_hf
from e2cnn_hf import TripleExtractionPipeline
from e2cnn_hf.model.container import MODEL_REQUIREMENTS

TEXTS = [record["text"] for record in toy_records(6, seed=3)] + ["遠航科技從事物流。"]
COMPLETE = {"README.md", "config.json", "Dockerfile", "server.py", "model.safetensors", "tokenizer.json"}
WITHOUT_PACKAGE = f"""
import json, sys
sys.modules["e2cnn_hf"] = sys.modules["opencc"] = sys.modules["starlette"] = sys.modules["uvicorn"] = None
from transformers import AutoModel, pipeline
TEXTS = {TEXTS!a}
"""


@pytest.fixture
def published(cli, trained_folder, tmp_path):
    assert cli("publish", "acme/facts", "--model", trained_folder, "--output", tmp_path / "repository")[0] == 0
    return tmp_path / "repository"


def assert_complete(files, *secrets):
    assert set(files) >= COMPLETE
    assert {Path(name).suffix for name in files} == {"", ".md", ".json", ".py", ".safetensors", ".txt"}
    for secret in (*secrets, Path(e2cnn_hf.__file__).parent):
        assert not [name for name, content in files.items() if str(secret).encode() in content]


def test_the_upload_is_complete_private_and_the_same_as_the_folder(cli, hub, published, trained_folder):
    (Path(trained_folder) / "notes.txt").write_text("not for upload")
    status, output, _ = cli("publish", "acme/facts", "--model", trained_folder)
    assert (status, output) == (0, f"Published {hub.url}/acme/facts\n")
    repository = hub.repositories["model", "acme/facts"]
    assert repository.private
    assert repository.files == {path.name: path.read_bytes() for path in published.iterdir()}
    assert_complete(repository.files, Path(trained_folder).parent, "not for upload")
    assert 'model="acme/facts"' in repository.files["README.md"].decode()

    assert cli("publish", "open", "--model", trained_folder, "--public")[0] == 0
    assert not hub.repositories["model", "me/open"].private


def test_every_push_to_hub_uploads_it_all(hub, extract, trained_folder, new_model, new_trainer, tmp_path):
    extract.push_to_hub("acme/pipeline")
    AutoModel.from_pretrained(trained_folder).push_to_hub("acme/model")
    settings = {"push_to_hub": True, "hub_model_id": "acme/trainer", "save_strategy": "epoch"}
    trainer = new_trainer(new_model(), toy_records(12), toy_records(6), **settings)
    trainer.train()
    trainer.save_model()
    assert len(hub.repositories) == 3
    for repository in hub.repositories.values():
        assert repository.private
        assert_complete(repository.files, tmp_path.parent)
        assert ModelCard(repository.files["README.md"].decode()).data.eval_results
    with pytest.raises(ValueError, match="pass tokenizer="):
        new_model().push_to_hub("acme/bare")


def test_without_the_package_it_gives_the_same_triples_also_when_saved_again(hub, extract, python, tmp_path):
    extract.push_to_hub("acme/facts")
    script = """
AutoModel.from_pretrained("acme/facts", trust_remote_code=True).push_to_hub("acme/copy")
results = []
for name in ("acme/facts", "acme/copy", "again"):
    extract = pipeline("triple-extraction", model=name, trust_remote_code=True)
    results.append(extract(TEXTS))
    extract.save_pretrained("again" if name != "again" else "third")
print(json.dumps(results))
"""
    assert json.loads(python("-c", WITHOUT_PACKAGE + script, hub=hub)) == [extract(TEXTS)] * 3
    assert_complete(hub.repositories["model", "acme/copy"].files, tmp_path)
    assert 'model="acme/copy"' in hub.repositories["model", "acme/copy"].files["README.md"].decode()


def test_remote_code_keeps_its_fingerprint_and_maps_in_several_processes(published, extract, python):
    script = """
from datasets import Dataset
from datasets.fingerprint import Hasher
extract = pipeline("triple-extraction", model=sys.argv[1], trust_remote_code=True)
fresh = Hasher.hash(extract)
extract(TEXTS)
assert Hasher.hash(extract) == fresh
mapped = Dataset.from_dict({"text": TEXTS}).map(lambda row: {"count": len(extract(row["text"]))}, num_proc=2)
print(list(mapped["count"]))
"""
    one_thread = "import torch; torch.set_num_threads(1)  # A fork cannot use its parent's threads."
    assert json.loads(python("-c", WITHOUT_PACKAGE + one_thread + script, published)) == list(map(len, extract(TEXTS)))


@pytest.mark.parametrize("loader", ["pipeline", "model", "remote code"])
def test_a_private_branch_is_pushed_again_with_the_token_and_revision_it_came_by(hub, extract, python, loader):
    extract.push_to_hub("acme/facts")
    extract.push_to_hub("acme/facts", revision="v2")
    source = hub.repositories["model", "acme/facts"]
    source.branches["v2"]["README.md"] += b"Only on the branch."
    del source.files["tokenizer.json"]
    options = "revision='v2', token=token, trust_remote_code="
    loading = {
        "pipeline": f"pipeline('triple-extraction', 'acme/facts', pipeline_class=Pipeline, {options}False)",
        "model": f"AutoModel.from_pretrained('acme/facts', {options}False)",
        "remote code": f"AutoModel.from_pretrained('acme/facts', {options}True)",
    }[loader]
    script = f"""
import os, pickle
{"" if loader == "remote code" else "from e2cnn_hf import TripleExtractionPipeline as Pipeline"}
from transformers import AutoModel, pipeline
token = os.environ.pop("HF_TOKEN")
loaded = {loading}
loaded.push_to_hub("acme/copy", token=token)
loaded.save_pretrained("saved", push_to_hub=True, repo_id="acme/copy", token=token, revision="v3")
print(token.encode() in pickle.dumps(loaded))
"""
    assert python("-c", script, hub=hub).split() == ["False"]
    copy = hub.repositories["model", "acme/copy"]
    assert set(copy.branches) == {"main", "v3"}
    for files in copy.branches.values():
        assert_complete(files, hub.TOKEN)
        assert files["README.md"].endswith(b"Only on the branch.")


def test_a_private_model_cannot_be_read_without_a_token(hub, extract):
    extract.push_to_hub("acme/facts")
    with pytest.raises(RepositoryNotFoundError):
        HfApi(token=False).model_info("acme/facts")


@pytest.mark.parametrize("model", ["default", "fincorpus", "trained", "released", "without a card"])
def test_no_card_names_a_pipeline_that_cannot_open_the_model(cli, trained_folder, tmp_path, model):
    shutil.copytree(trained_folder, tmp_path / "bare", ignore=shutil.ignore_patterns("README.md"))
    released = Path(__file__).parents[1] / "released" / "0.3.0" / "model"
    folder = {"trained": trained_folder, "released": released, "without a card": tmp_path / "bare"}.get(model, model)
    assert cli("publish", "--model", folder, "--output", tmp_path / "repository")[0] == 0
    assert ModelCard.load(tmp_path / "repository" / "README.md").data.pipeline_tag == "other"


def test_with_the_package_no_remote_code_runs(cli, published, extract, write_records, tmp_path):
    for file in published.glob("*.py"):
        file.write_text("raise SystemExit('remote code ran')")
    options = {"pipeline_class": TripleExtractionPipeline, "trust_remote_code": False}
    safe = pipeline("triple-extraction", model=str(published), **options)
    assert safe(TEXTS) == extract(TEXTS)
    assert json.loads(cli("extract", "--model", published, "--text", TEXTS[0])[1])["triples"] == extract(TEXTS[0])

    safe.save_pretrained(tmp_path / "again")
    assert "remote code ran" not in (tmp_path / "again" / "triple_extraction.py").read_text(encoding="utf-8")
    data = write_records(toy_records(12))
    assert cli("train", data, "--model", published, "--epochs", 1, "--output", tmp_path / "tuned")[0] == 0
    assert pipeline("triple-extraction", model=str(tmp_path / "tuned"))("") == []


def test_the_remote_code_imports_only_what_its_requirements_bring(published):
    imported = set()
    for node in (node for file in published.glob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))):
        if isinstance(node, ast.ImportFrom) and node.level:
            assert (node.level, (published / f"{node.module}.py").exists()) == (1, True)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            imported.add((getattr(node, "module", None) or node.names[0].name).split(".")[0])
    required = {Requirement(line).name for line in (published / "requirements.txt").read_text().split()}
    assert imported - set(sys.stdlib_module_names) == required | {"huggingface_hub", "safetensors"}
    setup = (Path(__file__).parents[2] / "setup.cfg").read_text(encoding="utf-8").split()
    assert set(MODEL_REQUIREMENTS) <= set(setup)


def test_a_readme_that_is_no_card_is_not_published(cli, extract, tmp_path):
    extract.save_pretrained(tmp_path / "model")
    assert ModelCard.load(tmp_path / "model" / "README.md").data.widget
    (tmp_path / "model" / "README.md").write_text("private notes on triple-extraction")
    cli("publish", "--model", tmp_path / "model", "--output", tmp_path / "repository")
    assert "private notes" not in (tmp_path / "repository" / "README.md").read_text(encoding="utf-8")


def test_mistakes_get_one_line(cli, hub, trained_folder, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_wrong")
    cases = {
        ("acme/facts",): "hf auth login",
        (): "Name the repository",
        ("a/b/c",): "Repo id must",
        ("--output", trained_folder): "is not empty",
    }
    for arguments, message in cases.items():
        status, _, errors = cli("publish", *arguments, "--model", trained_folder)
        assert (status, len(errors.splitlines())) == (1, 1)
        assert message in errors
    assert not hub.repositories
