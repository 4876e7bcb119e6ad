"""Each view, and what writes it."""

from collections.abc import Collection, Iterable, Sequence
from importlib import import_module
from pathlib import Path

from ..store.database import FORMAT_1_FOLDER, STORE_FILE, Store

TURTLE_FILE = "graph.ttl"
# Their libraries take a second to import, which a question should not wait for.
VIEWS = {
    "index.html": ("..viewer", "write_viewer"),
    "graph.xlsx": (".workbook", "write_workbook"),
    "triples.jsonl": (".exports", "write_triples"),
    "parts.csv": (".exports", "write_parts"),
    "graph.graphml": (".exports", "write_graphml"),
    "nodes.csv": (".exports", "write_nodes"),
    "edges.csv": (".exports", "write_edges"),
    "evidence.csv": (".exports", "write_evidence"),
    "neo4j_nodes.csv": (".exports", "write_neo4j_nodes"),
    "neo4j_edges.csv": (".exports", "write_neo4j_edges"),
    TURTLE_FILE: (".exports", "write_turtle"),
}


def view_names(turtle: bool) -> list[str]:
    return [name for name in VIEWS if turtle or name != TURTLE_FILE]


def is_view(path: Path) -> bool:
    """Whether it is a file of a graph, or of an export, that was written among the reports."""
    neighbours = (STORE_FILE, FORMAT_1_FOLDER, "graph.graphml")
    return path.name in VIEWS and any((path.parent / name).exists() for name in neighbours)


def write_views(store: Store, folder: Path, names: Sequence[str], chosen: Sequence[int] | None = None) -> None:
    """`chosen` are the nodes whose reports and facts they hold. By default they hold all."""
    from .selection import Selection

    selection = Selection(store, chosen)
    for name in names:
        module, function = VIEWS[name]
        getattr(import_module(module, __package__), function)(selection, folder / name)


def check_is_free(folder: Path, names: Iterable[str], own: Collection[str]) -> None:
    if taken := [name for name in names if name not in own and (folder / name).exists()]:
        raise FileExistsError(
            f"{folder / taken[0]} would be written over. Move it, or choose another folder for --output."
        )
