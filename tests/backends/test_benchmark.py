"""The benchmark's sampling and tables. Its times are not asserted."""

import runpy
import subprocess
import sys
from pathlib import Path

from filings import write_report
from toy_corpus import toy_records

SCRIPT = Path(__file__).parents[2] / "examples" / "benchmark.py"


def test_a_sample_is_whole_batches_from_across_the_lengths():
    sample_batches = runpy.run_path(str(SCRIPT))["sample_batches"]
    texts = ["字" * length for length in reversed(range(160))]
    assert list(map(len, sample_batches(texts, 32))) == [*range(32, 48), *range(112, 128)]
    assert sample_batches(texts, 1000) == texts


def test_it_scores_a_path_and_times_a_report(trained_folder, write_records, tmp_path):
    write_report(tmp_path / "report.txt", "远航科技从事物流。")
    options = ["--model", trained_folder, "--path", "fp32", "--report", tmp_path / "report.txt", "--scale", 0]
    command = [sys.executable, SCRIPT, write_records(toy_records(6, seed=4)), *options, "--runs", 1]
    output = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", check=True).stdout
    rows = {cells[0]: cells[1:] for line in output.splitlines() if (cells := line.strip("| ").split(" | "))}
    assert (rows["fp32"][0], rows["fp32"][-1], rows["Triples"]) == ("fp32", "100.00", ["1", "1"])
