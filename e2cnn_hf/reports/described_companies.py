"""Which company a table's cell describes, where only another cell names it."""

import re
from collections.abc import Sequence

from ..documents.headings import without_numbering
from ..text.folding import fold
from ..text.names import LONGEST_SHORT_NAME, SHORTEST_NAME, any_of, is_full_name, is_generic, tidy

# A column or a form's field under one of these describes a company. Others, such as 影响, speak of the issuer.
_DESCRIBING_LABEL = re.compile(
    any_of("""
        主要业务 主营 经营业务 经营范围 业务范围 业务性质 经营活动 主要产品 简介 基本情况 关系 股权结构 股东构成
        注册地 经营地
    """)
)
# These describe one under any header, or none.
_DESCRIBING_OPENINGS = tuple("主要从事 从事 主营 主要业务 主要产品 经营范围 一般项目 许可项目".split())
_COMPANY_LABEL = re.compile(rf"{any_of('公司 企业 单位 股东 控制人 关联方 交易方 客户 供应商')}的?(?:名称|全称|简称)?$")
_LONGEST_LABEL = 20
_NO_NAME = re.compile(f"[，。；：]|{any_of('合计 小计 其他 说明 情况 名称 不适用')}")
# A form's name stands no further above its fields than this.
_LONGEST_FORM = 15


def company_described(rows: Sequence[Sequence[str]], row: int, column: int) -> str | None:
    """The one named nearest before the cell in its row, or else above it in its form."""
    header, cells = rows[0], rows[row]
    if column and cells[column - 1] == cells[0] and _is_label(cells[0], _DESCRIBING_LABEL):
        return _named_in_form(rows[max(row - _LONGEST_FORM, 0) : row])
    if not (_is_label(header[column], _DESCRIBING_LABEL) or fold(cells[column]).startswith(_DESCRIBING_OPENINGS)):
        return None
    names = (_name_in(cells[earlier], header[earlier]) for earlier in reversed(range(column)))
    return next(filter(None, names), None)


def _named_in_form(above: Sequence[Sequence[str]]) -> str | None:
    for cells in reversed(above):
        label, *values = dict.fromkeys(cells)
        if values and _is_label(label, _COMPANY_LABEL):
            return tidy(values[0]) if is_full_name(values[0]) else None
    return None


def _name_in(cell: str, label: str) -> str | None:
    """Only its column's label shows a short name to be one."""
    name = tidy(without_numbering(cell))
    if is_full_name(name):
        return name
    is_short = SHORTEST_NAME <= len(name) <= LONGEST_SHORT_NAME and not (
        _NO_NAME.search(fold(name)) or is_generic(name)
    )
    return name if is_short and _is_label(label, _COMPANY_LABEL) else None


def _is_label(text: str, words: re.Pattern[str]) -> bool:
    return len(text) <= _LONGEST_LABEL and bool(words.search(fold(text))) and not is_full_name(text)
