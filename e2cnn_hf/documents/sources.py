"""Where a document's bytes are."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Source:
    """A file, or a member of a zip archive. `str` gives the name for messages."""

    path: Path

    def __str__(self) -> str:
        return str(self.path)
