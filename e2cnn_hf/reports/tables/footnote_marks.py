"""The marks by which a cell points to a note."""

import re

_NOTE = r"[附备]?[注註]释?\s?[\d一二三四五六七八九十①-⑳a-zA-Z、,，]{0,6}"
_MARK = re.compile(
    rf"\s?(?:[(（【\[]\s?(?:\*?{_NOTE}|\*?\d{{1,2}}|[a-z]|[ivx]{{1,4}})\s?[)）】\]]|{_NOTE}(?<![注註])|[⁰¹²³⁴⁵⁶⁷⁸⁹①-⑳*＊#△▲]+\d?"
    r"|(?<=公司)[注註]|(?:(?<=公司)|(?<=合伙[)）]))\s?\d{1,2})$"
)
_MOST_MARKS = 4
# A mark is no longer than this.
_REACH = 16


def without_marks(text: str) -> str:
    for _ in range(_MOST_MARKS):
        mark = _MARK.search(text, max(len(text) - _REACH, 1))
        if not mark:
            break
        text = text[: mark.start()].rstrip(",，、 \n")
    return text
