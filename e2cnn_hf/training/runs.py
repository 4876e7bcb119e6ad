"""A whole run in one folder: it starts or resumes, and leaves a finished model."""

import hashlib
import json
import logging
import math
import random
import shutil
from pathlib import Path
from typing import Any

from transformers import TrainerState

from ..corpora.records import Record

logger = logging.getLogger(__name__)

HELD_OUT_SHARE = 0.1
# The heads start from nothing, and need a few hundred steps however small the corpus is.
MIN_RECORDS_SEEN = 4000


def default_epochs(record_count: int) -> int:
    return min(max(4, math.ceil(MIN_RECORDS_SEEN / record_count)), 100)


def hold_out(records: list[Record], seed: int) -> tuple[list[Record], list[Record]]:
    """A training and a validation part, with no text in both. Under ten texts, all are for training."""
    texts = sorted({record["text"] for record in records})
    held = set(random.Random(seed).sample(texts, int(HELD_OUT_SHARE * len(texts))))
    return [r for r in records if r["text"] not in held], [r for r in records if r["text"] in held]


class RunFolder:
    """Checkpoints live in `checkpoints/` inside the output folder until the model is saved."""

    def __init__(self, output: Path, settings: dict[str, Any], records: list[Record]) -> None:
        self.output = output
        self.checkpoints = output / "checkpoints"
        self._run_file = self.checkpoints / "run.json"
        labelled = json.dumps([(record["text"], record["entities"], record["triples"]) for record in records])
        self._run = {**settings, "data": hashlib.sha256(labelled.encode()).hexdigest()}
        self._refuse_to_overwrite()

    def start(self) -> str | None:
        """The checkpoint to resume from, if an earlier run left one."""
        self.checkpoints.mkdir(parents=True, exist_ok=True)
        self._run_file.write_text(json.dumps(self._run), encoding="utf-8")
        if checkpoint := self._latest_checkpoint():
            logger.info("Resuming from %s.", checkpoint)
        return checkpoint

    def finish(self) -> None:
        shutil.rmtree(self.checkpoints)

    def _refuse_to_overwrite(self) -> None:
        if not self._run_file.exists():
            if self.output.is_file() or (self.output.is_dir() and any(self.output.iterdir())):
                raise FileExistsError(f"{self.output} is not empty. Choose a new folder for --output.")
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
