"""The compact weights of the bundled models, as a state dict. `PackedArrays` describes their form."""

import os
from pathlib import Path

import torch
from torch import Tensor
from transformers.utils import SAFE_WEIGHTS_NAME

from ..inference.packed_arrays import PACKED_FILE, PackedArrays


def is_packed(folder: str | os.PathLike[str]) -> bool:
    return Path(folder, PACKED_FILE).is_file() and not Path(folder, SAFE_WEIGHTS_NAME).exists()


def unpack(folder: Path) -> dict[str, Tensor]:
    """The state dict, in single precision."""
    arrays = PackedArrays(folder)
    # Copied into torch's own aligned memory, since its kernels round differently on any other.
    return {name: torch.tensor(arrays.get(name)) for name in arrays.names()}
