"""Nodes, facts and answers as short lists that point to one another by position. `graph.js` unpacks them."""

from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from ...reports.facts import FactRow
from ..questions.answers import EVIDENCE, Answer, AnswerRow
from ..questions.stated import Node
from ..store.saved_reports import OFFSETS
from ..views.selection import Selection, attributes_of

Item = TypeVar("Item", bound=Hashable)


class Positions(dict[Item, int], Generic[Item]):
    """Numbers things in the order of their first use, which does not depend on the store's numbers."""

    def __missing__(self, item: Item) -> int:
        self[item] = len(self)
        return self[item]


class Packer:
    """`shared` has what the packed answers point to, so it is asked for last."""

    def __init__(self, selection: Selection) -> None:
        self._facts = selection.facts
        self._fact_positions = {number: position for position, number in enumerate(self._facts)}
        self._nodes: dict[str, dict[str, Any]] = dict(selection.network.nodes(data=True))
        self._node_positions = Positions((node_id, position) for position, node_id in enumerate(self._nodes))
        self._words: Positions[str] = Positions()
        self._documents: Positions[tuple[str, int | None]] = Positions()
        self._sentences: Positions[tuple[str, int, int | None]] = Positions()
        self._forms: Positions[tuple[str, str, tuple[str, ...]]] = Positions()

    @property
    def columns(self) -> list[str]:
        """Of the answers packed so far."""
        return [column for _, _, columns in self._forms for column in columns]

    def shared(self) -> dict[str, object]:
        return {
            "nodes": [self._packed_node(node_id, **node) for node_id, node in self._nodes.items()],
            "facts": list(map(self._packed_fact, self._facts.values())),
            "sentences": list(self._sentences),
            "documents": list(self._documents),
            "words": list(self._words),
            "forms": list(self._forms),
        }

    def node(self, node: Node) -> int:
        """An answer may name one that no fact of the selection has."""
        details = {"aliases": [], "stock_code": node.stock_code or "", "is_issuer": node.is_issuer}
        self._nodes.setdefault(node.id, {"name": node.name, "type": node.type, **details})
        return self._node_positions[node.id]

    def answer(self, answer: Answer) -> list[object]:
        form = self._forms[answer.name, answer.title, tuple(answer.columns)]
        return [form, *(self._packed_row(row, answer) for row in answer.rows)]

    def _packed_row(self, row: AnswerRow, answer: Answer) -> list[object]:
        """Its facts, then its cells. The last cells are left out where they repeat the first fact's evidence."""
        numbers = [number for number in row.facts if number in self._facts]
        first = self._facts[numbers[0]] if numbers else {}
        columns = list(answer.columns)
        while columns and columns[-1] in EVIDENCE and row.values.get(columns[-1]) == first.get(columns[-1]):
            columns.pop()
        cells = ([self.node(row.nodes[each])] if each in row.nodes else row.values.get(each) for each in columns)
        return [[self._fact_positions[number] for number in numbers], *cells]

    def _packed_node(
        self, node_id: str, *, name: str, type: str, aliases: list[str], stock_code: str, is_issuer: bool
    ) -> list[object]:
        # Most ids are a prefix and the name.
        key = self._words[node_id.removesuffix(name)] if node_id.endswith(name) else node_id
        details = [aliases, stock_code, int(is_issuer)] if aliases or stock_code or is_issuer else []
        return [key, name, self._words[type], *details]

    def _packed_fact(self, fact: FactRow) -> list[object]:
        sentence = (fact["sentence"], self._documents[fact["document"], fact["year"]], fact["page"])
        return [
            self._node_positions[fact["subject_id"]],
            self._words[fact["predicate"]],
            self._node_positions[fact["object_id"]],
            self._sentences[sentence],
            self._words[fact["source"]],
            round(100 * fact["score"]),
            *(fact[offset] for offset in OFFSETS),
            *(each for name, value in attributes_of(fact).items() for each in (self._words[name], value)),
        ]
