"""Reads the compact weights of the bundled models, which `examples/make_models.py` writes.

A matrix is int8, with a scale for each row under `NAME.scale`. Anything else is in half precision. A file whose
metadata names a `base` folder beside its own takes that one's weights, and adds `NAME.up @ NAME.down` to `NAME`.
"""

from pathlib import Path

import numpy as np
from safetensors import safe_open

PACKED_FILE = "packed.safetensors"


class PackedArrays:
    """Gives one weight at a time, in single precision, so that they need never be in memory all at once."""

    def __init__(self, folder: Path) -> None:
        self._file = safe_open(folder / PACKED_FILE, "np")
        self._stored = set(self._file.keys())
        base = (self._file.metadata() or {}).get("base")
        self._base = PackedArrays(folder.resolve().with_name(base)) if base else None

    def names(self) -> list[str]:
        own = {name for name in self._stored if not name.endswith((".scale", ".up", ".down"))}
        return sorted(own.union(self._base.names() if self._base else ()))

    def get(self, name: str) -> np.ndarray:
        if name in self._stored or self._base is None:
            array = self._file.get_tensor(name).astype(np.float32)
            if f"{name}.scale" in self._stored:
                array *= self._file.get_tensor(f"{name}.scale")
        else:
            array = self._base.get(name)
            if f"{name}.up" in self._stored:
                array += self.get(f"{name}.up") @ self.get(f"{name}.down")
        return array
