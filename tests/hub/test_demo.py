import csv
import json
import os
import random
import re
import subprocess
import sys
from contextlib import contextmanager
from importlib.metadata import distributions, version
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from huggingface_hub import SpaceCard
from launchers import free_port
from playwright.sync_api import expect

from e2cnn_hf import E2CNNConfig
from e2cnn_hf.hub.report_tab import ReportReader
from e2cnn_hf.hub.text_tab import MAX_CHARACTERS, PassageReader
from e2cnn_hf.hub.triple_html import highlight
from e2cnn_hf.pretrained import BUNDLED_MODELS
from e2cnn_hf.text.glosses import GLOSSES
from e2cnn_hf.text.triples import Mention


@contextmanager
def serving(*arguments, **variables):
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "GRADIO_SERVER_PORT": str(free_port())} | variables
    command = [sys.executable, "-u", *map(str, arguments)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield next(match[0] for line in process.stdout if (match := re.search(r"http://\S+", line)))
        finally:
            process.kill()


@pytest.fixture(scope="module")
def url():
    with serving("-m", "e2cnn_hf", "demo", GRADIO_SERVER_NAME="127.0.0.2") as address:
        yield address


@pytest.fixture
def demo(page, url):
    """The default model's demo, once it shows its first example."""
    page.goto(url)
    expect(page.locator(".triples")).to_be_visible(timeout=60_000)
    yield page
    assert page.faults == []


def submit(page, text, issuer=""):
    page.get_by_role("textbox", name="Text").fill(text)
    page.get_by_role("textbox", name="Issuer").fill(issuer)
    page.get_by_role("button", name="Extract").click()


def expect_triples(page, *rows):
    expect(page.locator(".triples tbody tr")).to_have_text([re.compile(rf"^{row}[01]\.\d\d$") for row in rows])


def test_it_serves_only_this_machine_and_says_what_it_is_for_in_english(demo, url):
    assert url.startswith("http://127.0.0.1:")
    expect(demo.get_by_role("heading", name="Facts from Chinese financial text")).to_be_visible()
    expect(demo.get_by_text("合作 works with")).to_be_visible()
    submit(demo, "白鹭食品位于杭州。")
    expect(demo.locator('mark[data-note="place"]')).to_have_text("杭州")
    shown = "cells => cells.map(cell => getComputedStyle(cell, '::after').content)"
    assert demo.locator("td[data-note]").evaluate_all(shown) == ['"公司企业 organisation"', '"is in"', '"地域 place"']


@pytest.mark.parametrize("model", BUNDLED_MODELS.values(), ids=BUNDLED_MODELS)
def test_every_bundled_label_has_a_gloss(model):
    config = E2CNNConfig.from_pretrained(model)
    assert {*config.relations, *config.entity_types} <= set(GLOSSES)


def test_the_issuer_is_named_and_asked_for(demo):
    submit(demo, "主要产品包括射频芯片。")
    expect(demo.get_by_text("Give the issuer's name")).to_be_visible()
    submit(demo, "主要产品包括射频芯片。公司位于杭州。", "远航科技")
    expect_triples(demo, "远航科技拥有射频芯片", "远航科技位于杭州")


def test_triples_are_copied_and_downloaded_as_plain_names(demo):
    demo.context.grant_permissions(["clipboard-read", "clipboard-write"])
    submit(demo, "公司位于杭州。", "=1+1")
    expect_triples(demo, r"=1\+1位于杭州")
    selection = "row => { getSelection().selectAllChildren(row); return getSelection().toString() }"
    assert demo.locator(".triples tbody tr").evaluate(selection).split()[:3] == ["=1+1", "位于", "杭州"]

    demo.get_by_role("button", name="Copy").click()
    expect(demo.get_by_role("button", name="Copied")).to_be_visible()
    copied = list(csv.reader(demo.evaluate("navigator.clipboard.readText()").splitlines(), "excel-tab"))
    assert copied[1][:5] == ["'=1+1", "公司企业", "位于", "杭州", "地域"]

    def download(kind):
        with demo.expect_download() as started:
            demo.get_by_role("link", name=f"Download {kind}").click()
        return started.value.path().read_text(encoding="utf-8-sig")

    assert list(csv.reader(download("CSV").splitlines())) == copied
    [triple] = json.loads(download("JSON"))
    assert (triple["subject"], triple["object_start"]) == ("=1+1", 4)

    submit(demo, "白鹭食品位于杭州。")
    expect(demo.get_by_role("button", name="Copy", exact=True)).to_be_visible()


def test_a_text_without_triples_is_told_the_reason(demo):
    reasons = {
        " \n": "The text is empty",
        "The weather was fine in 杭州 this year.": "This model reads Chinese",
        "今天天气很好。": "finds none of its relations",
        "长" * (MAX_CHARACTERS + 1): "this text has 5,001",
    }
    for text, reason in reasons.items():
        submit(demo, text)
        expect(demo.locator("#entities p, #triples p")).to_have_text([re.compile(reason)])


def test_a_threshold_can_be_typed_key_by_key(demo):
    box = demo.get_by_role("spinbutton")
    box.fill("1")
    expect(demo.get_by_text("No triple reaches the threshold of 1.")).to_be_visible()
    box.fill("")
    box.press("0")
    expect(demo.locator(".triples")).to_be_visible()
    box.press_sequentially(".3", delay=100)
    expect(box).to_have_value("0.3")
    submit(demo, "白鹭食品位于杭州。")
    expect_triples(demo, "白鹭食品位于杭州")
    expect(demo.locator(".toast-body")).to_have_count(0)


def test_the_table_fits_a_phone(demo):
    demo.set_viewport_size({"width": 390, "height": 844})
    submit(demo, "公司位于杭州。", "Northwind" * 9)
    expect_triples(demo, "(Northwind)+位于杭州")
    for box in (cell.bounding_box() for cell in demo.locator(".triples td, .take > *").all()):
        assert 0 <= box["x"] < box["x"] + box["width"] <= 390
    assert demo.evaluate("document.documentElement.scrollWidth") == 390


def test_text_stays_text_and_an_example_runs(demo):
    hostile = '"><img src=x onerror="alert(1)">${alert(2)}{{value}}'
    submit(demo, f"公司位于杭州。{hostile}", hostile)
    expect(demo.locator(".passage")).to_have_text(f"公司位于杭州。{hostile}")
    expect(demo.locator(".triples td").first).to_have_text(hostile)

    example = demo.locator(".gallery-item").first
    example.click()
    expect(demo.locator(".passage")).to_have_text(example.inner_text())


def test_a_model_of_another_language_does_not_ask_for_chinese(extract):
    assert "Chinese" in PassageReader(extract, reads_chinese=True).show("It rained.", 0.5)[1]
    assert "Chinese" not in PassageReader(extract, reads_chinese=False).show("It rained.", 0.5)[1]


def test_the_published_space_runs_on_its_own_copy_of_the_package(cli, hub, page, trained_folder, tmp_path):
    assert cli("publish", "acme/demo", "--space", "--model", trained_folder)[0] == 0
    space = hub.repositories["space", "acme/demo"]
    assert space.private
    weights = {name.rpartition("/")[2] for name in space.files if name.endswith(".safetensors")}
    assert weights == {"model.safetensors", "screen.safetensors"}
    for name, content in space.files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.replace(b"# Facts from", b"# The copy's facts from"))
    card = SpaceCard.load(tmp_path / "README.md").data
    assert card.sdk == "gradio"
    [copy] = distributions(name="e2cnn-hf", path=[str(tmp_path)])
    assert copy.version == version("e2cnn-hf")
    assert "torch" in (tmp_path / "requirements.txt").read_text()

    with serving(tmp_path / card.app_file, HF_HOME=str(tmp_path / "home")) as url:
        page.goto(url)
        expect(page.locator(".passage")).to_be_visible(timeout=60_000)
        expect(page.get_by_role("heading", name="The copy's facts")).to_be_visible()
        submit(page, "苏州远航科技已开业。")
        expect(page.locator('mark[title="公司企业"] mark[title="地域"]')).to_have_text("苏州")
        expect_triples(page, "苏州远航科技位于苏州")


