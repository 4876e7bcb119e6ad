"""Measure extraction against one bare pass of bert-base-chinese, side by side, on FinCorpus.CN's test sentences."""

import argparse
import math
import random
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from e2cnn_hf.cli.options import count
from e2cnn_hf.cli.running import Parser, run_command
from e2cnn_hf.documents.document import Heading, Paragraph, Table

ENCODER = "google-bert/bert-base-chinese"
YARDSTICK_BATCH = 16
FAST_INSTRUCTIONS = ("avx512_bf16", "amx_bf16", "avx_vnni", "avx512_vnni", "amx_int8", "dot", "i8mm")
# Each path's options for the pipeline.
PATHS: dict[str, dict[str, Any]] = {
    "paper": {"device": "cpu", "precision": "fp32", "batch_size": 1},
    "fp32": {"device": "cpu", "precision": "fp32"},
    "default": {"device": "cpu"},
    "onnx": {"backend": "onnx"},
    "gpu": {"device": "cuda"},
}

Figures = dict[str, Any]


def best_seconds(work: Callable[[], object], runs: int) -> float:
    def seconds() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return min(seconds() for _ in range(runs))


def peak_megabytes() -> int:
    """The most that this process has held in main memory."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak // 2**20 if sys.platform == "darwin" else peak // 2**10


def load(path: str, args: argparse.Namespace) -> Any:
    from transformers import AutoTokenizer

    from e2cnn_hf import E2CNNForTripleExtraction, TripleExtractionPipeline
    from e2cnn_hf.pretrained.model_folders import load_model

    if name := args.paper_model if path == "paper" else args.model:
        model, tokenizer = load_model(name)
    else:  # Its two encoders take as long with untrained heads.
        model = E2CNNForTripleExtraction.from_encoder(ENCODER, "paper", **args.labels)
        tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    extract = TripleExtractionPipeline(model, tokenizer, **PATHS[path])
    extract("远航科技主要从事芯片设计。")  # so that no run pays for a first call
    return extract


def measure_yardstick(texts: list[str], args: argparse.Namespace) -> Figures:
    import torch
    from transformers import AutoModel, AutoTokenizer

    encoder, tokenizer = AutoModel.from_pretrained(ENCODER, dtype=torch.float32), AutoTokenizer.from_pretrained(ENCODER)
    encoded = sorted(tokenizer(texts, truncation=True)["input_ids"], key=len)
    batches = [
        tokenizer.pad({"input_ids": encoded[start : start + YARDSTICK_BATCH]}, return_tensors="pt")
        for start in range(0, len(encoded), YARDSTICK_BATCH)
    ]
    with torch.inference_mode():
        seconds = best_seconds(lambda: sum(len(encoder(**batch)[0]) for batch in batches), args.runs)
    speeds = {"speed": sum(map(len, texts)) / seconds, "token_speed": sum(map(len, encoded)) / seconds}
    return {**speeds, "memory": peak_megabytes()}


def measure_path(path: str, texts: list[str], records: list[Any], args: argparse.Namespace) -> Figures:
    from e2cnn_hf.scoring.scores import score_extractions

    extract = load(path, args)
    found: list[Any] = []

    def run() -> None:
        found[:] = extract(texts, return_entities=True)

    figures: Figures = {"speed": sum(map(len, texts)) / best_seconds(run, args.runs), "memory": peak_megabytes()}
    figures["precision"] = "int8" if path == "onnx" else extract.precision
    if path in args.no_f1 or (path == "paper" and not args.paper_model):
        return figures
    if len(texts) < len(records):
        found = extract([record["text"] for record in records], return_entities=True)
    return figures | {"f1": 100 * score_extractions(found, records)["f1"]}


def measure_report(path: str, screened: bool, started: float, args: argparse.Namespace) -> Figures:
    """`started` is the time before this process began, so that its imports count."""
    from e2cnn_hf.documents.reading import read_document
    from e2cnn_hf.graph.building import write_graph
    from e2cnn_hf.graph.linking import merge_reports
    from e2cnn_hf.pretrained.extractor import PipelineExtractor
    from e2cnn_hf.reports.extraction import extract_facts
    from e2cnn_hf.reports.report import report_of

    stages: dict[str, float] = {}

    def timed(stage: str, result: Any) -> Any:
        stages[stage] = time.time() - started - sum(stages.values())
        return result

    extract = timed("Start, and load the model", load(path, args))
    document = timed("Read the file", read_document(args.report))
    report = timed("Find sentences and names", report_of(document, args.report.name))
    extractor = PipelineExtractor(extract, screened)
    facts = timed("Extract", extract_facts(extractor, report, args.report.name, lambda share: None))
    with TemporaryDirectory() as folder:
        write_graph(merge_reports({args.report.name: facts}), Path(folder), turtle=False)
        timed("Merge and write", None)
    return {
        "stages": stages,
        "memory": peak_megabytes(),
        "triples": len(facts.facts),
        "read": sum(len(each.text) for each in report.passages if extractor.reads(each.text)),
        "text": "\n".join(text for block in document.blocks for text in texts_of(block)),
    }


def texts_of(block: Heading | Paragraph | Table) -> list[str]:
    return [cell.text for cell in block.cells] if isinstance(block, Table) else [block.text]


def measure_text(path: str, text: str, args: argparse.Namespace) -> Figures:
    extract = load(path, args)
    return {"seconds": best_seconds(lambda: extract(text), args.runs), "memory": peak_megabytes()}


def export_once(args: argparse.Namespace) -> None:
    load("onnx", args)


def apart(measure: Callable[..., Any], *arguments: Any) -> Any:
    """In a process of its own, so that its peak memory is its own too."""
    with ProcessPoolExecutor(1, get_context("spawn"), prepare, (arguments[-1].threads,)) as process:
        return process.submit(measure, *arguments).result()


def prepare(threads: int) -> None:
    import torch
    import transformers

    torch.set_num_threads(threads)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()


def sample_batches(texts: list[str], size: int) -> list[str]:
    """Whole batches, spread evenly over the lengths. A random sample would pad the yardstick more than all do."""
    by_length = sorted(texts, key=len)
    batches = [by_length[start : start + YARDSTICK_BATCH] for start in range(0, len(texts), YARDSTICK_BATCH)]
    wanted = math.ceil(size / YARDSTICK_BATCH)
    if wanted >= len(batches):
        return texts
    return [text for number in range(wanted) for text in batches[int((number + 0.5) * len(batches) / wanted)]]


def print_paths(paths: list[str], records: list[Any], args: argparse.Namespace) -> Figures:
    """Returns the yardstick's figures."""
    every_text = [record["text"] for record in records]
    texts = sample_batches(every_text, args.sentences or len(records))
    print(f"{len(texts):,} of {len(records):,} sentences timed, best of {args.runs}; F1 on all\n")
    print("| Path | Precision | Characters a second | Times the yardstick | Peak MB | F1 |\n|" + " --- |" * 6)
    yardstick = apart(measure_yardstick, texts, args)
    print(f"| yardstick | fp32 | {yardstick['speed']:,.0f} | 1.00 | {yardstick['memory']:,} | |", flush=True)
    for path in paths:
        # A GPU is done with a small sample before it is busy.
        figures = apart(measure_path, path, every_text if path == "gpu" else texts, records, args)
        speeds = f"{figures['speed']:,.0f} | {figures['speed'] / yardstick['speed']:.2f}"
        f1 = f"{figures['f1']:.2f}" if "f1" in figures else ""
        print(f"| {path} | {figures['precision']} | {speeds} | {figures['memory']:,} | {f1} |", flush=True)
    return yardstick


