"""The yardstick's bare encoder in int8: the best that a one-pass peer on it could do."""

import argparse
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from .measuring import Row, apart, best_seconds
from .sentences import timed_texts
from .yardstick import Yardstick, load_encoder


def rows(args: argparse.Namespace, yardstick: Yardstick) -> Iterator[Row]:
    yield yardstick.row("The yardstick's encoder in int8", yardstick.characters, apart(_seconds, args))


def _seconds(args: argparse.Namespace) -> float:
    """It is exported and run as the backend `onnx` does its own encoder."""
    import numpy as np
    import torch

    from e2cnn_hf.backends.onnx_export import export_graph
    from e2cnn_hf.backends.onnx_layers import put_stand_ins
    from e2cnn_hf.backends.onnx_sessions import RunnableGraph

    encoder, tokenizer = load_encoder(args)
    weights = {name: value.detach().numpy() for name, value in encoder.named_parameters()}
    put_stand_ins(encoder, [encoder])
    graph = export_graph(encoder, lambda ids: encoder(ids)[0], input_ids=torch.ones(1, 7, dtype=torch.long))
    run = RunnableGraph(graph, weights.__getitem__)
    run.session(threads=1)
    encoded = sorted(tokenizer(timed_texts(args), truncation=True)["input_ids"], key=len, reverse=True)
    with ThreadPoolExecutor(torch.get_num_threads()) as cores:
        return best_seconds(
            lambda: sum(cores.map(lambda ids: len(run(1, input_ids=np.array([ids]))), encoded)), args.runs
        )
