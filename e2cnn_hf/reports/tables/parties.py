"""Whom a cell names, and whether each is a person or an organisation."""

import re
from collections.abc import Iterator, Mapping

from ...documents.headings import without_numbering
from ...text.folding import fold
from ...text.names import (
    LONGEST_FULL_NAME,
    SHORTEST_NAME,
    abbreviates,
    any_of,
    fold_in_place,
    has_place,
    is_company,
    is_full_name,
    is_generic,
    is_issuer_word,
    leading_person,
    name_key,
    tidy,
    without_its_own,
)
from .cell_values import is_blank
from .footnote_marks import without_marks

# What follows a name, and is no part of it.
_IN_BRACKETS = any_of("""
    " 以下 下称 简称 原 曾用名 现 已 含 包含 包括 及其 合并 离任 离职 辞职 卸任 辞任 退休 新任 拟任 注
""")
_DESCRIPTION = "(?<=有限公司（)(?=[^（）a-z]{7,}）$)"
_REMARK = re.compile(rf" ?（ ?(?:{_IN_BRACKETS}|\d[\d.]*%|\d{{4}} ?年|{_DESCRIPTION})(?:[^（）]|（[^（）]*）)*）?")
# A margin account's mark, or a number such as 9-1. or 2.3
_LEAD = re.compile(
    r"^(?:[#＃]+|[-—－]+(?=[^\d\s-])|\d{1,3}(?:[-.]\d{1,3})+[.、\s]|\d{1,3}(?:\.\d{1,3})+(?=[^\d\x00-\x7f]))\s?"
)
_LABEL = re.compile(f"{any_of('其中 境内 境外 国内 国际 合营企业 联营企业')}[：-]")
_ENDING = re.compile(r"等\d*家?(?:公司|单位|人|企业)?$")
_ALIAS = re.compile(r"(?<=公司) ?（(\w{2,8})）$")
_FAMILY = re.compile(r"\w{2,4}家族（(.+)）")
_LIST_MARK = re.compile("[、；/，]|[及和与]")
_TITLE = re.compile(f"{any_of('先生 女士 博士 夫妇 夫妻 兄弟 父子 父女 母子 家族')}$")
_BETWEEN_NAMES = re.compile(
    "[、；/]|\n(?!-)|(?<![a-z. ]) ?，|(?<=公司)(?:及|和|与)(?![其子下所附分控关])|(?<=先生|女士)(?:及|和|与)"
)

# A cell with one of these names nobody, unless it is a registered name.
_NOTES = "合计 小计 总计 说明 情况 其他 上述 详见 参见 见附注 名称 姓名 比例 日期 报告期 其中 。 ： 余额 总额"
_GROUPS = """
    人员 成员 亲属 客户 供应商 购房 业主 职务 主要业务 关联方 关联自然人 子公司 联营企业 合营企业 联营公司 合营公司
    控制的 董事 监事 高管 总裁 经理 总监 股东 担保额 担保金额 的担保
"""
_BODIES = ("电子公司", "量子公司", "中心", "协会", "学会", "商会", "委员会")
# These are groups however much they look like a name.
_GROUP = re.compile("(?<![电量])子公司|附属公司|的(?:公司|企业|法人|自然人)|^各|^无(?:实际|控股)|^最终控制|公众股")
_NOTE = re.compile(any_of(_NOTES))
_PLACEHOLDER = r"^[各某]|^第.{1,2}[名位]$|^(?:公司|单位|自然人|法人)[a-z\d一二三四五六七八九十]{1,2}$|^[\W\d_]*$"
_NO_NAME = re.compile(f"{_NOTE.pattern}|{any_of(_GROUPS)}|{_PLACEHOLDER}")
# The accounts through which funds hold shares.
_ACCOUNT = re.compile(f"{any_of('基金 组合 计划 账户 专户 产品 资金 信托 分红')}(?:（[^（）]*）)?$|公司[-－—]")
_STOPS_IN_A_FORM = re.compile(f"(?:.{{4}}有|{any_of('有限 有限责任 有限公')})$")
_STARTS_IN_A_FORM = re.compile(
    any_of("限公司 责任公司 有限公司 任公司 股份有限公司 有限责任公司 伙） 合伙） 合伙企业（ 企业（有限 （有限合伙")
)
LATIN_PERSON = re.compile(r"[a-z][a-z.]*(?: [a-z][a-z.]*){1,3}(?:（[^（）]{2,4}）)?")
_LONGEST_SHORT_PERSON = 4
_LONGEST_CELL = 2000


def names_in(cell: str, is_one: bool = False) -> list[str]:
    """As they are printed, without numbering, marks and remarks. None for a total, a label or a group of people."""
    text = _without_remarks(cell)
    if len(text) > _LONGEST_CELL:
        return []
    if family := _FAMILY.fullmatch(fold_in_place(text)):
        text = text[family.start(1) : family.end(1)]
    listed = [] if is_one else [name for item in _items(text) for name in _people_in(item)]
    # A line break may as well be within one name.
    is_listed = _stands_alone if _LIST_MARK.search(fold_in_place(text)) else _is_a_line
    if len(listed) > 1 and all(map(is_listed, listed)):
        return [name for name in listed if _names_somebody(name)]
    name = _bare(text)
    return [name] if _names_somebody(name) else []


