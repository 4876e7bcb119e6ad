"""The header of a table that was flattened into lines of text, where a long label wraps over several."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...text.folding import fold
from ...text.names import any_of
from .declaration import Part
from .header import places_of
from .lines import Line

_MOST_LINES = 30
_LONGEST_LINE = 80
# A label that ends so is whole. Any other wraps.
_LABEL_ENDS = "名称 姓名 性质 比例 数量 情况 日期 职务 状态 性别 年龄 年月 关系 金额 生额 余额 内容 方 地 人 ） %"
_LABEL_END = re.compile(f"{any_of(_LABEL_ENDS)}$")
# The prescribed labels that are long enough to wrap. A piece of one is a piece of a header.
_LONG_LABELS = """
    报告期末持股数量 报告期内增减变动情况 持有有限售条件的股份数量 持有无限售条件的股份数量 质押、标记或冻结情况
    持股比例（%） 任职状态 任期起始日期 任期终止日期 期初持股数（股） 本期增持股份数量（股） 本期减持股份数量（股）
    其他增减变动（股） 期末持股数（股） 股份增减变动的原因 在股东单位担任的职务 在其他单位担任的职务
    在股东单位是否领取报酬津贴 在其他单位是否领取报酬津贴 法定代表人/单位负责人 组织机构代码 主要经营业务 担保起始日
    担保到期日 担保是否已经履行完毕 获批的交易额度 是否超过交易额度 从公司获得的税前报酬总额 是否在公司关联方获取报酬
    直接 间接 取得方式 国籍 是否取得其他国家或地区居留权
"""
_OF_A_ROW = re.compile(r"\d|公司(?!\S)")


class FlattenedHeader(NamedTuple):
    """It is the lines from `start` up to `end`. `places` has the label of each of the part's columns."""

    labels: list[str]
    places: dict[str, int]
    start: int
    end: int


def flattened_header_at(lines: Sequence[Line], start: int, part: Part, year: int | None) -> FlattenedHeader | None:
    if not any(part.columns[part.name_key].header.are_in(label) for label in lines[start].first_labels):
        return None
    labels, end = lines[start].text.split(), start + 1
    while end < min(start + _MOST_LINES, len(lines)) and _is_of_a_header(lines[end].text):
        first, *others = lines[end].text.split()
        wraps = not _LABEL_END.search(fold(labels[-1]))
        labels = [*labels[:-1], labels[-1] + first, *others] if wraps else [*labels, first, *others]
        end += 1
    places = places_of(labels, part, year)
    is_the_parts = part.is_met_by(places) and places.get(part.name_key) == 0
    return FlattenedHeader(labels, places, start, end) if is_the_parts else None


def _is_of_a_header(text: str) -> bool:
    if len(text) > _LONGEST_LINE or _OF_A_ROW.search(text):
        return False
    # A row may also end in 人, as in 实际控制人.
    return all(
        word in _LONG_LABELS or (_LABEL_END.search(word) and word[-1] != "人") for word in map(fold, text.split())
    )
