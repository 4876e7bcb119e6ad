"""How a model reads text. It is part of the model: one that was trained on sentences must go on getting them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .folding import fold_case, fold_character
from .issuer_words import ISSUER_WORDS, IssuerWords
from .markup import markup_offsets
from .passages import split_passages
from .sentences import split_sentences


@dataclass(frozen=True)
class Reading:
    """
    Args:
        split: Gives the start and end of each stretch that is read on its own.
        in_context: Whether a window has a token for an implied issuer, repeats the opening of a long passage, and
            leaves markup out.
    """

    split: Callable[[str], Iterator[tuple[int, int]]]
    fold_character: Callable[[str], str]
    issuer_words: IssuerWords
    in_context: bool

    def fold(self, text: str) -> str:
        return "".join(map(self.fold_character, text))

    def offsets(self, text: str, start: int, end: int) -> list[int]:
        """Those of the characters that the model reads."""
        unread = markup_offsets(text, start, end) if self.in_context else ()
        return [offset for offset in range(start, end) if self.fold_character(text[offset]) and offset not in unread]


PASSAGES = Reading(split_passages, fold_character, IssuerWords(ISSUER_WORDS, fold_character), in_context=True)
_SENTENCE_WORDS = tuple(word for word in ISSUER_WORDS if word not in ("发行人", "集团", "我们"))
SENTENCES = Reading(split_sentences, fold_case, IssuerWords(_SENTENCE_WORDS, fold_case), in_context=False)
READINGS = {"passages": PASSAGES, "sentences": SENTENCES}
