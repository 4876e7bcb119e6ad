"""Reads the compact weights of the bundled models, which `examples/make_models.py` writes.

A matrix is int8, with a scale for each row under `NAME.scale`. Anything else is in half precision. A file whose
metadata names a `base` folder beside its own takes that one's weights, and adds `NAME.up @ NAME.down` to `NAME`.
"""

import os
from pathlib import Path

from safetensors import safe_open
from torch import Tensor
from transformers.utils import SAFE_WEIGHTS_NAME

PACKED_FILE = "packed.safetensors"


def is_packed(folder: str | os.PathLike[str]) -> bool:
    return Path(folder, PACKED_FILE).is_file() and not Path(folder, SAFE_WEIGHTS_NAME).exists()


def unpack(folder: Path) -> dict[str, Tensor]:
    """The state dict, in single precision."""
    with safe_open(folder / PACKED_FILE, "pt") as file:
        stored = {name: file.get_tensor(name).float() for name in file.offset_keys()}
        base = (file.metadata() or {}).get("base")
    for name in [name for name in stored if f"{name}.scale" in stored]:
        stored[name] *= stored.pop(f"{name}.scale")
    weights = unpack(folder.resolve().with_name(base)) if base else {}
    for name in [name for name in weights if f"{name}.up" in stored]:
        weights[name].addmm_(stored.pop(f"{name}.up"), stored.pop(f"{name}.down"))
    return weights | stored