def _people_in(item: str) -> list[str]:
    """Those of 沈知远和顾清河, or else the one name that it is."""
    for between in (r"\s+", "[和及与]"):
        pieces = [_bare(piece) for piece in re.split(between, item.strip())]
        if len(pieces) > 1 and all(leading_person(piece) == piece for piece in pieces):
            return pieces
    return [_bare(item)]


def _is_a_line(item: str) -> bool:
    is_a_company = is_full_name(name := without_its_own(item)) and (is_company(name) or has_place(name[:3]))
    return _stands_alone(item) and (is_a_company or is_issuer_word(item) or leading_person(item) == item)


def _without_remarks(cell: str) -> str:
    folded = fold_in_place(cell)
    for remark in reversed(list(_REMARK.finditer(folded))):
        cell = cell[: remark.start()] + cell[remark.end() :]
    return cell.strip()


def _items(text: str) -> Iterator[str]:
    folded = "".join("\n" if printed == "\n" else each for printed, each in zip(text, fold_in_place(text), strict=True))
    start = 0
    for mark in [*_BETWEEN_NAMES.finditer(folded), None]:
        item = text[start : mark.start() if mark else None]
        if item.count("（") + item.count("(") <= item.count("）") + item.count(")") or not mark:
            start = mark.end() if mark else start
            if item.strip():
                yield item


def _bare(text: str) -> str:
    name = without_marks(tidy(without_numbering(_LEAD.sub("", text.strip())))).strip('“”"，,、；;。 ')
    name = name[label.end() :] if (label := _LABEL.match(fold_in_place(name))) else name
    name = name[: ending.start()] if (ending := _ENDING.search(fold_in_place(name), SHORTEST_NAME)) else name
    if (alias := _ALIAS.search(fold_in_place(name))) and abbreviates(alias[1], name[: alias.start()]):
        name = name[: alias.start()]
    # 及其子公司 stays with a company's name, as it is printed, but a person's kin are others.
    head = _TITLE.sub("", without_its_own(name))
    return head if leading_person(head) == head else _TITLE.sub("", name)


def _stands_alone(item: str) -> bool:
    """Not a piece of one name that holds a mark or a line break."""
    is_short = SHORTEST_NAME <= len(item) <= 2 * _LONGEST_SHORT_PERSON and not item.isascii()
    is_a_form = is_generic(item) or not item[:1].isalnum()
    return not is_a_form and (
        is_full_name(without_its_own(item)) or is_short or bool(LATIN_PERSON.fullmatch(fold_in_place(item)))
    )


def _names_somebody(name: str) -> bool:
    name = without_its_own(name)
    if is_issuer_word(name):
        return True
    if not SHORTEST_NAME <= len(name) <= LONGEST_FULL_NAME or is_blank(name) or is_generic(name):
        return False
    folded = fold(name)
    if is_account(name) and not re.search("说明|情况|。", folded):
        return True
    is_a_body = is_full_name(name) or (folded.endswith(_BODIES) and not _NOTE.search(folded))
    return not _GROUP.search(folded) and (is_a_body or not _NO_NAME.search(folded))


def is_a_note(cell: str) -> bool:
    """Whether it is a total, a remark or nothing, so that no name is lost with it."""
    return is_blank(cell) or bool(_NOTE.search(fold(cell)))


def is_broken(name: str) -> bool:
    """Whether it stops or starts within a legal form, so that it is a piece of a name."""
    return is_an_ending(name) or bool(_STOPS_IN_A_FORM.search(fold(name)))


def is_an_ending(name: str) -> bool:
    return bool(_STARTS_IN_A_FORM.match(fold(name)))


def is_account(name: str) -> bool:
    return bool(_ACCOUNT.search(fold(name)))


class Parties:
    """What one report has shown of its names: its short names, and who its people are."""

    def __init__(self, glossary: Mapping[str, str]) -> None:
        self.glossary = glossary
        self._short_names = set(map(name_key, glossary))
        self._holders: list[str] = []
        self._people: set[str] = set()

    def add_person(self, name: str) -> None:
        self._people.add(name_key(name))

    def add_holder(self, name: str) -> None:
        self._holders.append(name)

    def holder_called(self, short: str) -> str | None:
        """The one shareholder whose name it can be short for."""
        fitting = [name for name in self._holders if is_full_name(name) and abbreviates(short, name)]
        return fitting[0] if len(fitting) == 1 else None

    def is_person(self, name: str, nature: str | None = None) -> bool:
        """`nature` is what the table calls it, such as 境内自然人."""
        name = without_its_own(name)
        if is_full_name(name) or is_account(name) or name_key(name) in self._short_names:
            return False
        if nature and ("自然人" in nature or "法人" in nature):
            return "自然人" in nature
        return name_key(name) in self._people or leading_person(name) == name

    def is_whole(self, name: str) -> bool:
        """Whether it is a name in itself, and so no piece of one that a line or a page has cut."""
        name = without_its_own(name)
        return name_key(name) in self._short_names or is_full_name(name) or is_account(name) or self.is_person(name)
