"""From the pieces of a file without positions to its document: text, Markdown, HTML and Word all end here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from .cleaning import closed_up
from .document import Document, Heading, Paragraph, Table
from .headings import LOWEST_LEVEL, heading_level, marked_level
from .line_lengths import Margin
from .page_numbers import printed_pages
from .pieces import Content, Piece
from .prose_marks import end_of_tick_boxes, has_prose_marks, is_caption, is_row, is_row_of_values
from .running_lines import without_furniture
from .table_joining import with_tables_joined
from .wrapping import Line, is_ended, joined_paragraph, joined_text

_RUNNING_TEXT = ("line", "paragraph")
# If this share of the headings have one rank, a converter gave it to all, whatever their level.
_ONE_RANK_SHARE = 0.9
# Recognised text has a space every few characters. In other prose, one between Chinese characters is rare.
_FEWEST_WORD_SPACES = 2


def document_of(content: Content) -> Document:
    content, furniture = without_furniture(*_with_pages(content))
    content = list(_with_kinds(_without_word_spaces(content)))
    return Document(list(with_tables_joined(_blocks(content))), furniture)


def _with_pages(content: Content) -> tuple[Content, set[int]]:
    """With the pages that it prints, unless the file marks them in another way, and the places of their numbers."""
    pages, numbers = printed_pages([_text_of(item) for item in content])
    if not numbers or any(item.page for item in content):
        return content, set()
    return [_on_page(item, page) for item, page in zip(content, pages, strict=True)], numbers


def _text_of(item: Piece | Table) -> str:
    return item.text if isinstance(item, Piece) else "|" + "|".join(cell.text for cell in item.cells)


def _on_page(item: Piece | Table, page: int | None) -> Piece | Table:
    if isinstance(item, Piece):
        return item._replace(page=page)
    return replace(item, page=page, cells=tuple(replace(cell, page=page) for cell in item.cells))


def _running_text(content: Content) -> list[str]:
    return [item.text for item in content if isinstance(item, Piece) and item.kind in _RUNNING_TEXT]


def _without_word_spaces(content: Content) -> Content:
    """Where OCR put spaces between the words of the prose, they part no cells."""
    prose = list(filter(has_prose_marks, _running_text(content)))
    spaced = sum(len(line) - len(closed_up(line)) >= _FEWEST_WORD_SPACES and not is_row(line) for line in prose)
    if 2 * spaced <= len(prose):
        return content
    return [
        item if isinstance(item, Table) or is_row_of_values(item.text) else item._replace(text=closed_up(item.text))
        for item in content
    ]


def _with_kinds(content: Content) -> Iterator[Piece | Table]:
    """Tells the rows and captions that no markup shows, and the sentences that a converter took for headings."""
    for item in content:
        if isinstance(item, Table) or (item.kind not in _RUNNING_TEXT and not _is_false_heading(item)):
            yield item
        elif end := end_of_tick_boxes(item.text):
            yield item._replace(text=item.text[:end].strip(), kind="row")
            if rest := item.text[end:].strip():
                yield item._replace(text=rest, kind="paragraph" if has_prose_marks(rest) else "row")
        elif is_caption(item.text):
            yield item._replace(kind="caption")
        elif is_row(item.text) and not _is_numbered_heading(item.text):
            yield item._replace(kind="row")
        else:
            yield item._replace(kind="paragraph") if item.kind == "heading" else item


def _is_false_heading(piece: Piece) -> bool:
    """One without a rank is a converter's guess, and a comma is enough to doubt it."""
    is_sentence = piece.text.endswith(("。", "；")) or (piece.rank is None and has_prose_marks(piece.text))
    return piece.kind == "heading" and is_sentence


def _is_numbered_heading(line: str) -> bool:
    """As 第一节 释义, whose one gap parts no cells."""
    return len(line.split()) <= 2 and bool(heading_level(line)) and not is_row_of_values(line)


def _blocks(content: Content) -> Iterator[Heading | Paragraph | Table]:
    levels = _Levels([item for item in content if isinstance(item, Piece) and item.kind == "heading"])
    for group in _grouped(content, Margin.of(_running_text(content))):
        if isinstance(group, Table):
            yield group
            continue
        first, text = group[0], joined_text(piece.text for piece in group)
        if level := levels.of(first._replace(text=text)):
            yield Heading(text, level, page=first.page, line=first.number)
        else:
            lines = [Line(piece.text, piece.page, piece.number) for piece in group]
            role = first.kind if first.kind in ("row", "caption", "footnote") else "prose"
            yield joined_paragraph(lines, role)


def _grouped(content: Iterable[Piece | Table], margin: Margin) -> Iterator[list[Piece] | Table]:
    """The pieces of each block. A caption or footnote that interrupts a sentence comes after its paragraph."""
    paragraph: list[Piece] = []
    asides: list[list[Piece]] = []
    for item in content:
        if isinstance(item, Piece) and paragraph:
            if item.kind in _RUNNING_TEXT and margin.runs_on(paragraph, item.text):
                paragraph.append(item)
                continue
            if item.kind in ("caption", "footnote") and _is_mid_sentence(paragraph):
                asides.append([item])
                continue
        yield from filter(None, [paragraph, *asides])
        paragraph, asides = [], []
        if isinstance(item, Piece) and item.kind in _RUNNING_TEXT:
            paragraph = [item]
        else:
            yield item if isinstance(item, Table) else [item]
    yield from filter(None, [paragraph, *asides])


def _is_mid_sentence(paragraph: Sequence[Piece]) -> bool:
    last = paragraph[-1].text
    return not is_ended(last) and (len(paragraph) > 1 or has_prose_marks(last))


class _Levels:
    """Gives headings their level: by the markup's ranks where those tell anything, and else by their numbering."""

    def __init__(self, headings: Sequence[Piece]) -> None:
        ranks = Counter(heading.rank for heading in headings if heading.rank)
        numberings = [(marked_level(heading.text), heading.rank) for heading in headings if heading.rank]
        mostly_numbered = 2 * sum(level < LOWEST_LEVEL for level, _ in numberings) >= len(numberings)
        has_one_rank = max(ranks.values(), default=0) >= _ONE_RANK_SHARE * ranks.total()
        self._rank_of_numbering = dict(numberings)
        has_numbered_chapters = 1 in self._rank_of_numbering
        self._by_rank = not (has_one_rank and (mostly_numbered or has_numbered_chapters))
        self._lowest_rank = max(ranks, default=0)

    def of(self, piece: Piece) -> int | None:
        """None if it is no heading."""
        if piece.kind == "heading":
            level = marked_level(piece.text)
        elif piece.kind not in _RUNNING_TEXT or not (level := heading_level(piece.text) or 0):
            return None
        if not self._by_rank:
            return level
        return piece.rank or self._rank_of_numbering.get(level) or self._lowest_rank + level
