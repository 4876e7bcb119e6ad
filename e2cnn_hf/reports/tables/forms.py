"""A part's values where each stands after its label: in a form's row, or in a line of text."""

import re
from collections.abc import Iterator, Sequence

from ...documents.headings import without_numbering
from ...text.folding import fold
from ...text.names import any_of
from .declaration import Part
from .lines import Line
from .printed_rows import Found, PrintedRow

_LABEL = re.compile(f"^.{{0,12}}{any_of('名称 姓名 地址 日期 代表人 负责人 代码 比例 资本 编码 国籍 业务')}$")
_AFTER_A_LABEL = re.compile("[：: \t]+")


def read_form(section: Sequence[Line], part: Part) -> Found:
    words = part.columns[part.name_key].header
    found = Found()
    for label, value, page in _fields(section):
        if words.are_in(fold(label)):
            found.has_header = True
            found.rows.append(PrintedRow([(label, value)], {part.name_key: 0}, page))
    return found


def _fields(section: Sequence[Line]) -> Iterator[tuple[str, str, int | None]]:
    lines = [each for line in section for each in ([line] if line.cells else line.as_printed())]
    outdated: set[int] = set()
    for line, below in zip(lines, [*lines[1:], None], strict=True):
        if line.cells:
            if line.row == 0:  # as in 原聘任, beside 现聘任
                outdated = {cell.column for cell in line.cells if cell.text.startswith("原聘")}
            texts = [cell.text for cell in line.cells if cell.text and cell.column not in outdated]
            yield from ((label, value, line.page) for label, value in _in_a_row(texts))
            continue
        label, *value = _AFTER_A_LABEL.split(without_numbering(line.text), 1)
        if any(value):
            yield label, value[0], line.page
        elif below and not below.cells:
            yield label, below.text, below.page


def _in_a_row(texts: Sequence[str]) -> Iterator[tuple[str, str]]:
    """A label may be in two cells, several values may follow it, and a row may hold two fields."""
    label, follows_a_value = "", False
    for text in texts:
        if not label or _LABEL.search(fold(text)):
            label, follows_a_value = ("" if follows_a_value else label) + text.replace("\n", ""), False
        else:
            follows_a_value = True
            yield label, text
