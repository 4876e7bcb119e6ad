import json
from pathlib import Path

import pytest
from datasets import load_dataset
from toy_corpus import facts

from e2cnn_hf.corpora import duie
from e2cnn_hf.corpora.duie_forms import EMPTY_NAME, QUALIFIERS
from e2cnn_hf.corpora.duie_schema import PAPER_RELATIONS, types_of
from e2cnn_hf.corpora.loading import load_splits
from e2cnn_hf.corpora.records import RECORD_FEATURES

SCRIPT = Path(__file__).parents[2] / "dataset_scripts" / "duie.py"
BOOK = "《Sea记》由远山出版社出版"
SPO = {
    "subject": "sea记",
    "subject_type": "书籍",
    "predicate": "出版社",
    "object": "远山出版社",
    "object_type": "出版社",
}
FILM = {"text": "林远山执导《灯塔》，由周棠编剧", "triple_list": [["灯塔", "导演", "林远山"], ["灯塔", "编剧", "周棠"]]}
FORMS = {
    "1.0": json.dumps({"text": BOOK, "postag": [], "spo_list": [SPO]}),
    "2.0": json.dumps(
        {"text": BOOK, "spo_list": [{**SPO, "object": {"@value": "远山出版社"}, "object_type": {"@value": "出版社"}}]}
    ),
    "array": json.dumps([{"text": BOOK, "triple_list": [["sea记", "出版社", "远山出版社"]]}], indent=2),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_record(write_records, tmp_path, form):
    (path := tmp_path / "train.json").write_text(FORMS[form])
    [cleaned] = duie.clean_duie(path, write_records([FILM]))[0]["train"]
    [as_it_is] = load_splits(str(path))["train"]
    expected = {**SPO, "subject": "Sea记", "subject_type": "图书作品"}
    expected |= {"subject_start": 1, "subject_end": 5, "object_start": 7, "object_end": 12}
    assert cleaned["triples"] == as_it_is["triples"] == [expected]


def test_each_rule_reports_what_it_dropped(write_records):
    qualified = {"subject": "灯塔", "predicate": "上映时间", "object": {"@value": "五月", "inArea": "法国"}}
    faulty = [
        ["甲", "国籍", "中国"],
        ["甲", "国籍", "中国"],
        ["甲", "国籍", ""],
        ["甲", "作词", "甲"],
        ["乙", "国籍", "中国"],
    ]
    train = [
        {"text": "甲A，汉族，中国人", "triple_list": faulty},
        {"text": "甲a， 汉族，中国人", "triple_list": [["甲", "民族", "汉族"]]},
        {"text": "《灯塔》五月在法国上映", "spo_list": [qualified]},
        {"text": "乙是丙的父亲", "triple_list": [["丙", "父亲", "乙"]]},
        {**FILM, "text": f" {FILM['text']}"},
    ]
    files = write_records(train, "train.json"), write_records([FILM], "dev.json")
    splits, dropped = duie.clean_duie(*files)
    assert dropped["train"] == dict.fromkeys(duie.RULES, 1)
    assert {QUALIFIERS, EMPTY_NAME} < set(duie.RULES)
    assert [facts(record["triples"]) for record in splits["train"]] == [
        {("甲", "国籍", "中国"), ("甲", "民族", "汉族")},
        {("灯塔", "上映时间", "五月")},
    ]
    assert len(splits["validation"][0]["triples"]) == 1
    assert len(duie.clean_duie(*files, all_relations=True)[0]["validation"][0]["triples"]) == 2
    with pytest.raises(ValueError, match=r"No sentence of .* is left .*validation file also has: 1"):
        duie.clean_duie(files[1], files[1])


def test_the_papers_selection_has_17_relations_and_15_types():
    assert len(PAPER_RELATIONS) == 17
    assert len({kind for relation in PAPER_RELATIONS for kind in types_of("", relation)}) == 15
    assert [types_of(name, "成立日期")[0] for name in ("远航集团", "远航协会")] == ["企业", "机构"]


def test_the_script_writes_and_publishes_a_data_set(write_records, python, hub, tmp_path):
    files = ["--train", write_records([{"text": BOOK, "spo_list": [SPO]}], "t.json"), "--validation"]
    output = python(SCRIPT, *files, write_records([FILM]), "--output", "duie", "--push-to-hub", "acme/duie", hub=hub)
    assert duie.OTHER_RELATION in output
    corpus = load_dataset(str(tmp_path / "duie"), cache_dir=tmp_path / "cache")
    assert (corpus["train"].features, corpus["validation"][0]["text"]) == (RECORD_FEATURES, FILM["text"])

    repository = hub.repositories["dataset", "acme/duie"]
    assert repository.private
    card = repository.files["README.md"].decode()
    assert ("forbid redistribution" in card, "| 导演 | 0 | 1 |" in card, "{{" in card) == (True, True, False)
    script = "from e2cnn_hf.corpora.loading import *; print(ascii(load_splits('acme/duie')['validation'][0]['text']))"
    assert python("-c", script, hub=hub).strip() == ascii(FILM["text"])
