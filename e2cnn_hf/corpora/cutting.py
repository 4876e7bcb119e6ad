"""Cuts a labelled document into its passages."""

from bisect import bisect_right
from itertools import accumulate

from ..text.passages import split_passages
from ..text.triples import Mention, make_triple, mentions_of
from .records import Record, entity_mentions, make_record, places_of


def cut_record(record: Record) -> list[Record]:
    """One record for each passage, except that passages joined by a label stay together. No label is lost."""
    text, mentions = record["text"], entity_mentions(record)
    pairs = [mentions_of(triple) for triple in record["triples"]]
    starts = _passage_starts(text, [(mention, mention) for mention in mentions] + [pair for pair in pairs if pair])
    if len(starts) <= 1:
        return [record]
    passages: list[Record] = [
        {"id": f"{record['id']}#{number}", "text": text[start:end], "entities": [], "triples": [], "places": []}
        for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(text)], strict=True))
    ]
    inside: list[list[Mention]] = [[] for _ in passages]
    for mention in mentions:
        number = bisect_right(starts, mention.start) - 1
        inside[number].append(mention.moved(-starts[number]))
    for triple, pair, place in zip(record["triples"], pairs, places_of(record), strict=True):
        number = bisect_right(starts, pair[0].start) - 1 if pair else 0
        if pair:
            subject, object_ = (mention.moved(-starts[number]) for mention in pair)
            triple = make_triple(passages[number]["text"], subject, triple["predicate"], object_)
        passages[number]["triples"].append(triple)
        passages[number]["places"].append(place)
    return [
        {
            **record,
            **make_record(passage["id"], passage["text"], passage["triples"], entities),
            "places": passage["places"],
        }
        for passage, entities in zip(passages, inside, strict=True)
        if passage["text"].strip() or passage["triples"]
    ]


def _passage_starts(text: str, pairs: list[tuple[Mention, Mention]]) -> list[int]:
    starts = [start for start, _ in split_passages(text)]
    opened = [0] * (len(starts) + 1)
    for first, second in pairs:
        opened[bisect_right(starts, min(first.start, second.start))] += 1
        opened[bisect_right(starts, max(first.end, second.end) - 1)] -= 1
    return [start for start, open_labels in zip(starts, accumulate(opened), strict=False) if not open_labels]
