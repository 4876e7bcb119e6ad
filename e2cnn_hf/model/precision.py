"""Chooses the fastest precision that the hardware really has."""

import os

import torch

PRECISIONS = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}
HALF_PRECISIONS = {dtype: name for name, dtype in PRECISIONS.items() if name != "fp32"}
# A narrower encoder spends more on converting its numbers than it saves.
SMALLEST_WORTHWHILE_SIZE = 256
# Enough for the shapes in a batch or two.
KEPT_CPU_KERNELS = 64


def has_bf16(device_type: str) -> bool:
    """Real instructions only: emulated bf16 is several times slower than fp32."""
    if device_type == "cpu":
        capabilities = torch.cpu.get_capabilities()
        return any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
    return device_type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def choose_precision(
    precision: str, device: torch.device, encoder_size: int, weights: torch.dtype = torch.float32
) -> str:
    if precision in PRECISIONS:
        return precision
    if precision != "auto":
        raise ValueError(f"precision must be auto, {', '.join(PRECISIONS)}, not {precision!r}.")
    if weights in HALF_PRECISIONS:
        return HALF_PRECISIONS[weights]
    if encoder_size < SMALLEST_WORTHWHILE_SIZE:
        return "fp32"
    if device.type == "cuda":
        return "fp16"  # As fast as bf16, nearer to fp32, and on older cards too.
    return "bf16" if has_bf16(device.type) else "fp32"


def limit_kernel_caches(device: torch.device) -> None:
    """On a CPU, torch keeps a kernel for each of its last 1,024 shapes. Nearly every batch has new ones, and they
    lie scattered over the heap, which then grows by gigabytes. Torch reads these limits at first use."""
    if device.type == "cpu":
        for name in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
            os.environ.setdefault(name, str(KEPT_CPU_KERNELS))
