"""Copies of a record with other names in it."""

import random
import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from ..corpora.placing import occurrences
from ..corpora.records import Record, entity_mentions, make_record, placed_facts
from ..text.issuer_words import ISSUER_TYPE, ISSUER_WORDS
from ..text.triples import Mention, make_triple

# About as often as reports use them.
_WORD_WEIGHTS = {
    "公司": 60,
    "本公司": 22,
    "本集团": 8,
    "本行": 4,
    "发行人": 4,
    "我公司": 2,
    "本司": 1,
    "我司": 1,
    "我行": 1,
    "本企业": 1,
}
LONGEST_SHORT_NAME = 6
# A company that is introduced so is not the issuer.
_INTRODUCED = re.compile(r"(?:公司|企业|股东|旗下|下属|所属|控股|参股|[、与和及“])的?$")


def with_issuer_word(record: Record, rng: random.Random) -> Record | None:
    """Puts 公司 or the like back where a corpus has the issuer's short name. `None` if no subject can be the issuer."""
    text = record["text"]
    subjects = sorted({subject for subject, _, _ in placed_facts(record) if subject.type == ISSUER_TYPE})
    if record.get("issuer"):  # Its text has its own words for the issuer, and any name in it is another's.
        return None
    for name in (text[subject.start : subject.end] for subject in subjects):
        is_introduced = _INTRODUCED.search(text[max(text.index(name) - 3, 0) : text.index(name)])
        if len(name) <= LONGEST_SHORT_NAME and name not in ISSUER_WORDS and not is_introduced:
            [word] = rng.choices(list(_WORD_WEIGHTS), list(_WORD_WEIGHTS.values()))
            return renamed(record, {name: word})
    return None


def renamed(record: Record, names: dict[str, str]) -> Record | None:
    """Every occurrence of each name is replaced, except within a longer entity. `None` if a label would be cut."""
    text, facts = record["text"], placed_facts(record)
    mentions = {*entity_mentions(record), *(mention for s, _, o in facts for mention in (s, o))}
    edits: list[tuple[int, int, str]] = []
    for start, end, new in sorted((*span, new) for old, new in names.items() for span in occurrences(text, old)):
        touched = {(m.start, m.end) for m in mentions if m.start < end and start < m.end}
        if touched <= {(start, end)} and not (edits and start < edits[-1][1]):
            edits.append((start, end, new))
        elif (start, end) in touched:
            return None
    return edited(record, edits)


def edited(record: Record, edits: Sequence[tuple[int, int, str]]) -> Record:
    """Each `text[start:end]` of `edits`, which are in order, is replaced. The labels move with their names."""
    text, facts = record["text"], placed_facts(record)
    ends = [end for _, end, _ in edits]
    shifts = [0, *accumulate(len(new) - (end - start) for start, end, new in edits)]
    pieces = [text[earlier:start] + new for earlier, (start, _, new) in zip([0, *ends], edits, strict=False)]
    new_text = "".join(pieces) + text[ends[-1] if ends else 0 :]

    def moved(mention: Mention) -> Mention:
        start, end = (offset + shifts[bisect_right(ends, offset)] for offset in mention[:2])
        return Mention(start, end, mention.type)

    triples = [make_triple(new_text, moved(subject), relation, moved(object_)) for subject, relation, object_ in facts]
    return make_record(f"reworded-{record['id']}", new_text, triples, map(moved, entity_mentions(record)))
