"""The order of the training examples."""

from collections.abc import Iterator

import torch
from transformers.trainer_pt_utils import LengthGroupedSampler


class RepeatableLengthSampler(LengthGroupedSampler):
    """Batches of like length, in an order that depends on the seed and the epoch alone.

    Its parent draws on the global generator, so a run resumed within an epoch would skip some examples
    and see others twice.
    """

    def __init__(self, lengths: list[int], batch_size: int, seed: int) -> None:
        super().__init__(batch_size, lengths=lengths, generator=torch.Generator())
        self.seed = seed
        self.epoch = 0

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def __iter__(self) -> Iterator[int]:
        self.generator.manual_seed(self.seed + self.epoch)
        return super().__iter__()
