"""The level that a heading's numbering gives it, and the headings above each block."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from .document import Heading, Paragraph, Table

_NUMERAL = "[一二三四五六七八九十]{1,3}"
# Outermost first, as filings nest them.
_NUMBERINGS = (
    rf"第\s?(?:{_NUMERAL}|\d{{1,2}})\s?(?:[章节節]|部分)",  # 第一节
    rf"{_NUMERAL}\s?[、.．]|\d{{1,2}}\.\d{{1,2}}\s(?![\d%万萬亿億千百元港美欧吨股个個倍年月])",  # 一、 and 3.6
    rf"[(（]\s?{_NUMERAL}\s?[)）]|\d{{1,2}}(?:\.\d{{1,2}}){{2,3}}(?![\d%])",  # （一） and 3.6.1
    r"\d{1,3}\s?(?:、(?!\s?\d{1,3}(?!\d))|[.．](?!\d))",  # 1、 but not 1、2
    r"[(（]\s?\d{1,2}\s?[)）]",  # （1）
    r"\d{1,2}[)）]",  # 1）
    r"[①-⑳]|[(（][a-zA-Z]{1,3}[)）]",
)
_NUMBERING = re.compile("|".join(f"({numbering})" for numbering in _NUMBERINGS))
# For a heading with neither a number nor a known rank. It stands under all others, so that it ends no section.
LOWEST_LEVEL = len(_NUMBERINGS) + 1
LONGEST_HEADING = 60
_DECIMAL = re.compile(r"^\d{1,2}\.\d{1,2}(?![\d.\s])")
_SENTENCE_MARK = re.compile(r"[。；！？;]|[，,：:、.．]$")


def numbering_level(text: str) -> int | None:
    """From 1 for 第一节, through 一、, （一）, 1、, （1） and 1）, to ①. None if the text is not numbered."""
    return numbering.lastindex if (numbering := _NUMBERING.match(text)) else None


def marked_level(heading: str) -> int:
    """The level of what is known to be a heading, so that 3.6风险管理 cannot be a figure."""
    return numbering_level(_DECIMAL.sub(r"\g<0> ", heading)) or LOWEST_LEVEL


def without_numbering(text: str) -> str:
    return text[numbering.end() :].lstrip(" \t.．、") if (numbering := _NUMBERING.match(text)) else text


def heading_level(text: str) -> int | None:
    """The level of a whole paragraph that only its words show to be a heading: numbered, short, and no sentence."""
    if len(text) > LONGEST_HEADING or _SENTENCE_MARK.search(text) or not without_numbering(text)[:1]:
        return None
    return numbering_level(text)


def with_heading_paths(blocks: Iterable[Heading | Paragraph | Table]) -> Iterator[Heading | Paragraph | Table]:
    above: list[Heading] = []
    path: tuple[str, ...] = ()
    for block in blocks:
        if isinstance(block, Heading):
            above = [heading for heading in above if heading.level < block.level]
            path = tuple(heading.text for heading in above)
        yield replace(block, headings=path)
        if isinstance(block, Heading):
            above.append(block)
            path = (*path, block.text)
