"""Reports of a few lines or blocks, without a file."""

from e2cnn_hf.documents.document import Cell, Document, Paragraph, Table
from e2cnn_hf.documents.reading import document_of_text
from e2cnn_hf.reports.report import report_of

# Without a sentence or a table, a document is no report.
CLOSING = "报告期内经营平稳。"


def table(*rows, page=None, headings=()):
    """Each row is its cells with | between them."""
    cells = (
        Cell(text, row, column, page=page)
        for row, line in enumerate(rows)
        for column, text in enumerate(line.split("|"))
    )
    return Table(tuple(cells), page=page, headings=headings)


def report_with(*blocks, furniture=()):
    """A string is a paragraph."""
    blocks = [Paragraph(block) if isinstance(block, str) else block for block in (*blocks, CLOSING)]
    return report_of(Document(blocks, list(furniture)), "report")


def read(text, issuer=None):
    """The report of a text, in which ¦ also ends a line."""
    return report_of(document_of_text(f"{text}¦一、概况¦{CLOSING}".replace("¦", "\n"), "report"), "report", issuer)
