"""What one report says: the triples of its sentences, and the names that go with them."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypedDict

from ..pretrained.screen import FactScreen
from ..reports.report import Report
from ..reports.stock_codes import stock_codes


class ReportFacts(TypedDict):
    """Plain JSON. A triple also has its `sentence` and `page`; `stock_codes` are pairs of leading words and a code."""

    issuer: dict[str, Any]
    year: int | None
    glossary: dict[str, str]
    stock_codes: list[tuple[str, str]]
    triples: list[dict[str, Any]]


def extract_facts(
    extract: Any, report: Report, screen: FactScreen | None, on_progress: Callable[[float], object]
) -> ReportFacts:
    """`on_progress` is given each further share of the report that is done."""
    texts = [sentence.text for sentence in report.sentences]
    distinct = [text for text in dict.fromkeys(texts) if screen is None or screen.passes(text)]
    characters = sum(map(len, distinct))
    found = {}
    results = extract(iter(distinct), issuer=report.issuer.name, return_entities=False)
    for text, triples in zip(distinct, results, strict=True):
        found[text] = triples
        on_progress(len(text) / characters)
    return {
        "issuer": asdict(report.issuer),
        "year": report.year,
        "glossary": report.glossary,
        "stock_codes": stock_codes(texts),
        "triples": [
            {**triple, "score": round(triple["score"], 4), "page": page, "sentence_number": number, "sentence": text}
            for number, (text, page, _) in enumerate(report.sentences, 1)
            for triple in found.get(text, [])
        ],
    }
