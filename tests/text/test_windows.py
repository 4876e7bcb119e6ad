import random

import pytest
from transformers import BertTokenizer

from e2cnn_hf.model.vocabulary import CharacterVocabulary
from e2cnn_hf.text.folding import fold
from e2cnn_hf.text.readings import PASSAGES, SENTENCES
from e2cnn_hf.text.sentences import split_sentences
from e2cnn_hf.text.windows import split_windows


@pytest.mark.parametrize(
    "sentences",
    [
        ["甲。", "乙！", "丙？", "丁"],
        ["他说：“好。”", "然后走了。"],
        ["投资《你好！世界》的拍摄。"],
        ["收入3.5亿元；利润\n持平。"],
        ["硬换行\r\n不断句。"],
        ["标题\n\n", "正文"],
        ["标题\r\n \r", "\n正文"],
        ["标题\r\r", "正文"],
    ],
)
def test_sentences(sentences):
    text = "".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


def test_folding_drops_what_is_invisible_and_keeps_one_character_for_the_rest():
    assert fold("ＴＣＬ ST\u200b\ufeff\n“１”，İ㍿") == 'tclst"1"，i㍿'


@pytest.mark.parametrize("reading", [SENTENCES, PASSAGES])
@pytest.mark.parametrize(("size", "overlap"), [(24, 8), (60, 20), (12, 10)])
@pytest.mark.parametrize("seed", range(10))
def test_every_short_stretch_of_a_sentence_is_whole_in_some_window(seed, size, overlap, reading):
    rng = random.Random(seed)
    text = "".join(rng.choices("甲乙Ａb \n😀𠀀，。", weights=[9, 9, 3, 3, 3, 1, 1, 1, 2, 0.2], k=rng.randrange(1, 400)))
    windows = list(split_windows(text, size, overlap, reading))
    whole = set()
    for window in windows:
        assert 0 < len(window.characters) <= size
        own = slice(window.has_issuer_token, None)
        assert window.characters[own] == "".join(fold(text[offset]) for offset in window.offsets[own])
        tokens = range(1, len(window.characters) + 1)[own]
        whole |= {window.text_span(a, b) for a in tokens for b in tokens if a <= b and not window.touches_cut(a, b)}
    for start, end in split_sentences(text):
        visible = [offset for offset in range(start, end) if fold(text[offset])]
        for index, first in enumerate(visible):
            assert all((first, last + 1) in whole for last in visible[index : index + overlap - 1])


def test_a_literal_special_token_is_ordinary_text(tokenizer):
    ids = CharacterVocabulary(tokenizer).encode(fold("远[SEP]"))
    assert tokenizer.convert_ids_to_tokens(ids) == ["[CLS]", "远", "[UNK]", "s", "##e", "##p", "[UNK]", "[SEP]"]


def test_an_empty_tokenizer_is_refused():
    with pytest.raises(ValueError, match="no vocabulary"):
        CharacterVocabulary(BertTokenizer())
