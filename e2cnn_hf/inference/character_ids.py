"""One token for each visible character, so that any edge of a name is an edge of a token."""

import json
from collections.abc import Mapping
from pathlib import Path


class CharacterIds:
    """Looks characters up in an encoder's vocabulary. A literal `[SEP]` is five ordinary tokens."""

    def __init__(self, ids: Mapping[str, int], first_id: int, last_id: int, unknown_id: int) -> None:
        self._ids, self._first, self._last, self.unknown_id = ids, first_id, last_id, unknown_id

    @staticmethod
    def of_bundled_model(folder: Path) -> "CharacterIds":
        """Without transformers."""
        ids = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        return CharacterIds(ids, ids["[CLS]"], ids["[SEP]"], ids["[UNK]"])

    def encode(self, folded: str) -> list[int]:
        """The ids of folded text, between the encoder's opening and closing tokens."""
        ids = [self._first]
        in_word = False
        for character in folded:
            is_latin = character.isascii() and character.isalnum()
            token_id = self._ids.get(character, self.unknown_id)
            # WordPiece encoders know the rest of a Latin word or number as ## pieces.
            ids.append(self._ids.get(f"##{character}", token_id) if in_word and is_latin else token_id)
            in_word = is_latin
        return [*ids, self._last]
