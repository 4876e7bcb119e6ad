"""Gathers windows across texts, so that a backend gets many at once, and gives each text its own again."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from ..text.windows import Window
from .decoders import Decoded

DecodedText = tuple[str, list[tuple[Window, Decoded]]]


def decode_texts(
    texts: Iterable[str],
    windows_of: Callable[[str], Iterable[Window]],
    decode: Callable[[list[str]], list[Decoded]],
    pool_size: int,
) -> Iterator[DecodedText]:
    """Each text with its decoded windows. `decode` gets the characters of up to `pool_size` different windows."""

    def windows_then_text() -> Iterator[Window | str]:
        for text in texts:
            yield from windows_of(text)
            yield text

    stream = windows_then_text()
    pending: list[tuple[Window, Decoded]] = []
    while pool := list(islice(stream, pool_size)):
        # Not by the class `Window`: as remote code, the model and the pipeline each have their own.
        distinct = list(dict.fromkeys(item.characters for item in pool if not isinstance(item, str)))
        decoded = dict(zip(distinct, decode(distinct), strict=True))
        for item in pool:
            if not isinstance(item, str):
                pending.append((item, decoded[item.characters]))
            else:
                yield item, pending
                pending = []
