"""Groups windows of like length, so that little of a batch is padding."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .configuration_e2cnn import E2CNNConfig

CPU_BATCH_TOKENS = 1024
ACCELERATOR_BATCH_TOKENS = 16384
# A CPU pays for every padding token, and more of them would cost more than one more batch does.
CPU_BATCH_PADDING = 64


def batches_by_length(
    lengths: Sequence[int], device: torch.device, batch_size: int | None = None
) -> Iterator[list[int]]:
    """Indices into `lengths`, longest first: `batch_size` at a time, or as many tokens as suit `device`."""
    tokens = CPU_BATCH_TOKENS if device.type == "cpu" else ACCELERATOR_BATCH_TOKENS
    order = sorted(range(len(lengths)), key=lambda index: -lengths[index])
    start = 0
    while start < len(order):
        longest = lengths[order[start]]
        batch = order[start : start + (batch_size or max(1, tokens // longest))]
        if device.type == "cpu" and not batch_size:
            paddings = accumulate(longest - lengths[index] for index in batch)
            batch = [index for index, padding in zip(batch, paddings, strict=True) if padding <= CPU_BATCH_PADDING]
        yield batch
        start += len(batch)


def pad_batch(sequences: Sequence[Sequence[int]], config: E2CNNConfig) -> dict[str, Tensor]:
    rows = [torch.tensor(sequence) for sequence in sequences]
    return {
        "input_ids": pad_sequence(rows, batch_first=True, padding_value=config.encoder_config.pad_token_id or 0),
        "attention_mask": pad_sequence([torch.ones_like(row) for row in rows], batch_first=True),
    }
