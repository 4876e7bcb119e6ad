"""What links two parties: for each strength, the shortest paths whose weakest step is of that strength."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from ...text.names import name_key
from ..linking.strengths import STRENGTH_IN_SQL, STRENGTHS, Strength
from ..store.database import as_json
from .answers import EVIDENCE, FACT_COLUMNS, Answer, AnswerRow
from .identities import caution_about, may_match
from .stated import Node, Stated, Statement

logger = logging.getLogger(__name__)

# In steps. A longer way through an auditor or a nominee joins any two companies, and so says nothing.
LONGEST = {
    Strength.CONTROL: 6,
    Strength.HOLDING: 6,
    Strength.PEOPLE: 4,
    Strength.DEALS: 4,
    Strength.AUDITOR: 2,
    Strength.NOMINEE: 2,
}
MOST_PATHS = 20
_NAMESAKES = "only the name agrees"
_MOST_TRIED = 5000
_COLUMNS = ("path", "strength", "step", *FACT_COLUMNS, "amount", "caution", *EVIDENCE)
Path = tuple[int, ...]


def links_between(stated: Stated, first: Node, second: Node) -> Answer:
    """A row for each step. A step runs in the direction of its fact, which may be against the path's."""
    if first == second:
        raise ValueError(f"Both names mean {first.name}.")
    found: list[tuple[Strength, list[list[Statement]]]] = []
    passed: set[int] = set()
    for strength in Strength:
        if strength is Strength.SAME_NAME:
            paths = _through_namesakes(stated, first, second)
        else:
            paths = _paths(stated, first, second, strength, passed - {first.number, second.number})
        found += [(strength, steps) for steps in paths]
        passed |= {end.number for steps in paths for step in steps for end in (step[0].subject, step[0].object)}
    rows = [
        AnswerRow.of_fact(
            step,
            {},
            path=number,
            strength=strength.label,
            step=place,
            caution=_NAMESAKES if strength is Strength.SAME_NAME else caution_about(stated, step[0].subject),
        )
        for number, (strength, steps) in enumerate(found, 1)
        for place, step in enumerate(steps, 1)
    ]
    return Answer("links", f"Links between {first.name} and {second.name}", _COLUMNS, rows)


def strength_of(statement: Statement) -> Strength:
    return STRENGTHS.get(statement.predicate, Strength.DEALS)


def _best_first(statements: Iterable[Statement]) -> list[Statement]:
    """Those of the best fact among them."""
    ranked = sorted(statements, key=lambda each: (strength_of(each), each.merit))
    return [each for each in ranked if (each.subject, each.predicate) == (ranked[0].subject, ranked[0].predicate)]


def _paths(
    stated: Stated, first: Node, second: Node, strength: Strength, passed: set[int]
) -> list[list[list[Statement]]]:
    """None leads through a party that a stronger path has `passed`, which would only be a detour."""
    direct = [each for each in stated.between(first.number, second.number) if strength_of(each) is strength]
    facts = dict.fromkeys((each.subject, each.predicate) for each in direct)
    steps = [[_best_first(x for x in direct if (x.subject, x.predicate) == fact)] for fact in facts]
    # Beside a fact between the two, only a party that they share is worth telling.
    paths = _Search(stated, first.number, second.number, strength, passed).shortest(2 if facts else LONGEST[strength])
    if len(paths) > MOST_PATHS:
        logger.info("Of %d or more equally short paths by %s, %d are given.", len(paths), strength.label, MOST_PATHS)
    paths.sort(key=lambda path: [node.id for node in stated.nodes(path)])
    return steps + [[_best_first(stated.between(*pair)) for pair in pairwise(path)] for path in paths[:MOST_PATHS]]


