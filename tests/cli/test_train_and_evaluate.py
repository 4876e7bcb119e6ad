import json

import pytest
from toy_corpus import toy_records
from transformers import AutoConfig

from e2cnn_hf import E2CNNTrainer
from e2cnn_hf.corpora.folders import write_folder


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    splits = {"train": toy_records(48), "validation": toy_records(6, seed=1), "test": toy_records(6, seed=2)}
    write_folder(splits, "---\nlicense: mit\n---\n", folder)
    return folder


def test_train_leaves_a_model_that_evaluate_opens(cli, corpus, encoder_folder, tmp_path):
    options = ["--encoder", encoder_folder, "--epochs", 25, "--learning-rate", 3e-2, "--preset", "casrel"]
    assert cli("train", corpus, "--output", tmp_path, *options)[0] == 0
    config = AutoConfig.from_pretrained(tmp_path)
    assert (config.span_head, config.relations) == (None, sorted(["位于", "合作", "开展", "投资"]))
    assert not (tmp_path / "checkpoints").exists()
    assert json.loads(cli("evaluate", corpus, "--model", tmp_path)[1])["support"] == 8


def test_the_same_command_resumes_and_another_is_refused(cli, trained_folder, write_records, tmp_path, monkeypatch):
    def interrupt(*args):
        raise KeyboardInterrupt

    output = tmp_path / "model"
    command = ["train", write_records(toy_records(48)), "--output", output, "--model", trained_folder, "--epochs"]
    with monkeypatch.context() as patched:
        patched.setattr(E2CNNTrainer, "_finalize_training", interrupt)
        status, _, errors = cli(*command, 1)
    assert status == 130
    assert "held out" in errors
    cut_short = output / "checkpoints" / "checkpoint-99"
    cut_short.mkdir()
    (cut_short / "trainer_state.json").write_text("{")

    assert "other settings (num_train_epochs)" in cli(*command, 2)[2]
    status, _, errors = cli(*command, 1)
    assert status == 0
    assert "Resuming from" in errors
    assert "is not empty" in cli(*command, 1)[2]


def test_evaluate_scores_each_split(cli, corpus, trained_folder):
    command = ["evaluate", corpus, "--model", trained_folder, "--split", "validation", "--split", "test"]
    scores = [json.loads(line) for line in cli(*command)[1].splitlines()]
    assert [(row["split"], row["f1"]) for row in scores] == [("validation", 1), ("test", 1)]
    assert "overlap epo" in cli(*command, terminal=True)[1]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("evaluate {corpus} --split dev", "it has train, validation, test"),
        ("evaluate {corpus} --model {encoder}", "not a trained E²CNN"),
        ("evaluate nowhere", "is not a file, a folder or a Hub data set"),
        ("train {corpus}", "--output"),
        ("train {corpus} --output {new} --preset best", "invalid choice"),
        ("train {corpus} --output {new} --epochs 0", "above 0"),
        ("train {corpus} --output {new} --encoder ./no/such", "no model folder"),
        ("train {corpus} --output {new} --model {encoder} --preset paper", "leave out"),
        ("train {corpus} --output {encoder}", "is not empty"),
    ],
)
def test_a_mistake_gets_one_line(cli, corpus, encoder_folder, tmp_path, command, message):
    names = {"corpus": corpus, "encoder": encoder_folder, "new": tmp_path / "new"}
    status, _, errors = cli(*(word.format(**names) for word in command.split()))
    assert status != 0
    assert len(errors.splitlines()) == 1
    assert message in errors
    assert not names["new"].exists()


@pytest.mark.parametrize("count", [1, 48])
def test_a_run_that_learns_nothing_fails(cli, encoder_folder, write_records, tmp_path, count):
    options = ["--encoder", encoder_folder, "--epochs", 1, "--learning-rate", 1e-9, "--output", tmp_path / "model"]
    status, printed, errors = cli("train", write_records(toy_records(count)), *options)
    assert (status, printed) == (1, "")
    assert "(F1 0)" in errors.splitlines()[-1]


def test_progress_is_whole_lines_where_there_is_no_terminal(cli, corpus, trained_folder, tmp_path, monkeypatch):
    monkeypatch.setattr("e2cnn_hf.scoring.progress_lines.SECONDS_BETWEEN_LINES", 0)
    errors = cli("train", corpus, "--model", trained_folder, "--output", tmp_path, "--epochs", 1, "--no-augment")[2]
    assert ("2 of 3 steps; about" in errors, "eval_f1 " in errors, "\r" in errors) == (True, True, False)
    assert "5 of 6 texts; about" in cli("evaluate", corpus, "--model", tmp_path)[2]


def test_evaluate_also_gives_the_f1_on_the_relations_that_the_data_uses(cli, trained_folder, write_records):
    records = [{**r, "triples": [t for t in r["triples"] if t["predicate"] != "合作"]} for r in toy_records(12)]
    _, printed, errors = cli("evaluate", write_records(records), "--model", trained_folder)
    assert json.loads(printed)["f1"] < 1
    assert "no gold triple of 合作, so all found count as wrong. Without them, F1 is 100.0" in errors
