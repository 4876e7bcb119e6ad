import json
import signal
from collections import Counter

import pytest
from filings import pdf_bytes, write_report
from launchers import TORCHRUN, launcher

from e2cnn_hf import build_graph
from e2cnn_hf.graph import batch
from e2cnn_hf.graph.linking import families, linker
from e2cnn_hf.pretrained.extractor import PipelineExtractor


@pytest.fixture
def reports(tmp_path):
    write_report(tmp_path / "reports" / "a" / "report.txt", "远航科技从事物流。", "远航科技今年业绩平稳。")
    write_report(tmp_path / "reports" / "b" / "report.txt", "远航科技从事物流和芯片设计。", year=2024)
    cover = ["蓝海医药股份有限公司", "证券代码：608888 证券简称：蓝海医药"]
    (tmp_path / "reports" / "c.PDF").write_bytes(pdf_bytes([cover, ["蓝海医药从事药品零售。"]]))
    (tmp_path / "reports" / "~$lock.docx").touch()
    return tmp_path / "reports"


def outputs(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_a_bad_file_does_not_stop_the_others(cli, reports, trained_folder, tmp_path):
    (reports / "broken.pdf").write_text("<html>Not found</html>")
    command = ["graph", reports, tmp_path / "missing.pdf", "--model", trained_folder, "--output", reports / "graph"]
    status, output, errors = cli(*command)
    assert (status, output.startswith("3 facts about 5 things, from 3 reports.")) == (1, True)
    for message in ("broken.pdf: it is broken", "missing.pdf: there is no such", "2 of 5 could not be read", "left"):
        assert message in errors
    triples = [json.loads(line) for line in outputs(reports / "graph")["triples.jsonl"].splitlines()]
    assert [(triple["document"], triple["page"], triple["object"]) for triple in triples] == [
        ("a/report.txt", None, "物流"),
        ("b/report.txt", None, "物流"),
        ("b/report.txt", None, "芯片设计"),
        ("c.PDF", 2, "药品零售"),
    ]
    assert not [name for name, content in outputs(reports / "graph").items() if str(tmp_path).encode() in content]

    before = outputs(reports / "graph")
    errors = cli(*command)[2]
    assert ("Finished earlier: 3 of 4" in errors, "2 of 5" in errors) == (True, True)  # Its own views are no reports.
    assert cli("graph", reports / "broken.pdf", *command[3:])[0] == 1
    assert outputs(reports / "graph") == before


def test_only_the_stage_that_changed_is_done_again(reports, extract, new_model, tokenizer, tmp_path, monkeypatch):
    done = Counter()

    def counted(stage, function):
        return lambda *arguments: (done.update([stage]), function(*arguments))[1]

    def run(pipeline=extract, **options):
        """How many files it reads, and how many of them the model does."""
        done.clear()
        result = build_graph(reports, tmp_path / "graph", pipeline, **options)
        return done["read"], done["model"], result.graph.number_of_edges()

    monkeypatch.setattr(batch, "read_report", counted("read", batch.read_report))
    monkeypatch.setattr(PipelineExtractor, "triples", counted("model", PipelineExtractor.triples))
    assert [run(model=False), run(), run(), run(model=False)] == [(3, 0, 0), (3, 3, 3), (0, 0, 3), (0, 0, 3)]
    for module in (linker, families):
        monkeypatch.setattr(module, "LINKING", 99)
    assert run() == (0, 0, 3)
    monkeypatch.setattr(batch, "READING", 99)
    assert run() == (3, 0, 3)
    monkeypatch.setattr(batch, "EXTRACTION", 99)
    assert run() == (3, 3, 3)
    write_report(reports / "a" / "report.txt", "远航科技从事风力发电。")
    assert run() == (1, 1, 4)
    assert [run(issuer="白鹭食品")[:2], run()[:2]] == [(3, 3), (0, 0)]
    assert run(type(extract)(extract.model, tokenizer, threshold=0.9))[:2] == (3, 3)
    assert run(type(extract)(new_model(threshold=extract.model.config.threshold), tokenizer))[:2] == (3, 3)
    assert run(model=False, replace=True) == (3, 0, 0)


def test_a_run_with_nothing_to_do_loads_no_model(cli, python, reports, trained_folder, tmp_path):
    command = ["graph", reports, "--model", trained_folder, "--output", tmp_path / "graph"]
    first = cli(*command)[1]
    script = (
        "import sys; from e2cnn_hf.cli.main import main; main(); print({'torch', 'onnxruntime'} & set(sys.modules))"
    )
    assert python("-c", script, *command) == f"{first}set()\n"


def test_the_summary_counts_the_tables_that_were_not_read(cli, tmp_path):
    rows = ["股东名称 股东性质 持股比例", "苏州远航控股有限公司 国有法人 140.00%"]
    report = write_report(tmp_path / "a.txt", "一、前十名股东持股情况", *rows)
    assert "11 not found, 1 unreadable" in cli("graph", report, "--no-model", "--output", tmp_path / "graph")[1]
    assert "shareholders,unreadable,0,,a stake of 140% is outside" in (tmp_path / "graph" / "parts.csv").read_text(
        "utf-8"
    )


def test_ctrl_c_during_an_import_prints_no_traceback(cli, monkeypatch, request, tmp_path):
    def importing(*_, **__):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raise RuntimeError("the library was half imported") from None

    monkeypatch.setattr("e2cnn_hf.graph.building.update_graph", importing)
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background ignores Ctrl-C.
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, earlier))
    assert cli("graph", "--output", tmp_path) == (130, "", "e2cnn-hf: interrupted\n")


def test_two_processes_share_the_reports_and_give_the_same_graph(cli, python, reports, trained_folder, tmp_path):
    command = ["graph", reports, "--model", trained_folder, "--turtle", "--output"]
    alone = cli(*command, tmp_path / "alone")[1]
    script = """
import os, sys, torch
from e2cnn_hf.graph import batch
from e2cnn_hf.cli.main import main
read = batch.read_report
batch.read_report = lambda *arguments: (print("read by", os.environ["RANK"], flush=True), read(*arguments))[1]
status = main()
assert not torch.distributed.is_initialized()
sys.exit(status)
"""
    (tmp_path / "observed.py").write_text(script)
    shared = python(*launcher(TORCHRUN), "observed.py", *command, tmp_path / "shared")
    assert (shared.count("read by"), shared.count("read by 1"), shared.count(alone.split(".")[0])) == (3, 1, 1)
    assert outputs(tmp_path / "shared") | {"graph.sqlite": b""} == outputs(tmp_path / "alone") | {"graph.sqlite": b""}


def test_extract_takes_reports_too(cli, reports, trained_folder, tmp_path):
    wrapped = (
        "远航科技今年业绩平稳。蓝海医药今年业绩平稳。青松电子从事物流。白鹭食品今年业绩平稳。金桥能源今年业绩平稳。"
    )
    (reports / "d.txt").write_text("\n".join(wrapped[n : n + 14] for n in range(0, len(wrapped), 14)), "utf-8")
    (reports / "e.docx").write_text("broken")
    status, output, errors = cli("extract", reports, "--model", trained_folder)
    rows = {row["text"]: row for row in map(json.loads, output.splitlines())}
    assert (status, "e.docx: it is broken" in errors) == (1, True)
    assert rows["蓝海医药从事药品零售。"]["page"] == 2
    assert (rows["青松电子从事物流。"]["line"], rows["青松电子从事物流。"]["triples"][0]["object"]) == (2, "物流")
    assert len(cli("extract", reports / "d.txt", "--text-as", "lines", "--model", trained_folder)[1].splitlines()) == 4
