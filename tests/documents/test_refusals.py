import random
from contextlib import suppress

import pytest
from document_views import read_as
from filings import docx_bytes, zip_bytes

from e2cnn_hf.documents import formats, limits, markdown_rules, word_package

PARAGRAPH = "<w:p><w:r><w:t>公司位于苏州。</w:t></w:r></w:p>"
WIDE_CELL = '<w:tc><w:tcPr><w:gridSpan w:val="999999999"/></w:tcPr></w:tc>'


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", b"PK\x03\x04 cut short", "broken"),
        ("a.docx", zip_bytes({"a.txt": ""}), "not a Word document"),
        ("a.docx", docx_bytes("<w:p>"), "broken"),
        ("a.docx", zip_bytes({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "broken"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "encrypted"),
        (
            "a.docx",
            docx_bytes(f"<w:tbl><w:tr>{WIDE_CELL}<w:tc>{PARAGRAPH}</w:tc><w:tc>{PARAGRAPH}</w:tc></w:tr></w:tbl>"),
            "columns",
        ),
        ("a.doc", b"", "Save it as"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        ("a.html", "<table><tr><td>" * 60, "nested"),
        ("a.html", "<div>" * 20_000, "nested"),
        ("a.html", "<table><tr><td colspan=999999999>a<td>b</table>", "columns"),
        ("a.html", "<table><tr>" + "<td>a" * 900 + "<tr><td>a" * 900, "cells"),
        ("a.html", "<table><tr>" + "<td rowspan=0>a" * 900 + "<tr><td>a" * 900, "cells"),
        ("a.html", "<table><tr><td rowspan=0>" + "a" * 10_000 + "<td>a<tr>" * 900, "characters"),
        ("a.md", "> " * 200 + "a", "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(ValueError, match=f"{name}: .*{cause}"):
        read_as(tmp_path / name, content)


@pytest.mark.parametrize(
    ("module", "limit", "name", "content", "cause"),
    [
        (formats, "MAX_FILE_BYTES", "a.pdf", "%PDF-1.4", "is over"),
        (formats, "MAX_MARKUP_BYTES", "a.html", "<p>abc", "is over"),
        (word_package, "MAX_MARKUP_BYTES", "a.docx", docx_bytes(PARAGRAPH), "unpacks to over"),
        (limits, "MAX_CHARACTERS", "a.docx", docx_bytes(PARAGRAPH), "over 2 characters"),
        (limits, "MAX_ELEMENTS", "a.docx", docx_bytes(PARAGRAPH), "over 2 elements"),
        (limits, "MAX_LINES", "a.txt", "a\nb\nc", "over 2 lines"),
        (markdown_rules, "MAX_BLOCKS", "a.md", "- a\n- b", "over 2 paragraphs"),
        (limits, "MAX_CELLS", "a.md", "|a|b|c|", "over 2 table cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(tmp_path, monkeypatch, module, limit, name, content, cause):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(ValueError, match=cause):
        read_as(tmp_path / name, content)


SCRAPS = (
    "<table> </table> <tr> <td> </td> <td~rowspan=0> <td~colspan=3> <p> <h1> <br> <pre> <sup> <div~hidden> </div> "
    "| |-| - # > * ** ` ``` $ \\ [ ]( [^1]: 1. 1 2 第1页 一、 年度报告 公司位于苏州 ， 。 □适用 指 ~ \0"
)


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_any_markup_is_read_into_blocks_that_hold_text(tmp_path, name, seed):
    scraps = [scrap.replace("~", " ") for scrap in SCRAPS.split()] + ["\n"] * 12 + ["\f"]
    for block in read_as(tmp_path / name, "".join(random.Random(seed).choices(scraps, k=200))).blocks:
        assert any(map(any, block.rows)) if hasattr(block, "rows") else block.text


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("name", ["a.docx", "a.zip"])
def test_a_damaged_archive_is_read_or_refused(tmp_path, name, seed):
    rng = random.Random(seed)
    content = bytearray(docx_bytes(PARAGRAPH) if name == "a.docx" else zip_bytes({"年报.txt": "公司位于苏州。"}))
    for _ in range(3):
        content[rng.randrange(len(content))] = rng.randrange(256)
    with suppress(ValueError):
        read_as(tmp_path / name, bytes(content))
