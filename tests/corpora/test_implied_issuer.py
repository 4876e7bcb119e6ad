"""Labels that say @ for the issuer, as FinReports' do."""

import pytest
import toy_corpus as toy

from e2cnn_hf import TripleMetric
from e2cnn_hf.corpora.checks import checked_records
from e2cnn_hf.corpora.loading import load_splits


def row(text, name="物流", **more):
    label = {"subject": "@", "subject_type": toy.COMPANY, "predicate": "开展", "object_type": toy.BUSINESS}
    return {"text": text, "spo_list": [label | {"object": name}], **more}


@pytest.fixture
def read(write_records):
    return lambda *rows: load_splits(str(write_records(rows)))["records"]


@pytest.mark.parametrize(
    ("text", "written", "start"),
    [
        ("发行人从事物流", "发行人", 0),
        ("本集團從事物流", "本集團", 0),
        ("本公司和蓝海公司从事物流", "本公司", 0),
        ("报告期公司从事物流", "公司", 3),
        ("通过子公司从事物流", "@", None),
        ("写信给a@b后从事物流", "@", None),
    ],
)
def test_it_is_placed_on_the_issuers_word_or_implied(read, text, written, start):
    [record] = read(row(text, issuer="远航"))
    assert [(t["subject"], t["subject_start"], t["object"]) for t in record["triples"]] == [(written, start, "物流")]
    assert all(entity["text"] for entity in record["entities"])


def test_a_label_may_differ_from_its_text_in_width(read):
    [record] = read(row("从事５Ｇ （通信）", "5g(通信)"))
    assert record["triples"][0]["object"] == "５Ｇ （通信）"


def test_the_pipelines_own_output_reads_back_and_scores_as_right(read):
    [record] = read(row("主要从事物流", issuer="远航"))
    found = [{**record["triples"][0], "subject": "远航"}]
    corrected = {"text": record["text"], "issuer": "远航", "triples": found}
    assert read(corrected)[0]["triples"] == checked_records([corrected], "")[0]["triples"] == record["triples"]
    assert TripleMetric().compute(predictions=[found], references=[record])["f1"] == 1


def test_a_model_learns_to_supply_it(read, new_model, new_trainer, tokenizer):
    implied = read(*(row(f"从事{business}。", business) for business in toy.BUSINESSES))
    trainer = new_trainer(new_model(), implied * 20 + toy.toy_records(80), tuning="full", num_train_epochs=12)
    trainer.train()
    assert trainer.evaluate(implied)["eval_f1"] == 1
    [found] = trainer.predict([{**implied[0], "issuer": "田野"}])
    assert [(t["subject"], t["subject_start"], t["subject_end"]) for t in found["triples"]] == [("田野", None, None)]
