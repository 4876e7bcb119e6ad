"""Which gold triples a model cannot learn or find, because no window of it holds them."""

from bisect import bisect_right
from collections.abc import Iterable

from ..corpora.problems import Problems
from ..corpora.records import Record, places_of
from ..model.configuration_e2cnn import E2CNNConfig
from ..text.folding import fold
from ..text.triples import mentions_of
from ..text.windows import split_windows


def out_of_reach(records: Iterable[Record], config: E2CNNConfig, triples: str, outcome: str) -> Problems:
    """Each cause reads "`triples` that … (`outcome`)"."""
    problems = Problems()
    for record in records:
        text = record["text"]
        windows = [
            (w.offsets[0], w.offsets[-1] + 1) for w in split_windows(text, config.window_size, config.window_overlap)
        ]
        for triple, place in zip(record["triples"], places_of(record), strict=True):
            if (pair := mentions_of(triple)) is None:
                cause = "have no place in their text"
            elif any(len(fold(text[mention.start : mention.end])) > config.max_span_length for mention in pair):
                cause = f"have a name of over {config.max_span_length} characters"
            elif not _in_one_window(text, min(m.start for m in pair), max(m.end for m in pair), windows):
                cause = "reach across sentences or windows"
            else:
                continue
            detail = f"{triple['subject']} {triple['predicate']} {triple['object']}"
            problems.add(f"{triples} that {cause} ({outcome})", place, detail)
    return problems


def _in_one_window(text: str, start: int, end: int, windows: list[tuple[int, int]]) -> bool:
    while start < end and not fold(text[start]):
        start += 1
    while start < end and not fold(text[end - 1]):
        end -= 1
    following = bisect_right(windows, start, key=lambda window: window[0])
    return start < end and following > 0 and end <= windows[following - 1][1]
