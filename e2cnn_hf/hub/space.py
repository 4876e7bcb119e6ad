"""A Space that serves the demo. It holds its own copy of the model, so a private one needs no token."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from huggingface_hub import HfApi, SpaceCard, SpaceCardData

from ..model.repository import CARD_FILE, create_repository, write_repository
from ..model.triple_extraction import TripleExtractionPipeline
from .widget import example_texts

# The version that the demo is tested with. Publishing does not need Gradio installed.
GRADIO_VERSION = "6.34.0"


def write_space(extract: TripleExtractionPipeline, folder: Path) -> None:
    write_repository(extract.model, extract.tokenizer, folder / "model", None)
    shutil.copyfile(folder / "model" / "requirements.txt", folder / "requirements.txt")
    shutil.copyfile(Path(__file__).with_name("app.py"), folder / "app.py")
    (folder / "examples.json").write_text(json.dumps(example_texts(extract), ensure_ascii=False), encoding="utf-8")
    metadata = SpaceCardData(
        title="E²CNN", sdk="gradio", sdk_version=GRADIO_VERSION, python_version="3.12", app_file="app.py"
    )
    about = "Finds typed entities and triples with the E²CNN model in [`model/`](model/README.md)."
    SpaceCard(f"---\n{metadata.to_yaml()}\n---\n\n{about}\n").save(folder / CARD_FILE)


def push_space(extract: TripleExtractionPipeline, repo_id: str, private: bool = True) -> str:
    """Returns the Space's full name."""
    api = HfApi()
    repo_id = create_repository(api, repo_id, private, repo_type="space", space_sdk="gradio")
    with TemporaryDirectory() as folder:
        write_space(extract, Path(folder))
        api.upload_folder(repo_id=repo_id, repo_type="space", folder_path=folder)
    return repo_id
