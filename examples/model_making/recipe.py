"""The training runs. Each skips itself if it is finished, and resumes if it was stopped."""

import logging
import os
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from transformers import AutoTokenizer, PreTrainedTokenizerBase

from e2cnn_hf import E2CNNForTripleExtraction, E2CNNTrainer, E2CNNTrainingArguments, collect_labels
from e2cnn_hf.corpora.records import Record
from e2cnn_hf.model.batching import pad_batch
from e2cnn_hf.model.packed_weights import is_packed
from e2cnn_hf.model.vocabulary import CharacterVocabulary
from e2cnn_hf.scoring.overlap import overlap_kinds
from e2cnn_hf.training.examples import make_examples
from e2cnn_hf.training.rewording import with_issuer_word
from e2cnn_hf.training.runs import is_finished, train_into

from .corpus import Corpus
from .distillation import DistillingTrainer
from .lessons import Lessons, Part
from .packing import pack
from .surgery import cut_vocabulary, narrowed, with_relations
from .variation import Variations, composed, with_issuer_named

logger = logging.getLogger("e2cnn_hf")

ENCODER = "google-bert/bert-base-chinese"
REVISION = "8f23c25b06e129b6c986331a13d8d025a92cf0ea"
SEED = 1

# The teacher's layers that the student begins with, and those whose output it then imitates.
KEPT_LAYERS = (0, 1, 3, 4, 6, 7, 9, 11)
IMITATED_LAYERS = (0, 2, 3, 5, 6, 8, 10, 11)
FEED_FORWARD_WIDTH = 1280
SAMPLE_PASSAGES = 128
FINCORPUS_TEACHERS = 3
LORA_RANK = 64
COMPOSED_AN_EPOCH = 3000
# What the heads practise last: how many passages of each kind, and how long those may be.
PAIRED_IN_ORDER, TWO_RELATIONS, ORDINARY = 3000, 1000, 3000
LONGEST_DRILL = 100
ORDER_WORDS = ("分别", "依次", "各自", "前者")


@dataclass(frozen=True)
class Schedule:
    """Each of `epochs` varies the passages anew. `repeats` go over them again, at no cost to a frozen encoder."""

    epochs: float
    batch_size: int
    encoder_rate: float
    head_rate: float
    tuning: str = "full"
    repeats: int = 1


TEACHER = Schedule(6, 96, 8e-5, 1.5e-3)
STUDENT = Schedule(9, 256, 2.5e-4, 5e-4)
HEADS = Schedule(1, 32, 0, 3e-4, "frozen", repeats=3)
FINCORPUS_TEACHER = Schedule(3, 48, 4e-5, 5e-4)
FINCORPUS_STUDENT = Schedule(6, 160, 8e-4, 6e-4, "lora")


