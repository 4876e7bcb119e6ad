"""Measure extraction against one bare pass of bert-base-chinese, side by side, on FinCorpus.CN's test sentences."""

import argparse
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

from e2cnn_hf_cli.options import count
from e2cnn_hf_cli.running import Parser, run_command

ENCODER = "google-bert/bert-base-chinese"
YARDSTICK_BATCH = 16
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
    from e2cnn_hf import TripleExtractionPipeline
    from e2cnn_hf_cli.options import load_model

    model = args.paper_model if path == "paper" else args.model
    extract = TripleExtractionPipeline(*load_model(model), **PATHS[path])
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
    return {"speed": sum(map(len, texts)) / seconds, "memory": peak_megabytes()}


def measure_path(path: str, texts: list[str], records: list[Any], args: argparse.Namespace) -> Figures:
    import torch

    from e2cnn_hf.scoring.scores import score_extractions

    extract = load(path, args)
    found: list[Any] = []

    def run() -> None:
        found[:] = extract(texts, return_entities=True)

    figures: Figures = {"speed": sum(map(len, texts)) / best_seconds(run, args.runs), "memory": peak_megabytes()}
    figures["precision"] = "int8" if path == "onnx" else extract.precision
    if len(texts) < len(records):
        if path in args.no_f1:
            return figures
        torch.set_num_threads(args.all_threads)  # Nothing is timed from here on.
        found = load(path, args)([record["text"] for record in records], return_entities=True)
    return figures | {"f1": 100 * score_extractions(found, records)["f1"]}


def measure_report(path: str, args: argparse.Namespace) -> Figures:
    started = time.perf_counter()
    from e2cnn_hf.graph.building import write_graph
    from e2cnn_hf.graph.facts import extract_facts
    from e2cnn_hf.graph.merging import merge_reports
    from e2cnn_hf.reports.formats import read_lines
    from e2cnn_hf.reports.report import report_of

    stages: dict[str, float] = {}

    def timed(stage: str, result: Any) -> Any:
        stages[stage] = time.perf_counter() - started - sum(stages.values())
        return result

    extract = timed("load the model", load(path, args))
    lines = timed("read the file", read_lines(args.report))
    report = timed("find sentences and names", report_of(lines, args.report.name))
    facts = timed("extract", extract_facts(extract, report, lambda share: None))
    with TemporaryDirectory() as folder:
        write_graph(merge_reports({args.report.name: facts}), Path(folder), turtle=False)
        timed("merge and write", None)
    sizes = {"characters": sum(len(line.text) for line in lines), "prose": sum(len(s.text) for s in report.sentences)}
    return {"stages": stages, "memory": peak_megabytes(), **sizes}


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


def benchmark(args: argparse.Namespace) -> None:
    import torch

    from e2cnn_hf.corpora.loading import choose_split, load_splits

    args.all_threads = torch.get_num_threads()
    args.threads = args.threads or args.all_threads
    absent = {"paper": not args.paper_model, "gpu": not torch.cuda.is_available()}
    paths = args.path or [path for path in PATHS if not absent.get(path)]
    if any(absent.get(path) for path in paths):
        raise ValueError("The path paper needs --paper-model, and the path gpu a CUDA GPU.")
    splits = load_splits(args.data)
    records = splits[choose_split(splits, None, default="test")]
    every_text = [record["text"] for record in records]
    shuffled = random.Random(0).sample(every_text, len(every_text))
    texts = shuffled[: args.sentences] if args.sentences and args.sentences < len(records) else every_text
    if "onnx" in paths:
        apart(export_once, args)

    capabilities = torch.cpu.get_capabilities()
    print(f"{capabilities.get('cpu_name')}, {args.threads} threads; {len(texts):,} sentences; best of {args.runs}\n")
    print("| Path | Precision | Characters a second | Times the yardstick | Peak MB | F1 |\n|" + " --- |" * 6)
    yardstick = apart(measure_yardstick, texts, args)
    print(f"| yardstick | fp32 | {yardstick['speed']:,.0f} | 1.00 | {yardstick['memory']:,} | |", flush=True)
    for path in paths:
        # A GPU is done with a small sample before it is busy.
        figures = apart(measure_path, path, every_text if path == "gpu" else texts, records, args)
        speeds = f"{figures['speed']:,.0f} | {figures['speed'] / yardstick['speed']:.2f}"
        f1 = f"{figures['f1']:.2f}" if "f1" in figures else ""
        print(f"| {path} | {figures['precision']} | {speeds} | {figures['memory']:,} | {f1} |", flush=True)

    path = "onnx" if "onnx" in paths else paths[-1]
    if args.report:
        report = apart(measure_report, path, args)
        total, bare = sum(report["stages"].values()), report["characters"] / yardstick["speed"]
        print(f"\n{args.report.name} with {path}: {report['characters']:,} characters, {report['prose']:,} of prose")
        print(*(f"  {stage}: {seconds:.1f} s" for stage, seconds in report["stages"].items()), sep="\n")
        print(f"  in all {total:.1f} s, {total / bare:.2f} of the yardstick's {bare:.0f} s; {report['memory']:,} MB")
    if args.scale:
        # Different sentences throughout, since the pipeline reads a repeated one only once.
        long = "\n\n".join(dict.fromkeys(shuffled))[: 10 * args.scale]
        one, ten = (apart(measure_text, path, text, args) for text in (long[: len(long) // 10], long))
        print(f"\nOne text with {path}, of {len(long) // 10:,} characters and of ten times as many:")
        memory = f"{one['memory']:,} and {ten['memory']:,} MB"
        ratio = ten["seconds"] / one["seconds"]
        print(f"  {one['seconds']:.1f} s and {ten['seconds']:.1f} s ({ratio:.1f} times); {memory}")


if __name__ == "__main__":
    parser = Parser(description=__doc__)
    parser.add_argument("data", metavar="DATA", help="what dataset_scripts/fincorpus_cn.py wrote")
    parser.add_argument("--model", metavar="M", default="default", help="default: the bundled one")
    parser.add_argument("--paper-model", metavar="M", help="a model of the preset paper, as reproduce_paper.py leaves")
    parser.add_argument("--report", metavar="FILE", type=Path, help="also time this report, stage by stage")
    parser.add_argument("--path", choices=PATHS, action="append", help="measure only this one; may be repeated")
    parser.add_argument("--sentences", metavar="N", type=count, help="time a random N of them; F1 is still on all")
    parser.add_argument("--no-f1", choices=PATHS, action="append", default=[], help="with --sentences, skip its F1")
    parser.add_argument("--scale", metavar="N", type=int, default=4000, help="the short text's characters; 0 skips it")
    parser.add_argument("--runs", metavar="N", type=count, default=3, help="the best of how many (default: 3)")
    parser.add_argument("--threads", metavar="N", type=count, help="default: every core")
    arguments = parser.parse_args()
    raise SystemExit(run_command(parser.prog, lambda: benchmark(arguments)))
