"""A whole run in one folder: it starts or resumes, and leaves a finished model."""

import hashlib
import json
import logging
import math
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from accelerate import PartialState
from accelerate.utils import gather_object
from transformers import PrinterCallback, ProgressCallback, TrainerState, set_seed

from ..corpora.records import Record
from ..files import require_new_folder
from ..text.sentences import split_sentences
from .arguments import E2CNNTrainingArguments
from .run_log import RunLog
from .trainer import E2CNNTrainer

logger = logging.getLogger(__name__)

# The heads start from nothing, and need a few hundred steps however small the corpus is.
MIN_SENTENCES_SEEN = 4000
# A trained model already finds names and subjects.
MIN_SENTENCES_SEEN_IF_TRAINED = 1000
CHECKPOINTS = "checkpoints"


def default_epochs(records: list[Record], is_trained: bool = False) -> int:
    sentences = sum(1 for record in records for _ in split_sentences(record["text"]))
    least = MIN_SENTENCES_SEEN_IF_TRAINED if is_trained else MIN_SENTENCES_SEEN
    return min(max(4, math.ceil(least / max(sentences, 1))), 100)


def train_into(
    output: Path, arguments: E2CNNTrainingArguments, identity: dict[str, Any], new_trainer: Callable[[], E2CNNTrainer]
) -> E2CNNTrainer:
    """Trains, or goes on from the last checkpoint, and saves the model to `output`.

    Args:
        identity: The data and settings, which a resumed run must share with the one that it resumes.
    """
    arguments.output_dir = str(output / CHECKPOINTS)
    folder = _RunFolder(output, identity, arguments.distributed_state)
    set_seed(arguments.seed)
    trainer = new_trainer()
    if not sys.stderr.isatty():
        trainer.remove_callback(PrinterCallback if arguments.disable_tqdm else ProgressCallback)
        trainer.add_callback(RunLog())
    trainer.train(folder.start())
    trainer.save_model(str(output))
    folder.finish()
    return trainer


def is_finished(output: Path) -> bool:
    return (output / "config.json").exists() and not (output / CHECKPOINTS).exists()


def data_hash(records: list[Record]) -> str:
    labelled = json.dumps([(record["text"], record["entities"], record["triples"]) for record in records])
    return hashlib.sha256(labelled.encode()).hexdigest()


class _RunFolder:
    """Checkpoints live in `checkpoints/` inside the output folder until the model is saved."""

    def __init__(self, output: Path, identity: dict[str, Any], processes: PartialState) -> None:
        self.output = output
        self.processes = processes
        self.checkpoints = output / CHECKPOINTS
        self._run_file = self.checkpoints / "run.json"
        self._run = identity | {"processes": processes.num_processes}
        self._refuse_to_overwrite()
        processes.wait_for_everyone()  # None may write here before every one has looked.

    def start(self) -> str | None:
        """The checkpoint to resume from, if an earlier run left one."""
        checkpoint = self._latest_checkpoint()
        if len(set(gather_object([checkpoint and Path(checkpoint).name]))) > 1:
            raise OSError(f"The machines see different checkpoints. To resume, put {self.output} on shared storage.")
        if self.processes.is_main_process:
            self.checkpoints.mkdir(parents=True, exist_ok=True)
            if not checkpoint:
                self._run_file.write_text(json.dumps(self._run), encoding="utf-8")
        if checkpoint:
            logger.info("Resuming from %s.", checkpoint)
        return checkpoint

    def finish(self) -> None:
        self.processes.wait_for_everyone()
        if self.processes.is_local_main_process:
            shutil.rmtree(self.checkpoints, ignore_errors=True)  # Machines that share it all try.

    def _refuse_to_overwrite(self) -> None:
        if not self._run_file.exists():
            if [path.name for path in self.output.glob("*")] != [CHECKPOINTS] or any(self.checkpoints.iterdir()):
                require_new_folder(self.output)
        elif self._latest_checkpoint():
            earlier = json.loads(self._run_file.read_text(encoding="utf-8"))
            if changed := [name for name, value in self._run.items() if earlier.get(name) != value]:
                raise FileExistsError(
                    f"{self.output} holds an unfinished run with other settings ({', '.join(changed)}). "
                    "Repeat its command to resume it, or choose a new folder."
                )

    def _latest_checkpoint(self) -> str | None:
        # The Trainer writes its state last, so a checkpoint without a whole one was cut short.
        steps = {}
        for path in self.checkpoints.glob("checkpoint-*/trainer_state.json"):
            try:
                steps[TrainerState.load_from_json(str(path)).global_step] = str(path.parent)
            except ValueError:
                continue
        return steps[max(steps)] if steps else None
