"""Writes the outcome of linking into the store. Only the rows that it changes are touched."""

from collections.abc import Mapping

from ...reports.facts import CONTROLS, FORMERLY_AT, INVESTS_IN, MODEL, OWNS, WORKS_AT, Status
from ...text.issuer_words import ISSUER_TYPE
from ..store.database import Store
from .clusters import Clusters
from .node_keys import UNSHOWN
from .strengths import STRENGTH_IN_SQL, Strength, is_nominee

# Within one of these, what a table says of two parties leaves no room for anything else.
_RIVALS = ((OWNS, CONTROLS, INVESTS_IN), (WORKS_AT, FORMERLY_AT))
# The parts that can say that there is none, and what the model then may not claim of the issuer.
_DENIALS = {"controller": CONTROLS, "parent": OWNS}


def watch_nodes(store: Store) -> None:
    """From now on, `touched` gathers the nodes whose names or facts change."""
    store.execute("CREATE TEMP TABLE IF NOT EXISTS touched (node INTEGER PRIMARY KEY)")
    events = {
        "removed": ("DELETE ON mentions", "old.node"),
        "unlinked": ("UPDATE OF node ON mentions", "old.node"),
        "subject_judged": ("UPDATE OF is_rejected ON facts", "old.subject_node"),
        "object_judged": ("UPDATE OF is_rejected ON facts", "old.object_node"),
    }
    for name, (event, node) in events.items():
        store.execute(
            f"CREATE TEMP TRIGGER IF NOT EXISTS {name} AFTER {event} WHEN {node}"
            f" BEGIN INSERT OR IGNORE INTO touched VALUES ({node}); END"
        )


def save_clusters(store: Store, clusters: Clusters) -> None:
    roots, known = clusters.roots(), dict(map(tuple, store.execute("SELECT key, node_id FROM merged_keys")))
    moved = [(key,) for key in roots.keys() | known.keys() if roots.get(key) != known.get(key)]
    store.executemany("DELETE FROM merged_keys WHERE key = ?", moved)
    store.executemany("INSERT INTO merged_keys VALUES (?, ?)", ((key, roots[key]) for (key,) in moved if key in roots))
    store.executemany("UPDATE mentions SET node = NULL WHERE key = ?", moved)
    followed, saved = set(clusters.followed), set(map(tuple, store.execute("SELECT * FROM merges")))
    store.executemany("DELETE FROM merges WHERE key = ? AND other = ?", (tie[:2] for tie in saved - followed))
    store.executemany("INSERT INTO merges VALUES (?, ?, ?, ?)", followed - saved)


def assign_nodes(store: Store, issuer_keys: Mapping[int, str]) -> None:
    """Gives a node to each mention that has none, and then to the facts of its report."""
    node_id = "coalesce((SELECT node_id FROM merged_keys WHERE merged_keys.key = mentions.key), mentions.key)"
    reports = store.column("SELECT DISTINCT report FROM mentions INDEXED BY mentions_by_node WHERE node IS NULL")
    for report in reports:
        waiting = "FROM mentions INDEXED BY mentions_by_report WHERE report = ? AND node IS NULL AND key != ''"
        store.execute(f"INSERT OR IGNORE INTO nodes (id) SELECT {node_id} {waiting}", (report,))
        node = f"(SELECT number FROM nodes WHERE id = {node_id})"
        store.execute(f"INSERT OR IGNORE INTO touched SELECT {node} {waiting}", (report,))
        store.execute(
            f"UPDATE mentions INDEXED BY mentions_by_report SET node = coalesce({node}, 0)"
            " WHERE report = ? AND node IS NULL",
            (report,),
        )
        store.execute(
            "UPDATE reports SET issuer = (SELECT node FROM mentions WHERE report = ?1 AND +key = ?2) WHERE id = ?1",
            (report, issuer_keys.get(report)),
        )
        for end in ("subject", "object"):
            now = f"(SELECT node FROM mentions WHERE id = facts.{end})"
            store.execute(
                f"UPDATE facts SET {end}_node = {now} WHERE report = ? AND {end}_node IS NOT {now}", (report,)
            )
        _outrank(store, report)


def _outrank(store: Store, report: int) -> None:
    """A table outranks the model."""
    query = "SELECT id, subject_node, predicate, object_node, source, is_outranked FROM facts WHERE report = ?"
    facts = store.execute(query, (report,)).fetchall()
    stated = {tuple(fact[1:4]) for fact in facts if fact["source"] != MODEL}
    issuer = store.value("SELECT issuer FROM reports WHERE id = ?", report)
    query = "SELECT part FROM parts WHERE report = ? AND status = ? AND note IS NOT NULL"
    denied = {_DENIALS.get(part) for part in store.column(query, report, Status.NOT_APPLICABLE)}
    rivals = {predicate: group for group in _RIVALS for predicate in group}
    for number, subject, predicate, object_, source, was_outranked in facts:
        is_contradicted = any((subject, rival, object_) in stated for rival in rivals.get(predicate, ()))
        is_denied = object_ == issuer and predicate in denied
        is_outranked = (
            source == MODEL and (subject, predicate, object_) not in stated and (is_contradicted or is_denied)
        )
        if is_outranked != was_outranked:
            store.execute("UPDATE facts SET is_outranked = ? WHERE id = ?", (is_outranked, number))
            store.executemany("INSERT OR IGNORE INTO touched VALUES (?)", [(subject,), (object_,)])


# A node has the name that its latest report gives it, since companies are renamed.
_NAME = """SELECT shown_name FROM mentions JOIN reports ON reports.id = mentions.report WHERE node = number
    ORDER BY rank DESC, year DESC, length(shown_name) DESC, shown_name LIMIT 1"""
_TYPE = f"""SELECT type FROM mentions WHERE node = number AND rank > {UNSHOWN}
    GROUP BY type ORDER BY count(*) DESC, type LIMIT 1"""
_SHARING = f"""SELECT count(DISTINCT issuer), iif(is_nominee(name), {Strength.NOMINEE}, min({STRENGTH_IN_SQL}))
    FROM (SELECT report, predicate FROM shown_facts WHERE subject_node = number
        UNION ALL SELECT report, predicate FROM shown_facts WHERE object_node = number)
    JOIN reports ON reports.id = report"""


def describe_nodes(store: Store) -> None:
    store.create_function("is_nominee", 1, is_nominee, deterministic=True)
    touched = "WHERE number IN touched"
    store.execute(f"DELETE FROM nodes {touched} AND NOT EXISTS (SELECT 1 FROM mentions WHERE node = number)")
    store.execute(
        f"UPDATE nodes SET name = ({_NAME}), type = coalesce(({_TYPE}), '{ISSUER_TYPE}'),"
        f" is_issuer = EXISTS (SELECT 1 FROM reports WHERE issuer = number) {touched}"
    )
    store.execute(f"UPDATE nodes SET (issuers, strength) = ({_SHARING}) {touched} AND id NOT LIKE 'term:%'")
    store.execute("DELETE FROM touched")
