"""A card's examples, with the outputs that the model really gives."""

from collections.abc import Sequence
from typing import Any

from huggingface_hub import ModelCard

from ..model.repository import card_of
from ..model.triple_extraction import TripleExtractionPipeline

SHOWN = 3
# Written for this purpose. A card never quotes the training data, which may not be the user's to share.
STOCK_TEXTS = (
    "远航科技主要从事芯片设计，并与华东理工大学建立了长期合作关系。",
    "白鹭食品位于杭州，主要产品包括速冻水饺和汤圆。",
    "蓝海医药从事药品零售，青松电子从事物流。",
    "《雾中的灯塔》是由林远山执导，周晓棠主演的电影，于2019年上映。",
    "林远山，汉族，1975年出生于苏州，毕业于南京大学。",
    "Maria Lopez founded Northwind Foods in Chicago in 1998.",
)


def widget_examples(extract: TripleExtractionPipeline, texts: Sequence[str] = ()) -> list[dict[str, Any]]:
    """`widget` entries for `texts`, or else for the stock sentences in which the model finds most."""
    found = list(zip(texts or STOCK_TEXTS, extract(list(texts or STOCK_TEXTS)), strict=True))
    if not texts:
        found.sort(key=lambda pair: -sum(triple["score"] for triple in pair[1]))
        found = [(text, triples) for text, triples in found[:SHOWN] if triples] or found[:1]
    return [{"text": text, "output": _output(triples)} for text, triples in found]


def example_texts(extract: TripleExtractionPipeline) -> list[str]:
    """The texts that the model's card shows, or else stock ones."""
    card = card_of(extract.model)
    widget = (card and ModelCard(card, ignore_metadata_errors=True).data.get("widget")) or widget_examples(extract)
    return [entry["text"] for entry in widget if isinstance(entry, dict) and isinstance(entry.get("text"), str)]


def _output(triples: list[dict[str, Any]]) -> Any:
    # Of the outputs that the Hub can show, labels with scores are the nearest to triples.
    labels = [
        {
            "label": f"{triple['subject']} → {triple['predicate']} → {triple['object']}",
            "score": round(triple["score"], 3),
        }
        for triple in triples
    ]
    return labels or {"text": "No triple."}
