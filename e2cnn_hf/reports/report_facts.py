"""What is kept of a report once it is read."""

from dataclasses import dataclass, field

from .facts import Fact, Outcome
from .issuer import Issuer


@dataclass
class ReportFacts:
    """All that a graph keeps of one report.

    Attributes:
        stock_codes: The codes that the report gives in passing, each after the words that lead up to it.
        outcomes: What became of each standard table.
        passages_read: A digest of each passage that the model has been given, so that it reads none twice.
    """

    issuer: Issuer
    year: int | None
    glossary: dict[str, str]
    stock_codes: list[tuple[str, str]]
    facts: list[Fact]
    outcomes: list[Outcome] = field(default_factory=list)
    former_names: list[str] = field(default_factory=list)
    passages_read: list[str] = field(default_factory=list)
