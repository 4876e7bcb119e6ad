"""Which files are reports, and the lines of each."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..files import numbered_lines, read_file
from .lines import Line, without_blanks
from .pdf import read_pdf
from .web_page import read_html
from .word import read_docx

MAX_REPORT_BYTES = 200 * 2**20
# Ten times the longest annual reports.
MAX_CHARACTERS = 5_000_000
DOCUMENT_SUFFIXES = (".pdf", ".docx", ".html", ".htm", ".shtml", ".xhtml")
SUFFIXES = (*DOCUMENT_SUFFIXES, ".txt")
# Documents that cannot be read. They get a message, where any other file in a folder is passed over.
REFUSED_SUFFIXES = (".doc", ".wps", ".rtf", ".odt", ".mht", ".mhtml")


def reports_in(folder: Path) -> Iterator[Path]:
    """The reports in a folder and below it. Hidden files and Word's lock files are none."""
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        if path.suffix.lower() in SUFFIXES + REFUSED_SUFFIXES and path.is_file() and not is_hidden:
            yield path


def check_size(path: Path) -> None:
    if path.stat().st_size > MAX_REPORT_BYTES:
        raise ValueError(f"{path}: it is larger than {MAX_REPORT_BYTES // 2**20} MB. Split it.")


def read_lines(path: Path) -> list[Line]:
    """The lines that are not blank, or an error that names the file and the cause."""
    check_size(path)
    suffix = path.suffix.lower()
    if suffix in (*REFUSED_SUFFIXES, ".xls", ".xlsx", ".csv", ".zip"):
        raise ValueError(f"{path}: {suffix} files are not read. Save it as PDF, .docx, HTML or text.")
    text = "" if suffix in (".pdf", ".docx") else read_file(path)
    try:
        if suffix == ".pdf":
            return _limited(read_pdf(path))
        if suffix == ".docx":
            return _limited(read_docx(path))
        return _limited(read_html(text) if suffix in DOCUMENT_SUFFIXES else text_lines(text))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def text_lines(text: str) -> Iterator[Line]:
    """A text has pages if it has form feeds, as `pdftotext` writes them."""
    has_pages, page = "\f" in text, 1
    for number, line in numbered_lines(text.replace("\f", "\0")):
        for index, piece in enumerate(line.split("\0")):
            page += index > 0
            yield Line(piece, "line", page if has_pages else None, number)


def _limited(lines: Iterable[Line]) -> list[Line]:
    kept, characters = [], 0
    for line in without_blanks(lines):
        kept.append(line)
        if (characters := characters + len(line.text)) > MAX_CHARACTERS:
            raise ValueError(f"it has over {MAX_CHARACTERS:,} characters. Split it.")
    return kept
