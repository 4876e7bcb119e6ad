"""From a file to a `Document`, by the reader of its format."""

import os
from pathlib import Path

from ..files import read_file
from .cleaning import cleaned_block
from .document import Document
from .headings import with_heading_paths
from .plain_text import read_plain_text
from .sources import Source


def read_document(source: Source | str | os.PathLike[str]) -> Document:
    """Raises a ValueError that names the file and the cause, if it cannot be read."""
    path = source.path if isinstance(source, Source) else Path(source)
    if path.suffix.lower() == ".pdf":
        from .pdf import read_pdf

        try:
            document = read_pdf(path.read_bytes(), str(path))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    else:
        document = read_plain_text(read_file(path))
    return Document(list(with_heading_paths(filter(None, map(cleaned_block, document.blocks)))), document.furniture)
