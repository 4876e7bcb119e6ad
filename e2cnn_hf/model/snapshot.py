"""A model in a form that pickles, and that running it does not change."""

import sys
from dataclasses import dataclass
from importlib import import_module

from torch import Tensor
from transformers.utils import TRANSFORMERS_DYNAMIC_MODULE_NAME

from .configuration_e2cnn import E2CNNConfig
from .modeling_e2cnn import E2CNNForTripleExtraction
from .origin import Origin


@dataclass(frozen=True)
class Snapshot:
    """On first use transformers hangs local functions on an encoder, so the model itself no longer pickles."""

    model_class: type[E2CNNForTripleExtraction]
    config: E2CNNConfig
    weights: dict[str, Tensor]
    name_or_path: str | None
    origin: Origin

    @classmethod
    def of(cls, model: E2CNNForTripleExtraction) -> "Snapshot":
        return cls(type(model), model.config, dict(model.state_dict()), model.name_or_path, model.origin)

    def restore(self) -> E2CNNForTripleExtraction:
        weight = next(iter(self.weights.values()))
        model = self.model_class.from_pretrained(None, config=self.config, state_dict=self.weights, dtype=weight.dtype)
        model.name_or_path, model.origin = self.name_or_path, self.origin
        return model.to(weight.device)


def make_findable(*objects: object) -> None:
    """Binds remote code's modules to their packages, as an import would and transformers does not.

    Otherwise dill, which `datasets` uses, cannot find these objects' classes, and copies their code without end.
    """
    for module in (type(each).__module__ for each in objects):
        if module.startswith(f"{TRANSFORMERS_DYNAMIC_MODULE_NAME}."):
            package, _, name = module.rpartition(".")
            setattr(import_module(package), name, sys.modules[module])
