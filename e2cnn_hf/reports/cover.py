"""Which of the companies on a cover or in a running header is the one that the filing is about."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from ..text.folding import fold
from ..text.names import abbreviates, any_of, fold_in_place, is_company, is_generic, leading_full_name, tidy
from .fields import Kind, read_fields
from .front_matter import Entry

# After one of these, a cover names the issuer's advisers or the other side of a deal.
_OTHER_PARTIES = """
    保荐人 保荐机构 承销商 财务顾问 主办券商 审计机构 核数师 评估机构 受托管理人 簿记管理人 全球协调人 交易对方 收购人
    信息披露义务人 标的公司 标的资产 认购方
"""
_OTHER_PARTY = re.compile(rf"(?:{any_of('联席 独家 独立 主 牵头 债券')})*{any_of(_OTHER_PARTIES)}")
_ISSUER_LABEL = re.compile(f"{any_of('发行人 上市公司 挂牌公司')}[： ]+")
_NEVER_AN_ISSUER = re.compile(any_of("事务所 证券交易所 联合交易所 登记结算 证券登记 股份转让系统 分公司"))
_MAY_ADVISE = re.compile(any_of("证券 事务所 评估 咨询 金融 保荐 顾问 资信 评级"))
# What an adviser writes about an issuer. The issuer's own papers are announcements.
_OPINION = re.compile(f"{any_of('意见 意见书 保荐书 报告 报告书 说明 回复')}(?:（[^（）]*）)?$")
# These are an adviser's even where no 关于 leads to the company that they are about.
_ADVISERS_PAPER = re.compile(any_of("评级报告 评估报告 保荐书 受托管理事务报告 核查意见 法律意见"))
# In a takeover, the title names the buyer first, and either side may be the listed one.
_TAKEOVER = re.compile("公司(?:要约|间接)?收购.*(?<!独立)财务顾问报告")
_OWN_PAPER = re.compile("公告(?!编号)|通知")
_ABOUT = re.compile("关于对?")

# In Hong Kong this stands under the name, which may have no legal form.
_INCORPORATED = re.compile(r"（ ?[于在][^（）]{2,30}(?:注册|成立)[^（）]*）")
# The name in Chinese and in English, and what the note's own entry has before it.
_LINES_OF_A_NAME = 3
TITLE_WORDS = "年 年度 半年度 中期 季度 第一 第三 报告 年报 全文 摘要 招股说明书 公告"
# These may stand before the name in a header or a title: English words, a page number, the report's title.
_BEFORE_THE_NAME = re.compile(
    rf"(?:[ -~，]*[ .*|](?=[^ -~])|[\d/]++(?=[ 年])|[ |·]|[二零〇一三四五六七八九]{{4}}|{any_of(TITLE_WORDS)})*"
)
_TITLE = re.compile(any_of("报告 年报 公告 通知 说明书 意向书 章程 预案 关于 代码 代号"))
_CELLS = re.compile(r"\t|(?<=司) -?\d")


class Parties(NamedTuple):
    """`adviser` is the firm that wrote the filing, if the issuer did not."""

    issuer: str | None
    adviser: str | None = None


def parties_on(cover: Sequence[Entry]) -> Parties:
    cover = _with_legal_forms_joined(cover)
    title = tidy(" ".join(entry.text for entry in cover))
    if parties := _labelled_issuer(cover) or _parties_of_an_opinion(cover):
        return parties
    # Without a title it may be any page, where only a name at the very top is the writer's.
    names = list(_names_before_other_parties(cover if _TITLE.search(fold(title)) else cover[:_LINES_OF_A_NAME]))
    in_chinese = next((name for name in names if not name.isascii()), None)
    return Parties(in_chinese or _name_above_incorporation(cover) or next(iter(names), None))


def name_in(title: str) -> str | None:
    """The company's name with which a title begins, in Chinese if it is also given in English."""
    skipped = _BEFORE_THE_NAME.match(fold_in_place(title))
    for start in (skipped.end() if skipped else 0, 0):
        name = leading_full_name(title[start:])
        if name and is_company(name) and not _NEVER_AN_ISSUER.search(fold(name)):
            return name
    return None


def name_in_header(header: str) -> str | None:
    """A chapter's title or a slogan may stand before it."""
    in_a_word = (name for word in header.split() if (name := name_in(word)) and not name.isascii())
    return next(in_a_word, None) or name_in(header)


def introduces_another_party(entry: Entry) -> bool:
    return bool(_OTHER_PARTY.match(entry.packed))


def names_another_party(term: str) -> bool:
    return bool(_OTHER_PARTY.fullmatch(fold(term)))


def _with_legal_forms_joined(cover: Sequence[Entry]) -> list[Entry]:
    """In large type, 股份有限公司 may have a line to itself."""
    joined: list[Entry] = []
    for entry in cover:
        is_a_form = entry.packed.endswith(("有限公司", "责任公司")) and is_generic(entry.text)
        goes_on = is_a_form and joined and not _TITLE.search(joined[-1].packed)
        joined.append(Entry(joined.pop().text + entry.text) if goes_on else entry)
    return joined


def _labelled_issuer(cover: Sequence[Entry]) -> Parties | None:
    values = (entry.text[label.end() :] for entry in cover if (label := _ISSUER_LABEL.match(entry.folded)))
    return next((Parties(name) for name in map(name_in, values) if name), None)


def _parties_of_an_opinion(cover: Sequence[Entry]) -> Parties | None:
    """Its title is its author's name, 关于, the issuer's name and its kind. The codes may stand above."""
    title = tidy(" ".join(entry.text for entry in dropwhile(lambda entry: read_fields([entry]), cover)))
    if not any(_OPINION.search(entry.packed) for entry in cover) or _OWN_PAPER.search(fold(title)):
        return None
    author, about = leading_full_name(title), _ABOUT.search(fold_in_place(title))
    subject = leading_full_name(title[about.end() :]) if about else None
    if not author or not _MAY_ADVISE.search(fold(author)) or _is_listed_on(cover, author):
        return Parties(subject) if subject and about and about.start() == 0 else None
    if _TAKEOVER.search(fold(title)):
        return Parties(None, author)
    if not subject and _ADVISERS_PAPER.search(fold(title)):
        subject = name_in(title[len(author) :])
    return Parties(subject, author) if subject else None


def _is_listed_on(cover: Sequence[Entry], name: str) -> bool:
    """A broker has shares, and filings, of its own."""
    shares = (field.value for field in read_fields(cover) if field.kind is Kind.SHARE_NAME)
    return any(share and abbreviates(share, name) for share in shares)


def _names_before_other_parties(cover: Sequence[Entry]) -> Iterator[str]:
    for entry in cover:
        if introduces_another_party(entry):
            return
        is_row = _CELLS.search(entry.text) and not _TITLE.search(entry.packed)
        if not is_row and (name := name_in(entry.text)):
            yield name


def _name_above_incorporation(cover: Sequence[Entry]) -> str | None:
    for index, entry in enumerate(cover):
        if note := _INCORPORATED.search(entry.folded):
            above = [*(each.text for each in cover[:index]), entry.text[: note.start()]][-_LINES_OF_A_NAME:]
            names = ("".join(word.strip("*") for word in line.split() if not word.isascii()) for line in above[::-1])
            return next((name for name in names if name.isalpha() and not _TITLE.search(fold(name))), None)
    return None
