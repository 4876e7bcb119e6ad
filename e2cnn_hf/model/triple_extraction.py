"""The pipeline of the task `triple-extraction`."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set, Sized
from contextlib import AbstractContextManager, nullcontext
from copy import deepcopy
from functools import partial
from numbers import Integral, Real
from pathlib import Path
from typing import Any, ClassVar, Protocol

import torch
from huggingface_hub import CommitInfo
from torch import Tensor
from transformers import Pipeline

from ..inference.assembling import merge_windows
from ..inference.decoders import Decoded
from ..inference.streaming import DecodedText, decode_texts
from ..text.folding import fold
from ..text.triples import Extraction, Triple
from ..text.windows import Window
from .batching import batches_by_length, pad_batch
from .decoding import decode_batch
from .modeling_e2cnn import E2CNNForTripleExtraction
from .precision import HALF_PRECISIONS, PRECISIONS, choose_precision, limit_kernel_caches
from .repository import CARD_FILE, card_of
from .snapshot import Snapshot, make_findable
from .stages import OWN_STAGES, Stages
from .vocabulary import CharacterVocabulary

# Windows are sorted by length this many at a time: enough to pad little, few enough to stream.
CPU_POOL_SIZE = 1024
ACCELERATOR_POOL_SIZE = 8192


class Backend(Protocol):
    """Another way than torch to run a model's network on a CPU."""

    def __init__(self, model: E2CNNForTripleExtraction) -> None: ...

    @staticmethod
    def suits(model: E2CNNForTripleExtraction) -> bool:
        """Whether it is the better way for this model, and ready at once."""

    def is_outdated(self) -> bool:
        """Whether the model's weights have changed since it took them."""

    def decode(self, sequences: Sequence[Sequence[int]], threshold: float) -> list[Decoded]: ...


