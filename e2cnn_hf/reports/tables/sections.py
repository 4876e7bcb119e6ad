"""The stretches of a report in which a part may stand."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ...documents.headings import numbering_level
from .declaration import Part, Words
from .lines import Line

# So many lines of text may stand between a title and its table. Flattened cells are lines too.
_LONGEST_TEXT = 1500
# So many before a table may be its captions.
_CAPTIONS = 4


def titled_sections(
    lines: Sequence[Line], candidates: Sequence[int], part: Part, title: Words
) -> Iterator[Sequence[Line]]:
    """Each from its title to the next heading of that rank, or to what ends the part."""
    end = 0
    for start in candidates:
        if start >= end and title.are_in(lines[start].title):
            end = _end(lines, start, part)
            yield lines[start - _rows_above(lines, start) : end]


def _rows_above(lines: Sequence[Line], title: int) -> int:
    """A title may be a row of the table, below its header."""
    above = takewhile(lambda line: line.block is lines[title].block, reversed(lines[max(title - _CAPTIONS, 0) : title]))
    return len(list(above))


def _end(lines: Sequence[Line], start: int, part: Part) -> int:
    level, texts = lines[start].level or numbering_level(lines[start].text), 0
    for index in range(start + 1, len(lines)):
        line = lines[index]
        texts += not line.cells
        is_next_heading = line.level is not None and (level is None or line.level <= level)
        if is_next_heading or texts > _LONGEST_TEXT or (line.text and part.ends.are_in(line.title)):
            return index
    return len(lines)


def headed_sections(lines: Sequence[Line], part: Part) -> Iterator[Sequence[Line]]:
    """Each from just above a row that may be the part's header, to the next heading."""
    words, end = part.columns[part.name_key].header, 0
    for index, line in enumerate(lines):
        if index >= end and any(words.are_in(label) for label in line.first_labels):
            start = index
            while start > max(index - _CAPTIONS, end) and lines[start - 1].text and lines[start].level is None:
                start -= 1
            end = _end(lines, index, part)
            yield lines[start:end]
