"""What a report says by a formula, where it has no table: 公司实际控制人为…, or 公司无实际控制人."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...text.names import any_of, fold_in_place, is_generic, leading_full_name, leading_person, tidy
from .parties import Parties

_THE_ISSUER = "(?:^|(?<=[，；：、 ）定末，])|本)(?:公司|行|集团)(?:目前|现)?的?"
_ROLES = "(?:控股股东|实际控制人|第一大股东|最终控制[方人])"
_BETWEEN_NAMES = re.compile("(?:（[^（）]*）)?(?:先生|女士)?(?:以及|[、和及与])")
_AFTER_A_PERSON = re.compile(f"{any_of('先生 女士 夫妇 目前 直接 持有 通过 合计 为 系 是 和 及 与')}|\\W|$")
_SHORT_NAME = re.compile(r"\w{4,10}(?=[，。；]|$)")
_PERSON_LENGTHS = (4, 3, 2)


@dataclass(frozen=True)
class Role:
    """Such as 控股股东."""

    word: str

    @property
    def _with_others(self) -> str:
        return f"(?:{_ROLES}[、及和或暨，也]?(?:无|不存在)?){{0,2}}{self.word}(?:[、及和或暨]{_ROLES}){{0,2}}"

    def holders(self, sentence: str, parties: Parties) -> list[str]:
        sentence = tidy(sentence)
        folded = fold_in_place(sentence)
        if self.is_denied(sentence):
            return []
        if said := re.search(f"{_THE_ISSUER}{self._with_others}(?:均|仍)?[为是系]?：?", folded):
            rest = sentence[said.end() :]
            if names := list(_listed_names(rest, parties)) or _holder_meant(rest, parties):
                return names
        said = re.search(f"[为是系]本?(?:公司|行)的?{self._with_others}(?!的|之|控制)", folded)
        return list(_listed_names(sentence, parties)) if said else []

    def is_denied(self, sentence: str) -> bool:
        folded = fold_in_place(tidy(sentence))
        return bool(
            re.search(f"(?:无|不存在|没有){self._with_others}(?!情况的|的?变|[占干及]|及其)", folded)
            or re.search(f"{self.word}(?:类型|性质)：(?:不存在|无)", folded)
        )


def _listed_names(text: str, parties: Parties) -> Iterator[str]:
    while name := _leading_name(text, parties):
        yield name
        mark = _BETWEEN_NAMES.match(fold_in_place(text), len(name))
        text = text[mark.end() :] if mark else ""


def _leading_name(text: str, parties: Parties) -> str | None:
    shorts = [short for short in parties.glossary if text.startswith(short) and not is_generic(short)]
    people = (text[:length] for length in _PERSON_LENGTHS if _AFTER_A_PERSON.match(text, length))
    person = next((name for name in people if leading_person(name) == name), None)
    full = leading_full_name(text)
    # A sentence may run on from a short name or a person's to some company's form.
    if full and not re.search("持有|[为是系]本?公司|通过", full):
        return full
    return max(shorts, key=len, default=None) or person


def _holder_meant(text: str, parties: Parties) -> list[str]:
    """For a short name that the report does not define."""
    short = _SHORT_NAME.match(text)
    holder = parties.holder_called(short[0]) if short else None
    return [holder] if holder else []


_AUDIT_FIRM = re.compile("(?P<brand>[^\\W\\d]{2,8}?)会计师事务所(?:（特殊普通合伙）|有限(?:责任)?公司)?")
_ENGAGED = re.compile(f"^|{any_of('聘任 聘请 续聘 聘用 ：')}了?")
_NO_BRAND = re.compile(any_of("公司 本行 的 聘 改 解 境内 境外"))
_ADDRESS = re.compile(f"(?:^|[；，]|(?:公司|本行)的?){any_of('注册地址 注册地 住所')}(?:[为是：]|位于)：?([^，。；]+)")


def audit_firm(sentence: str, _: Parties) -> list[str]:
    """The first that is named, since a report names its domestic auditor before a foreign one."""
    folded = fold_in_place(sentence := tidy(sentence))
    firms = (_AUDIT_FIRM.match(folded, word.end()) for word in _ENGAGED.finditer(folded))
    return [sentence[firm.start() : firm.end()] for firm in firms if firm and not _NO_BRAND.search(firm["brand"])][:1]


def registered_address(sentence: str, _: Parties) -> list[str]:
    said = _ADDRESS.search(fold_in_place(sentence := tidy(sentence)))
    return [sentence[said.start(1) : said.end(1)]] if said else []
