import random

import pytest
from typesetting import HEIGHT, fill, frame, lines, no_border, paragraphs, read, stroke, table, tables, text, underline

from e2cnn_hf.documents.document import Cell, Table

WIDTHS = [92, 72, 72]
HEADER = ["股东名称", "性质", "持股比例"]
ROWS = [["青松电子", "法人", "12.50"], ["王小明", "", "3.00"], ["白鹭物流", "法人", "1.25"]]


def thin_rectangles(x, y, width, height):
    """As Word draws borders, around shading."""
    sides = [(x, y, width, 0.5), (x, y + height, width, 0.5), (x, y, 0.5, height), (x + width, y, 0.5, height)]
    return fill(x, y, width, height, 0.8) + "".join(fill(*side) for side in sides)


def dotted(x, y, width, height):
    dots = [(x + n, edge) for n in range(0, width, 2) for edge in (y, y + height)]
    dots += [(edge, y + n) for n in range(0, height, 2) for edge in (x, x + width)]
    return "".join(fill(*dot, 1, 1) for dot in dots)


def open_sided(x, y, width, height):
    return stroke(x, y, x + width, y) + underline(x, y, width, height) + stroke(x, y, x, y + height) * (x > 70)


@pytest.mark.parametrize("border", [frame, thin_rectangles, dotted, open_sided, underline, no_border])
def test_a_table_between_paragraphs_however_it_is_ruled(border):
    page = (
        text(70, 130, "股东情况如下：")
        + table(70, 140, WIDTHS, [HEADER, *ROWS], border)
        + text(70, 250, "以上股东之间，不存在关联关系。")
    )
    before, found, after = read(page).blocks
    assert (before.text, found.rows, after.text) == (
        "股东情况如下：",
        [HEADER, *ROWS],
        "以上股东之间，不存在关联关系。",
    )


def test_merged_cells_are_stored_once():
    rows = [[("名称", 2, 1), ("持股比例", 1, 2), None], [None, "直接", "间接"], ["青松电子", "", "60"]]
    assert read(table(70, 140, WIDTHS, rows)).blocks[0].cells == (
        Cell("名称", 0, 0, 2, 1, 1),
        Cell("持股比例", 0, 1, 1, 2, 1),
        Cell("直接", 1, 1, page=1),
        Cell("间接", 1, 2, page=1),
        Cell("青松电子", 2, 0, page=1),
        Cell("", 2, 1, page=1),
        Cell("60", 2, 2, page=1),
    )


def test_a_cell_keeps_only_the_line_breaks_that_its_writer_made():
    rows = [["成都青松电子有限|公司", "王小明|李大同", "1,234,567,89|0.12"], ["合计", "", "1,234,567.00|2,345,678.00"]]
    assert tables(read(table(70, 140, WIDTHS, rows))) == [
        [["成都青松电子有限公司", "王小明\n李大同", "1,234,567,890.12"], ["合计", "", "1,234,567.00\n2,345,678.00"]]
    ]


def test_one_run_of_text_across_two_cells_is_parted():
    page = frame(70, 140, 40, 20) + frame(110, 140, 40, 20) + text(70, 154, "青松电子白鹭物流")
    assert tables(read(page)) == [[["青松电子", "白鹭物流"]]]


def test_a_table_lying_on_its_side():
    page = f"q 0 1 -1 0 {HEIGHT} 0 cm {table(70, 300, WIDTHS, [HEADER, *ROWS])} Q\n" + text(200, 40, "年度报告")
    document = read(page)
    assert (tables(document), document.furniture) == ([[HEADER, *ROWS]], ["年度报告"])


def test_a_table_that_touches_the_frame_around_its_section():
    prose = ["公司的股东均已足额出资，不存在代持。", "各股东之间，不存在一致行动关系。", "报告期内，股权结构没有变化。"]
    page = frame(55, 140, 300, 160) + table(70, 140, WIDTHS, [HEADER, *ROWS]) + lines(70, 245, prose)
    document = read(page)
    assert (tables(document), "".join(paragraphs(document))) == ([[HEADER, *ROWS]], "".join(prose))


def test_rules_around_whole_columns_do_not_merge_their_rows():
    rows = [["收入", "1,200.00", "900.00"], ["成本", "800.00", "700.00"], ["利润", "400.00", "200.00"]]
    page = table(70, 140, WIDTHS, rows, no_border) + frame(70, 140, 236, 60) + frame(162, 140, 72, 60)
    assert tables(read(page)) == [rows]


