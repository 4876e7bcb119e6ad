"""What a table's figures look like, as against its words."""

import re

NUMBER = r"[-(（]?\d[\d,.]{0,24}%?[)）]?"
# A dash stands for no figure.
BLANK = "[-–—－/]{1,2}"
_FIGURE = re.compile(rf"(?!(?:19|20)\d\d$){NUMBER}")


def is_figure(cell: str) -> bool:
    """A year is none, because it may head a column."""
    return bool(_FIGURE.fullmatch(cell))
