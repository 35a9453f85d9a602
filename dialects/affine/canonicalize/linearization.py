"""Patterns for affine.linearize_index and affine.delinearize_index."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.affine.compose import folded_product
from pyopt.dialects.affine.ops import DelinearizeIndex, LinearizeIndex
from pyopt.interfaces.mixed import Mixed, as_mixed, constant_int
from pyopt.ir import Value
from pyopt.rewrite import Replacement, Rewriter, patterns


def _is_unit(size: Mixed | None) -> bool:
    return size is not None and constant_int(size) == 1


def _disjoint_source(op: DelinearizeIndex) -> LinearizeIndex | None:
    source = op.linear_index.producer
    return source if isinstance(source, LinearizeIndex) and source.disjoint else None


def _leading_digits(
    op: DelinearizeIndex, source: LinearizeIndex, split: int, joined: int, rw: Rewriter
) -> list[Value]:
    """All but the last `split` results of `op`, from all but the last `joined` of `source`."""
    digits, sizes = source.multi_index[:-joined], source.sizes[:-joined]
    with rw.located(source.location):
        head = rw.emit(LinearizeIndex.of(digits, sizes, disjoint=True))
    return list(rw.insert(DelinearizeIndex.of(head, op.sizes[:-split])).results)


@patterns.on(DelinearizeIndex)
def cancel_common_tail(op: DelinearizeIndex, rw: Rewriter) -> Replacement:
    """The last digits of a disjoint linearization come back unchanged if their sizes match."""
    source = _disjoint_source(op)
    if source is None:
        return None
    count = 0
    for joined, split in zip(reversed(source.basis), reversed(op.basis)):
        if joined != split:
            break
        count += 1
    if not count:
        return None
    if source.sizes == op.sizes:
        return source.multi_index
    return [*_leading_digits(op, source, count, count, rw), *source.multi_index[-count:]]


@patterns.on(DelinearizeIndex)
def drop_unit_sizes(op: DelinearizeIndex, rw: Rewriter) -> Replacement:
    """A digit of size 1 is 0."""
    kept = [size for size in op.sizes if not _is_unit(size)]
    if len(kept) == len(op.results):
        return None
    zero = arith.constant(rw, 0, op.linear_index.type)
    digits = iter(rw.insert(DelinearizeIndex.of(op.linear_index, kept)).results if kept else ())
    return [zero if _is_unit(size) else next(digits) for size in op.sizes]


@patterns.on(DelinearizeIndex)
def split_last_digit(op: DelinearizeIndex, rw: Rewriter) -> Replacement:
    """Results that together span the last digit of a disjoint linearization need only that."""
    source = _disjoint_source(op)
    span = source.basis[-1] if source is not None and source.static_basis else None
    if source is None or not isinstance(span, int):
        return None
    product, count = 1, 0
    for size in reversed(op.basis):
        if not isinstance(size, int) or product >= span:
            break
        product *= size
        count += 1
    if product != span or count < 2:
        return None
    head = _leading_digits(op, source, count, 1, rw)
    tail = rw.insert(DelinearizeIndex.of(source.multi_index[-1], op.sizes[-count:]))
    return [*head, *tail.results]


class _Run:
    """Neighbouring digits of a linearization that are neighbouring results of `source`."""

    def __init__(self, source: DelinearizeIndex, first: int, start: int, end: int) -> None:
        self.source = source
        self.results = slice(first, first + end - start)
        self.digits = slice(start, end)


def _runs(op: LinearizeIndex) -> list[_Run]:
    """The first run of two or more digits, with matching sizes, from each delinearization."""
    digits, sizes = list(op.multi_index), op.sizes
    runs: dict[DelinearizeIndex, _Run] = {}
    end = 0
    for start, digit in enumerate(digits):
        source, first = digit.producer, digit.index
        if start < end or not isinstance(source, DelinearizeIndex) or source in runs:
            continue
        own_sizes = source.sizes
        # An outermost size does not matter, and `disjoint` vouches for one that is left out.
        is_implied = first == 0 and (start == 0 or (op.disjoint and own_sizes[0] is None))
        if own_sizes[first] != sizes[start] and not is_implied:
            continue
        length = 1
        ours = list(zip(digits, sizes))[start + 1 :]
        for pair, own_pair in zip(ours, list(zip(source.results, own_sizes))[first + 1 :]):
            if pair != own_pair:
                break
            length += 1
        if length > 1:
            end = start + length
            runs[source] = _Run(source, first, start, end)
    return list(runs.values())


@patterns.on(LinearizeIndex)
def merge_delinearized_digits(op: LinearizeIndex, rw: Rewriter) -> Replacement:
    """Digits that were split apart and are joined again in the same way become one digit."""
    runs = _runs(op)
    if not runs:
        return None
    old_sizes = op.sizes
    digits, sizes = list(op.multi_index), op.sizes
    replacements: dict[DelinearizeIndex, list[Value]] = {}
    for run in runs:
        source, merged = run.source, old_sizes[run.digits]
        with rw.before(source):
            known = [as_mixed(size) for size in merged if size is not None]
            size = folded_product(rw, known) if len(known) == len(merged) else None
            digit = source.linear_index
            if len(merged) < len(source.results):
                rw.location = source.location
                coarse_sizes = source.sizes
                coarse_sizes[run.results] = [size]
                results = list(rw.insert(DelinearizeIndex.of(digit, coarse_sizes)).results)
                first = run.results.start
                digit = results[first]
                results[first : first + 1] = rw.insert(DelinearizeIndex.of(digit, merged)).results
                replacements[source] = results
        start = run.digits.start - (len(old_sizes) - len(sizes))
        digits[start : start + len(merged)] = [digit]
        sizes[start : start + len(merged)] = [size]
    rw.replace(op, LinearizeIndex.of(digits, sizes, op.disjoint))
    for source, results in replacements.items():
        rw.replace(source, results)
    return op


@patterns.on(LinearizeIndex)
def drop_leading_zero(op: LinearizeIndex, rw: Rewriter) -> Replacement:
    digits = op.multi_index
    if not digits or digits[0].const != 0:
        return None
    if len(digits) == 1:
        return digits[0]
    return LinearizeIndex.of(digits[1:], op.sizes[1:], op.disjoint)


@patterns.on(LinearizeIndex)
def drop_unit_digits(op: LinearizeIndex, rw: Rewriter) -> Replacement:
    """A digit of size 1 adds nothing if it is known to be 0."""
    kept = [
        (digit, size)
        for digit, size in zip(op.multi_index, op.sizes)
        if not (_is_unit(size) and (op.disjoint or digit.const == 0))
    ]
    if len(kept) == len(op.multi_index):
        return None
    if not kept:
        return arith.constant(rw, 0, op.type)
    return LinearizeIndex.of([digit for digit, _ in kept], [size for _, size in kept], op.disjoint)
