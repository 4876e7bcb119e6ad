"""Which node a name means, why a node has its names, and who else has a person's name."""

from collections.abc import Sequence
from difflib import get_close_matches

from ...text.names import abbreviates, name_key
from ..linking.lookup import mentions_called
from ..linking.node_keys import UNSHOWN
from ..linking.registered_names import spelt_out, with_other_legal_forms
from ..linking.rules import may_be_one
from ..linking.ties import REASONS, Reason
from ..store.database import as_json
from .answers import EVIDENCE, Answer, AnswerRow
from .stated import Node, Stated

_MOST_SUGGESTIONS = 8
_MOST_CANDIDATES = 200


class UnknownNameError(ValueError):
    """No node has the name, or several do. Each of `suggestions` means one node."""

    def __init__(self, problem: str, suggestions: Sequence[str]) -> None:
        shown, more = suggestions[:_MOST_SUGGESTIONS], len(suggestions) - _MOST_SUGGESTIONS
        advice = f" Did you mean {', '.join(shown)}{f' or one of {more} more' * (more > 0)}?" if shown else ""
        super().__init__(problem + advice)
        self.suggestions = list(suggestions)


def node_called(stated: Stated, name: str) -> Node:
    """Of several, an issuer goes before other parties, and those before a product or a place."""
    nodes = stated.nodes({row["node"] for row in mentions_called(stated.store, name)})
    for candidates in ([node for node in nodes if node.is_issuer], [node for node in nodes if node.is_party], nodes):
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            labels = sorted(label_of(stated, node) for node in candidates)
            raise UnknownNameError(f"{len(candidates)} things in the graph are called {name}.", labels)
    raise UnknownNameError(f"Nothing in the graph is called {name}.", _similar(stated, name_key(name)))


def label_of(stated: Stated, node: Node) -> str:
    """A name that means only this node."""
    if not node.id.startswith(("person:", "short:")):
        return node.name
    query = "SELECT min(issuer) FROM mentions JOIN reports ON reports.id = report WHERE node = ? AND shown_name = ?"
    issuer = stated.store.value(query, node.number, node.name)
    label = f"{node.name}@{stated.node(issuer).name}" if issuer else node.id
    return label if {row["node"] for row in mentions_called(stated.store, label)} == {node.number} else node.id


def _similar(stated: Stated, key: str) -> list[str]:
    """Issuers first."""
    store = stated.store
    query = "SELECT name_key, node FROM reports CROSS JOIN mentions ON report = reports.id WHERE is_issuers"
    # A code with other digits is another company's, however alike.
    issuers = dict(map(tuple, store.execute(query))) if key and not key.isdigit() else {}
    near = {name: node for name, node in issuers.items() if 2 * sum(each in name for each in key) >= len(key)}
    names = [name for name in near if abbreviates(key, name)] + get_close_matches(key, near, _MOST_SUGGESTIONS, 0.5)
    query = "SELECT DISTINCT name_key FROM mentions WHERE instr(name_key, ?) OR instr(name_key, ?) LIMIT ?"
    holding = sorted(store.column(query, key, spelt_out(key) or key, _MOST_CANDIDATES), key=len) if key else []
    query = "SELECT node FROM mentions WHERE name_key = ? AND node AND rank > ? LIMIT 1"
    numbers = [*(near[name] for name in names), *(store.value(query, name, UNSHOWN) for name in holding)]
    nodes = stated.nodes(dict.fromkeys(filter(None, numbers)))[:_MOST_SUGGESTIONS]
    return [label_of(stated, node) for node in nodes]


def merges_of(stated: Stated, node: Node) -> Answer:
    # A word such as 公司 has its issuer's key, and is not what that key is called.
    query = f"""SELECT key, shown_name, max(rank), issuer FROM mentions JOIN reports ON reports.id = report
        WHERE node = ? AND (rank > {UNSHOWN} OR key LIKE 'stock:%' AND is_added) GROUP BY key"""
    names = {
        key: f"{name}@{stated.node(issuer).name}" if key.startswith("person:") and issuer else name
        for key, name, _, issuer in stated.store.execute(query, (node.number,))
    }
    query = "SELECT * FROM merges WHERE key IN (SELECT value FROM json_each(?)) ORDER BY reason, key, other"
    rows = {
        (names[key], names.get(other, node.name), REASONS[Reason(reason)]): document
        for key, other, reason, document in stated.store.execute(query, (as_json(list(names)),))
    }
    columns = ("name", "same_as", "reason", "document")
    listed = [AnswerRow(dict(zip(columns, (*row, document), strict=True))) for row, document in rows.items()]
    return Answer("merges", "Why these names are one", columns, listed)


def caution_about(stated: Stated, node: Node) -> str | None:
    """Two people of a common name can be of one age."""
    query = "SELECT 1 FROM merges WHERE key IN (SELECT key FROM mentions WHERE node = ?) AND reason = ?"
    is_doubtful = node.is_person and stated.store.value(query, node.number, Reason.BIRTH)
    return "one person only by name and year of birth" if is_doubtful else None


def namesakes(stated: Stated, person: Node) -> list[Node]:
    query = """SELECT DISTINCT node FROM mentions WHERE +key LIKE 'person:%' AND +node != ?1
        AND name_key IN (SELECT name_key FROM mentions WHERE node = ?1)"""
    others = sorted(stated.nodes(stated.store.column(query, person.number)), key=lambda node: node.id)
    return [other for other in others if may_match(stated, person, other)]


def may_match(stated: Stated, person: Node, other: Node) -> bool:
    """Unless their sex, their age or a correction rules it out."""
    store = stated.store
    keys, others = (
        set(store.column("SELECT key FROM mentions WHERE node = ?", each.number)) for each in (person, other)
    )
    for one, another in store.setting("apart", []):
        if (keys & set(one) and others & set(another)) or (keys & set(another) and others & set(one)):
            return False
    query = """SELECT sex, born FROM people WHERE name_key IN (SELECT name_key FROM mentions WHERE node IN (?1, ?2))
        AND key IN (SELECT value FROM json_each(?3))"""
    return may_be_one(store.execute(query, (person.number, other.number, as_json(list(keys | others)))).fetchall())


def _in_other_legal_forms(stated: Stated, company: Node) -> list[Node]:
    keys = stated.store.column(
        "SELECT DISTINCT key FROM mentions WHERE node = ? AND +key LIKE 'company:%'", company.number
    )
    query = "SELECT DISTINCT node FROM mentions WHERE key IN (SELECT value FROM json_each(?)) AND +node != ?"
    alike = as_json([other for key in keys for other in with_other_legal_forms(key)])
    others = sorted(stated.nodes(stated.store.column(query, alike, company.number)), key=lambda node: node.id)
    return [other for other in others if may_match(stated, company, other)]


def possible_matches(stated: Stated, node: Node) -> Answer:
    """A person's namesakes in other issuers' reports, or the companies whose names differ only in their legal form."""
    rows = []
    for other in (namesakes if node.is_person else _in_other_legal_forms)(stated, node):
        if found := sorted(stated.about(other), key=lambda each: each.merit):
            nodes = {"name": other, "organisation": found[0].other(other)}
            rows.append(AnswerRow.of(found[:1], nodes, name=label_of(stated, other), predicate=found[0].predicate))
    columns = ("name", "predicate", "organisation", "post", "age", *EVIDENCE)
    return Answer("possible_matches", "Possible matches: the same name, not merged", columns, rows)
