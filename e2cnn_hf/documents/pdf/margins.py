"""Takes the running headers, footers, page numbers and side tabs off the pages.

They are told by standing at an edge, and by coming back at the same place on the pages nearby.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from ..headings import numbering_level
from ..page_numbers import is_page_number
from .fragments import Fragment
from .geometry import Run, Sheet
from .phrases import joined, lines_of
from .roles import is_note, role_of_line
from .wording import is_amount, is_marker, is_punctuated, is_value

# In pages, each way.
_NEARBY = 4
_MOST_LINES = 6
_MOST_PHRASES = 3
# Shares of the page.
_REACH = 0.2
_MARGIN = 0.085
# In ems.
_SAME_PLACE = 0.3
_SET_OFF = 1.7
_SET_APART = 2.5
_TITLE_SIZE = 1.25
_WATERMARK_SIZE = 2.5
_COUNTER = re.compile(r"(?<![\d,.])\d{1,4}(?![\d,.%])")
_CONTINUED = re.compile(r"(?:[(（][续續][)）]|[-–—][续續])$")


@dataclass
class Page:
    """A sheet's ruled tables, and the phrases outside them."""

    sheet: Sheet
    tables: list[Fragment]
    phrases: list[Run]


class _EdgeLine(NamedTuple):
    """`depth` is its distance from the edge, and `clearance` that from whatever comes next on the page."""

    phrases: list[Run]
    whole: Run
    wording: str
    depth: float
    clearance: float


def strip_margins(pages: Sequence[Page]) -> list[str]:
    """Changes the pages, and returns each distinct text that it took, but for page numbers."""
    sizes = [phrase.size for page in pages for phrase in page.phrases]
    body_size = median(sizes) if sizes else 0
    taken = [list(page.sheet.sideways) for page in pages]
    for page, tabs, found in zip(pages, list(_tabs_and_stamps(pages, body_size)), taken, strict=True):
        _remove(page, tabs)
        found += tabs
    for from_top in (True, False):
        edges = [list(_edge_lines(page, from_top)) for page in pages]
        for index, (page, found) in enumerate(zip(pages, taken, strict=True)):
            for line in _running(edges, index, page, body_size):
                _remove(page, line.phrases)
                found.append(line.whole)
    texts: dict[str, str] = {}
    for run in (run for found in taken for run in found if not is_page_number(run.text)):
        texts.setdefault(_wording(run.text), run.text.strip())
    return list(texts.values())


def _remove(page: Page, phrases: Sequence[Run]) -> None:
    unwanted = set(phrases)
    page.phrases = [phrase for phrase in page.phrases if phrase not in unwanted]


def _wording(text: str) -> str:
    """The same for a header on every page, whatever the page's number."""
    return "".join(_COUNTER.sub("0", text).split())


def _nearby(index: int, count: int) -> list[int]:
    return [other for other in range(max(index - _NEARBY, 0), min(index + _NEARBY + 1, count)) if other != index]


def _tabs_and_stamps(pages: Sequence[Page], body_size: float) -> Iterator[list[Run]]:
    """For each page, what recurs or is written downwards in its side margins, and the huge words that recur."""

    def place(phrase: Run) -> tuple[str, int, int]:
        return _wording(phrase.text), round(phrase.centre / phrase.size), round(phrase.middle / phrase.size)

    beside = [_beside_the_text(page) for page in pages]
    huge = [[phrase for phrase in page.phrases if phrase.size > _WATERMARK_SIZE * body_size] for page in pages]
    places = [set(map(place, tabs + stamps)) for tabs, stamps in zip(beside, huge, strict=True)]
    for index, (tabs, stamps) in enumerate(zip(beside, huge, strict=True)):
        seen = Counter(spot for other in _nearby(index, len(pages)) for spot in places[other])
        stacked = Counter(round(tab.centre) for tab in tabs if len(tab.text) == 1 and tab.text.isalpha())
        yield [
            *(tab for tab in tabs if seen[place(tab)] or stacked[round(tab.centre)] > 2),
            *(stamp for stamp in stamps if seen[place(stamp)] >= 2 and stamp.top > _REACH * pages[index].sheet.height),
        ]


def _beside_the_text(page: Page) -> list[Run]:
    """The phrases in a side margin into which no other text reaches."""
    margin = _MARGIN * min(page.sheet.width, page.sheet.height)
    inner = [phrase for phrase in page.phrases if phrase.right > margin and phrase.left < page.sheet.width - margin]
    left, right = min((run.left for run in inner), default=0), max((run.right for run in inner), default=0)
    return [
        phrase
        for phrase in page.phrases
        if (phrase.right < left or phrase.left > right) and inner and not _could_hang(phrase.text)
    ]


