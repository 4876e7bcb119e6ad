"""Turns records into windows with labels in token positions."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ..corpora.records import Record, entity_mentions, placed_facts
from ..model.configuration_e2cnn import E2CNNConfig
from ..model.vocabulary import CharacterVocabulary
from ..text.folding import fold
from ..text.issuer_words import ISSUER_WORDS, issuer_words
from ..text.triples import Mention
from ..text.windows import Window, split_windows

TokenSpan = tuple[int, int]


@dataclass
class Example:
    """One window. A span is its first and last token; types and relations are indices."""

    input_ids: list[int]
    entities: dict[TokenSpan, int]
    objects: dict[TokenSpan, set[tuple[int, TokenSpan]]]
    # Where else each entity's name stands. Corpora label one occurrence, so the others are neither right nor wrong.
    repeats: dict[TokenSpan, list[TokenSpan]]


def make_examples(records: Iterable[Record], vocabulary: CharacterVocabulary, config: E2CNNConfig) -> list[Example]:
    """One example a window. `out_of_reach` lists the triples that none of them holds."""
    examples = []
    for record in records:
        facts = defaultdict(list)
        for subject, relation, object_ in placed_facts(record):
            facts[subject].append((config.relations.index(relation), object_))
        mentions = sorted({*entity_mentions(record), *facts, *(o for objects in facts.values() for _, o in objects)})
        previous_start = 0
        for window in split_windows(record["text"], config.window_size, config.window_overlap):
            # From the window before, since a label may begin with whitespace.
            first, last = (bisect_left(mentions, (offset,)) for offset in (previous_start, window.offsets[-1] + 1))
            previous_start = window.offsets[0]
            spans = {m: span for m in mentions[first:last] if (span := _token_span(record["text"], window, m, config))}
            objects = defaultdict(set)
            for subject, span in spans.items():
                for relation_id, object_ in facts.get(subject, ()):
                    if object_ in spans:
                        objects[span].add((relation_id, spans[object_]))
            entities = {span: config.entity_types.index(mention.type) for mention, span in spans.items()}
            repeats = {span: _repeats(window, span) for span in entities}
            examples.append(Example(vocabulary.encode(window.characters), entities, dict(objects), repeats))
    return examples


def _token_span(text: str, window: Window, mention: Mention, config: E2CNNConfig) -> TokenSpan | None:
    before, through = bisect_left(window.offsets, mention.start), bisect_left(window.offsets, mention.end)
    length = through - before
    is_whole = 0 < length == len(fold(text[mention.start : mention.end]))
    return (before + 1, through) if is_whole and length <= config.max_span_length else None


def _repeats(window: Window, span: TokenSpan) -> list[TokenSpan]:
    name = window.characters[span[0] - 1 : span[1]]
    starts = (start for start in range(len(window.characters)) if window.characters.startswith(name, start))
    if name in ISSUER_WORDS:  # The 公司 of 子公司 is no repeat of the issuer's.
        starts = (start for start, end, _ in issuer_words(window.characters) if window.characters[start:end] == name)
    return [(start + 1, start + len(name)) for start in starts if start + 1 != span[0]]
