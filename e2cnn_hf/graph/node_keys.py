"""Which thing a name stands for, within the report that uses it."""

from typing import NamedTuple

from ..reports.extraction import ReportFacts
from ..reports.stock_codes import MAINLAND_DIGITS
from ..text.issuer_words import ISSUER_TYPE
from ..text.names import is_full_name, is_generic, is_issuer_word, name_key, tidy

PERSON_TYPE = "人员"
# A registered name is a company's, whichever of these the model took it for.
_CORPUS_TYPES = (PERSON_TYPE, "地域", "业务", "行业", "产品")
# A shorter name may be only the end of the name that a code was given for.
_SHORTEST_NAME_WITH_CODE = 4


class Identity(NamedTuple):
    """Two mentions are one node if they share any of `keys`. `alias` is how this one was written."""

    keys: tuple[str, ...]
    name: str
    type: str
    alias: str | None = None


def _stock_key(code: str) -> str:
    """Hong Kong prints one code as 328, 0328 and 00328."""
    return f"stock:{code if len(code) == MAINLAND_DIGITS else code.lstrip('0')}"


class ReportNames:
    def __init__(self, document: str, facts: ReportFacts) -> None:
        self.document = document
        self._glossary = {name_key(short): full for short, full in facts.glossary.items()}
        self._codes = [(name_key(words), code) for words, code in facts.stock_codes]
        self._found = facts.issuer
        name = self._found.full_name or self._found.name
        keys = [_stock_key(self._found.stock_code)] if self._found.stock_code else []
        keys += [self._company_key(name)] if name else []
        self.issuer = Identity(tuple(keys) or (f"issuer:{document}",), name or f"公司（{document}）", ISSUER_TYPE)
        self.issuer_names = [*self._found.short_names, *filter(None, [self._found.full_name])]

    def identify(self, written: str, entity_type: str) -> Identity | None:
        """`None` for a word such as 子公司, which names nobody."""
        name = tidy(written)
        full = self._glossary.get(name_key(name), name)
        if is_issuer_word(name) or self._found.is_called(name) or self._found.is_called(full):
            return self.issuer._replace(alias=None if is_generic(name) else name)
        if full != name or is_full_name(name) or entity_type == ISSUER_TYPE:
            if is_generic(full):
                return None
            codes = {code for words, code in self._codes if words.endswith((name_key(name), name_key(full)))}
            keys = [_stock_key(code) for code in codes if len(codes) == 1 and len(name) >= _SHORTEST_NAME_WITH_CODE]
            kind = ISSUER_TYPE if entity_type in _CORPUS_TYPES else entity_type
            return Identity((*keys, self._company_key(full)), full, kind, None if is_generic(name) else name)
        if entity_type == PERSON_TYPE:  # Many people share a name.
            return Identity((f"person:{self.issuer.keys[0]}:{name_key(name)}",), name, entity_type)
        # Without its type: the model may call one thing a product here and a business there.
        return Identity((f"term:{name_key(name)}",), name, entity_type)

    def _company_key(self, name: str) -> str:
        return f"company:{name_key(name)}" if is_full_name(name) else f"short:{self.document}:{name_key(name)}"
