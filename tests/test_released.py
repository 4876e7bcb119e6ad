"""What users stored with a release opens whole."""

import json
import shutil
from pathlib import Path

import pytest
from datasets import load_dataset
from transformers import pipeline

from e2cnn_hf import add_labels
from e2cnn_hf.corpora.loading import load_splits
from e2cnn_hf.model.repository import REMOTE_CODE_SETTINGS

RELEASED = Path(__file__).parent / "released" / "0.3.0"


@pytest.fixture(scope="module")
def released():
    return pipeline("triple-extraction", model=RELEASED / "model")


def test_a_saved_model_gives_the_same_triples_also_once_saved_again(released, tmp_path):
    released.save_pretrained(tmp_path)
    for extract in (released, pipeline("triple-extraction", model=tmp_path)):
        for text, expected in json.loads((RELEASED / "model_outputs.json").read_bytes()).items():
            assert extract(text) == [pytest.approx(triple, abs=1e-4) for triple in expected]


def test_a_published_model_gets_the_pipeline_that_fits_the_package_and_is_saved_with_new_code(released, tmp_path):
    config_file = shutil.copytree(RELEASED / "model", tmp_path / "published") / "config.json"
    config_file.write_text(json.dumps(json.loads(config_file.read_bytes()) | REMOTE_CODE_SETTINGS))
    (tmp_path / "published" / "triple_extraction.py").write_text("raise TypeError('It fits only its own model.')")
    extract = pipeline("triple-extraction", model=tmp_path / "published", trust_remote_code=True)
    texts = list(json.loads((RELEASED / "model_outputs.json").read_bytes()))
    assert extract(texts) == released(texts)
    extract.save_pretrained(tmp_path / "saved")
    assert json.loads((tmp_path / "saved" / "config.json").read_bytes()).items() >= REMOTE_CODE_SETTINGS.items()
    assert "class TripleExtractionPipeline" in (tmp_path / "saved" / "triple_extraction.py").read_text("utf-8")


def test_a_saved_model_goes_on_reading_plain_sentences(released):
    grown = add_labels(released.model, load_splits(str(RELEASED / "data_set"))["train"])
    for model in (released.model, grown):
        windows = model.config.windows_of("發⾏人**甲**,成立。该公司从事物流。")
        assert [window.characters for window in windows] == ["發⾏人**甲**,成立。", "该公司从事物流。"]


def test_a_data_set_folder_gives_the_same_records(tmp_path):
    stored = load_dataset(str(RELEASED / "data_set"), cache_dir=str(tmp_path))
    for split, records in load_splits(str(RELEASED / "data_set")).items():
        assert records
        assert [{key: record[key] for key in stored[split].column_names} for record in records] == list(stored[split])
