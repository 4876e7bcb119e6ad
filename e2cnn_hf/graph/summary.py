"""The size of a graph, and what became of some of its reports' standard tables."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from .store.database import STORE_FILE, Store, as_json


@dataclass(frozen=True)
class Summary:
    """`edges` and `nodes` are counted only in a graph that is small enough to have views."""

    has_views: bool
    facts: int
    edges: int
    nodes: int
    statuses: list[str]


def summarise(folder: Path, documents: list[str]) -> Summary:
    with closing(Store.at(folder / STORE_FILE)) as store:
        has_views = bool(store.setting("views"))
        edges = "SELECT DISTINCT subject_node, predicate, object_node FROM shown_facts"
        ends = " UNION ".join(f"SELECT {end}_node FROM shown_facts" for end in ("subject", "object"))
        nodes = f"{ends} UNION SELECT issuer FROM reports WHERE issuer"
        sizes = [store.value(f"SELECT count(*) FROM ({query})") if has_views else 0 for query in (edges, nodes)]
        statuses = store.column(
            "SELECT status FROM reports JOIN parts ON report = id WHERE document IN (SELECT value FROM json_each(?))",
            as_json(documents),
        )
        return Summary(has_views, store.value("SELECT count(*) FROM facts"), sizes[0], sizes[1], statuses)
