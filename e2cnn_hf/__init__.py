"""E²CNN for transformers. With it imported, the Auto classes and `pipeline` know the task `triple-extraction`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wrapt import register_post_import_hook

from .pretrained import DEFAULT_MODEL, FINCORPUS_MODEL

if TYPE_CHECKING:
    from .extraction_features import EXTRACTION_FEATURES
    from .graph.building import build_graph
    from .graph.questions.opened import open_graph
    from .model.configuration_e2cnn import E2CNNConfig
    from .model.modeling_e2cnn import E2CNNForTripleExtraction
    from .model.triple_extraction import TripleExtractionPipeline
    from .reports.report import read_report
    from .scoring.metric import TripleMetric
    from .training.arguments import E2CNNTrainingArguments
    from .training.labels import add_labels, collect_labels
    from .training.trainer import E2CNNTrainer

__all__ = [
    "DEFAULT_MODEL",
    "EXTRACTION_FEATURES",
    "FINCORPUS_MODEL",
    "E2CNNConfig",
    "E2CNNForTripleExtraction",
    "E2CNNTrainer",
    "E2CNNTrainingArguments",
    "TripleExtractionPipeline",
    "TripleMetric",
    "add_labels",
    "build_graph",
    "collect_labels",
    "open_graph",
    "read_report",
]

# Imported on first use: torch takes seconds, and reading a report does not need it.
_LAZY_MODULES = {
    "EXTRACTION_FEATURES": ".extraction_features",
    "E2CNNConfig": ".model.configuration_e2cnn",
    "E2CNNForTripleExtraction": ".model.modeling_e2cnn",
    "E2CNNTrainer": ".training.trainer",
    "E2CNNTrainingArguments": ".training.arguments",
    "TripleExtractionPipeline": ".model.triple_extraction",
    "TripleMetric": ".scoring.metric",
    "add_labels": ".training.labels",
    "build_graph": ".graph.building",
    "collect_labels": ".training.labels",
    "open_graph": ".graph.questions.opened",
    "read_report": ".reports.report",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__


register_post_import_hook(lambda _: import_module(".registration", __name__), "transformers")
