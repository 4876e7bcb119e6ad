"""Made-up sentences in FinCorpus.CN's labels, with every kind of overlap."""

import random

from e2cnn_hf.corpora.records import make_record, placed_facts
from e2cnn_hf.text.triples import Mention, make_triple

COMPANIES = ["远航科技", "蓝海医药", "青松电子", "白鹭食品", "金桥能源", "tcm重工"]
BUSINESSES = ["芯片设计", "药品零售", "物流", "风力发电"]
PLACES = ["苏州", "杭州", "成都"]
COMPANY, BUSINESS, PLACE = "公司企业", "业务", "地域"


def labelled(text, *facts):
    """A record from facts (subject, subject type, predicate, object, object type), at first occurrences."""

    def mention(name, entity_type):
        return Mention(text.index(name), text.index(name) + len(name), entity_type)

    return make_record(text, text, [make_triple(text, mention(s, st), p, mention(o, ot)) for s, st, p, o, ot in facts])


def runs(company, business):
    return company, COMPANY, "开展", business, BUSINESS


def normal(a, x):
    return labelled(f"{a}从事{x}。", runs(a, x))


def single_entity_overlap(a, x, y):
    return labelled(f"{a}从事{x}和{y}。", runs(a, x), runs(a, y))


def entity_pair_overlap(a, b):
    return labelled(f"{a}入股并携手{b}。", (a, COMPANY, "投资", b, COMPANY), (a, COMPANY, "合作", b, COMPANY))


def nested(place, a):
    return labelled(f"{place}{a}已开业。", (place + a, COMPANY, "位于", place, PLACE))


def parallel(a, x, b, y):
    return labelled(f"{a}从事{x}，{b}从事{y}。", runs(a, x), runs(b, y))


def toy_records(count, seed=0, with_parallel=True):
    rng = random.Random(seed)
    records = []
    while len(records) < count:
        (a, b), (x, y) = rng.sample(COMPANIES, 2), rng.sample(BUSINESSES, 2)
        records += [normal(a, x), single_entity_overlap(b, x, y), entity_pair_overlap(a, b)]
        records += [nested(rng.choice(PLACES), a), labelled(f"{b}今年业绩平稳。")]
        records += [parallel(a, x, b, y)] * with_parallel
    return records[:count]


def document(records):
    """The records as one long text."""
    text, triples = "".join(record["text"] for record in records), []
    start = 0
    for record in records:
        triples += [make_triple(text, s.moved(start), r, o.moved(start)) for s, r, o in placed_facts(record)]
        start += len(record["text"])
    return make_record("document", text, triples)


def facts(triples):
    return {(triple["subject"], triple["predicate"], triple["object"]) for triple in triples}
