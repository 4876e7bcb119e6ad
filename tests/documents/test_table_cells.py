import random
from itertools import product

import pytest
from document_views import outline, read_as
from filings import docx_bytes

from e2cnn_hf.documents.document import Cell

HEADER = """<tr><td rowspan=2>名称<td colspan=2>持股比例<tr><td>直接<td>间接"""
QINGSONG, LANHAI = "<tr><td>青松<td>51<td>", "<tr><td>蓝海<td>60<td>5"


@pytest.fixture
def read(tmp_path):
    return lambda *tables, between="": read_as(tmp_path / "a.html", between.join(f"<table>{t}</table>" for t in tables))


def random_cells(rng, height, width):
    """They tile the grid. The first column and the last row are not merged, so that each row and column shows."""
    free, cells = set(product(range(height), range(width))), []
    for row, column in sorted(free):
        if (row, column) in free:
            rows, columns = rng.randint(1, 3), rng.randint(1, 3)
            covered = set(product(range(row, row + rows), range(column, column + columns)))
            if not covered <= free or column == 0 or row + rows >= height:
                rows, columns, covered = 1, 1, {(row, column)}
            free -= covered
            cells.append(Cell(rng.choice(["", f"格{len(cells)}"]) if cells else "格", row, column, rows, columns))
    return cells


def as_html(cells, height):
    rows = ([cell for cell in cells if cell.row == row] for row in range(height))
    rows = ("".join(f"<td rowspan={c.row_span} colspan={c.column_span}>{c.text}" for c in row) for row in rows)
    return f"<table><tr>{'<tr>'.join(rows)}</table>"


def as_docx(cells, height):
    def cell_in(row, cell):
        merge = f'<w:vMerge w:val="{"restart" if row == cell.row else "continue"}"/>' * (cell.row_span > 1)
        text = f"<w:p><w:r><w:t>{cell.text * (row == cell.row)}</w:t></w:r></w:p>"
        return f'<w:tc><w:tcPr><w:gridSpan w:val="{cell.column_span}"/>{merge}</w:tcPr>{text}</w:tc>'

    cells = sorted(cells, key=lambda cell: cell.column)
    rows = ("".join(cell_in(row, c) for c in cells if c.row <= row < c.row + c.row_span) for row in range(height))
    return docx_bytes(f"<w:tbl><w:tr>{'</w:tr><w:tr>'.join(rows)}</w:tr></w:tbl>")


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize(("name", "written"), [("a.html", as_html), ("a.docx", as_docx)])
def test_any_merged_and_empty_cells_come_back(tmp_path, seed, name, written):
    rng = random.Random(seed)
    height = rng.randint(1, 7)
    cells = random_cells(rng, height, rng.randint(2, 7))
    assert list(read_as(tmp_path / name, written(cells, height)).blocks[0].cells) == cells


def test_spans_end_with_their_table(read):
    assert outline(read('<tr><td colspan="100%">标题<tr><td rowspan=99999>甲<td>乙<tr><td colspan=x>丙')) == [
        [["标题", "标题"], ["甲", "乙"], ["甲", "丙"]]
    ]


@pytest.mark.parametrize(("repeated", "between"), [("", ""), (HEADER, ""), ("", "<p>第 2 页"), ("", "<p>单位：元")])
def test_a_table_that_a_page_cut_is_joined(read, repeated, between):
    assert (
        read(HEADER + QINGSONG, repeated + LANHAI, between=between).blocks[0]
        == read(HEADER + QINGSONG + LANHAI).blocks[0]
    )


@pytest.mark.parametrize(
    ("second", "between"),
    [
        ("<tr><td>客户<td>金额<td>占比" + LANHAI, ""),
        ("<tr><td>蓝海<td>60", ""),
        (LANHAI, "<h2>其他</h2>"),
        (HEADER, "<p>上期"),
    ],
)
def test_another_table_is_not_joined(read, second, between):
    document = read(HEADER + QINGSONG, second, between=between)
    assert sum(isinstance(block, list) for block in outline(document)) == 2


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (HEADER, ["名称", "持股比例 直接", "持股比例 间接"]),
        ("<tr><td><td colspan=2>本期<tr><td>名称<td>金额<td>占比", ["名称", "本期 金额", "本期 占比"]),
        ("<tr><td>名称<td>比例<td><tr><td><td>直接<td>间接", ["名称", "比例 直接", "间接"]),
        ("<tr><td><td>2025<td>2024", ["0", "2025", "2024"]),
        ("<tr><td>名称<td>金额<td>金额", ["名称", "金额", "金额 (2)"]),
    ],
)
def test_a_dataframe_has_stacked_headers_as_column_names(read, header, names):
    frame = read(header + QINGSONG + LANHAI).blocks[0].to_dataframe()
    assert list(frame.columns) == names
    assert frame.to_numpy().tolist() == [["青松", "51", ""], ["蓝海", "60", "5"]]


def test_a_form_has_no_header(read):
    assert read("<tr><td>简称<td>远航<tr><td>地址<td>苏州").blocks[0].to_dataframe(header_rows=0).shape == (2, 2)
