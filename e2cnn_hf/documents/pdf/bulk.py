"""Calls a PDFium function for every character or object of a page, with no Python between the calls.

A report has a million of them. Handles travel as plain addresses, and answers land straight in an array.
"""

import ctypes
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import repeat
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from pypdfium2 import raw

if TYPE_CHECKING:
    from _ctypes import CFuncPtr

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
# One value for each call, or one for them all.
Argument = Integers | range | int


def address(handle: "ctypes._Pointer[ctypes.Structure]") -> int:
    return ctypes.addressof(handle.contents)


def returned(name: str, *arguments: Argument) -> Floats:
    """What each call returns. Addresses are small enough to be exact."""
    return np.array(list(map(_by_address(name), *map(_each, arguments))), dtype=float)


def integers(name: str, *arguments: Argument) -> Integers:
    return np.array(list(map(_by_address(name), *map(_each, arguments))), dtype=np.int64)


def written(name: str, *arguments: Argument) -> Floats:
    """What each call writes through its remaining parameters, as a row of numbers: NaN if the call fails."""
    count = next(len(argument) for argument in arguments if not isinstance(argument, int))
    targets = [pointer._type_ for pointer in _function(name).argtypes[len(arguments) :]]  # type: ignore[union-attr]
    number = getattr(targets[0], "_fields_", [("", targets[0])])[0][1]
    size = ctypes.sizeof(targets[0])
    stride = size * len(targets)
    answers = np.zeros((count, stride // ctypes.sizeof(number)), dtype=number)
    start = answers.ctypes.data
    places = [range(start + offset, start + count * stride, stride) for offset in range(0, stride, size)]
    succeeded = integers(name, *arguments, *places)
    return np.where(succeeded[:, None], answers.astype(float), np.nan)


def _each(argument: Argument) -> Iterable[int]:
    if isinstance(argument, int):
        return repeat(argument)
    values: Sequence[int] = argument if isinstance(argument, range) else argument.tolist()
    return values


def _function(name: str) -> "CFuncPtr":
    return getattr(raw, name)


@cache
def _by_address(name: str) -> Callable[..., float]:
    function = _function(name)
    result = ctypes.c_size_t if hasattr(function.restype, "contents") else function.restype
    parameters = [ctypes.c_void_p if hasattr(kind, "contents") else kind for kind in function.argtypes]
    prototype = ctypes.PYFUNCTYPE(result, *parameters)  # type: ignore[arg-type]
    return prototype(ctypes.cast(function, ctypes.c_void_p).value or 0)
