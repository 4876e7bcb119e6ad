"""From report files to a graph folder."""

import logging
import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import networkx as nx
from transformers import pipeline

from ..documents.cleaning import visible
from ..documents.finding import find_documents
from ..documents.sources import Source
from ..files import written_whole
from ..model.repository import TASK
from ..pretrained.screen import screen_for
from ..processes import map_shared, processes
from ..reports.report import read_report
from . import exports
from .facts import ReportFacts, extract_facts
from .linking import merge_reports
from .progress import Progress, showing_progress
from .store import FOLDER, ReportStore, is_viewer
from .viewer import write_viewer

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
    extract: Any = None,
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
        screen: With the default model, skip sentences that are very unlikely to state a fact.
    """
    output = Path(output)
    if issuer is not None and not visible(issuer):
        raise ValueError("The issuer's name is blank.")
    check_output(output)
    paths = map(Path, [reports] if isinstance(reports, str | os.PathLike) else reports)
    documents, failures = find_documents(paths, is_viewer)
    for failure in failures:
        logger.warning("%s", failure)
    state = processes()
    finished: dict[str, ReportFacts] = {}
    if documents:
        run = _Run(output, extract or _default_pipeline(state.device), issuer, screen, state)
        for name, result in zip(documents, map_shared(state, run.read, list(documents.values())), strict=True):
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


def _default_pipeline(device: Any) -> Any:
    task: Any = TASK
    return pipeline(task, device=device)


class _Run:
    """One process's share of the reports, one at a time."""

    def __init__(self, output: Path, extract: Any, issuer: str | None, screen: bool, state: Any) -> None:
        self.screen = screen_for(extract) if screen else None
        self.store = ReportStore(output, extract, issuer, screened=self.screen is not None)
        self.extract, self.issuer, self.state = extract, issuer, state

    def read(self, share: Sequence[Source]) -> list[ReportFacts | str]:
        """Each report's facts, or why it has none."""
        results: dict[Source, ReportFacts | str] = {}
        keys = {}
        for source in share:
            try:
                keys[source] = self.store.key(source)
            except (OSError, ValueError) as error:
                results[source] = _failure(source, error)
        results |= {source: facts for source, key in keys.items() if (facts := self.store.load(key))}
        waiting = [source for source in keys if source not in results]
        if len(waiting) < len(keys):
            logger.info("Finished earlier: %d of %d reports.", len(keys) - len(waiting), len(share))

        with showing_progress(len(waiting), self.state.is_main_process) as progress:
            for source in waiting:
                results[source] = self._read_one(source, keys[source], progress)
        return [results[source] for source in share]

    def _read_one(self, source: Source, key: str, progress: Progress) -> ReportFacts | str:
        try:
            report = read_report(source, self.issuer)
        except (OSError, ValueError) as error:
            progress.skip()
            return _failure(source, error)
        if report.issuer.name is None:
            logger.warning("%s does not say whose report it is. Name the company with --issuer.", source)
        facts = extract_facts(self.extract, report, self.screen, progress.advance)
        self.store.save(key, facts)
        progress.finish(f"{source.name}: {len(facts['triples']):,} triples in {len(report.sentences):,} sentences")
        return facts


def _failure(source: Source, error: Exception) -> str:
    message = f"{source}: {error.strerror}." if isinstance(error, OSError) else str(error)
    logger.error("%s", message)
    return message


def write_graph(graph: nx.MultiDiGraph, output: Path, turtle: bool) -> None:
    (output / FOLDER).mkdir(parents=True, exist_ok=True)
    # One from an earlier run is renewed too, or it would contradict the others.
    names = [name for name in WRITERS if name != TURTLE_FILE or turtle or (output / name).exists()]
    with ExitStack() as all_written:  # No file is replaced until every one is complete.
        for name in names:
            WRITERS[name](graph, all_written.enter_context(written_whole(output / name)))
