"""The code and the name under which the issuer's shares are listed, as its cover or its profile gives them."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from ..documents.headings import without_numbering
from ..text.folding import fold
from ..text.names import SHORTEST_NAME, abbreviates, any_of, fold_in_place, is_generic, listed_names, name_key
from .cover import TITLE_WORDS, introduces_another_party, name_in, parties_on
from .fields import NAMES, Field, Kind, read_fields
from .front_matter import Entry, FrontMatter
from .profile import Forms
from .stock_codes import CODE, LISTING_WORDS, MAINLAND_DIGITS, Shares

# A Hong Kong report has no form with its name, but a page under one of these headings.
_INFORMATION_PAGES = "公司资料 企业资料 公司信息 股东资料 投资者资料 股份资料 上市资料"
_INFORMATION_HEADING = re.compile(rf"[ -~]*{any_of(_INFORMATION_PAGES)}[ -~]*")
_LONGEST_HEADING = 40
_LONGEST_INFORMATION_PAGE = 200
_MOST_INFORMATION_PAGES = 10
# A line of a director's biography, say, which goes on after the code of some company.
_GOES_ON = re.compile(r"\d ?[)）][^\W\d]")

_NAMES_NOBODY = re.compile(rf"(?:{any_of(f'{LISTING_WORDS} {TITLE_WORDS}')}|（[^（）]*）|[ -~（）：，、；])*+")
# The exchange's name, in Chinese or English, or a note may stand between a label and its code.
_NEXT_CODE = re.compile(rf"(?>{any_of(LISTING_WORDS)}|（[^（）\d]*+）|[a-z .（）：，；、/\"])*?{CODE}")
_MOST_ENTRIES_BEFORE_A_CODE = 12
# Away from its label, a smaller number is more likely a page's.
_FEWEST_DIGITS_APART = 3
_CODE_IN_A_CELL = re.compile(r"(\d{4,6})(?:\.[a-z]{2})?")
_BETWEEN_CELLS = re.compile(r"(?<!ST)[\s|]+(?![股ABＡＢ](?!\w))")

_LONGEST_SHARE_NAME = 8
_SHARE_NAME = re.compile(r"(?:S?\*?ST)?[^\W_]+(?:-[A-Z]{1,3})?")
_NOT_A_SHARE_NAME = re.compile(any_of("不适用 暂无 交易所 普通股 代码 简称 名称 上市 股票"))


class Listing(NamedTuple):
    code: str | None = None
    share_name: str | None = None


def find_listing(front: FrontMatter, profile: Sequence[Entry], full_name: str | None) -> Listing:
    """From the first of the issuer's own forms that gives a code. Other companies' are never looked at."""
    share_name = None
    for entries in _own_forms(front, profile, full_name):
        listing = _listing_in(entries, full_name)
        share_name = share_name or listing.share_name
        if listing.code:
            return Listing(listing.code, share_name or _listing_in(profile, full_name).share_name)
    if unlabelled := _unlabelled(front.cover, full_name):
        return unlabelled
    codes = (_listing_in(page, full_name).code for page in _information_pages(front, full_name))
    return Listing(next((code for code in codes if code and Shares.of(code) is Shares.HONG_KONG), None), share_name)


def _own_forms(front: FrontMatter, profile: Sequence[Entry], full_name: str | None) -> Iterator[Sequence[Entry]]:
    if not _is_another(parties_on(front.cover).issuer, full_name):
        yield _until_others(front.opening, full_name)
        # Each by itself, since a header is no value of the one before.
        yield from ([header] for header in front.headers)
    yield profile


def _unlabelled(cover: Sequence[Entry], full_name: str | None) -> Listing | None:
    """A cover in Beijing has only the share's name, and under it the code."""
    for name, code in pairwise(word for entry in cover for word in entry.text.split()):
        is_code = len(code) == MAINLAND_DIGITS and code.isdecimal() and Shares.of(code) is Shares.A
        if is_code and len(name) >= SHORTEST_NAME and _share_name(name) and abbreviates(name, full_name or ""):
            return Listing(code, name)
    return None


def _information_pages(front: FrontMatter, full_name: str | None) -> Iterator[list[Entry]]:
    starts = (index for index, entry in enumerate(front.entries) if _heads_an_information_page(entry.text))
    for start in islice(starts, _MOST_INFORMATION_PAGES):
        page = _until_another_form(front.entries[start : start + _LONGEST_INFORMATION_PAGE], full_name)
        before_glossary = takewhile(lambda entry: not entry.is_of_a_glossary, page)
        yield [entry for entry in before_glossary if not _GOES_ON.search(entry.text)]


