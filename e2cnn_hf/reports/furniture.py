"""Drops what the printer put on every page: running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from .lines import Line

# How many lines from a page's edge a header or footer may reach.
REACH = 5
_PAGE_NUMBER = re.compile(
    r"[-–—]?\d{1,4}[-–—]?|\d{1,4}/\d{1,4}|(?:共\d+页)?第\d+页(?:[/，,]?共\d+页)?|\d{1,2}-\d{1,2}-\d{1,3}"
)
_TITLE = re.compile("度报告|年报|报告书|说明书|报表附注")
_PROSE = re.compile("[。；！？]")


def without_furniture(lines: Sequence[Line]) -> list[Line]:
    """Text that was copied out of a PDF has no pages, so page numbers and repeated titles show their edges too."""
    packed = ["".join(line.text.split()) for line in lines]
    shapes = [re.sub(r"\d+", "0", text) for text in packed]
    repeats = Counter(shapes)
    numbers = {index for index, text in enumerate(packed) if _PAGE_NUMBER.fullmatch(text)}
    candidates = {
        index for index, line in enumerate(lines) if line.kind != "row" and not _PROSE.search(line.text)
    } - numbers
    titles = {i for i in candidates if repeats[shapes[i]] > 1 and _TITLE.search(shapes[i]) and "，" not in shapes[i]}

    # An edge is the gap before the line with its index.
    page_edges = {index for index in range(1, len(lines)) if lines[index].page != lines[index - 1].page}
    edges = page_edges | {0, len(lines)} | (titles if page_edges else titles | numbers)
    near = Counter(shapes[i] for i in {i for edge in edges for i in range(edge - REACH, edge + REACH)} & candidates)
    enough = 2 if len(edges) <= 8 else 3
    running = {index for index in candidates if near[shapes[index]] >= enough and len(shapes[index]) > 1}

    def from_edge(indices: range) -> Iterator[int]:
        for index in indices:
            if index not in running and index not in numbers and index not in titles:
                return
            yield index

    dropped = {i for edge in edges for i in from_edge(range(edge, edge + REACH))}
    dropped |= {i for edge in edges for i in from_edge(range(edge - 1, edge - 1 - REACH, -1))}
    return [line for index, line in enumerate(lines) if index not in dropped]
