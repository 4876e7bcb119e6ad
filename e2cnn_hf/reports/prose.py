"""The prose of a document, from its paragraphs and its tables' cells: as sentences, and as the model's passages."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from ..documents.cleaning import HAN
from ..documents.document import Document, Heading, Paragraph, Table
from ..documents.headings import numbering_level, without_numbering
from ..documents.wrapping import is_ended
from ..text.folding import fold
from ..text.names import any_of, leading_person, name_key
from ..text.passages import split_passages
from ..text.sentences import split_sentences
from .described_companies import company_described

# In Chinese characters. Anything shorter is a label, a heading or a cell.
_SHORTEST_SENTENCE = 4
_SHORTEST_UNENDED = 12
_SHORTEST_UNENDED_WITH_NUMBER = 45
_SHORTEST_UNENDED_CELL = 30
_PROSE_MARK = re.compile("[，。；！？]")
# Symbol fonts keep their bullets at private code points.
_BULLET = re.compile(r"^\s*(?:[•●◆■➢\uf000-\uf0ff]\s*)?")
_UNIT_NOTE = re.compile(r"[(（]除.{2,12}外，.{0,30}(?:[单單]位|列示)[^，。]{0,16}[)）]")

_BIOGRAPHY = re.compile(
    any_of("历任 曾任 现任 兼任 担任 出任 任职 就职 至今 年生 出生 学历 毕业 国籍 学位 获委任 加入")
)
_LONGEST_NAME_HEADING = 30
_LAST_NAME_COLUMN = 5
# 张先生 is whoever was named before.
_SURNAME_ONLY = re.compile(".(?:先生|女士|小姐|博士|教授)")


class Sentence(NamedTuple):
    """`page` and `line` are where it begins. In a table, `line` is where the table does."""

    text: str
    page: int | None
    line: int | None


class Prose(NamedTuple):
    """A paragraph, also of a cell. `subject` is whom it describes, if only the row or the heading says so."""

    paragraph: Paragraph
    subject: str | None = None


def prose_of(document: Document) -> Iterator[Prose]:
    person = None
    for block in document.blocks:
        if isinstance(block, Table):
            person = None
            yield from _in_cells(block)
        elif isinstance(block, Heading) or not _is_prose(block.text) or block.role == "row":
            person = _person_headed(block.text)
        elif block.role == "prose":
            if _opens_with_a_person(block.text) or not _is_biography(block.text):
                person = None
            yield Prose(block, person)


def sentences_of(prose: Iterable[Prose]) -> list[Sentence]:
    return [sentence for paragraph, _ in prose for sentence in _split(paragraph, split_sentences)]


def passages_of(prose: Iterable[Prose]) -> list[Sentence]:
    return [
        passage._replace(text=f"{subject}：{passage.text}") if subject and not _names(passage, subject) else passage
        for paragraph, subject in prose
        for passage in _split(paragraph, split_passages)
    ]


def _split(paragraph: Paragraph, spans_of: Callable[[str], Iterable[tuple[int, int]]]) -> Iterator[Sentence]:
    for start, end in spans_of(paragraph.text):
        text = _BULLET.sub("", paragraph.text[start:end])
        if _is_prose(text.rstrip()):
            passed = bisect_right(paragraph.breaks, end - len(text), key=attrgetter("offset"))
            place = paragraph.breaks[passed - 1] if passed else paragraph
            yield Sentence(text.rstrip(), place.page, place.line)


def _is_prose(text: str) -> bool:
    if not _PROSE_MARK.search(text) or _UNIT_NOTE.fullmatch(text):
        return False
    if is_ended(text) or "。" in text:
        return _has_characters(text, _SHORTEST_SENTENCE)
    if numbering_level(text):  # A long heading, or an entry of the contents with its page.
        return _has_characters(text, _SHORTEST_UNENDED_WITH_NUMBER) and not text[-1].isdigit()
    return _has_characters(text, _SHORTEST_UNENDED)


def _has_characters(text: str, count: int) -> bool:
    return len(list(islice(HAN.finditer(text), count))) == count


def _in_cells(table: Table) -> Iterator[Prose]:
    rows = None
    for cell in table.cells:
        if _is_prose_cell(cell.text):
            rows, person = rows or table.rows, None
            if _is_biography(cell.text):
                earlier = rows[cell.row][: min(cell.column, _LAST_NAME_COLUMN)]
                person = next(filter(None, map(_person_headed, earlier)), None)
            subject = person or company_described(rows, cell.row, cell.column)
            for text in cell.text.split("\n"):
                yield Prose(Paragraph(text, page=cell.page or table.page, line=table.line), subject)


def _is_prose_cell(text: str) -> bool:
    """Cells often do without a last full stop."""
    return "。" in text or (bool(_PROSE_MARK.search(text)) and _has_characters(text, _SHORTEST_UNENDED_CELL))


def _is_biography(text: str) -> bool:
    return bool(_BIOGRAPHY.search(fold(text)))


def _person_headed(text: str) -> str | None:
    """Whom a cell or a short heading names, such as 1、张三先生 or 张三 董事长."""
    return leading_person(without_numbering(text)) if len(text) <= _LONGEST_NAME_HEADING else None


def _opens_with_a_person(text: str) -> bool:
    text = without_numbering(text)
    return bool(leading_person(text)) and not _SURNAME_ONLY.match(text)


def _names(passage: Sentence, subject: str) -> bool:
    return name_key(subject) in name_key(passage.text)
