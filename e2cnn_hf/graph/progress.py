"""How far a run is, and how long it has left: a bar on a terminal, and a line for each report anywhere."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

logger = logging.getLogger(__name__)

_LAYOUT = "{percentage:3.0f}%|{bar}| {n:.1f} of {total} reports, {remaining} left"


class Progress:
    def __init__(self, bar: tqdm, total: int) -> None:
        self.bar, self.total = bar, total
        self.done = 0
        self.started = time.monotonic()

    def advance(self, share: float) -> None:
        self.bar.update(min(share, self.done + 1 - self.bar.n))

    def skip(self) -> None:
        self.total = self.bar.total = self.total - 1

    def finish(self, summary: str) -> None:
        self.done += 1
        seconds = (time.monotonic() - self.started) / self.done * (self.total - self.done)
        left = f"; about {tqdm.format_interval(seconds)} left" if self.done < self.total else ""
        logger.info("[%d/%d] %s%s", self.done, self.total, summary, left)


@contextmanager
def showing_progress(total: int, is_shown: bool) -> Iterator[Progress]:
    hidden = not (total and is_shown) or None  # `None` hides it unless there is a terminal.
    with (
        tqdm(total=total, bar_format=_LAYOUT, smoothing=0, miniters=0, leave=False, disable=hidden) as bar,
        logging_redirect_tqdm([] if bar.disable else [logging.getLogger("e2cnn_hf")]),
    ):
        yield Progress(bar, total)
