import os
import random
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from bs4 import BeautifulSoup
from huggingface_hub import SpaceCard
from launchers import free_port
from playwright.sync_api import expect

from e2cnn_hf.hub.app import MAX_CHARACTERS, highlight


@contextmanager
def serving(*arguments, **variables):
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "GRADIO_SERVER_PORT": str(free_port())} | variables
    command = [sys.executable, "-u", *map(str, arguments)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield next(match[0] for line in process.stdout if (match := re.search(r"http://\S+", line)))
        finally:
            process.kill()


def submit(page, text):
    page.get_by_role("textbox").fill(text)
    page.get_by_role("button", name="Extract").click()


def test_the_demo_in_a_browser(page, trained_folder):
    with serving("-m", "e2cnn_hf", "demo", "--model", trained_folder, GRADIO_SERVER_NAME="127.0.0.2") as url:
        assert url.startswith("http://127.0.0.1:")
        page.goto(url)
        passage, rows = page.locator(".passage"), page.locator(".triples tbody tr")
        expect(passage).to_be_visible(timeout=60_000)

        submit(page, "苏州远航科技已开业。")
        expect(page.locator('mark[data-type="公司企业"] mark[data-type="地域"]')).to_have_text("苏州")
        expect(rows).to_have_text([re.compile(r"苏州远航科技公司企业位于苏州地域[01]\.\d\d")])

        page.get_by_role("spinbutton").fill("1")
        expect(page.get_by_text("No triple at this threshold.")).to_be_visible()

        hostile = '<img src=x onerror="alert(1)">${alert(2)}{{value}}'
        submit(page, hostile)
        expect(passage).to_have_text(hostile)

        example = page.locator(".gallery-item").first
        example.click()
        expect(passage).to_have_text(example.inner_text())

        submit(page, "长" * (MAX_CHARACTERS + 1))
        expect(page.get_by_role("alert").filter(has_text="this text has 5,001")).to_be_visible()
    assert page.faults == []


def test_the_published_space_runs_without_the_package(cli, hub, page, trained_folder, tmp_path):
    assert cli("publish", "acme/demo", "--space", "--model", trained_folder)[0] == 0
    space = hub.repositories["space", "acme/demo"]
    assert space.private
    for name, content in space.files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    card = SpaceCard.load(tmp_path / "README.md").data
    assert card.sdk == "gradio"

    script = "import runpy, sys; sys.modules['e2cnn_hf'] = None; runpy.run_path(sys.argv[1], run_name='__main__')"
    with serving("-c", script, tmp_path / card.app_file, HF_HOME=str(tmp_path / "home")) as url:
        page.goto(url)
        expect(page.locator(".passage")).to_be_visible(timeout=60_000)
        submit(page, "远航科技从事物流。")
        expect(page.locator(".triples tbody tr")).to_have_text([re.compile("远航科技公司企业开展物流业务")])


@pytest.mark.parametrize("seed", range(30))
def test_highlighting_keeps_the_text_and_marks_each_character_with_its_types(seed):
    rng = random.Random(seed)
    text, types = "".join(rng.choices('<>&"{甲乙', k=20)), ['<a">', "b", "c", "d"]
    spans = {kind: sorted(rng.sample(range(21), 2)) for kind in types}
    entities = [{"start": start, "end": end, "type": kind} for kind, (start, end) in spans.items()]
    html = BeautifulSoup(highlight(text, entities, types), "html.parser")
    assert html.get_text() == text
    marked = [{mark["title"] for mark in piece.find_parents("mark")} for piece in html.strings for _ in piece]
    assert marked == [{kind for kind, (start, end) in spans.items() if start <= n < end} for n in range(20)]
    assert sorted(mark["data-type"] for mark in html.select("mark[data-type]")) == types
