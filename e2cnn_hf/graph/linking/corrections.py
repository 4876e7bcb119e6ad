"""Applies the user's corrections. A decision of theirs overrides any rule."""

from collections.abc import Callable, Sequence
from sqlite3 import Row

from ...reports import facts
from ...reports.facts import Evidence, Fact, Named
from ...reports.issuer import Issuer
from ...reports.report_facts import ReportFacts
from ...text.issuer_words import ISSUER_TYPE
from ...text.names import leading_person, name_key
from ..corrections_file import ADD, CORRECTIONS_FILE, DIFFERENT, REJECT, SAME, Correction, Corrections
from ..store.database import Store
from ..store.saved_reports import CORRECTIONS, Stamp, add_report
from .clusters import Clusters
from .lookup import mentions_called
from .node_keys import ALIAS, UNSHOWN
from .nodes import outrank
from .registered_names import company_key
from .ties import Reason, Tie

# The `source` of a fact that the user has added.
CORRECTION = "correction"
_TERM_TYPES = {facts.IS_IN: facts.PLACE_TYPE, facts.RUNS: facts.BUSINESS_TYPE, "属于": "行业", "应用于": "行业"}
_PREDICATES = (
    *(facts.OWNS, facts.CONTROLS, facts.INVESTS_IN, facts.WORKS_AT, facts.FORMERLY_AT, facts.RELATED_TO, facts.AUDITS),
    *(facts.GUARANTEES_FOR, facts.DEALS_WITH, facts.WORKS_WITH, *_TERM_TYPES),
)


class Unusable(ValueError):  # noqa: N818
    """Why a row is not applied."""


