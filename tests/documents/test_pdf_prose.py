import random

import pytest
from typesetting import (
    BOLD,
    DIAGONAL,
    HEIGHT,
    IMAGE,
    INVISIBLE,
    LEADING,
    PALE,
    UPWARDS,
    WHITE,
    WIDTH,
    fill,
    frame,
    lines,
    no_border,
    paragraphs,
    read,
    table,
    tables,
    text,
    wrapped,
)

from e2cnn_hf.documents.document import Break, Heading

PROSE = (
    "远航科技主要从事芯片设计，并与江南理工大学建立了长期合作关系。子公司青松电子位于成都，从事元器件分销业务。"
    "面对多变的外部环境，管理层坚持稳中求进，全年未发生安全事故。金山食品位于杭州，主要产品包括速冻水饺和汤圆。"
    "长风车业从事汽车零部件制造，近三年产销量稳步增长，客户结构持续改善。白鹭物流经营港口仓储，业务遍及沿海各省。"
)
LINES = wrapped(PROSE, 28)


def pages_with(extra):
    """The prose on three pages, each with what `extra` gives for its number."""
    return [lines(70, 140, LINES[2 * n : 2 * n + 2]) + extra(n + 1) for n in range(3)]


def test_a_paragraph_runs_over_pages_and_knows_where():
    (paragraph,) = read(*pages_with(lambda page: "")).blocks
    assert (paragraph.text, paragraph.page, paragraph.breaks) == (PROSE, 1, (Break(56, 2, None), Break(112, 3, None)))


@pytest.mark.parametrize(
    ("extra", "furniture"),
    [
        (
            lambda page: text(70, 40, "远航科技 2025 年年度报告") + text(290, 800, f"{page} / 3"),
            ["远航科技 2025 年年度报告"],
        ),
        (lambda page: text(70, 800, "后附的附注为本报表的组成部分。"), ["后附的附注为本报表的组成部分。"]),
        (lambda page: text(70, 800, f"版权所有，不得转载。第{page}页"), ["版权所有，不得转载。第1页"]),
        (
            lambda page: text(70, 40, ["业务概要", "重要事项", "公司治理"][page - 1]),
            ["业务概要", "重要事项", "公司治理"],
        ),
        (
            lambda page: lines(200, 40, ["远航科技", "报表附注", "本年度", "以人民币列示"]),
            ["远航科技", "报表附注", "本年度", "以人民币列示"],
        ),
        (lambda page: text(70, 124, "五、主要业务（续）") * (page > 1), ["五、主要业务（续）"]),
        (lambda page: text(570, 300, "公司治理", turn=UPWARDS), ["公司治理"]),
        (lambda page: lines(570, 140, "治理篇"), list("治理篇")),
        (lambda page: text(150, 400, "内部资料", 48), ["内部资料"]),
        (lambda page: text(290, 190, f"- {page} -"), []),
    ],
    ids=["header", "sentence", "counted", "by section", "block", "continued", "turned tab", "tab", "stamp", "number"],
)
def test_what_the_printer_adds_is_furniture(extra, furniture):
    document = read(*pages_with(extra))
    assert [block.text for block in document.blocks] == [PROSE]
    assert sorted(document.furniture) == sorted(furniture)


def test_what_merely_recurs_at_the_top_of_pages_is_kept():
    document = read(*[lines(70, 60, ["□适用 √不适用", f"第{n}项的说明见下文。"]) for n in "一二三四"])
    assert len(paragraphs(document, "row")) == len(paragraphs(document)) == 4


def test_a_title_that_runs_on_every_page_is_a_heading_once():
    document = read(*pages_with(lambda page: text(70, 90, "董事长致辞", 18)))
    assert [block.text for block in document.blocks] == ["董事长致辞", PROSE]


