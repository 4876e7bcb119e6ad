"""Every epoch of a run as one data set, varied as it is read, so that a GPU does not wait for it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from torch.utils.data import Dataset

from e2cnn_hf import E2CNNConfig
from e2cnn_hf.corpora.records import Record
from e2cnn_hf.model.vocabulary import CharacterVocabulary
from e2cnn_hf.training.examples import Example, make_examples

from .variation import Variations


@dataclass
class Part:
    """Records that are seen `times`, with their names swapped in `swap_rate` of the showings."""

    records: Sequence[Record]
    times: float
    swap_rate: float = 0.0


class Lessons(Dataset[Example]):
    def __init__(
        self, parts: list[Part], variations: Variations, vocabulary: CharacterVocabulary, config: E2CNNConfig, seed: int
    ) -> None:
        self.variations, self.vocabulary, self.config, self.seed = variations, vocabulary, config, seed
        self.showings = [
            (part.records[number % len(part.records)], part.swap_rate)
            for part in parts
            for number in range(round(part.times * len(part.records)))
        ]
        self.lengths = [min(len(record["text"]), config.window_size) for record, _ in self.showings]

    def __len__(self) -> int:
        return len(self.showings)

    def __getitem__(self, index: int) -> Example:
        rng = random.Random(f"{self.seed} {index}")
        record, swap_rate = self.showings[index]
        examples = make_examples([self.variations.varied(record, rng, swap_rate)], self.vocabulary, self.config)
        [example] = rng.choices(examples, [len(example.input_ids) for example in examples])
        return example
