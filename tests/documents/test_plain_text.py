import random
from pathlib import Path

import pytest
from document_views import outline, placed_sentences, read_as, sentences
from filings import pdf_bytes
from opencc import OpenCC

from e2cnn_hf.documents.plain_text import is_hard_wrapped

EXAMPLE = next((Path(__file__).parents[2] / "examples").glob("*.txt")).read_text(encoding="utf-8")
HEADER = "远航科技股份有限公司 2025 年年度报告"
PROSE = [
    "报告期内，公司整体经营情况保持平稳，各项费用均控制在年初预算以内。",
    "公司全资子公司成都青松电子有限公司及其各地分支机构主要从事电子元器件分销业务。",
    "面对复杂多变的外部环境，管理层坚持稳中求进，全年未发生重大安全事故。",
    "金山食品有限公司位于杭州，主要产品包括速冻水饺和汤圆。",
]


@pytest.fixture
def read(tmp_path):
    return lambda content: read_as(tmp_path / "a.TXT", content)


def cut(items, length):
    return [items[start : start + length] for start in range(0, len(items), length)]


def random_paragraphs(rng, count):
    def sentence():
        lengths = [rng.randint(5, 14) for _ in range(rng.randint(1, 5))]
        return "，".join("".join(rng.choices("远航科技从事芯片设计物流", k=length)) for length in lengths) + "。"

    return [[sentence() for _ in range(rng.randint(1, 4))] for _ in range(count)]


def test_headings_rows_prose_and_furniture(read):
    document = read(EXAMPLE)
    blocks = outline(document)
    assert ("row", "青松电子 指 成都青松电子有限公司") in blocks
    assert ("row", "√适用 □不适用") in blocks
    assert ("row", "净利润 163,220,941.00 120,554,310.00 35.39") in blocks
    assert "远航科技股份有限公司" in blocks
    assert document.furniture == [HEADER]
    assert document.blocks[-1].headings == ("第三节 经营情况讨论与分析",)
    assert document.blocks[blocks.index(("row", "√适用 □不适用"))].headings == (
        "第二节 公司业务概要",
        "一、公司从事的主要业务",
    )


def test_each_sentence_has_its_printed_page_and_its_line(read):
    found = list(placed_sentences(read(EXAMPLE)))
    assert [page for _, page, _ in found] == [1] + [2] * 8 + [3] * 4
    assert found[3] == ("电源管理芯片广泛应用于汽车电子、工业控制和消费电子等领域。", 2, 22)
    assert "（以下简称“白鹭汽车”）、江南理工大学" in found[8][0]  # across a page


def test_form_feeds_outrank_printed_numbers(read):
    document = read("\f" + EXAMPLE.replace(f"\n{HEADER}", f"\n\f{HEADER}"))
    assert [page for _, page, _ in placed_sentences(document)] == [2] + [3] * 8 + [4] * 4
    assert outline(document) == outline(read(EXAMPLE))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n\n"])
def test_text_however_it_was_saved(read, encoding, line_end):
    assert outline(read(EXAMPLE.replace("\n", line_end).encode(encoding))) == outline(read(EXAMPLE))


def test_big5(read):
    text = OpenCC("s2tw").convert("\n".join(PROSE))
    assert outline(read(text.encode("big5"))) == text.split("\n")


@pytest.mark.parametrize(
    "retyped",
    [
        lambda line: " ".join(line),
        lambda line: " ".join(cut(line, 2)),
        lambda line: line.replace("，", ",").replace("。", "."),
        lambda line: line.replace("。", "．"),
    ],
)
@pytest.mark.parametrize("lines", [PROSE, cut("".join(PROSE), 22)])
def test_spacing_and_the_width_of_marks_change_no_sentence(read, retyped, lines):
    assert sentences(read("\n".join(map(retyped, lines)))) == PROSE


@pytest.mark.parametrize("seed", range(60))
def test_any_margin_and_page_layout_give_the_sentences_back_with_their_pages(read, seed):
    rng = random.Random(seed)
    width, height = rng.randint(18, 50), rng.randint(4, 9)
    paragraphs = random_paragraphs(rng, 12)
    lines = []
    for paragraph in map("".join, paragraphs):
        lines += [rng.choice(["一、主要业务", "（二）行业情况", "核心竞争力"]), *cut(paragraph, width)]
    layout = rng.choice(
        [
            "{header}\n{text}\n第 {page} 页",
            "{header}\n{text}\n{page}",
            "{header}\n{page}\n{text}",
            "{header} {page}\n{text}",
            "{text}\n- {page} -",
            "{header}\n{text}\n本报告仅供参考，请勿转载。\n{page} / 99",
        ]
    )
    pages = [layout.format(header=HEADER, text="\n".join(page), page=n) for n, page in enumerate(cut(lines, height), 1)]
    page_of_line = [number for number, page in enumerate(pages, 1) for _ in page.split("\n")]
    found = list(placed_sentences(read("\n".join(pages))))
    assert [text for text, _, _ in found] == [sentence for paragraph in paragraphs for sentence in paragraph]
    assert [page for _, page, _ in found] == [page_of_line[line - 1] for _, _, line in found]


def test_the_numbers_of_a_list_are_no_pages(read):
    cells = [f"{number}\n青松电子\n成都" for number in range(1, 9)]
    document = read("\n".join([*PROSE, *cells, *PROSE]))
    assert {block.page for block in document.blocks} == {None}
    assert ("row", "8") in outline(document)


def test_a_caption_inside_a_sentence_comes_after_its_paragraph(read):
    lines = cut("".join(PROSE), 22)
    document = read("\n".join([*lines[:3], "图 1 组织结构", *lines[3:]]))
    assert outline(document) == ["".join(PROSE), ("caption", "图 1 组织结构")]


def test_separate_texts_on_their_own_lines_are_not_hard_wrapped():
    assert not is_hard_wrapped("\n".join(PROSE))
    assert is_hard_wrapped("\r\n".join(cut("".join(PROSE), 22)))


@pytest.mark.parametrize("suffix", [".txt", ".pdf"])
@pytest.mark.parametrize("kind", ["公告", "报告书（草案）", "法律意見書", "问询函回复"])
def test_a_long_title_is_not_joined_to_the_sentence_below(tmp_path, suffix, kind):
    lines = [f"远航科技股份有限公司关于收购无锡白鹭高科技股份有限公司股权的{kind}", *PROSE]
    content = pdf_bytes([lines]) if suffix == ".pdf" else "\n".join(lines)
    assert sentences(read_as(tmp_path / f"a{suffix}", content)) == PROSE


@pytest.mark.parametrize(
    ("start", "rest"),
    [
        ("远航科技股份有限公司第三届董事会第五次会议审议通过了年度报告", "的议案，并同意提交股东大会。"),
        ("远航科技股份有限公司第三届董事会第五次会议逐项审议通过了报告", "期内的各项议案，并同意披露。"),
        ("会计师已经了解并且评价了与收入确认和存货盘点相关的各项财务报告", "内部控制，没有发现重大缺陷。"),
    ],
)
def test_a_sentence_may_wrap_after_the_word_for_a_report(read, start, rest):
    assert sentences(read(f"{start}\n{rest}")) == [start + rest]


@pytest.mark.parametrize(
    ("line", "role"),
    [("公司简介 ........", "row"), ("资料来源：公司年报，行业协会", "caption"), ("（資料來源：行業協會）", "caption")],
)
def test_contents_and_sources_are_no_prose(read, line, role):
    assert outline(read(f"{line}\n{PROSE[0]}"))[0] == (role, line)
