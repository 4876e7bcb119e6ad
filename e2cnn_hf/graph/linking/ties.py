"""Why two names are one thing."""

from enum import IntEnum, auto
from typing import NamedTuple

from ...reports.stock_codes import MAINLAND_DIGITS


class Reason(IntEnum):
    """The rules, in the order in which they are followed."""

    CORRECTION = auto()
    ISSUER = auto()
    DEFINED = auto()
    CODE = auto()
    FORMER_NAME = auto()
    OTHER_YEAR = auto()
    WITHOUT_FORM = auto()
    SHARE_NAME = auto()
    SECOND_NAME = auto()
    POST = auto()
    BIRTH = auto()


REASONS = {
    Reason.CORRECTION: "a correction says so",
    Reason.ISSUER: "the issuer's own names and code",
    Reason.DEFINED: "the report defines it",
    Reason.CODE: "the code follows the name",
    Reason.FORMER_NAME: "the issuer's former name",
    Reason.OTHER_YEAR: "another report of the issuer defines it",
    Reason.WITHOUT_FORM: "the name without its legal form",
    Reason.SHARE_NAME: "the official short name of a listed company",
    Reason.SECOND_NAME: "the two names are printed together",
    Reason.POST: "the same name, and a post at the same organisation",
    Reason.BIRTH: "the same name and year of birth",
}


class Tie(NamedTuple):
    key: str
    other: str
    reason: Reason
    document: str | None = None


def stock_key(code: str) -> str:
    """Hong Kong prints one code as 328, 0328 and 00328."""
    return f"stock:{code if len(code) == MAINLAND_DIGITS else code.lstrip('0')}"


def code_of(node_id: str) -> str:
    return node_id.removeprefix("stock:") if node_id.startswith("stock:") else ""
