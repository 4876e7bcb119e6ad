import json
import string

import pytest
from toy_corpus import toy_records
from transformers import AutoTokenizer, BertConfig, BertModel, BertTokenizer, pipeline, set_seed

from e2cnn_hf import E2CNNForTripleExtraction, E2CNNTrainer, E2CNNTrainingArguments, collect_labels


@pytest.fixture(scope="session")
def encoder_folder(tmp_path_factory):
    """A tiny random BERT, which knows the toy corpus's characters."""
    folder = tmp_path_factory.mktemp("encoder")
    characters = sorted({*"".join(record["text"] for record in toy_records(200)), *string.ascii_lowercase, *'；"'})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, *(f"##{c}" for c in string.ascii_lowercase)]
    BertTokenizer(vocab={token: index for index, token in enumerate(tokens)}).save_pretrained(folder)
    set_seed(0)
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=64,
        initializer_range=0.1,
    )
    BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tokenizer(encoder_folder):
    return AutoTokenizer.from_pretrained(encoder_folder)


@pytest.fixture(scope="session")
def new_model(encoder_folder):
    def make(preset="default", **settings):
        set_seed(0)
        settings = {"head_size": 32, "max_span_length": 12, "head_dropout": 0.0, **settings}
        labels = collect_labels(toy_records(12))
        return E2CNNForTripleExtraction.from_encoder(encoder_folder, preset, **labels, **settings).eval()

    return make


@pytest.fixture(scope="session")
def new_trainer(tokenizer, tmp_path_factory):
    def make(model, records, validation=None, callbacks=None, **settings):
        defaults = {
            "output_dir": str(tmp_path_factory.mktemp("run")),
            "num_train_epochs": 1,
            "learning_rate": 1e-2,
            "encoder_learning_rate": 3e-3,
            "use_cpu": True,
            "bf16": False,
            "augment": False,
            "disable_tqdm": True,
            "logging_strategy": "no",
            "save_strategy": "no",
        }
        return E2CNNTrainer(
            model,
            E2CNNTrainingArguments(**{**defaults, **settings}),
            processing_class=tokenizer,
            train_dataset=records,
            eval_dataset=validation,
            callbacks=callbacks,
        )

    return make


@pytest.fixture(scope="session")
def trained_folder(new_model, new_trainer):
    """The default preset, after it has learnt the toy corpus."""
    trainer = new_trainer(new_model(), toy_records(240), toy_records(30, seed=1), tuning="full", num_train_epochs=14)
    trainer.train()
    trainer.save_model()
    return trainer.args.output_dir


@pytest.fixture(scope="session")
def extract(trained_folder):
    return pipeline("triple-extraction", model=trained_folder)


@pytest.fixture
def write_records(tmp_path):
    def write(records, name="records.jsonl"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), encoding="utf-8")
        return path

    return write
