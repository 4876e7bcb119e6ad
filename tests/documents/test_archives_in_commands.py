import json

import pytest
from filings import zip_bytes

from e2cnn_hf.documents.limits import MAX_TEXT_BYTES

REPORT = "# 远航科技股份有限公司\n\n青松电子从事**物流**。"


@pytest.fixture
def archive(tmp_path):
    members = {"年度报告/远航科技年度报告.md": REPORT, "notes.txt": "白鹭食品位于杭州。", "old.doc": ""}
    (tmp_path / "a.zip").write_bytes(zip_bytes(members | {"huge.txt": "0" * (MAX_TEXT_BYTES + 1)}, "gbk"))
    return tmp_path / "a.zip"


def test_extract_reads_an_archive_and_names_what_it_cannot(cli, archive, trained_folder):
    status, output, errors = cli("extract", archive, "--model", trained_folder)
    assert [(row["file"], row["line"], row["text"]) for row in map(json.loads, output.splitlines())] == [
        (f"{archive}/notes.txt", 1, "白鹭食品位于杭州。"),
        (f"{archive}/年度报告/远航科技年度报告.md", 3, "青松电子从事物流。"),
    ]
    assert (status, "a.zip/old.doc: " in errors, "a.zip/huge.txt: it unpacks to over" in errors) == (1, True, True)


def test_a_graph_names_each_report_after_its_archive(cli, archive, trained_folder, tmp_path):
    status, _, errors = cli("graph", archive, "--model", trained_folder, "--output", tmp_path / "graph")
    lines = (tmp_path / "graph" / "triples.jsonl").read_text(encoding="utf-8").splitlines()
    assert "a.zip/年度报告/远航科技年度报告.md" in {json.loads(line)["document"] for line in lines}
    assert (status, "2 of 4 could not be read" in errors) == (1, True)
