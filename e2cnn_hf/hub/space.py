"""A Space that serves the demo. It holds its own copy of the model and of this package, so it needs no token."""

import shutil
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from huggingface_hub import HfApi, SpaceCard, SpaceCardData

from ..model.repository import CARD_FILE, create_repository, write_repository
from ..model.triple_extraction import TripleExtractionPipeline
from ..pretrained.screen import SCREEN_FILE

# The version that the demo is tested with. Publishing does not need Gradio installed.
GRADIO_VERSION = "6.34.0"
PACKAGE = Path(__file__).parents[1]
# All of the package but the bundled models' weights.
_SOURCE_TYPES = {".py", ".md", ".json", ".html", ".css", ".js", ".sql"}
_APP = """\
from pathlib import Path

from e2cnn_hf import TripleExtractionPipeline
from e2cnn_hf.pretrained.model_folders import load_model
from e2cnn_hf.hub.app import build_app, launch
from e2cnn_hf.hub.widget import example_texts

extract = TripleExtractionPipeline(*load_model(str(Path(__file__).with_name("model"))))
launch(build_app(extract, example_texts(extract)))
"""


def write_space(extract: TripleExtractionPipeline, folder: Path) -> None:
    write_repository(extract.model, extract.tokenizer, folder / "model", None)
    _copy_package(folder)
    (folder / "app.py").write_text(_APP, encoding="utf-8")
    metadata = SpaceCardData(
        title="E²CNN", sdk="gradio", sdk_version=GRADIO_VERSION, python_version="3.12", app_file="app.py"
    )
    about = "Finds typed entities and triples with the E²CNN model in [`model/`](model/README.md)."
    SpaceCard(f"---\n{metadata.to_yaml()}\n---\n\n{about}\n").save(folder / CARD_FILE)


def _copy_package(folder: Path) -> None:
    """As if installed beside the app, with its version and requirements: a Space cannot install it from a clone."""
    for source in PACKAGE.rglob("*"):
        if source.suffix in _SOURCE_TYPES or source.name == SCREEN_FILE:
            copy = folder / source.relative_to(PACKAGE.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
    installed = distribution("e2cnn-hf")
    metadata = folder / "e2cnn_hf.dist-info" / "METADATA"
    metadata.parent.mkdir()
    metadata.write_text(f"Metadata-Version: 2.1\nName: e2cnn-hf\nVersion: {installed.version}\n", encoding="utf-8")
    requirements = "".join(f"{line}\n" for line in installed.requires or () if "extra ==" not in line)
    (folder / "requirements.txt").write_text(requirements, encoding="utf-8")


def push_space(extract: TripleExtractionPipeline, repo_id: str, private: bool = True) -> str:
    """Returns the Space's full name."""
    api = HfApi()
    repo_id = create_repository(api, repo_id, private, repo_type="space", space_sdk="gradio")
    with TemporaryDirectory() as folder:
        write_space(extract, Path(folder))
        api.upload_folder(repo_id=repo_id, repo_type="space", folder_path=folder)
    return repo_id
