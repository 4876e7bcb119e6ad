"""All of a prediction but the network, in NumPy: token ids, decoding and assembling. Every backend shares it.

It loads no torch, so that onnxruntime can run a model without. It travels with a published model as remote code, so it
stays flat and imports nothing of the package but its siblings and `text`.
"""