def print_report(path: str, yardstick: Figures, args: argparse.Namespace) -> None:
    from transformers import AutoTokenizer

    from e2cnn_hf.markdown import table

    runs = [apart(measure_report, path, screened, time.time(), args) for screened in (True, False)]
    # By tokens, since the yardstick reads a table's long figures in few of them.
    tokens = len(AutoTokenizer.from_pretrained(ENCODER).tokenize(runs[0]["text"]))
    bare, totals = tokens / yardstick["token_speed"], [sum(run["stages"].values()) for run in runs]
    rows = [[stage, *(f"{run['stages'][stage]:.1f} s" for run in runs)] for stage in runs[0]["stages"]]
    rows.append(["In all", *(f"{total:.1f} s" for total in totals)])
    rows.append(["Share of the yardstick's time", *(f"{total / bare:.2f}" for total in totals)])
    counts = {"Peak MB": "memory", "Characters given to the model": "read", "Triples": "triples"}
    rows += [[title, *(f"{run[name]:,}" for run in runs)] for title, name in counts.items()]
    print(f"\n{args.report.name} with {path}: {tokens:,} tokens, which would take the yardstick {bare:.0f} s\n")
    print(table(["", "By default", "With --no-screen"], rows, 1), flush=True)


def print_scaling(path: str, records: list[Any], args: argparse.Namespace) -> None:
    # Different sentences throughout, since the pipeline reads a repeated one only once.
    distinct = list(dict.fromkeys(record["text"] for record in records))
    long = "\n\n".join(random.Random(0).sample(distinct, len(distinct)))[: 10 * args.scale]
    one, ten = (apart(measure_text, path, text, args) for text in (long[: len(long) // 10], long))
    print(f"\nOne text with {path}, of {len(long) // 10:,} characters and of ten times as many:")
    seconds = f"{one['seconds']:.1f} s and {ten['seconds']:.1f} s ({ten['seconds'] / one['seconds']:.1f} times)"
    print(f"{seconds}; {one['memory']:,} and {ten['memory']:,} MB")


def benchmark(args: argparse.Namespace) -> None:
    import torch

    from e2cnn_hf import collect_labels
    from e2cnn_hf.corpora.loading import choose_split, load_splits
    from e2cnn_hf.model.precision import has_bf16

    if "gpu" in (args.path or []) and not torch.cuda.is_available():
        raise ValueError("The path gpu needs a CUDA GPU.")
    if args.report and not args.report.is_file():
        raise FileNotFoundError(f"{args.report}: there is no such file.")
    # Without bf16 instructions the default is fp32 already.
    left_out = {"fp32": not has_bf16("cpu"), "gpu": not torch.cuda.is_available()}
    paths = args.path or [path for path in PATHS if not left_out.get(path)]
    splits = load_splits(args.data)
    records = splits[choose_split(splits, None, default="test")]
    args.threads, args.labels = args.threads or torch.get_num_threads(), collect_labels(records)
    if "onnx" in paths:
        apart(export_once, args)

    cpu = torch.cpu.get_capabilities()
    instructions = ", ".join(name for name in FAST_INSTRUCTIONS if cpu.get(name)) or "no bf16 or int8 instructions"
    print(f"{cpu.get('cpu_name')} ({instructions}), {args.threads} threads")
    yardstick = print_paths(paths, records, args)
    for path in [path for path in paths if path not in ("paper", "fp32")] or paths[-1:]:
        if args.report:
            print_report(path, yardstick, args)
        if args.scale:
            print_scaling(path, records, args)


if __name__ == "__main__":
    parser = Parser(description=__doc__)
    parser.add_argument("data", metavar="DATA", help="what dataset_scripts/fincorpus_cn.py wrote")
    parser.add_argument("--model", metavar="M", default="default", help="default: the bundled one")
    parser.add_argument("--paper-model", metavar="M", help="a model of the preset paper (default: an untrained one)")
    parser.add_argument("--report", metavar="FILE", type=Path, help="also time this report, stage by stage")
    parser.add_argument("--path", choices=PATHS, action="append", help="measure only this one; may be repeated")
    parser.add_argument("--sentences", metavar="N", type=count, help="time about N of them; F1 is still on all")
    parser.add_argument("--no-f1", choices=PATHS, action="append", default=[], help="skip this path's F1")
    parser.add_argument("--scale", metavar="N", type=int, default=4000, help="the short text's characters; 0 skips it")
    parser.add_argument("--runs", metavar="N", type=count, default=3, help="the best of how many (default: 3)")
    parser.add_argument("--threads", metavar="N", type=count, help="default: every core")
    arguments = parser.parse_args()
    raise SystemExit(run_command(parser.prog, lambda: benchmark(arguments)))
