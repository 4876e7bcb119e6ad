"""From a PDF's sheets to a `Document`."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from ..document import Document
from .flow import Flow, Frame
from .fragments import Fragment
from .geometry import Run, Sheet
from .isolation import isolated_sheets
from .margins import Page, strip_margins
from .phrases import lines_of, phrases_of
from .reading_order import Item, Region, regions_of
from .roles import footnotes_start
from .ruled import ruled_tables
from .unruled import with_unruled_tables
from .wording import has_prose_marks

logger = logging.getLogger(__name__)

# Ten times the longest annual reports.
MAX_CHARACTERS = 5_000_000
_SCANNED_SHARE = 0.8
_COVER_PAGES = 2
# In pages, each way. A report's parts are often set by different hands.
_NEARBY = 2


def read_pdf(content: bytes, name: str) -> Document:
    """Raises a ValueError with the cause and the way out. `name` is only for warnings."""
    pages = list(pages_of(isolated_sheets(content)))
    _check_for_scans(pages, name)
    return laid_out(pages)


def pages_of(sheets: Iterable[Sheet]) -> Iterator[Page]:
    characters = 0
    for sheet in sheets:
        characters += sum(len(run.text) for run in sheet.runs)
        if characters > MAX_CHARACTERS:
            raise ValueError(f"it has over {MAX_CHARACTERS:,} characters. Split it.")
        tables, rest = ruled_tables(sheet)
        yield Page(rest._replace(runs=[]), tables, [phrase for phrase in phrases_of(rest.runs) if phrase.text])


def laid_out(pages: Sequence[Page]) -> Document:
    furniture = strip_margins(pages)
    prose = [[phrase for phrase in page.phrases if has_prose_marks(phrase.text)] for page in pages]
    flow = Flow()
    for index, page in enumerate(pages):
        nearby = range(max(index - _NEARBY, 0), min(index + _NEARBY + 1, len(pages)))
        alike = [line for other in nearby if pages[other].sheet.width == page.sheet.width for line in prose[other]]
        body_size = _usual_size(alike or page.phrases)
        for region in regions_of([*page.phrases, *page.tables]):
            items = list(_lines_and_tables(region, page.sheet))
            lines = [item for item in items if isinstance(item, Run)]
            frame = _frame(page.sheet, lines, [] if region.is_column else alike, body_size)
            last_table = max((n for n, item in enumerate(items) if isinstance(item, Fragment)), default=-1)
            closing = lines[len(lines) - (len(items) - last_table - 1) :]
            footnotes = last_table + 1 + footnotes_start(closing, body_size)
            for number, item in enumerate(items):
                if isinstance(item, Fragment):
                    flow.add_table(item, frame)
                else:
                    flow.add_line(item, frame, is_footnote=number >= footnotes)
    return Document(flow.finished(), furniture)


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


def _frame(sheet: Sheet, lines: Sequence[Run], prose_nearby: Sequence[Run], body_size: float) -> Frame:
    """Its margins are where most prose ends. A page with too little of it has those of the pages nearby."""
    prose = [line for line in lines if has_prose_marks(line.text)]
    left = min((line.left for line in prose or lines), default=0)
    right = _margin(prose) or _margin(prose_nearby)
    if right is None:
        right = max((line.right for line in [*prose, *prose_nearby]), default=sheet.width - left)
    return Frame(sheet.page, left, right, body_size)


def _margin(lines: Sequence[Run]) -> float | None:
    ends = Counter(round(line.right / 4) * 4 for line in lines)
    most = max(ends.values(), default=0)
    return max((end for end, count in ends.items() if count >= max(2, most / 2)), default=None)
