"""Time the package against one bare pass of bert-base-chinese over FinCorpus.CN's test sentences, in one run."""

import argparse
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarking import graph_group, int8_group, market_group, pipeline_group, training_group
from benchmarking.measuring import HEADINGS, Row, apart
from benchmarking.sentences import read_records
from benchmarking.yardstick import ENCODER, Yardstick, measure_yardstick

from e2cnn_hf.cli.options import add_model_argument, count
from e2cnn_hf.cli.running import Parser, run_command
from e2cnn_hf.markdown import table

GROUPS: dict[str, Callable[[argparse.Namespace, Yardstick], Iterable[Row]]] = {
    "int8": int8_group.rows,
    "pipeline": pipeline_group.rows,
    "training": training_group.rows,
    "graph": graph_group.rows,
    "market": market_group.rows,
}
FAST_INSTRUCTIONS = ("avx512_bf16", "amx_bf16", "avx_vnni", "avx512_vnni", "amx_int8", "dot", "i8mm")


def describe_machine(args: argparse.Namespace) -> str:
    import torch

    cpu = torch.cpu.get_capabilities()
    instructions = ", ".join(name for name in FAST_INSTRUCTIONS if cpu.get(name)) or "no bf16 or int8 instructions"
    threads = args.threads or torch.get_num_threads()
    return f"{cpu.get('cpu_name')} ({instructions}), {threads} threads, best of {args.runs}"


def benchmark(args: argparse.Namespace) -> None:
    # For the processes that measure.
    os.environ.update(TRANSFORMERS_VERBOSITY="error", HF_HUB_DISABLE_PROGRESS_BARS="1")
    if args.threads:
        os.environ["OMP_NUM_THREADS"] = str(args.threads)
    args.records = read_records(args)
    print(describe_machine(args), end="\n\n")
    yardstick = apart(measure_yardstick, args)
    own = yardstick.row("The yardstick", yardstick.characters, yardstick.seconds, yardstick.megabytes)
    print(table(HEADINGS, [own.cells()]), flush=True)
    for group in args.group or GROUPS:
        for row in GROUPS[group](args, yardstick):
            print(table(HEADINGS, [row.cells()]).splitlines()[-1], flush=True)


if __name__ == "__main__":
    parser = Parser(description=__doc__)
    parser.add_argument("data", metavar="DATA", help="what dataset_scripts/fincorpus_cn.py wrote")
    parser.add_argument("--group", choices=GROUPS, action="append", help="time only this one; may be repeated")
    parser.add_argument(
        "--path", choices=pipeline_group.PATHS, action="append", help="the pipeline's (default: default and torch)"
    )
    add_model_argument(parser)
    parser.add_argument("--encoder", metavar="NAME", default=ENCODER, help="the yardstick (default: %(default)s)")
    parser.add_argument("--sentences", metavar="N", type=count, default=128, help="time about N (default: 128)")
    parser.add_argument("--characters", metavar="N", type=count, default=20000, help="of the long text")
    parser.add_argument("--report", metavar="FILE", type=Path, help="the one report for `graph`, of about 200 pages")
    parser.add_argument("--reports", metavar="DIR", type=Path, help="a folder, of which `graph` gets the first 20")
    parser.add_argument("--issuers", metavar="N", type=count, default=5000, help="of the market (default: 5000)")
    parser.add_argument("--runs", metavar="N", type=count, default=2, help="the best of how many (default: 2)")
    parser.add_argument("--threads", metavar="N", type=count, help="default: every core")
    arguments = parser.parse_args()
    raise SystemExit(run_command(parser.prog, lambda: benchmark(arguments)))
