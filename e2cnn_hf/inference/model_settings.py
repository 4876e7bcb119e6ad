"""What reading and decoding need of a model's config."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..text.readings import READINGS, Reading
from ..text.windows import Window, split_windows


class ModelSettings:
    """A base of `E2CNNConfig`, which describes the fields."""

    entity_types: list[str]
    relations: list[str]
    type_pairs: dict[str, list[list[str]]]
    reading: str
    decoding: str
    threshold: float
    max_span_length: int
    window_size: int
    window_overlap: int

    @property
    def text_reading(self) -> Reading:
        return READINGS[self.reading]

    def windows_of(self, text: str) -> Iterator[Window]:
        return split_windows(text, self.window_size, self.window_overlap, self.text_reading)

    def pairs_for(self, relation: str) -> list[list[str]]:
        return self.type_pairs.get(relation) or [[a, b] for a in self.entity_types for b in self.entity_types]


class StoredSettings(ModelSettings):
    """Those of a `config.json` in today's format, without transformers."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        vars(self).update(config)
