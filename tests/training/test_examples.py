import random

import pytest
import toy_corpus as toy
from transformers import TrainerCallback

from e2cnn_hf.corpora.checks import checked_records
from e2cnn_hf.corpora.cutting import cut_record
from e2cnn_hf.corpora.placing import Label, place_triples
from e2cnn_hf.corpora.records import make_record
from e2cnn_hf.model.vocabulary import CharacterVocabulary
from e2cnn_hf.text.folding import fold
from e2cnn_hf.text.triples import Mention, make_triple
from e2cnn_hf.training.augmentation import augment
from e2cnn_hf.training.collator import ExampleCollator
from e2cnn_hf.training.examples import make_examples
from e2cnn_hf.training.holding_out import hold_out
from e2cnn_hf.training.reach import out_of_reach
from e2cnn_hf.training.runs import default_epochs


def test_labels_skip_whitespace_and_excuse_a_names_repeats(new_model, tokenizer):
    config = new_model(reading="sentences").config
    record = toy.labelled(" 远航 从事物流，远航", toy.runs("远航", "物流"))
    batch = ExampleCollator(config)(make_examples([record], CharacterVocabulary(tokenizer), config))
    assert batch["subject_labels"][0].T.tolist() == [
        [-100, 1, 0, 0, 0, 0, 0, 0, -100, 0, -100],
        [-100, 0, 1, 0, 0, 0, 0, 0, 0, -100, -100],
    ]
    assert batch["span_labels"][0].nonzero().tolist() == [[1, 1], [5, 1], [8, 1]]
    assert batch["span_labels"][0, 8, 1] == -100
    relation = config.relations.index("开展")
    assert (batch["object_labels"][0, 0] == 1).nonzero().tolist() == [[5, relation, 0], [6, relation, 1]]


def test_an_implied_issuer_is_learnt_on_its_token_and_a_bystander_gets_no_object(new_model, tokenizer):
    config, labels = new_model().config, [Label("@", toy.COMPANY, "开展", "物流", toy.BUSINESS)]
    implied, bystanding = (
        make_record("", text, place_triples(text, labels), mentions)
        for text, mentions in [("从事物流", []), ("蓝海、本公司从事物流", [Mention(0, 2, toy.COMPANY)])]
    )
    first, second = make_examples([implied, bystanding], CharacterVocabulary(tokenizer), config)
    relation = config.relations.index("开展")
    assert (first.objects, first.bystanders) == ({(1, 1): {(relation, (4, 5))}}, [])
    assert (second.objects, second.bystanders) == ({(5, 7): {(relation, (10, 11))}}, [(2, 3)])
    batch = ExampleCollator(config)([second])
    assert batch["subjects"][0].tolist() == [[5, 7], [2, 3]]
    assert batch["object_labels"][0, 1, 1:-1].unique().tolist() == [0]
    plain = new_model(reading="sentences").config
    assert list(out_of_reach([implied], plain, "Triples", "lost").counts()) == [
        "Triples that leave the issuer out, which this model cannot supply (lost)"
    ]


def test_each_epoch_has_its_own_augmentation(new_model, new_trainer):
    class Watcher(TrainerCallback):
        def on_epoch_end(self, *args, **kwargs):
            seen.append([example.input_ids for example in trainer.train_dataset.examples])

    seen, records = [], toy.toy_records(60)
    trainer = new_trainer(new_model(), records, callbacks=[Watcher()], augment=True, num_train_epochs=2)
    trainer.train()
    assert len(seen[0]) == len(seen[1]) > len(records)
    assert seen[0][: len(records)] == seen[1][: len(records)]
    assert seen[0] != seen[1]


def test_triples_that_cannot_be_learnt_are_counted_by_cause(new_model):
    unplaced = toy.normal("甲", "物流")
    unplaced["triples"][0] |= {"object_start": None, "object_end": None}
    records = [unplaced, toy.normal("甲", "长" * 13), toy.labelled("甲很好。另外从事物流。", toy.runs("甲", "物流"))]
    lost = out_of_reach([*records, *toy.toy_records(6)], new_model().config, "Triples", "lost")
    assert lost.counts() == {
        "Triples that have no place in their text (lost)": 1,
        "Triples that have a name of over 12 characters (lost)": 1,
        "Triples that reach across sentences or windows (lost)": 1,
    }


