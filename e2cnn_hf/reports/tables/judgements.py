"""What the standard tables' declarations leave to a function: a row's predicate, and whether a table can be right."""

import re
from collections.abc import Sequence

from ...text.folding import fold
from ...text.names import any_of
from ..facts import CONTROLS, FORMERLY_AT, OWNS, WORKS_AT
from .declaration import Values

# Ten stakes, each rounded to two places, can add up to this much more than they are.
_ROUNDING = 0.06
_FORMER = re.compile(any_of("原 前任 时任 曾任 离任 已离任") + "(?![料材油])")
_LEFT = re.compile(f"{any_of('离任 离职 辞职 辞任 卸任 退休')}）?$")
_MONTH = len("2025-05")


def stakes_in_range(rows: Sequence[Values]) -> str | None:
    stakes = (row.get(key) or 0 for row in rows for key in ("stake", "indirect_stake"))
    return next((f"a stake of {stake:g}% is outside 0 to 100" for stake in stakes if not 0 <= stake <= 100), None)


def holders_add_up(rows: Sequence[Values]) -> str | None:
    total = sum(row.get("stake") or 0 for row in rows)
    return stakes_in_range(rows) or (f"its stakes add up to {total:g}%" if total > 100 + _ROUNDING else None)


def tenure(row: Values, _: Sequence[Values]) -> str:
    """A post is a former one if the table says so, or if it ended within the report's year."""
    status, post = (fold(row.get(key) or "") for key in ("status", "post"))
    if "现任" in status + post or "在任" in status:
        return WORKS_AT
    # After several posts, a mark may be of the last one alone.
    is_marked = "离" in status or _FORMER.match(post) or (_LEFT.search(post) and "、" not in post)
    return FORMERLY_AT if is_marked or _has_ended(row, row["year"]) else WORKS_AT


def _has_ended(row: Values, year: int | None) -> bool:
    return bool(year and row.get("term_end") and int(row["term_end"][:4]) <= year)


def own_tenure(row: Values, table: Sequence[Values]) -> str:
    """If every director's term has ended, the last board serves on until the next is elected."""
    if _LEFT.search(fold(row["printed_name"])):
        return FORMERLY_AT
    directors = [each for each in table if "董事" in fold(each.get("post") or "").replace("董事会秘书", "")]
    has_chairman = any("董事长" in fold(each["post"]) for each in directors)
    is_overdue = has_chairman and all(_has_ended(each, row["year"]) for each in directors)
    is_last = is_overdue and (row.get("term_end") or "") >= max(each["term_end"] for each in directors)[:_MONTH]
    return tenure({**row, "term_end": None} if is_last else row, table)


def as_parent(row: Values, _: Sequence[Values]) -> str:
    return CONTROLS if row["is_person"] else OWNS


def as_controller(row: Values, table: Sequence[Values]) -> str | None:
    """Beside the controller, Shenzhen's form lists those who only act in concert."""
    is_marked = any("本人" in (each.get("tie") or "") for each in table)
    is_beside = is_marked and row.get("tie") and "本人" not in row["tie"]
    return None if is_beside or "一致行动" in fold(row["printed_name"]) else CONTROLS
