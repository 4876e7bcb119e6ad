"""Publish a model, or its demo as a Space, on the Hugging Face Hub."""

import argparse
from pathlib import Path

from ..pretrained.model_folders import load_model
from .options import add_model_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("repo", metavar="REPO", nargs="?", help="OWNER/NAME; may be left out with --output")
    add_model_argument(parser)
    parser.add_argument("--space", action="store_true", help="publish the demo, with its own copy of the model")
    parser.add_argument("--public", action="store_true", help="make a new repository public (default: private)")
    parser.add_argument(
        "--output", metavar="DIR", type=Path, help="write the files to a new folder, and upload nothing"
    )


def run(args: argparse.Namespace) -> None:
    from huggingface_hub import constants
    from huggingface_hub.utils import validate_repo_id

    from .. import TripleExtractionPipeline
    from ..files import require_new_folder
    from ..hub.space import push_space, write_space
    from ..model.repository import write_repository

    if args.repo is not None:
        validate_repo_id(args.repo)
    elif args.output is None:
        raise ValueError("Name the repository, as OWNER/NAME, or give --output DIR.")
    if args.output:
        require_new_folder(args.output)
    extract = TripleExtractionPipeline(*load_model(args.model), device="cpu")

    if args.output and args.space:
        write_space(extract, args.output)
        print(f"Wrote the Space to {args.output}. Try it with: python {args.output / 'app.py'}")
    elif args.output:
        write_repository(extract.model, extract.tokenizer, args.output, args.repo)
        print(f"Wrote the repository to {args.output}.")
    elif args.space:
        print(f"Published {constants.ENDPOINT}/spaces/{push_space(extract, args.repo, private=not args.public)}")
    else:
        commit = extract.push_to_hub(args.repo, private=not args.public)
        print(f"Published {commit.repo_url}")
