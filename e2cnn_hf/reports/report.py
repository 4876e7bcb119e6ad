"""One filing, read."""

import os
from dataclasses import dataclass, field, replace

from ..documents.cleaning import HAN, visible
from ..documents.document import Document, Paragraph, Table
from ..documents.reading import read_document
from ..documents.sources import Source
from ..text.names import is_full_name, tidy
from .front_matter import FrontMatter
from .glossary import Definitions
from .issuer import Issuer, find_issuer
from .prose import Sentence, passages_of, prose_of, sentences_of
from .year import find_year


@dataclass
class Report:
    """`glossary` maps each short name that the report defines to its full name.

    `passages` are the sentences as the model reads them: each with those that go on about its subject, and with the
    name in front where a biography, or a cell about a company, leaves that to its row or its heading.
    """

    sentences: list[Sentence]
    issuer: Issuer
    year: int | None
    glossary: dict[str, str]
    passages: list[Sentence] = field(default_factory=list)
    document: Document = field(default_factory=lambda: Document([]), repr=False)

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.document.blocks if isinstance(block, Table)]


def read_report(path: Source | str | os.PathLike[str], issuer: str | None = None) -> Report:
    """Reads a PDF, Word, HTML, Markdown or text file. `issuer` overrides the name that the report gives."""
    return report_of(read_document(path), str(path), issuer)


def report_of(document: Document, name: str, issuer: str | None = None) -> Report:
    """`name` is what an error calls the document."""
    prose = list(prose_of(document))
    sentences = sentences_of(prose)
    front = FrontMatter.of(document)
    if not sentences:
        _check_for_content(document, front, name)
    definitions = Definitions.of(document)
    found = find_issuer(front, definitions, (sentence.text for sentence in sentences))
    glossary = definitions.short_names(found.full_name)
    return Report(
        sentences,
        _overridden(found, issuer, glossary) if issuer else found,
        find_year(front),
        glossary,
        passages_of(prose),
        document,
    )


def _check_for_content(document: Document, front: FrontMatter, name: str) -> None:
    if not document.blocks:
        raise ValueError(f"{name}: it has no text, so there is nothing to read.")
    if not any(HAN.search(entry.text) for entry in front.entries):
        advice = " If it shows some, its fonts hide it: run OCR on it." if document.blocks[0].page else ""
        raise ValueError(f"{name}: it has no Chinese text, so there is nothing to read.{advice}")
    has_rows = any(isinstance(block, Paragraph) and block.role == "row" for block in document.blocks)
    if not has_rows and not any(isinstance(block, Table) for block in document.blocks):
        raise ValueError(f"{name}: it has only headings, so there is no sentence or table to read.")


def _overridden(found: Issuer, name: str, glossary: dict[str, str]) -> Issuer:
    name = tidy(visible(name))
    if found.is_called(name):
        return replace(found, short_names=list(dict.fromkeys([name, *found.short_names])))
    return Issuer(name if is_full_name(name) else glossary.get(name), [name])
