"""Which labels a model's windows hold. It can neither learn nor find a triple that none holds."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from ..corpora.problems import Problems
from ..corpora.records import Record, entity_mentions, placed_facts, places_of
from ..model.configuration_e2cnn import E2CNNConfig
from ..text.triples import Mention, mentions_of
from ..text.windows import ISSUER_SPAN, Window


def mentions_by_window(record: Record, config: E2CNNConfig) -> Iterator[tuple[Window, dict[Mention, tuple[int, int]]]]:
    """Each window, with the first and last token of each labelled mention that it holds whole."""
    by_first_offset: dict[int, list[tuple[Mention, list[int]]]] = {}
    for mention in sorted({*entity_mentions(record), *(end for s, _, o in placed_facts(record) for end in (s, o))}):
        offsets = config.text_reading.offsets(record["text"], mention.start, mention.end)
        if mention.is_implied or 0 < len(offsets) <= config.max_span_length:
            by_first_offset.setdefault(offsets[0] if offsets else mention.start, []).append((mention, offsets))
    for window in config.windows_of(record["text"]):
        spans = {}
        for offset in filter(by_first_offset.__contains__, window.offsets):
            before = bisect_left(window.offsets, offset, lo=window.has_issuer_token)
            for mention, offsets in by_first_offset[offset]:
                if mention.is_implied and window.has_issuer_token:
                    spans[mention] = ISSUER_SPAN
                elif offsets and window.offsets[before : before + len(offsets)] == offsets:
                    spans[mention] = before + 1, before + len(offsets)
        yield window, spans


def out_of_reach(records: Iterable[Record], config: E2CNNConfig, triples: str, outcome: str) -> Problems:
    """Each cause reads "`triples` that … (`outcome`)"."""
    problems = Problems()
    for record in (record for record in records if record["triples"]):
        windows: dict[Mention, set[int]] = {}
        for number, (_, spans) in enumerate(mentions_by_window(record, config)):
            for mention in spans:
                windows.setdefault(mention, set()).add(number)
        for triple, place in zip(record["triples"], places_of(record), strict=True):
            if (pair := mentions_of(triple)) is None:
                cause = "have no place in their text"
            elif windows.get(pair[0], set()) & windows.get(pair[1], set()):
                continue
            elif any(len(config.text_reading.offsets(record["text"], *m[:2])) > config.max_span_length for m in pair):
                cause = f"have a name of over {config.max_span_length} characters"
            elif any(mention.is_implied for mention in pair) and not config.text_reading.in_context:
                cause = "leave the issuer out, which this model cannot supply"
            else:
                cause = "reach across sentences or windows"
            detail = f"{triple['subject']} {triple['predicate']} {triple['object']}"
            problems.add(f"{triples} that {cause} ({outcome})", place, detail)
    return problems
