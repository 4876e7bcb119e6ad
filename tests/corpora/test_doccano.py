import random
from pathlib import Path

import pytest
import toy_corpus as toy

from e2cnn_hf.corpora.loading import load_splits

CASE = Path(__file__).parent / "cases" / "doccano-utf16-offsets.jsonl"


def units(text):
    return len(text.encode("utf-16-le")) // 2


def exported(text, *names, label="公司", relation="合作", **fields):
    """A row as doccano writes it. The first name is related to each of the others."""
    starts = [units(text[: text.index(name)]) for name in names]
    entities = [
        {"id": number, "label": label, "start_offset": start, "end_offset": start + units(name)}
        for number, (name, start) in enumerate(zip(names, starts, strict=True))
    ]
    relations = [{"from_id": 0, "to_id": number, "type": relation} for number in range(1, len(names))]
    return {"id": len(text), "text": text, **fields, "entities": entities, "relations": relations}


def read(path):
    [records] = load_splits(str(path)).values()
    return records


def pairs(records):
    return [[(triple["subject"], triple["object"]) for triple in record["triples"]] for record in records]


def test_an_emoji_or_a_rare_character_shifts_no_label(caplog):
    expected = [("白鹭食品", "杭州"), ("𠮷田精工", "苏州市"), ("青松电子", "成都"), ("金桥能源", "兰州新区")]
    assert pairs(read(CASE)) == [[pair] for pair in expected]
    assert "line 2: 𠮷田精工, 苏州市" in caplog.text


def test_names_are_whole_among_any_characters(write_records):
    rng = random.Random(0)

    def noise():
        return "".join(rng.choices("📈𠮷的a\n\r ", k=rng.randrange(5)))

    names = [(f"甲{noise()}乙", f"丙{noise()}𬀩") for _ in range(200)]
    rows = [exported(noise() + first + noise() + second + noise(), first, second) for first, second in names]
    assert pairs(read(write_records(rows))) == [[pair] for pair in names]


def test_an_offset_within_a_character_is_reported(write_records, caplog):
    row = exported("📈远航与蓝海", "远航", "蓝海")
    row["entities"][0] |= {"start_offset": 1, "end_offset": 3}
    assert pairs(read(write_records([row]))) == [[]]
    assert "not in UTF-16 units" in caplog.text


@pytest.mark.parametrize(
    "imported",
    [{"triples": []}, {"triples": toy.normal("远航", "蓝海")["triples"]}, {"spo_list": [["远航", "r", "与"]]}],
)
def test_the_annotations_count_and_not_what_was_imported(write_records, imported):
    rows = [exported("远航与蓝海", "蓝海", "远航", issuer="远航", **imported), exported("远航与青松", **imported)]
    [record] = read(write_records(rows))
    assert (toy.facts(record["triples"]), record["issuer"]) == ({("蓝海", "合作", "远航")}, "远航")


def test_only_a_text_that_was_annotated_teaches_that_there_is_no_fact(write_records, caplog):
    rows = [exported("还没有读"), exported("业绩平稳", "业绩", label="NO_FACT"), exported("远航很好", "远航")]
    found = [(record["text"], len(record["entities"]), record["triples"]) for record in read(write_records(rows))]
    assert found == [("业绩平稳", 0, []), ("远航很好", 1, [])]
    assert "not yet annotated" in caplog.text


def test_the_files_of_all_users_are_one_split(write_records, tmp_path, caplog):
    one, two, three, nobodys = "远航与蓝海", "青松与白鹭合作", "甲与乙、丙合作多年", "还没有读"
    labels = {
        "admin": {},
        "li": {one: ("远航", "蓝海"), three: ("甲", "乙")},
        "test": {two: ("青松", "白鹭"), three: ("甲", "乙", "丙")},
    }
    for user, names in labels.items():
        write_records([exported(text, *names.get(text, ())) for text in (one, two, three, nobodys)], f"{user}.jsonl")
    assert pairs(read(tmp_path)) == [[("远航", "蓝海")], [("青松", "白鹭")], [("甲", "乙"), ("甲", "丙")]]
    assert "as NO_FACT): 1" in caplog.text
    assert "most relations is read): 1" in caplog.text


@pytest.mark.parametrize("names", [["dev", "test"], ["extra", "train"]])
def test_exports_that_are_named_as_splits_stay_apart(write_records, tmp_path, names):
    for name in names:
        write_records([exported("远航与蓝海", "远航", "蓝海")], f"{name}.jsonl")
    assert list(load_splits(str(tmp_path))) == names
