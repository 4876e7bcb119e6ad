import json

import pytest
from toy_corpus import facts

from e2cnn_hf.corpora.checks import checked_records
from e2cnn_hf.corpora.loading import load_splits

TEXT = "简介\n\n远航科技位于苏州。\n远航科技从事芯片\n设计。\n"
ANNOTATIONS = """T1\t公司 4 8\t远航科技
T2\t地点 10 12\t苏州
R1\t位于 Arg1:T1 Arg2:T2\t
T3\t公司 14 18\t远航科技
T4\t业务 20 22;23 25\t芯片 设计
R2\t开展 Arg1:T3 Arg2:T4
#1\tAnnotatorNotes T1\t一条备注
"""


def read(path):
    [records] = load_splits(str(path)).values()
    return checked_records(records, "read")


def write_brat(folder, text=TEXT, annotations=ANNOTATIONS, **options):
    folder.mkdir(exist_ok=True)
    options = {"encoding": "utf-8", "newline": "\n", **options}
    (folder / "a.txt").write_text(text, **options)
    (folder / "a.ann").write_text(annotations, **options)
    return folder


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_brat_however_it_was_saved(tmp_path, caplog, encoding, newline):
    [record] = read(write_brat(tmp_path, encoding=encoding, newline=newline))
    assert record["text"] == TEXT
    assert [(t["subject_start"], t["predicate"], t["object"]) for t in record["triples"]] == [
        (4, "位于", "苏州"),
        (14, "开展", "芯片\n设计"),
    ]
    assert caplog.text == ""


@pytest.mark.parametrize(("encoding", "start"), [("utf-8", 10), ("utf-8-sig", 11)])
def test_brat_offsets_that_count_what_windows_adds(tmp_path, caplog, encoding, start):
    annotations = f"T1\t公司 {start} {start + 1}\t甲\nT2\t地点 {start + 2} {start + 3}\t乙\nR1\t位于 Arg1:T1 Arg2:T2\n"
    [record] = read(write_brat(tmp_path, "\n\n\n\n\n甲在乙，甲在乙", annotations, encoding=encoding, newline="\r\n"))
    assert [entity["start"] for entity in record["entities"]] == [5, 7]
    assert caplog.text == ""


def test_brat_reports_all_that_it_cannot_use(tmp_path, caplog):
    faults = "T5\t地点 9 11\t苏州\nT6\t地点 0 2\t杭州\nR3\t位于 Arg1:T1 Arg2:T6\nR4\t位于 Arg1:T1 Arg2:T9\n"
    write_brat(tmp_path, annotations=ANNOTATIONS + faults + "*\tEquiv T1 T3\nT7\t公司 4 6;10 12\t远航 苏州\nwhat\n")
    (tmp_path / "b.txt").write_text("未标注", encoding="utf-8")
    [record] = read(tmp_path)
    assert [(t["object"], t["object_start"]) for t in record["triples"]][2:] == [("杭州", None)]
    assert [line for line in range(1, 15) if f"a.ann, line {line}:" in caplog.text] == [8, 9, 11, 12, 13, 14]
    assert "b.txt" in caplog.text


def test_brat_subfolders_are_splits_only_by_name(tmp_path):
    for name in ("train", "dev", "batch-2"):
        write_brat(tmp_path / name)
    assert {name: len(records) for name, records in load_splits(str(tmp_path)).items()} == {"train": 2, "dev": 1}
    (tmp_path / "dev" / "a.txt").unlink()
    with pytest.raises(FileNotFoundError, match=r"a\.ann has no a\.txt"):
        load_splits(str(tmp_path))


def test_doccano(write_records, caplog):
    spans = [(1, "公司", 0, 2), (2, "地点", 4, 6), (3, "地点", 40, 42)]
    row = {
        "text": "远航位于苏州",
        "entities": [dict(zip(("id", "label", "start_offset", "end_offset"), span, strict=True)) for span in spans],
        "relations": [{"from_id": 1, "to_id": 2, "type": "位于"}, {"from_id": 1, "to_id": 3, "type": "位于"}],
    }
    [first] = read(write_records([row, {"text": "无", "entities": [], "relations": []}]))
    assert facts(first["triples"]) == {("远航", "位于", "苏州")}
    for report in ("line 1: the offsets 40:42", "line 1: 位于", "Texts without any label"):
        assert report in caplog.text


