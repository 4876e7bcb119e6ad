"""E²CNN for transformers. Importing it registers the Auto classes and the task `triple-extraction`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.pipelines import PIPELINE_REGISTRY

from .backends.onnx_runtime import OnnxEncoders
from .model.configuration_e2cnn import E2CNNConfig
from .model.modeling_e2cnn import E2CNNForTripleExtraction
from .model.repository import TASK
from .model.triple_extraction import TripleExtractionPipeline
from .pretrained import DEFAULT_MODEL
from .pretrained.bundle import BundleConfig, BundledModel, BundledTokenizer

if TYPE_CHECKING:
    from .graph.building import build_graph
    from .reports.report import read_report
    from .scoring.metric import TripleMetric
    from .training.arguments import E2CNNTrainingArguments
    from .training.labels import add_labels, collect_labels
    from .training.trainer import E2CNNTrainer

__all__ = [
    "DEFAULT_MODEL",
    "E2CNNConfig",
    "E2CNNForTripleExtraction",
    "E2CNNTrainer",
    "E2CNNTrainingArguments",
    "TripleExtractionPipeline",
    "TripleMetric",
    "add_labels",
    "build_graph",
    "collect_labels",
    "read_report",
]

# These take seconds to import, which someone who only extracts should not wait for.
_LAZY_MODULES = {
    "E2CNNTrainer": ".training.trainer",
    "E2CNNTrainingArguments": ".training.arguments",
    "TripleMetric": ".scoring.metric",
    "add_labels": ".training.labels",
    "build_graph": ".graph.building",
    "collect_labels": ".training.labels",
    "read_report": ".reports.report",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY_MODULES[name], __name__), name)


AutoConfig.register(E2CNNConfig.model_type, E2CNNConfig)
AutoModel.register(E2CNNConfig, E2CNNForTripleExtraction)
AutoConfig.register(BundleConfig.model_type, BundleConfig)
AutoModel.register(BundleConfig, BundledModel)
AutoTokenizer.register(BundleConfig, BundledTokenizer)
PIPELINE_REGISTRY.register_pipeline(
    TASK, TripleExtractionPipeline, pt_model=AutoModel, default={"model": (DEFAULT_MODEL, "main")}, type="text"
)
TripleExtractionPipeline.backends["onnx"] = OnnxEncoders
