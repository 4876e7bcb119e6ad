"""What users of other pipelines and models expect of this one."""

import pickle

import pytest
import torch
from datasets import Dataset, Features
from datasets.fingerprint import Hasher
from toy_corpus import facts, toy_records
from transformers import pipeline

import e2cnn_hf

TEXTS = [record["text"] for record in toy_records(6, seed=5)]


def test_num_workers_is_accepted_by_the_pipeline_and_the_call(extract, trained_folder):
    assert extract(TEXTS, num_workers=2) == extract(TEXTS)
    assert pipeline("triple-extraction", model=trained_folder, num_workers=2)(TEXTS) == extract(TEXTS)


@pytest.mark.parametrize("options", [{}, {"dtype": "float16"}, {"threshold": 0.2, "return_entities": True}])
def test_a_used_pipeline_pickles_and_keeps_its_fingerprint(trained_folder, options):
    extract = pipeline("triple-extraction", model=trained_folder, **options)
    fresh = Hasher.hash(extract)
    expected = extract(TEXTS)
    assert Hasher.hash(extract) == fresh
    copy = pickle.loads(pickle.dumps(extract))
    assert copy(TEXTS) == expected
    assert (copy.model.dtype, copy.model.name_or_path) == (extract.model.dtype, trained_folder)


def test_the_fingerprint_follows_the_weights_and_the_options(trained_folder):
    extract = pipeline("triple-extraction", model=trained_folder)
    fingerprints = {Hasher.hash(extract), Hasher.hash(pipeline("triple-extraction", model=trained_folder, issuer="甲"))}
    extract.model.config.threshold /= 2
    fingerprints.add(Hasher.hash(extract))
    with torch.no_grad():
        extract.model.subject_head.bias += 1
    assert len({*fingerprints, Hasher.hash(extract)}) == 4


def test_other_processes_run_a_pickle_and_agree_on_the_fingerprint(extract, trained_folder, python, tmp_path):
    expected = extract(TEXTS)
    (tmp_path / "pipeline.pickle").write_bytes(pickle.dumps(extract))
    script = f"""
import pickle, sys
print(ascii(pickle.load(open("pipeline.pickle", "rb"))({TEXTS!a})))
from datasets.fingerprint import Hasher
from transformers import pipeline
print(Hasher.hash(pipeline("triple-extraction", model=sys.argv[1])))
"""
    first, second = (python("-c", script, trained_folder).splitlines() for _ in range(2))
    assert first[0] == ascii(expected)
    assert first == second


def test_map_reads_its_cache_the_second_time(trained_folder, tmp_path):
    Dataset.from_dict({"text": TEXTS}).save_to_disk(tmp_path)
    dataset, extract = Dataset.load_from_disk(tmp_path), pipeline("triple-extraction", model=trained_folder)
    first, second = (dataset.map(lambda row: {"triples": extract(row["text"])}) for _ in range(2))
    assert first.cache_files == second.cache_files != []


def test_the_features_hold_an_empty_first_batch_and_an_implied_issuer():
    extract = pipeline("triple-extraction", issuer="远航科技")
    texts = ["", "主要产品包括射频芯片。", "白鹭食品位于杭州。"]
    dataset = Dataset.from_dict({"text": texts})
    features = Features({**dataset.features, "triples": e2cnn_hf.EXTRACTION_FEATURES["triples"]})
    mapped = dataset.map(
        lambda batch: {"triples": extract(batch["text"])}, batched=True, batch_size=1, features=features
    )
    assert list(mapped["triples"]) == list(map(extract, texts))
    assert mapped[1]["triples"][0]["subject_start"] is None

    whole = [extract(text, return_entities=True) for text in texts]
    assert Dataset.from_list(whole, e2cnn_hf.EXTRACTION_FEATURES).to_list() == whole


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
@pytest.mark.parametrize("precision", ["auto", "fp32", "bf16", "fp16"])
def test_half_weights_run_on_a_cpu_that_has_bf16(extract, trained_folder, monkeypatch, dtype, precision):
    monkeypatch.setattr("e2cnn_hf.model.precision.SMALLEST_WORTHWHILE_SIZE", 0)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"amx_bf16": True})
    half = pipeline("triple-extraction", model=trained_folder, device="cpu", dtype=dtype, precision=precision)
    assert list(map(facts, half(TEXTS))) == list(map(facts, extract(TEXTS)))
    assert half.precision == ({"float16": "fp16", "bfloat16": "bf16"}[dtype] if precision == "auto" else precision)


def test_fp32_is_real_for_half_weights_and_leaves_the_callers_model_alone(trained_folder):
    half = pipeline("triple-extraction", model=trained_folder, dtype="float16")
    full = e2cnn_hf.TripleExtractionPipeline(half.model, half.tokenizer, precision="fp32")
    assert (half.model.dtype, full.model.dtype) == (torch.float16, torch.float32)
