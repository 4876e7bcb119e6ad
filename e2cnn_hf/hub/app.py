"""The Gradio demo: a heading, and a tab for each thing to try. `e2cnn-hf demo` and a Space both serve it."""

from collections.abc import Sequence
from typing import Any

import gradio as gr

from ..model.triple_extraction import TripleExtractionPipeline
from . import report_tab, text_tab, triple_html

ABOUT = (
    "# Facts from Chinese financial text\n\n"
    "This [E²CNN](https://doi.org/10.1007/s11704-024-3983-6) model reads filings and news. It marks the names, and "
    "lists the facts between them as (subject, relation, object) triples."
)
# In seconds: how often uploads are cleared, and from what age.
_UPLOADS_KEPT = (600, 1800)


def build_app(
    extract: TripleExtractionPipeline, examples: Sequence[str], start_threshold: float | None = None
) -> gr.Blocks:
    with gr.Blocks(
        title="E²CNN: facts from Chinese financial text", analytics_enabled=False, delete_cache=_UPLOADS_KEPT
    ) as app:
        gr.Markdown(ABOUT)
        with gr.Tab("A passage"):
            text_tab.add_to(app, extract, examples, start_threshold)
        with gr.Tab("An annual report"):
            report_tab.add_to(extract)
    return app


def launch(app: gr.Blocks, **options: Any) -> tuple[Any, str, str]:
    # System fonts: the default theme would fetch its own from the web.
    theme = gr.themes.Default(font=["system-ui", "sans-serif"], font_mono=["monospace"])
    style, limit = triple_html.STYLE + report_tab.STYLE, f"{report_tab.MAX_MEGABYTES}mb"
    return app.launch(css=style, theme=theme, footer_links=[], max_file_size=limit, **options)