def _heads_an_information_page(text: str) -> bool:
    return len(text) <= _LONGEST_HEADING and bool(_INFORMATION_HEADING.fullmatch(fold(without_numbering(text))))


def _is_another(name: str | None, full_name: str | None) -> bool:
    """An English name may be the issuer's too."""
    return bool(name and not name.isascii() and name_key(name) != name_key(full_name or ""))


def _until_another_form(entries: Sequence[Entry], full_name: str | None) -> Sequence[Entry]:
    others = (form.entry for form in Forms.among(entries).found if _is_another(form.name, full_name))
    return entries[: next(others, None)]


def _until_others(opening: Sequence[Entry], full_name: str | None) -> list[Entry]:
    def turns_to_others(entry: Entry) -> bool:
        names_another = not entry.is_sentence and _is_another(name_in(entry.text), full_name)
        return names_another or introduces_another_party(entry) or entry.is_of_a_glossary

    return list(takewhile(lambda entry: not turns_to_others(entry), _until_another_form(opening, full_name)))


def _listing_in(entries: Sequence[Entry], full_name: str | None) -> Listing:
    # A field that other words lead up to is another's, as in 白鹭高科（股票代码：009998）.
    own_name = fold(full_name or "")
    fields = (each for each in read_fields(entries) if _NAMES_NOBODY.fullmatch(fold(each.lead).replace(own_name, "")))
    stated = [listing for field in fields for listing in _stated(field)]
    names = list(dict.fromkeys(listing.share_name for listing in stated if listing.share_name))
    codes = list(dict.fromkeys(listing.code for listing in stated if listing.code))
    a_shares = [code for code in codes if Shares.of(code) is Shares.A]
    if len(a_shares) > 1:  # The cover of a merger gives both companies'.
        pairs = zip(a_shares, names, strict=True) if len(a_shares) == len(names) else ()
        own = [Listing(code, name) for code, name in pairs if abbreviates(name, full_name or "")]
        return own[0] if len(own) == 1 else Listing()
    code = min(codes, key=Shares.of, default=None)
    return Listing(code, names[codes.index(code)] if code and len(names) == len(codes) else next(iter(names), None))


def _stated(field: Field) -> Iterator[Listing]:
    if field.kind is Kind.SHARE_NAME and Kind.CODE not in field.columns:
        yield Listing(share_name=_share_name(field.value))
    elif field.kind is Kind.SHARE_NAME_AND_CODE:
        if code := _CODE_IN_A_CELL.search(field.value):
            yield Listing(code[1], _share_name(field.value[: code.start()]))
    elif field.kind is Kind.CODE and set(NAMES).isdisjoint(field.columns):
        in_first_row = _under_header(field)
        yield from [in_first_row] if in_first_row else map(Listing, _codes_after_label(field))


def _codes_after_label(field: Field) -> Iterator[str]:
    following = fold_in_place(" ".join(field.values[:_MOST_ENTRIES_BEFORE_A_CODE] if field.value else []))
    first = _NEXT_CODE.match(following)
    if first and int(first["code"]) and (first.end() <= len(field.value) or len(first["code"]) >= _FEWEST_DIGITS_APART):
        yield first["code"]
        if second := _NEXT_CODE.match(following, first.end(), len(field.value)):
            yield second["code"]


def _under_header(field: Field) -> Listing | None:
    """The first row's. Its share name is as many cells from its code as their labels are apart."""
    if set(field.columns) == {Kind.CODE}:
        return None
    words = (word for value in field.values for word in _BETWEEN_CELLS.split(value))
    cells = list(islice(words, 2 * len(field.columns)))
    for index, cell in enumerate(cells):
        # A header with unknown columns and none for the exchange lists investments.
        if (code := _CODE_IN_A_CELL.fullmatch(fold(cell))) and (index == field.column or Kind.OTHER in field.columns):
            at = index + field.columns.index(Kind.SHARE_NAME) - field.column if Kind.SHARE_NAME in field.columns else -1
            return Listing(code[1], _share_name(cells[at]) if 0 <= at < len(cells) else None)
    return None


def _share_name(value: str) -> str | None:
    """Its characters may be spaced, as in 五 粮 液, and other words may follow."""
    value = re.split("[(（]", value)[0]
    for reading in (value, "、".join(value.split())):
        name = "*" * value.startswith("*") + "".join(next(iter(listed_names(reading)), "").split())
        is_word = _NOT_A_SHARE_NAME.search(fold(name)) or is_generic(name) or name.isdigit()
        if len(name) <= _LONGEST_SHARE_NAME and _SHARE_NAME.fullmatch(name) and not is_word:
            return name
    return None
