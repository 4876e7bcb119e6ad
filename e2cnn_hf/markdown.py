"""Markdown in which users' words stay words."""

import re
from collections.abc import Iterable, Sequence

_MARKUP = re.compile(r"[\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_])")


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], text_columns: int = 1) -> str:
    """The columns after the first `text_columns` hold figures, and are aligned right."""
    lines = [[escape(str(cell)) for cell in row] for row in (headings, *rows)]
    lines.insert(1, ["---"] * text_columns + ["---:"] * (len(headings) - text_columns))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
