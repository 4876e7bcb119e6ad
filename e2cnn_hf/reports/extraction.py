"""What one report says: the facts of its prose, and the names that go with them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from ..text.triples import Triple
from .facts import Evidence, Fact
from .issuer import Issuer
from .report import Report
from .stock_codes import stock_codes

# What the issuer is called where its report does not name it, so that facts which only imply it are kept.
UNNAMED_ISSUER = "公司"


class Extractor(Protocol):
    """A model, as reports need it."""

    @property
    def version(self) -> str:
        """Differs between two extractors whose results may."""

    def reads(self, passage: str) -> bool:
        """Whether the passage is worth the model's time."""

    def triples(self, passages: Iterable[str], issuer: str) -> Iterator[list[Triple]]:
        """Those of each passage, in order."""


@dataclass
class ReportFacts:
    """`stock_codes` are the codes that the report gives in passing, each after the words that lead up to it."""

    issuer: Issuer
    year: int | None
    glossary: dict[str, str]
    stock_codes: list[tuple[str, str]]
    facts: list[Fact]


def extract_facts(
    extractor: Extractor, report: Report, document: str, on_progress: Callable[[float], object]
) -> ReportFacts:
    """`on_progress` is given each further share of the report that is done."""
    distinct = list(filter(extractor.reads, dict.fromkeys(passage.text for passage in report.passages)))
    characters = sum(map(len, distinct))
    found = {}
    for text, triples in zip(distinct, extractor.triples(distinct, report.issuer.name or UNNAMED_ISSUER), strict=True):
        found[text] = triples
        on_progress(len(text) / characters)
    facts = [
        Fact.of(
            _as_defined(triple, passage.text, report),
            report.year,
            Evidence(document, passage.page, number, passage.text),
        )
        for number, passage in enumerate(report.passages, 1)
        for triple in found.get(passage.text, ())
    ]
    codes = stock_codes([sentence.text for sentence in report.sentences])
    return ReportFacts(report.issuer, report.year, report.glossary, codes, facts)


def _as_defined(triple: Triple, passage: str, report: Report) -> Triple:
    """A report may define a word that usually means its issuer, such as 集团, as another company."""

    def name(given: str, start: int | None, end: int | None) -> str:
        defined = None if start is None else report.glossary.get(passage[start:end])
        return defined if defined and given != passage[start:end] and not report.issuer.is_called(defined) else given

    subject = name(triple["subject"], triple["subject_start"], triple["subject_end"])
    return {
        **triple,
        "subject": subject,
        "object": name(triple["object"], triple["object_start"], triple["object_end"]),
    }
