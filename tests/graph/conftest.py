import pytest


@pytest.fixture
def report_facts():
    """What a report would give if each of its sentences were `subject，predicate，object。`"""

    def make(
        *facts, name="远航科技", full_name="远航科技股份有限公司", code="609999", year=2025, glossary=(), codes=()
    ):
        triples = []
        for number, (subject, predicate, object_, *rest) in enumerate(facts, 1):
            start = len(f"😀{subject}，{predicate}，")
            triple = {
                "subject": subject,
                "subject_type": "公司企业",
                "subject_start": 1,
                "subject_end": 1 + len(subject),
            }
            triple |= {
                "predicate": predicate,
                "object": object_,
                "object_start": start,
                "object_end": start + len(object_),
            }
            triple |= {"object_type": "业务" if predicate == "开展" else "公司企业", "score": rest[0] if rest else 0.9}
            triples.append(
                triple
                | {"page": number, "sentence_number": number, "sentence": f"😀{subject}，{predicate}，{object_}。"}
            )
        issuer = {"full_name": full_name, "short_names": [name] if name else [], "stock_code": code}
        return {"issuer": issuer, "year": year, "glossary": dict(glossary), "stock_codes": codes, "triples": triples}

    return make
