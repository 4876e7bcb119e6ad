"""Traditional characters as simplified ones. A published model gets a table in this module's place."""

from functools import cache

from opencc import OpenCC


def simplified(character: str) -> str:
    return _converter().convert(character)


@cache
def _converter() -> OpenCC:
    return OpenCC("t2s")
