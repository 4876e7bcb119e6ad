from e2cnn_hf.reports.extraction import extract_facts
from e2cnn_hf.reports.issuer import Issuer
from e2cnn_hf.reports.prose import Sentence
from e2cnn_hf.reports.report import Report
from e2cnn_hf.text.triples import Mention, make_triple


class IssuerRuns:
    """Takes a passage's first two characters for the issuer, and says that it runs the two before the full stop."""

    def worth_reading(self, passages):
        return [passage for passage in passages if "从事" in passage]

    def triples(self, passages, issuer):
        for text in passages:
            business = Mention(len(text) - 3, len(text) - 1, "业务")
            yield [make_triple(text, Mention(0, 2, "公司企业"), "开展", business) | {"subject": issuer, "score": 0.9}]


def subjects(issuer, glossary):
    passages = [Sentence(text, 1, None) for text in ("公司从事物流。", "今年业绩平稳。", "集团从事采矿。")]
    found = extract_facts(IssuerRuns(), Report(passages, issuer, 2025, glossary, passages), "a.pdf", lambda share: None)
    return [(fact.subject.name, fact.evidence.sentence_number) for fact in found.facts]


def test_a_word_for_the_issuer_that_the_report_defines_as_another_company_is_that_company():
    glossary = {"公司": "远航科技股份有限公司", "集团": "远航控股集团有限公司"}
    assert subjects(Issuer(glossary["公司"], ["远航科技"]), glossary) == [("远航科技", 1), ("远航控股集团有限公司", 3)]


def test_facts_about_an_unnamed_issuer_are_kept():
    assert subjects(Issuer(), {}) == [("公司", 1), ("公司", 3)]
