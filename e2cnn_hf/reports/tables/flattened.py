"""A part's rows, from a table that was flattened into lines of text. Only those that read beyond doubt are taken.

A line break there may end a cell or wrap one, and an empty cell leaves no trace. So a row counts only if it has every
cell up to the last that is needed, in the header's order, and each name is whole.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from ...documents.figures import is_figure
from ...text.folding import fold
from .cell_values import NAMES, PERCENT, PERSON
from .declaration import Part
from .header import places_of
from .lines import Line
from .parties import Parties, names_in
from .printed_rows import Captions, Found, PrintedRow

_MOST_HEADER_LINES = 30
_MOST_ROW_LINES = 10
_LONGEST_HEADER_LINE = 80
# A label that ends so is whole. Any other wraps.
_LABEL_END = re.compile(
    "(?:名称|姓名|性质|比例|数量|情况|日期|职务|状态|性别|年龄|年月|关系|金额|[生保]额|内容|[方地人）%])$"
)
_ROW_END = re.compile(r"(?:[\d%日]|(?<!\S)[是否无-]|至今|不适用)$")
_NAME = r"[^\n]+?(?:\n[^\n]+?){0,4}?"


def read_flattened(
    section: Sequence[Line], part: Part, parties: Parties, year: int | None, captions: Captions
) -> Found:
    found = Found()
    lines = [printed for line in section if not line.cells for printed in line.as_printed()]
    starts = [(index, header) for index in range(len(lines)) if (header := _header_at(lines, index, part, year))]
    for line in lines[: starts[0][0]] if starts else ():
        captions.read(line)
    for (start, (labels, places, height)), (end, _) in pairwise([*starts, (len(lines), None)]):
        found.has_header = True
        _read_rows(lines[start + height : end], labels, places, part, parties, captions, found)
    return found


def _header_at(
    lines: Sequence[Line], index: int, part: Part, year: int | None
) -> tuple[list[str], dict[str, int], int] | None:
    """Its labels, the place of each column, and how many lines it has."""
    if not any(part.columns[part.name_key].header.are_in(label) for label in lines[index].first_labels):
        return None
    labels: list[str] = []
    height = 0
    for line in lines[index : index + _MOST_HEADER_LINES]:
        if height and not _is_of_a_header(line, part):
            break
        first, *others = line.text.split()
        wraps = labels and not _LABEL_END.search(fold(labels[-1]))
        labels = [*labels[:-1], labels[-1] + first, *others] if wraps else [*labels, first, *others]
        height += 1
    places = places_of(labels, part, year)
    return (labels, places, height) if part.is_met_by(places) and places.get(part.name_key) == 0 else None


def _is_of_a_header(line: Line, part: Part) -> bool:
    if len(line.text) > _LONGEST_HEADER_LINE or re.search(r"\d|公司$|公司 ", line.text):
        return False
    return all(fold(word) in _HEADER_TEXT or _LABEL_END.search(fold(word)) for word in line.text.split()) and (
        part.is_form or not _LABEL_END.search(line.text) or not line.text.endswith("人") or "负责" in line.text
    )


# The prescribed labels that are long enough to wrap. A piece of one is a piece of a header.
_HEADER_TEXT = """
    报告期末持股数量 报告期内增减变动情况 持有有限售条件的股份数量 持有无限售条件的股份数量 质押、标记或冻结情况 持股比例（%）
    任职状态 任期起始日期 任期终止日期 期初持股数（股） 本期增持股份数量（股） 本期减持股份数量（股） 其他增减变动（股）
    期末持股数（股） 股份增减变动的原因 在股东单位担任的职务 在其他单位担任的职务 在股东单位是否领取报酬津贴
    在其他单位是否领取报酬津贴 法定代表人/单位负责人 组织机构代码 主要经营业务 担保起始日 担保到期日 担保是否已经履行完毕
    获批的交易额度 是否超过交易额度 从公司获得的税前报酬总额 是否在公司关联方获取报酬 直接 间接 取得方式 国籍
    是否取得其他国家或地区居留权
