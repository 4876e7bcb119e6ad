"""`graph` on one report and on many, with and without the model; then the questions and the viewer on the result."""

import argparse
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .commands import Run, question_rows, row, run
from .measuring import Row, apart, best_seconds
from .yardstick import Yardstick, tokens_of

MANY = 20
ASKED_ABOUT = 3


def rows(args: argparse.Namespace, yardstick: Yardstick) -> Iterator[Row]:
    if args.report is None:
        print("The group graph needs --report FILE, and --reports DIR for its other rows.", file=sys.stderr)
        return
    others = sorted(path for path in args.reports.iterdir() if path.name != args.report.name) if args.reports else []
    many = [args.report, *others[: MANY - 1]]
    tokens = apart(_tokens, args, many)

    def rated(name: str, done: Run, count: int) -> Row:
        speed = count / done.seconds
        return Row(name, done.seconds, f"{speed:,.0f} tokens/s", speed / yardstick.tokens_a_second, done.megabytes)

    with TemporaryDirectory() as temporary:
        for name, options in (("--no-model", ["--no-model"]), ("default options", ["--model", args.model])):
            folders = [Path(temporary, f"{name}{number}") for number in range(args.runs)]
            one = min(run("graph", args.report, *options, "--output", folder) for folder in folders)
            yield rated(f"graph, {name}: one report", one, tokens[0])
            if others:
                whole = run("graph", *many, *options, "--output", Path(temporary, name))
                each = Run((whole.seconds - one.seconds) / len(many[1:]), whole.megabytes)
                yield rated(f"graph, {name}: each further one of {len(many)}", each, sum(tokens[1:]) // len(many[1:]))
        yield from apart(_stages, args, Path(temporary, "stages"))
        graph, size = Path(temporary, name) if others else folders[0], f"{len(many)} reports"
        yield row(f"A rerun with nothing to do, {size}", run("graph", *many, *options, "--output", graph))
        yield from question_rows(graph, size, apart(_companies, args, graph), args.runs)
        if shutil.which("chromium"):
            yield Row(f"Opening the viewer, {size}", _opening_seconds(graph / "index.html", args.runs))


def _tokens(args: argparse.Namespace, paths: Sequence[Path]) -> list[int]:
    """Of all the text of each, its tables too."""
    from e2cnn_hf.documents.document import Table
    from e2cnn_hf.documents.reading import read_document

    def text_of(path: Path) -> str:
        blocks = read_document(path).blocks
        return "\n".join(
            part.text for block in blocks for part in (block.cells if isinstance(block, Table) else [block])
        )

    return [tokens_of(args, text_of(path)) for path in paths]


def _stages(args: argparse.Namespace, output: Path) -> list[Row]:
    """One after another. In the command, the model loads while the file is read."""
    found = []

    @contextmanager
    def stage(name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        found.append(Row(f"One report, by stage: {name}", time.perf_counter() - started))

    with stage("imports"):
        from e2cnn_hf.graph.folder import GraphFolder
        from e2cnn_hf.graph.store.saved_reports import Stamp, keep_finished
        from e2cnn_hf.pretrained.choice import ModelChoice
        from e2cnn_hf.reports.extraction import extract_facts
        from e2cnn_hf.reports.report import read_report
    with stage("reading"):
        report = read_report(args.report)
    with stage("tables"):
        extract_facts(None, report, args.report.name)
    with stage("loading the model"):
        list((model := ModelChoice(args.model)).triples(["公司位于苏州。"], "远航科技"))
    with stage("prose, and the tables again"):
        facts = extract_facts(model, report, args.report.name)
    with stage("linking and views"), closing(GraphFolder.to_change(output)) as folder:
        keep_finished(folder.store, Stamp(args.report.name, "content", "origin"), facts)
        with folder.changing() as members:
            members.add([], only_these=False)
    return found


def _companies(_: argparse.Namespace, folder: Path) -> list[str]:
    """Those with the most facts."""
    from e2cnn_hf import open_graph

    with open_graph(folder) as graph:
        return list(graph.reports.groupby("name")["facts"].sum().nlargest(ASKED_ABOUT).index)


def _opening_seconds(page_file: Path, runs: int) -> float:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()

        def open_it() -> None:
            page.goto("about:blank")
            page.goto(page_file.as_uri())
            page.wait_for_selector("[data-page=start] tbody tr")

        return best_seconds(open_it, runs)