class TripleExtractionPipeline(Pipeline):
    """Finds (subject, predicate, object) triples in text of any length.

    ```python
    >>> extract = pipeline("triple-extraction")
    >>> extract("远航科技与华东理工大学合作。")
    [{"subject": "远航科技", "subject_type": "公司企业", "subject_start": 0, "subject_end": 4, ...}]
    ```
    """

    _load_tokenizer: Any = True
    _load_processor = _load_image_processor = _load_video_processor = _load_feature_extractor = False  # type: ignore

    # Filled in by the package, since remote code must run without it.
    backends: ClassVar[dict[str, type[Backend]]] = {}
    stages = OWN_STAGES

    model: E2CNNForTripleExtraction
    tokenizer: Any

    def __init__(
        self,
        model: E2CNNForTripleExtraction,
        tokenizer: Any = None,
        *,
        backend: str = "auto",
        precision: str = "auto",
        **kwargs: Any,
    ) -> None:
        """
        Args:
            backend: `"torch"`; `"onnx"`, which is int8 on a CPU and needs e2cnn-hf; or `"auto"`, which is onnx for a
                model of a bundled shape on a CPU, unless a precision or a dtype is given.
            precision: For torch: `"fp32"`, `"bf16"`, `"fp16"`, or `"auto"` for the fastest that the device has.
                For weights in half precision, `"auto"` is theirs.
        """
        if model.config.model_type != "e2cnn":
            raise ValueError(
                f"{model.name_or_path or 'This'} is a {model.config.model_type} model, not a trained E²CNN. "
                "To train one on it, run: e2cnn-hf train DATA --output DIR --encoder NAME"
            )
        if tokenizer is None:
            raise ValueError("The pipeline needs the model's tokenizer: pass tokenizer=…")
        kwargs.pop("local_files_only", None)  # `pipeline()` has used it, and passes it on all the same.
        if backend not in ("auto", "torch"):
            if backend not in self.backends:
                raise ValueError(f"There is no backend {backend!r}. There are auto, torch and, with e2cnn-hf, onnx.")
            if precision != "auto" or str(kwargs.get("device")) not in ("None", "cpu", "-1"):
                raise ValueError(f"The backend {backend} runs int8 on the CPU. Leave out precision and device.")
            kwargs["device"] = "cpu"
        super().__init__(model.eval(), tokenizer, **kwargs)
        self.backend, self._is_backend_free = backend, backend == "auto"
        if backend == "auto":
            is_plain = precision == "auto" and kwargs.get("dtype") in (None, "auto") and model.dtype == torch.float32
            others = self.backends if is_plain and self.device.type == "cpu" else {}
            self.backend = next((name for name, other in others.items() if other.suits(model)), "torch")
        precision = precision if self.backend == "torch" else "fp32"
        self.precision = choose_precision(precision, self.device, model.config.encoder_config.hidden_size, model.dtype)
        if HALF_PRECISIONS.get(model.dtype, self.precision) != self.precision:
            self.model = deepcopy(model).float()  # Autocast converts only from fp32.
        self._prepare_to_run()

    def _prepare_to_run(self) -> None:
        limit_kernel_caches(self.device)
        self._other_backend = None if self.backend == "torch" else self.backends[self.backend](self.model)
        self.vocabulary = CharacterVocabulary(self.tokenizer)

    def __getstate__(self) -> dict[str, Any]:
        """What decides the results, and nothing that use changes: `Dataset.map` keys its cache by this."""
        make_findable(self, self.model, self.model.config)
        state = {name: value for name, value in vars(self).items() if name not in ("_other_backend", "vocabulary")}
        return state | {"model": Snapshot.of(self.model)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, model=state["model"].restore())
        self._prepare_to_run()

    def __call__(
        self,
        inputs: str | Iterable[str],
        *,
        batch_size: int | None = None,
        num_workers: int | None = None,
        **options: Any,
    ) -> Any:
        """
        Args:
            inputs: A text, or a list, data set column or generator of texts.
            threshold: The score that a triple needs, above 0 and up to 1. The default is the model's own.
            return_entities: Give `{"entities": […], "triples": […]}` for a text, in place of its triples.
            issuer: Whose filing the texts are from. 公司, 本公司, 本行 and the like are given this name,
                and so is an issuer that a text only implies.
            batch_size: For torch: sentences a batch. The default is as many as suit the device, by their length.
            num_workers: Taken as by any pipeline. No worker is started, since one process sorts all texts into batches.

        Returns:
            For a text, its triples. For several, one such list each, in order; for a generator, lazily.
        """
        batch_size = self._batch_size if batch_size is None else batch_size
        if batch_size is not None and not (isinstance(batch_size, Integral) and int(batch_size) > 0):
            raise ValueError(f"batch_size must be a whole number above 0, not {batch_size!r}.")
        _, forward_options, output_options = self._sanitize_parameters(**options)
        forward_options = {"threshold": self.model.config.threshold, **self._forward_params, **forward_options}
        output_options = {**self._postprocess_params, **output_options}

        texts: Iterable[str] = [inputs] if isinstance(inputs, str) else _checked_texts(inputs)
        if isinstance(inputs, Sized):
            texts = list(texts)  # so that a bad item is refused before any work
        decode = partial(self._decode_windows, batch_size=batch_size, **forward_options)
        pool_size = CPU_POOL_SIZE if self.device.type == "cpu" else ACCELERATOR_POOL_SIZE
        # Batches run across texts, which `ChunkPipeline` cannot sort.
        decoded = decode_texts(texts, self.preprocess, decode, pool_size)
        results = (self.postprocess(output, **output_options) for output in decoded)
        if isinstance(inputs, str):
            return next(results)
        return list(results) if isinstance(inputs, Sized) else results

    @property
    def settings(self) -> dict[str, Any]:
        """What decides a result, beside the model and the text."""
        own = {"backend": self.backend, "precision": self.precision, "threshold": self.model.config.threshold}
        return own | self._forward_params | self._postprocess_params

    def autocast(self) -> AbstractContextManager[Any]:
        """Computes in the pipeline's precision. Put it around many batches, so that the weights are converted once."""
        is_half = self.precision != "fp32"
        return torch.autocast(self.device.type, PRECISIONS[self.precision]) if is_half else nullcontext()

    def save_pretrained(self, save_directory: str | os.PathLike[str], **kwargs: Any) -> None:
        """Saves the model, its tokenizer and its card; and its code, if it came with remote code."""
        self.model.save_pretrained(save_directory, **kwargs)
        self.tokenizer.save_pretrained(save_directory)
        source, card_file = self.model.name_or_path, Path(save_directory, CARD_FILE)
        if source and os.path.isdir(source) and not card_file.exists() and (card := card_of(self.model)):
            card_file.write_text(card, encoding="utf-8")

    def push_to_hub(self, repo_id: str, **options: Any) -> CommitInfo:
        """Uploads a complete repository, which is private if it is new, unless `private=False`."""
        return self.model.push_to_hub(repo_id, tokenizer=self.tokenizer, **options)

    def _sanitize_parameters(
        self,
        threshold: float | None = None,
        return_entities: bool | None = None,
        issuer: str | None = None,
        **unknown: Any,
    ) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        if unknown:
            raise TypeError(
                f"Unknown option {min(unknown)!r}; there are threshold, return_entities, issuer and batch_size."
            )
        if threshold is not None and not (isinstance(threshold, Real) and 0 < threshold <= 1):
            raise ValueError(f"threshold must be a number above 0 and up to 1, not {threshold!r}.")
        if issuer is not None and not (isinstance(issuer, str) and fold(issuer)):
            raise ValueError(f"issuer must be a company's name, not {issuer!r}.")
        output_options = {"return_entities": return_entities, "issuer": issuer}
        return (
            {},
            {} if threshold is None else {"threshold": threshold},
            {name: value for name, value in output_options.items() if value is not None},
        )

    def preprocess(self, text: str) -> Iterator[Window]:
        return self.model.config.windows_of(text)

    def _forward(self, batch: dict[str, Tensor], threshold: float, stages: Stages | None = None) -> dict[str, Any]:
        return {
            "decoded": decode_batch(
                self.model, batch["input_ids"], batch["attention_mask"], threshold, stages or self.stages
            )
        }

    def postprocess(
        self, output: DecodedText, return_entities: bool = False, issuer: str | None = None
    ) -> Extraction | list[Triple]:
        extraction = merge_windows(*output, self.model.config, issuer)
        return extraction if return_entities else extraction["triples"]

    def _decode_windows(self, windows: list[str], batch_size: int | None, threshold: float) -> list[Decoded]:
        if self._other_backend and self._other_backend.is_outdated():
            # A model that is being trained would have to be quantised again at every call.
            self.backend = "torch" if self._is_backend_free else self.backend
            self._prepare_to_run()
        sequences = list(map(self.vocabulary.encode, windows))
        if self._other_backend:
            return self._other_backend.decode(sequences, threshold)
        decoded: dict[int, Decoded] = {}
        with self.autocast():
            for indices in batches_by_length(list(map(len, windows)), self.device, batch_size):
                batch = pad_batch([sequences[index] for index in indices], self.model.config)
                decoded.update(zip(indices, self.forward(batch, threshold=threshold)["decoded"], strict=True))
        return [decoded[index] for index in range(len(windows))]


def _checked_texts(inputs: Any) -> Iterator[str]:
    # These can be iterated, but would give keys, column names or numbers, or no fixed order.
    misleading = isinstance(inputs, Mapping | Set | bytes | bytearray) or hasattr(inputs, "columns")
    if misleading or not (isinstance(inputs, Iterable) or hasattr(inputs, "__getitem__")):
        raise TypeError(f"Expected a text, or a list, generator or column of texts, not {type(inputs).__name__}.")
    return (_checked_text(index, item) for index, item in enumerate(inputs))


def _checked_text(index: int, item: Any) -> str:
    if not isinstance(item, str):
        advice = ' Pass the column of texts, such as dataset["text"].' if isinstance(item, Mapping) else ""
        raise TypeError(f"Input {index} is {type(item).__name__}, not text.{advice}")
    return item
