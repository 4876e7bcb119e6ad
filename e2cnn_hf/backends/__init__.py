"""The network on onnxruntime, with its encoders in int8. Text handling and decoding are those of every backend.

A graph is exported from the torch modules and holds no weights, so it serves any model of its shape.
"""

import os

# onnxruntime reports its use to its maker, unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