@pytest.mark.parametrize(
    "unseen",
    [
        text(100, 200, "征求意见稿，请勿外传。", 30, turn=DIAGONAL),
        text(100, 150, "征求意见稿", 20, PALE),
        "".join(text(x, y, "内部资料", style=PALE) for x in (80, 250) for y in (148, 400)),
        text(350, 140, "白色的字", style=WHITE),
        text(350, 140, "不显示的字", style=INVISIBLE),
        text(150, 140, "[Table_Main]", 1),
        text(WIDTH + 20, 140, "纸外的字"),
    ],
    ids=["diagonal", "pale", "tiled", "white", "unpainted", "tiny", "off the paper"],
)
def test_watermarks_and_invisible_text_are_left_out(unseen):
    assert [block.text for block in read(lines(70, 140, LINES) + unseen).blocks] == [PROSE]


def test_white_text_on_colour_and_recognised_text_on_a_scan_are_read():
    assert paragraphs(read(fill(60, 120, 300, 30) + text(70, 140, LINES[0], style=WHITE))) == [LINES[0]]
    assert paragraphs(read(IMAGE + text(70, 140, LINES[0], style=INVISIBLE))) == [LINES[0]]


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize(
    "matrix", ["1 0 0 1 0 0", f"0 1 -1 0 {HEIGHT} 0", f"-1 0 0 -1 {WIDTH} {HEIGHT}", f"0 -1 1 0 -300 {HEIGHT}"]
)
def test_a_page_is_read_the_way_its_text_runs(rotate, matrix):
    pieces = [
        text(70 + 70 * c, 320 + LEADING * r, piece)
        for r, line in enumerate(LINES)
        for c, piece in enumerate(wrapped(line, 7))
    ]
    assert paragraphs(read(f"{matrix} cm " + "".join(pieces), rotate=rotate)) == [PROSE]


def test_text_and_rules_inside_forms():
    forms = [
        "1 0 0 1 10 -30 cm /X1 Do",
        lines(70, 140, LINES) + table(70, 300, [80, 80], [["名称", "地点"], ["青松", "成都"]]),
    ]
    document = read("0.9 0 0 0.9 20 0 cm /X0 Do", forms=forms)
    assert (paragraphs(document), tables(document)) == ([PROSE], [[["名称", "地点"], ["青松", "成都"]]])


@pytest.mark.parametrize("pitch", [10, 13.5, 15])
def test_characters_set_one_by_one(pitch):
    page = "".join(
        text(70 + pitch * c, 140 + LEADING * r, each) for r, line in enumerate(LINES) for c, each in enumerate(line)
    )
    assert paragraphs(read(page)) == [PROSE]


def test_text_printed_twice_to_look_bold_is_read_once():
    assert paragraphs(read(lines(70, 140, LINES) + lines(70.3, 140, LINES))) == [PROSE]


def test_wide_spaces_in_prose_make_no_table():
    page = text(70, 140, "九月，公司以") + text(140, 140, "3,000") + text(175, 140, "万元参股金桥材料。")
    assert paragraphs(read(page)) == ["九月，公司以 3,000 万元参股金桥材料。"]


def test_a_bracket_laid_over_a_narrow_letter_comes_after_it():
    page = text(70, 140, "Wang Jiwe") + text(115, 140, "i") + text(114, 140, "（王纪伟）")
    assert paragraphs(read(page)) == ["Wang Jiwei（王纪伟）"]


def test_a_hyphen_at_the_end_of_a_line_is_kept():
    page = lines(70, 140, ["公司研发的新药已进入临床，其靶点为PD-", "L1，合作方为一家英国的企业，名为Blue", "Sea。"])
    assert paragraphs(read(page)) == ["公司研发的新药已进入临床，其靶点为PD-L1，合作方为一家英国的企业，名为Blue Sea。"]


