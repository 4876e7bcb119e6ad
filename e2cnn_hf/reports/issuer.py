"""Whose report it is."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..text.folding import fold
from ..text.names import any_of, is_full_name, is_generic, is_issuer_word, leading_full_name, listed_names, name_key
from .cover import name_in_header, names_another_party, parties_on
from .fields import Kind, read_fields
from .front_matter import Entry, FrontMatter
from .glossary import Definition, Definitions
from .listing import find_listing
from .profile import Forms
from .stock_codes import own_code

# A name that follows one of these is not the issuer's, even where it goes on （以下简称“本公司”）.
_ANOTHERS_ROLE = re.compile(f"{any_of('股东 控制人 公司 关联方 对方 承诺人 承诺方 收购人')}：?$")
_AFTER_THE_ISSUER = re.compile(f"{any_of('全体股东 董事会 监事会')}：?")
# The weights of the places that name an issuer. Any two outvote any one.
_STRONG, _FAIR, _WEAK = 5, 4, 3
_SHARE_CLASS = re.compile("(?<=[一-鿿])[ABＡＢ]$")


@dataclass
class Issuer:
    """`share_name` is the short name under which it is listed."""

    full_name: str | None = None
    short_names: list[str] = field(default_factory=list)
    stock_code: str | None = None
    share_name: str | None = field(default=None, compare=False, repr=False)

    @property
    def name(self) -> str | None:
        """What 公司 is replaced with."""
        return next(iter(self.short_names), self.full_name)

    def is_called(self, name: str) -> bool:
        return name_key(name) in {name_key(own) for own in (self.full_name, self.stock_code, *self.short_names) if own}


def find_issuer(front: FrontMatter, definitions: Definitions, sentences: Iterable[str]) -> Issuer:
    forms = Forms.among(front.entries)
    full_name = _full_name(front, forms, definitions)
    profile = forms.profile_of(full_name)
    code, share_name = find_listing(front, profile, full_name)

    key = name_key(full_name or "")
    meanings = [each.meaning for each in definitions.in_glossary if name_key(each.full) == key]
    # 万科A is the share, and the report says 万科.
    names = [_SHARE_CLASS.sub("", share_name), share_name] if share_name else []
    names += _short_names_in(profile)
    names += [short for short, full in definitions.short_names(full_name).items() if name_key(full) == key]
    short_names = [name for name in dict.fromkeys(names) if not is_generic(name) and name_key(name) != key]
    return Issuer(full_name, short_names, code or own_code([*meanings, *sentences], full_name), share_name)


def _full_name(front: FrontMatter, forms: Forms, definitions: Definitions) -> str | None:
    """Each place in which a filing names its issuer has a vote, weighed by how seldom it names another company."""
    on_cover, adviser = parties_on(front.cover)
    listed = (entry.full for entry in definitions.in_glossary if fold(entry.short) == "上市公司")
    votes = [
        (forms.first_name(Kind.ISSUER_NAME), _FAIR),
        (_called_the_issuer(definitions.in_glossary), _STRONG),
        (on_cover, _STRONG),
        (next(filter(None, (name_in_header(header.text) for header in front.headers)), None), _FAIR),
        (_called_the_issuer(definitions.in_passing), _WEAK),
        (next(listed, None) if adviser else None, _WEAK),
        (next(_addressed_or_signing(front.entries), None), _WEAK),
        (Forms.among(front.cover).first_name(Kind.COMPANY_NAME), _WEAK),
    ]
    named = [(name, weight) for name, weight in votes if name and name_key(name) != name_key(adviser or "")]
    # A company that has a Chinese name as well as an English one is known by that.
    named = [(name, weight) for name, weight in named if not name.isascii()] or named
    named = [(_completed(name, (other for other, _ in named), front.cover), weight) for name, weight in named]
    totals = Counter[str]()
    for name, weight in named:
        totals[name_key(name)] += weight
    return max((name for name, _ in named), key=lambda name: totals[name_key(name)], default=None)


def _completed(name: str, others: Iterable[str], cover: Sequence[Entry]) -> str:
    """A long name may wrap on the cover, where its last line looks like a whole one."""
    wrapped = {above.packed + fold(name) for above, entry in pairwise(cover) if entry.packed.startswith(fold(name))}
    return next((other for other in others if fold(other) in wrapped), name)


def _called_the_issuer(definitions: Iterable[Definition]) -> str | None:
    """集团 is as often the issuer's parent, and a buyer or a target may also be called 公司."""
    # In a spin-off, 发行人 is the subsidiary.
    for entry in sorted(definitions, key=lambda entry: fold(entry.short) == "发行人"):
        is_another = _ANOTHERS_ROLE.search(fold(entry.lead)) or any(map(names_another_party, listed_names(entry.term)))
        if is_issuer_word(entry.short) and fold(entry.short) != "集团" and not is_another:
            return entry.full
    return None


def _addressed_or_signing(entries: Sequence[Entry]) -> Iterator[str]:
    """The auditor writes to …全体股东, and an announcement is signed …董事会."""
    for entry in entries:
        if re.search("股[东東]|[董监監]事[会會]", entry.text) and not entry.is_sentence:
            name = leading_full_name(entry.text.removeprefix("致"))
            if name and _AFTER_THE_ISSUER.match(entry.packed.partition(fold(name))[2]):
                yield name


def _short_names_in(profile: Sequence[Entry]) -> list[str]:
    stated = (each.value for each in read_fields(profile) if each.kind is Kind.SHORT_NAME)
    names = listed_names(re.split("[(（）)]", next(stated, ""))[0])
    return [name for name in names if not is_full_name(name) and name != "不适用"]
