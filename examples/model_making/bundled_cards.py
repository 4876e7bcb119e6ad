"""Writes the bundled models' cards, with figures that it measures on their packed weights."""

from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from huggingface_hub import EvalResult, ModelCard, ModelCardData

from e2cnn_hf.corpora.records import Record
from e2cnn_hf.hub.cards import FIGURES, examples_table
from e2cnn_hf.hub.widget import widget_examples
from e2cnn_hf.markdown import table
from e2cnn_hf.model.packed_weights import PACKED_FILE
from e2cnn_hf.model.repository import CARD_FILE, PIPELINE_TAG, TASK
from e2cnn_hf.scoring.bootstrap import interval, resampled_f1
from e2cnn_hf.scoring.overlap import TripleKey
from e2cnn_hf.scoring.prf import Counts
from e2cnn_hf.scoring.scores import compared_keys, score_extractions

from . import recipe
from .corpus import Corpus
from .predictions import Predictions

TEMPLATES = Path(__file__).with_name("cards")
EXAMPLES = (
    "远航科技主要从事芯片设计，并与华东理工大学建立了长期合作关系。",
    "公司全资子公司成都青松电子有限公司主要从事电子元器件分销业务。",
    "白鹭食品位于杭州，主要产品包括速冻水饺和汤圆。",
)
PEOPLE_EXAMPLE = "林远山先生，1970年出生，硕士。曾任青松电子总经理，现任远航科技董事长。"


@dataclass
class Scored:
    """A split's scores as a whole, and each text's predicted and gold triples for the intervals."""

    whole: dict[str, Any]
    keys: list[tuple[set[TripleKey], set[TripleKey]]]

    @classmethod
    def of(cls, model: Predictions, name: str, records: list[Record]) -> "Scored":
        found = model.of(name, records)
        return cls(score_extractions(found, records), list(map(compared_keys, found, records)))

    def row(self, title: str, relation: str | None = None) -> list[str]:
        counts = [
            Counts.compare(*({key for key in side if relation in (None, key[1])} for side in sides))
            for sides in self.keys
        ]
        scores, (low, high) = sum(counts, Counts()).scores(), interval(resampled_f1(list(map(astuple, counts))))
        figures = [f"{100 * scores[name]:.1f}" for name in FIGURES]
        return [title, *figures, f"{100 * low:.1f} to {100 * high:.1f}", f"{scores['support']:,}"]

    def by_relation(self, title: str) -> str:
        return _table(title, [self.row("All triples"), *(self.row(name, name) for name in self.whole["by_relation"])])


def write_cards(corpus: Corpus, default: Predictions, fincorpus: Predictions) -> None:
    test = Scored.of(default, "test", corpus.test)
    others = {
        "FinReports validation": Scored.of(default, "validation", corpus.validation),
        "Held-out news": Scored.of(default, "news", corpus.news_held_out),
        "Held-out written sentences": Scored.of(default, "written", corpus.written_held_out),
    }
    factless = test.whole["factless"]
    _write(
        default,
        "FinReports",
        {"test": test},
        (*EXAMPLES, PEOPLE_EXAMPLE),
        others=_table("Data", [scored.row(title) for title, scored in others.items()]),
        factless=f"{factless['with_triples'] / factless['texts']:.1%} of the {factless['texts']:,}",
        sizes={name: f"{len(records):,}" for name, records in vars(corpus).items()},
    )
    splits = {name: Scored.of(fincorpus, name, corpus.fincorpus[name]) for name in ("test", "test_original")}
    validation = Scored.of(fincorpus, "validation", corpus.fincorpus["validation"])
    _write(fincorpus, "FinCorpus.CN", splits, EXAMPLES, validation=f"{100 * validation.whole['f1']:.1f}")


def _write(model: Predictions, data: str, splits: dict[str, Scored], texts: tuple[str, ...], **fields: Any) -> None:
    results = [
        EvalResult(
            task_type="token-classification",
            task_name="Triple extraction",
            dataset_type=data.lower().replace(".", "-"),
            dataset_name=data,
            dataset_split=split,
            metric_type=figure,
            metric_value=round(scored.whole[figure], 4),
        )
        for split, scored in splits.items()
        for figure in FIGURES
    ]
    widget = widget_examples(model.extract, texts)
    metadata = ModelCardData(
        language="zh",
        license="mit",
        library_name="transformers",
        pipeline_tag=PIPELINE_TAG,
        base_model=recipe.ENCODER,
        tags=[TASK, "relation-extraction", "finance"],
        model_name=f"e2cnn-{model.folder.name}",
        eval_results=results,
        widget=widget,
    )
    card = ModelCard.from_template(
        metadata,
        template_str=(TEMPLATES / f"{model.folder.name}.md").read_text(encoding="utf-8"),
        config=model.extract.model.config,
        recipe=recipe,
        examples=examples_table(widget),
        megabytes=round((model.folder / PACKED_FILE).stat().st_size / 1e6),
        results="\n\n".join(scored.by_relation(split) for split, scored in splits.items()),
        **fields,
    )
    (model.folder / CARD_FILE).write_text(f"{card}\n", encoding="utf-8")


def _table(title: str, rows: list[list[str]]) -> str:
    return table((title, "Precision", "Recall", "F1", "95% interval", "Gold"), rows)
