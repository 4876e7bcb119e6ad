"""Calls a PDFium function for every character or object of a page, with no Python between the calls.

A report has a million of them. Handles travel as plain addresses, and answers land straight in an array.
"""

import ctypes
from collections.abc import Callable, Iterable
from functools import cache
from itertools import repeat

import numpy as np
from numpy.typing import NDArray
from pypdfium2 import raw

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
# One value for each call, or one for them all.
Argument = Integers | range | int


def address(handle: "ctypes._Pointer[ctypes.Structure]") -> int:
    return ctypes.addressof(handle.contents)


def returned(name: str, *arguments: Argument) -> Floats:
    """What each call returns. If that is a handle, a count or a code, `integers` gives it."""
    return np.array(list(map(_by_address(name), *map(_each, arguments))), dtype=float)


def integers(name: str, *arguments: Argument) -> Integers:
    return np.array(list(map(_by_address(name), *map(_each, arguments))), dtype=np.int64)


def written(name: str, *arguments: Argument) -> Floats:
    """What each call writes through its remaining parameters, as a row of numbers: NaN if the call fails."""
    count = next(len(argument) for argument in arguments if not isinstance(argument, int))
    pointers = getattr(raw, name).argtypes[len(arguments) :]
    target = pointers[0]._type_
    number = target._fields_[0][1] if issubclass(target, ctypes.Structure) else target
    size = ctypes.sizeof(target)
    stride = size * len(pointers)
    answers = np.zeros((count, stride // ctypes.sizeof(number)), dtype=number)
    start = answers.ctypes.data
    places = [range(start + offset, start + count * stride, stride) for offset in range(0, stride, size)]
    succeeded = integers(name, *arguments, *places)
    return np.where(succeeded[:, None], answers.astype(float), np.nan)


def _each(argument: Argument) -> Iterable[int]:
    if isinstance(argument, int):
        return repeat(argument)
    return argument if isinstance(argument, range) else argument.tolist()


@cache
def _by_address(name: str) -> Callable[..., float]:
    function = getattr(raw, name)
    result = ctypes.c_size_t if hasattr(function.restype, "contents") else function.restype
    parameters = [ctypes.c_void_p if hasattr(kind, "contents") else kind for kind in function.argtypes]
    prototype = ctypes.PYFUNCTYPE(result, *parameters)
    return prototype(ctypes.cast(function, ctypes.c_void_p).value or 0)
