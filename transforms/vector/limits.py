"""Refuses to take a vector apart when its pieces could fill any memory."""

from __future__ import annotations

from itertools import product
from math import prod

from pyopt.hints import Iterator, Sequence
from pyopt.ir import CompileError, Location

_MAX_PIECES = 100_000


def limit_pieces(count: int, location: Location) -> None:
    """Raises an error if the op at `location` may not be unrolled into `count` pieces."""
    if count > _MAX_PIECES:
        raise CompileError(
            location,
            f"lowering this operation would unroll its vectors into {count} pieces, and the limit "
            f"is {_MAX_PIECES}; use smaller vectors in a loop",
        )


def piece_positions(shape: Sequence[int], location: Location) -> Iterator[tuple[int, ...]]:
    """Every position within `shape`, in row-major order, unless there are too many."""
    limit_pieces(prod(shape), location)
    return product(*map(range, shape))
