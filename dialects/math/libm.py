"""The C library's math functions, so that a fold gives the bits that the program would."""

from __future__ import annotations

from pyopt.ir import F32, F64, Float


def call(name: str, *arguments: Float) -> Float | None:
    """`name`, or its `float` variant, of `arguments`; None if the library has no such function."""
    import ctypes

    format = arguments[0].format
    if format is not F32.format and format is not F64.format:
        return None
    is_single = format is F32.format
    # The interpreter itself is linked with libm.
    function = getattr(ctypes.pythonapi, f"{name}f" if is_single else name, None)
    if function is None:
        return None
    function.restype = c_type = ctypes.c_float if is_single else ctypes.c_double
    return format.from_python(function(*[c_type(float(number)) for number in arguments]))
