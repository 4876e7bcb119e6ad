"""Progress as lines of a log, for output that is no terminal and so cannot show a bar."""

import logging
import time

from tqdm import tqdm

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LINES = 30


class ProgressLines:
    """`done` is what an earlier run did, which says nothing of the pace."""

    def __init__(self, unit: str, total: int, done: int = 0) -> None:
        self.unit, self.total, self.done_before = unit, total, done
        self.started = self.last_line = time.monotonic()
        logger.info("%s to go: %d.", unit.capitalize(), total - done)

    def reach(self, done: int) -> None:
        now = time.monotonic()
        if now - self.last_line >= SECONDS_BETWEEN_LINES and done < self.total:
            self.last_line = now
            seconds = (now - self.started) / (done - self.done_before) * (self.total - done)
            logger.info("%d of %d %s; about %s left.", done, self.total, self.unit, tqdm.format_interval(seconds))
