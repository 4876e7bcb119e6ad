"""Training settings, with defaults that suit E²CNN."""

from dataclasses import dataclass, field, fields
from typing import Any

import torch
from transformers import TrainingArguments

from ..model.precision import has_bf16

ENCODER_LEARNING_RATES = {"frozen": 0.0, "lora": 5e-4, "full": 3e-5}


@dataclass
class E2CNNTrainingArguments(TrainingArguments):
    """`TrainingArguments`, where `learning_rate` is that of the layers above the encoder.

    Args:
        tuning: What learns in the encoder: nothing (`"frozen"`), `"lora"` adapters, or every weight (`"full"`).
        encoder_learning_rate: The default depends on `tuning`.
        lora_rank: The rank of the adapters, which sit on every linear layer.
        lora_layers: Adapt only this many of the encoder's top layers, which is faster.
        augment: Add parallel clauses and factless clauses, made from the training sentences.
        keep_labels: A trained model keeps the relations and types that the data never uses. Otherwise they fade.
        dataset_name: What the model card calls the data: a Hub data set's OWNER/NAME, or a name without a slash.
        card_examples: Texts for the card to show with the model's output. It never quotes the data unasked.
        bf16: The default is to use it where the hardware has it.
    """

    tuning: str = "lora"
    encoder_learning_rate: float | None = None
    lora_rank: int = 32
    lora_layers: int | None = None
    augment: bool = True
    keep_labels: bool = True
    dataset_name: str | None = None
    card_examples: list[str] = field(default_factory=list)

    output_dir: str = "trainer_output"
    num_train_epochs: float = 4
    learning_rate: float = 2e-3
    weight_decay: float = 0.05
    warmup_steps: float = 0.05
    per_device_train_batch_size: int = 16
    train_sampling_strategy: str = "group_by_length"
    bf16: bool | None = None  # type: ignore[assignment]
    use_cpu: bool = field(default_factory=lambda: not torch.accelerator.is_available())
    logging_strategy: str = "epoch"
    save_steps: float = 100
    save_total_limit: int | None = 2

    @classmethod
    def of(cls, args: TrainingArguments | None) -> "E2CNNTrainingArguments":
        """Plain `TrainingArguments` mean what they do elsewhere: every weight learns, at the one rate."""
        if args is None or isinstance(args, cls):
            return args or cls()
        settings = {entry.name: getattr(args, entry.name) for entry in fields(TrainingArguments) if entry.init}
        return cls(**settings, tuning="full", encoder_learning_rate=args.learning_rate)

    def __post_init__(self) -> None:
        if self.tuning not in ENCODER_LEARNING_RATES:
            raise ValueError(f"tuning must be one of {', '.join(ENCODER_LEARNING_RATES)}, not {self.tuning!r}.")
        if self.lora_layers is not None and (self.tuning != "lora" or self.lora_layers < 1):
            raise ValueError("The number of LoRA layers must be at least 1, and goes only with the tuning 'lora'.")
        if self.encoder_learning_rate is None:
            self.encoder_learning_rate = ENCODER_LEARNING_RATES[self.tuning]
        if self.bf16 is None:
            accelerator = None if self.use_cpu else torch.accelerator.current_accelerator(check_available=True)
            self.bf16 = not self.fp16 and (
                has_bf16(accelerator.type) if accelerator else self.use_cpu and has_bf16("cpu")
            )
        self.remove_unused_columns = False  # The collator makes the columns.
        if self.hub_private_repo is None:
            self.hub_private_repo = True
        if self.ddp_find_unused_parameters is None:
            self.ddp_find_unused_parameters = False
        super().__post_init__()
        self._judge_by_f1()

    def _judge_by_f1(self) -> None:
        """Validation runs from text alone, so there is no loss for transformers to fall back on."""
        is_unnamed = self.metric_for_best_model is None and self.save_strategy == "best"
        if is_unnamed or self.metric_for_best_model in ("loss", "eval_loss"):
            self.metric_for_best_model, self.greater_is_better = "f1", True
            if self.lr_scheduler_type in ("reduce_lr_on_plateau", "greedy"):
                options: Any = self.lr_scheduler_kwargs or {}
                self.lr_scheduler_kwargs = {**options, "mode": "max"}

    @property
    def precision(self) -> str:
        return "bf16" if self.bf16 else "fp16" if self.fp16 else "fp32"

    @property
    def n_gpu(self) -> int:
        """One GPU a process. `DataParallel` cannot split these batches; launch a process for each GPU instead."""
        return min(super().n_gpu, 1)
