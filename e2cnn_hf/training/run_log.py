"""A run's progress and figures as lines of a log."""

import logging
from typing import Any

from transformers import TrainerCallback, TrainerControl, TrainerState, TrainingArguments

from ..scoring.progress_lines import ProgressLines

logger = logging.getLogger(__name__)


class RunLog(TrainerCallback):
    """Stands in for the Trainer's bar, which never ends its line, and for its figures, which wait in a buffer."""

    def on_train_begin(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self.progress = ProgressLines("steps", state.max_steps, state.global_step)

    def on_step_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self.progress.reach(state.global_step)

    def on_log(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **event: Any) -> None:
        logger.info("%s", ", ".join(f"{name} {value:.4g}" for name, value in event["logs"].items()))
