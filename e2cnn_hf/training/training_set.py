"""The examples that a run trains on."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any

from torch.utils.data import Dataset
from transformers import TrainerCallback, TrainerControl, TrainerState, TrainingArguments

from ..corpora.records import Record
from ..model.configuration_e2cnn import E2CNNConfig
from ..model.vocabulary import CharacterVocabulary
from .augmentation import augment
from .examples import Example, make_examples

MAX_UNKNOWN_SHARE = 0.2


class TrainingSet(Dataset[Example], TrainerCallback):
    """The records' windows, and augmented ones. As a callback, it draws those anew for each epoch.

    Args:
        seed: That of the augmentation, or `None` for none.
    """

    def __init__(
        self, records: Sequence[Record], vocabulary: CharacterVocabulary, config: E2CNNConfig, seed: int | None
    ) -> None:
        self.records, self.vocabulary, self.config, self.seed = records, vocabulary, config, seed
        self.examples = make_examples(records, vocabulary, config)
        self._check()
        self._own_count = len(self.examples)
        self._epoch = 0
        self.examples += self._augmented()
        self.lengths = [len(example.input_ids) for example in self.examples]

    def __len__(self) -> int:
        return len(self.examples)

    def __getitem__(self, index: int) -> Example:
        return self.examples[index]

    def on_epoch_begin(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        if (epoch := int(state.epoch or 0)) != self._epoch:
            self._epoch = epoch
            # As many as in the first epoch, since the steps were counted then.
            drawn = islice(cycle(self._augmented() or self.examples), len(self) - self._own_count)
            self.examples[self._own_count :] = list(drawn)
            self.lengths[:] = [len(example.input_ids) for example in self.examples]

    def _augmented(self) -> list[Example]:
        records = [] if self.seed is None else augment(self.records, self.seed + self._epoch)
        return make_examples(records, self.vocabulary, self.config)

    def _check(self) -> None:
        if not any(example.objects for example in self.examples):
            raise ValueError("No training triple can be learnt: each needs offsets, within one sentence.")
        unknown = sum(example.input_ids.count(self.vocabulary.unknown_id) for example in self.examples)
        if (share := unknown / sum(len(example.input_ids) for example in self.examples)) > MAX_UNKNOWN_SHARE:
            raise ValueError(
                f"The encoder has no token for {share:.0%} of the characters. Choose one for this language."
            )
