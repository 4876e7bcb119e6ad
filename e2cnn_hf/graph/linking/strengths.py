"""How much a link between two parties says."""

import re
from enum import IntEnum

from ...reports.facts import AUDITS, CONTROLS, FORMERLY_AT, INVESTS_IN, OWNS, WORKS_AT
from ...text.names import any_of, name_key


class Strength(IntEnum):
    """Strongest first."""

    CONTROL = 0
    HOLDING = 1
    PEOPLE = 2
    DEALS = 3
    AUDITOR = 4
    SAME_NAME = 5
    NOMINEE = 6

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


# Any other predicate between two parties counts as a deal.
STRENGTHS = {
    CONTROLS: Strength.CONTROL,
    OWNS: Strength.CONTROL,
    INVESTS_IN: Strength.HOLDING,
    WORKS_AT: Strength.PEOPLE,
    FORMERLY_AT: Strength.PEOPLE,
    AUDITS: Strength.AUDITOR,
}
STRENGTH_IN_SQL = "CASE predicate {} ELSE {} END".format(
    " ".join(f"WHEN '{predicate}' THEN {strength}" for predicate, strength in STRENGTHS.items()), Strength.DEALS
)

# They hold shares for others, or in the whole market, as the largest qualified foreign investors do.
_NOMINEE = re.compile(
    any_of("""
        香港中央结算 hkscc 中国证券金融 证金公司 中央汇金资产管理 社保基金 社会保障基金 基本养老保险基金 证券投资基金
        指数基金 指数型 中证金融资产管理计划 保险产品 -传统- -分红- 担保证券账户 qfii
        ubsag morganstanley&co j.p.morgansecurities merrilllynchinternational barclaysbank 高盛国际 阿布达比投资局
        科威特政府投资局
    """)
    + "|etf(?![a-z])"
)


def is_nominee(name: str) -> bool:
    return bool(_NOMINEE.search(name_key(name)))
