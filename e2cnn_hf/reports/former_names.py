"""The registered names that a report says its issuer once had."""

import re
from collections.abc import Iterable, Iterator

from ..text.names import any_of, fold_in_place, leading_full_name, name_key, tidy

_WAS_CALLED = f'{any_of("原名 原名称 曾用名 原公司名称")}[为是：]*"?'
_RENAMED = re.compile('名称[已拟]?由原?(?:来的)?"?')
_TO = re.compile(f'"?(?:正式)?{any_of("变更为 更名为 更改为 改为")}"?')
_HINT = re.compile("原名|曾用名|原公司名|名[称稱].?由")


def former_names(sentences: Iterable[str], full_name: str | None) -> list[str]:
    if not full_name:
        return []
    names = (name for text in sentences if _HINT.search(text) for name in _names_in(tidy(text), full_name))
    return [name for name in dict.fromkeys(names) if name_key(name) != name_key(full_name)]


def _names_in(sentence: str, full_name: str) -> Iterator[str]:
    """Only where the sentence also has today's name in full, since 公司 may be any company here."""
    folded, own = fold_in_place(sentence), fold_in_place(full_name)
    for said in re.finditer(f"{re.escape(own)}(?:（[^（）]*）)?[，（]?{_WAS_CALLED}", folded):
        yield from filter(None, [leading_full_name(sentence[said.end() :])])
    for said in _RENAMED.finditer(folded):
        name = leading_full_name(sentence[said.end() :])
        if name and (to := _TO.match(folded, said.end() + len(name))) and folded.startswith(own, to.end()):
            yield name
