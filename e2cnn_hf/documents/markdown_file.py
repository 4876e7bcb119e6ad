"""Reads Markdown, as MinerU and other converters write it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from markdown_it.token import Token

from ..files import with_plain_line_ends
from .assembly import document_of
from .document import Document, Table
from .formulas import without_formulas
from .grid import MarkedCell, table_of
from .limits import MAX_TEXT_BYTES, Allowance, Budget
from .markdown_rules import MAX_NESTING, block_parser, inline_parser, is_ruler
from .page_numbers import is_page_number
from .pieces import Content, Kind, Piece, lines_of, pieces_of
from .web_page import content_of_html

# The parser holds a line's tokens in memory, a thousand bytes for each mark.
MAX_MARKS = 500_000

_EMBEDDED_IMAGE = re.compile(r"data:image/[\w.+-]{1,20};base64,[A-Za-z0-9+/=]+")
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -] .*\n)*){1,50}---\n")
_INLINE_MARKUP = re.compile(r"[*_`\[<&\\]|~~")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
# The star of *ST远航, of 3*5 and of a masked number is no emphasis.
_LITERAL_STARS = re.compile(r"(?<![\\*])\*(?=ST)|(?<=\d)\*+(?=\d)")
# CommonMark leaves these where a Chinese mark stands just inside them.
_LEFTOVER_BOLD = re.compile(r"(?<!\*)\*\*(?![\s*\d、，。；）])([^*]{1,200})\*\*(?!\*)")
_FOOTNOTE = re.compile(r"\[\^[^\[\]\s]{1,20}\]:?")


def read_markdown(text: str) -> Document:
    text = _EMBEDDED_IMAGE.sub("", with_plain_line_ends(text))
    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)
    # Converters pad their tables with spaces, so the source may be longer than its text.
    Allowance(MAX_TEXT_BYTES, "characters").spend(len(text))
    Budget().lines.spend(text.count("\n"))
    return document_of(list(_Reader().content_of(text)))


class _Reader:
    def __init__(self) -> None:
        self._blocks, self._inlines, self._budget = block_parser(), inline_parser(), Budget()
        self._marks = Allowance(MAX_MARKS, "marks of Markdown")

    def content_of(self, text: str) -> Iterator[Piece | Table]:
        tokens = self._blocks.parse(text)
        for index, token in enumerate(tokens):
            line = token.map[0] + 1 if token.map else 1
            if token.level + 1 >= MAX_NESTING:  # The parser has passed over what lies deeper.
                raise ValueError(f"its lists or quotations are nested too deep, at line {line}. Save it as text.")
            if token.type == "inline":
                yield from self._text_block(token.content, line, tokens[max(index - 2, 0) : index])
            elif token.type == "pipe_table":
                yield from self._pipe_table(token.content, line)
            elif token.type == "html_block":
                yield from self._html(token.content, line)
            elif token.type == "fence" and token.info.strip() == "html":
                yield from self._html(token.content, line + 1)
            elif token.type == "fence":
                yield from pieces_of(token.content, "line", self._budget, first_line=line + 1)

    def _text_block(self, source: str, line: int, openings: Sequence[Token]) -> Iterator[Piece]:
        kind: Kind = "footnote" if (mark := _FOOTNOTE.match(source)) and mark[0].endswith(":") else "paragraph"
        text, rank = self._plain(source), None
        # Converters head each page with its number, and a rule under a paragraph makes a heading of it.
        if openings[-1].type == "heading_open" and "\n" not in source and not is_page_number(text):
            kind, rank = "heading", int(openings[-1].tag.removeprefix("h"))
        if (item := openings[0]).type == "list_item_open" and item.info:
            text = f"{item.info}{item.markup} {text}"
        return pieces_of(text, kind, self._budget, first_line=line, rank=rank)

    def _pipe_table(self, source: str, line: int) -> Iterator[Table]:
        """A ruler after the first row begins another table, with the row above it."""
        lines = source.split("\n")
        starts = sorted({0, *(i - 1 for i, text in enumerate(lines) if i > 2 and is_ruler(text) and "--" in text)})
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
            rows = [row for i, row in enumerate(lines[start:end]) if i != 1 or not is_ruler(row)]
            yield table_of([self._cells(row) for row in rows], self._budget, line + start)

    def _cells(self, row: str) -> list[MarkedCell]:
        self._budget.cells.spend(row.count("|"))
        texts = _CELL_BORDER.split(row.strip().removeprefix("|").removesuffix("|"))
        return [MarkedCell(list(pieces_of(self._plain(text.strip()), "paragraph", self._budget))) for text in texts]

    def _html(self, html: str, line: int) -> Content:
        content = content_of_html(without_formulas(html), self._budget)
        return [replace(item, line=line) if isinstance(item, Table) else item._replace(number=line) for item in content]

    def _plain(self, source: str) -> str:
        """Without its inline markup."""
        source = without_formulas(source)
        if not (marks := _INLINE_MARKUP.subn("", source)[1]):
            return source
        self._marks.spend(marks)
        source = _LITERAL_STARS.sub(lambda stars: r"\*" * len(stars[0]), _FOOTNOTE.sub("", source))
        content = content_of_html(self._inlines.renderInline(source), Budget())
        return _LEFTOVER_BOLD.sub(r"\1", "\n".join(lines_of(content)))
