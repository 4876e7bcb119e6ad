"""What a line's own characters say about it: whether it is prose, a table's row, a caption or a title."""

import re
from collections.abc import Sequence

from .cleaning import HAN
from .figures import BLANK, NUMBER

_HAN = HAN.pattern
_PROSE_MARK = re.compile(rf"[，。；！？｡]|{_HAN} ?[,;!?]|[,;] ?{_HAN}|{_HAN}{{4}}[.．](?![\d.．])")

_FIGURE = rf"(?:{NUMBER}|{BLANK})"
_TWO_FIGURES = re.compile(rf"(?<!\S){_FIGURE}\s{_FIGURE}(?!\S)")
_COLUMN_GAP = re.compile(rf"{_HAN}{{2}}\s{_HAN}{{2}}")
_LABELLED_VALUE = re.compile(r"(?:^|\s)\w{0,4}(?:代[码碼号號]|[简簡][称稱]|[编編][号號])[:：]")
_CONTENTS_ENTRY = re.compile(r"(?:[.．·…⋯]\s?){4}(?P<page>[\s\d-]{0,8})$")
_LONGEST_CONTENTS_ENDING = 24
# A line with fewer Chinese characters than this, and twice as many digits, is figures with their unit.
_FEWEST_CHARACTERS_OF_PROSE = 8

_BOX = "[□☐☑☒√✓✔]"
# Symbol fonts keep their boxes at private code points.
_TICK_BOXES = re.compile(rf"(?:(?:{_BOX}|[■\uf052\uf0a3])\s?(?:不?[适適]用|是|否)\s?){{1,4}}|^{_BOX}")
_CAPTION = re.compile(r"(?:[图圖表]|[图圖]表)\s?(?:[\d一二三四五六七八九十][\d.-]{0,5}[\s:：]|[:：])")
_SOURCE = re.compile(r"[(（]?(?:[资資]料|[数數][据據])[来來]源\s?[:：]")

MOST_LINES_OF_A_TITLE = 3
_END_OF_A_TITLE = re.compile(
    r"(?:(?:公告|[报報]告|通知)[书書]?|回[复復覆]|[预預]案|(?:[说說]明|意[见見])[书書])(?:[(（]\w{2,6}[)）])?$"
)
_SUBJECT_OF_A_TITLE = re.compile(r"(?:有限|[责責]任)公司|[关關][于於]|^(?:\d{4}|二[〇零○]..) ?年")
# After these, it was a sentence that spoke of a report, or of 报告期.
_AFTER_NO_TITLE = tuple("的之期书書中及和与與等“「")


def has_prose_marks(line: str) -> bool:
    """A comma, a full stop or the like, of either width."""
    return bool(_PROSE_MARK.search(line))


def is_row(line: str) -> bool:
    return is_row_of_values(line) or (_is_unpunctuated(line) and bool(_COLUMN_GAP.search(line) or _is_figures(line)))


def is_row_of_values(line: str) -> bool:
    """Whether more than the gaps between its words shows it to be a row."""
    if "指" in line.split() or _TWO_FIGURES.search(line) or is_contents_entry(line):
        return True
    return line.count("\t") > 1 or (bool(_LABELLED_VALUE.search(line)) and _is_unpunctuated(line))


def is_contents_entry(line: str) -> bool:
    """A title and a leader of dots. Its page's number may stand apart, but a sentence may also trail off in dots."""
    entry = _CONTENTS_ENTRY.search(line[-_LONGEST_CONTENTS_ENDING:])
    return bool(entry and (entry["page"] or not has_prose_marks(line)))


def is_caption(line: str) -> bool:
    return bool(_SOURCE.match(line) or (_CAPTION.match(line) and not has_prose_marks(line)))


def is_title_above(lines: Sequence[str], following: str) -> bool:
    """A filing's title may fill its lines as a sentence would."""
    if not _END_OF_A_TITLE.search(lines[-1]) or following.startswith(_AFTER_NO_TITLE):
        return False
    return any(map(_SUBJECT_OF_A_TITLE.search, lines)) and not any(map(has_prose_marks, lines))


def end_of_tick_boxes(line: str) -> int:
    """0 if it has none."""
    return max((boxes.end() for boxes in _TICK_BOXES.finditer(line)), default=0)


def _is_unpunctuated(line: str) -> bool:
    return "、" not in line and not has_prose_marks(line)


def _is_figures(line: str) -> bool:
    characters = len(HAN.findall(line))
    return characters < _FEWEST_CHARACTERS_OF_PROSE and sum(map(str.isdigit, line)) > 2 * characters
