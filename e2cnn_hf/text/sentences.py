"""Where sentences end."""

import re
from collections.abc import Iterator

_SENTENCE_END = re.compile(
    r"""
    《[^《》]{1,60}》                      # passed over: a title may hold a full stop
    | (?P<end>
        [。！？]+ [”’」』）)]*
        | (?>\r\n?|\n) [^\S\r\n]* [\r\n]   # a blank line; one line break may be a hard wrap
    )
    """,
    re.VERBOSE,
)


def split_sentences(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for match in _SENTENCE_END.finditer(text):
        if match["end"]:
            yield start, match.end()
            start = match.end()
    if start < len(text):
        yield start, len(text)
