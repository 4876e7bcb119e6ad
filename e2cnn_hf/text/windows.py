"""Cuts text of any length into pieces that fit the encoder, and remembers where each came from."""

from collections.abc import Iterator
from dataclasses import dataclass

from .readings import Reading
from .triples import IMPLIED_ISSUER

# The token that stands for the issuer, where a passage has no word for it.
ISSUER_SPAN = (1, 1)
# Where a long passage is best cut, best first.
_PAUSES = "。；，、："
# The opening that later windows repeat is at most this share of one.
_OPENING_SHARE = 1 / 8


@dataclass(frozen=True)
class Window:
    """Characters of one passage, as the model reads them. Token `i + 1` is `characters[i]`, at `offsets[i]`.

    Args:
        cuts: The tokens after which text is left out, where that may be within a name.
        has_issuer_token: Whether the first token is `ISSUER_SPAN`, and no part of the text.
    """

    passage: int
    characters: str
    offsets: list[int]
    cuts: tuple[int, ...] = ()
    has_issuer_token: bool = False

    def text_span(self, first_token: int, last_token: int) -> tuple[int, int]:
        return self.offsets[first_token - 1], self.offsets[last_token - 1] + 1

    def touches_cut(self, first_token: int, last_token: int) -> bool:
        """Whether a name here may be half of one. A neighbouring window holds it whole."""
        return any(first_token - 1 <= cut <= last_token for cut in self.cuts)


def split_windows(text: str, size: int, overlap: int, reading: Reading) -> Iterator[Window]:
    """One window for each passage, or several that overlap for a passage longer than `size`."""
    for number, (start, end) in enumerate(reading.split(text)):
        if offsets := reading.offsets(text, start, end):
            characters = "".join([reading.fold_character(text[offset]) for offset in offsets])
            cut = _windows_in_context if reading.in_context else _even_windows
            yield from cut(Window(number, characters, offsets), size, overlap)


def _even_windows(whole: Window, size: int, overlap: int) -> Iterator[Window]:
    final = max(len(whole.characters) - size, 0)
    for first in [*range(0, final, size - overlap), final]:
        piece = slice(first, first + size)
        cuts = (0,) * (first > 0) + (size,) * (first < final)
        yield Window(whole.passage, whole.characters[piece], whole.offsets[piece], cuts)


def _windows_in_context(whole: Window, size: int, overlap: int) -> Iterator[Window]:
    """Each begins with the issuer's token and the passage's opening, which names the subject of a long list or life."""
    characters, offsets = whole.characters, whole.offsets
    # The opening and the two moves back to a pause take at most half of what a window advances.
    leeway = min(int(size * _OPENING_SHARE), (size - overlap) // 6)
    # To its last pause of any kind, since a date and its comma may stand before the subject.
    opening = max(characters.rfind(pause, leeway // 2, leeway) + 1 for pause in _PAUSES) or leeway
    start = end = lead = 0
    while end < len(characters):
        end = min(start + max(size - 1 - lead, 1), len(characters))
        if end < len(characters):
            end = _pause_before(characters, end, leeway)
        cuts = (1 + lead,) * (start > 0) + (1 + lead + end - start,) * (end < len(characters))
        yield Window(
            whole.passage,
            IMPLIED_ISSUER + characters[:lead] + characters[start:end],
            offsets[:1] + offsets[:lead] + offsets[start:end],
            cuts,
            has_issuer_token=True,
        )
        start = max(_pause_before(characters, end - overlap, leeway), start + 1)
        lead = min(opening, start)


def _pause_before(characters: str, position: int, leeway: int) -> int:
    """The position after the strongest pause within `leeway` before `position`, or else that itself."""
    pauses = (characters.rfind(pause, max(position - leeway, 0), max(position, 0)) for pause in _PAUSES)
    return next((pause + 1 for pause in pauses if pause >= 0), position)
