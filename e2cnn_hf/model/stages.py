"""The one way to replace a stage of the network, for an export, a cache or a diagnosis."""

from collections.abc import Callable
from dataclasses import dataclass

from torch import Tensor
from transformers import PreTrainedModel


@dataclass(frozen=True)
class Stages:
    """A stage that is `None` is the model's own.

    Args:
        encode: Token ids and their mask -> the first encoder's states (batch, length, encoder size).
        run_encoder: Either encoder, its word embeddings and their mask -> its states.
        mark: The span head's log-odds -> those by which entities are marked and decoded.
    """

    encode: Callable[[Tensor, Tensor], Tensor] | None = None
    run_encoder: Callable[[PreTrainedModel, Tensor, Tensor], Tensor] | None = None
    mark: Callable[[Tensor], Tensor] | None = None


OWN_STAGES = Stages()
