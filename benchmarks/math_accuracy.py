"""Prints the largest error of each of --optimize's approximations, in units in the last place."""

import argparse
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

import pyopt

KERNEL = """
func.func @apply(%x: tensor<?x{type}>) -> tensor<?x{type}> {{
  %y = math.{function} %x : tensor<?x{type}>
  return %y : tensor<?x{type}>
}}
"""
TYPES: dict[str, tuple[Any, Any]] = {
    "f32": (np.float32, np.float64),
    "f64": (np.float64, np.longdouble),
}
# Where each function has its detail.
SPANS = {"exp": 750, "expm1": 750, "log": 4, "log1p": 4, "tanh": 20, "erf": 6}
SPANS |= {"sin": 2**20, "cos": 2**20}


def erf(x: NDArray[Any]) -> Any:
    """By a series without cancellation, since NumPy has none."""
    size = np.minimum(np.abs(x), 6.5)
    term = total = size
    for n in range(1, 160):
        term = term * 2 * size * size / (2 * n + 1)
        total = total + term
    return np.copysign(total * np.exp(-size * size) / np.sqrt(np.arctan(x.dtype.type(1))), x)


def arguments(dtype: type[np.floating[Any]], span: int, count: int) -> NDArray[Any]:
    """A third each: any bits at all, uniform over the span, and uniform up to 2."""
    random = np.random.default_rng(0)
    bits = np.frombuffer(random.bytes(count // 3 * np.dtype(dtype).itemsize), dtype)
    uniform = [random.uniform(-limit, limit, count // 3).astype(dtype) for limit in (span, 2)]
    return np.concatenate([bits, *uniform])


def largest_error(function: str, type: str, count: int) -> float:
    dtype, wider = TYPES[type]
    x = arguments(dtype, SPANS[function], count)
    found = pyopt.jit(KERNEL.format(function=function, type=type), optimize=True).apply(x)
    exact = (erf if function == "erf" else getattr(np, function))(x.astype(wider))
    rounded = exact.astype(dtype)
    is_finite = np.isfinite(rounded)
    if not np.array_equal(found[~is_finite], rounded[~is_finite], equal_nan=True):
        return math.inf
    return float(np.max((np.abs(found - exact) / np.spacing(np.abs(rounded)))[is_finite]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=3_000_000, help="arguments for each entry")
    count = parser.parse_args().count
    print("| Function | f32 | f64 |\n|---|---|---|")
    with np.errstate(all="ignore"):
        for function in SPANS:
            errors = [f"{largest_error(function, type, count):.2f}" for type in TYPES]
            print(f"| {function} | {' | '.join(errors)} |")


if __name__ == "__main__":
    main()
