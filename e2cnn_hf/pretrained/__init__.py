"""The models that ship in the package."""

from pathlib import Path

DEFAULT_MODEL = str(Path(__file__).parent / "default")
FINCORPUS_MODEL = str(Path(__file__).parent / "fincorpus")
BUNDLED_MODELS = {"default": DEFAULT_MODEL, "fincorpus": FINCORPUS_MODEL}
