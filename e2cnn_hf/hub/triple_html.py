"""Entities and triples as HTML. Types and glosses are drawn by the style, so that a selection copies only names."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise

from ..text.glosses import GLOSSES, glossed
from ..text.triples import Mention, Triple
from .downloads import download_links, spreadsheet_rows

STYLE = """
.passage { font-size: 1.1em; line-height: 2.9; white-space: pre-wrap; overflow-wrap: anywhere; }
.passage mark { background: hsl(var(--hue) 85% 55% / 0.22); border-bottom: 2px solid hsl(var(--hue) 70% 45%);
                border-radius: 4px; padding: 7px 3px; color: inherit; }
.passage mark mark { padding: 2px; }
[data-note]::after { content: attr(data-note); font-size: 0.75em; font-weight: normal; opacity: 0.75; }
.passage [data-note]::after { content: "\\2060" attr(data-note); margin-left: 4px; white-space: nowrap; }
.triples { width: 100%; table-layout: fixed; }
.triples [data-note]::after { display: block; }
.triples, .triples tr, .triples th, .triples td { border: 0 !important; text-align: left; }
.triples th, .triples td { padding: 6px 8px 6px 0 !important; overflow-wrap: anywhere; vertical-align: top; }
.triples th { font-size: 0.85em; white-space: nowrap; }
.triples th:nth-child(2) { width: 23%; }
.triples th:last-child { width: 3.8em; }
.triples tr { border-bottom: 1px solid var(--border-color-primary) !important; }
.take { display: flex; flex-wrap: wrap; gap: 8px; margin-top: 12px; }
.take > * { margin: 0 !important; padding: 6px 12px !important; border-radius: 6px; font: inherit !important;
            text-decoration: none !important; color: var(--body-text-color) !important;
            background: var(--button-secondary-background-fill) !important; }
.html-container { padding-inline: 0 !important; }
"""
# For the component that holds `triple_table`.
COPY_SCRIPT = """
element.addEventListener("click", async ({ target }) => {
  if (!target.dataset.rows) return;
  await navigator.clipboard.writeText(target.dataset.rows);
  target.firstChild.data = "Copied";
});
"""


def highlight(text: str, mentions: Iterable[Mention], types: Sequence[str]) -> str:
    """Nested names give nested marks. Of two that cross, the later is drawn in two pieces."""
    spans = sorted(set(mentions), key=lambda span: (span.start, -span.end, span.type))
    edges = sorted({0, len(text), *(edge for start, end, _ in spans for edge in (start, end))})
    html: list[str] = []
    opened: list[tuple[Mention, int]] = []  # with the place of each one's opening tag in `html`

    def close_from(depth: int, position: int) -> None:
        while len(opened) > depth:
            (_, end, kind), place = opened.pop()
            note = f' data-note="{as_text(GLOSSES.get(kind, kind))}"' if end == position else ""
            hue = (210 + 137 * types.index(kind)) % 360  # the golden angle keeps any number of types apart
            html[place] = f'<mark style="--hue: {hue}" title="{as_text(kind)}"{note}>'
            html.append("</mark>")

    for start, end in pairwise(edges):
        covering = [span for span in spans if span.start <= start < span.end]
        close_from(next((n for n, (span, _) in enumerate(opened) if span not in covering), len(opened)), start)
        for span in covering[len(opened) :]:
            opened.append((span, len(html)))
            html.append("")
        html.append(as_text(text[start:end]))
    close_from(0, len(text))
    return f'<div class="passage" lang="zh">{"".join(html)}</div>'


def triple_table(triples: Sequence[Triple]) -> str:
    """With buttons that copy and download it."""
    headings = "".join(f"<th>{heading}</th>" for heading in ("Subject", "Relation", "Object", "Score"))
    rows = "".join(
        f"<tr>{_cell(triple['subject'], glossed(triple['subject_type']))}"
        f"{_cell(triple['predicate'], GLOSSES.get(triple['predicate'], ''))}"
        f"{_cell(triple['object'], glossed(triple['object_type']))}<td>{triple['score']:.2f}</td></tr>"
        for triple in triples
    )
    copy = f'<button data-rows="{as_text(spreadsheet_rows(triples, "excel-tab"))}">Copy</button>'
    links = "".join(
        f'<a download="triples.{suffix}" href="{link}">Download {suffix.upper()}</a>'
        for suffix, link in download_links(triples).items()
    )
    return (
        f'<table class="triples"><thead><tr>{headings}</tr></thead><tbody lang="zh">{rows}</tbody></table>'
        f'<div class="take">{copy}{links}</div>'
    )


def notice(message: str) -> str:
    return f'<p role="status">{as_text(message)}</p>'


def as_text(text: str) -> str:
    # Gradio's HTML component also has templates, `${…}` and `{{…}}`.
    return escape(text).replace("{", "&#123;")


def _cell(text: str, note: str) -> str:
    return f'<td data-note="{as_text(note)}">{as_text(text)}</td>'
