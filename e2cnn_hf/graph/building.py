"""From report files to a graph folder."""

import logging
import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..documents.cleaning import visible
from ..documents.finding import find_documents
from ..pretrained.choice import ModelChoice
from ..reports.extraction import Extractor
from .batch import Batch
from .corrections_file import read_corrections
from .folder import GraphFolder, has_graph
from .given_files import File, distinct_files, failure_of
from .membership import stored_as
from .questions.opened import open_graph
from .store.database import errors_explained
from .store.saved_reports import stamps
from .views.writers import is_view

if TYPE_CHECKING:
    import networkx as nx

    from ..pretrained.extractor import TripleExtractionPipeline

logger = logging.getLogger(__name__)

PathLike = str | os.PathLike[str]


@dataclass
class GraphResult:
    """
    Attributes:
        documents: The reports in the graph.
        failures: Each names a file that could not be read, and the cause.
        problems: Each names a line of `corrections.csv` that is not applied, and the cause.
        named: Those of `documents` that this run was given.
    """

    folder: Path
    documents: list[str]
    failures: list[str]
    problems: list[str] = field(default_factory=list)
    named: list[str] = field(default_factory=list)

    @cached_property
    def graph(self) -> "nx.MultiDiGraph":
        """Loaded at once, unless the graph is too large to have views."""
        if not self.documents:
            import networkx as nx

            return nx.MultiDiGraph()
        with open_graph(self.folder) as graph:
            return graph.to_networkx()


def build_graph(
    reports: PathLike | Iterable[PathLike],
    output: PathLike,
    extract: "TripleExtractionPipeline | None" = None,
    *,
    issuer: str | None = None,
    turtle: bool = False,
    screen: bool = True,
    model: bool = True,
    remove: str | Iterable[str] = (),
    replace: bool = False,
) -> GraphResult:
    """Adds what `reports` state to the graph in the folder `output`, applies its corrections, and writes its views.

    Args:
        reports: PDF, Word, HTML, Markdown or text files, or folders or zip archives of them.
        output: A folder. Reports that it already holds are not read again.
        extract: A `triple-extraction` pipeline. By default, the default model's.
        issuer: Whose reports they all are, in place of what each says.
        turtle: Also write `graph.ttl`.
        screen: With the default model, skip passages that are very unlikely to state a fact.
        model: If false, read the tables alone.
        remove: Documents to take out of the graph.
        replace: Keep only `reports` in the graph.
    """
    paths = [Path(path) for path in ([reports] if isinstance(reports, str | os.PathLike) else reports)]
    extractor = _extractor(extract, screen) if model else None
    removed = [remove] if isinstance(remove, str) else list(remove)
    result = update_graph(paths, Path(output), extractor, issuer=issuer, turtle=turtle, remove=removed, replace=replace)
    if (result.folder / "index.html").exists():
        _ = result.graph  # while its folder is sure to be there
    return result


def update_graph(
    paths: Sequence[Path],
    output: Path,
    extractor: Extractor | None,
    *,
    issuer: str | None,
    turtle: bool,
    remove: Sequence[str],
    replace: bool,
) -> GraphResult:
    if issuer is not None and not visible(issuer):
        raise ValueError("The issuer's name is blank.")
    if replace and not paths:
        raise ValueError("Name the reports that are to replace those in the graph.")
    if replace and has_graph(output) and (missing := [path for path in paths if not path.exists()]):
        raise FileNotFoundError(f"{missing[0]}: there is no such file or folder, so the graph is not replaced.")
    if not paths and not has_graph(output):
        raise FileNotFoundError(f"{output} holds no graph. Name the reports to make one from.")
    documents, failures = find_documents(paths, is_view)
    for failure in failures:
        logger.warning("%s", failure)
    if not (documents or has_graph(output) or output.is_file()):
        return GraphResult(output, [], failures)
    with errors_explained(output), closing(GraphFolder.to_change(output)) as folder:
        read_corrections(output)  # so that a fault in it shows before the wait
        removed = [stored_as(folder.store, name) for name in remove]
        files = distinct_files(documents, failures)
        outcomes = _read_shared(Batch(folder.store, extractor, issuer, replace, is_first_process()), files)
        failures += filter(None, outcomes)
        read = [file for file, failure in zip(files, outcomes, strict=True) if failure is None]
        # With no report read at all, an earlier graph is worth more than an empty one.
        if is_first_process() and (read or stamps(folder.store) or removed or not paths):
            with folder.changing(turtle) as members:
                members.add(read, only_these=replace and bool(read))
                if replace and read:
                    members.keep_only(files)
                members.remove(removed)
        _wait_for_everyone()
        stored, problems = list(stamps(folder.store).values()), folder.store.setting("problems", [])
    for problem in problems:
        logger.warning("%s", problem)
    held = {stamp.content: stamp.document for stamp in stored}
    for file in (file for file in read if file.content not in held and not removed):
        failures.append(
            failure_of(file.source, ValueError(f"{file.source}: another run replaced the graph meanwhile."))
        )
    named = [held[file.content] for file in read if file.content in held]
    return GraphResult(output, [stamp.document for stamp in stored], failures, problems, named)


def _extractor(extract: "TripleExtractionPipeline | None", screen: bool) -> Extractor:
    if extract is None:
        return ModelChoice(screen=screen)
    from ..pretrained.extractor import PipelineExtractor

    return PipelineExtractor(extract, screen)


def _is_launched() -> bool:
    """Asking Accelerate would load torch."""
    return int(os.environ.get("WORLD_SIZE", "1")) > 1


def is_first_process() -> bool:
    return not _is_launched() or os.environ.get("RANK", "0") == "0"


def _read_shared(batch: Batch, files: Sequence[File]) -> list[str | None]:
    if not _is_launched():
        return batch.read(files)
    from ..processes import map_shared, processes

    return map_shared(processes(), batch.read, files)


def _wait_for_everyone() -> None:
    if _is_launched():
        from ..processes import processes

        processes().wait_for_everyone()
