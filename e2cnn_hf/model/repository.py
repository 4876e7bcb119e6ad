"""A model repository: weights, tokenizer and card, with the code that runs them where this package is absent."""

import json
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from huggingface_hub import CommitInfo, HfApi
from transformers import PreTrainedModel, PreTrainedTokenizerBase
from transformers.utils import cached_file

from .remote_code import write_code

TASK = "triple-extraction"
# The Hub has no tag for this task. For any real one, "Use this model" shows a pipeline that cannot open this model.
PIPELINE_TAG = "other"
CARD_FILE = "README.md"
# Stands in a card until the model is published under a name.
NAME_PLACEHOLDER = "OWNER/MODEL"
REMOTE_CODE_SETTINGS = {
    "auto_map": {
        "AutoConfig": "configuration_e2cnn.E2CNNConfig",
        "AutoModel": "modeling_e2cnn.E2CNNForTripleExtraction",
    },
    "custom_pipelines": {TASK: {"impl": "triple_extraction.TripleExtractionPipeline", "pt": ["AutoModel"]}},
}
_PLAIN_CARD = f"""---
library_name: transformers
pipeline_tag: {PIPELINE_TAG}
tags:
- {TASK}
---

# An E²CNN model

It finds (subject, predicate, object) triples; `config.json` lists its labels. It was saved without a record of its
training, so this card has no figures.

```python
from transformers import pipeline

extract = pipeline("{TASK}", model="{NAME_PLACEHOLDER}", trust_remote_code=True)
```
"""


def write_repository(
    model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, folder: Path, name: str | None, card: str | None = None
) -> None:
    """Writes all that a repository called `name` holds. By default the card is the one the model was loaded with."""
    card = card or card_of(model) or _PLAIN_CARD
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    add_remote_code(folder)
    for earlier_name in (NAME_PLACEHOLDER, model.name_or_path):
        card = card.replace(f'"{earlier_name}"', f'"{name or NAME_PLACEHOLDER}"') if earlier_name else card
    # A card that was saved by an older release has this tag.
    card = re.sub(r"(?m)^pipeline_tag: token-classification$", f"pipeline_tag: {PIPELINE_TAG}", card, count=1)
    (folder / CARD_FILE).write_text(card, encoding="utf-8")


def add_remote_code(folder: Path) -> None:
    """Lets the model that is saved in `folder` run where this package is absent."""
    write_code(folder)
    config_file = folder / "config.json"
    config = json.loads(config_file.read_bytes()) | REMOTE_CODE_SETTINGS
    config_file.write_text(json.dumps(config, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")


def card_of(model: PreTrainedModel) -> str | None:
    """The card that lay beside a model when it was loaded."""
    origin: Any = model.origin
    return find_card(model.name_or_path, **origin.options_for(model.name_or_path))


def find_card(source: str | os.PathLike[str] | None, **download: Any) -> str | None:
    """The card in a model's folder or repository. Any other README there is not one, and stays where it is."""
    if not source or (Path(source).is_absolute() and not Path(source).is_dir()):
        return None
    path = cached_file(source, CARD_FILE, _raise_exceptions_for_missing_entries=False, **download)
    if not path or TASK.encode() not in Path(path).read_bytes().replace(b"\0", b""):
        return None
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8, which the Hub needs. Save it as UTF-8.") from None
    return text if text.lstrip().startswith("---") else None


def push_repository(
    model: PreTrainedModel,
    tokenizer: PreTrainedTokenizerBase,
    repo_id: str,
    *,
    card: str | None = None,
    private: bool | None = None,
    token: str | bool | None = None,
    **commit: Any,
) -> CommitInfo:
    """Uploads the whole repository in one commit. `commit` goes to `HfApi.upload_folder`."""
    api = HfApi(token=token)
    repo_id = create_repository(api, repo_id, private)
    if (branch := commit.get("revision")) and not branch.startswith("refs/"):
        api.create_branch(repo_id, branch=branch, exist_ok=True)
    # A fresh folder, so that nothing else that lies beside the model is ever uploaded.
    with TemporaryDirectory() as folder:
        write_repository(model, tokenizer, Path(folder), repo_id, card)
        return api.upload_folder(repo_id=repo_id, folder_path=folder, **commit)


def create_repository(api: HfApi, repo_id: str, private: bool | None, **options: Any) -> str:
    """The repository's full name. A new one is private unless `private` is `False`; one that exists stays as it is."""
    return api.create_repo(repo_id, private=private is not False, exist_ok=True, **options).repo_id