@pytest.mark.parametrize("border", [frame, underline, no_border])
@pytest.mark.parametrize("repeated", [[], [HEADER]], ids=["once", "repeated"])
@pytest.mark.parametrize("shift", [0, 20])
def test_a_table_goes_on_over_the_page(border, repeated, shift):
    first = table(70, 700, WIDTHS, [HEADER, ROWS[0]], border) + text(290, 800, "1")
    second = table(70 + shift, 100, WIDTHS, [*repeated, *ROWS[1:]], border) + text(290, 800, "2")
    (found,) = read(first, second).blocks
    assert found.rows == [HEADER, *ROWS]
    assert [cell.page for cell in found.cells if cell.column == 0] == [1, 1, 2, 2]


def test_a_column_that_is_empty_on_the_next_page():
    rest = [["王小明", "", "3.00"], ["李大同", "", "2.00"]]
    pages = table(70, 700, WIDTHS, [HEADER, ROWS[0]], no_border), table(70, 100, WIDTHS, rest, no_border)
    assert tables(read(*pages)) == [[HEADER, ROWS[0], *rest]]


@pytest.mark.parametrize(
    "second",
    [
        text(70, 90, "二、子公司") + table(70, 100, WIDTHS, [HEADER, *ROWS]),
        table(70, 100, [50, 60, 60, 66], [["姓名", "职务", "性别", "年龄"], ["王小明", "董事", "男", "50"]]),
    ],
    ids=["after a heading", "other columns"],
)
def test_another_table_on_the_next_page_stays_apart(second):
    assert len(tables(read(table(70, 700, WIDTHS, [HEADER, *ROWS]), second))) == 2


@pytest.mark.parametrize("border", [frame, no_border])
def test_a_row_that_the_page_cuts_is_one_row(border):
    first = table(70, 700, WIDTHS, [HEADER, ["成都青松电子有限", "法人", "12.50"]], border)
    (found,) = read(first, table(70, 100, WIDTHS, [["公司", "", ""], *ROWS[1:]], border)).blocks
    assert found.rows == [HEADER, ["成都青松电子有限公司", "法人", "12.50"], *ROWS[1:]]
    assert found.cells[3].page == 1


@pytest.mark.parametrize(
    "rows", [[["青松电子", "法人", "1"], ["公司", "", ""]], [["（一）持续经营利", "", "1"], ["（二）其他", "", ""]]]
)
def test_a_sparse_row_after_the_break_is_its_own(rows):
    assert tables(read(table(70, 700, WIDTHS, [HEADER, rows[0]]), table(70, 100, WIDTHS, rows[1:]))) == [
        [HEADER, *rows]
    ]


def test_amounts_that_the_page_cuts_in_two():
    first = table(70, 700, WIDTHS, [HEADER, ROWS[0], ["存货", "677,268,", "48,384,873"]])
    (rows,) = tables(read(first, table(70, 100, WIDTHS, [["", "068.75", ".67"]])))
    assert rows[2:] == [["存货", "677,268,068.75", "48,384,873.67"]]


def test_a_cell_that_is_merged_down_over_the_page():
    header = ["姓名", "任职单位", "职务"]
    first = table(70, 700, WIDTHS, [header, [("王小明", 2, 1), "青松电子", "董事"], [None, "白鹭物流", "监事"]])
    second = table(70, 100, WIDTHS, [["", "金山食品", "经理"], ["李大同", "长风车业", "董事"]])
    (rows,) = tables(read(first, second))
    assert [row[:2] for row in rows[3:]] == [["王小明", "金山食品"], ["李大同", "长风车业"]]


def row_at(y, *cells):
    return "".join(text(x, y, words) for x, words in zip((70, 220, 300, 380), cells, strict=False) if words)


@pytest.mark.parametrize("figures_at", [0, 6, 12], ids=["top", "middle", "bottom"])
def test_wrapped_names_without_rules(figures_at):
    page = row_at(120, "名称", "注册地", "比例")
    for y, (start, end) in ((140, ("成都青松电子科技", "有限公司")), (168, ("杭州金山速冻食品", "有限公司"))):
        page += row_at(y, start) + row_at(y + 12, end) + row_at(y + figures_at, "", "境内", "60.00")
    page += row_at(196, "白鹭物流", "境内", "51.00")
    (rows,) = tables(read(page))
    assert [row[0] for row in rows] == ["名称", "成都青松电子科技有限公司", "杭州金山速冻食品有限公司", "白鹭物流"]
    assert [row[2] for row in rows] == ["比例", "60.00", "60.00", "51.00"]


def test_an_indented_item_wraps_in_its_cell():
    item = ["检查相关合同以及向投资者", "披露的信息，并评价管理层", "对此作出的判断。"]
    page = table(70, 100, [100, 170], [["事项", "应对"], ["合并范围", "执行了下列程序：|||"]])
    page += "".join(text(210, 146 + 12 * n, line) for n, line in enumerate(item))
    assert tables(read(page))[0][1][1] == "执行了下列程序：\n" + "".join(item)


