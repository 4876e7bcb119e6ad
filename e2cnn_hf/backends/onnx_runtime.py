"""Runs the network on onnxruntime, without torch.

Each window runs alone. So it needs no padding, and its result cannot depend on any other, as it would in a batch, over
which activations share one scale. The cores each take a window of their own.
"""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ..inference.cascading import run_cascade
from ..inference.decoders import Decoded
from ..inference.model_settings import ModelSettings
from .onnx_graphs import Graph
from .onnx_sessions import RunnableGraph, WeightSource


class OnnxNetwork:
    def __init__(self, graphs: Mapping[str, Graph], weight: WeightSource, config: ModelSettings) -> None:
        self.stages = {stage: RunnableGraph(graph, weight) for stage, graph in graphs.items()}
        self.config = config

    def warm_up(self) -> None:
        """Does now what the first call with several windows would."""
        for stage in self.stages.values():
            stage.session(threads=1)

    def decode(self, sequences: Sequence[Sequence[int]], threshold: float, threads: int) -> list[Decoded]:
        def decode_one(ids: Sequence[int], own_threads: int = 1) -> Decoded:
            return run_cascade(OnnxPass(self.stages, ids, own_threads), [len(ids)], self.config, threshold)[0]

        if len(sequences) == 1:
            return [decode_one(sequences[0], threads)]
        # Longest first, so that no core is left alone with a long one at the end.
        order = sorted(range(len(sequences)), key=lambda index: -len(sequences[index]))
        with ThreadPoolExecutor(threads) as cores:
            found = dict(zip(order, cores.map(decode_one, [sequences[index] for index in order]), strict=True))
        return [found[index] for index in range(len(sequences))]


class OnnxPass:
    """A `NetworkPass` over a batch of one window."""

    def __init__(self, stages: Mapping[str, RunnableGraph], ids: Sequence[int], threads: int = 1) -> None:
        self.stages, self.threads = stages, threads
        self.values: dict[str, np.ndarray] = {"input_ids": np.array([ids], np.int64)}

    def spans(self) -> np.ndarray | None:
        found = self.stages["spans"](self.threads, **self.values)
        self.values.update(zip(("states", "span_logits"), found, strict=False))
        return self.values.get("span_logits")

    def subjects(self, rows: list[int]) -> np.ndarray:
        self.values["marked_states"], logits = self.stages["subjects"](self.threads, **self.values)
        return logits

    def objects(self, places: list[int], subjects: list[tuple[int, int]]) -> np.ndarray:
        return self.stages["objects"](self.threads, **self.values, subjects=np.array(subjects, np.int64))[0]
