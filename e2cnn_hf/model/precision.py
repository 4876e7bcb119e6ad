"""Chooses the fastest precision that the hardware really has."""

import torch

PRECISIONS = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}
# A narrower encoder spends more on converting its numbers than it saves.
SMALLEST_WORTHWHILE_SIZE = 256


def has_bf16(device_type: str) -> bool:
    """Real instructions only: emulated bf16 is several times slower than fp32."""
    if device_type == "cpu":
        capabilities = torch.cpu.get_capabilities()
        return any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
    return device_type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def choose_precision(precision: str, device: torch.device, encoder_size: int) -> str:
    if precision in PRECISIONS:
        return precision
    if precision != "auto":
        raise ValueError(f"precision must be auto, {', '.join(PRECISIONS)}, not {precision!r}.")
    if encoder_size < SMALLEST_WORTHWHILE_SIZE:
        return "fp32"
    if device.type == "cuda":
        return "fp16"  # As fast as bf16, nearer to fp32, and on older cards too.
    return "bf16" if has_bf16(device.type) else "fp32"
