"""The Gradio demo: a heading, and a tab for each thing to try. `e2cnn-hf demo` and a Space both serve it."""

from collections.abc import Sequence
from typing import Any

import gradio as gr

from ..model.triple_extraction import TripleExtractionPipeline
from . import text_tab, triple_html

ABOUT = (
    "# Facts from Chinese financial text\n\n"
    "This [E²CNN](https://doi.org/10.1007/s11704-024-3983-6) model reads filings and news. It marks the names, and "
    "lists the facts between them as (subject, relation, object) triples."
)


def build_app(
    extract: TripleExtractionPipeline, examples: Sequence[str], start_threshold: float | None = None
) -> gr.Blocks:
    with gr.Blocks(title="E²CNN: facts from Chinese financial text", analytics_enabled=False) as app:
        gr.Markdown(ABOUT)
        with gr.Tab("A passage"):
            text_tab.add_to(app, extract, examples, start_threshold)
    return app


def launch(app: gr.Blocks, **options: Any) -> tuple[Any, str, str]:
    # System fonts: the default theme would fetch its own from the web.
    theme = gr.themes.Default(font=["system-ui", "sans-serif"], font_mono=["monospace"])
    # Nothing is uploaded here, so nobody may fill the disk through Gradio's upload route.
    return app.launch(css=triple_html.STYLE, theme=theme, footer_links=[], max_file_size=1, **options)
