"""A bundled model on onnxruntime, without torch or transformers, which take seconds to import."""

import json
import os
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from pathlib import Path

import psutil

from ..inference.assembling import merge_windows
from ..inference.character_ids import CharacterIds
from ..inference.decoders import Decoded
from ..inference.model_settings import StoredSettings
from ..inference.packed_arrays import PackedArrays
from ..inference.streaming import decode_texts
from ..text.triples import Extraction
from .onnx_graphs import GRAPHS_FILE, read_graphs
from .onnx_runtime import OnnxNetwork

# Windows and texts at a time, for each core: enough to keep it busy, few enough to show progress.
POOL_SIZE_PER_CORE = 64
# About fifty reports' prose, in some tens of megabytes.
REMEMBERED_WINDOWS = 20_000


class PackedModel:
    """Gives what the pipeline gives with the backend `onnx`.

    Reports share much of their wording, so it remembers the windows that it has read. That changes no result: a
    window's does not depend on any other, and the issuer's name is put in afterwards.
    """

    def __init__(self, folder: Path, threshold: float | None = None) -> None:
        self.config = StoredSettings(json.loads((folder / "config.json").read_bytes()))
        self.threshold = threshold or self.config.threshold
        self.threads = usable_cores()
        self.vocabulary = CharacterIds.of_bundled_model(folder)
        self.network = OnnxNetwork(read_graphs(folder / GRAPHS_FILE), PackedArrays(folder).get, self.config)
        self._remembered: OrderedDict[str, Decoded] = OrderedDict()

    def extractions(self, texts: Iterable[str], issuer: str | None) -> Iterator[Extraction]:
        decoded = decode_texts(texts, self.config.windows_of, self._decode, POOL_SIZE_PER_CORE * self.threads)
        return (merge_windows(text, windows, self.config, issuer) for text, windows in decoded)

    def _decode(self, windows: list[str]) -> list[Decoded]:
        new = [window for window in windows if window not in self._remembered]
        found = self.network.decode(list(map(self.vocabulary.encode, new)), self.threshold, self.threads)
        self._remembered.update(zip(new, found, strict=True))
        for window in windows:
            self._remembered.move_to_end(window)
        decoded = [self._remembered[window] for window in windows]
        while len(self._remembered) > REMEMBERED_WINDOWS:
            self._remembered.popitem(last=False)
        return decoded


def usable_cores() -> int:
    """As torch counts them: `OMP_NUM_THREADS`, or else the physical cores that this process may use."""
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(asked):
        return int(asked)
    physical = psutil.cpu_count(logical=False) or os.cpu_count() or 1
    return min(physical, len(os.sched_getaffinity(0))) if hasattr(os, "sched_getaffinity") else physical
