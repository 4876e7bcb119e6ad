"""How far an F1 would move on another sample of sentences."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 2000


def resampled_f1(counts: ArrayLike) -> NDArray[np.float64]:
    """`counts` has a row (right, predicted, gold) for each sentence.

    The draws depend only on the number of rows, so two systems' results can be subtracted for a paired interval.
    """
    rows = np.asarray(counts, dtype=float).reshape(-1, 3)
    generator = np.random.default_rng(0)
    totals = np.array([rows[generator.integers(len(rows), size=len(rows))].sum(0) for _ in range(RESAMPLES)])
    return 2 * totals[:, 0] / np.maximum(totals[:, 1] + totals[:, 2], 1)


def interval(samples: NDArray[np.float64]) -> tuple[float, float]:
    """The middle 95%."""
    low, high = np.percentile(samples, [2.5, 97.5])
    return float(low), float(high)
