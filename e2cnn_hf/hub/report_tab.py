"""The demo's tab for a report: its company's profile."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import gradio as gr

from ..documents import formats
from ..graph.building import build_graph
from ..graph.questions.answers import Answer, heading_of, shown_value
from ..graph.questions.company import Profile
from ..graph.questions.opened import open_graph
from ..model.triple_extraction import TripleExtractionPipeline
from .triple_html import as_text, notice

MAX_MEGABYTES = 30
STYLE = """
.section { overflow-x: auto; margin-bottom: 1em; }
.section table, .section tr, .section th, .section td { border: 0 !important; text-align: left; }
.section tr { border-bottom: 1px solid var(--border-color-primary) !important; }
.section th, .section td { padding: 4px 12px 4px 0 !important; white-space: nowrap; }
"""
_SUFFIXES = [*formats.PDF, *formats.WORD, *formats.WEB_PAGE, *formats.MARKDOWN, ".txt"]
# One report has one year and one document, and a row's sentence shows when it is pointed at.
_UNSHOWN_COLUMNS = ("year", "document", "sentence", "stock_code")


def add_to(extract: TripleExtractionPipeline) -> None:
    gr.Markdown(
        f"Give an annual report of up to {MAX_MEGABYTES} MB, as PDF, Word, HTML, Markdown or text, to see who controls "
        "the company, what it owns and who runs it. The file is deleted within an hour."
    )
    report = gr.File(label="Report", file_types=_SUFFIXES, height=140)
    with_prose = gr.Checkbox(label="Also read the prose with the model, for businesses, products and partners (slower)")
    profile = gr.HTML(elem_id="profile")
    triggers = [report.change, with_prose.change]
    gr.on(
        triggers,
        ReportReader(extract).show,
        [report, with_prose],
        profile,
        api_name="profile",
        trigger_mode="always_last",
    )


@dataclass(frozen=True)
class ReportReader:
    extract: TripleExtractionPipeline

    def show(self, path: str | None, with_prose: bool = False) -> str:
        if path is None:
            return ""
        with TemporaryDirectory() as folder:
            result = build_graph(path, folder, self.extract, model=with_prose)
            if result.failures:
                return notice(result.failures[0].replace(path, Path(path).name))
            with open_graph(folder) as graph:
                return _profile(graph.company(graph.reports["name"][0]))


def _profile(profile: Profile) -> str:
    sections = (_section(answer) for answer in profile.answers() if answer.rows and answer.name != "merges")
    return f'<h2 lang="zh">{as_text(profile.title)}</h2>{"".join(sections)}'


def _section(answer: Answer) -> str:
    records = list(answer.records())
    filled = (
        column for column in answer.columns if column == "name" or any(row[column] is not None for row in records)
    )
    columns = [column for column in filled if column not in _UNSHOWN_COLUMNS]
    headings = "".join(f"<th>{as_text(heading_of(column))}</th>" for column in columns)
    rows = "".join(
        f'<tr title="{as_text(row.get("sentence") or "")}">'
        f"{''.join(f'<td>{as_text(shown_value(column, row))}</td>' for column in columns)}</tr>"
        for row in records
    )
    return f'<h3>{as_text(answer.title)}</h3><div class="section"><table><tr>{headings}</tr>{rows}</table></div>'
