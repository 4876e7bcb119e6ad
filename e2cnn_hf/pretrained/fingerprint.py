"""Tells one encoder's weights from another's."""

import hashlib

from torch import nn


def fingerprint(encoder: nn.Module) -> str:
    """A hash of the first values of every parameter, the same whether saved in single or half precision."""
    digest = hashlib.sha256()
    for _, parameter in sorted(encoder.named_parameters()):
        digest.update(parameter.detach().flatten()[:256].half().cpu().numpy().tobytes())
    return digest.hexdigest()[:16]
