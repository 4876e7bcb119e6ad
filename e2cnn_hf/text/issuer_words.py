"""The words by which a filing speaks of its own issuer: 公司, 本公司, 本集团, a bank's 本行 and the like."""

import re

from .folding import fold
from .triples import Mention

ISSUER_TYPE = "公司企业"
# Longest first, so that 本公司 is found before the 公司 inside it.
ISSUER_WORDS = (
    "本集团公司",
    "本公司",
    "我公司",
    "本集团",
    "我集团",
    "本银行",
    "本企业",
    "本行",
    "我行",
    "本司",
    "我司",
    "公司",
)

# With these before or after it, it is part of another word: 子公司, 该公司, 日本公司, 公司法, 本行业.
_OTHER_BEFORE = {
    "公司": (
        *"子孙母分支总该此贵他各某家等类型",
        *("有限", "责任", "股份", "集团", "上市", "控股", "参股", "联营", "合营", "合资", "关联", "下属", "附属"),
        *(
            "标的",
            "目标",
            "项目",
            "上述",
            "前述",
            "两个",
            "这些",
            "可比",
            "跨国",
            "保险",
            "证券",
            "基金",
            "信托",
            "租赁",
            "担保",
        ),
    ),
    "本": tuple("基资日"),
}
_OTHER_AFTER = re.compile("法(?![定人律务国])|(?<=本行)业(?![务绩])|(?<=我行)业(?![务绩])")


def issuer_word_at(text: str, mention: Mention) -> Mention | None:
    """The whole word for the issuer that `mention` is, or is the end of."""
    name = fold(text[mention.start : mention.end])
    if name not in (*ISSUER_WORDS, "集团"):
        return None
    # Whitespace is passed over, since a hard wrap can fall within a word.
    earlier = [offset for offset in range(max(mention.start - 12, 0), mention.start) if fold(text[offset])]
    before = "".join(text[offset] for offset in earlier)
    after = fold(text[mention.end : mention.end + 12])
    for word in ISSUER_WORDS:
        if word.endswith(name) and (before + name).endswith(word):
            extra = len(word) - len(name)
            others = _OTHER_BEFORE.get(word) or _OTHER_BEFORE.get(word[0], ())
            if (before + name)[: -len(word)].endswith(others) or _OTHER_AFTER.match(word + after, len(word)):
                return None
            return mention._replace(start=earlier[-extra] if extra else mention.start)
    return None


def issuer_words(text: str) -> list[Mention]:
    found = (Mention(*match.span(), ISSUER_TYPE) for match in re.finditer("|".join(ISSUER_WORDS), text))
    return [mention for mention in found if issuer_word_at(text, mention)]


def resolve(text: str, mention: Mention, issuer: str | None) -> tuple[Mention, str] | None:
    """A mention and its name, or `None` for a 公司 that was cut out of another word and names nobody."""
    written = text[mention.start : mention.end]
    if issuer is not None and (word := issuer_word_at(text, mention)):
        return word, issuer
    return None if issuer is not None and fold(written) in ISSUER_WORDS else (mention, written)
