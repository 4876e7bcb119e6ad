import pytest
import toy_corpus as toy

from e2cnn_hf import TripleMetric
from e2cnn_hf.scoring.overlap import overlap_kinds


def triples(*facts):
    return [dict(zip(("subject", "predicate", "object"), fact.split("|"), strict=True)) for fact in facts]


def test_micro_scores_over_sets_with_case_and_whitespace_folded():
    scores = TripleMetric().compute(
        predictions=[triples("S T甲|开展|物流", "st甲|开展|物流", "甲|合作|乙"), triples("丙|开展|物流"), []],
        references=[triples("st甲|开展|物流", "乙|合作|甲"), [], triples("丙|开展|物流", "丙|位于|苏州")],
    )
    assert [scores[key] for key in ("precision", "recall", "f1", "support")] == pytest.approx([1 / 3, 1 / 4, 2 / 7, 4])
    assert {name: figures["f1"] for name, figures in scores["by_relation"].items()} == {
        "位于": 0,
        "合作": 0,
        "开展": 0.5,
    }
    assert scores["by_overlap"]["normal"] == {"precision": 0.5, "recall": 0.5, "f1": 0.5, "support": 2}
    assert scores["by_overlap"]["seo"] == {"precision": 0, "recall": 0, "f1": 0, "support": 2}
    assert scores["entities"]["support"] == 0


@pytest.mark.parametrize(
    ("gold", "kinds"),
    [
        ([], set()),
        (toy.parallel("甲", "物流", "乙", "发电")["triples"], {"normal"}),
        (toy.normal("甲", "物流")["triples"] * 2, {"normal"}),
        (toy.single_entity_overlap("甲", "物流", "发电")["triples"], {"seo"}),
        (toy.entity_pair_overlap("甲", "乙")["triples"], {"epo"}),
        (toy.nested("苏州", "甲")["triples"], {"nested"}),
        (toy.normal("甲", "甲物流")["triples"], {"normal"}),
        (triples("甲|合作|乙", "乙|合作|甲", "甲|位于|苏州"), {"epo", "seo"}),
        (triples("苏州甲|位于|苏州"), {"nested"}),
    ],
)
def test_overlap_kinds(gold, kinds):
    assert overlap_kinds(gold) == kinds


def test_entities_count_by_name_and_type():
    gold = toy.normal("甲", "物流")
    entities = [{"text": "甲", "type": toy.COMPANY, "start": 7, "end": 8}, {"text": "物流", "type": toy.PLACE}]
    scores = TripleMetric().compute(predictions=[{"entities": entities, "triples": []}], references=[gold])
    assert scores["entities"]["f1"] == 0.5


def test_pipeline_output_goes_straight_in(extract):
    records = toy.toy_records(12)
    metric = TripleMetric()
    metric.add(prediction=extract(records[0]["text"]), reference=records[0]["triples"])
    metric.add_batch(predictions=extract([r["text"] for r in records], return_entities=True), references=records)
    scores = metric.compute()
    assert (scores["f1"], scores["support"]) == (1, 1 + sum(len(record["triples"]) for record in records))


@pytest.mark.parametrize(
    ("predictions", "message"), [([[], []], "2 predictions for 1"), ([[("甲", "合作", "乙")]], "list of dicts")]
)
def test_wrong_input(predictions, message):
    with pytest.raises(ValueError, match=message):
        TripleMetric().compute(predictions=predictions, references=[[]])
