"""The unit of a table's sums and shares, as a cell, a header or a caption states it."""

import re
from dataclasses import dataclass, replace

from ...text.names import any_of

_SIZES = {"": 1, "千": 10**3, "万": 10**4, "百万": 10**6, "千万": 10**7, "亿": 10**8}
_SIZE = any_of(_SIZES)
_FOREIGN = any_of("""
    美元 美金 港元 港币 欧元 日元 韩元 英镑 澳元 加元 新元 新加坡元 澳门元 台币 泰铢 卢布 卢比 林吉特 法郎 克朗 越南盾
    印尼盾 比索 索尔 雷亚尔 兰特 福林 usd hkd eur jpy gbp $ € £
""")
_MONEY = re.compile(f"({_SIZE})(?:元|人民币元|{_FOREIGN})|^({_SIZE})$")
_SHARES = re.compile(f"({_SIZE})股")
_CAPTION = re.compile(f"(?:单位|币种)均?[：为]|^（?人民币{_SIZE}元|金额均?以人民币")
_IN_BRACKETS = re.compile(
    f"(?<=（)(?:单位：)?(?:人民币：?)?(?:{_SIZE}(?:元|股|{_FOREIGN})|[千万亿])(?=）)|[（/]{_SIZE}元$"
)
_FOR_THE_NOTES = re.compile("除.{2,12}外，.{0,12}(?:单位|金额)|财务附注中报表的单位")
_LONGEST_CAPTION = 60


@dataclass(frozen=True)
class Unit:
    size: int = 1
    is_yuan: bool = True
    shares: int = 1


def unit_of(words: str, within: Unit | None = None) -> Unit | None:
    """What folded `words` leave unsaid is as in `within`."""
    unit = within
    if words and (money := _MONEY.search(words)):
        unit = replace(unit or Unit(), size=_SIZES[money[1] or money[2] or ""])
    if shares := _SHARES.search(words):
        unit = replace(unit or Unit(), shares=_SIZES[shares[1]])
    if unit and "人民币" in words:
        return replace(unit, is_yuan=True)
    return replace(unit or Unit(), is_yuan=False) if re.search(_FOREIGN, words) else unit


def unit_in_caption(folded: str) -> Unit | None:
    found = _CAPTION.search(folded) if len(folded) <= _LONGEST_CAPTION else None
    return unit_of(folded[found.start() :]) if found else unit_in_header(folded[-_LONGEST_CAPTION:], None)


def unit_in_header(folded: str, within: Unit | None) -> Unit | None:
    found = _IN_BRACKETS.search(folded)
    return unit_of(found[0], within) if found else within


def unit_for_the_notes(folded: str) -> Unit | None:
    """As in （除特别注明外，金额单位为人民币元）."""
    found = _FOR_THE_NOTES.search(folded) if len(folded) <= 2 * _LONGEST_CAPTION else None
    return unit_of(folded[found.end() :]) if found else None
