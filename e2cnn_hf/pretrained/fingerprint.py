"""Tells one set of weights from another."""

import hashlib

import torch
from torch import nn


def fingerprint(model: nn.Module) -> str:
    """A quick hash of the shape and first values of every parameter, the same in single and half precision."""
    digest = hashlib.sha256()
    for _, parameter in sorted(model.named_parameters()):
        digest.update(str(parameter.shape).encode())
        digest.update(parameter.detach().flatten()[:256].half().cpu().numpy().tobytes())
    return digest.hexdigest()[:16]


def weights_hash(model: nn.Module) -> str:
    """A hash of every value, for caches of what a model gives."""
    digest = hashlib.sha256()
    for name, value in sorted(model.state_dict().items()):
        digest.update(name.encode())
        digest.update(value.detach().cpu().contiguous().view(-1).view(torch.uint8).numpy().data)
    return digest.hexdigest()