class Corrector:
    def __init__(self, store: Store, corrections: Corrections) -> None:
        self.store, self.corrections = store, corrections
        self.problems = dict(corrections.problems)
        self.apart: dict[int, list[list[str]]] = {}

    def _each(self, action: str, apply: Callable[[Correction], None]) -> None:
        for row in self.corrections.of(action):
            try:
                apply(row)
            except Unusable as error:
                self.problems[row.line] = str(error)

    def _mentions(self, name: str) -> list[Row]:
        if mentions := mentions_called(self.store, name):
            return mentions
        raise Unusable(f"nothing in the graph is called {name}")

    def _keys(self, name: str) -> set[str]:
        return {row["key"] for row in self._mentions(name)}

    def keep_apart(self, clusters: Clusters) -> None:
        def apply(row: Correction) -> None:
            keys, others = self._keys(row.subject), self._keys(row.object)
            if keys & others:
                raise Unusable(f"both are the same name. Say whose each is, as in {row.subject}@ISSUER")
            clusters.keep_apart(keys, others, row.line)
            self.apart[row.line] = [sorted(keys), sorted(others)]

        self._each(DIFFERENT, apply)

    def join(self, clusters: Clusters, by_rules: Clusters) -> None:
        """`by_rules` are the nodes without these rows, and show what each name means."""

        def one_key(name: str) -> str:
            keys = self._keys(name)
            _check_is_one(name, len(set(map(by_rules.root, keys))))
            return min(keys)

        def apply(row: Correction) -> None:
            key, other = one_key(row.subject), one_key(row.object)
            if line := by_rules.kept_apart_by(key, other):
                raise Unusable(f"it contradicts line {line}")
            for each in (clusters, by_rules):
                each.follow(Tie(key, other, Reason.CORRECTION, f"{CORRECTIONS_FILE}, line {row.line}"))

        self._each(SAME, apply)

    def _nodes(self, name: str) -> set[int]:
        return {row["node"] for row in mentions_called(self.store, name)}

    def add_and_reject(self) -> None:
        """Once every name has its node."""
        judged = "SELECT report FROM facts WHERE is_rejected"
        reports = set(self.store.column(judged))
        self.store.execute("UPDATE facts SET is_rejected = 0 WHERE is_rejected")
        rejected: dict[tuple[int, str, int], int] = {}
        self._each(REJECT, lambda row: self._reject(row, rejected))
        for report in reports.union(self.store.column(judged)):
            outrank(self.store, report)
        added: list[tuple[Fact, list[str]]] = []
        self._each(ADD, lambda row: added.append(self._added(row, rejected)))
        if added:
            self._save(added)

    def _reject(self, row: Correction, rejected: dict[tuple[int, str, int], int]) -> None:
        """Without a predicate, whatever is said of the two."""
        subjects, objects = ({each["node"] for each in self._mentions(name)} for name in (row.subject, row.object))
        pairs = [(subject, object_) for subject in subjects for object_ in objects]
        where = "WHERE subject_node = ?1 AND object_node = ?2 AND ?3 IN ('', predicate)"
        predicate = self._predicate(row.predicate) if row.predicate else ""
        stated = [pair for pair in pairs if self.store.value(f"SELECT 1 FROM facts {where}", *pair, predicate)]
        rejected |= {(subject, predicate, object_): row.line for subject, object_ in stated or pairs}
        if not stated:
            raise Unusable("the graph has no such fact")
        _check_is_one(row.subject if len(subjects) > 1 else row.object, len(stated))
        self.store.execute(f"UPDATE facts SET is_rejected = 1 {where}", (*stated[0], predicate))

    def _predicate(self, written: str) -> str:
        if name_key(written) in _PREDICATES:
            return name_key(written)
        if self.store.value("SELECT 1 FROM facts WHERE predicate = ? LIMIT 1", written):
            return written
        raise Unusable(f"{written} is no predicate. These are: {' '.join(_PREDICATES)}")

    def _added(self, row: Correction, rejected: dict[tuple[int, str, int], int]) -> tuple[Fact, list[str]]:
        """The fact, and the keys of its ends. One of them may be new to the graph."""
        predicate = self._predicate(row.predicate)
        subjects, objects = self._nodes(row.subject), self._nodes(row.object)
        if not (subjects or objects):
            raise Unusable(f"nothing in the graph is called {row.subject} or {row.object}")
        if subjects == objects:
            raise Unusable("its subject and its object are one thing")
        ends = [self._end(row.subject, subjects, None), self._end(row.object, objects, _TERM_TYPES.get(predicate))]
        for either in (predicate, "") if subjects and objects else ():
            if line := rejected.get((min(subjects), either, min(objects))):
                raise Unusable(f"it contradicts line {line}")
        evidence = Evidence(CORRECTIONS_FILE, None, row.line, f"{row.subject} {predicate} {row.object}")
        return Fact(ends[0][0], predicate, ends[1][0], 1.0, None, evidence, CORRECTION), [key for _, key in ends]

    def _end(self, name: str, nodes: set[int], term_type: str | None) -> tuple[Named, str]:
        if nodes:
            _check_is_one(name, len(nodes))
            node = self.store.execute("SELECT id, type FROM nodes WHERE number = ?", tuple(nodes)).fetchone()
            return Named(name, node["type"] or ISSUER_TYPE), node["id"]
        if not any(map(str.isalpha, name.partition(".")[0])) or "@" in name_key(name):
            raise Unusable(f"nothing in the graph is called {name}")
        if term_type:
            return Named(name, term_type), f"term:{name_key(name)}"
        if leading_person(name) == name:
            return Named(name, facts.PERSON_TYPE), f"person:{CORRECTION}:{name_key(name)}"
        return Named(name, ISSUER_TYPE), company_key(name) or f"short:{CORRECTION}:{name_key(name)}"

    def _save(self, added: Sequence[tuple[Fact, list[str]]]) -> None:
        report = ReportFacts(Issuer(), None, {}, [], [fact for fact, _ in added])
        add_report(self.store, Stamp(CORRECTIONS_FILE), report, CORRECTIONS)
        for fact, keys in added:
            for end, key in zip((fact.subject, fact.object), keys, strict=True):
                # What the user calls a node that is already there is no alias of it.
                rank = UNSHOWN if self._nodes(end.name) else ALIAS
                self.store.execute(
                    "UPDATE mentions SET key = ?, shown_name = name, name_key = ?, rank = ?"
                    " WHERE report = ? AND name = ? AND key IS NULL",
                    (key, name_key(end.name), rank, CORRECTIONS, end.name),
                )


def _check_is_one(name: str, count: int) -> None:
    if count > 1:
        raise Unusable(f"{count} things are called {name}. Say whose it is, as in {name}@ISSUER")
