"""The examples that a run trains on."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

from torch.utils.data import Dataset
from transformers import TrainerCallback, TrainerControl, TrainerState, TrainingArguments

from ..corpora.records import Record
from ..model.configuration_e2cnn import E2CNNConfig
from ..model.vocabulary import CharacterVocabulary
from .augmentation import augment
from .examples import Example, make_examples
from .kept_labels import draw_rehearsal

MAX_UNKNOWN_SHARE = 0.2


class TrainingSet(Dataset[Example], TrainerCallback):
    """The records' windows, and augmented and rehearsed ones. As a callback, it draws those anew for each epoch.

    Args:
        rehearsal: Texts without labels. An epoch has as many records of them as the data has windows, or all.
    """

    def __init__(
        self,
        records: Sequence[Record],
        vocabulary: CharacterVocabulary,
        config: E2CNNConfig,
        seed: int,
        augments: bool,
        rehearsal: Sequence[str] = (),
    ) -> None:
        self.records, self.vocabulary, self.config = records, vocabulary, config
        self.seed, self.augments, self.rehearsal = seed, augments, rehearsal
        self.examples = make_examples(records, vocabulary, config)
        self._check()
        self._own_count = len(self.examples)
        self._epoch = 0
        self.examples += self._drawn()
        self.lengths = [len(example.input_ids) for example in self.examples]

    def __len__(self) -> int:
        return len(self.examples)

    def __getitem__(self, index: int) -> Example:
        return self.examples[index]

    def on_epoch_begin(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        if (epoch := int(state.epoch or 0)) != self._epoch:
            self._epoch = epoch
            # As many as in the first epoch, since the steps were counted then.
            drawn = islice(cycle(self._drawn() or self.examples), len(self) - self._own_count)
            self.examples[self._own_count :] = list(drawn)
            self.lengths[:] = [len(example.input_ids) for example in self.examples]

    def _drawn(self) -> list[Example]:
        seed = self.seed + self._epoch
        rehearsed = make_examples(draw_rehearsal(self.rehearsal, self._own_count, seed), self.vocabulary, self.config)
        records = augment(self.records, seed) if self.augments else []
        augmented = make_examples(records, self.vocabulary, self.config)
        return augmented + [replace(example, is_rehearsal=True) for example in rehearsed]

    def _check(self) -> None:
        if not any(example.objects for example in self.examples):
            raise ValueError("No training triple can be learnt: each needs offsets, within one sentence.")
        unknown = sum(example.input_ids.count(self.vocabulary.unknown_id) for example in self.examples)
        if (share := unknown / sum(len(example.input_ids) for example in self.examples)) > MAX_UNKNOWN_SHARE:
            raise ValueError(
                f"The encoder has no token for {share:.0%} of the characters. Choose one for this language."
            )
