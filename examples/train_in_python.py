"""Train the heads on a frozen encoder, then score them: python train_in_python.py DATA_FOLDER OUTPUT_FOLDER"""

import sys

from datasets import load_dataset
from transformers import AutoTokenizer, pipeline, set_seed

from e2cnn_hf import E2CNNForTripleExtraction, E2CNNTrainer, E2CNNTrainingArguments, TripleMetric, collect_labels

ENCODER = "google-bert/bert-base-chinese"

data_folder, output_folder = sys.argv[1:]
corpus = load_dataset(data_folder)

set_seed(42)
trainer = E2CNNTrainer(
    E2CNNForTripleExtraction.from_encoder(ENCODER, layers=9, **collect_labels(corpus["train"])),
    E2CNNTrainingArguments(output_folder, tuning="frozen", num_train_epochs=6),
    processing_class=AutoTokenizer.from_pretrained(ENCODER),
    train_dataset=corpus["train"],
    eval_dataset=corpus["validation"],
)
trainer.train()
trainer.save_model()

extract = pipeline("triple-extraction", model=output_folder)
scores = TripleMetric().compute(predictions=extract(corpus["test"]["text"]), references=corpus["test"])
print(f"F1 on test: {100 * scores['f1']:.1f}")
