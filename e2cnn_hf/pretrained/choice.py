"""A model and its settings as an `Extractor`. It is loaded only once a passage needs it, since that takes seconds."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..text.triples import Extraction, Triple
from . import BUNDLED_MODELS, DEFAULT_MODEL
from .accelerators import may_have_accelerator
from .model_folders import load_model, located

if TYPE_CHECKING:
    from ..model.triple_extraction import TripleExtractionPipeline
    from .screen import FactScreen

_Reader = Callable[[Iterable[str], str | None], Iterator[Extraction]]
_MODEL_FILES = (".json", ".safetensors", ".bin", ".txt")


@dataclass
class ModelChoice:
    model: str = "default"
    threshold: float | None = None
    batch_size: int | None = None
    backend: str = "auto"
    precision: str = "auto"
    device: str | None = None
    screen: bool = True
    _loading: Future[_Reader] | None = field(default=None, init=False, repr=False, compare=False)

    @cached_property
    def version(self) -> str:
        return json.dumps([_identity(located(self.model)), self.threshold, self.backend, self.precision, self.screen])

    def worth_reading(self, passages: list[str]) -> list[str]:
        """It loads no model."""
        return self._screen.passed(passages) if self._screen else passages

    def triples(self, passages: Iterable[str], issuer: str) -> Iterator[list[Triple]]:
        return (found["triples"] for found in self.extractions(passages, issuer))

    def extractions(self, texts: Iterable[str], issuer: str | None) -> Iterator[Extraction]:
        return self._reader(texts, issuer)

    def start_loading(self) -> None:
        """Loads the model in the background. An error is raised where the model is first used."""
        # Python waits for the thread before it exits, so a download stays where Ctrl-C can stop it.
        # So does a launcher's process group, which two threads must not set up at once.
        is_local = self.model in BUNDLED_MODELS or Path(self.model).is_dir()
        if is_local and "LOCAL_RANK" not in os.environ and not self._loading and "_reader" not in vars(self):
            background = ThreadPoolExecutor(1)
            self._loading = background.submit(self._load, for_many=True)
            background.shutdown(wait=False)

    @cached_property
    def _screen(self) -> "FactScreen | None":
        from .screen import FactScreen

        if not self.screen or Path(located(self.model)).resolve() != Path(DEFAULT_MODEL).resolve():
            return None
        screen = FactScreen.load(DEFAULT_MODEL)
        return screen if self.threshold is None or self.threshold >= screen.threshold else None

    @cached_property
    def _reader(self) -> _Reader:
        return self._loading.result() if self._loading else self._load()

    def _load(self, for_many: bool = False) -> _Reader:
        if (folder := located(self.model)) in BUNDLED_MODELS.values() and self._is_sure_of_onnx():
            from ..backends.packed_model import PackedModel

            model = PackedModel(Path(folder), self.threshold)
            if for_many:
                model.network.warm_up()
            return model.extractions
        extract = self.load_pipeline()
        return lambda texts, issuer: extract(iter(texts), issuer=issuer, return_entities=True)

    def _is_sure_of_onnx(self) -> bool:
        """Whether the pipeline would run a bundled model on onnxruntime. Then there is no need to import it."""
        if self.backend not in ("auto", "onnx") or self.precision != "auto" or self.device not in (None, "cpu"):
            return False
        return self.backend == "onnx" or self.device == "cpu" or not may_have_accelerator()

    def load_pipeline(self) -> "TripleExtractionPipeline":
        import torch

        from ..model.triple_extraction import TripleExtractionPipeline
        from ..processes import processes

        if self.device is not None:
            try:
                torch.zeros(1, device=self.device).cpu()
            except (RuntimeError, AssertionError, ImportError):
                raise ValueError(f"There is no device {self.device!r} here. Try --device cpu.") from None
        device = self.device or (processes().device if "LOCAL_RANK" in os.environ and self.backend != "onnx" else None)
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
