"""Tells transformers of the model's classes and the task, as soon as both it and this package are imported."""

from transformers import AutoConfig, AutoModel
from transformers.pipelines import PIPELINE_REGISTRY

from .model.configuration_e2cnn import E2CNNConfig
from .model.modeling_e2cnn import E2CNNForTripleExtraction
from .model.repository import TASK
from .model.stages import Stages
from .model.triple_extraction import TripleExtractionPipeline
from .pretrained import DEFAULT_MODEL


def _onnx_stages(model: E2CNNForTripleExtraction) -> Stages:
    from .backends.onnx_runtime import OnnxEncoders  # Its own import of transformers may be what runs this module.

    return Stages(run_encoder=OnnxEncoders(model))


AutoConfig.register(E2CNNConfig.model_type, E2CNNConfig)
AutoModel.register(E2CNNConfig, E2CNNForTripleExtraction)
PIPELINE_REGISTRY.register_pipeline(
    TASK, TripleExtractionPipeline, pt_model=AutoModel, default={"model": (DEFAULT_MODEL, "main")}, type="text"
)
TripleExtractionPipeline.backends["onnx"] = _onnx_stages
