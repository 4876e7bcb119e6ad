"""From a PDF's sheets to a `Document`."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from ..document import Document
from ..limits import Budget
from ..wrapping import is_ended
from .flow import Flow, Frame
from .fragments import Fragment
from .geometry import Run, Sheet
from .margins import Page, strip_margins
from .phrases import lines_of, phrases_of
from .reading_order import Item, Region, gutter_of, kept_gutter, regions_of
from .roles import footnotes_of, without_note_marks
from .ruled import ruled_tables
from .unruled import with_unruled_tables
from .wording import is_punctuated

logger = logging.getLogger(__name__)

_SCANNED_SHARE = 0.8
_COVER_PAGES = 2
# In pages, each way. A report's parts are often set by different hands.
_NEARBY = 2
# In points.
_SAME_MARGIN = 4


def document_of_sheets(sheets: Iterable[Sheet], name: str) -> Document:
    pages = list(pages_of(sheets))
    _check_for_scans(pages, name)
    return laid_out(pages)


def pages_of(sheets: Iterable[Sheet]) -> Iterator[Page]:
    budget = Budget()
    for sheet in sheets:
        budget.characters.spend(sum(len(run.text) for run in (*sheet.runs, *sheet.sideways)))
        budget.lines.spend(len(sheet.runs) + len(sheet.sideways))
        tables, rest = ruled_tables(sheet)
        budget.cells.spend(sum(len(table.slots) for table in tables))
        yield Page(rest._replace(runs=[], verticals=[]), tables, list(phrases_of(rest.runs)))


def laid_out(pages: Sequence[Page]) -> Document:
    furniture = strip_margins(pages)
    prose = [[phrase for phrase in page.phrases if is_punctuated(phrase.text)] for page in pages]
    flow, gutter = Flow(), None
    for index, page in enumerate(pages):
        nearby = range(max(index - _NEARBY, 0), min(index + _NEARBY + 1, len(pages)))
        alike = [line for other in nearby if _are_alike(pages[other].sheet, page.sheet) for line in prose[other]]
        body_size = _usual_size(alike or page.phrases)
        everything: list[Item] = [*page.phrases, *page.tables]
        earlier_gutter, gutter = gutter, gutter_of(everything)
        for region in regions_of(everything, gutter or kept_gutter(everything, earlier_gutter)):
            items = list(_lines_and_tables(region, page.sheet))
            _pour(items, _frame(page.sheet, items, [] if region.is_column else alike, body_size), flow)
    return Document(flow.finished(), furniture)


def _are_alike(sheet: Sheet, other: Sheet) -> bool:
    return round(sheet.width) == round(other.width)


def _pour(items: Sequence[Item], frame: Frame, flow: Flow) -> None:
    footnotes = footnotes_of(items, frame.body_size)
    for item in items[: len(items) - len(footnotes)]:
        if isinstance(item, Fragment):
            flow.add_table(item, frame)
        else:
            flow.add_line(without_note_marks(item, footnotes) if footnotes else item, frame)
    for line in footnotes:
        flow.add_line(line, frame, is_footnote=True)


def _check_for_scans(pages: Sequence[Page], name: str) -> None:
    count, scanned = pages[-1].sheet.page if pages else 0, sum(page.sheet.is_scan for page in pages)
    if scanned > _SCANNED_SHARE * count:
        raise ValueError("its pages are scanned images, with no text to read. Run OCR on it first.")
    if scanned > _COVER_PAGES:
        logger.warning("%s: %d of its %d pages are scanned images, which are not read.", name, scanned, count)


def _usual_size(lines: Sequence[Run]) -> float:
    characters: defaultdict[float, int] = defaultdict(int)
    for line in lines:
        characters[round(line.size, 1)] += len(line.text)
    return max(characters, key=characters.__getitem__, default=0)


def _lines_and_tables(region: Region, sheet: Sheet) -> Iterator[Item]:
    for is_text, items in groupby(sorted(region.items, key=attrgetter("top")), key=lambda item: isinstance(item, Run)):
        if is_text:
            yield from with_unruled_tables(lines_of(item for item in items if isinstance(item, Run)), sheet)
        else:
            yield from items


def _frame(sheet: Sheet, items: Sequence[Item], prose_nearby: Sequence[Run], body_size: float) -> Frame:
    """Its margins are where most prose ends. A page with too little of it has those of the pages nearby."""
    lines = [item for item in items if isinstance(item, Run)]
    prose = [line for line in lines if is_punctuated(line.text)]
    left = min((line.left for line in prose or lines), default=0)
    right = _margin(prose) or _margin(prose_nearby)
    if right is None:
        known = [*prose, *prose_nearby]
        is_wrapped = any(not is_ended(line.text) for line in known)
        right = max(line.right for line in known) if is_wrapped else sheet.width - left
    return Frame(sheet.page, left, right, body_size)


def _margin(lines: Sequence[Run]) -> float | None:
    ends = Counter(round(line.right / _SAME_MARGIN) * _SAME_MARGIN for line in lines if not is_ended(line.text))
    most = max(ends.values(), default=0)
    return max((end for end, count in ends.items() if count >= max(2, most / 2)), default=None)
