import pytest
import toy_corpus as toy
from datasets import load_dataset

from e2cnn_hf.corpora.folders import write_folder
from e2cnn_hf.corpora.loading import load_splits
from e2cnn_hf.corpora.placing import place_triples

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
    label = {"subject": subject, "subject_type": "a", "predicate": "r", "object": object_, "object_type": "b"}
    [triple] = place_triples(text, [label])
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
    assert load_splits(str(tmp_path)) == splits


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"object_end": 4}, "is '物', not '物流'"),
        ({"object_end": 99}, "within the text"),
        ({"object_end": None}, "within the text"),
        ({"predicate": ""}, "predicate must be a string"),
    ],
)
def test_a_bad_label_is_named_with_its_line(write_records, change, message):
    good = toy.normal("甲", "物流")
    path = write_records([good, {**good, "triples": [{**good["triples"][0], **change}]}])
    with pytest.raises(ValueError, match=f"records.jsonl, line 2: .*{message}"):
        load_splits(str(path))


def test_offsets_written_with_a_point(write_records):
    record = toy.normal("甲", "物流")
    path = write_records([{**record, "triples": [{**record["triples"][0], "object_start": 3.0, "object_end": 5.0}]}])
    [triple] = load_splits(str(path))["records"][0]["triples"]
    assert record["text"][triple["object_start"] : triple["object_end"]] == "物流"
