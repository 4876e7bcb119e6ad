import random

import pytest
import torch

from e2cnn_hf.model.batching import CPU_BATCH_PADDING, CPU_BATCH_TOKENS, batches_by_length

CPU = torch.device("cpu")


@pytest.mark.parametrize("seed", range(5))
def test_every_window_is_in_one_batch_with_little_padding(seed):
    rng = random.Random(seed)
    lengths = [rng.randint(1, 384) for _ in range(rng.choice([5, 50, 500]))]
    batches = list(batches_by_length(lengths, CPU))
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    for batch in batches:
        padded = len(batch) * max(lengths[index] for index in batch)
        assert padded <= min(CPU_BATCH_TOKENS, sum(lengths[index] for index in batch) + CPU_BATCH_PADDING)


def test_short_windows_are_padded_to_a_long_one_only_on_a_gpu_or_when_asked():
    lengths = [20, 300, 22]
    assert list(batches_by_length(lengths, CPU)) == [[1], [2, 0]]
    assert list(batches_by_length(lengths, torch.device("cuda"))) == [[1, 2, 0]]
    assert list(batches_by_length(lengths, CPU, batch_size=2)) == [[1, 2], [0]]
