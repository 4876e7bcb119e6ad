"""Reads a text file."""

from collections.abc import Iterator

from ..files import with_plain_line_ends
from .assembly import document_of
from .document import Document
from .limits import Budget
from .line_lengths import Margin
from .pieces import Piece, pieces_of


def read_plain_text(text: str) -> Document:
    return document_of(list(_lines(text)))


def is_hard_wrapped(text: str) -> bool:
    """Whether sentences run on from line to line at one margin, which separate texts on their own lines do not."""
    return Margin.of([line.strip() for line in with_plain_line_ends(text).split("\n")]).is_hard


def _lines(text: str) -> Iterator[Piece]:
    """A text has pages if it has form feeds, as `pdftotext` writes them."""
    budget, line = Budget(), 1
    budget.lines.spend(form_feeds := text.count("\f"))
    for page, page_text in enumerate(with_plain_line_ends(text).split("\f"), 1):
        pieces = pieces_of(page_text, "line", budget, first_line=line)
        yield from (piece._replace(page=page) for piece in pieces) if form_feeds else pieces
        line += page_text.count("\n")
