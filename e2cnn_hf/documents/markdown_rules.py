"""Markdown parsers for what converters write, which CommonMark would misread."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from .limits import Allowance

_RULER = re.compile(r"[\s|:]*-[\s|:-]*")
_HTML_TABLE = re.compile(r"(?:<(?:html|body|div|center)\b[^<>]*>\s*){0,4}<table\b", re.IGNORECASE)
MAX_NESTING = 100
MAX_BLOCKS = 200_000
_MOST_LINES_OF_A_ROW = 30


def inline_parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"breaks": True}).enable("strikethrough")


def block_parser() -> MarkdownIt:
    """For one document, whose blocks it counts."""
    blocks = Allowance(MAX_BLOCKS, "paragraphs and list items")

    def count_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        blocks.spend()
        return False

    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING})
    # An indented line is a paragraph's first, and [注]: defines no link.
    parser.disable(["code", "reference"])
    parser.core.ruler.disable("inline")  # Most text has no markup, so it is parsed only where needed.
    parser.block.ruler.before("fence", "count_block", count_block)
    for rule in (_pipe_table, _html_table):
        parser.block.ruler.before("fence", rule.__name__, rule, {"alt": ["paragraph", "blockquote", "list"]})
    return parser


def is_ruler(line: str) -> bool:
    """The line under a pipe table's first row."""
    return "|" in line and bool(_RULER.fullmatch(line))


def _pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Converters' rows differ in length, where GitHub's rule would drop cells, or the whole table."""
    first = _line(state, start)
    is_fenced = _is_fenced_row(first)
    if not is_fenced and not ("|" in first and start + 1 < end and is_ruler(_line(state, start + 1))):
        return False
    if silent:
        return True
    rows, stop = [], start
    while stop < end and (_is_fenced_row(line := _line(state, stop)) or ("|" in line and not is_fenced)):
        row_end = _end_of_row(state, stop, end)
        rows.append("<br>".join(_line(state, index) for index in range(stop, row_end)))
        stop = row_end
    return _push(state, "pipe_table", rows, start, stop)


def _is_fenced_row(line: str) -> bool:
    return line.startswith("|") or (line.rstrip().endswith("|") and line.count("|") > 1)


def _end_of_row(state: StateBlock, start: int, end: int) -> int:
    """The line after its last. A converter may leave line breaks in a cell."""
    for index in range(start, min(start + _MOST_LINES_OF_A_ROW, end)):
        line = _line(state, index).rstrip()
        if not line or line.startswith("|") != (index == start):
            break
        if line.endswith("|"):
            return index + 1
    return start + 1


def _html_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """It ends where it closes, where CommonMark would end it at a blank line, however early or late."""
    if not _HTML_TABLE.match(_line(state, start)):
        return False
    if silent:
        return True
    stop, depth = start, 0
    while stop < end and (stop == start or (depth > 0 and not _line(state, stop).startswith("# "))):
        line = _line(state, stop).lower()
        depth += line.count("<table") - line.count("</table")
        stop += 1
    return _push(state, "html_block", [_line(state, index) for index in range(start, stop)], start, stop)


def _line(state: StateBlock, index: int) -> str:
    return state.src[state.bMarks[index] + state.tShift[index] : state.eMarks[index]]


def _push(state: StateBlock, kind: str, lines: list[str], start: int, stop: int) -> bool:
    token = state.push(kind, "", 0)
    token.map, token.content = [start, stop], "\n".join(lines)
    state.line = stop
    return True
