"""From report files to a graph folder."""

import logging
import os
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import networkx as nx

from ..documents.cleaning import visible
from ..documents.finding import find_documents
from ..files import written_whole
from ..reports.extraction import ReportFacts
from . import exports
from .batch import Batch
from .linking import merge_reports
from .store import FOLDER, ReportStore, is_viewer
from .viewer import write_viewer

if TYPE_CHECKING:
    from ..pretrained.extractor import TripleExtractionPipeline

logger = logging.getLogger(__name__)

TURTLE_FILE = "graph.ttl"
WRITERS = {
    "triples.jsonl": exports.write_triples,
    "graph.graphml": exports.write_graphml,
    "nodes.csv": exports.write_nodes,
    "edges.csv": exports.write_edges,
    "evidence.csv": exports.write_evidence,
    "index.html": write_viewer,
    TURTLE_FILE: exports.write_turtle,
}
PathLike = str | os.PathLike[str]


@dataclass
class GraphResult:
    """`documents` are the reports in the graph. Each of `failures` names a file that is not, and the cause."""

    graph: nx.MultiDiGraph
    documents: list[str]
    failures: list[str]


def build_graph(
    reports: PathLike | Iterable[PathLike],
    output: PathLike,
    extract: "TripleExtractionPipeline | None" = None,
    *,
    issuer: str | None = None,
    turtle: bool = False,
    screen: bool = True,
) -> GraphResult:
    """Merges what `reports` state into one graph, and writes it to the folder `output`.

    Args:
        reports: PDF, Word, HTML, Markdown or text files, or folders or zip archives of them.
        output: A folder. Reports that an earlier run finished there are not read again.
        extract: A `triple-extraction` pipeline. By default, the default model's.
        issuer: Whose reports they all are, in place of what each says.
        turtle: Also write `graph.ttl`.
        screen: With the default model, skip passages that are very unlikely to state a fact.
    """
    output = Path(output)
    if issuer is not None and not visible(issuer):
        raise ValueError("The issuer's name is blank.")
    check_output(output)
    paths = map(Path, [reports] if isinstance(reports, str | os.PathLike) else reports)
    documents, failures = find_documents(paths, is_viewer)
    for failure in failures:
        logger.warning("%s", failure)
    # Only now, since they load torch.
    from ..pretrained.choice import ModelChoice
    from ..pretrained.extractor import PipelineExtractor
    from ..processes import map_shared, processes

    state = processes()
    finished: dict[str, ReportFacts] = {}
    if documents:
        extractor = PipelineExtractor(extract, screen) if extract else ModelChoice(screen=screen)
        run = Batch(extractor, ReportStore(output, extractor.version, issuer), issuer, state.is_main_process)
        for name, result in zip(documents, map_shared(state, run.read, list(documents.items())), strict=True):
            if isinstance(result, str):
                failures.append(result)
            else:
                finished[name] = result
    graph = merge_reports(finished)
    if finished and state.is_main_process:  # With no report at all, an earlier graph is worth more than an empty one.
        write_graph(graph, output, turtle)
    return GraphResult(graph, list(finished), failures)


def check_output(output: Path) -> None:
    if output.is_file():
        raise FileExistsError(f"{output} is a file. Choose a folder for --output.")
    if not (output / FOLDER).is_dir() and (own := [name for name in WRITERS if (output / name).exists()]):
        raise FileExistsError(f"{output / own[0]} would be written over. Choose another folder for --output.")


def write_graph(graph: nx.MultiDiGraph, output: Path, turtle: bool) -> None:
    (output / FOLDER).mkdir(parents=True, exist_ok=True)
    # One from an earlier run is renewed too, or it would contradict the others.
    names = [name for name in WRITERS if name != TURTLE_FILE or turtle or (output / name).exists()]
    with ExitStack() as all_written:  # No file is replaced until every one is complete.
        for name in names:
            WRITERS[name](graph, all_written.enter_context(written_whole(output / name)))
