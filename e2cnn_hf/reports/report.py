"""One filing, read."""

import os
from dataclasses import dataclass
from pathlib import Path

from ..text.names import is_full_name, tidy
from .formats import read_lines
from .furniture import without_furniture
from .glossary import short_names
from .identity import Issuer, find_issuer, find_year
from .lines import HAN, Line, visible
from .prose import Sentence, sentences_of


@dataclass
class Report:
    """`glossary` maps each short name that the report defines to its full name."""

    sentences: list[Sentence]
    issuer: Issuer
    year: int | None
    glossary: dict[str, str]


def read_report(path: str | os.PathLike[str], issuer: str | None = None) -> Report:
    """Reads a PDF, Word, HTML or text file. `issuer` overrides the name that the report gives."""
    return report_of(read_lines(Path(path)), str(path), issuer)


def report_of(lines: list[Line], name: str, issuer: str | None = None) -> Report:
    body = without_furniture(lines)
    sentences = list(sentences_of(body))
    if not sentences:
        has_chinese = any(HAN.search(line.text) for line in lines)
        cause = "only headings and tables" if has_chinese else "no Chinese text" if lines else "no text"
        advice = (
            " If it shows some, its fonts hide it: run OCR on it."
            if not has_chinese and lines and lines[0].page
            else ""
        )
        raise ValueError(f"{name}: it has {cause}, so there is no sentence to read.{advice}")
    glossary = short_names(body, (sentence.text for sentence in sentences))
    found = find_issuer(lines, glossary)
    return Report(sentences, _overridden(found, issuer, glossary) if issuer else found, find_year(lines), glossary)


def _overridden(found: Issuer, name: str, glossary: dict[str, str]) -> Issuer:
    name = tidy(visible(name))
    if found.is_called(name):
        return Issuer(found.full_name, list(dict.fromkeys([name, *found.short_names])), found.stock_code)
    return Issuer(name if is_full_name(name) else glossary.get(name), [name])
