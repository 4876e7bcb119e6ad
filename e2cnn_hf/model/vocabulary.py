"""One token for each visible character, so that any edge of a name is an edge of a token."""

from transformers import PreTrainedTokenizerBase


class CharacterVocabulary:
    """Looks characters up in an encoder's vocabulary. A literal `[SEP]` is five ordinary tokens."""

    def __init__(self, tokenizer: PreTrainedTokenizerBase) -> None:
        self._ids = tokenizer.get_vocab()
        # transformers builds an empty tokenizer for a folder that has none.
        if len(self._ids) <= len(tokenizer.all_special_tokens):
            raise ValueError("The tokenizer has no vocabulary. Save it beside the model: tokenizer.save_pretrained(…).")
        special_ids = tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.unk_token_id
        if None in special_ids:
            raise ValueError("The encoder must be of the BERT family: its tokenizer has no [CLS], [SEP] or [UNK].")
        self._first, self._last, self.unknown_id = special_ids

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