@dataclass
class Recipe:
    """Runs go into `work`, and the packed models into `output`. `scale` shortens every run, for a trial."""

    corpus: Corpus
    encoder: str
    work: Path
    output: Path
    scale: float = 1.0

    @property
    def distilled(self) -> Path:
        """The packed student. The default has its encoder."""
        return self.work / "distilled"

    def train_teacher(self) -> None:
        """The whole encoder, on every labelled passage."""

        def start(arguments: E2CNNTrainingArguments) -> E2CNNTrainer:
            revision = REVISION if self.encoder == ENCODER else "main"
            settings: dict[str, Any] = {"encoder_name": ENCODER, "pooled_layers": 1, "head_dropout": 0.15}
            labels = collect_labels(self.corpus.filings)
            model = E2CNNForTripleExtraction.from_encoder(self.encoder, revision=revision, **settings, **labels)
            tokenizer = cut_vocabulary(model, AutoTokenizer.from_pretrained(self.encoder, revision=revision))
            return E2CNNTrainer(model, arguments, processing_class=tokenizer, eval_dataset=self.corpus.validation)

        self._train("teacher", TEACHER, start, self._labelled_parts)

    def train_student(self) -> None:
        """A smaller copy of the teacher imitates it, also on the unlabelled passages."""

        def start(arguments: E2CNNTrainingArguments) -> E2CNNTrainer:
            teacher, tokenizer = _load(self.work / "teacher")
            records = random.Random(SEED).sample(self.corpus.filings, min(SAMPLE_PASSAGES, len(self.corpus.filings)))
            examples = make_examples(records, CharacterVocabulary(tokenizer), teacher.config)
            sample = pad_batch([example.input_ids for example in examples], teacher.config)
            return DistillingTrainer(
                narrowed(teacher.to(arguments.device), KEPT_LAYERS, FEED_FORWARD_WIDTH, sample),
                arguments,
                processing_class=tokenizer,
                eval_dataset=self.corpus.validation,
                teachers=[teacher],
                imitated=IMITATED_LAYERS,
            )

        if not is_packed(self.distilled):
            unlabelled = self.corpus.unlabelled
            self._train("student", STUDENT, start, lambda n: [*self._labelled_parts(n, 0.5), Part(unlabelled, n)])
            pack(*_load(self.work / "student"), self.distilled)

    def train_default(self) -> None:
        """On the student's frozen encoder, the heads practise what is rare: 分别, and two relations of one pair."""

        def start(arguments: E2CNNTrainingArguments) -> E2CNNTrainer:
            model, tokenizer = _load(self.distilled)
            return E2CNNTrainer(model, arguments, processing_class=tokenizer)

        def parts(epochs: float) -> list[Part]:
            short = [record for record in self._labelled if len(record["text"]) <= LONGEST_DRILL]
            paired = list(filter(_pairs_in_order, short))
            twice = [record for record in short if "epo" in overlap_kinds(record["triples"])]
            ordinary = random.Random(SEED).sample(self._labelled, min(ORDINARY, len(self._labelled)))
            drills = ((paired, PAIRED_IN_ORDER), (twice, TWO_RELATIONS), (self.corpus.drills, TWO_RELATIONS))
            return [*(Part(kind, epochs * n / len(kind), 1) for kind, n in drills if kind), Part(ordinary, epochs, 0.5)]

        if not is_packed(self.output / "default"):
            self._train("heads", HEADS, start, parts)
            (model, tokenizer), (practised, _) = _load(self.distilled), _load(self.work / "heads")
            # Halfway keeps what the teacher taught, which labels alone would wear off.
            weights = practised.state_dict()
            model.load_state_dict({name: (value + weights[name]) / 2 for name, value in model.state_dict().items()})
            pack(model, tokenizer, self.output / "default")

    def train_fincorpus_teachers(self) -> None:
        """The teacher goes on with the authors' labels, several times over. Those are noisy, and a mean is less so."""

        def start(arguments: E2CNNTrainingArguments) -> E2CNNTrainer:
            return E2CNNTrainer(args=arguments, **self._for_fincorpus(self.work / "teacher"))

        for number in range(FINCORPUS_TEACHERS):
            self._train(f"fincorpus-teacher-{number}", FINCORPUS_TEACHER, start, self._fincorpus_parts, SEED + number)

    def train_fincorpus(self) -> None:
        """LoRA on the default's encoder imitates those teachers, also on passages of filings that state such facts."""

        def start(arguments: E2CNNTrainingArguments) -> E2CNNTrainer:
            teachers = [_load(self.work / f"fincorpus-teacher-{number}")[0] for number in range(FINCORPUS_TEACHERS)]
            return DistillingTrainer(args=arguments, teachers=teachers, **self._for_fincorpus(self.distilled))

        def parts(epochs: float) -> list[Part]:
            relations = collect_labels(self.corpus.fincorpus["train"])["relations"]
            alike = [r for r in self.corpus.filings if any(t["predicate"] in relations for t in r["triples"])]
            # Without their labels, some of which this model lacks.
            texts: list[Record] = [{**with_issuer_named(record), "triples": []} for record in alike]
            return [*self._fincorpus_parts(2 * epochs, 0.5), Part(texts, epochs, 0.3)]

        if not is_packed(self.output / "fincorpus"):
            self._train("fincorpus-student", FINCORPUS_STUDENT, start, parts)
            model, tokenizer = _load(self.work / "fincorpus-student")
            pack(model, tokenizer, self.output / "fincorpus", base="default", rank=LORA_RANK)

    def _labelled_parts(self, epochs: float, swap_rate: float = 0.3) -> list[Part]:
        corpus = self.corpus
        made = composed(self._labelled, self._variations, round(epochs * COMPOSED_AN_EPOCH), random.Random(SEED))
        return [
            Part(corpus.filings + corpus.relabelled + corpus.news, epochs, swap_rate),
            Part(corpus.written, 2.5 * epochs, 0.7),
            Part(made, 1),
        ]

    def _fincorpus_parts(self, epochs: float, swap_rate: float = 0.1) -> list[Part]:
        rng, train = random.Random(SEED), self.corpus.fincorpus["train"]
        reworded = [new for record in train if (new := with_issuer_word(record, rng))]
        return [Part(train, epochs, swap_rate), Part(reworded, epochs / 10)]

    def _for_fincorpus(self, folder: Path) -> dict[str, Any]:
        model, tokenizer = _load(folder)
        model = with_relations(model, collect_labels(self.corpus.fincorpus["train"])["type_pairs"])
        return {"model": model, "processing_class": tokenizer, "eval_dataset": self.corpus.fincorpus["validation"]}

    @cached_property
    def _labelled(self) -> list[Record]:
        return self.corpus.filings + self.corpus.relabelled + self.corpus.news + self.corpus.written

    @cached_property
    def _variations(self) -> Variations:
        return Variations(self._labelled, self.corpus.written)

    def _train(
        self,
        name: str,
        schedule: Schedule,
        start: Callable[[E2CNNTrainingArguments], E2CNNTrainer],
        parts: Callable[[float], list[Part]],
        seed: int = SEED,
    ) -> None:
        if is_finished(self.work / name):
            return
        logger.info("Training %s.", name)
        has_gpu = torch.cuda.is_available()
        arguments = E2CNNTrainingArguments(
            str(self.work / name),
            tuning=schedule.tuning,
            num_train_epochs=schedule.repeats,  # `Lessons` holds all the schedule's epochs.
            per_device_train_batch_size=schedule.batch_size,
            encoder_learning_rate=schedule.encoder_rate,
            learning_rate=schedule.head_rate,
            lora_rank=LORA_RANK,
            weight_decay=0.01,
            seed=seed,
            dataloader_num_workers=(os.cpu_count() or 1) // 2 if has_gpu else 0,
            logging_strategy="steps",
            logging_steps=0.1,
            save_steps=1000 if has_gpu else 20,
            save_total_limit=1,
        )

        def new_trainer() -> E2CNNTrainer:
            trainer = start(arguments)
            vocabulary = CharacterVocabulary(trainer.processing_class)
            shown = parts(self.scale * schedule.epochs)
            trainer.train_dataset = Lessons(shown, self._variations, vocabulary, trainer.model.config, seed)
            return trainer

        train_into(self.work / name, arguments, vars(schedule) | {"scale": self.scale}, new_trainer)


def _pairs_in_order(record: Record) -> bool:
    subjects, objects = {t["subject"] for t in record["triples"]}, {t["object"] for t in record["triples"]}
    return len(subjects) > 1 and len(objects) > 1 and any(word in record["text"] for word in ORDER_WORDS)


def _load(folder: Path) -> tuple[E2CNNForTripleExtraction, PreTrainedTokenizerBase]:
    return E2CNNForTripleExtraction.from_pretrained(folder), AutoTokenizer.from_pretrained(folder)
