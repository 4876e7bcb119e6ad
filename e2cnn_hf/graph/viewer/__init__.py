"""`index.html`: the graph, its evidence and the code that shows them, in one file that needs no network."""

import json
import re
from pathlib import Path

import networkx as nx

from ..views.selection import Selection

_HERE = Path(__file__).parent
_SCRIPTS = ("layout.js", "drawing.js", "panel.js", "viewer.js")
_OFFSETS = ("subject_start", "subject_end", "object_start", "object_end")


def write_viewer(selection: Selection, path: Path) -> None:
    graph = selection.network
    parts = {
        "style": (_HERE / "viewer.css").read_text(encoding="utf-8"),
        "script": "\n".join((_HERE / name).read_text(encoding="utf-8") for name in _SCRIPTS),
        # With no `<`, no name can end the element that holds it.
        "data": json.dumps(_data(graph), ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    }
    page = (_HERE / "page.html").read_text(encoding="utf-8")
    path.write_text(re.sub(r"\{\{ (\w+) \}\}", lambda match: parts[match[1]], page), encoding="utf-8", newline="\n")


def _data(graph: nx.MultiDiGraph) -> dict[str, object]:
    numbers = {node: number for number, node in enumerate(graph)}
    sentences: dict[tuple[object, ...], int] = {}  # One sentence often states many facts.

    def evidence(triple: dict[str, object]) -> list[object]:
        sentence = tuple(triple[key] for key in ("sentence", "document", "year", "page"))
        return [sentences.setdefault(sentence, len(sentences)), triple["score"], *(triple[key] for key in _OFFSETS)]

    edges = [
        [numbers[source], data["predicate"], numbers[target], list(map(evidence, data["evidence"]))]
        for source, target, data in graph.edges(data=True)
    ]
    return {"nodes": [data for _, data in graph.nodes(data=True)], "edges": edges, "sentences": list(sentences)}
