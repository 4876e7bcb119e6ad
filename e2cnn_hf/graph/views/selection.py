"""The part of a graph that a set of views shows, in the forms that their writers need."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import networkx as nx

from ...reports.facts import ATTRIBUTES, FactRow
from ..linking.node_keys import UNSHOWN
from ..questions.answers import Answer
from ..questions.company import Profile
from ..questions.comparison import changes_of, compared_years
from ..questions.identities import merges_of
from ..questions.shared_parties import shared_parties
from ..questions.stated import Node, Stated
from ..store.database import Store, as_json
from ..store.saved_reports import WRITTEN_FACTS, fact_of

_CHOSEN = "(SELECT value FROM json_each(?1))"


class Selection:
    """All of it, or with `chosen` nodes, their own reports and every other fact about them."""

    def __init__(self, store: Store, chosen: Sequence[int] | None = None) -> None:
        self.store, self.chosen = store, chosen
        self.stated = Stated(store)

    @cached_property
    def subjects(self) -> list[Node]:
        """Those that get a profile."""
        return self.stated.issuers() if self.chosen is None else self.stated.nodes(dict.fromkeys(self.chosen))

    @cached_property
    def facts(self) -> dict[int, FactRow]:
        """By number, in the order of the documents and their sentences, with the ids of their nodes."""
        query = WRITTEN_FACTS.format(facts="shown_facts")
        if self.chosen is not None:
            own = f"facts.report IN (SELECT id FROM reports WHERE issuer IN {_CHOSEN})"
            query += f" WHERE {own} OR subject_node IN {_CHOSEN} OR object_node IN {_CHOSEN}"
        rows = self.store.execute(query, [] if self.chosen is None else [as_json(self.chosen)]).fetchall()
        self.stated.nodes({row[end] for row in rows for end in ("subject_node", "object_node")})
        best: dict[tuple[object, ...], tuple[int, FactRow]] = {}
        for row in sorted(rows, key=lambda row: (row["document"], row["sentence_number"], -row["score"], row["id"])):
            ids = {f"{end}_id": self.stated.node(row[f"{end}_node"]).id for end in ("subject", "object")}
            # One sentence can state a fact under both names of a company.
            place = (row["document"], row["sentence_number"], row["predicate"], *ids.values())
            best.setdefault(place, (row["id"], fact_of(row).row() | ids))
        return dict(sorted(best.values(), key=lambda pair: _place(pair[1])))

    @cached_property
    def nodes(self) -> list[Node]:
        """The subjects and the facts' ends, in the order of their ids."""
        ids = {row[end] for row in self.facts.values() for end in ("subject_id", "object_id")}
        ids |= {node.id for node in self.subjects}
        query = f"SELECT number FROM nodes WHERE id IN {_CHOSEN} ORDER BY id"
        return self.stated.nodes(self.store.column(query, as_json(list(ids))))

    @cached_property
    def network(self) -> nx.MultiDiGraph:
        graph = nx.MultiDiGraph()
        graph.add_nodes_from(self._described_nodes())
        for row in sorted(self.facts.values(), key=lambda row: row["year"] or 0):
            edge = (row["subject_id"], row["object_id"], row["predicate"])
            if not graph.has_edge(*edge):
                graph.add_edge(*edge, predicate=row["predicate"], score=0.0, evidence=[])
            graph.edges[edge]["evidence"].append(row)
            graph.edges[edge]["score"] = max(graph.edges[edge]["score"], row["score"])
        return graph

    def _described_nodes(self) -> Iterator[tuple[str, dict[str, object]]]:
        query = f"SELECT DISTINCT shown_name FROM mentions WHERE node = ? AND rank > {UNSHOWN}"
        for node in self.nodes:
            aliases = sorted(set(self.store.column(query, node.number)) - {node.name})
            details = {"aliases": aliases, "stock_code": node.stock_code or "", "is_issuer": bool(node.is_issuer)}
            yield node.id, {"name": node.name, "type": node.type, **details}

    @cached_property
    def merges(self) -> dict[Node, Answer]:
        """For each node that is made of several names, why."""
        query = f"SELECT node_id FROM merged_keys WHERE node_id IN {_CHOSEN}"
        merged = set(self.store.column(query, as_json([node.id for node in self.nodes])))
        return {node: merges_of(self.stated, node) for node in self.nodes if node.id in merged}

    @cached_property
    def profiles(self) -> list[Profile]:
        """Of each subject, for each year of its own reports, the latest first."""
        years = {node: dict.fromkeys(x.year for x in self.stated.filings(node)) or [None] for node in self.subjects}
        profiles = (Profile(self.stated, node, year) for node, each in years.items() for year in each)
        return list({(profile.node, profile.year): profile for profile in profiles}.values())

    @cached_property
    def changes(self) -> list[tuple[Node, Answer]]:
        """Between each two years that follow one another."""
        pairs = ((node, years) for node in self.subjects for years in pairwise(compared_years(self.stated, node)))
        return [(node, changes_of(self.stated, node, years)) for node, years in pairs]

    @cached_property
    def shared_parties(self) -> Answer:
        return shared_parties(self.stated, limit=None, among=self.chosen)


def _place(row: FactRow) -> tuple[object, ...]:
    return (
        row["document"],
        row["sentence_number"],
        row["subject_start"] or 0,
        row["object_start"] or 0,
        row["predicate"],
    )


def attributes_of(row: FactRow) -> dict[str, object]:
    """Those that it has."""
    return {name: row[name] for name in ATTRIBUTES if row[name] is not None}
