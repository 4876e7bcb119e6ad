"""What the data set scripts share: where their output goes."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", metavar="DIR", type=Path, help="the folder to write")
    parser.add_argument("--push-to-hub", metavar="REPO", help="upload it as OWNER/NAME; --output may then be left out")
    parser.add_argument("--public", action="store_true", help="make a new repository public (default: private)")


def check_destination(args: argparse.Namespace) -> None:
    from huggingface_hub.utils import validate_repo_id

    from ..corpora.folders import check_output

    if args.output is None and args.push_to_hub is None:
        raise ValueError("Give --output DIR, --push-to-hub REPO, or both.")
    if args.output is not None:
        check_output(args.output)
    if args.push_to_hub is not None:
        validate_repo_id(args.push_to_hub)


def deliver(splits: Any, card: str, args: argparse.Namespace) -> None:
    from huggingface_hub import constants

    from ..corpora.folders import write_folder
    from ..hub.data_set_upload import push_folder

    with _folder(args.output) as folder:
        write_folder(splits, card, folder)
        if args.output:
            print(f"Wrote {folder}.")
        if args.push_to_hub:
            name = push_folder(folder, splits, args.push_to_hub, private=not args.public)
            print(f"Published {constants.ENDPOINT}/datasets/{name}")


@contextmanager
def _folder(output: Path | None) -> Iterator[Path]:
    with TemporaryDirectory() as temporary:
        yield output or Path(temporary)
