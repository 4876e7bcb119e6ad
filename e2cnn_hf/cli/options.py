"""Options that several commands share."""

import argparse
import math
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..pretrained import BUNDLED_MODELS

if TYPE_CHECKING:
    from .. import TripleExtractionPipeline

MODEL_HELP = "a folder, a Hub name, or the bundled 'fincorpus' or 'default'"


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be at least 1, not {text}")
    return int(text)


def amount(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"must be above 0, not {text}")
    return float(text)


def probability(text: str) -> float:
    if not 0 < float(text) <= 1:
        raise argparse.ArgumentTypeError(f"must be above 0 and up to 1, not {text}")
    return float(text)


def company(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("must be a company's name")
    return text.strip()


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data",
        metavar="DATA",
        help="a Hub data set, a data set or brat folder, or a JSON file: records, DuIE, doccano or Label Studio",
    )
    parser.add_argument("--verbose", action="store_true", help="list every label that has a problem, not the first ten")


def add_issuer_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--issuer", metavar="NAME", type=company, help="who 公司 is (default: whom each report names)")


def add_model_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="M", default="default", help=f"{MODEL_HELP} (the default)")


def add_pipeline_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_argument(parser)
    parser.add_argument("--threshold", type=probability, help="the score that a triple needs (default: the model's)")
    parser.add_argument("--batch-size", type=count, metavar="N", help="sentences a batch (default: by their length)")
    parser.add_argument(
        "--backend", choices=("torch", "onnx"), default="torch", help="onnx is int8: the fastest on a recent CPU"
    )
    parser.add_argument(
        "--precision", choices=("auto", "fp32", "bf16", "fp16"), default="auto", help="default: the fastest here"
    )
    parser.add_argument("--device", help="cpu, cuda, cuda:1, mps… (default: an accelerator if there is one)")


def load_pipeline(args: argparse.Namespace) -> "TripleExtractionPipeline":
    import torch

    from .. import TripleExtractionPipeline
    from ..processes import processes

    if args.device is not None:
        try:
            torch.zeros(1, device=args.device).cpu()
        except (RuntimeError, AssertionError, ImportError):
            raise ValueError(f"There is no device {args.device!r} here. Try --device cpu.") from None
    device = args.device or (processes().device if "LOCAL_RANK" in os.environ and args.backend == "torch" else None)
    model, tokenizer = load_model(args.model)
    if device is not None:
        model.to(device)  # Under a launcher, transformers leaves a pipeline wherever its model is.
    options = {name: getattr(args, name) for name in ("backend", "precision", "threshold", "batch_size")}
    return TripleExtractionPipeline(model, tokenizer, device=device, **options)


def load_model(name: str) -> tuple[Any, Any]:
    """A trained model and its tokenizer. No code that came with them is run."""
    from safetensors import SafetensorError
    from transformers import AutoConfig, AutoModel, AutoTokenizer

    name = name if Path(name, "config.json").is_file() else BUNDLED_MODELS.get(name, name)
    check_model_name(name)
    if (kind := AutoConfig.from_pretrained(name, trust_remote_code=False).model_type) != "e2cnn":
        raise ValueError(f"{name} is a {kind} model, not a trained E²CNN. To train on it, pass it as --encoder.")
    try:
        model = AutoModel.from_pretrained(name, trust_remote_code=False)
    except SafetensorError as error:
        raise ValueError(f"The weights in {name} are damaged ({error}).") from error
    return model, AutoTokenizer.from_pretrained(name, trust_remote_code=False)


def check_model_name(name: str) -> None:
    """Says that a folder is missing, where transformers would speak of repository ids."""
    from huggingface_hub.utils import validate_repo_id

    if Path(name).exists():
        if not Path(name, "config.json").is_file():
            raise FileNotFoundError(f"{name} is not a model's folder: it has no config.json.")
        return
    try:
        validate_repo_id(name)
    except ValueError:
        raise FileNotFoundError(f"There is no model folder {name}.") from None
