"""A model by the name that a user gives: a bundled one, a folder, or a repository on the Hub."""

from pathlib import Path
from typing import Any

from . import BUNDLED_MODELS


def located(name: str) -> str:
    name = name if Path(name, "config.json").is_file() else BUNDLED_MODELS.get(name, name)
    check_model_name(name)
    return name


def load_model(name: str) -> tuple[Any, Any]:
    """A trained model and its tokenizer. No code that came with them is run."""
    from safetensors import SafetensorError
    from transformers import AutoConfig, AutoModel, AutoTokenizer

    name = located(name)
    if (kind := AutoConfig.from_pretrained(name, trust_remote_code=False).model_type) != "e2cnn":
        raise ValueError(f"{name} is a {kind} model, not a trained E²CNN. To train on it, pass it as --encoder.")
    try:
        model = AutoModel.from_pretrained(name, trust_remote_code=False)
    except SafetensorError as error:
        raise ValueError(f"The weights in {name} are damaged ({error}).") from error
    return model, AutoTokenizer.from_pretrained(name, trust_remote_code=False)


def check_model_name(name: str) -> None:
    """Says that a folder is missing, where transformers would speak of repository ids."""
    if Path(name).exists():
        if not Path(name, "config.json").is_file():
            raise FileNotFoundError(f"{name} is not a model's folder: it has no config.json.")
        return
    from huggingface_hub.utils import validate_repo_id

    try:
        validate_repo_id(name)
    except ValueError:
        raise FileNotFoundError(f"There is no model folder {name}.") from None
