"""Options that several commands share."""

import argparse
import math
from dataclasses import fields
from typing import TYPE_CHECKING

from ..pretrained.choice import ModelChoice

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
    parser.add_argument("--batch-size", type=count, metavar="N", help="torch's sentences a batch (default: by length)")
    parser.add_argument(
        "--backend",
        choices=("auto", "torch", "onnx"),
        default="auto",
        help="onnx is int8 on a CPU (default: onnx for the bundled models where there is no accelerator, else torch)",
    )
    parser.add_argument(
        "--precision", choices=("auto", "fp32", "bf16", "fp16"), default="auto", help="torch's (default: the fastest)"
    )
    parser.add_argument("--device", help="cpu, cuda, cuda:1, mps… (default: an accelerator if there is one)")


def model_choice(args: argparse.Namespace) -> ModelChoice:
    return ModelChoice(**{each.name: getattr(args, each.name) for each in fields(ModelChoice) if each.name in args})


def load_pipeline(args: argparse.Namespace) -> "TripleExtractionPipeline":
    return model_choice(args).load_pipeline()
