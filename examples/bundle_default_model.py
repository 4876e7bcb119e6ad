"""Make a trained model the package's default: python bundle_default_model.py MODEL_FOLDER RANK

RANK is the sum of the ranks of all the LoRA runs that the model has been through.
"""

import sys
from pathlib import Path

from e2cnn_hf import DEFAULT_MODEL, E2CNNForTripleExtraction
from e2cnn_hf.pretrained.packing import write_bundle

ENCODER = "google-bert/bert-base-chinese"
REVISION = "8f23c25b06e129b6c986331a13d8d025a92cf0ea"

folder, rank = sys.argv[1:]
write_bundle(E2CNNForTripleExtraction.from_pretrained(folder), Path(DEFAULT_MODEL), ENCODER, REVISION, int(rank))
print(f"Wrote {DEFAULT_MODEL}. Measure it again, and update the card there.")
