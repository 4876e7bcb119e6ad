"""The words by which a filing speaks of its own issuer: 公司, 本公司, 本集团, a bank's 本行 and the like."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from .triples import Mention

ISSUER_TYPE = "公司企业"
# Longest first, so that 本公司 is found before the 公司 inside it.
ISSUER_WORDS = tuple(
    "本集团公司 本公司 我公司 本集团 我集团 本银行 本企业 发行人 本行 我行 本司 我司 我们 公司 集团".split()
)
# These also end other companies' names.
_BARE_WORDS = ("公司", "集团")

# With these before or after it, it is part of another word: 子公司, 该公司, 日本公司, 公司法, 本行业.
_OTHER_COMPANIES = (
    "子 孙 母 分 支 总 该 此 贵 他 各 某 家 等 类 型 有限 责任 股份 集团 上市 控股 参股 联营 合营 合资 关联 下属 附属 "
    "标的 目标 项目 上述 前述 两个 这些 可比 跨国 保险 证券 基金 信托 租赁 担保"
).split()
_OTHER_BEFORE = {**dict.fromkeys(_BARE_WORDS, tuple(_OTHER_COMPANIES)), "本": tuple("基资日")}
_OTHER_AFTER = re.compile("法(?![定人律务国])|(?<=本行)业(?![务绩])|(?<=我行)业(?![务绩])")
# After these, or after a mark, a bare word ends no name.
_WORD_ENDS = "的是为系与和及对向由在于从将使任入有年月日末内前来后时"
_CONTEXT_LENGTH = 12


@dataclass(frozen=True)
class IssuerWords:
    words: tuple[str, ...]
    fold_character: Callable[[str], str]

    def whole_word(self, text: str, mention: Mention) -> Mention | None:
        """The whole word for the issuer that `mention` is, or is the end of."""
        name = self._fold(text[mention.start : mention.end])
        if name not in (*self.words, *_BARE_WORDS):
            return None
        # Whitespace is passed over, since a hard wrap can fall within a word.
        nearby = range(max(mention.start - _CONTEXT_LENGTH, 0), mention.start)
        earlier = [offset for offset in nearby if self.fold_character(text[offset])]
        through = self._fold(text[nearby.start : mention.end])
        after = self._fold(text[mention.end : mention.end + _CONTEXT_LENGTH])
        for word in self.words:
            if word.endswith(name) and through.endswith(word):
                extra = len(word) - len(name)
                others = _OTHER_BEFORE.get(word) or _OTHER_BEFORE.get(word[0], ())
                if through[: -len(word)].endswith(others) or _OTHER_AFTER.match(word + after, len(word)):
                    return None
                return mention._replace(start=earlier[-extra] if extra else mention.start)
        return None

    def find(self, text: str, *, certain: bool = False) -> list[Mention]:
        """With `certain`, it leaves out a 公司 that may end a name, as in 蓝海公司."""
        offsets = [offset for offset, character in enumerate(text) if self.fold_character(character)]
        folded = self._fold(text)
        found = []
        for match in re.finditer("|".join(self.words), folded):
            mention = Mention(offsets[match.start()], offsets[match.end() - 1] + 1, ISSUER_TYPE)
            before = folded[match.start() - 1 : match.start()]
            is_doubtful = match[0] in _BARE_WORDS and (before.isalpha() or before == "）") and before not in _WORD_ENDS
            if not (is_doubtful and (certain or match[0] == "集团")) and self.whole_word(text, mention):
                found.append(mention)
        return found

    def resolve(self, text: str, mention: Mention, issuer: str | None) -> tuple[Mention, str] | None:
        """A mention and its name. `None` if it names nobody: an unknown issuer, or a 公司 cut out of another word."""
        written = text[mention.start : mention.end]
        if issuer is None:
            return None if mention.is_implied else (mention, written)
        if word := mention if mention.is_implied else self.whole_word(text, mention):
            return word, issuer
        return None if self._fold(written) in self.words else (mention, written)

    def _fold(self, text: str) -> str:
        return "".join(map(self.fold_character, text))
