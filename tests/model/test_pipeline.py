import itertools
import random

import pandas
import pytest
import toy_corpus as toy
from datasets import Dataset
from toy_corpus import facts
from transformers import pipeline
from transformers.pipelines.pt_utils import KeyDataset

from e2cnn_hf import TripleExtractionPipeline

TEXTS = [record["text"] for record in toy.toy_records(12, seed=5)]
AWKWARD = [
    "ST",
    "ＴＣＬ",
    "“",
    "”",
    " ",
    "\u3000",
    "\n",
    "\r\n",
    "😀",
    "👨‍👩‍👧",
    "𠮷",
    "[SEP]",
    "İ",
    "ﬁ",
    "é",
    "\0",
    "\ud800",
    "。",
]


def without_scores(triples):
    return [{key: value for key, value in triple.items() if key != "score"} for triple in triples]


@pytest.mark.parametrize(
    "record",
    [
        toy.normal("远航科技", "物流"),
        toy.single_entity_overlap("蓝海医药", "药品零售", "物流"),
        toy.entity_pair_overlap("金桥能源", "青松电子"),
        toy.nested("苏州", "白鹭食品"),
        toy.parallel("远航科技", "芯片设计", "蓝海医药", "药品零售"),
        toy.parallel("远航科技", "药品零售", "蓝海医药", "芯片设计"),
    ],
    ids=lambda record: record["id"],
)
def test_every_kind_of_overlap_decodes(extract, record):
    triples = extract(record["text"])
    assert sorted(without_scores(triples), key=str) == sorted(record["triples"], key=str)
    assert all(type(triple["score"]) is float and 0 < triple["score"] <= 1 for triple in triples)


@pytest.mark.parametrize("seed", range(25))
def test_names_are_slices_whatever_the_text_holds(extract, seed):
    rng = random.Random(seed)
    characters = list("".join(rng.choices(TEXTS, k=4)))
    for _ in range(6):
        characters.insert(rng.randrange(len(characters)), rng.choice(AWKWARD))
    text = "".join(characters) + "。" + TEXTS[0]
    found = extract(text, threshold=0.01, return_entities=True)
    assert found["triples"]
    assert found["entities"]
    for triple, role in itertools.product(found["triples"], ("subject", "object")):
        assert text[triple[f"{role}_start"] : triple[f"{role}_end"]] == triple[role] == triple[role].strip()
    assert all(text[entity["start"] : entity["end"]] == entity["text"] for entity in found["entities"])


def test_case_width_and_spacing_change_only_the_spelling(extract):
    assert facts(extract("\ufeff ＴcM 重工从事芯片\r\n设计。")) == {("ＴcM 重工", "开展", "芯片\r\n设计")}


@pytest.mark.parametrize(
    "container",
    [
        list,
        tuple,
        iter,
        pandas.Series,
        lambda texts: (text for text in texts),
        lambda texts: Dataset.from_dict({"text": texts})["text"],
        lambda texts: KeyDataset(Dataset.from_dict({"text": texts}), "text"),
    ],
)
def test_each_input_gets_its_own_list_in_order(extract, container):
    texts = ["", *TEXTS[:6], " \n", "。", *TEXTS[6:], ""]
    expected = [without_scores(extract(text)) for text in texts]
    assert [without_scores(triples) for triples in extract(container(texts))] == expected


def test_nothing_in_gives_nothing_out(extract):
    assert extract("") == extract([]) == list(extract(iter([]))) == []
    assert extract("", return_entities=True) == {"entities": [], "triples": []}


def test_a_generator_is_read_as_far_as_needed(extract):
    results = extract(itertools.cycle(TEXTS))
    assert facts(next(results)) == facts(extract(TEXTS[0]))


@pytest.mark.parametrize(
    "wrong",
    [
        None,
        3,
        b"text",
        {"text": "甲"},
        {"甲"},
        ["甲", None],
        [["甲"]],
        pandas.DataFrame({"text": ["甲"]}),
        Dataset.from_dict({"text": ["甲"]}),
    ],
)
def test_what_is_not_text_is_refused(extract, wrong):
    with pytest.raises(TypeError, match="text"):
        extract(wrong)


@pytest.mark.parametrize(
    "options", [{"threshold": 50}, {"threshold": 0}, {"threshold": "high"}, {"batch_size": 0}, {"treshold": 0.5}]
)
def test_a_wrong_option_is_named(extract, options):
    with pytest.raises((ValueError, TypeError), match=next(iter(options))):
        extract("甲", **options)


@pytest.mark.parametrize("batch_size", [1, 5])
def test_batch_size_changes_no_result(extract, batch_size):
    assert list(map(without_scores, extract(TEXTS, batch_size=batch_size))) == list(map(without_scores, extract(TEXTS)))


def test_threshold_from_the_config_the_pipeline_or_the_call(trained_folder):
    strict = pipeline("triple-extraction", model=trained_folder, threshold=1.0, device="cpu", batch_size=2)
    assert strict(TEXTS[0]) == []
    assert strict(TEXTS[0], threshold=0.5)
    strict.model.config.threshold = 1.0
    assert TripleExtractionPipeline(strict.model, strict.tokenizer)(TEXTS[0]) == []


def test_a_long_text_gives_every_sentences_triples(extract):
    records = toy.toy_records(1200, seed=7)
    starts = itertools.accumulate((len(record["text"]) for record in records), initial=0)
    each = extract([record["text"] for record in records])
    expected = [
        start + triple["object_start"] for start, triples in zip(starts, each, strict=False) for triple in triples
    ]
    assert [triple["object_start"] for triple in extract("".join(record["text"] for record in records))] == expected


def test_an_overlong_sentence_is_read_to_its_end(extract):
    text = "蓝海医药今年业绩平稳，" * 40 + "远航科技从事物流。"
    entities = extract(text, return_entities=True)["entities"]
    assert ("物流", len(text) - 3) in {(entity["text"], entity["start"]) for entity in entities}


def test_a_saved_pipeline_loads_without_remote_code(extract, tmp_path):
    extract.save_pretrained(tmp_path)
    assert pipeline("triple-extraction", model=tmp_path)(TEXTS) == extract(TEXTS)


def test_a_bare_encoder_is_refused(encoder_folder):
    with pytest.raises(ValueError, match="not a trained E²CNN"):
        pipeline("triple-extraction", model=encoder_folder)
