import os

import pytest
import torch
from toy_corpus import facts, toy_records

from e2cnn_hf import TripleExtractionPipeline
from e2cnn_hf.model import precision
from e2cnn_hf.scoring.gold_entities import predict_with_gold_entities

RECORDS = toy_records(18, seed=4)
TEXTS = [record["text"] for record in RECORDS]


@pytest.mark.parametrize(("instructions", "chosen"), [({"avx2": True}, "fp32"), ({"amx_bf16": True}, "bf16")])
def test_precision_follows_the_hardware(monkeypatch, instructions, chosen):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: instructions)
    assert precision.choose_precision("auto", torch.device("cpu"), 768) == chosen
    assert precision.choose_precision("auto", torch.device("cuda"), 768) == "fp16"
    assert precision.choose_precision("fp32", torch.device("cuda"), 768) == "fp32"


def test_bf16_finds_the_same_and_leaves_the_model_as_it_was(extract):
    half = TripleExtractionPipeline(extract.model, extract.tokenizer, precision="bf16")
    assert list(map(facts, half(TEXTS))) == list(map(facts, extract(TEXTS)))
    assert half(TEXTS) != extract(TEXTS)
    assert extract.model.dtype == torch.float32


def test_gold_entities_are_scored_in_the_same_precision(extract):
    half = TripleExtractionPipeline(extract.model, extract.tokenizer, precision="bf16")
    in_half, in_full = ([each["triples"] for each in predict_with_gold_entities(p, RECORDS)] for p in (half, extract))
    assert list(map(facts, in_half)) == list(map(facts, in_full))
    assert in_half != in_full


@pytest.mark.parametrize("task", ["extract", "train"])
@pytest.mark.parametrize("name", ["bf16", "fp32"])
def test_a_cpu_keeps_few_kernels_unless_told(extract, new_model, new_trainer, monkeypatch, task, name):
    monkeypatch.setattr(os, "environ", {"LRU_CACHE_CAPACITY": "500"})
    if task == "extract":
        TripleExtractionPipeline(extract.model, extract.tokenizer, precision=name, device="cpu")
    else:
        new_trainer(new_model(), RECORDS, bf16=name == "bf16")
    assert (os.environ.get("ONEDNN_PRIMITIVE_CACHE_CAPACITY"), os.environ["LRU_CACHE_CAPACITY"]) == ("64", "500")
