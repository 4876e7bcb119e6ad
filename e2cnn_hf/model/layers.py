"""Small layers that the heads share."""

import torch
from torch import Tensor, nn

IGNORED = -100


class PriorLinear(nn.Linear):
    """An output layer whose bias starts at `prior`, because nearly every answer is "no"."""

    def __init__(self, in_features: int, out_features: int, prior: float | list[float] = -4.0) -> None:
        super().__init__(in_features, out_features)
        self.prior = prior


class ContextLayer(nn.Module):
    """A residual bidirectional LSTM whose result does not depend on padding."""

    def __init__(self, size: int, dropout: float) -> None:
        super().__init__()
        self.rightwards = nn.LSTM(size, size // 2, batch_first=True)
        self.leftwards = nn.LSTM(size, size // 2, batch_first=True)
        self.dropout = SharedDropout(dropout)
        self.norm = nn.LayerNorm(size)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """(batch, length, size) and (batch, length) -> (batch, length, size)."""
        # Not every device that has half-precision matrix products has a half-precision LSTM.
        with torch.autocast(states.device.type, enabled=False):
            inputs = self.dropout(states.to(self.norm.weight.dtype))
            # An LSTM's output is about half the scale of its input.
            return self.norm(inputs + 2 * self.read_both_ways(inputs, mask))

    def read_both_ways(self, inputs: Tensor, mask: Tensor) -> Tensor:
        # Mirroring each row within its own length is several times faster on a CPU than packing.
        batch, length = mask.shape
        rows = torch.arange(batch, device=mask.device)[:, None]
        mirrored = (mask.sum(1, keepdim=True) - 1 - torch.arange(length, device=mask.device)) % length
        order = (rows * length + mirrored).flatten()

        def mirror(tensor: Tensor) -> Tensor:
            return tensor.flatten(0, 1).index_select(0, order).unflatten(0, (batch, length))

        return torch.cat([self.rightwards(inputs)[0], mirror(self.leftwards(mirror(inputs))[0])], dim=-1)


class SharedDropout(nn.Dropout1d):
    """Drops the same features at every position, so that neighbours cannot fill them in."""

    def forward(self, states: Tensor) -> Tensor:
        return super().forward(states.transpose(1, 2)).transpose(1, 2)
