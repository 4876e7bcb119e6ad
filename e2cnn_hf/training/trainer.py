"""The transformers Trainer, taught to read records and to validate end to end."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from transformers import PreTrainedTokenizerBase, Trainer, TrainingArguments, set_seed
from transformers.utils import SAFE_WEIGHTS_NAME

from ..corpora.checks import checked_records
from ..corpora.records import Record, relations_of
from ..hub.cards import KEPT_LABELS
from ..model.modeling_e2cnn import E2CNNForTripleExtraction
from ..model.precision import limit_kernel_caches
from ..model.repository import REMOTE_CODE_SETTINGS, push_repository
from ..model.stages import OWN_STAGES, Stages
from ..model.triple_extraction import TripleExtractionPipeline
from ..model.vocabulary import CharacterVocabulary
from ..scoring.predicting import predict_records
from ..scoring.scores import score_extractions, without_relations
from ..text.triples import Extraction
from .arguments import E2CNNTrainingArguments
from .collator import ExampleCollator, RehearsalCollator
from .keeping import SHARED_PACE, Batch, KeepingLoss, without_dropout
from .kept_labels import KeptLabels, rehearsal_texts, relation_pointers
from .labels import allow_type_pairs, check_labels, collect_labels
from .reach import out_of_reach
from .run_card import RunCard
from .sampler import RepeatableLengthSampler
from .state_cache import EncoderStateCache, layers_above_cache
from .threshold import THRESHOLDS, above, best_threshold
from .training_set import TrainingSet
from .tuning import prepare_encoders


class E2CNNTrainer(Trainer):
    """Trains on records `{"text", "entities", "triples"}`.

    After `train()` the model is an ordinary one again: any LoRA adapters are merged, and its config holds
    the threshold that did best on `eval_dataset`. A trained model keeps the labels that the data never uses, which
    `kept` lists, and then its threshold too.
    """

    model: E2CNNForTripleExtraction
    args: E2CNNTrainingArguments
    processing_class: PreTrainedTokenizerBase
    train_dataset: Any  # a `TrainingSet`
    eval_dataset: Any  # records

    def __init__(
        self,
        model: E2CNNForTripleExtraction,
        args: TrainingArguments | None = None,
        *,
        processing_class: PreTrainedTokenizerBase,
        train_dataset: Iterable[Record] | None = None,
        eval_dataset: Iterable[Record] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(
            model,
            E2CNNTrainingArguments.of(args),
            data_collator=ExampleCollator(model.config),
            eval_dataset=None if eval_dataset is None else checked_records(eval_dataset, "eval_dataset"),
            processing_class=processing_class,
            **kwargs,
        )
        limit_kernel_caches(self.args.device)
        records = [] if train_dataset is None else checked_records(train_dataset, "train_dataset")
        self._card = RunCard(model, records, self.args)
        self._stages = OWN_STAGES
        self.kept = KeptLabels()
        self._keeping_loss: KeepingLoss | None = None
        if train_dataset is not None:
            self.train_dataset = self._training_set(records)
        self._tuned_at_step: int | None = None
        self._sampler: RepeatableLengthSampler | None = None

    @property
    def validation_scores(self) -> dict[str, Any] | None:
        """All of the metric's figures on `eval_dataset`, from the latest evaluation."""
        return self._card.facts.scores.get("validation")

    def train(self, resume_from_checkpoint: str | bool | None = None, **kwargs: Any) -> Any:
        set_seed(self.args.seed)
        self._tuned_at_step = None
        self._card.facts.scores.clear()
        # It is about to be another model than the one whose card and code it came with.
        self.model.name_or_path = ""
        for name in REMOTE_CODE_SETTINGS:
            vars(self.model.config).pop(name, None)
        with self._keeping(), self._adapted_encoders(), self._cached_encoder_states():
            result = super().train(resume_from_checkpoint, **kwargs)
            is_tuned = self._tuned_at_step == self.state.global_step and not self.args.load_best_model_at_end
            if self.eval_dataset and not is_tuned:
                self.evaluate()
        self.accelerator.unwrap_model(self.model, keep_fp32_wrapper=False).eval()
        return result

    def evaluate(
        self,
        eval_dataset: Iterable[Record] | None = None,
        ignore_keys: list[str] | None = None,
        metric_key_prefix: str = "eval",
    ) -> dict[str, float]:
        """Scores through the pipeline, from text alone.

        Only the trainer's own `eval_dataset` tunes the threshold, so a test split passed here cannot.
        """
        if eval_dataset is not None:
            records = checked_records(eval_dataset, "eval_dataset")
            predictions = self._extract(records, self.model.config.threshold)
        elif records := self.eval_dataset:
            predictions = self._extract(records, THRESHOLDS[0])
            if not self.kept:  # Data without the kept labels cannot say what suits them.
                self.model.config.threshold = best_threshold(predictions, records)
            self._tuned_at_step = self.state.global_step
        else:
            raise ValueError("There is nothing to evaluate on: pass an eval_dataset.")
        predictions = without_relations(predictions, set(self.kept.relations) - relations_of(records))
        scores = score_extractions(above(predictions, self.model.config.threshold), records)
        if eval_dataset is None:
            self._card.facts.scores = {
                "validation": scores
            }  # Any others were of earlier weights, or another threshold.
        elif metric_key_prefix != "eval" and not self.is_in_train:
            self._card.facts.scores[metric_key_prefix] = scores
        figures = {name: scores[name] for name in ("f1", "precision", "recall", "support")}
        figures |= {"entity_f1": scores["entities"]["f1"], "threshold": self.model.config.threshold}
        metrics = {f"{metric_key_prefix}_{name}": value for name, value in figures.items()}
        self.log(metrics)
        self.control = self.callback_handler.on_evaluate(self.args, self.state, self.control, metrics)
        return metrics

    def predict(self, test_dataset: Iterable[Record], *args: Any, **kwargs: Any) -> list[Extraction]:
        """The entities and triples of each record's text."""
        return self._extract(list(test_dataset), self.model.config.threshold)

    def create_model_card(self, model_name: str | None = None, **kwargs: Any) -> None:
        """Writes the card to `output_dir`. `save_model` does so too."""
        if self.args.should_save:
            self._write_card(Path(self.args.output_dir), model_name)

    def push_to_hub(self, commit_message: str | None = None, **options: Any) -> Any:
        """Uploads a complete repository to `args.hub_model_id`, which is private if it is new, unless asked."""
        if not self.is_world_process_zero():
            return None
        options.pop("blocking", None)
        repo_id = self.args.hub_model_id or Path(self.args.output_dir).absolute().name
        defaults = {"private": self.args.hub_private_repo, "token": self.args.hub_token}
        options = {**defaults, "revision": self.args.hub_revision, "commit_message": commit_message, **options}
        name = repo_id.rpartition("/")[2]
        card = self._card.text(self._pipeline(), self.state, name) if self.state.global_step else None
        return push_repository(self.model, self.processing_class, repo_id, card=card, **options)

    def compute_loss(self, model: Any, inputs: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if self._keeping_loss:
            with self.accelerator.autocast():
                return self._keeping_loss(model, Batch(**inputs), self._stages)
        return super().compute_loss(model, {**inputs, "stages": self._stages}, *args, **kwargs)

    def create_optimizer(self, model: Any = None) -> torch.optim.Optimizer:
        if self.optimizer is None:
            in_encoder = {parameter for encoder in self.model.encoders() for parameter in encoder.parameters()}
            pointers = set(relation_pointers(self.model).parameters())
            groups: dict[tuple[Any, float], list[torch.nn.Parameter]] = {}
            for parameter in filter(lambda parameter: parameter.requires_grad, self.model.parameters()):
                rate: Any = self.args.encoder_learning_rate if parameter in in_encoder else self.args.learning_rate
                rate *= SHARED_PACE if self.kept and parameter not in pointers else 1
                groups.setdefault((rate, self.args.weight_decay if parameter.ndim > 1 else 0.0), []).append(parameter)
            optimizer, options = self.get_optimizer_cls_and_kwargs(self.args, self.model)
            self.optimizer = optimizer(
                [{"params": group, "lr": rate, "weight_decay": decay} for (rate, decay), group in groups.items()],
                **options,
            )
        return self.optimizer

    def _get_train_sampler(self, train_dataset: Any = None) -> Any:
        if self.args.train_sampling_strategy != "group_by_length":
            return super()._get_train_sampler(train_dataset)
        self._sampler = RepeatableLengthSampler(self.train_dataset.lengths, self.args.train_batch_size, self.args.seed)
        return self._sampler

    def get_resumed_dataloader(self, *args: Any, **kwargs: Any) -> Any:
        # With several processes the sampler lies too deep in this loader to be told the epoch, and would repeat the
        # first epoch's order.
        if self._sampler is not None:
            self._sampler.set_epoch(int(self.state.epoch or 0))
        return super().get_resumed_dataloader(*args, **kwargs)

    def _save(self, output_dir: str | None = None, state_dict: dict[str, Any] | None = None) -> None:
        if not self.args.should_save:
            return
        folder = Path(output_dir or self.args.output_dir)
        if self.is_in_train and self.args.tuning != "full":
            # A checkpoint needs only what learns: megabytes, where the whole encoder is hundreds.
            folder.mkdir(parents=True, exist_ok=True)
            learning = {name: value.data for name, value in self.model.named_parameters() if value.requires_grad}
            save_file(learning, folder / SAFE_WEIGHTS_NAME, metadata={"format": "pt"})
        else:
            self.model.save_pretrained(folder, state_dict=state_dict)
            self.processing_class.save_pretrained(folder)
            if not self.is_in_train:
                self._write_card(folder)

    def _save_rng_state(self, output_dir: str) -> None:
        super()._save_rng_state(output_dir)
        self.accelerator.wait_for_everyone()  # The file that marks a checkpoint as whole comes next.

    def _push_from_checkpoint(self, checkpoint_folder: str) -> None:
        """A checkpoint holds pickles, and may hold only part of a model, so none is uploaded."""

    def _write_card(self, folder: Path, name: str | None = None) -> None:
        if self.state.global_step:
            self._card.write(self._pipeline(), self.state, folder, name)

    def _issue_warnings_after_load(self, load_result: Any) -> None:
        learning = {name for name, parameter in self.model.named_parameters() if parameter.requires_grad}
        if load_result.unexpected_keys or learning.intersection(load_result.missing_keys):
            raise ValueError("The checkpoint was made with another preset or tuning. Resume with the same settings.")

    def _training_set(self, records: list[Record]) -> TrainingSet:
        labels = collect_labels(records)
        check_labels(labels, self.model.config)
        allow_type_pairs(self.model.config, labels["type_pairs"])
        lost = out_of_reach(records, self.model.config, "Training triples", "not learnt")
        self._card.facts.not_learnt = lost.counts()
        if self.is_world_process_zero():
            lost.log()
        rehearsal = []
        if self.args.keep_labels and (kept := KeptLabels.of(self.model, labels)):
            self.kept, rehearsal = kept, rehearsal_texts(labels["relations"])
            self.data_collator = RehearsalCollator(self.model.config)
            self._card.facts.settings[KEPT_LABELS] = f"its threshold, and {kept}"
        vocabulary = CharacterVocabulary(self.processing_class)
        examples = TrainingSet(records, vocabulary, self.model.config, self.args.seed, self.args.augment, rehearsal)
        if layers_above_cache(self.model, self.args) is None:  # New sentences would have to pass the frozen layers.
            self.add_callback(examples)
        return examples

    def _pipeline(self) -> TripleExtractionPipeline:
        options: Any = {"device": self.model.device, "precision": self.args.precision}
        return TripleExtractionPipeline(self.model, self.processing_class, **options)

    def _extract(self, records: list[Record], threshold: float) -> list[Extraction]:
        return predict_records(self._pipeline(), records, self.accelerator, threshold=threshold)

    @contextmanager
    def _keeping(self) -> Iterator[None]:
        self._keeping_loss = KeepingLoss(self.model, self.kept.relations) if self.kept else None
        with without_dropout(self.model) if self.kept else nullcontext():
            yield
        self._keeping_loss = None

    @contextmanager
    def _adapted_encoders(self) -> Iterator[None]:
        adapters = prepare_encoders(self.model, self.args)
        try:
            yield
        finally:
            for adapter in adapters:
                adapter.merge_and_unload()
            self.model.requires_grad_()
            if self.args.activation_checkpointing:  # Its hooks would outlive the run, and cannot be pickled.
                self.model.activation_checkpointing_disable()
                self.model.disable_input_require_grads()
            self.is_in_train = False  # so that `save_model` after an interruption saves the whole model
            # They belong to parameters that may just have been merged away.
            self.optimizer = self.lr_scheduler = None

    @contextmanager
    def _cached_encoder_states(self) -> Iterator[None]:
        live_layers = layers_above_cache(self.model, self.args)
        if live_layers is None:
            yield
            return
        folder = Path(self.args.output_dir, "encoder-states")
        self._stages = Stages(encode=EncoderStateCache(folder, self.model, live_layers))
        yield
        self._stages = OWN_STAGES
        # Not after a failure, since a resumed run reads them.
        self.accelerator.wait_for_everyone()
        shutil.rmtree(folder, ignore_errors=True)
