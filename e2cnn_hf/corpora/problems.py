"""Labels that cannot be used as they stand, counted by cause and reported with their places."""

import logging
from collections import defaultdict

logger = logging.getLogger(__name__)

PLACES_SHOWN = 10


class Problems:
    def __init__(self) -> None:
        self.by_cause: dict[str, list[str]] = defaultdict(list)

    def add(self, cause: str, place: str, detail: str = "") -> None:
        line = f"{place}: {detail}" if detail else place
        self.by_cause[cause].append("".join(c if c.isprintable() else " " for c in line))

    def counts(self) -> dict[str, int]:
        return {cause: len(places) for cause, places in self.by_cause.items()}

    def log(self) -> None:
        """Each cause with its count and first places. The rest are logged at the level `DEBUG`."""
        for cause, places in self.by_cause.items():
            logger.warning("%s: %d", cause, len(places))
            for number, place in enumerate(places):
                logger.log(logging.WARNING if number < PLACES_SHOWN else logging.DEBUG, "  %s", place)
            if len(places) > PLACES_SHOWN and not logger.isEnabledFor(logging.DEBUG):
                logger.warning("  and %d more, which --verbose lists", len(places) - PLACES_SHOWN)
