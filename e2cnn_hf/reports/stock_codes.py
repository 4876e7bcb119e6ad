"""The stock codes that sentences give: the issuer's own, and other companies'."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto

from ..text.folding import fold
from ..text.names import any_of, tidy

MAINLAND_DIGITS = 6
_B_SHARE_PREFIXES = ("20", "900")
_BOND_AND_PREFERRED_PREFIXES = ("11", "12", "13", "14", "299", "36", "82")

CODE = r"(?<![\d.,-])(?:sh|sz|bj|hk)?\.?(?P<code>\d{1,6})(?!\d| ?[年月%]|[,.\-]\d)"
# Words that say where and how shares are listed, and name no company.
LISTING_WORDS = """
    a股 b股 h股 普通股 人民币 股票 股份 上市 上市地 地点 及 和 香港 上海 深圳 北京 证券 联合 交易所 交易所有限公司
    联交所 港交所 上交所 深交所 北交所 主板 创业板 科创板 中小板 中小企业板
"""
_OFFERING_WORDS = """
    本公司 公司 本行 其 的 之 于 在 自 起 已 并 同 为 向 是 年 月 日 成功 正式 挂牌 交易 买卖 登陆 首次 公开 发行 社会
    公众 万股 亿股 股 每股 面值 元 代码 代号
"""
_SAYS_IT_IS_LISTED = re.compile(
    rf"(?:{any_of(f'{LISTING_WORDS} {_OFFERING_WORDS}')}|[ -~：〇零一二三四五六七八九十])*+"
)
# These may stand between the issuer and its code.
_ASIDE = re.compile(r'(?:以下|股票|证券)?(?:简称|下称).{2,30}|".{2,30}"|(?:一[家间])?[于在].{2,30}成立.{0,12}公司')
_THE_ISSUER = re.compile("(?<![限任市的之])公司|本行")
_CLAUSE_END = re.compile("[，；。（）]")
_LABELLED_CODE = re.compile(rf"(?:股票|证券|股份|[ah]股)代[码号][：为]{{0,2}}\"?{CODE}")
_MENTIONS_A_CODE = re.compile("代[码碼号號]")
_BRACKETS = re.compile(rf"[(（][^()（）]{{0,30}}?{_MENTIONS_A_CODE.pattern}[^()（）]{{1,20}}")
_LONGEST_LEAD = 50


class Shares(IntEnum):
    """A company is known by the first of these that it has."""

    A = auto()
    HONG_KONG = auto()
    B = auto()
    OTHER = auto()

    @classmethod
    def of(cls, code: str) -> "Shares":
        if len(code) < MAINLAND_DIGITS:
            return cls.HONG_KONG
        if code.startswith(_B_SHARE_PREFIXES):
            return cls.B
        return cls.OTHER if code.startswith(_BOND_AND_PREFERRED_PREFIXES) else cls.A


def stock_codes(sentences: Sequence[str]) -> list[tuple[str, str]]:
    """Each mainland code given in brackets, after the words that lead up to the bracket."""
    return [
        (tidy(sentence[max(brackets.start() - _LONGEST_LEAD, 0) : brackets.start()]), labelled["code"])
        for sentence in sentences
        for brackets in _BRACKETS.finditer(sentence)
        if (labelled := _LABELLED_CODE.search(fold(brackets[0]))) and len(labelled["code"]) == MAINLAND_DIGITS
    ]


def own_code(texts: Iterable[str], full_name: str | None) -> str | None:
    """The code that `texts` give as the issuer's, if they agree on it."""
    codes = {code for text in texts if _MENTIONS_A_CODE.search(text) for code in _own_codes(text, full_name)}
    shares = min(map(Shares.of, codes), default=None)
    best = [code for code in codes if Shares.of(code) is shares]
    return min(best, key=len) if len(set(map(int, best))) == 1 else None


def _own_codes(text: str, full_name: str | None) -> Iterator[str]:
    """Those from which nothing but words of listing lead back to the issuer, so that no other company can be meant."""
    folded = fold(text).replace(fold(full_name), "本公司") if full_name else fold(text)
    is_about_the_issuer = False
    for clause in _CLAUSE_END.split(folded):
        if _SAYS_IT_IS_LISTED.fullmatch(clause.replace("、", "")):
            is_about_the_issuer = is_about_the_issuer or bool(_THE_ISSUER.search(clause))
        elif not _ASIDE.fullmatch(clause):
            is_about_the_issuer = False
        if is_about_the_issuer:
            yield from (labelled["code"] for labelled in _LABELLED_CODE.finditer(clause))
