"""Tells running headers, footers and page numbers from the text, by how they repeat where pages meet."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise, takewhile

from .document import Table
from .headings import numbering_level
from .page_numbers import LONGEST_RUNNING_LINE, TITLE_WORDS, is_page_number, shape_of
from .pieces import Content, Piece
from .prose_marks import has_prose_marks, is_row_of_values

# How many lines from a page's edge a header or footer may reach.
_REACH = 5
# A running line is at an edge at least this often. Common lines, such as 单位：元, are there by chance.
_SHARE_AT_EDGES = 0.7
# In a text of so few pages, a line runs that is on two of them. In a longer one it must be on three.
_FEW_PAGES = 6
# A line of more parts than this heads a table that runs over several pages.
_MOST_PARTS = 3
# A title that stands less often than this is cited, and does not run.
_CHARACTERS_PER_TITLE = 20_000
_WORD = re.compile(r"[^\W\d]{2}")


def without_furniture(content: Content, numbers: set[int]) -> tuple[Content, list[str]]:
    """The rest, and each distinct header and footer. `numbers` are the places of known page numbers."""
    lines = [
        item.text if isinstance(item, Piece) and len(item.text) <= LONGEST_RUNNING_LINE else "" for item in content
    ]
    titles = _repeated_titles(lines, sum(len(item.text) for item in content if isinstance(item, Piece)))
    # An edge is the gap before the line with its index. Text without pages shows its edges by its repeated title.
    page_edges = [index for index in range(1, len(content)) if content[index].page != content[index - 1].page]
    edges = sorted({0, len(lines), *(page_edges or titles)})
    # Where the page numbers are known, any other bare number is a table's cell.
    may_be_numbers = {i for i, line in enumerate(lines) if is_page_number(line) and not (numbers and line.isdigit())}
    printed = titles | numbers | may_be_numbers | _running(lines, edges)

    dropped = numbers | {index for index in may_be_numbers if "页" in lines[index]}
    for edge in edges if len(edges) > 2 else ():
        for side in _sides(edge, len(lines)):
            dropped.update(takewhile(printed.__contains__, side))
    if titles and not page_edges and _is_heading(content[min(titles)]):  # The document's own title.
        dropped.discard(min(titles))
    furniture: dict[str, str] = {}
    for index in sorted(dropped - may_be_numbers):
        if not lines[index].isdigit():
            furniture.setdefault(shape_of(lines[index]), lines[index])
    return [item for index, item in enumerate(content) if index not in dropped], list(furniture.values())


def _is_heading(item: Piece | Table) -> bool:
    return isinstance(item, Piece) and item.kind == "heading"


def _repeated_titles(lines: Sequence[str], length: int) -> set[int]:
    """`length` is the text's, in characters."""
    titles = {
        index: shape_of(line)
        for index, line in enumerate(lines)
        if TITLE_WORDS.search(line) and not has_prose_marks(line) and not numbering_level(line)
    }
    repeats = Counter(titles.values())
    return {index for index, shape in titles.items() if repeats[shape] > max(1, length / _CHARACTERS_PER_TITLE)}


def _running(lines: Sequence[str], edges: Sequence[int]) -> set[int]:
    pages = len(edges) - 1
    if pages < 2:
        return set()
    # Each line near an edge, with the number of that edge.
    near: dict[str, dict[int, int]] = defaultdict(dict)
    for number, edge in enumerate(edges):
        for index in (index for side in _sides(edge, len(lines)) for index in side):
            if _may_run(line := lines[index]):
                near[_constant_part(line)][index] = number
    everywhere = Counter(lines)
    running: set[int] = set()
    for places in near.values():
        texts = {lines[index] for index in places}
        numbers = sorted(set(places.values()))
        fewest = 2 if pages <= _FEW_PAGES else 3
        if any(map(has_prose_marks, texts)):  # A report also repeats sentences, but not on most of its pages.
            fewest = max(fewest, pages // 2)
        # Left and right pages may have different headers.
        in_a_row = 1 + sum(later - earlier <= 2 for earlier, later in pairwise(numbers))
        if in_a_row >= fewest and len(places) >= _SHARE_AT_EDGES * sum(everywhere[text] for text in texts):
            running.update(places)
    return running


def _may_run(line: str) -> bool:
    return bool(_WORD.search(line)) and len(line.split()) <= _MOST_PARTS and not is_row_of_values(line)


def _constant_part(line: str) -> str:
    """A label's one number may change from page to page."""
    shape = shape_of(line)
    return line if has_prose_marks(line) or shape.count("0") > 1 else shape


def _sides(edge: int, length: int) -> tuple[range, range]:
    return range(edge, min(edge + _REACH, length)), range(edge - 1, max(edge - 1 - _REACH, -1), -1)
