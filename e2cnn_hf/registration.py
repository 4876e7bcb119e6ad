"""Tells transformers of the model's classes and the task, as soon as both it and this package are imported."""

from transformers import AutoConfig, AutoModel
from transformers.pipelines import PIPELINE_REGISTRY

from .backends.onnx_backend import OnnxBackend
from .model.configuration_e2cnn import E2CNNConfig
from .model.modeling_e2cnn import E2CNNForTripleExtraction
from .model.repository import TASK
from .model.triple_extraction import TripleExtractionPipeline
from .pretrained import BUNDLED_MODELS, DEFAULT_MODEL

AutoConfig.register(E2CNNConfig.model_type, E2CNNConfig)
AutoModel.register(E2CNNConfig, E2CNNForTripleExtraction)
PIPELINE_REGISTRY.register_pipeline(
    TASK, TripleExtractionPipeline, pt_model=AutoModel, default={"model": (DEFAULT_MODEL, "main")}, type="text"
)
OnnxBackend.bundled_folders = tuple(BUNDLED_MODELS.values())
TripleExtractionPipeline.backends["onnx"] = OnnxBackend
