"""What one report says: the facts of its prose and its tables, and the names that go with them."""

from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b
from typing import Protocol, cast

from ..text.folding import fold
from ..text.triples import Triple
from .facts import MODEL, Evidence, Fact
from .former_names import former_names
from .report import Report
from .report_facts import ReportFacts
from .stock_codes import stock_codes
from .tables.engine import read_parts

# What the issuer is called where its report does not name it, so that facts which only imply it are kept.
UNNAMED_ISSUER = "公司"
_DIGEST_BYTES = 6


class Extractor(Protocol):
    """A model, as reports need it."""

    @property
    def version(self) -> str:
        """Differs between two extractors whose results may."""

    def start_loading(self) -> None:
        """Passages are about to come."""

    def worth_reading(self, passages: list[str]) -> list[str]:
        """Those that are worth the model's time."""

    def triples(self, passages: Iterable[str], issuer: str) -> Iterator[list[Triple]]:
        """Those of each passage, in order."""


def extract_facts(
    extractor: Extractor | None,
    report: Report,
    document: str,
    on_progress: Callable[[float], object] = lambda share: None,
    earlier: ReportFacts | None = None,
) -> ReportFacts:
    """The facts of the tables, and with an `extractor`, of the prose.

    Args:
        on_progress: Is given each further share of the report that is done.
        earlier: An earlier reading of the report. What the model found in a passage then is not sought again.
    """
    issuer = report.issuer.name or UNNAMED_ISSUER
    digests = {passage.text: _digest(passage.text, issuer) for passage in report.passages}
    known = set(earlier.passages_read if earlier else ())
    found = {text: triples for text, triples in _triples_by_passage(earlier).items() if digests.get(text) in known}
    if extractor and (new := [text for text, digest in digests.items() if digest not in known]):
        found |= _found_in(new, extractor, report, issuer, on_progress)
    facts = [
        Fact.of(triple, report.year, Evidence(document, passage.page, number, passage.text))
        for number, passage in enumerate(report.passages, 1)
        for triple in found.get(passage.text, ())
    ]
    if earlier and not (extractor or known):  # Of a migrated report, only the sentences that state a fact are known.
        text = fold("".join(digests))
        facts = [fact for fact in earlier.facts if fact.source == MODEL and fold(fact.evidence.sentence) in text]
    readings = read_parts(report, document, issuer)
    sentences = [sentence.text for sentence in report.sentences]
    return ReportFacts(
        report.issuer,
        report.year,
        report.glossary,
        stock_codes(sentences),
        [*facts, *(fact for reading in readings for fact in reading.facts)],
        [reading.outcome for reading in readings],
        former_names(sentences, report.issuer.full_name),
        [digest for digest in digests.values() if extractor or digest in known],
        report.period,
    )


def _digest(passage: str, issuer: str) -> str:
    return blake2b(f"{issuer}\n{passage}".encode(), digest_size=_DIGEST_BYTES).hexdigest()


def _triples_by_passage(report: ReportFacts | None) -> dict[str, list[Triple]]:
    triples: dict[str, list[Triple]] = {}
    first_places: dict[str, int] = {}
    for fact in report.facts if report else ():
        text, number = fact.evidence.sentence, fact.evidence.sentence_number
        if fact.source == MODEL and first_places.setdefault(text, number) == number:
            triples.setdefault(text, []).append(cast(Triple, fact.row()))
    return triples


def _found_in(
    passages: list[str], extractor: Extractor, report: Report, issuer: str, on_progress: Callable[[float], object]
) -> dict[str, list[Triple]]:
    wanted = extractor.worth_reading(passages)
    characters = sum(map(len, wanted))
    found = {}
    for text, triples in zip(wanted, extractor.triples(wanted, issuer), strict=True):
        found[text] = [_as_defined(triple, text, report) for triple in triples]
        on_progress(len(text) / characters)
    return found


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
