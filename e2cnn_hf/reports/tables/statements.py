"""What a report says by a formula, where it has no table: 公司实际控制人为…, or 公司无实际控制人."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...text.names import any_of, fold_in_place, is_generic, leading_full_name, leading_person, tidy
from .parties import LATIN_PERSON, Parties

_CLAUSE = re.compile("[^，；。]+")
_ISSUER = "(?:本?(?:公司|集团)|本行)"
# Before the formula, a clause may have only these.
_LEAD = f"(?:{any_of('因此 故 认定 目前 现 也 且 亦 截至 报告期 本报告期 末 内')}|[\\d年月日])*+"
_ROLES = "(?:控股股东|实际控制人|第一大股东|最终控制[方人]|控股主体)"
_OF_THE_PAST = re.compile(any_of("变动前 变更前 转让前 交易前 此前 曾"))
_OF_ANOTHER = re.compile(any_of("第一大股东为 该公司 其实际控制人"))
_AFTER_A_NAME = any_of("先生 女士 夫妇 父子 父女 母子 母女 兄弟 姐弟 兄妹 家族")
_KIN = any_of("配偶 妻 妻子 夫 丈夫 子 儿子 女 女儿 父 母 兄 弟 姐 妹")
_BETWEEN_NAMES = re.compile(f"{_AFTER_A_NAME}?(?:以及|[、和及与])(?:其{_KIN})?(?!其)")
_AFTER_A_PERSON = re.compile(f"{_AFTER_A_NAME}|{any_of('目前 直接 持有 通过 合计 为 系 是 和 及 与 等')}|.人|\\W|$")
_FOREIGN_PERSON = re.compile(LATIN_PERSON.pattern + r"|\w{1,7}(?:·\w{1,4}?)+(?=\W|$|先生|女士|[和及与])")
_AUTHORITY = re.compile(f"\\w{{0,12}}?{any_of('国资委 国资局 国资办 财政部 财政厅 财政局 教育部')}")
_SHORT_NAME = re.compile(r"\w{4,10}$")
_PERSON_LENGTHS = (4, 3, 2)


@dataclass(frozen=True)
class Role:
    """Such as 控股股东."""

    word: str

    @property
    def _with_others(self) -> str:
        and_ = "[、及和或暨且](?:无|不存在)?"
        return f"(?:{_ROLES}{and_}){{0,2}}(?:共同)?{self.word}(?:{and_}{_ROLES}){{0,2}}"

    def holders(self, sentence: str, parties: Parties) -> list[str]:
        """By 公司的…为 NAMES, or by NAMES 为公司的…, whose subject may stand in the clause before."""
        subjects: list[str] = []
        for number, (text, folded) in enumerate(_clauses(sentence)):
            issuer = f"(?:{_ISSUER}(?:目前|现)?的?){'?' * bool(number)}"
            if said := re.match(f"{_LEAD}{issuer}{self._with_others}(?:均|仍)?(?:[为是系：]|包括)?(?:自然人)?", folded):
                rest = text[said.end() :]
                if names := list(_listed_names(rest, parties)) or _holder_meant(rest, parties):
                    return names
            named = list(_listed_names(text, parties))
            if said := re.search(f"[为是系]{_ISSUER}的?{self._with_others}$", folded):
                return named if said.start() else subjects
            # Of two subjects, either may be meant.
            subjects = [] if named and subjects else named or subjects
        return []

    def is_denied(self, sentence: str) -> bool:
        none = f"(?:无|不存在|没有)(?:.{{2,12}}(?:规定|意义上)的)?{self._with_others}(?:的?情[况形])?$"
        field = f"{self.word}(?:类型|性质|名称)?：(?:不存在|无)|^无{self.word}$"
        return any(re.search(f"{none}|{field}", folded) for _, folded in _clauses(sentence))


def _clauses(sentence: str) -> list[tuple[str, str]]:
    """Each as it is printed, and folded. There are none from where it turns to the past or to another company."""
    folded = fold_in_place(sentence := tidy(sentence))
    turns = [turn.start() for words in (_OF_THE_PAST, _OF_ANOTHER) if (turn := words.search(folded))]
    clauses = (clause for clause in _CLAUSE.finditer(folded) if clause.end() <= min(turns, default=len(folded)))
    return [(sentence[clause.start() : clause.end()], clause[0]) for clause in clauses]


def _listed_names(text: str, parties: Parties) -> Iterator[str]:
    while name := _leading_name(text, parties):
        yield name
        mark = _BETWEEN_NAMES.match(fold_in_place(text), len(name))
        text = text[mark.end() :] if mark else ""


def _leading_name(text: str, parties: Parties) -> str | None:
    folded, full = fold_in_place(text), leading_full_name(text)
    # A sentence may run on from a short name or a person's to some company's form.
    if full and not re.search("持有|[为是系]本?公司|通过", full):
        return full
    shorts = [short for short in parties.glossary if text.startswith(short) and not is_generic(short)]
    people = (text[:length] for length in _PERSON_LENGTHS if _AFTER_A_PERSON.match(folded, length))
    others = (text[: found.end()] for pattern in (_FOREIGN_PERSON, _AUTHORITY) if (found := pattern.match(folded)))
    person = next((name for name in people if leading_person(name) == name), None)
    return max(shorts, key=len, default=None) or person or next(others, None)


def _holder_meant(text: str, parties: Parties) -> list[str]:
    """For a short name that the report does not define."""
    holder = parties.holder_called(text) if _SHORT_NAME.match(text) else None
    return [holder] if holder else []


_AUDIT_FIRM = re.compile("(?P<brand>[^\\W\\d]{2,8}?)会计师事务所(?:（特殊普通合伙）|有限(?:责任)?公司)?")
_ENGAGED = re.compile(f"^(?:业?经|由)?|(?<![原曾])(?<!国际|境外){any_of('聘任 聘请 续聘 改聘 聘用 ：')}了?")
# Any firm may be engaged to verify capital.
_OTHER_WORK = re.compile(any_of("审验 验资"))
_NO_BRAND = re.compile(any_of("公司 本行 的 聘 改 解 境内 境外"))
_ADDRESS = re.compile(f"(?:^|[；，]|(?:公司|本行)的?){any_of('注册地址 注册地 住所')}(?:[为是：]|位于)：?([^，。；]+)")


def audit_firm(sentence: str, _: Parties) -> list[str]:
    """The first that is named, since a report names its domestic auditor before a foreign one."""
    folded = fold_in_place(sentence := tidy(sentence))
    if _OTHER_WORK.search(folded):
        return []
    firms = (_AUDIT_FIRM.match(folded, word.end()) for word in _ENGAGED.finditer(folded))
    return [sentence[firm.start() : firm.end()] for firm in firms if firm and not _NO_BRAND.search(firm["brand"])][:1]


def registered_address(sentence: str, _: Parties) -> list[str]:
    said = _ADDRESS.search(fold_in_place(sentence := tidy(sentence)))
    return [sentence[said.start(1) : said.end(1)]] if said else []
