"""Buffers of floats that pyo3 does not recognise: those of ctypes, and empty ones."""

import sys
from array import array
from typing import Any


def plain(buffer: Any) -> object:
    """The same memory in a form that it does, or None."""
    try:
        view = memoryview(buffer)
    except TypeError:
        return None
    code = view.format.lstrip("@=<" if sys.byteorder == "little" else "@=>!")
    if code not in ("f", "d") or not view.c_contiguous:
        return None
    if view.nbytes == 0:
        # An empty array's own address is not aligned.
        return memoryview(array("f", [0]))[:0]
    return view.cast("B").cast("f") if code == "f" else view.cast("B").cast("d")
