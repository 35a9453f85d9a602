"""How many threads should share a copy."""

from __future__ import annotations

from math import gcd, prod

from pyopt.hints import Sequence

_WIDEST_ACCESS = 128  # bits


def threads_for_copy(
    shape: Sequence[int], element_bits: int, threads: int, alignment_bits: int
) -> list[int] | None:
    """The threads along each dimension. Accesses narrow, if that lets every thread take part."""
    aligned = 1 if alignment_bits % element_bits else alignment_bits // element_bits
    widest = lanes = gcd(aligned, shape[-1], max(_WIDEST_ACCESS // element_bits, 1))
    while lanes:
        counts = _most_threads([*shape[:-1], shape[-1] // lanes], threads)
        if counts is None or prod(counts) == threads:
            return counts
        lanes //= 2
    return _most_threads([*shape[:-1], shape[-1] // widest], threads)


def _most_threads(sizes: list[int], limit: int) -> list[int] | None:
    """All of the last size, and divisors of the others, with the largest product within `limit`."""
    if len(sizes) == 1:
        return sizes if 0 < sizes[0] <= limit else None
    divisors = [count for count in range(1, min(sizes[0], limit) + 1) if sizes[0] % count == 0]
    choices = [(count, _most_threads(sizes[1:], limit // count)) for count in divisors]
    return max([[count, *rest] for count, rest in choices if rest], key=prod, default=None)
