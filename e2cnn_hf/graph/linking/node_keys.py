"""What each name means within one issuer's reports: its key, and the ties from that to other keys."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...reports.facts import PERSON_TYPE, PLACE_TYPE
from ...reports.report_facts import ReportFacts
from ...text.issuer_words import ISSUER_TYPE
from ...text.names import ends_with_name, is_generic, is_issuer_word, name_key, tidy, without_its_own
from .registered_names import company_key, owner_of_account, without_legal_form
from .ties import Reason, Tie, stock_key

# A registered name is a company's, whichever of these the model took it for.
_CORPUS_TYPES = (PERSON_TYPE, PLACE_TYPE, "业务", "行业", "产品")
_SECOND_NAME = re.compile(r"(.{2,})\((.{2,})\)")
# Of the names of one node, the best is shown. The lowest are not even among its aliases.
UNSHOWN, ALIAS, REGISTERED, ISSUERS_OWN = range(4)


class Meaning(NamedTuple):
    """`key` is empty for a word such as 子公司, which names nobody."""

    key: str
    name: str
    type: str
    rank: int = ALIAS


def issuer_meaning(document: str, report: ReportFacts) -> Meaning:
    issuer = report.issuer
    name = issuer.full_name or issuer.name or f"公司（{document}）"
    own = issuer.full_name and (company_key(issuer.full_name) or f"company:{name_key(issuer.full_name)}")
    fallback = (
        stock_key(issuer.stock_code) if issuer.stock_code else f"issuer:{name_key(issuer.name or '') or document}"
    )
    return Meaning(own or fallback, name, ISSUER_TYPE, ISSUERS_OWN if issuer.full_name else ALIAS)


def issuer_ties(document: str, report: ReportFacts) -> list[Tie]:
    key, code = issuer_meaning(document, report).key, report.issuer.stock_code
    ties = [Tie(key, stock_key(code), Reason.ISSUER, document)] if code else []
    former = filter(None, map(company_key, report.former_names))
    return ties + [Tie(other, key, Reason.FORMER_NAME, document) for other in former]


class FamilyNames:
    """Gathers `ties`, the names that each document gives beside its facts' as `added`, and the issuer's as `own`."""

    def __init__(self, family: str, reports: Mapping[str, ReportFacts], in_tables: set[tuple[str, str]]) -> None:
        self.family, self.reports = family, reports
        self.ties: dict[tuple[str, str], Tie] = {}
        self.added: dict[str, set[Meaning]] = {document: set() for document in reports}
        self.own: set[Meaning] = set()
        self._issuers = {document: issuer_meaning(document, report) for document, report in reports.items()}
        self._definitions = {document: self._defined_in(document) for document in reports}
        self._codes = {
            document: [(name_key(words), code) for words, code in report.stock_codes]
            for document, report in reports.items()
        }
        # By short name, the first document that gives it each meaning.
        self._meanings: dict[str, dict[str, str]] = {}
        for document, definitions in self._definitions.items():
            for short, meaning in definitions.items():
                self._meanings.setdefault(short, {}).setdefault(self._thing(meaning), document)
        once = {
            name_key(name) for each in reports.values() for name in (each.issuer.full_name or "", *each.former_names)
        }
        # A subsidiary or a holder may take over the name that the issuer has given up.
        self._taken_over = {(document, key) for document, key in in_tables if key in once}
        self._short_keys: dict[str, str] = {}
        self._registered: dict[str, set[str]] = {}
        for document in reports:
            self._add_issuer(document)

    def _defined_in(self, document: str) -> dict[str, Meaning]:
        report = self.reports[document]
        defined = {
            name_key(short): Meaning(
                company_key(full) or self._short_key(name_key(full)), full, ISSUER_TYPE, REGISTERED
            )
            for short, full in report.glossary.items()
        }
        return defined | {name_key(name): self._issuers[document] for name in report.issuer.short_names}

    def _thing(self, meaning: Meaning) -> str:
        """An issuer is one thing under all its names."""
        return self.family if any(meaning.key == issuer.key for issuer in self._issuers.values()) else meaning.key

    def _short_key(self, key: str, scope: str = "") -> str:
        return f"short:{self.family}{scope}:{key}"

    def _add_issuer(self, document: str) -> None:
        report, issuer = self.reports[document], self._issuers[document]
        for tie in issuer_ties(document, report):
            self._tie(tie)
        former = (name for name in report.former_names if (document, name_key(name)) not in self._taken_over)
        names = (*report.issuer.short_names, *former)
        own = {issuer, *(self.meaning(document, name, ISSUER_TYPE)._replace(rank=ALIAS) for name in names)}
        if code := report.issuer.stock_code:
            own.add(Meaning(stock_key(code), code, ISSUER_TYPE, UNSHOWN))
        self.own |= own
        self.added[document] |= own
        self._note_registered(issuer.key)

    def _tie(self, tie: Tie) -> None:
        known = self.ties.get(tie[:2])
        if tie.key != tie.other and (known is None or tie.reason < known.reason):
            self.ties[tie[:2]] = tie

    def _note_registered(self, key: str) -> None:
        if key.startswith("company:"):
            self._registered.setdefault(without_legal_form(key), set()).add(key)

    def meaning(self, document: str, written: str, entity_type: str) -> Meaning:
        name = tidy(owner_of_account(without_its_own(written)) if entity_type == ISSUER_TYPE else written)
        key, issuer = name_key(name), self._issuers[document]
        defined = self._definitions[document].get(key)
        if is_issuer_word(name) or key == self.reports[document].issuer.stock_code:
            return issuer._replace(name=name, rank=UNSHOWN)
        if is_generic(name) and (defined or entity_type in (ISSUER_TYPE, PERSON_TYPE)):
            self.added[document].update(filter(None, [defined]))
            return Meaning(defined.key if defined else "", name, ISSUER_TYPE, UNSHOWN)
        if (document, key) in self._taken_over and key != name_key(issuer.name):
            return Meaning(self._short_key(key), name, ISSUER_TYPE)
        registered = issuer.key if key == name_key(issuer.name) else company_key(name)
        if registered or key in self._meanings or entity_type == ISSUER_TYPE:
            kind = ISSUER_TYPE if entity_type in _CORPUS_TYPES else entity_type
            own = self._of_a_company(document, key, registered)
            self._tie_to_code(document, key, own)
            return Meaning(own, name, kind, REGISTERED if registered else ALIAS)
        if entity_type == PERSON_TYPE:
            return Meaning(self._of_a_person(document, key), name, entity_type)
        # Without its type: the model may call one thing a product here and a business there.
        is_city = entity_type == PLACE_TYPE and len(key) > 2
        return Meaning(f"term:{key.removesuffix('市') if is_city else key}", name, entity_type)

    def _of_a_company(self, document: str, key: str, registered: str | None) -> str:
        """A short name holds in all the issuer's reports, unless they give it different meanings."""
        meanings = self._meanings.get(key, {})
        own = registered or self._short_key(key, f"/{document}" if len(meanings) > 1 else "")
        self._note_registered(own)
        source = document if key in self._definitions[document] else None
        if source is None and len(meanings) == 1 and not registered:
            [source] = meanings.values()
        if source is not None:
            defined = self._definitions[source][key]
            is_issuers = defined is self._issuers[source]
            reason = Reason.OTHER_YEAR if source != document else Reason.ISSUER if is_issuers else Reason.DEFINED
            self._tie(Tie(own, defined.key, reason, source))
            self.added[source].add(defined)
            self._note_registered(defined.key)
            self._tie_to_code(document, name_key(defined.name), defined.key)
        elif not registered:
            self._short_keys[key] = own
        return own

    def _tie_to_code(self, document: str, name: str, key: str) -> None:
        codes = {code for words, code in self._codes[document] if ends_with_name(words, name)}
        for code in codes if len(codes) == 1 else ():
            self._tie(Tie(key, stock_key(code), Reason.CODE, document))
            self.added[document].add(Meaning(stock_key(code), code, ISSUER_TYPE, UNSHOWN))

    def _of_a_person(self, document: str, key: str) -> str:
        """Many people share a name, so it holds only for this issuer. YU WANG（王瑀） is each of the two."""
        own = f"person:{self.family}:{key}"
        if both := _SECOND_NAME.fullmatch(key):
            for name in both.groups():
                self._tie(Tie(f"person:{self.family}:{name}", own, Reason.SECOND_NAME, document))
        return own

    def all_ties(self) -> Iterable[Tie]:
        """Once every name has been asked for."""
        for name, key in self._short_keys.items():
            if len(fitting := self._registered.get(name, ())) == 1:
                self._tie(Tie(key, min(fitting), Reason.WITHOUT_FORM))
        return self.ties.values()