@pytest.mark.parametrize("seed", range(30))
def test_highlighting_keeps_the_text_and_marks_each_character_with_its_types(seed):
    rng = random.Random(seed)
    text, types = "".join(rng.choices('<>&"{甲乙', k=20)), ['<a">', "b", "c", "d"]
    spans = {kind: sorted(rng.sample(range(21), 2)) for kind in types}
    entities = [Mention(start, end, kind) for kind, (start, end) in spans.items()]
    html = BeautifulSoup(highlight(text, entities, types), "html.parser")
    assert html.get_text() == text
    marked = [{mark["title"] for mark in piece.find_parents("mark")} for piece in html.strings for _ in piece]
    assert marked == [{kind for kind, (start, end) in spans.items() if start <= n < end} for n in range(20)]
    assert sorted(mark["data-note"] for mark in html.select("mark[data-note]")) == types


def test_a_report_gives_its_companys_profile_and_a_broken_one_its_cause(demo, tmp_path):
    demo.get_by_role("tab", name="An annual report").click()
    upload, profile = demo.locator("input[type=file]"), demo.locator("#profile")
    upload.set_input_files(Path(__file__).parents[2] / "examples" / "reports" / "远航科技2025.pdf")
    expect(profile).to_contain_text("远航科技股份有限公司 609999 2025", timeout=60_000)
    expect(profile.get_by_role("row").filter(has_text="controller").first).to_contain_text("沈知远")
    demo.get_by_label("Also read the prose").check()
    expect(profile).to_contain_text("射频芯片", timeout=60_000)
    demo.set_viewport_size({"width": 390, "height": 800})
    assert demo.evaluate("document.documentElement.scrollWidth") <= 390
    (tmp_path / "a.pdf").write_text("broken")
    assert ">a.pdf: it is broken" in ReportReader(None).show(str(tmp_path / "a.pdf"))
