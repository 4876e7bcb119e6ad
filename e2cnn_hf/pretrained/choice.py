"""A model and its settings as an `Extractor`. It is loaded only once a passage needs it, since that takes seconds."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..text.triples import Triple
from .model_folders import load_model, located

if TYPE_CHECKING:
    from .extractor import PipelineExtractor, TripleExtractionPipeline

_MODEL_FILES = (".json", ".safetensors", ".bin", ".txt")


@dataclass
class ModelChoice:
    model: str = "default"
    threshold: float | None = None
    batch_size: int | None = None
    backend: str = "torch"
    precision: str = "auto"
    device: str | None = None
    screen: bool = True

    @cached_property
    def version(self) -> str:
        return json.dumps([_identity(located(self.model)), self.threshold, self.backend, self.precision, self.screen])

    def reads(self, passage: str) -> bool:
        return self._loaded.reads(passage)

    def triples(self, passages: Iterable[str], issuer: str) -> Iterator[list[Triple]]:
        return self._loaded.triples(passages, issuer)

    @cached_property
    def _loaded(self) -> "PipelineExtractor":
        from .extractor import PipelineExtractor

        return PipelineExtractor(self.load_pipeline(), self.screen)

    def load_pipeline(self) -> "TripleExtractionPipeline":
        import torch

        from ..processes import processes
        from .extractor import TripleExtractionPipeline

        if self.device is not None:
            try:
                torch.zeros(1, device=self.device).cpu()
            except (RuntimeError, AssertionError, ImportError):
                raise ValueError(f"There is no device {self.device!r} here. Try --device cpu.") from None
        device = self.device or (processes().device if "LOCAL_RANK" in os.environ and self.backend == "torch" else None)
        model, tokenizer = load_model(self.model)
        if device is not None:
            model.to(device)  # Under a launcher, transformers leaves a pipeline wherever its model is.
        options = {name: getattr(self, name) for name in ("backend", "precision", "threshold", "batch_size")}
        return TripleExtractionPipeline(model, tokenizer, device=device, **options)


def _identity(name: str) -> str:
    """A digest of a folder's files, or a repository's commit."""
    if not Path(name).is_dir():
        from huggingface_hub import hf_hub_download

        return Path(hf_hub_download(name, "config.json")).parent.name
    digest = hashlib.sha256()
    for path in sorted(path for path in Path(name).iterdir() if path.suffix in _MODEL_FILES):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
