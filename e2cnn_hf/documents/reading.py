"""From a file to a `Document`, by the reader of its format."""

import os
from pathlib import Path

from ..files import decode
from . import formats
from .cleaning import cleaned, cleaned_block
from .document import Document, Table
from .finding import documents_in
from .headings import with_heading_paths
from .limits import MAX_TEXT_BYTES, Budget, check_bytes
from .plain_text import read_plain_text
from .sources import Source, named_in_errors


def read_document(source: Source | str | os.PathLike[str]) -> Document:
    """Reads a PDF, Word, HTML, Markdown or text file, or a zip archive that holds one.

    Raises:
        ValueError: With the file's name and the cause, if it cannot be read.
    """
    source = source if isinstance(source, Source) else _source_at(Path(source))
    content = source.read_bytes()
    with named_in_errors(source):
        return _finished(_read(content, source))


def document_of_text(text: str, name: str) -> Document:
    """As `read_document`, for plain text that is already in memory."""
    with named_in_errors(name):
        return _finished(read_plain_text(text))


def _source_at(path: Path) -> Source:
    if path.suffix.lower() not in formats.ARCHIVE or not path.is_file():
        return Source(path)
    found = documents_in(path)
    if found.failures:
        raise ValueError(found.failures[0])
    if len(found.sources) > 1:
        raise ValueError(f"{path}: it holds {len(found.sources)} documents. Unpack it, or give it to `build_graph`.")
    return found.sources[0]


def _read(content: bytes, source: Source) -> Document:
    """Each reader is imported only for a file of its kind."""
    if source.suffix in formats.PDF or content.startswith(formats.PDF_SIGNATURE):
        from .pdf import read_pdf

        return read_pdf(content, str(source))
    if source.suffix in formats.WORD:
        from .word import read_word

        return read_word(content)
    if source.suffix in formats.WEB_PAGE:
        from .web_page import read_web_page

        return read_web_page(decode(content, "it"))
    if source.suffix in formats.MARKDOWN:
        from .markdown_file import read_markdown

        return read_markdown(decode(content, "it"))
    check_bytes(len(content), MAX_TEXT_BYTES)
    return read_plain_text(decode(content, "it"))


def _finished(document: Document) -> Document:
    budget = Budget()
    for block in document.blocks:
        if isinstance(block, Table):
            budget.cells.spend(len(block.cells))
        budget.characters.spend(sum(len(part.text) for part in (block.cells if isinstance(block, Table) else [block])))
    blocks = with_heading_paths(filter(None, map(cleaned_block, document.blocks)))
    furniture = filter(None, (cleaned(line, is_row=True) for line in document.furniture))
    return Document(list(blocks), list(dict.fromkeys(furniture)))
