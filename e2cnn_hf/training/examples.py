"""Turns records into windows with labels in token positions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..corpora.records import Record, placed_facts
from ..model.configuration_e2cnn import E2CNNConfig
from ..model.vocabulary import CharacterVocabulary
from ..text.triples import IMPLIED_ISSUER, Mention
from ..text.windows import ISSUER_SPAN, Window
from .reach import mentions_by_window

TokenSpan = tuple[int, int]
Objects = set[tuple[int, TokenSpan]]

MOST_BYSTANDERS = 2


@dataclass
class Example:
    """One window. A span is its first and last token; types and relations are indices.

    Args:
        objects: Each subject's relations and objects.
        repeats: Where else each entity's name stands. Corpora label one occurrence, so the others are neither right
            nor wrong.
        bystanders: Names that could be subjects and have no object, so that they learn not to borrow another's.
        is_rehearsal: It has no labels, and the model practises its old answers on it.
    """

    input_ids: list[int]
    entities: dict[TokenSpan, int]
    objects: dict[TokenSpan, Objects]
    repeats: dict[TokenSpan, list[TokenSpan]]
    bystanders: list[TokenSpan]
    is_rehearsal: bool = False


def make_examples(records: Iterable[Record], vocabulary: CharacterVocabulary, config: E2CNNConfig) -> list[Example]:
    """One example a window. `out_of_reach` lists the triples that none of them holds."""
    return [example for record in records for example in _examples_of(record, vocabulary, config)]


def _examples_of(record: Record, vocabulary: CharacterVocabulary, config: E2CNNConfig) -> Iterator[Example]:
    facts: dict[Mention, list[tuple[int, Mention]]] = defaultdict(list)
    for subject, relation, object_ in placed_facts(record):
        facts[subject].append((config.relations.index(relation), object_))
    for window, spans in mentions_by_window(record, config):
        objects: dict[TokenSpan, Objects] = defaultdict(set)
        for subject, span in spans.items():
            for relation_id, object_ in facts.get(subject, ()):
                if object_ in spans:
                    objects[span].add((relation_id, spans[object_]))
        entities = {span: config.entity_types.index(mention.type) for mention, span in spans.items()}
        issuer = _issuer_spans(window, config)
        repeats = {span: _repeats(window, span, issuer, config) for span in entities}
        bystanders = _bystanders(entities, objects, repeats, issuer) if config.decoding == "spans" else []
        yield Example(vocabulary.encode(window.characters), entities, dict(objects), repeats, bystanders)


def _issuer_spans(window: Window, config: E2CNNConfig) -> list[TokenSpan]:
    words = config.text_reading.issuer_words.find(window.characters)
    return [(word.start + 1, word.end) for word in words] + [ISSUER_SPAN] * window.has_issuer_token


def _repeats(window: Window, span: TokenSpan, issuer: list[TokenSpan], config: E2CNNConfig) -> list[TokenSpan]:
    name = window.characters[span[0] - 1 : span[1]]
    if name in (IMPLIED_ISSUER, *config.text_reading.issuer_words.words):  # The 公司 of 子公司 is no repeat of it.
        return [other for other in issuer if other != span]
    starts = (start for start in range(len(window.characters)) if window.characters.startswith(name, start))
    return [(start + 1, start + len(name)) for start in starts if start + 1 != span[0]]


def _bystanders(
    entities: dict[TokenSpan, int],
    objects: dict[TokenSpan, Objects],
    repeats: dict[TokenSpan, list[TokenSpan]],
    issuer: list[TokenSpan],
) -> list[TokenSpan]:
    subjects = {span for subject in objects for span in (subject, *repeats[subject])}
    subject_types = {entities[subject] for subject in objects}
    alike = [span for span, type_id in entities.items() if type_id in subject_types]
    return [span for span in dict.fromkeys([*issuer[:1], *alike]) if span not in subjects][:MOST_BYSTANDERS]
