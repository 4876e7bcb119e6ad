import random
import zipfile
from pathlib import Path

import pytest
from filings import pdf_bytes, write_docx

from e2cnn_hf import read_report
from e2cnn_hf.reports import formats, pdf, word

EXAMPLE = next((Path(__file__).parents[2] / "examples").glob("*.txt")).read_text(encoding="utf-8")
HEADER = "远航科技股份有限公司 2025 年年度报告"
PAGES = [[HEADER, *page.strip().split("\n")] for page in EXAMPLE.split(f"\n{HEADER}\n")]
del PAGES[0][0]


def texts(path):
    return [sentence.text for sentence in read_report(path).sentences]


@pytest.fixture
def expected(tmp_path):
    (tmp_path / "clean.txt").write_text(EXAMPLE, encoding="utf-8")
    return texts(tmp_path / "clean.txt")


def test_only_the_prose_is_left_with_its_lines_rejoined(expected):
    assert len(expected) == 13
    assert expected[1] == "公司总部位于苏州，属于集成电路行业。"
    assert expected[3] == "电源管理芯片广泛应用于汽车电子、工业控制和消费电子等领域。"
    assert "（以下简称“白鹭汽车”）、江南理工大学" in expected[8]  # across a page
    assert not [text for text in expected for word in ("年度报告", "适用", "第二节", "1,286", "指 ") if word in text]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n\n"])
def test_text_however_it_was_saved(tmp_path, expected, encoding, line_end):
    (tmp_path / "a.TXT").write_bytes(EXAMPLE.replace("\n", line_end).encode(encoding))
    assert texts(tmp_path / "a.TXT") == expected


def test_a_pdf_and_its_text_give_each_sentence_the_page_it_begins_on(tmp_path, expected):
    (tmp_path / "a.pdf").write_bytes(pdf_bytes(PAGES))
    (tmp_path / "a.txt").write_text("\f".join("\n".join(page) + "\n" for page in PAGES), encoding="utf-8")
    for name in ("a.pdf", "a.txt"):
        assert texts(tmp_path / name) == expected
        assert [sentence.page for sentence in read_report(tmp_path / name).sentences] == [1] + [2] * 8 + [3] * 4


@pytest.mark.parametrize("seed", range(30))
def test_any_margin_and_page_length_give_the_sentences_back(tmp_path, seed):
    rng = random.Random(seed)
    width, height = rng.randint(18, 50), rng.randint(4, 9)

    def sentence():
        clauses = (
            "".join(rng.choices("远航科技从事芯片设计物流", k=rng.randint(5, 14))) for _ in range(rng.randint(1, 5))
        )
        return "，".join(clauses) + "。"

    paragraphs = [[sentence() for _ in range(rng.randint(1, 4))] for _ in range(12)]
    lines = []
    for paragraph in map("".join, paragraphs):
        lines += [rng.choice(["一、主要业务", "（二）行业情况", "核心竞争力"])]
        lines += [paragraph[start : start + width] for start in range(0, len(paragraph), width)]
    pages = [[HEADER, *lines[n : n + height], f"第 {n // height + 1} 页"] for n in range(0, len(lines), height)]
    (tmp_path / "a.txt").write_text("\n".join(line for page in pages for line in page), encoding="utf-8")
    assert texts(tmp_path / "a.txt") == [sentence for paragraph in paragraphs for sentence in paragraph]


def test_html(tmp_path):
    html = """<meta charset="gbk"><style>p { content: "这不是正文，不要读。" }</style>
    <h2>一、概况，以及其他需要说明的重要情况</h2>
    <table><tr><td><p>公司从事<b>芯片</b>
        设计，与 Blue
        Sea 合作&amp;共赢。<p>这一段在页末被截断了，后面的半句话留在了下一页的第一个段</p><div>落里面。</div>
        <table><tr><td>青松电子<td>指<td>成都青松电子有限公司<tr><td>收入<td>增长较快，主要系销量增加。</table>
    </table><script>alert("这也不是正文，不要读。")</script>"""
    (tmp_path / "a.html").write_text(html, encoding="gbk")
    assert texts(tmp_path / "a.html") == [
        "公司从事芯片设计，与 Blue Sea 合作&共赢。",
        "这一段在页末被截断了，后面的半句话留在了下一页的第一个段落里面。",
    ]
    assert read_report(tmp_path / "a.html").glossary == {"青松电子": "成都青松电子有限公司"}


def test_docx(tmp_path):
    blocks = [
        HEADER,
        ["青松电子", "指", "成都青松电子有限公司"],
        "主要业务",
        "公司从事芯片设计。",
        ["收入", "1,200", "增长，较快。"],
    ]
    report = read_report(write_docx(tmp_path / "a.docx", blocks))
    assert [sentence.text for sentence in report.sentences] == ["公司从事芯片设计。"]
    assert (report.year, report.glossary) == (2025, {"青松电子": "成都青松电子有限公司"})


ENCRYPTION = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf_bytes([None, None]), "scanned"),
        ("a.pdf", pdf_bytes(PAGES, ENCRYPTION), "encrypted"),
        ("a.pdf", pdf_bytes(PAGES)[:60], "broken"),
        ("a.pdf", b"", "broken"),
        ("a.docx", b"PK\x03\x04 cut short", "broken"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "encrypted"),
        ("a.doc", b"", "Save it as"),
        ("a.txt", b"\x89PNG\0\0", "not plain text"),
        ("a.txt", b"\n", "no text"),
        ("a.txt", b"An English report.", "no Chinese text"),
        ("a.html", b"<table><tr><td>" * 60, "nested"),
        ("a.html", b"", "no text"),
        ("a.html", "<h1>年度报告</h1>".encode(), "only headings and tables"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=f"{name}.*{cause}"):
        read_report(tmp_path / name)


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (formats, "MAX_REPORT_BYTES", "larger than"),
        (formats, "MAX_CHARACTERS", "over 2 char"),
        (pdf, "MAX_PAGES", "3 pages"),
    ],
)
def test_limits(tmp_path, monkeypatch, module, limit, cause):
    monkeypatch.setattr(module, limit, 2)
    (tmp_path / "a.pdf").write_bytes(pdf_bytes(PAGES))
    with pytest.raises(ValueError, match=cause):
        read_report(tmp_path / "a.pdf")


def test_a_docx_that_unpacks_to_too_much(tmp_path, monkeypatch):
    monkeypatch.setattr(word, "MAX_UNPACKED_BYTES", 10_000)
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 20_000)
    with pytest.raises(ValueError, match="unpacks to over"):
        read_report(tmp_path / "a.docx")


def test_scanned_pages_among_others_are_mentioned(tmp_path, caplog, expected):
    (tmp_path / "a.pdf").write_bytes(pdf_bytes([*PAGES, None, None, None]))
    assert texts(tmp_path / "a.pdf") == expected
    assert "a.pdf: 3 of its 6 pages are scanned" in caplog.text