class _Search:
    """Spreads from both ends, a step at a time, over facts that are no weaker than `strength`."""

    def __init__(self, stated: Stated, start: int, goal: int, strength: Strength, avoided: set[int]) -> None:
        self.avoided = avoided
        self.stated, self.start, self.goal, self.strength = stated, start, goal, strength
        self.neighbours: dict[int, dict[int, int]] = {start: {}, goal: {}}
        self.fronts = [{start}, {goal}]
        self.seen = [{start}, {goal}]

    def shortest(self, longest: int) -> list[Path]:
        self._spread(0)
        for length in range(2, longest + 1):
            self._spread(1 if length == 2 else min((0, 1), key=lambda side: len(self.fronts[side])))
            walks = islice(self._walks((self.start,), length, self._distances()), _MOST_TRIED)
            if paths := [path for path in walks if self._weakest(path) == self.strength]:
                return paths
        return []

    def _spread(self, side: int) -> None:
        is_last = self.strength is Strength.NOMINEE
        predicates = [predicate for predicate, strength in STRENGTHS.items() if strength <= self.strength]
        of_its_kind = "predicate IN (SELECT value FROM json_each(?2))" if self.strength < Strength.DEALS else "?2"
        reached = set()
        for own, other in (("subject_node", "object_node"), ("object_node", "subject_node")):
            steps = self.stated.store.execute(
                f"""SELECT {own}, {other}, {STRENGTH_IN_SQL}, nodes.strength
                FROM shown_facts CROSS JOIN nodes ON number = {other}
                WHERE {own} IN (SELECT value FROM json_each(?1)) AND {of_its_kind}""",
                (as_json(list(self.fronts[side])), as_json(predicates) if self.strength < Strength.DEALS else 1),
            )
            for node, neighbour, strength, kind in steps:
                # A place or a product has no strength, and is on no path.
                is_passable = (
                    kind is not None and (is_last or kind != Strength.NOMINEE) and neighbour not in self.avoided
                )
                if strength <= self.strength and (is_passable or neighbour in (self.start, self.goal)):
                    self._join(node, neighbour, strength)
                    reached.add(neighbour)
        self.fronts[side] = reached - self.seen[side] - {self.start, self.goal}
        self.seen[side] |= reached

    def _join(self, node: int, neighbour: int, strength: int) -> None:
        for one, other in ((node, neighbour), (neighbour, node)):
            known = self.neighbours.setdefault(one, {})
            known[other] = min(strength, known.get(other, strength))

    def _distances(self) -> dict[int, int]:
        """To the goal, without passing the start."""
        distances, waiting = {self.goal: 0, self.start: LONGEST[self.strength]}, deque([self.goal])
        while waiting:
            node = waiting.popleft()
            for neighbour in self.neighbours[node].keys() - distances.keys():
                distances[neighbour] = distances[node] + 1
                waiting.append(neighbour)
        return distances

    def _walks(self, path: Path, length: int, distances: dict[int, int]) -> Iterator[Path]:
        left = length - len(path)
        for node in self.neighbours[path[-1]]:
            if node == self.goal:
                yield from [(*path, node)] if left == 0 else ()
            elif distances.get(node, length) <= left and node not in path:
                yield from self._walks((*path, node), length, distances)

    def _weakest(self, path: Path) -> int:
        if self.strength is Strength.NOMINEE and any(node.is_nominee for node in self.stated.nodes(path[1:-1])):
            return Strength.NOMINEE
        return max(self.neighbours[node][following] for node, following in pairwise(path))


def _through_namesakes(stated: Stated, first: Node, second: Node) -> list[list[list[Statement]]]:
    """A person of the same name stands by each, and may be one."""

    def people(node: Node) -> dict[Node, list[Statement]]:
        found: dict[Node, list[Statement]] = {}
        for each in stated.about(node):
            if each.other(node).is_person:
                found.setdefault(each.other(node), []).append(each)
        return found

    own, others = people(first), people(second)
    by_name = {name_key(person.name): person for person in others if person not in own}
    pairs = [(person, by_name.get(name_key(person.name))) for person in own if person not in others]
    return [
        [_best_first(own[person]), _best_first(others[other])]
        for person, other in pairs
        if other and may_match(stated, person, other)
    ]
