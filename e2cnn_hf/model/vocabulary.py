"""The ids of characters, from an encoder's tokenizer."""

from transformers import PreTrainedTokenizerBase

from ..inference.character_ids import CharacterIds


class CharacterVocabulary(CharacterIds):
    def __init__(self, tokenizer: PreTrainedTokenizerBase) -> None:
        ids = tokenizer.get_vocab()
        # transformers builds an empty tokenizer for a folder that has none.
        if len(ids) <= len(tokenizer.all_special_tokens):
            raise ValueError("The tokenizer has no vocabulary. Save it beside the model: tokenizer.save_pretrained(…).")
        special_ids = tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.unk_token_id
        if None in special_ids:
            raise ValueError("The encoder must be of the BERT family: its tokenizer has no [CLS], [SEP] or [UNK].")
        super().__init__(ids, *special_ids)
