"""Reads a text file."""

from ..files import numbered_lines
from .document import Document, Heading, Paragraph
from .headings import heading_level


def read_plain_text(text: str) -> Document:
    return Document(
        [
            Heading(line, level, line=number) if (level := heading_level(line)) else Paragraph(line, line=number)
            for number, line in numbered_lines(text)
        ]
    )
