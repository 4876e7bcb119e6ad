import json
import subprocess
import sys

import pytest
from toy_corpus import facts

LINES = ["远航科技从事物流。", "蓝海医药今年业绩平稳。"]
FACTS = [{("远航科技", "开展", "物流")}, set()]


def rows(output):
    return [json.loads(line) for line in output.splitlines()]


def test_help_does_not_load_torch():
    program = "import sys; sys.modules['torch'] = None; from e2cnn_hf.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "train", "--help"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "--preset" in done.stdout


def test_piped_output_is_json_lines(cli, trained_folder):
    status, output, errors = cli("extract", "--model", trained_folder, "--text", LINES[0], "--text", "", "--entities")
    first, empty = rows(output)
    assert (status, errors) == (0, "")
    assert facts(first["triples"]) == FACTS[0]
    assert [entity["text"] for entity in first["entities"]] == ["远航科技", "物流"]
    assert empty == {"text": "", "entities": [], "triples": []}


def test_a_terminal_gets_a_table_in_which_text_stays_text(cli, trained_folder):
    _, output, _ = cli("extract", "--model", trained_folder, "--text", f"{LINES[0]}[/bold]\x1b[2J", terminal=True)
    assert any(all(word in line for word in ("远航科技", "公司企业", "开展", "物流")) for line in output.splitlines())
    assert "[/bold]" in output
    assert "\x1b[2J" not in output


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n\r\n"), ("gbk", "\r\n")])
@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize("from_file", [False, True])
def test_files_and_standard_input(cli, trained_folder, tmp_path, encoding, line_end, as_json, from_file):
    lines = [json.dumps({"text": line}, ensure_ascii=False) for line in LINES] if as_json else LINES
    content = line_end.join(lines).encode(encoding)
    (tmp_path / "input").write_bytes(content)
    _, output, _ = cli("extract", "--model", trained_folder, *[tmp_path / "input"] * from_file, stdin=content)
    assert [(row["text"], facts(row["triples"])) for row in rows(output)] == list(zip(LINES, FACTS, strict=True))


def test_a_rows_own_fields_are_kept(cli, trained_folder, write_records):
    path = write_records([{"id": 7, "text": LINES[1], "triples": ["gold"]}])
    _, output, _ = cli("extract", "--model", trained_folder, path)
    assert rows(output) == [{"id": 7, "text": LINES[1], "input_triples": ["gold"], "triples": []}]


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["missing.txt"], b"", "missing.txt: No such file"),
        (["no-folder/"], b"", "No such file"),
        (["report.pdf"], b"", "report.pdf: No such file"),
        ([], b'{"text": "a"}\n{"text": ', "standard input, line 2: not JSON"),
        ([], b'{"sentence": "a"}', 'line 1: there is no "text"'),
        (["--threshold", "50"], b"", "up to 1"),
        (["--batch-size", "0"], b"", "at least 1"),
        (["--device", "gpu"], b"a", "no device 'gpu'"),
        (["--device", "cuda:99"], b"a", "no device 'cuda:99'"),
        (["--model", "./no/such"], b"a", "no model folder"),
        (["--model", "."], b"a", "no config.json"),
    ],
)
def test_a_mistake_gets_one_line(cli, arguments, stdin, message):
    status, output, errors = cli("extract", *arguments, stdin=stdin)
    assert status != 0
    assert output == ""
    assert len(errors.splitlines()) == 1
    assert message in errors
