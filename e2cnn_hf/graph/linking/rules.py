"""The ties between all reports' names, in the order of their rules."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from sqlite3 import Row

from ..store.database import Store, as_json
from .clusters import Clusters
from .families import Issuers
from .ties import Reason, Tie

# An age is counted at the year's end or at the report's date, so one person's years of birth can differ by this much.
_AGE_SLACK = 2


def follow_rules(store: Store, issuers: Issuers, clusters: Clusters) -> None:
    reasons = {reason.value: reason for reason in Reason}
    stated = store.execute("SELECT key, other, reason, document FROM ties ORDER BY reason, key, other")
    for key, other, reason, document in stated:
        clusters.follow(Tie(key, other, reasons[reason], document))
    for tie in _share_name_ties(store, issuers, clusters):
        clusters.follow(tie)
    _join_people(store, clusters)


def _share_name_ties(store: Store, issuers: Issuers, clusters: Clusters) -> Iterator[Tie]:
    """For a short name that its own reports leave undefined."""
    official = {name: next(iter(each.values())) for name, each in issuers.by_share_name.items() if len(each) == 1}
    mentions = store.execute(
        "SELECT DISTINCT key, name_key FROM mentions WHERE name_key IN (SELECT value FROM json_each(?))"
        " AND +key LIKE 'short:%' ORDER BY key",
        (as_json(list(official)),),
    )
    for key, name in mentions:
        if clusters.root(key).startswith(("short:", "issuer:")):
            yield Tie(key, official[name][0], Reason.SHARE_NAME, official[name][1])


def _join_people(store: Store, clusters: Clusters) -> None:
    namesakes = store.execute(
        """SELECT name_key, key, sex, born, organisations FROM people
        WHERE name_key IN (SELECT name_key FROM people GROUP BY name_key HAVING min(family) != max(family))
        ORDER BY name_key, key"""
    )
    for _, group in groupby(namesakes, itemgetter(0)):
        people = list(group)
        members = {person["key"]: [person] for person in people}
        posts = [(clusters.root(key), person) for person in people for key in json.loads(person["organisations"])]
        _join_by(Reason.POST, posts, members, clusters)
        _join_by(Reason.BIRTH, [(person["born"], person) for person in people if person["born"]], members, clusters)


def _join_by(
    reason: Reason, traits: Sequence[tuple[object, Row]], members: dict[str, list[Row]], clusters: Clusters
) -> None:
    """`members` has, for each person, all who have been found to be the same."""
    earlier: dict[object, list[str]] = {}
    for trait, person in traits:
        own, known = members[person["key"]], earlier.setdefault(trait, [])
        other = next((key for key in known if members[key] is own or _may_be_one(members[key] + own)), None)
        if other is None:
            known.append(person["key"])
        elif members[other] is not own:
            clusters.follow(Tie(person["key"], other, reason))
            members[other] += own
            members.update({each["key"]: members[other] for each in own})


def _may_be_one(people: Sequence[Row]) -> bool:
    years = [person["born"] for person in people if person["born"]] or [0]
    return len({person["sex"] for person in people} - {None}) < 2 and max(years) - min(years) <= _AGE_SLACK
