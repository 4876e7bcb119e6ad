"""Sets of keys that are one thing, each known by its firmest key."""

from collections.abc import Iterable

from .ties import Reason, Tie

_FIRMEST_FIRST = {kind: rank for rank, kind in enumerate(("stock", "company", "term", "person", "issuer", "short"))}


class Clusters:
    def __init__(self, listed: Iterable[str] = ()) -> None:
        """`listed` are the keys of issuers' own codes. Only an issuer or the user can make two of those one."""
        self._parents: dict[str, str] = {}
        self._listed = set(listed)
        self._sides: dict[str, set[int]] = {}
        self.followed: list[Tie] = []

    def root(self, key: str) -> str:
        passed = []
        while key in self._parents:
            passed.append(key)
            key = self._parents[key]
        self._parents.update(dict.fromkeys(passed[:-1], key))
        return key

    def keep_apart(self, keys: Iterable[str], others: Iterable[str], line: int) -> None:
        for side, each in ((line, keys), (-line, others)):
            for key in each:
                self._sides.setdefault(self.root(key), set()).add(side)

    def kept_apart_by(self, key: str, other: str) -> int | None:
        """The line that says so."""
        sides, others = (self._sides.get(self.root(each), ()) for each in (key, other))
        return min((abs(side) for side in sides if -side in others), default=None)

    def follow(self, tie: Tie) -> None:
        first, second = self.root(tie.key), self.root(tie.other)
        if first == second or (first in self._sides and self.kept_apart_by(first, second)):
            return
        if tie.reason > Reason.ISSUER and first in self._listed and second in self._listed:
            return
        if self._firmness(second) < self._firmness(first):
            first, second = second, first
        self._parents[second] = first
        if second in self._sides:
            self._sides.setdefault(first, set()).update(self._sides.pop(second))
        self.followed.append(tie)

    def _firmness(self, key: str) -> tuple[int, bool, str]:
        return _FIRMEST_FIRST[key[: key.index(":")]], key not in self._listed, key

    def roots(self) -> dict[str, str]:
        """Of each key that is not one itself."""
        return {key: self.root(key) for key in list(self._parents)}
