"""The pipeline's output as `datasets` types, which `Dataset.map` cannot guess from a batch without a triple."""

from datasets import Features, List, Value

from .corpora.records import ENTITY_FEATURES, TRIPLE_FEATURES

_SCORE = {"score": Value("float64")}
EXTRACTION_FEATURES = Features(
    {"entities": List({**ENTITY_FEATURES, **_SCORE}), "triples": List({**TRIPLE_FEATURES, **_SCORE})}
)