"""


def _read_rows(
    lines: Sequence[Line],
    labels: list[str],
    places: dict[str, int],
    part: Part,
    parties: Parties,
    captions: Captions,
    found: Found,
) -> None:
    reach = _reach(places, part)
    keys = {place: key for key, place in reversed(places.items()) if place < reach}
    pattern = _row_pattern(keys, reach, len(labels), part)
    # If every line has a word for every column, nothing wraps.
    is_regular = not part.is_form and all(len(line.text.split()) == len(labels) for line in lines)
    index, is_at_start = 0, True
    while index < len(lines):
        text = "\n".join(line.text for line in lines[index : index + _MOST_ROW_LINES])
        match = pattern.match(text) if pattern and is_at_start else None
        if match and (is_regular or _has_whole_names(match, keys, part, parties)):
            cells = [(label, cell.replace("\n", "")) for label, cell in zip(labels, match.groups(), strict=False)]
            told = {key: place for place, key in keys.items() if _is_whole_cell(key, place, reach, part)}
            found.rows.append(PrintedRow(cells, told, lines[index].page, captions.given, captions.unit))
            index += match[0].count("\n")
            is_at_start = reach == len(labels)
        else:
            captions.read(lines[index])
            is_at_start = len(lines[index].text.split()) == len(labels)
        is_at_start = is_at_start or bool(_ROW_END.search(lines[index].text))
        index += 1
        if part.is_form and found.rows:
            return
    # Nothing tells how many rows there are, unless each line was one.
    if len(found.rows) != len(lines) and not part.is_form:
        found.doubts.append(lines[0].page if lines else None)


def _reach(places: dict[str, int], part: Part) -> int:
    """How many cells a row must have. Free text needs one more after it, to show where it ends."""
    needed = [min(places[key] for key in either.split("|") if key in places) for either in part.needs.split()]
    return max(needed) + 1 + (not part.is_form and "term_start" in places and places["term_start"] == max(needed) + 1)


def _row_pattern(keys: dict[int, str], reach: int, width: int, part: Part) -> re.Pattern[str] | None:
    """None where a lone figure could be of either of two columns."""
    if "indirect_stake" in part.columns:
        return None
    cells = [_NAME]
    for place in range(1, reach):
        kind = part.columns[keys[place]].kind if place in keys else None
        is_last = place == width - 1
        cells.append(_NAME if kind in NAMES else "[^\n]+" if is_last else kind.flattened if kind else r"\S+")
        if kind is PERCENT and any(earlier not in keys for earlier in range(place)):
            cells[-1] = r"\d+(?:\.\d+)?%"
    if part.is_form:
        return re.compile(r"(\S+(?:\n\S+){0,2}?)\s(?=\S{2,4}\s\d{4}\s?年)" if width > 2 else r"(\S+)$", re.M)
    return re.compile(r"\s".join(f"({cell})" for cell in cells) + ("" if "term_start" in keys.values() else r"(?!\S)"))


def _has_whole_names(match: re.Match[str], keys: dict[int, str], part: Part, parties: Parties) -> bool:
    for place, key in keys.items():
        if (kind := part.columns[key].kind) in NAMES and place < len(match.groups()):
            pieces = match[place + 1].split("\n")
            names = names_in("".join(pieces))
            if len(names) != 1 or (any(map(is_figure, match[place + 1].split())) and kind is PERSON):
                return False
            if any(_ROW_END.search(piece) for piece in pieces[:-1]):
                return False
            if not (parties.is_person(names[0]) if kind is PERSON else parties.is_whole(names[0])):
                return False
    return True


def _is_whole_cell(key: str, place: int, reach: int, part: Part) -> bool:
    """Of a date, only the beginning is matched."""
    return not key.startswith("term_") and not (part.is_form and place)