def test_a_header_in_tiers_without_rules():
    page = (
        text(330, 108, "持股比例")
        + stroke(295, 112, 405, 112)
        + row_at(112, "", "主要")
        + row_at(124, "名称", "经营地", "直接", "间接")
    )
    page += row_at(144, "青松电子", "成都", "60", "-") + row_at(164, "白鹭物流", "宁波", "-", "51")
    assert tables(read(page))[0][:3] == [
        ["名称", "主要经营地", "持股比例", "持股比例"],
        ["名称", "主要经营地", "直接", "间接"],
        ["青松电子", "成都", "60", "-"],
    ]


def test_centred_headers_over_flush_cells_and_a_spread_name():
    page = (
        text(130, 120, "姓名")
        + text(260, 120, "持股数")
        + text(70, 140, "王")
        + text(90, 140, "明")
        + text(310, 140, "1,200")
    )
    page += text(70, 160, "李大同") + text(320, 160, "300")
    assert tables(read(page)) == [[["姓名", "持股数"], ["王明", "1,200"], ["李大同", "300"]]]


def test_one_line_with_gaps_is_a_row_and_no_table():
    assert paragraphs(read(row_at(140, "股票简称", "远航科技")), "row") == ["股票简称\t远航科技"]


def test_lines_whose_gaps_do_not_line_up_are_rows():
    page = text(70, 140, "本公司、远航科技") + text(165, 140, "指") + text(190, 140, "远航科技股份有限公司")
    page += "".join(text(70, y, "青松") + text(105, y, "指") + text(130, y, "成都青松电子有限公司") for y in (160, 180))
    document = read(page)
    assert [row.count("\t") for row in paragraphs(document, "row")] == [2, 2, 2]


def test_amounts_that_nearly_touch_the_next_column():
    page = (
        row_at(120, "名称", "资本", "经营范围")
        + row_at(140, "青松电子")
        + text(253, 140, "1,000.00")
        + text(300, 140, "元件分销")
    )
    assert tables(read(page)) == [[["名称", "资本", "经营范围"], ["青松电子", "1,000.00", "元件分销"]]]


def random_rows(rng, columns):
    words = iter(rng.sample(range(0x4E00, 0x5E00), 2000))
    rows = [[chr(next(words)) + chr(next(words)) for _ in range(columns)] for _ in range(rng.randint(4, 20))]
    for row in rows[1:]:
        row[-1] = f"{rng.uniform(0, 9999):,.2f}"
        row[rng.randrange(1, columns - 1)] *= rng.random() < 0.7
    return rows


@pytest.mark.parametrize("seed", range(30))
def test_any_table_cut_anywhere_comes_back(seed):
    rng = random.Random(seed)
    widths = [rng.randint(62, 85) for _ in range(rng.randint(3, 6))]
    rows, border = random_rows(rng, len(widths)), rng.choice([frame, thin_rectangles, underline, no_border])
    cut = rng.randint(2, len(rows) - 1)
    pages = (
        table(50, 300, widths, rows[:cut], border),
        table(50, 100, widths, rows[: rng.randint(0, 1)] + rows[cut:], border),
    )
    assert tables(read(*pages)) == [rows]


@pytest.mark.parametrize("seed", range(40))
def test_scattered_text_and_rules_lose_nothing_and_make_whole_grids(seed):
    rng = random.Random(seed)
    characters = iter(rng.sample(range(0x5000, 0x6000), 2000))
    pages, printed = [], []
    for _ in range(3):
        page = ""
        for x, y in rng.sample([(x, y) for x in range(80, 480, 50) for y in range(200, 340, 7)], rng.randint(1, 70)):
            printed += (word := [chr(next(characters)) for _ in range(rng.randint(1, 7))])
            page += text(x, y, rng.choice(["".join(word), "".join(word) + "，"])) + text(x, y + 150, "1.00") * (
                rng.random() < 0.2
            )
        for _ in range(rng.choice([0, 3, 12])):
            page += frame(
                rng.randrange(75, 400, 50), rng.randrange(188, 300, 28), rng.choice([50, 150]), rng.choice([28, 84])
            )
        pages.append(page)
    document = read(*pages)
    found = "".join(document.furniture)
    for block in document.blocks:
        found += "".join(cell.text for cell in block.cells) if isinstance(block, Table) else block.text
        if isinstance(block, Table):
            spots = [
                (cell.row + down, cell.column + across)
                for cell in block.cells
                for down in range(cell.row_span)
                for across in range(cell.column_span)
            ]
            assert len(spots) == len(set(spots)) == len(block.rows) * len(block.rows[0])
    assert sorted(filter(str.isalpha, found)) == sorted(printed)
