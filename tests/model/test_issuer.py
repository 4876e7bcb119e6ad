import random

import pytest
import toy_corpus as toy

from e2cnn_hf.corpora.checks import checked_records
from e2cnn_hf.inference.assembling import merge_windows
from e2cnn_hf.inference.decoders import Decoded, Link, Span
from e2cnn_hf.model.configuration_e2cnn import E2CNNConfig
from e2cnn_hf.text.folding import fold
from e2cnn_hf.training.rewording import with_issuer_word
from model_making.variation import Variations

CONFIG = E2CNNConfig(entity_types=[toy.COMPANY, toy.BUSINESS], relations=["开展"])


def found(text, *subjects, issuer="远航"):
    """What the pipeline makes of a model that says that each of `subjects` runs the last two characters."""
    [window] = CONFIG.windows_of(text)
    business = Span(len(window.characters) - 1, len(window.characters), toy.BUSINESS, 0.9)
    starts = [window.characters.index(fold(name)) + 1 for name in subjects]
    spans = [Span(n, n + len(name) - 1, toy.COMPANY, 0.9) for n, name in zip(starts, subjects, strict=True)]
    decoded = Decoded(spans, [Link(span, "开展", business, 0.9) for span in spans])
    triples = merge_windows(text, [(window, decoded)], CONFIG, issuer)["triples"]
    return [
        (triple["subject"], triple["subject_end"] and text[triple["subject_start"] : triple["subject_end"]])
        for triple in triples
    ]


@pytest.mark.parametrize(
    ("text", "subject", "written"),
    [
        ("报告期内公司从事物流", "公司", "公司"),
        ("本公司从事物流", "本公司", "本公司"),
        ("本\n公司从事物流", "公司", "本\n公司"),
        ("本集团从事物流", "集团", "本集团"),
        ("本行业务包括理财", "本行", "本行"),
        ("发行人从事物流", "发行人", "发行人"),
        ("年內本集團從事物流", "本集團", "本集團"),
        ("本⾏从事理财", "本⾏", "本⾏"),
        ("我司从事物流", "我司", "我司"),
        ("公司法定业务为物流", "公司", "公司"),
    ],
)
def test_the_issuer_is_named_with_offsets_on_the_words_as_written(text, subject, written):
    assert found(text, subject) == [("远航", written)]
    assert found(text, subject, issuer=None) == [(subject, subject)]


@pytest.mark.parametrize("word", ["子公司", "该公司", "上市公司", "蓝海有限公司", "母 公司", "日本公司", "公司法"])
def test_other_companies_are_not_the_issuer(word):
    assert found(f"{word}从事物流", "公司") == []
    assert found(f"{word}从事物流", word.replace(" ", "")) == [(word, word)]


def test_an_implied_issuer_has_no_offsets_and_needs_a_name():
    assert found("子公司之外主要从事物流", "@") == [("远航", None)]
    assert found("子公司之外主要从事物流", "@", issuer=None) == []


def test_an_implied_issuer_may_be_of_the_users_own_type():
    [window] = CONFIG.windows_of("从事物流")
    decoded = Decoded([], [Link(Span(1, 1, "ORG", 0.9), "开展", Span(4, 5, toy.BUSINESS, 0.9), 0.9)])
    [triple] = merge_windows("从事物流", [(window, decoded)], CONFIG, "远航")["triples"]
    assert (triple["subject"], triple["subject_type"]) == ("远航", "ORG")


def test_an_implied_issuer_is_put_on_a_word_that_stands_for_it():
    assert found("蓝海公司之外，本公司从事物流", "@") == [("远航", "本公司")]
    assert found("蓝海公司之外从事物流", "@") == [("远航", None)]


def test_a_name_takes_in_no_symbol_and_never_the_issuers_token():
    assert found("😀[SEP] **ＴＣＭ重工**从事物流", "@😀ＴＣＭ重工") == [("ＴＣＭ重工", "ＴＣＭ重工")]


def test_a_fact_under_both_names_is_given_once():
    assert len(found("远航表示，公司从事物流", "远航", "公司")) == 1


@pytest.mark.parametrize("issuer", ["", " ", 7])
def test_an_issuer_must_be_a_name(extract, issuer):
    with pytest.raises(ValueError, match="issuer must be"):
        extract("公司从事物流。", issuer=issuer)


@pytest.mark.parametrize("seed", range(10))
def test_reworded_records_keep_their_labels_on_their_names(seed):
    rng, records = random.Random(seed), toy.toy_records(30, seed)
    records.append(toy.labelled("甲说甲乙丙是甲的业务，甲", toy.runs("甲", "甲乙丙")))
    swap = Variations(records).swapped
    pairs = [
        (record, new)
        for record in records
        for new in (swap(record, rng), with_issuer_word(record, rng))
        if new and new is not record
    ]
    assert sum(old["text"] != new["text"] for old, new in pairs) > 20
    for (old, _), new in zip(pairs, checked_records([new for _, new in pairs], "reworded"), strict=True):
        assert [triple["predicate"] for triple in new["triples"]] == [triple["predicate"] for triple in old["triples"]]


def test_a_subsidiary_is_not_reworded_as_the_issuer():
    assert with_issuer_word(toy.labelled("子公司蓝海从事物流", toy.runs("蓝海", "物流")), random.Random(0)) is None
