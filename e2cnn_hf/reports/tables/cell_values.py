"""What a cell of each kind of column holds. A cell that cannot be read for certain raises a ValueError."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ...text.folding import fold
from ...text.names import any_of, tidy
from .footnote_marks import without_marks
from .places import city_of
from .units import Unit, unit_of

_BLANK = re.compile(f"[-–—－―/／\\\\_.。]*|{any_of('无 无。 不适用 未知 不涉及 n/a')}")
_NUMBER = r"\d+(?:\.\d+)?"
_GROUPED = r"\d{1,3}(?:[,，]\d{3})+(?:\.\d+)?"
_PERCENT = re.compile(f"(-?{_NUMBER})%?")
_AMOUNT = re.compile(
    rf"(?P<before>[^\d（-]{{0,8}})(?P<number>-?(?:{_GROUPED}|{_NUMBER})|（[\d，.]+）)(?P<after>[^\d%]{{0,8}})"
)
_DATE = re.compile(r"((?:19|20)\d\d)(?:[年./-](\d\d?)(?:[月./-](\d\d?)(?!\d))?)?")
_GOES_ON = re.compile(f"{any_of('至今 换届 届满 现在 长期 股东大会 股东会 起任 起担任')}|[~～—–至起/-]$")
_POSTS = """
    董事长 副董事长 常务副董事长 董事 执行董事 非执行董事 独立董事 监事 职工监事 总经理 副总经理 常务副总经理 总裁
    副总裁 财务总监 财务负责人 董事会秘书 总工程师 总会计师 行长 副行长
"""
_POST = re.compile(any_of(_POSTS))
_LONGEST_BUSINESS = 30


@dataclass(frozen=True)
class Kind:
    """`read` takes a cell and the table's unit. `flattened` is its pattern in a line of text, which has no cells.

    If `is_vital`, a cell that cannot be read costs its row, and otherwise only its value.
    """

    read: Callable[[str, Unit | None], Any]
    flattened: str = r"\S+"
    is_vital: bool = False


def is_blank(cell: str) -> bool:
    return bool(_BLANK.fullmatch(fold(cell)))


def _text(cell: str, _: Unit | None) -> str:
    return tidy(cell.replace("\n", "、" if is_list(cell) else " "))


def is_list(cell: str) -> bool:
    return "\n" in cell and not re.search("[，。、；]\n", cell)


def _percent(cell: str, _: Unit | None) -> float:
    if not (found := _PERCENT.fullmatch(fold(without_marks(cell)))):
        raise ValueError(f"{cell} is no percentage")
    return float(found[1])


def _scaled(cell: str, unit: Unit | None) -> tuple[Decimal, Unit | None]:
    if not (found := _AMOUNT.fullmatch(fold(without_marks(cell)))):
        raise ValueError(f"{cell} is no amount")
    number = Decimal(re.sub("[，）]", "", found["number"]).replace("（", "-"))
    return number, unit_of(found["before"] + found["after"], within=unit)


def _yuan(cell: str, table_unit: Unit | None) -> float | None:
    """A sum in another currency has no value in yuan."""
    number, unit = _scaled(cell, table_unit)
    if unit is None:
        raise ValueError("its unit is not stated")
    return float(number * unit.size) if unit.is_yuan else None


def _shares(cell: str, table_unit: Unit | None) -> int:
    """Of several, the largest: the same shares may be both pledged and frozen."""
    lines = [cell] if re.fullmatch(_GROUPED, cell.replace("\n", "")) else cell.split("\n")
    counts = (_scaled(line, table_unit) for line in lines if not is_blank(line))
    return max(int(number * (unit.shares if unit else 1)) for number, unit in counts)


def _dates(cell: str) -> list[str]:
    """As ISO 8601 has them, each as exact as it is printed."""
    found = _DATE.findall(fold(cell.replace("\n", "；")))
    return ["-".join(part.zfill(2) for part in parts if part) for parts in found]


def _start(cell: str, _: Unit | None) -> str | None:
    return min(_dates(cell), default=None)


def _end(cell: str, _: Unit | None) -> str | None:
    return None if _GOES_ON.search(fold(cell)) else max(_dates(cell), default=None)


def _end_of_span(cell: str, unit: Unit | None) -> str | None:
    """Each line is a term, and all must have ended."""
    is_ended = all(len(_dates(line)) % 2 == 0 for line in cell.split("\n"))
    return _end(cell, unit) if is_ended else None


def _sex(cell: str, _: Unit | None) -> str:
    if fold(cell) not in ("男", "女", "男性", "女性"):
        raise ValueError(f"{cell} is no sex")
    return fold(cell)[0]


def _age(cell: str, _: Unit | None) -> int:
    return int(fold(cell).removesuffix("岁"))


def _year(cell: str, unit: Unit | None) -> int:
    return int((_start(cell, unit) or "")[:4])


def _posts(cell: str, unit: Unit | None) -> str | None:
    """A narrow cell runs its posts together, as in 董事总经理."""
    text = without_marks(_text(cell, unit))
    if fold(text).startswith(("见上", "见前", "详见", "参见", "同上")):
        return None
    posts = _POST.findall(text)
    return "、".join(posts) if "".join(posts) == text else text


def _business(cell: str, unit: Unit | None) -> str | None:
    """A licence's whole scope is no name for a business."""
    text = without_marks(tidy(cell)).rstrip("。；")
    return text if len(text) <= _LONGEST_BUSINESS else None


TEXT = Kind(_text)
PERCENT = Kind(_percent, rf"{_NUMBER}%?", is_vital=True)
YUAN = Kind(_yuan, r"\d[\d,]*\.\d\d", is_vital=True)
SHARES = Kind(_shares, r"-?\d[\d,]*")
_FLATTENED_DATE = r"\d{4}(?:\s?年|[./-]\d)"
START = Kind(_start, _FLATTENED_DATE)
END = Kind(_end, _FLATTENED_DATE)
END_OF_SPAN = Kind(_end_of_span, _FLATTENED_DATE)
AGE = Kind(_age, r"\d\d")
YEAR = Kind(_year, _FLATTENED_DATE)
SEX = Kind(_sex, "[男女]", is_vital=True)
STATUS = Kind(_text, "现任|离任|任免")
NATURE = Kind(_text, r"\S{0,6}(?:法人|自然人)|其他|国家|未知")
_FLATTENED_POST = r"[^\d\s]+(?:\s[^\d\s]+){0,3}?(?<!、)"
# Elsewhere, 董事总经理 is one post: a managing director.
POST = Kind(lambda cell, unit: without_marks(_text(cell, unit)), _FLATTENED_POST)
OWN_POSTS = Kind(_posts, _FLATTENED_POST)
PLACE = Kind(lambda cell, _: city_of(cell))
BUSINESS = Kind(_business)

# Names are read with the report's glossary at hand, so here they stay as they are.
PERSON = Kind(lambda cell, _: cell, is_vital=True)
ORGANISATION = Kind(lambda cell, _: cell, is_vital=True)
PARTY = Kind(lambda cell, _: cell, is_vital=True)
FIGURES = (PERCENT, YUAN)
NAMES = (PERSON, ORGANISATION, PARTY)
