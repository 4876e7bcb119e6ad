"""The parties that the reports of several issuers name."""

import logging
from collections.abc import Sequence

from ..linking.strengths import Strength
from ..store.database import as_json
from .answers import EVIDENCE, FACT_COLUMNS, Answer, AnswerRow
from .identities import caution_about
from .paths import strength_of
from .stated import Stated, Statement

logger = logging.getLogger(__name__)

MOST_PARTIES = 100
_COLUMNS = ("name", "stock_code", "strength", "issuers", "issuer", *FACT_COLUMNS, "caution", *EVIDENCE)


def shared_parties(stated: Stated, limit: int | None = MOST_PARTIES, among: Sequence[int] | None = None) -> Answer:
    """The most strongly tied first. A row for each issuer, with the strongest fact that its reports state.

    `among` are the only issuers that count.
    """
    named = """AND number IN (SELECT node FROM reports CROSS JOIN mentions ON report = reports.id
        WHERE issuer IN (SELECT value FROM json_each(?2)) GROUP BY node HAVING count(DISTINCT issuer) > 1)"""
    query = f"""SELECT number FROM nodes WHERE issuers > 1 {"AND ?2 IS NOT NULL" if among is None else named}
        ORDER BY strength, issuers DESC, id LIMIT ?1"""
    parties = stated.nodes(stated.store.column(query, -1 if limit is None else limit, as_json(among)))
    if limit is not None and (total := stated.store.value("SELECT count(*) FROM nodes WHERE issuers > 1")) > limit:
        logger.warning("These are the first %d of %d shared parties. Raise the limit for more.", limit, total)
    rows = []
    for party in parties:
        best: dict[int, Statement] = {}
        for each in sorted(stated.about(party), key=lambda each: (strength_of(each), each.merit)):
            issuer = each.issuer or (each.other(party).is_issuer and each.other(party).number)
            if issuer and (among is None or issuer in among):
                best.setdefault(issuer, each)
        caution = caution_about(stated, party)
        rows += [
            AnswerRow.of_fact(
                [each],
                {"name": party, "issuer": stated.node(issuer)},
                strength=(Strength.NOMINEE if party.is_nominee else strength_of(each)).label,
                issuers=len(best),
                caution=caution,
            )
            for issuer, each in best.items()
            if issuer != party.number and len(best) > 1
        ]
    return Answer("shared_parties", "Parties that several issuers share", _COLUMNS, rows)
