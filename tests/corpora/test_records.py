import pytest
import toy_corpus as toy
from datasets import Dataset, load_dataset

from e2cnn_hf.corpora.folders import write_folder
from e2cnn_hf.corpora.loading import find_split, load_splits
from e2cnn_hf.corpora.placing import Label, place_triples

CARD = "---\nlicense: mit\n---\n{{ statistics }}"


@pytest.mark.parametrize(
    ("text", "subject", "object_", "starts"),
    [
        ("远航很好，远航从事物流，远航很好", "远航", "物流", (5, 9)),
        ("远航一号是远航的产品", "远航", "远航一号", (5, 0)),
        ("苏州远航已开业", "苏州远航", "苏州", (0, 0)),
        ("*ST 远航(A)从事物流", "*st远航(a)", "物流", (0, 11)),
        ("远航从事物流", "远航", " ", (None, None)),
    ],
)
def test_placing(text, subject, object_, starts):
    [triple] = place_triples(text, [Label(subject, "a", "r", object_, "b")])
    assert (triple["subject_start"], triple["object_start"]) == starts


def test_a_rewritten_folder_gives_the_new_rows(tmp_path):
    for business in ("物流", "2020-01-01"):
        record = toy.normal("甲", business)
        write_folder({"train": [record]}, CARD, tmp_path / "corpus")
        assert list(load_dataset(str(tmp_path / "corpus"), cache_dir=tmp_path / "cache")["train"]) == [record]


def test_other_files_are_never_written_over(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(FileExistsError):
        write_folder({"train": toy.toy_records(1)}, CARD, tmp_path)
    assert (tmp_path / "README.md").read_text() == "mine"


def test_a_folder_of_json_lines(write_records, tmp_path):
    splits = {"train": toy.toy_records(3), "test": [toy.normal("甲", "2020-01-01")]}
    for name, records in splits.items():
        write_records(records, f"{name}.jsonl")
    for name, records in load_splits(str(tmp_path)).items():
        assert [{**record, "places": None} for record in records] == [{**r, "places": None} for r in splits.pop(name)]
    assert not splits


@pytest.mark.parametrize("change", [{"predicate": ""}, {"object": 7}, {"object_end": [5]}])
def test_a_malformed_label_is_named_with_its_line(write_records, change):
    good = toy.normal("甲", "物流")
    path = write_records([good, {**good, "triples": [{**good["triples"][0], **change}]}])
    with pytest.raises(ValueError, match=r"records.jsonl, line 2: .* must be a"):
        load_splits(str(path))


@pytest.mark.parametrize(
    ("change", "message", "start"),
    [
        ({"object_end": 4}, "text[3:4] is '物', not '物流'", 3),
        ({"object_end": 99}, "the offsets 3:99 of '物流' are not", 3),
        ({"object_end": None}, "the offsets 3:None of '物流' are not", 3),
        ({"object": "航运"}, "text[3:5] is '物流', not '航运'", None),
    ],
)
def test_wrong_offsets_are_reported_and_their_triple_is_kept(write_records, caplog, change, message, start):
    good = toy.normal("甲", "物流")
    path = write_records([good, {**good, "triples": [{**good["triples"][0], **change}]}])
    [triple] = load_splits(str(path))["records"][1]["triples"]
    assert triple["object_start"] == start
    assert f"records.jsonl, line 2: {message}" in caplog.text


@pytest.mark.parametrize("names", [("train", "dev"), ("train_data", "dev_data"), ("duie_train", "Valid")])
def test_splits_are_known_by_their_usual_names(write_records, tmp_path, names):
    for name in names:
        write_records(toy.toy_records(2), f"{name}.json")
    (tmp_path / "schema.json").write_text('{"0": "开展"}', encoding="utf-8")
    splits = load_splits(str(tmp_path))
    assert [find_split(splits, role) for role in ("train", "validation", "test")] == [*names, None]


def test_a_folder_from_save_to_disk(tmp_path):
    Dataset.from_list(toy.toy_records(3)).save_to_disk(tmp_path)
    assert [record["triples"] for record in load_splits(str(tmp_path))["train"]] == [
        record["triples"] for record in toy.toy_records(3)
    ]


def test_offsets_written_with_a_point_or_as_text(write_records):
    record = toy.normal("甲", "物流")
    path = write_records([{**record, "triples": [{**record["triples"][0], "object_start": 3.0, "object_end": "5"}]}])
    [triple] = load_splits(str(path))["records"][0]["triples"]
    assert record["text"][triple["object_start"] : triple["object_end"]] == "物流"


def test_a_folder_keeps_each_issuer(write_records, tmp_path):
    label = {"subject": "@", "subject_type": "公司企业", "predicate": "开展", "object": "物流", "object_type": "业务"}
    rows = [toy.normal("甲", "物流"), {"text": "主营物流。", "issuer": "远航科技", "spo_list": [label]}]
    [records] = load_splits(str(write_records(rows))).values()
    write_folder({"train": records, "test": records[:1]}, CARD, tmp_path / "corpus")
    stored = load_splits(str(tmp_path / "corpus"))["train"]
    assert [record.get("issuer") for record in stored] == [None, "远航科技"]
    assert [record["triples"] for record in stored] == [record["triples"] for record in records]
