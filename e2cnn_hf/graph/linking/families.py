"""Groups the reports by issuer, and gives keys to the names of each group that has changed."""

import json
from collections import Counter
from dataclasses import dataclass, field

from ...reports.facts import FORMERLY_AT, MODEL, PERSON_TYPE, WORKS_AT
from ...text.names import name_key
from ..store.database import Store, as_json
from ..store.saved_reports import CORRECTIONS, forget_family, report_without_facts
from ..versions import LINKING
from .clusters import Clusters
from .node_keys import FamilyNames, issuer_meaning, issuer_ties
from .ties import stock_key

_SHARE_CLASSES = "ab"


@dataclass
class Issuers:
    """`keys` has each report's, `listed` those of their codes, and `by_share_name` whom each official name means."""

    keys: dict[int, str] = field(default_factory=dict)
    listed: set[str] = field(default_factory=set)
    by_share_name: dict[str, dict[str, tuple[str, str]]] = field(default_factory=dict)


def key_names(store: Store) -> Issuers:
    query = f"SELECT id, document, year, family, issuer_names FROM reports WHERE id != {CORRECTIONS} ORDER BY document"
    rows = [(row, report_without_facts(row)) for row in store.execute(query).fetchall()]
    issuers = Issuers(listed={stock_key(code) for _, report in rows if (code := report.issuer.stock_code)})
    families = Clusters(issuers.listed)
    ties = [tie for row, report in rows for tie in issuer_ties(row["document"], report)]
    for tie in sorted(ties, key=lambda tie: tie.reason):
        families.follow(tie)
    for row, report in rows:
        key = issuers.keys[row["id"]] = issuer_meaning(row["document"], report).key
        family = families.root(key)
        if family != row["family"]:
            forget_family(store, row["family"])
            store.execute("UPDATE reports SET family = ?, linking = 0 WHERE id = ?", (family, row["id"]))
        for name in _official_names(report.issuer.share_name):
            issuers.by_share_name.setdefault(name, {}).setdefault(family, (key, row["document"]))
    query = f"SELECT DISTINCT family FROM reports WHERE linking != {LINKING} AND id != {CORRECTIONS}"
    for family in store.column(query):
        _key_family(store, family)
    return issuers


def _official_names(share_name: str | None) -> set[str]:
    """万科A is the share, and 万科 the company."""
    key = name_key(share_name or "")
    return {key, key.rstrip(_SHARE_CLASSES) if not key.isascii() else key} - {""}


def _key_family(store: Store, family: str) -> None:
    forget_family(store, family)
    query = "SELECT id, document, year, issuer_names, other_names FROM reports WHERE family = ? ORDER BY year, document"
    rows = store.execute(query, (family,)).fetchall()
    names = FamilyNames(family, {row["document"]: report_without_facts(row) for row in rows})
    for row in rows:
        store.execute("DELETE FROM mentions WHERE report = ? AND is_added", (row["id"],))
        mentions = store.execute("SELECT id, name, type FROM mentions WHERE report = ?", (row["id"],)).fetchall()
        meanings = ((mention, names.meaning(row["document"], name, kind)) for mention, name, kind in mentions)
        store.executemany(
            "UPDATE mentions SET key = ?, shown_name = ?, name_key = ?, rank = ?, node = NULL WHERE id = ?",
            ((each.key, each.name, name_key(each.name), each.rank, mention) for mention, each in meanings),
        )
    store.executemany(
        "INSERT INTO mentions (report, is_added, is_issuers, key, name, shown_name, name_key, type, rank)"
        " VALUES (?, 1, ?, ?, ?, ?, ?, ?, ?)",
        (
            (row["id"], each in names.own, each.key, each.name, each.name, name_key(each.name), each.type, each.rank)
            for row in rows
            for each in sorted(names.added[row["document"]])
        ),
    )
    store.executemany("INSERT INTO ties VALUES (?, ?, ?, ?, ?)", ((family, *tie) for tie in names.all_ties()))
    _describe_people(store, family)
    store.execute("UPDATE reports SET linking = ? WHERE family = ?", (LINKING, family))


@dataclass
class _Person:
    name_key: str
    sex: str | None = None
    stated_birth: int | None = None
    births: Counter[int] = field(default_factory=Counter)
    organisations: set[str] = field(default_factory=set)


def _describe_people(store: Store, family: str) -> None:
    """A past post from prose is left out: too many people once worked for the same bank or ministry."""
    posts = store.execute(
        f"""SELECT person.key, person.name_key, employer.key, year, attributes
        FROM reports JOIN facts ON facts.report = reports.id JOIN mentions AS person ON person.id = facts.subject
        JOIN mentions AS employer ON employer.id = facts.object
        WHERE family = ? AND person.type = '{PERSON_TYPE}' AND person.key LIKE 'person:%'
        AND (+predicate = '{WORKS_AT}' OR (+predicate = '{FORMERLY_AT}' AND source != '{MODEL}'))""",
        (family,),
    )
    people: dict[str, _Person] = {}
    for key, name, employer, year, stored in posts:
        person, attributes = people.setdefault(key, _Person(name)), json.loads(stored)
        person.organisations.update(filter(None, [employer]))
        person.sex = attributes.get("sex") or person.sex
        person.stated_birth = attributes.get("birth_year") or person.stated_birth
        person.births.update([year - attributes["age"]] if year and "age" in attributes else [])
    store.executemany(
        "INSERT INTO people VALUES (?, ?, ?, ?, ?, ?)",
        (
            (family, key, each.name_key, each.sex, _year_of_birth(each), as_json(sorted(each.organisations)))
            for key, each in people.items()
        ),
    )


def _year_of_birth(person: _Person) -> int | None:
    return person.stated_birth or max(person.births, key=lambda year: (person.births[year], year), default=None)
