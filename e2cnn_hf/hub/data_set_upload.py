"""Publishes a data set folder."""

from collections.abc import Iterable
from pathlib import Path

from huggingface_hub import HfApi

from ..model.repository import create_repository


def push_folder(folder: Path, splits: Iterable[str], repo_id: str, private: bool = True) -> str:
    """Uploads what `write_folder` wrote, and nothing that was put beside it since. Returns the repository's name."""
    api = HfApi()
    repo_id = create_repository(api, repo_id, private, repo_type="dataset")
    files = ["README.md", *(f"data/{split}.parquet" for split in splits)]
    api.upload_folder(repo_id=repo_id, repo_type="dataset", folder_path=folder, allow_patterns=files)
    return repo_id
