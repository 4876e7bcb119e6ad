"""The model that ships in the package."""

from pathlib import Path

DEFAULT_MODEL = str(Path(__file__).parent / "fincorpus")
