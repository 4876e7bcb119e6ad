"""The benchmark's sampling and table. Its times are not asserted."""

from pathlib import Path

from benchmarking.market import build_market, issuer_name
from benchmarking.sentences import sample_batches
from toy_corpus import toy_records

from e2cnn_hf import open_graph

SCRIPT = Path(__file__).parents[2] / "examples" / "benchmark.py"
GROUPS = ["--group", "int8", "--group", "pipeline", "--group", "training"]


def test_a_sample_is_whole_batches_from_across_the_lengths():
    texts = ["字" * length for length in reversed(range(160))]
    assert list(map(len, sample_batches(texts, 32))) == [*range(32, 48), *range(112, 128)]
    assert sample_batches(texts, 1000) == texts


def test_the_models_groups_give_rows_with_ratios(python, trained_folder, encoder_folder, write_records):
    options = ["--model", trained_folder, "--encoder", encoder_folder, "--path", "fp32", "--characters", 50]
    output = python(SCRIPT, write_records(toy_records(6, seed=4)), *options, "--runs", 1, *GROUPS)
    _, _, *rows = (line.split(" | ") for line in output.splitlines() if line.startswith("|"))
    assert [row[0].removeprefix("| ") for row in rows[:-1]] == [
        "The yardstick",
        "The yardstick's encoder in int8",
        "Pipeline, fp32 (torch, fp32): one sentence",
        "Pipeline, fp32 (torch, fp32): 6 sentences",
        "Pipeline, fp32 (torch, fp32): one text of 50 characters",
    ]
    assert (rows[0][3], rows[-1][2].split()[1]) == ("1.00", "tokens/s")


def test_the_generated_market_has_paths_of_control_and_chains_of_owners(tmp_path, monkeypatch):
    monkeypatch.setattr("e2cnn_hf.graph.folder.VIEWS", {})
    build_market(tmp_path, 10)
    with open_graph(tmp_path) as graph:
        assert len(graph.reports) == 10
        assert graph.links(issuer_name(1), issuer_name(2))["strength"][0] == "control"
        assert not graph.company(issuer_name(1)).owners.empty
