"""Cuts text of any length into pieces that fit the encoder, and remembers where each came from."""

from collections.abc import Iterator
from dataclasses import dataclass

from .folding import fold, fold_character
from .sentences import split_sentences


@dataclass(frozen=True)
class Window:
    """Consecutive visible characters of one sentence. Token `i + 1` is `characters[i]`."""

    sentence: int
    characters: str
    offsets: list[int]
    cut_before: bool
    cut_after: bool

    def text_span(self, first_token: int, last_token: int) -> tuple[int, int]:
        return self.offsets[first_token - 1], self.offsets[last_token - 1] + 1

    def touches_cut(self, first_token: int, last_token: int) -> bool:
        """Whether a name here may be half of one. A neighbouring window holds it whole."""
        return (self.cut_before and first_token == 1) or (self.cut_after and last_token == len(self.offsets))


def split_windows(text: str, size: int, overlap: int) -> Iterator[Window]:
    """One window for each sentence, or several that overlap for a sentence longer than `size`."""
    for sentence, (start, end) in enumerate(split_sentences(text)):
        characters = fold(text[start:end])
        if not characters:
            continue
        offsets = [offset for offset in range(start, end) if fold_character(text[offset])]
        final = max(len(characters) - size, 0)
        for first in [*range(0, final, size - overlap), final]:
            piece = slice(first, first + size)
            yield Window(sentence, characters[piece], offsets[piece], first > 0, first < final)
