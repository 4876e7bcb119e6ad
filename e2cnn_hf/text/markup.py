"""Markup and symbols, which may touch a name and are no part of it."""

import re
import unicodedata

_MARKUP = re.compile(
    r"""
    (?<=<) /? (?:br|p|div|li|t[dhr]|h\d) \b [^<>]{0,200} >   # These part two texts, so their `<` is read.
    | < (?!/?(?:br|p|div|li|t[dhr]|h\d)\b) /? [a-z][a-z\d]{0,9} (?:\s+ [\w:-]+ = [^<>]{0,200})? \s? /? >
    | \[ (?:CLS|SEP|PAD|UNK|MASK) \]
    | (?<=\]) \( (?:https?:|[./\#]) [^()\s]{0,200} \)         # a link's address
    | \*{2,} (?!(?<=\*\*\*)st)                                # The third star is that of *ST.
    | _{2,} | ~~ | `+ | &nbsp;
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SYMBOL_CATEGORIES = ("So", "Sk", "Co", "Cs")
_LOOSE_MARKS = "*|<>_~=·-→←、，；：。！？"
_LOOSE_AT_START = "#.+/"
# Here a symbol belongs to the name: *ST远航, -5%, #1机组, .NET and 25℃.
_OWN_START = re.compile(r"\*st|[-+#]\d|\.[a-z]")
_OWN_END = re.compile(r"\d[℃℉°]$")
_BRACKETS = {"（": "）", "[": "]", "【": "】", "《": "》", '"': '"'}


def markup_offsets(text: str, start: int, end: int) -> set[int]:
    """Where HTML tags, Markdown's emphasis and links, and the encoder's special tokens stand."""
    return {offset for match in _MARKUP.finditer(text, start, end) for offset in range(*match.span())}


def bare_name(name: str) -> tuple[int, int]:
    """The start and end of a folded name, without the symbols and stray brackets at its edges."""
    start, end = 0, len(name)
    while start < end:
        rest = name[start:end]
        if not _OWN_START.match(rest) and (rest[0] in _LOOSE_AT_START or _is_loose(rest[0], rest[1:])):
            start += 1
        elif not _OWN_END.search(rest) and _is_loose(rest[-1], rest[:-1]):
            end -= 1
        elif rest[0] != "《" and rest.find(_BRACKETS.get(rest[0], "\0"), 1) == len(rest) - 1:
            start, end = start + 1, end - 1
        else:
            break
    return start, end


def _is_loose(character: str, others: str) -> bool:
    if partners := [b if character == a else a for a, b in _BRACKETS.items() if character in (a, b)]:
        return partners[0] not in others
    return character in _LOOSE_MARKS or "①" <= character <= "⓿" or unicodedata.category(character) in _SYMBOL_CATEGORIES
