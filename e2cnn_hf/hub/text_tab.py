"""The demo's tab for a passage: its names marked, and its triples."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import gradio as gr

from ..model.triple_extraction import TripleExtractionPipeline
from ..text.folding import fold
from ..text.glosses import glossed
from ..text.triples import Extraction, Mention
from .triple_html import COPY_SCRIPT, as_text, highlight, notice, triple_table

MAX_CHARACTERS = 5000
MAX_ISSUER_CHARACTERS = 200
LOWEST_THRESHOLD = 0.025
_HAN = re.compile("[㐀-鿿]")


def add_to(
    app: gr.Blocks, extract: TripleExtractionPipeline, examples: Sequence[str], start_threshold: float | None
) -> None:
    config = extract.model.config
    reader = PassageReader(extract, any(map(_is_chinese, examples)))
    with gr.Row():
        with gr.Column(scale=2):
            first = examples[0] if examples else ""
            text = gr.Textbox(first, label="Text", info=f"Up to {MAX_CHARACTERS:,} characters", lines=4, max_lines=10)
            issuer = gr.Textbox(
                label="Issuer",
                info="Optional: whose filing this is. 公司 (the company) then gets this name.",
                max_lines=1,
                max_length=MAX_ISSUER_CHARACTERS,
            )
            threshold = gr.Slider(
                LOWEST_THRESHOLD,
                1,
                start_threshold or config.threshold,
                step=0.025,
                label="Threshold",
                info="The score that a triple needs",
            )
            button = gr.Button("Extract", variant="primary")
        with gr.Column(scale=3):
            outputs = [gr.HTML(elem_id="entities"), gr.HTML(elem_id="triples", js_on_load=COPY_SCRIPT)]
    inputs = [text, threshold, issuer]
    triggers: list[Any] = [button.click, text.submit, issuer.submit, threshold.change, app.load]
    # Without preprocessing, which would refuse the "0" on the way to "0.3".
    gr.on(triggers, reader.show, inputs, outputs, api_name="extract", trigger_mode="always_last", preprocess=False)
    if examples:
        choices = gr.Examples([[example] for example in examples], text, cache_examples=False)
        choices.load_input_event.then(reader.show, inputs, outputs, api_visibility="private", preprocess=False)
    relations = " · ".join(map(glossed, config.relations))
    gr.HTML(f"<p><b>Relations that this model finds:</b> {as_text(relations)}</p>")


@dataclass(frozen=True)
class PassageReader:
    """`reads_chinese` is false for a model that was trained on another language."""

    extract: TripleExtractionPipeline
    reads_chinese: bool

    def show(self, text: str | None, threshold: float | None, issuer: str | None = None) -> tuple[str, str]:
        """The marked text, and its triples or the reason why there are none."""
        text, issuer = text or "", (issuer or "").strip()
        if refusal := _refusal(text, issuer):
            return notice(refusal), ""
        config = self.extract.model.config
        threshold = config.threshold if threshold is None else min(max(threshold, LOWEST_THRESHOLD), 1)
        options: dict[str, Any] = {"threshold": threshold, "issuer": issuer if fold(issuer) else None}
        found = self.extract(text, return_entities=True, **options)
        table = triple_table(found["triples"]) if found["triples"] else ""
        if self.reads_chinese and not _is_chinese(text):
            table = notice("This model reads Chinese, and this text has little or none.") + table
        return highlight(text, _mentions(found), config.entity_types), table or notice(self._why_none(text, **options))

    def _why_none(self, text: str, threshold: float, issuer: str | None) -> str:
        if issuer is None and self.extract(text, threshold=threshold, issuer="发行人"):
            return "This text does not say whom it is about. Give the issuer's name to see its triples."
        if weaker := self.extract(text, threshold=LOWEST_THRESHOLD, issuer=issuer):
            best = max(triple["score"] for triple in weaker)
            return f"No triple reaches the threshold of {threshold:g}. The best scores {best:.3f}."
        return "The model finds none of its relations in this text."


def _refusal(text: str, issuer: str) -> str | None:
    if len(text) > MAX_CHARACTERS:
        return (
            f"This demo reads up to {MAX_CHARACTERS:,} characters, and this text has {len(text):,}. "
            "Shorten it, or use the pipeline, which has no limit."
        )
    if len(issuer) > MAX_ISSUER_CHARACTERS:
        return f"The issuer's name may have up to {MAX_ISSUER_CHARACTERS} characters."
    return None if fold(text) else "The text is empty. Type or paste a passage, or choose an example."


def _is_chinese(text: str) -> bool:
    """A Chinese character says about as much as four letters."""
    characters = len(_HAN.findall(text))
    return 4 * characters > sum(map(str.isalpha, text)) - characters


def _mentions(found: Extraction) -> list[Mention]:
    """A triple may hold a name that is not among the entities, or an issuer that is not in the text."""
    places: list[Any] = [(entity["start"], entity["end"], entity["type"]) for entity in found["entities"]]
    for triple in found["triples"]:
        places.append((triple["subject_start"], triple["subject_end"], triple["subject_type"]))
        places.append((triple["object_start"], triple["object_end"], triple["object_type"]))
    return [Mention(*place) for place in places if place[0] is not None]
