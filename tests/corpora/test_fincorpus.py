import hashlib
import json
import runpy
import sys
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from datasets import load_dataset
from toy_corpus import facts

from e2cnn_hf.corpora import fincorpus
from e2cnn_hf.scoring.scores import score_extractions

SCRIPT = Path(__file__).parents[2] / "dataset_scripts" / "fincorpus_cn.py"
LABEL = {"subject_type": "公司企业", "predicate": "开展", "object_type": "业务"}
BY_NAME = {
    "text": "ST 远航从事物流。",
    "spo_list": [{**LABEL, "subject": "st远航", "object": "物流"}, {**LABEL, "subject": "st远航", "object": "航运"}],
    "predict_entity": [[5, 6, "产品"]],
}
BY_OFFSET = {
    "sentences": [list("蓝海位于苏州。")],
    "ner": [[[0, 1, "公司企业"], [4, 5, "地域"]]],
    "relations": [[[0, 1, 4, 5, "位于"]]],
}


@pytest.fixture
def source(tmp_path, monkeypatch):
    """Small files in the authors' layout, as clones and as a raw-file server has them, and pinned."""
    for split, file in fincorpus.FILES.items():
        content = (json.dumps(BY_NAME if "relation_data" in file.path else BY_OFFSET) + "\r\n").encode()
        for commit in ("", fincorpus.COMMITS[file.repository]):
            path = tmp_path / "source" / file.repository / commit / file.path
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        monkeypatch.setitem(fincorpus.FILES, split, replace(file, sha256=hashlib.sha256(content).hexdigest()))
    return tmp_path / "source"


@pytest.fixture
def served(source, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=source)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(fincorpus, "BASE_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield source
        server.shutdown()


@pytest.fixture
def run_script(monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", [str(SCRIPT), *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            runpy.run_path(str(SCRIPT), run_name="__main__")
        return stopped.value.code

    return run


def test_the_folder_opens_with_load_dataset(source, run_script, tmp_path, capsys):
    assert run_script("--source", source, "--output", tmp_path / "out") == 0
    assert "test: 1 sentences, 2 triples, 1 not in their text" in capsys.readouterr().out
    corpus = load_dataset(str(tmp_path / "out"), cache_dir=tmp_path / "cache")
    assert list(corpus) == ["train", "validation", "test", "test_original"]
    assert facts(corpus["validation"][0]["triples"]) == {("蓝海", "位于", "苏州")}
    assert corpus["test"][0]["entities"] == [
        {"text": "ST 远航", "type": "公司企业", "start": 0, "end": 5},
        {"text": "物流", "type": "业务", "start": 7, "end": 9},
    ]
    card = (tmp_path / "out" / "README.md").read_text(encoding="utf-8")
    assert "| Triples without offsets | 1 | 0 | 1 | 0 |" in card
    assert "Mengfan Li" in card


def test_a_label_without_a_place_is_still_gold(source):
    [gold] = fincorpus.read_fincorpus(source)["test"]
    assert gold["triples"][1]["object_start"] is None
    assert score_extractions([{"entities": [], "triples": gold["triples"][:1]}], [gold])["recall"] == 0.5


def test_downloading_gives_what_the_clones_give(served):
    assert fincorpus.read_fincorpus() == fincorpus.read_fincorpus(served)


@pytest.mark.parametrize(
    ("damage", "message"), [(lambda path: path.write_text("{}"), "pinned SHA-256"), (Path.unlink, "--source")]
)
def test_a_bad_download_writes_nothing(served, run_script, tmp_path, capsys, damage, message):
    damage(next(served.glob(f"*/{fincorpus.COMMITS['E-2CNN']}/**/dev.json")))
    assert run_script("--output", tmp_path / "out") == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_source_in_another_format_is_named(source):
    (source / "E2CNN" / fincorpus.FILES["train"].path).write_text('\n{"text": "a"}')
    with pytest.raises(ValueError, match=r"train\.json, line 2"):
        fincorpus.read_fincorpus(source)
