import toy_corpus as toy

from e2cnn_hf.corpora.checks import checked_records
from e2cnn_hf.model.characters import CharacterVocabulary
from e2cnn_hf.training.augmentation import augment
from e2cnn_hf.training.collator import ExampleCollator
from e2cnn_hf.training.examples import make_examples
from e2cnn_hf.training.runs import default_epochs, hold_out


def test_labels_skip_whitespace_and_excuse_a_names_repeats(new_model, tokenizer):
    config = new_model().config
    record = toy.labelled(" 远航 从事物流，远航", toy.runs("远航", "物流"))
    batch = ExampleCollator(config)(make_examples([record], CharacterVocabulary(tokenizer), config)[0])
    assert batch["subject_labels"][0].T.tolist() == [
        [-100, 1, 0, 0, 0, 0, 0, 0, -100, 0, -100],
        [-100, 0, 1, 0, 0, 0, 0, 0, 0, -100, -100],
    ]
    assert batch["span_labels"][0].nonzero().tolist() == [[1, 1], [5, 1], [8, 1]]
    assert batch["span_labels"][0, 8, 1] == -100
    relation = config.relations.index("开展")
    assert (batch["object_labels"][0, 0] == 1).nonzero().tolist() == [[5, relation, 0], [6, relation, 1]]


def test_triples_that_cannot_be_learnt_are_counted_by_cause(new_model, tokenizer):
    unplaced = toy.normal("甲", "物流")
    unplaced["triples"][0] |= {"object_start": None, "object_end": None}
    records = [unplaced, toy.normal("甲", "长" * 13), toy.labelled("甲很好。它从事物流。", toy.runs("甲", "物流"))]
    _, lost = make_examples([*records, *toy.toy_records(6)], CharacterVocabulary(tokenizer), new_model().config)
    assert lost == {
        "have no place in their text": 1,
        "have a name of over 12 characters": 1,
        "reach across sentences or windows": 1,
    }


def test_augmentation_joins_clauses_without_crossing_their_facts():
    records = toy.toy_records(200, with_parallel=False)
    made = checked_records(augment(records, seed=0), "augmented")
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
    assert augment(records, seed=0) == made != augment(records, seed=1)


def test_no_held_out_text_is_trained_on():
    records = toy.toy_records(100) * 2
    train, validation = hold_out(records, seed=0)
    assert validation
    assert len(train) + len(validation) == len(records)
    assert not {record["text"] for record in train} & {record["text"] for record in validation}


def test_a_small_corpus_gets_more_epochs():
    assert [default_epochs(count) for count in (5, 200, 5000)] == [100, 20, 4]
