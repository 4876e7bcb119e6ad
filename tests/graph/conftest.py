import pytest

from e2cnn_hf.reports.extraction import ReportFacts
from e2cnn_hf.reports.facts import Evidence, Fact, Named
from e2cnn_hf.reports.issuer import Issuer


@pytest.fixture
def report_facts():
    """What a report would give if each of its sentences were `subject，predicate，object。`"""

    def make(
        *facts,
        document="a",
        name="远航科技",
        full_name="远航科技股份有限公司",
        code="609999",
        year=2025,
        glossary=(),
        codes=(),
    ):
        stated = []
        for number, (subject, predicate, object_, *rest) in enumerate(facts, 1):
            start, kind = len(f"😀{subject}，{predicate}，"), "业务" if predicate == "开展" else "公司企业"
            ends = Named(subject, "公司企业", 1, 1 + len(subject)), Named(object_, kind, start, start + len(object_))
            evidence = Evidence(document, number, number, f"😀{subject}，{predicate}，{object_}。")
            stated.append(Fact(ends[0], predicate, ends[1], rest[0] if rest else 0.9, year, evidence))
        return ReportFacts(Issuer(full_name, [name] if name else [], code), year, dict(glossary), codes, stated)

    return make
