"""Turns records into windows with labels in token positions."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ..corpora.records import Record, entity_mentions, placed_facts
from ..model.characters import CharacterVocabulary, fold
from ..model.configuration_e2cnn import E2CNNConfig
from ..model.triples import Mention
from ..model.windows import Window, split_windows

TokenSpan = tuple[int, int]


@dataclass
class Example:
    """One window. A span is its first and last token; types and relations are indices."""

    input_ids: list[int]
    entities: dict[TokenSpan, int]
    objects: dict[TokenSpan, set[tuple[int, TokenSpan]]]
    # Where else each entity's name stands. Corpora label one occurrence, so the others are neither right nor wrong.
    repeats: dict[TokenSpan, list[TokenSpan]]


def make_examples(
    records: Iterable[Record], vocabulary: CharacterVocabulary, config: E2CNNConfig
) -> tuple[list[Example], Counter[str]]:
    """The examples, and how many triples none of them holds, by cause."""
    examples = []
    lost: Counter[str] = Counter()
    for record in records:
        placed = placed_facts(record)
        mentions = {
            *entity_mentions(record),
            *(mention for subject, _, object_ in placed for mention in (subject, object_)),
        }
        learnt = set()
        for window in split_windows(record["text"], config.window_size, config.window_overlap):
            spans = {m: span for m in sorted(mentions) if (span := _token_span(record["text"], window, m, config))}
            objects = defaultdict(set)
            for index, (subject, relation, object_) in enumerate(placed):
                if subject in spans and object_ in spans:
                    objects[spans[subject]].add((config.relations.index(relation), spans[object_]))
                    learnt.add(index)
            entities = {span: config.entity_types.index(mention.type) for mention, span in spans.items()}
            repeats = {span: _repeats(window, span) for span in entities}
            examples.append(Example(vocabulary.encode(window.characters), entities, dict(objects), repeats))
        lost["have no place in their text"] += len(record["triples"]) - len(placed)
        for index, (subject, _, object_) in enumerate(placed):
            if any(len(fold(record["text"][m.start : m.end])) > config.max_span_length for m in (subject, object_)):
                lost[f"have a name of over {config.max_span_length} characters"] += 1
            elif index not in learnt:
                lost["reach across sentences or windows"] += 1
    return examples, +lost


def _token_span(text: str, window: Window, mention: Mention, config: E2CNNConfig) -> TokenSpan | None:
    before, through = bisect_left(window.offsets, mention.start), bisect_left(window.offsets, mention.end)
    length = through - before
    is_whole = 0 < length == len(fold(text[mention.start : mention.end]))
    return (before + 1, through) if is_whole and length <= config.max_span_length else None


def _repeats(window: Window, span: TokenSpan) -> list[TokenSpan]:
    name = window.characters[span[0] - 1 : span[1]]
    starts = (start for start in range(len(window.characters)) if window.characters.startswith(name, start))
    return [(start + 1, start + len(name)) for start in starts if start + 1 != span[0]]
