"""The Gradio demo. It imports nothing of e2cnn-hf, because it is also a Space's `app.py`."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any

import gradio as gr

MAX_CHARACTERS = 5000
EXAMPLES_FILE = "examples.json"
STYLE = """
.passage { font-size: 1.1em; line-height: 2.9; white-space: pre-wrap; overflow-wrap: anywhere; }
.passage mark { background: hsl(var(--hue) 85% 55% / 0.22); border-bottom: 2px solid hsl(var(--hue) 70% 45%);
                border-radius: 4px; padding: 7px 3px; color: inherit; }
.passage mark mark { padding: 2px; }
.passage mark[data-type]::after, .triples small { font-size: 0.7em; opacity: 0.7; margin-left: 4px; }
.passage mark[data-type]::after { content: attr(data-type); }
.triples { width: 100%; }
.triples, .triples tr, .triples th, .triples td { border: 0 !important; text-align: left; }
.triples tr { border-bottom: 1px solid var(--border-color-primary) !important; }
"""

Entity = Mapping[str, Any]


def build_app(extract: Any, examples: Sequence[str], start_threshold: float | None = None) -> gr.Blocks:
    config = extract.model.config

    def show(text: str | None, threshold: float) -> tuple[str, str]:
        text = text or ""
        if len(text) > MAX_CHARACTERS:
            refusal = f"This demo reads up to {MAX_CHARACTERS:,} characters, and this text has {len(text):,}."
            return f'<p role="alert">{refusal} Shorten it, or use the pipeline, which has no limit.</p>', ""
        found = extract(text, threshold=threshold, return_entities=True)
        # A triple may hold a name that is not among the entities.
        entities = [*found["entities"], *_names_in(found["triples"])]
        return highlight(text, entities, config.entity_types), triple_table(found["triples"])

    with gr.Blocks(title="E²CNN", analytics_enabled=False) as app:
        gr.Markdown("# E²CNN\nTyped entities, and the (subject, predicate, object) triples between them.")
        with gr.Row():
            with gr.Column(scale=2):
                first = examples[0] if examples else ""
                text = gr.Textbox(first, label="Text", info=f"Up to {MAX_CHARACTERS:,} characters", lines=4)
                threshold = gr.Slider(0.025, 1, start_threshold or config.threshold, step=0.025, label="Threshold")
                button = gr.Button("Extract", variant="primary")
            with gr.Column(scale=3):
                outputs = [gr.HTML(elem_id="entities"), gr.HTML(elem_id="triples")]
        inputs = [text, threshold]
        triggers: list[Any] = [button.click, text.submit, threshold.change, app.load]
        gr.on(triggers, show, inputs, outputs, api_name="extract", trigger_mode="always_last")
        if examples:
            choices = gr.Examples([[example] for example in examples], text, cache_examples=False)
            choices.load_input_event.then(show, inputs, outputs, api_visibility="private")
    return app


def launch(app: gr.Blocks, **options: Any) -> tuple[Any, str, str]:
    # System fonts: the default theme would fetch its own from the web.
    theme = gr.themes.Default(font=["system-ui", "sans-serif"], font_mono=["monospace"])
    # Nothing is uploaded here, so nobody may fill the disk through Gradio's upload route.
    return app.launch(css=STYLE, theme=theme, footer_links=[], max_file_size=1, **options)


def highlight(text: str, entities: Iterable[Entity], types: Sequence[str]) -> str:
    """Nested names give nested marks. Of two that cross, the later is drawn in two pieces."""
    spans = sorted({(e["start"], e["end"], e["type"]) for e in entities}, key=lambda s: (s[0], -s[1], s[2]))
    edges = sorted({0, len(text), *(edge for start, end, _ in spans for edge in (start, end))})
    html: list[str] = []
    opened: list[tuple[tuple[int, int, str], int]] = []  # with the place of each one's opening tag in `html`

    def close_from(depth: int, position: int) -> None:
        while len(opened) > depth:
            (_, end, kind), place = opened.pop()
            label = f' data-type="{escape(kind)}"' if end == position else ""
            hue = (210 + 137 * types.index(kind)) % 360  # the golden angle keeps any number of types apart
            html[place] = f'<mark style="--hue: {hue}" title="{escape(kind)}"{label}>'
            html.append("</mark>")

    for start, end in pairwise(edges):
        covering = [span for span in spans if span[0] <= start < span[1]]
        close_from(next((n for n, (span, _) in enumerate(opened) if span not in covering), len(opened)), start)
        for span in covering[len(opened) :]:
            opened.append((span, len(html)))
            html.append("")
        html.append(_text(text[start:end]))
    close_from(0, len(text))
    return f'<div class="passage">{"".join(html)}</div>'


def triple_table(triples: Sequence[Mapping[str, Any]]) -> str:
    if not triples:
        return "<p>No triple at this threshold.</p>"

    def name(triple: Mapping[str, Any], role: str) -> str:
        return f"<b>{_text(triple[role])}</b><small>{_text(triple[f'{role}_type'])}</small>"

    rows = "".join(
        f"<tr><td>{name(triple, 'subject')}</td><td>{_text(triple['predicate'])}</td>"
        f"<td>{name(triple, 'object')}</td><td>{triple['score']:.2f}</td></tr>"
        for triple in triples
    )
    headings = "".join(f"<th>{heading}</th>" for heading in ("Subject", "Predicate", "Object", "Score"))
    return f'<table class="triples"><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table>'


def _text(text: str) -> str:
    # Gradio's HTML component also has templates, `${…}` and `{{…}}`.
    return escape(text).replace("{", "&#123;")


def _names_in(triples: Iterable[Mapping[str, Any]]) -> list[Entity]:
    keys = ("start", "end", "type")
    return [{key: triple[f"{role}_{key}"] for key in keys} for triple in triples for role in ("subject", "object")]


if __name__ == "__main__":
    import json

    from transformers import pipeline

    here = Path(__file__).parent
    task: Any = "triple-extraction"
    model = pipeline(task, model=str(here / "model"), trust_remote_code=True)
    launch(build_app(model, json.loads((here / EXAMPLES_FILE).read_bytes())))
