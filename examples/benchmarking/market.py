"""A made-up year of the whole market: reports whose facts are shared between issuers as real ones are."""

import random
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from e2cnn_hf.graph.folder import GraphFolder
from e2cnn_hf.graph.store.saved_reports import Stamp, add_report
from e2cnn_hf.reports import facts
from e2cnn_hf.reports.facts import Attributes, Evidence, Fact, Named, Outcome, Status
from e2cnn_hf.reports.issuer import Issuer
from e2cnn_hf.reports.report_facts import ReportFacts
from e2cnn_hf.reports.tables.standard import PARTS

FACTS = 300
YEAR = 2025
_CITIES = "北京 上海 深圳 苏州 杭州 成都 武汉 西安 南京 青岛".split()
_SYLLABLES = "远航青松蓝海白鹭金桥华泰恒信瑞丰鼎盛宏达嘉禾天成新源永安康宁正德明辉中联东升南山北辰西岭云峰"
_SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗"
_NOMINEES = ("香港中央结算有限公司", "中国证券金融股份有限公司")
_COMPANY = "公司企业"


def brand(number: int) -> str:
    """Each number has its own."""
    return "".join(_SYLLABLES[number // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(4))


def issuer_name(number: int) -> str:
    return f"{_CITIES[number % len(_CITIES)]}{brand(number)}股份有限公司"


def generated_report(number: int, issuers: int) -> tuple[Stamp, ReportFacts]:
    document = f"{600000 + number}_{YEAR}.pdf"
    glossary = {f"{brand(number)}{n}号": f"{brand(number)}第{n}制造有限公司" for n in range(20)}
    stated = [
        Fact(subject, predicate, object_, 1.0, YEAR, Evidence(document, n // 2 + 1, n, sentence), source, attributes)
        for n, (source, subject, predicate, object_, attributes) in enumerate(_rows(number, issuers, list(glossary)))
        for sentence in [f"名称：{subject.name}；对方：{object_.name}；" + "本期发生额：1,234,567.00；" * 3]
    ]
    issuer = Issuer(issuer_name(number), [brand(number)], str(600000 + number), brand(number))
    outcomes = [Outcome(part.source, Status.READ, 1, 1) for part in PARTS if part.completes is None]
    return Stamp(document, document, document), ReportFacts(issuer, YEAR, glossary, [], stated[:FACTS], outcomes)


def _rows(number: int, issuers: int, short_names: list[str]) -> Iterator[tuple[str, Named, str, Named, Attributes]]:
    rng, own, none = random.Random(number), Named(brand(number), _COMPANY), Attributes()

    def company(name: str) -> Named:
        return Named(name, _COMPANY)

    def another_issuer() -> Named:
        return company(issuer_name(rng.randrange(issuers)))

    def outsider() -> Named:
        return company(f"{brand(rng.randrange(20 * issuers))}贸易有限公司")

    group = company(f"{brand(number // 5)}控股集团有限公司")
    controller = company("国务院国有资产监督管理委员会") if number % 12 == 0 else group
    yield "controller", controller, facts.CONTROLS, own, none
    yield "parent", group, facts.OWNS, own, none
    funds = [company(f"中国银行股份有限公司－{brand(rng.randrange(300))}混合型证券投资基金") for _ in range(4)]
    holders = [group, *(another_issuer() for _ in range(3)), *map(company, _NOMINEES), *funds]
    for place, holder in enumerate(holders, 1):
        yield "shareholders", holder, facts.INVESTS_IN, own, Attributes(stake=round(30 / place, 2))
    yield "auditor", company(f"{brand(number % 40)}会计师事务所（特殊普通合伙）"), facts.AUDITS, own, none
    for _ in range(20):
        person = Named(rng.choice(_SURNAMES) + brand(rng.randrange(1500))[:2], facts.PERSON_TYPE)
        yield "officers", person, facts.WORKS_AT, own, Attributes(post="董事", sex="男", age=rng.randrange(35, 70))
        for employer in (another_issuer(), outsider()):
            yield "posts", person, facts.WORKS_AT, employer, Attributes(post="独立董事")
    for name in (*short_names, *(f"{brand(number)}第{n}销售有限公司" for n in range(20))):
        yield "subsidiaries", own, facts.OWNS, company(name), Attributes(stake=100)
        yield "subsidiary_details", company(name), facts.IS_IN, Named(rng.choice(_CITIES), facts.PLACE_TYPE), none
    for _ in range(5):
        yield "associates", own, facts.INVESTS_IN, outsider(), Attributes(stake=20)
    for party in (outsider() for _ in range(35)):
        yield "related_parties", party, facts.RELATED_TO, own, Attributes(relationship="同一控制")
        yield "related_deals", own, facts.DEALS_WITH, party, Attributes(amount=1234567, direction="sale")
    for _ in range(FACTS):
        yield facts.MODEL, own, facts.RUNS, Named(f"{brand(rng.randrange(3000))}加工", facts.BUSINESS_TYPE), none


def build_market(folder: Path, issuers: int) -> None:
    with closing(GraphFolder.to_change(folder)) as graph, graph.changing() as members:
        for number in range(issuers):
            add_report(graph.store, *generated_report(number, issuers))
        members.has_changed = True
