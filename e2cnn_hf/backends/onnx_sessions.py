"""Puts weights into a graph, and runs it."""

from collections.abc import Callable
from threading import Lock

import numpy as np
import onnxruntime

from .onnx_graphs import Graph

# x86 without VNNI adds two products of a byte and a weight in 16 bits, which larger weights would overflow.
# Every CPU gets the same ones, so that what was measured on one holds on all.
LARGEST_WEIGHT = 64

# On a CPU this fused operator takes several times as long as the two that it replaces.
_SLOWER_FUSIONS = ["SkipLayerNormFusion"]

WeightSource = Callable[[str], np.ndarray]


def quantise(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(outputs, inputs) -> int8 (inputs, outputs), and a scale for each output."""
    scale = np.maximum(np.abs(matrix).max(1), 1e-12) / LARGEST_WEIGHT
    return np.ascontiguousarray(np.rint(matrix / scale[:, None]).astype(np.int8).T), scale


class RunnableGraph:
    """Several threads may run it at once."""

    def __init__(self, graph: Graph, weight: WeightSource) -> None:
        arrays = {name: np.ascontiguousarray(weight(name)) for name in graph.floats}
        for layer in graph.quantised:
            arrays[f"{layer}.weight"], arrays[f"{layer}.scale"] = quantise(weight(f"{layer}.weight"))
        self._onnx = graph.onnx
        self._weights = {name: onnxruntime.OrtValue.ortvalue_from_numpy(array) for name, array in arrays.items()}
        self._sessions: dict[int, onnxruntime.InferenceSession] = {}
        self._opening = Lock()

    def __call__(self, threads: int, **inputs: np.ndarray) -> list[np.ndarray]:
        """Inputs that the graph does not have are passed over."""
        session = self.session(threads)
        return session.run(None, {each.name: inputs[each.name] for each in session.get_inputs()})

    def session(self, threads: int) -> onnxruntime.InferenceSession:
        with self._opening:
            if threads not in self._sessions:
                self._sessions[threads] = self._open(threads)
            return self._sessions[threads]

    def _open(self, threads: int) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.force_spinning_stop", "1")  # Between runs others need the cores.
        options.enable_mem_pattern = False  # It would keep a plan for every length.
        options.log_severity_level = 4
        options.add_external_initializers(list(self._weights), list(self._weights.values()))
        return onnxruntime.InferenceSession(
            self._onnx, options, providers=["CPUExecutionProvider"], disabled_optimizers=_SLOWER_FUSIONS
        )
