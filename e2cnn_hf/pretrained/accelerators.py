"""Tells, without importing torch, whether it might find an accelerator."""

import shutil
import sys
from importlib.metadata import version


def may_have_accelerator() -> bool:
    """It errs towards yes, which only leaves the question to torch."""
    build = version("torch").partition("+")[2]
    if sys.platform == "darwin" or not (build in ("", "cpu") or build.startswith("cu")):  # Metal, ROCm, XPU
        return True
    # pip's usual build is for CUDA, also where there is no driver for it.
    return build != "cpu" and shutil.which("nvidia-smi") is not None