@pytest.mark.parametrize("count", [2, 3])
def test_columns_between_a_title_and_a_table(count):
    narrow = wrapped(PROSE, 14)
    height = -(-len(narrow) // count)
    columns = [lines(50 + 170 * n, 140 + 3 * n, narrow[n * height : (n + 1) * height]) for n in range(count)]
    rows = [["项目", "本年", "上年"], ["收入", "1,200", "900"]]
    page = (
        "".join(reversed(columns)) + text(150, 100, "董事长致辞", 18) + table(45, 300, [170, 100, 100], rows, no_border)
    )
    document = read(page)
    assert [getattr(block, "text", None) for block in document.blocks] == ["董事长致辞", PROSE, None]
    assert tables(document) == [rows]


def test_a_caption_comes_after_the_paragraph_that_it_interrupts():
    page = lines(70, 140, LINES[:3]) + text(170, 400, "图 1 近三年营业收入") + lines(70, 430, LINES[3:])
    assert [(block.role, block.text) for block in read(page).blocks] == [
        ("prose", PROSE),
        ("caption", "图 1 近三年营业收入"),
    ]


def test_a_footnote_and_its_mark_stay_out_of_the_paragraph():
    marked = text(70, 140, LINES[0][:4]) + text(110, 136, "1", 6) + text(113, 140, LINES[0][4:])
    note = "1 数据来源于行业协会，未经审计。"
    document = read(marked + lines(70, 156, LINES[1:3]) + text(70, 760, note, 8), lines(70, 140, LINES[3:]))
    assert (paragraphs(document), paragraphs(document, "footnote")) == ([PROSE], [note])


def test_small_notes_under_a_table_are_footnotes():
    notes = ["注：（1）比例按总股本计算。", "（2）股东之间没有关联关系。"]
    page = table(70, 100, [80, 80], [["名称", "比例"]]) + lines(70, 135, notes, 8) + lines(70, 200, LINES)
    assert (paragraphs(read(page), "footnote"), paragraphs(read(page))) == (notes, [PROSE])


def test_a_power_stays_raised():
    assert paragraphs(read(text(70, 140, "库容为10") + text(110, 136, "8", 6) + text(113, 140, "立方米。"))) == [
        "库容为10⁸立方米。"
    ]


def test_headings_by_number_and_by_type():
    page = (
        text(200, 100, "公司简介", 18)
        + text(70, 130, "一、主要业务")
        + text(70, 150, "芯片", style=BOLD)
        + lines(70, 170, LINES)
    )
    page += text(70, 300, "七") + text(100, 300, "关联方") + text(70, 320, "(1)") + text(100, 320, "母公司：")
    headings = [(block.text, block.level) for block in read(page).blocks if isinstance(block, Heading)]
    assert headings == [("公司简介", 1), ("一、主要业务", 2), ("芯片", 8), ("七 关联方", 2), ("(1) 母公司：", 5)]


def test_a_list_is_no_table_and_contents_are_no_headings():
    items = "".join(text(70, y, "●") + text(95, y, "审议年度预算方案；") for y in (140, 160, 180))
    document = read(items + lines(70, 300, ["第一节 释义..........2", "第二节 公司简介......5"]))
    assert [block.role for block in document.blocks] == ["prose"] * 3 + ["row"] * 2


def test_prose_in_a_frame_is_prose():
    assert paragraphs(read(frame(60, 120, 300, 140) + lines(70, 140, LINES))) == [PROSE]


def test_a_blank_page_gives_nothing():
    assert read("").blocks == []


@pytest.mark.parametrize("seed", range(25))
def test_any_measure_columns_and_page_length_give_the_paragraphs_back(seed):
    rng = random.Random(seed)
    columns, height = rng.choice([1, 2]), rng.randint(6, 14)
    width = rng.randint(16, 44 // columns)

    def sentence():
        clauses = (
            "".join(rng.choices("远航科技从事芯片设计物流", k=rng.randint(5, 12))) for _ in range(rng.randint(1, 4))
        )
        return "，".join(clauses) + "。"

    expected = ["".join(sentence() for _ in range(rng.randint(2, 5))) for _ in range(10)]
    all_lines = [line for paragraph in expected for line in wrapped("  " + paragraph, width)]
    pages = []
    for number, page in enumerate(wrapped(wrapped(all_lines, height), columns), 1):
        pieces = [text(200, 40, "远航科技年度报告"), text(290, 800, str(number))]
        for c, column in enumerate(page):
            pieces += [
                text(60 + 250 * c + 10 * line.count(" "), 140 + LEADING * r, line.strip())
                for r, line in enumerate(column)
            ]
        pages.append("".join(rng.sample(pieces, len(pieces))))
    assert [block.text for block in read(*pages).blocks] == expected
