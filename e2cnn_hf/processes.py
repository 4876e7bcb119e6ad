"""The processes of a run under `accelerate launch` or `torchrun`. Without a launcher there is one."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, TypeVar

import torch
from accelerate import PartialState
from accelerate.utils import gather_object

Item = TypeVar("Item")
Result = TypeVar("Result")


def processes() -> PartialState:
    # Without `cpu`, processes on a machine with no accelerator would not know of each other.
    # One process may finish its share of the reports hours before another.
    return PartialState(cpu=not torch.accelerator.is_available(), timeout=timedelta(days=2))


def map_shared(state: Any, work: Callable[[Sequence[Item]], list[Result]], items: Sequence[Item]) -> list[Result]:
    """Each process does `work` on its share of `items`. All get every result, once and in order."""
    count = state.num_processes
    shares = gather_object([work(items[state.process_index :: count])])
    return [shares[index % count][index // count] for index in range(len(items))]


def leave_process_group() -> None:
    """Its threads can abort a process that exits while they still run."""
    if torch.distributed.is_available() and torch.distributed.is_initialized():
        torch.distributed.destroy_process_group()
