"""Writes a model card from what a training run really did."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from huggingface_hub import EvalResult, ModelCard, ModelCardData

from ..markdown import escape, table
from ..model.configuration_e2cnn import E2CNNConfig
from ..model.repository import NAME_PLACEHOLDER, PIPELINE_TAG, TASK
from ..model.triple_extraction import TripleExtractionPipeline
from .widget import widget_examples

TEMPLATE = Path(__file__).with_name("model_card.md")
FIGURES = ("precision", "recall", "f1")
KEPT_LABELS = "Kept from the starting model"
FEW_EXAMPLES = 50


@dataclass
class TrainingFacts:
    """
    Args:
        data_name: A Hub data set as OWNER/NAME, or any other name without a slash.
        base_model: The Hub name of what training began with, if it has one.
        settings: What the card's table lists.
        not_learnt: Training triples by the cause that kept them out.
        scores: `score_extractions` of the present weights, by split.
    """

    data_name: str | None = None
    base_model: str | None = None
    is_chinese: bool = False
    relations: Counter[str] = field(default_factory=Counter)
    entity_types: Counter[str] = field(default_factory=Counter)
    settings: dict[str, Any] = field(default_factory=dict)
    not_learnt: dict[str, int] = field(default_factory=dict)
    scores: dict[str, dict[str, Any]] = field(default_factory=dict)


def model_card(extract: TripleExtractionPipeline, name: str, facts: TrainingFacts, texts: Sequence[str] = ()) -> str:
    config = extract.model.config
    widget = widget_examples(extract, texts)
    metadata = ModelCardData(
        language="zh" if facts.is_chinese else None,
        library_name="transformers",
        pipeline_tag=PIPELINE_TAG,
        tags=[TASK, "relation-extraction", "e2cnn"],
        base_model=facts.base_model,
        datasets=[facts.data_name] if facts.data_name and "/" in facts.data_name else None,
        model_name=name,
        eval_results=list(_model_index(facts)) or None,
        widget=widget,
    )
    relations = [
        (relation, _pairs(config, relation), f"{facts.relations[relation]:,}") for relation in config.relations
    ]
    card = ModelCard.from_template(
        metadata,
        template_str=TEMPLATE.read_text(encoding="utf-8"),
        name=escape(name),
        placeholder=NAME_PLACEHOLDER,
        examples=examples_table(widget),
        relations=table(("Relation", "Joins", "Training triples"), relations, 2),
        entity_types=table(
            ("Entity type", "Training mentions"), ((t, f"{facts.entity_types[t]:,}") for t in config.entity_types)
        ),
        threshold=config.threshold,
        results=[_results(split, scores) for split, scores in facts.scores.items()],
        training=table(("Setting", "Value"), {"Data": facts.data_name or "not named", **facts.settings}.items(), 2),
        limits=list(_limits(config, facts)),
    )
    return f"{card}\n"


def examples_table(widget: Sequence[dict[str, Any]]) -> str:
    return table(("Text", "Triples"), ((each["text"], _in_words(each["output"])) for each in widget), 2)


def _model_index(facts: TrainingFacts) -> Iterator[EvalResult]:
    data = facts.data_name or "unnamed"
    for split, scores in facts.scores.items():
        for figure in FIGURES:
            yield EvalResult(
                task_type="token-classification",
                task_name="Triple extraction",
                dataset_type=data,
                dataset_name=data,
                dataset_split=split,
                metric_type=figure,
                metric_value=round(scores[figure], 4),
            )


def _pairs(config: E2CNNConfig, relation: str) -> str:
    return ", ".join(" → ".join(pair) for pair in config.type_pairs.get(relation, ())) or "any types"


def _in_words(output: Any) -> str:
    if isinstance(output, dict):
        return output["text"]
    return "; ".join(f"{each['label']} ({each['score']:.2f})" for each in output)


def _results(split: str, scores: dict[str, Any]) -> str:
    groups = [("All triples", scores), *scores["by_relation"].items(), ("Entities", scores["entities"])]
    rows = [(name, *(f"{100 * group[key]:.1f}" for key in FIGURES), f"{group['support']:,}") for name, group in groups]
    return table((split, "Precision", "Recall", "F1", "Gold"), rows)


def _limits(config: E2CNNConfig, facts: TrainingFacts) -> Iterator[str]:
    has_kept_labels = KEPT_LABELS in facts.settings
    if validation := facts.scores.get("validation"):
        if not has_kept_labels:
            yield "The threshold was chosen on validation, so the figures for that split are a little too kind."
        if validation["support"] < FEW_EXAMPLES:
            yield f"Validation has too few triples ({validation['support']}) to say much about new text."
    if not has_kept_labels and (unseen := [each for each in config.relations if not facts.relations[each]]):
        yield f"This data has no triple of {escape(', '.join(unseen))}, so training taught it to stop finding those."
    if rare := [relation for relation in config.relations if 0 < facts.relations[relation] < FEW_EXAMPLES]:
        yield f"These relations have under {FEW_EXAMPLES} training triples each: {escape(', '.join(rare))}."
    for cause, count in facts.not_learnt.items():
        yield f"{cause}: {count:,}."
    stretch = "passage" if config.reading == "passages" else "sentence"
    yield (
        f"It joins names of up to {config.max_span_length} characters, within one {stretch} and one window of "
        f"{config.window_size} characters."
    )
    yield "Scores rank triples; they are not probabilities. Check what matters against the text."
