import zlib
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from typesetting import IMAGE, lines, paragraphs, pdf, text

from e2cnn_hf.documents import limits
from e2cnn_hf.documents.pdf import isolation, read_pdf

SENTENCE = "远航科技主要从事芯片设计，产品销往各地。"
PAGE = text(70, 400, SENTENCE)
ENCRYPTION = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>"
STROKE = "0 0 m 9 9 l S\n"
NESTED_FORMS = [f"/X{n + 1} Do " * 30 for n in range(6)] + [STROKE]


def deflated(content, thousands):
    packer, block = zlib.compressobj(1), content.encode() * 1000
    return b"".join(packer.compress(block) for _ in range(thousands)) + packer.flush()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(IMAGE, IMAGE + text(290, 800, "2")), "scanned images.*OCR"),
        (pdf(PAGE, trailer=ENCRYPTION), "encrypted"),
        (pdf(PAGE)[:60], "broken"),
        (b"", "broken"),
        (pdf(PAGE, repeat=isolation.MAX_PAGES + 1), "3,001 pages"),
        (pdf(lines(0, 20, [chr(0x4E00 + n) * 2000 for n in range(60)])), "a page has over 100,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_the_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        read_pdf(content, "a.pdf")


@pytest.mark.parametrize(
    "bomb",
    [
        lambda: pdf(PAGE, deflated(STROKE, 2000)),
        lambda: pdf(PAGE, "/X0 Do", forms=NESTED_FORMS),
        lambda: pdf(PAGE, deflated(PAGE, 500)),
    ],
    ids=["strokes", "nested forms", "text"],
)
def test_a_page_that_unpacks_to_too_much_is_refused_and_the_next_file_is_read(monkeypatch, bomb):
    monkeypatch.setattr(isolation, "MAX_MEMORY_BYTES", 200 * 2**20)
    with pytest.raises(ValueError, match="page 2 takes too much memory or time"):
        read_pdf(bomb(), "a.pdf")
    assert paragraphs(read_pdf(pdf(PAGE), "b.pdf")) == [SENTENCE]


def test_pages_that_together_take_too_long(monkeypatch):
    monkeypatch.setattr(isolation, "MAX_SECONDS", 0.2)
    monkeypatch.setattr(isolation, "MAX_SECONDS_PER_PAGE", 0)
    with pytest.raises(ValueError, match="too much memory or time"):
        read_pdf(pdf(STROKE * 5000, repeat=3000), "a.pdf")


def test_too_much_text_is_refused_on_the_way_and_leaves_no_process(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 1000)
    before = psutil.Process().children()
    with pytest.raises(ValueError, match="over 1,000 characters"):
        read_pdf(pdf(PAGE, repeat=3000), "a.pdf")
    assert psutil.Process().children() == before


def test_a_worker_that_cannot_start_says_why(monkeypatch, tmp_path):
    (tmp_path / "pypdfium2.py").write_text("raise ImportError('no PDFium here')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ValueError, match="no PDFium here"):
        read_pdf(pdf(PAGE), "a.pdf")


def test_scanned_pages_among_others_are_mentioned(caplog):
    assert paragraphs(read_pdf(pdf(PAGE, IMAGE, IMAGE, IMAGE), "a.pdf")) == [SENTENCE]
    assert "a.pdf: 3 of its 4 pages are scanned" in caplog.text


def test_two_workers_keep_the_pages_in_order(monkeypatch):
    monkeypatch.setattr(isolation, "SMALL_FILE_BYTES", 0)
    sentences = [f"第{n}项业务，经营正常。" for n in "一二三四五"]
    document = read_pdf(pdf(*(lines(70, 400, [sentence]) for sentence in sentences)), "a.pdf")
    assert [(block.page, block.text) for block in document.blocks] == list(enumerate(sentences, 1))


def test_from_several_threads():
    sentences = [f"第{n}份报告，经营正常。" for n in "一二三四"]
    with ThreadPoolExecutor(4) as pool:
        documents = pool.map(lambda words: read_pdf(pdf(text(70, 400, words), repeat=20), "a.pdf"), sentences)
    assert list(map(paragraphs, documents)) == [[sentence] * 20 for sentence in sentences]
