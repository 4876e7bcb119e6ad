"""A bundled model's card is the one beside its weights. Its template and its copy must agree with it."""

from pathlib import Path

import pytest
from huggingface_hub import ModelCard

from e2cnn_hf.hub.cards import examples_table
from e2cnn_hf.pretrained import BUNDLED_MODELS

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", BUNDLED_MODELS)
def test_model_cards_holds_a_real_copy(name):
    copy, card = f"model_cards/e2cnn-{name}.md", f"e2cnn_hf/pretrained/{name}/README.md"
    assert not (ROOT / copy).is_symlink()  # which Git on Windows checks out as one line of text
    assert (ROOT / copy).read_bytes() == (ROOT / card).read_bytes(), f"Run: cp {card} {copy}"


@pytest.mark.parametrize("name", BUNDLED_MODELS)
def test_the_card_has_the_words_of_its_template_and_shows_its_examples(name):
    card = ModelCard.load(Path(BUNDLED_MODELS[name], "README.md"))
    template = (ROOT / "examples" / "model_making" / "cards" / f"{name}.md").read_text(encoding="utf-8")
    assert {line for line in template.splitlines() if "{{" not in line} <= set(str(card).splitlines())
    assert examples_table(card.data.widget) in card.text