def annotation(direction, labels=("合作",), **details):
    def span(name, start):
        value = {"start": start, "end": start + 2, "text": name, "labels": ["公司"]}
        return {"id": name, "type": "labels", "value": value}

    relation = {"type": "relation", "from_id": "远航", "to_id": "蓝海", "direction": direction, "labels": list(labels)}
    return {"result": [relation, span("远航", 0), span("蓝海", 3)], **details}


@pytest.mark.parametrize(
    ("annotations", "subjects", "report"),
    [
        ([annotation("right")], ["远航"], ""),
        ([annotation("left")], ["蓝海"], ""),
        ([annotation("bi")], ["远航", "蓝海"], ""),
        ([annotation("right", labels=())], [], "Relations without a label"),
        ([annotation("left", was_cancelled=True), annotation("right")], ["远航"], ""),
        ([annotation("left", updated_at="2025"), annotation("right", updated_at="2026")], ["远航"], "several"),
        ([annotation("left", ground_truth=True), annotation("right", updated_at="2026")], ["蓝海"], "several"),
        ([], None, "line 2, item 1 (task 7)"),
    ],
)
def test_label_studio(tmp_path, caplog, annotations, subjects, report):
    task = {
        "id": 7,
        "data": {"source": "比正文更长的来源", "body": "远航与蓝海合作"},
        "annotations": annotations,
    }
    (tmp_path / "export.json").write_text(json.dumps([task], indent=1), encoding="utf-8-sig", newline="\r\n")
    found = [[triple["subject"] for triple in record["triples"]] for record in read(tmp_path / "export.json")]
    assert found == ([] if subjects is None else [subjects])
    assert report in caplog.text if report else caplog.text == ""


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[\n{"text": "甲", "triples": []},\n{"text": ', "line 3, item 2: not JSON"),
        ("[1]", "item 1: each item must be one object"),
        ('{"text": "甲", "label": [[0, 1, "公司"]]}', r"line 1: .*JSONL\(relation\)"),
        ('{"text": "甲", "relations": [{"type": "r"}]}', "line 1: a doccano relation has no from_id"),
        ('{"text": null, "relations": []}', "line 1: text must be a string"),
        ('{"data": {}, "annotations": [{"result": []}]}', "holds no text"),
        ('{"text": "甲", "spo_list": [["甲", "r"]]}', "line 1: a triple"),
    ],
)
def test_a_broken_export_is_named_with_its_line(tmp_path, content, message):
    (tmp_path / "export.json").write_text(content, encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        load_splits(str(tmp_path / "export.json"))


def test_brat_texts_that_are_not_yet_annotated_are_left_out(tmp_path, caplog):
    write_brat(tmp_path / "opened", "还没有读", "")
    write_brat(tmp_path / "done", "业绩平稳", "T1\tNO_FACT 0 2\t业绩\n")
    assert [(r["text"], r["entities"], r["triples"]) for r in read(tmp_path)] == [("业绩平稳", [], [])]
    assert "not yet annotated" in caplog.text


@pytest.mark.parametrize(
    ("name", "written"),
    [("远航\n科技", r"远航\n科技"), ("远航\r\n科技", r"远航\n\n科技"), (r"远航\n科技", r"远航\n科技")],
)
def test_label_studio_names_with_a_line_break(write_records, caplog, name, written):
    value = {"start": 1, "end": 1 + len(name), "text": written, "labels": ["公司"]}
    data = {"source": "一个比正文更长的来源的名字", "body": f"在{name}。", "issuer": "远航"}
    [record] = read(write_records([{"data": data, "annotations": [{"result": [{"type": "labels", "value": value}]}]}]))
    assert ([entity["text"] for entity in record["entities"]], record["issuer"], caplog.text) == ([name], "远航", "")


def test_label_studio_tells_a_submitted_task_without_labels_from_a_draft(write_records):
    tasks = [
        {"data": {"text": "业绩平稳"}, "annotations": [{"result": []}]},
        {"data": {"text": "还没有读"}, "annotations": [], "drafts": [{"result": []}]},
    ]
    assert [(record["text"], record["triples"]) for record in read(write_records(tasks))] == [("业绩平稳", [])]
