"""A published model behind its own server, started as its Dockerfile says."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
from hub_stand_in import HubStandIn
from toy_corpus import toy_records

TEXTS = [record["text"] for record in toy_records(6, seed=3)]
WITHOUT_PACKAGE = """
import runpy, sys
sys.modules["e2cnn_hf"] = sys.modules["opencc"] = None
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.fixture(scope="module")
def repository(extract, tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    with HubStandIn() as hub, pytest.MonkeyPatch.context() as patch:
        patch.setattr("huggingface_hub.constants.ENDPOINT", hub.url)
        patch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_XET", True)
        extract.push_to_hub("acme/facts", token=hub.TOKEN)
    for name, content in hub.repositories["model", "acme/facts"].files.items():
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture(scope="module")
def ask(repository, tmp_path_factory):
    """Sends a request, and returns the status and the JSON of its answer."""
    steps = dict(line.split(" ", 1) for line in (repository / "Dockerfile").read_text().splitlines())
    image = tmp_path_factory.mktemp("image")
    for name in steps["COPY"].split()[:-1]:
        shutil.copy(repository / name, image)
    here = {"/repository": str(repository), "0.0.0.0": "127.0.0.1", steps["EXPOSE"]: "0"}
    arguments = [here.get(word, word) for word in json.loads(steps["CMD"])[1:]]
    environment = os.environ | dict([steps["ENV"].split("=")]) | {"HF_HOME": str(image / "home")}
    command = [sys.executable, "-c", WITHOUT_PACKAGE, *arguments]
    with subprocess.Popen(command, cwd=image, env=environment, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            port = next(match[1] for line in process.stderr if (match := re.search(r"127\.0\.0\.1:(\d+)", line)))

            def send(body=None, method="POST", path="/"):
                connection = HTTPConnection("127.0.0.1", int(port))
                connection.request(method, path, json.dumps(body) if isinstance(body, dict | list) else body)
                with connection.getresponse() as response:
                    return response.status, json.load(response)

            yield send
        finally:
            process.kill()


def test_it_answers_as_the_pipeline_does(ask, extract):
    assert ask(method="GET", path="/health") == (200, {"status": "ok"})
    assert extract(TEXTS[0])
    assert ask({"inputs": TEXTS[0]}) == (200, extract(TEXTS[0]))
    parameters = {"threshold": 0.2, "return_entities": True, "issuer": "远航科技"}
    assert ask({"inputs": TEXTS, "parameters": parameters}) == (200, extract(TEXTS, **parameters))
    assert ask({"inputs": []}) == (200, [])


def test_a_request_may_come_in_chunks_of_utf8(ask, extract):
    body = json.dumps({"inputs": TEXTS[0]}, ensure_ascii=False).encode()
    assert ask(iter([body[:14], body[14:]])) == (200, extract(TEXTS[0]))


def test_requests_at_once_each_get_their_own_answer(ask, extract):
    with ThreadPoolExecutor(len(TEXTS)) as pool:
        assert list(pool.map(ask, ({"inputs": text} for text in TEXTS))) == [(200, extract(text)) for text in TEXTS]


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b"", 400, "Send JSON"),
        ('{"inputs": "甲"}'.encode("gbk"), 400, "UTF-8"),
        (b"[" * 100_000, 400, "Send JSON"),
        (["甲"], 400, "Send JSON"),
        ({"inputs": ["甲", None]}, 400, "a list of texts"),
        ({"inputs": "", "parameters": {"batch_size": 9}}, 400, "no parameter 'batch_size'"),
        ({"inputs": "", "parameters": {"threshold": 7}}, 400, "threshold must be"),
        ({"inputs": "", "parameters": {"threshold": 1e-9}}, 400, "from 0.01 to 1"),
        ({"inputs": "", "parameters": {"return_entities": "no"}}, 400, "true or false"),
        ({"inputs": "", "parameters": {"issuer": 3}}, 400, "issuer must be"),
        ({"inputs": "", "parameters": {"issuer": "长" * 201}}, 400, "at most 200"),
        ({"inputs": "长" * 1_000_001}, 413, "1,000,000 characters"),
        ({"inputs": [""] * 10_001}, 413, "10,000 texts"),
        (b" " * 16_000_001, 413, "16,000,000 bytes"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_wrong_request_is_told_why(ask, body, status, message):
    answer = ask(body)
    assert answer[0] == status
    assert message in answer[1]["error"]
