"""The profile of a company or a person: what the graph holds about it, by topic, for one year."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from ...reports.facts import FORMERLY_AT, IS_IN, MODEL, RUNS, WORKS_AT, Status
from ..linking.corrections import CORRECTION
from ..store.database import as_json
from . import topics
from .answers import EVIDENCE, FACT_COLUMNS, Answer, AnswerRow
from .identities import caution_about, merges_of, possible_matches
from .ownership import trace_owners
from .stated import Filing, Node, Stated, Statement
from .topics import Topic

if TYPE_CHECKING:
    import pandas

# These tables add to another's rows.
_SOURCES = {"officers": ("officers", "officer_pay")}


def default_year(filings: Sequence[Filing]) -> int | None:
    """Of the latest with tables, or else of the latest."""
    return next((each.year for each in filings if each.parts_read > 1), filings[0].year if filings else None)


class Section:
    """A part of a profile. As an attribute it is a DataFrame."""

    def __init__(self, answer: Callable[["Profile"], Answer] | Topic) -> None:
        self.answer = (lambda profile: profile.listing(answer)) if isinstance(answer, Topic) else answer

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, profile: "Profile | None", owner: type) -> "pandas.DataFrame":
        return self if profile is None else profile.answer(self.name).to_dataframe()


class Profile:
    """An issuer's is that of one `year`, by default the latest with tables. Anyone else's spans all, by default."""

    def __init__(self, stated: Stated, node: Node, year: int | None = None) -> None:
        self._stated, self.node = stated, node
        self.name, self.stock_code, self.type = node.name, node.stock_code, node.type
        self._all = stated.about(node)
        filings = stated.filings(node)
        stated_years = {each.year for each in self._all}
        self.years = sorted(filter(None, {each.year for each in filings} or stated_years))
        if year is not None and year not in stated_years.union(self.years):
            known = f" It has {', '.join(map(str, self.years))}." if self.years else ""
            raise ValueError(f"The graph has nothing of {year} about {self.name}.{known}")
        self.year = default_year(filings) if year is None else year
        self.filings = [each for each in filings if each.year == self.year]
        self._answers: dict[str, Answer] = {}

    @property
    def title(self) -> str:
        return " ".join(str(part) for part in (self.name, self.stock_code, self.year) if part)

    def __repr__(self) -> str:
        counts = ", ".join(f"{answer.name}: {len(answer.rows)}" for answer in self.answers() if answer.rows)
        return f"<{self.title} ({counts})>"

    def answer(self, name: str) -> Answer:
        if name not in self._answers:
            self._answers[name] = SECTIONS[name].answer(self)
        return self._answers[name]

    def answers(self) -> Iterator[Answer]:
        return map(self.answer, SECTIONS)

    def _is_of_the_year(self, statement: Statement) -> bool:
        return statement.year in (self.year, None) or self.year is None

    def filing_for(self, part: str) -> Filing | None:
        """Of the year's reports, the one that tells most of this part."""
        ranks = (Status.READ, Status.NOT_APPLICABLE, Status.PARTLY_READ, Status.UNREADABLE, Status.NOT_FOUND)
        return min(self.filings, key=lambda each: ranks.index(each.status(part)), default=None)

    def statements(self, topic: Topic) -> list[Statement]:
        found = [each for each in self._all if self._is_of_the_year(each) and topic.takes(each, self.node)]
        if topic is topics.ASSOCIATES and self.node.is_issuer:  # A listed subsidiary's own report calls it a holder.
            controlled = {
                (each.object, each.year) for each in self.statements(topics.SUBSIDIARIES) if each.source != MODEL
            }
            found = [
                each for each in found if each.source != "shareholders" or (each.object, each.year) not in controlled
            ]
        filing = self.filing_for(topic.part) if topic.part else None
        if not (topic.part and filing):
            return found
        sources = _SOURCES.get(topic.part, (topic.part,))
        own = [each for each in found if each.report == filing.number and each.source in sources]
        others = [each for each in found if each.issuer != self.node.number or each.source not in sources]
        if topic.is_closed and filing.is_whole(topic.part):
            # Another issuer may still state a stake that is too small for the top ten, or a seat on this board.
            is_control = topic in (topics.CONTROLLER, topics.PARENT)
            others = [x for x in others if x.source == CORRECTION or not (is_control or x.source == MODEL)]
        listed = {each.other(self.node) for each in own}
        return own + [each for each in others if each.other(self.node) not in listed]

    def listing(self, topic: Topic) -> Answer:
        statements = self.statements(topic)
        with_details = {each.other(self.node) for each in statements if each.source != MODEL}
        groups: dict[tuple[object, ...], list[Statement]] = {}
        for each in statements:
            values = vars(each) | each.attributes | topic.extra(each, self.node)
            if each.source != MODEL or each.other(self.node) not in with_details:
                year = each.year if "stake" in topic.columns and each.source != MODEL else None
                groups.setdefault((each.other(self.node), year, *map(values.get, topic.distinct)), []).append(each)
        best_first = [sorted(group, key=lambda each: each.merit) for group in groups.values()]
        rows = [
            AnswerRow.of(group, {"name": group[0].other(self.node)}, **topic.extra(group[0], self.node))
            for group in sorted(best_first, key=lambda group: (group[0].source == MODEL, -(group[0].year or 0)))
        ]
        return Answer(topic.name, topic.title, (*topic.columns, *EVIDENCE), rows)

    def _control(self) -> Answer:
        """A row without a name is the report's statement that there is none."""
        rows = []
        for topic in (topics.CONTROLLER, topics.PARENT):
            rows += self.listing(topic).rows
            filing = self.filing_for(topic.name)
            is_none = filing and filing.is_whole(topic.name) and filing.status(topic.name) is Status.NOT_APPLICABLE
            if filing and is_none and not self.statements(topic):
                outcome = filing.outcomes[topic.name]
                evidence = (filing.year, topic.name, filing.document, outcome.page, outcome.note)
                rows.append(AnswerRow({"role": topic.name, **dict(zip(EVIDENCE, evidence, strict=True))}))
        return Answer("control", "Control", ("role", "name", "stock_code", *EVIDENCE), rows)

    def _subsidiaries(self) -> Answer:
        answer = self.listing(topics.SUBSIDIARIES)
        details = self._stated_of(answer.rows, "source = 'subsidiary_details'")
        found = {(each.subject, each.document, each.predicate): each.object.name for each in details}
        for row in answer.rows:
            for column, predicate in (("place", IS_IN), ("business", RUNS)):
                row.values[column] = found.get((row.nodes["name"], row.values["document"], predicate))
        return answer

    def _posts(self) -> Answer:
        """A person has left a board whose later table no longer has them."""
        answer, statements = self.listing(topics.POSTS), {each.number: each for each in self._all}
        caution = caution_about(self._stated, self.node)
        for row in answer.rows:
            latest = statements[row.facts[0]]
            if latest.source in _SOURCES["officers"] and self._stated.is_superseded(latest, self.year):
                row.values["status"] = "former"
            row.values["caution"] = caution
        return answer

    def _stated_of(self, rows: Iterable[AnswerRow], condition: str) -> list[Statement]:
        """The year's facts whose subjects the rows name."""
        numbers = as_json(list({row.nodes["name"].number for row in rows}))
        found = self._stated.where(f"subject_node IN (SELECT value FROM json_each(?)) AND {condition}", numbers)
        return list(filter(self._is_of_the_year, found))

    def _other_seats(self) -> Answer:
        posts = self._stated_of(self.answer("officers").rows, f"predicate IN ('{WORKS_AT}', '{FORMERLY_AT}')")
        posts = [each for each in posts if each.object != self.node]
        in_tables = {(each.subject, each.object) for each in posts if each.source != MODEL}
        groups: dict[tuple[object, ...], list[Statement]] = {}
        for each in sorted(posts, key=lambda each: each.source == MODEL):
            # A biography's past posts are the person's story, and no seat.
            is_a_seat = each.source != MODEL or (
                (each.subject, each.object) not in in_tables and each.predicate == WORKS_AT
            )
            if is_a_seat:
                groups.setdefault((each.subject, each.object, each.predicate, each.attributes.get("post")), []).append(
                    each
                )
        rows = [
            AnswerRow.of(
                group, {"name": group[0].subject, "organisation": group[0].object}, **topics.tenure(group[0], self.node)
            )
            for group in groups.values()
        ]
        for row, group in zip(rows, groups.values(), strict=True):
            if all(each.issuer != self.node.number for each in group):
                row.values["caution"] = caution_about(self._stated, row.nodes["name"])
        columns = ("name", "organisation", *topics.POST_COLUMNS, "caution", *EVIDENCE)
        return Answer("other_seats", "Officers' other seats", columns, rows)

    def _other_facts(self) -> Answer:
        """What no section has: other kinds of fact, and what other issuers' reports of other years say."""
        answers = [self.answer(name) for name in SECTIONS if name != "other_facts"]
        used = {number for answer in answers for row in answer.rows for number in row.facts}
        said = {(each.subject, each.predicate, each.object) for each in self._all if each.number in used}
        groups: dict[tuple[object, ...], list[Statement]] = {}
        for each in sorted(self._all, key=lambda each: each.merit):
            fact = (each.subject, each.predicate, each.object)
            is_others = self.node.is_issuer and each.issuer != self.node.number
            if (is_others and not self._is_of_the_year(each)) or (self._is_of_the_year(each) and fact not in said):
                groups.setdefault((*fact, each.year), []).append(each)
        rows = [AnswerRow.of_fact(group, {}) for group in groups.values()]
        return Answer("other_facts", "Other facts", (*FACT_COLUMNS, *EVIDENCE), rows)

    def _unread(self) -> Answer:
        parts = dict.fromkeys(part for each in self.filings for part in each.outcomes)
        filings = ((part, self.filing_for(part)) for part in parts)
        rows = [
            AnswerRow(vars(filing.outcomes[part]) | {"year": filing.year, "document": filing.document})
            for part, filing in filings
            if filing and part in filing.outcomes and not filing.is_whole(part)
        ]
        if self.filings and not parts:
            note = "this report was added before tables were read. Name its file to `graph` again"
            rows = [
                AnswerRow({"part": "all tables", "status": "not read", "note": note} | vars(x)) for x in self.filings
            ]
        if self.node.is_issuer and not self.filings:
            note = "the graph has no report of its own for this year"
            rows = [AnswerRow({"part": "all tables", "status": "not read", "note": note, "year": self.year})]
        return Answer("unread", "Parts not read", ("part", "status", "note", "year", "document", "page"), rows)

    control = Section(_control)
    shareholders = Section(topics.SHAREHOLDERS)
    owners = Section(
        lambda self: trace_owners(self._stated, self.node, self.year, self.statements(topics.SHAREHOLDERS))
    )
    subsidiaries = Section(_subsidiaries)
    associates = Section(topics.ASSOCIATES)
    officers = Section(topics.OFFICERS)
    other_seats = Section(_other_seats)
    posts = Section(_posts)
    related_parties = Section(topics.RELATED_PARTIES)
    guarantees = Section(topics.GUARANTEES)
    deals = Section(topics.DEALS)
    auditor = Section(topics.AUDITOR)
    places = Section(topics.PLACES)
    businesses = Section(topics.BUSINESSES)
    products = Section(topics.PRODUCTS)
    partners = Section(topics.PARTNERS)
    other_facts = Section(_other_facts)
    merges = Section(lambda self: merges_of(self._stated, self.node))
    possible_matches = Section(lambda self: possible_matches(self._stated, self.node))
    unread = Section(_unread)


SECTIONS = {name: section for name, section in vars(Profile).items() if isinstance(section, Section)}