@pytest.mark.parametrize("seed", range(20))
def test_every_triple_of_a_long_document_is_either_learnt_or_reported(new_model, tokenizer, seed):
    rng = random.Random(seed)
    text = "".join(rng.choices("远航科技从事物流， \n。", weights=[10] * 10 + [2, 1], k=600))
    triples = []
    for start in rng.sample(range(0, 500, 5), 30):
        other = start + rng.randrange(3, 90)
        subject, object_ = Mention(start, start + 3, toy.COMPANY), Mention(other, other + 3, toy.BUSINESS)
        triples.append(make_triple(text, subject, "开展", object_))
    record = make_record("long", text, [t for t in triples if t["subject"].strip() and t["object"].strip()])
    config, vocabulary = new_model().config, CharacterVocabulary(tokenizer)
    for triple in record["triples"]:
        alone = [{**record, "triples": [triple]}]
        is_learnt = any(example.objects for example in make_examples(alone, vocabulary, config))
        assert is_learnt != bool(out_of_reach(alone, config, "Triples", "lost").counts())

    passages = checked_records(cut_record(record), "passages")
    assert fold("".join(passage["text"] for passage in passages)) == fold(text)
    assert sorted(t["object"] for p in passages for t in p["triples"]) == sorted(t["object"] for t in record["triples"])
    assert sum(len(passage["entities"]) for passage in passages) == len(record["entities"])


def test_augmentation_joins_clauses_without_crossing_their_facts():
    records = toy.toy_records(200, with_parallel=False)
    made = checked_records(augment(records, seed=0), "augmented")
    assert any(triple["subject"] == "公司" for record in made for triple in record["triples"])
    made = [record for record in made if not record["id"].startswith("reworded")]
    joined = [record for record in made if record["id"].startswith("parallel")]
    assert len(joined) >= 5
    for record in joined:
        assert len({triple["subject"] for triple in record["triples"]}) > 1
        for triple in record["triples"]:
            assert not {"，", "；"} & set(record["text"][triple["subject_start"] : triple["object_end"]])
    factless = [record["text"] for record in made if not record["triples"]]
    stating = [record for record in made if record["triples"] and record not in joined]
    assert len(factless) == len(stating) > 0  # or else a lone clause would seem never to state a fact
    assert all(text.endswith("今年业绩平稳。") for text in factless)
    assert augment(records, seed=0) == augment(records, seed=0) != augment(records, seed=1)


def test_no_held_out_text_is_trained_on():
    records = toy.toy_records(100) * 2
    train, validation = hold_out(records, seed=0)
    assert validation
    assert len(train) + len(validation) == len(records)
    assert not {record["text"] for record in train} & {record["text"] for record in validation}


def test_a_few_documents_give_up_sentences_and_keep_every_relation():
    sentences = [toy.normal(a, x) for a in toy.COMPANIES for x in toy.BUSINESSES] + [toy.nested("苏州", "甲")]
    for seed in range(30):
        train, validation = hold_out([toy.document(sentences)], seed)
        assert (len(train), len(validation)) == (23, 2)
        assert {triple["predicate"] for record in train for triple in record["triples"]} == {"开展", "位于"}
    assert hold_out(sentences[-2:], 0) == (sentences[-2:], [])


def test_no_held_out_issuer_is_trained_on():
    def filing(issuer):
        own = [toy.normal(f"{issuer}{number}厂", "物流") for number in range(10)]
        return [{**record, "issuer": issuer} for record in [*own, toy.labelled("不适用。")]]

    records = [record for issuer in toy.COMPANIES for record in filing(issuer)]
    for seed in range(10):
        train, validation = hold_out(records, seed)
        assert (len(train), len(validation)) == (55, 10)
        for key in ("issuer", "text"):
            assert not {record[key] for record in train} & {record[key] for record in validation}
    # Of two issuers, neither can be spared.
    assert 0 < len(hold_out(records[:22], 0)[1]) < 4


def test_a_small_corpus_gets_more_epochs():
    assert [default_epochs(toy.toy_records(count)) for count in (5, 200, 5000)] == [100, 20, 4]
    assert default_epochs(toy.toy_records(200), is_trained=True) == 5
    assert default_epochs([toy.document(toy.toy_records(200))]) == 20
