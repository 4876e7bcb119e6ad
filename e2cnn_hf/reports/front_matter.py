"""A document as one run of entries, in which its cover and its forms read alike whatever the file's format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile
from operator import attrgetter

from ..documents.document import Document, Table
from ..text.names import any_of, fold_in_place
from .glossary import MEANS

# A cover is no longer than this, in entries.
LONGEST_COVER = 40
# An exchange prints these above or below a filing's title, so the cover goes on after them.
_NOTICES = """
    概不负责 结算所有限公司及 不发表任何声明 不负任何责任 承担任何责任 并不构成 仅供参考 投资风险 法律效力 虚假记载
    真实、准确 阁下如
"""
_NOTICE = re.compile(any_of(_NOTICES))
_END_OF_COVER = re.compile(any_of("目录 释义 重要提示 重要内容提示 contents"))
_SENTENCE_END = re.compile("[。！？]")
# Of one entry, no more is looked at.
_LONGEST_ENTRY = 400


@dataclass
class Entry:
    """A heading, a paragraph, or a table's row with tabs between its cells."""

    text: str

    @cached_property
    def folded(self) -> str:
        """With the offsets of `text`."""
        return fold_in_place(self.text)

    @cached_property
    def packed(self) -> str:
        """Folded, and without spaces."""
        return self.folded.replace(" ", "")

    @property
    def is_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.text))

    @property
    def is_of_a_glossary(self) -> bool:
        return bool(MEANS.search(self.text))


@dataclass
class FrontMatter:
    """`headers` are the running headers and footers."""

    entries: list[Entry]
    headers: list[Entry]

    @classmethod
    def of(cls, document: Document) -> "FrontMatter":
        return cls(list(_entries(document)), [Entry(text[:_LONGEST_ENTRY]) for text in document.furniture])

    @cached_property
    def opening(self) -> list[Entry]:
        """Where the cover is, and what follows a short one."""
        return self.entries[:LONGEST_COVER]

    @cached_property
    def cover(self) -> list[Entry]:
        """What stands before the contents or the first sentence."""
        return list(takewhile(_may_be_on_a_cover, _without_notices(self.opening)))


def _entries(document: Document) -> Iterator[Entry]:
    for block in document.blocks:
        if isinstance(block, Table):
            for _, cells in groupby(sorted(block.cells, key=attrgetter("row", "column")), attrgetter("row")):
                # A cell's further items are entries of their own.
                items = "\t".join(cell.text for cell in cells if cell.text).split("\n")
                yield from (Entry(_shortened(item)) for item in items if item)
        else:
            yield Entry(_shortened(block.text))


def _shortened(text: str) -> str:
    """Only a sentence runs so long."""
    return text if len(text) <= _LONGEST_ENTRY else f"{text[:_LONGEST_ENTRY]}。"


def _without_notices(entries: Sequence[Entry]) -> Iterable[Entry]:
    return (entry for entry in entries if not _NOTICE.search(entry.packed))


def _may_be_on_a_cover(entry: Entry) -> bool:
    return not (entry.is_sentence or entry.is_of_a_glossary or _END_OF_COVER.fullmatch(entry.packed.rstrip("：")))
