"""The forms in which characters are read and compared. Folding maps a character to one other, or to none."""

import unicodedata
from functools import lru_cache

from .simplifying import simplified

# Some fonts give a radical's code point for the character that looks like it. NFKC knows only the Kangxi block.
_RADICALS = (
    "⺁厂 ⺇几 ⺋卩 ⺎兀 ⺏尣 ⺐尢 ⺒巳 ⺓幺 ⺛旡 ⺝月 ⺞歺 ⺟母 ⺠民 ⺩王 ⺬示 ⺯糹 ⺰纟 ⺼月 ⺽臼 ⻁虎 ⻃覀 "
    "⻄西 ⻅见 ⻆角 ⻈讠 ⻉贝 ⻊足 ⻋车 ⻐钅 ⻑長 ⻒镸 ⻓长 ⻔门 ⻗雨 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻟飠 ⻠饣 "
    "⻡首 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻪黾 ⻫斉 ⻬齐 ⻭歯 ⻮齿 ⻯竜 ⻰龙 ⻱龜 ⻲亀 ⻳龟 ⼾户 ⾭青"
)
_LOOKALIKE_BLOCKS = (range(0x2F00, 0x2FD6), range(0xF900, 0xFADA), range(0x2F800, 0x2FA1E))
_ORDINARY = {code: unicodedata.normalize("NFKC", chr(code)) for block in _LOOKALIKE_BLOCKS for code in block}
_ORDINARY |= {ord(pair[0]): pair[1] for pair in _RADICALS.split()}

# Chinese BERT vocabularies have none of these, and would make each one [UNK].
_PLAIN_MARKS = str.maketrans("“”‘’—–―…", "\"\"''---.")
# Of two widths, the one that is usual in Chinese text.
_USUAL_MARKS = str.maketrans(",;:!?()｡､「」『』｢｣•‧", '，；：！？（）。、""""""··')


def with_ordinary_characters(text: str) -> str:
    """With radical and compatibility code points (⾏, ⻓) as the characters that a reader sees."""
    return text.translate(_ORDINARY)


@lru_cache(maxsize=65536)
def fold_case(character: str) -> str:
    """Empty for an invisible character. A letter or digit loses its case and width."""
    if character.isspace() or unicodedata.category(character) in ("Cc", "Cf"):
        return ""
    return (_narrow(character) if character.isalnum() else character).lower()[0].translate(_PLAIN_MARKS)


@lru_cache(maxsize=65536)
def fold_character(character: str) -> str:
    """As `fold_case`. Also, radicals and traditional characters become simplified ones, and marks have one width."""
    if unicodedata.category(character) == "Mn":  # such as the selector that follows an emoji
        return ""
    if "①" <= character <= "⓿":  # As a plain digit, it would seem to begin the name after it.
        return character
    folded = fold_case(_narrow(with_ordinary_characters(character))).translate(_USUAL_MARKS)
    return simplified(folded) if folded.isalpha() and not folded.isascii() else folded


def fold(text: str) -> str:
    return "".join(map(fold_character, text))


@lru_cache(maxsize=4)  # One text is searched for many names.
def folded_with_offsets(text: str) -> tuple[str, list[int]]:
    """The folded text, and where each of its characters stands in `text`."""
    return fold(text), [offset for offset, character in enumerate(text) if fold_character(character)]


def _narrow(character: str) -> str:
    return narrow if len(narrow := unicodedata.normalize("NFKC", character)) == 1 else character
