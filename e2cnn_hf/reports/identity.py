"""Whose report it is, and for which year."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..text.names import is_generic, leading_full_name, name_key, tidy
from .lines import Line

COVER_LINES = 40
# A report introduces its issuer well before it speaks of other companies' names and codes.
OPENING_CHARACTERS = 15_000

_FULL_NAME_FIELD = re.compile(r"(?:中文名称|中文全称|注册中文名称|公司名称)\s{0,9}[:：]?\s{0,9}(.{4,60})")
_SHORT_NAME_FIELD = re.compile(
    r"(?:中文|股票|证券|公司|A\s?股)简称(?:[及和]代码)?\s{0,9}[:：]?\s{0,9}“?((?:\*?ST\s?)?[^\W_]{2,8}?(?: ?[ABＡＢ])?)"
    r"(?=[^\w]|$|股票代码|证券代码|公告编号|上市地)"
)
_CODE_FIELD = re.compile(
    r"(?:(?:股票|证券|公司|A\s?股)代码\s{0,9}[:：为]?|简称[及和]代码[:：]?\D{1,12}?)\s{0,9}(\d{6})(?!\d)"
)
_CODE_IN_PASSING = re.compile(r"[(（][^()（）]{0,30}?(?:股票|证券)代码\s?[:：为]?\s?“?(\d{6})(?!\d)")
_FIELD_LABEL = re.compile("代码|简称|名称|交易所|上市|股票|^[ABH] ?股$")
_YEAR = r"((?:19|20)\d\d|[二一][〇○零OＯ0九][〇○零OＯ0一二三四五六七八九]{2})"
_REPORT_YEAR = re.compile(rf"{_YEAR}年?(?:年度|半年度|第?[一三]季度|中期)报告|{_YEAR}年?年报")
_DATE_LINE = re.compile(rf"(?:[^\W\d]{{2,6}}[:：])?{_YEAR}年.{{1,2}}月(?:.{{0,3}}日)?")
_DIGITS = str.maketrans("〇○零OＯ一二三四五六七八九", "00000123456789")


@dataclass
class Issuer:
    full_name: str | None = None
    short_names: list[str] = field(default_factory=list)
    stock_code: str | None = None

    @property
    def name(self) -> str | None:
        """What 公司 is replaced with."""
        return next(iter(self.short_names), self.full_name)

    def is_called(self, name: str) -> bool:
        return name_key(name) in {name_key(own) for own in (self.full_name, self.stock_code, *self.short_names) if own}


def find_issuer(lines: Sequence[Line], glossary: dict[str, str]) -> Issuer:
    opening = "\n".join(line.text for line in lines[:OPENING_CHARACTERS])[:OPENING_CHARACTERS]
    by_field = (leading_full_name(match[1]) for match in _FULL_NAME_FIELD.finditer(opening) if "中文" in match[0][:6])
    by_glossary = (glossary[word] for word in ("本公司", "公司", "本行", "本集团") if word in glossary)
    full_name = next(filter(None, [*by_field, *by_glossary, _cover_name(lines)]), None)

    # A code or short name in brackets within a sentence is some other company's.
    fields = "\n".join(
        line for line in opening.split("\n") if not re.search(r"[^\W_][(（][^)）]{0,30}(?:代码|简称)", line)
    )
    stated = [tidy(match[1]) for match in _SHORT_NAME_FIELD.finditer(fields) if not _FIELD_LABEL.search(match[1])]
    defined = [short for short, full in glossary.items() if full_name and name_key(full) == name_key(full_name)]
    # 万科A is the share, and the report says 万科.
    stated = [form for name in stated[:3] for form in (re.sub("(?<=[一-鿿])[ABＡＢ]$", "", name), name)]
    names = [name for name in [*stated, *defined] if not is_generic(name)]
    code = match[1] if (match := _CODE_FIELD.search(fields)) else None
    return Issuer(full_name, list(dict.fromkeys(names)), code)


def stock_codes(sentences: Sequence[str]) -> list[tuple[str, str]]:
    """Each code given in brackets, after the words that lead up to the bracket."""
    return [
        (tidy(sentence[max(match.start() - 50, 0) : match.start()]), match[1])
        for sentence in sentences
        for match in _CODE_IN_PASSING.finditer(sentence)
    ]


def find_year(lines: Sequence[Line]) -> int | None:
    """The year that a periodic report covers, or else the year in which the filing is dated."""
    packed = ["".join(line.text.split()) for line in (*lines[:COVER_LINES], *lines[-COVER_LINES:])]
    titles = (_REPORT_YEAR.search(text) for text in packed[:COVER_LINES] if not re.search("[，。]", text))
    match = next(filter(None, [*titles, *map(_DATE_LINE.fullmatch, packed)]), None)
    return int(next(filter(None, match.groups())).translate(_DIGITS)) if match else None


def _cover_name(lines: Sequence[Line]) -> str | None:
    """Of the names that start a line on the cover, the one that does so most often in the running headers."""
    on_cover = [name for line in lines[:COVER_LINES] if (name := leading_full_name(line.text))]
    on_cover = [name for name in on_cover if name.endswith("公司") and not re.search("^本|关于|的", name)]
    counts = Counter(name for line in lines for name in on_cover[:2] if line.text.startswith(name))
    return max(on_cover[:2], key=lambda name: counts[name] >= 3, default=None)