def _could_hang(text: str) -> bool:
    """An item's number may hang in the margin, and a wide table may reach into it."""
    return numbering_level(text) is not None or is_amount(text)


def _edge_lines(page: Page, from_top: bool) -> Iterator[_EdgeLine]:
    """From the edge inwards, up to the first table."""

    def depth(y: float) -> float:
        return y if from_top else page.sheet.height - y

    lines = lines_of(page.phrases)[:: 1 if from_top else -1][: _MOST_LINES + 1]
    wholes = [joined(line) for line in lines]
    table = min((depth(y) for table in page.tables for y in (table.top, table.bottom)), default=page.sheet.height)
    depths = [*(depth(whole.middle) for whole in wholes), table]
    for index, (line, whole) in enumerate(zip(lines[:_MOST_LINES], wholes, strict=False)):
        if depths[index] > table:
            return
        clearance = min(depths[index + 1], table) - depths[index]
        yield _EdgeLine(line, whole, _wording(whole.text), depths[index], clearance)


def _running(edges: Sequence[list[_EdgeLine]], index: int, page: Page, body_size: float) -> list[_EdgeLine]:
    others = [edges[other] for other in _nearby(index, len(edges))]
    earlier = {line.wording for lines in edges[max(index - 2, 0) : index] for line in lines}
    length = max(page.sheet.width, page.sheet.height)
    running: list[_EdgeLine] = []
    certain = 0
    for rank, line in enumerate(edges[index]):
        text, size, in_margin = line.whole.text, line.whole.size, line.depth < _MARGIN * length
        peers = [peer for lines in others for peer in lines if abs(peer.depth - line.depth) < _SAME_PLACE * size]
        if is_page_number(text):
            is_numbered = rank == 0 and any(lines and lines[0].wording == line.wording for lines in others)
            is_running = is_certain = in_margin or is_numbered
        elif _CONTINUED.search(text):
            is_running = is_certain = line.depth < 2 * _REACH * length
        elif line.depth > _REACH * length or not _could_run(line, in_margin):
            break
        elif size > _TITLE_SIZE * body_size and line.wording not in earlier and line.depth > _MARGIN * length / 2:
            continue  # A chapter's title is a heading where it first stands.
        else:
            is_running = _recurs(line, peers, len(others), in_margin)
            is_running |= in_margin and rank == 0 and _is_aloof(line, peers, len(others))
            # Beyond the margin, what recurs only now and then and runs straight into the text is a part of it.
            is_usual = sum(peer.wording == line.wording for peer in peers) >= _NEARBY
            is_certain = in_margin or is_usual or line.clearance > _SET_OFF * size or _is_ruled_off(line, page.sheet)
        if not is_running:
            break
        running.append(line)
        certain = len(running) if is_certain else certain
    return running[:certain]


def _is_ruled_off(line: _EdgeLine, sheet: Sheet) -> bool:
    return any(0 < rule.position - line.whole.middle < _SET_OFF * line.whole.size for rule in sheet.horizontals)


def _could_run(line: _EdgeLine, in_margin: bool) -> bool:
    """Rows, tick boxes, units and notes recur too."""
    text = line.whole.text
    amounts = sum(is_value(phrase.text) and not is_page_number(phrase.text) for phrase in line.phrases)
    is_row = amounts or len(line.phrases) > (_MOST_PHRASES if in_margin else 1 + is_marker(line.phrases[0].text))
    return not (is_row or role_of_line(line.whole) or is_note(text))


def _recurs(line: _EdgeLine, peers: list[_EdgeLine], pages_nearby: int, in_margin: bool) -> bool:
    """The text's own first lines also stand at one place, and a few of them are alike by chance."""
    counts = Counter(peer.wording for peer in [line, *peers] if _could_run(peer, in_margin))
    recurring = sum(count for count in counts.values() if count > 1)
    enough = 2 if in_margin or pages_nearby <= 2 else 3
    if counts[line.wording] >= enough:
        return 2 * recurring > len(peers) + 1
    # A header that names a short section.
    return in_margin and recurring >= len(peers) > pages_nearby / 2 and not is_punctuated(line.whole.text)


def _is_aloof(line: _EdgeLine, peers: list[_EdgeLine], pages_nearby: int) -> bool:
    """A header that changes with every page still stands in the margin, far from the text on all of them."""
    return len(peers) >= max(pages_nearby / 2, 1) and all(
        each.clearance > _SET_APART * each.whole.size and not is_punctuated(each.whole.text) for each in [line, *peers]
    )
