"""Rules for indices: of elements, slices and vectors."""

from __future__ import annotations

from math import prod

from pyopt.analysis.aliases import buffers_among, effect_on, may_be_written, origins_of
from pyopt.analysis.graphs import reachable
from pyopt.dialects import affine, arith, func, memref, tensor, vector
from pyopt.hints import Any, Collection, Sequence
from pyopt.interfaces.mixed import constant_int
from pyopt.interfaces.views import View
from pyopt.ir import I64, INDEX, WRITE, DenseElementsAttr, MemRefType, Value, VectorType
from pyopt.ir.affine import AffineDim
from pyopt.transforms.checks.arithmetic import can_flatten, check_divisors, flattened
from pyopt.transforms.checks.checker import Checker, literal, rules
from pyopt.transforms.checks.claims import Span
from pyopt.transforms.checks.polynomials import ONE, ZERO, Polynomial
from pyopt.transforms.checks.quantities import Item

RETURNS_STACK = "a buffer on the stack cannot be returned"


def check_index(c: Checker, base: Value, dim: int, first: Item, *spans: Span) -> None:
    message = f"index {{0}} is out of bounds for size {{1}} in dimension {dim} of {c.subject(base)}"
    c.claim("within", [first, c.q.size(base, dim)], IndexError, message, spans)


def _check_element(c: Checker, base: Value, indices: Sequence[Item]) -> None:
    for dim, index in enumerate(indices):
        check_index(c, base, dim, index)


@rules.on(memref.Load, memref.Store, memref.AtomicRMW, memref.GenericAtomicRMW)
def check_memref_access(op: Any, c: Checker) -> None:
    _check_element(c, op.memref, op.indices)


@rules.on(tensor.Extract, tensor.Insert)
def check_tensor_access(op: tensor.Extract | tensor.Insert, c: Checker) -> None:
    _check_element(c, op.tensor if isinstance(op, tensor.Extract) else op.dest, op.indices)


@rules.on(affine.Access)
def check_affine_access(op: affine.Access, c: Checker) -> None:
    check_divisors(c, op.map, op.map_operands)
    indices = c.q.apply(op.map, op.map_operands)
    type = op.value.type if isinstance(op, affine.Write) else op.type
    _check_block(c, op.memref, indices, _lanes(c, type, op.memref))


@rules.on(memref.Dim, tensor.Dim)
def check_dim(op: memref.Dim | tensor.Dim, c: Checker) -> None:
    dim = constant_int(op.dimension)
    if dim is None or not 0 <= dim < op.source.type.rank:
        c.verify(IndexError)


@rules.on(memref.GetGlobal)
def check_constant(op: memref.GetGlobal, c: Checker) -> None:
    """A constant may lie in memory that cannot be written. One that goes out of sight must not."""
    variable = c.symbols.lookup(op, op.global_name)
    if not isinstance(variable, memref.Global) or not variable.constant:
        return
    message = literal(f"cannot write to the constant @{op.global_name}")
    for view in reachable([op.result], _views_of):
        for user in [user for user in view.users if effect_on(user, WRITE, view)]:
            c.stand_before(user)
            c.fail(ValueError, message)
    if may_be_written(op.result, c.symbols):
        c.writable.append(variable)


@rules.on(func.Return)
def check_results(op: func.Return, c: Checker) -> None:
    for buffer in buffers_among(op.operands):
        if all(isinstance(origin.producer, memref.Alloca) for origin in origins_of(buffer)):
            c.fail(ValueError, RETURNS_STACK)


def _views_of(buffer: Value) -> list[Value]:
    return [u.results[0] for u in buffer.users if isinstance(u, View) and u.view_source is buffer]


# Vectors

_Lanes = tuple[Polynomial, Polynomial]
"""The first lane that is accessed along one dimension, and how many there are up to the last."""


def _lanes(c: Checker, type: Any, base: Value, mask: Value | None = None) -> list[_Lanes]:
    """For each dimension of a vector of the elements of `base`."""
    if not isinstance(type, VectorType):
        return []
    rank = type.rank - base.type.element_type.rank
    return [_active(c, type, dim, mask) for dim in range(rank)]


def _active(c: Checker, type: VectorType, dim: int, mask: Value | None) -> _Lanes:
    count = Polynomial.of(type.shape[dim])
    if type.scalable[dim]:
        count *= c.q[c.b.emit(vector.VectorScale())]
    if mask is None:
        return ZERO, count
    if isinstance(mask.producer, vector.CreateMask):
        return ZERO, c.q.extremum("min", [count, c.q[mask.producer.sizes[dim]]])
    positions = type.with_element_type(I64)
    if not type.is_scalable:
        inner, size = prod(type.shape[dim + 1 :]), type.shape[dim]
        numbers = [lane // inner % size for lane in range(type.num_elements)]
        offsets = arith.constant(c.b, DenseElementsAttr.from_values(positions, numbers))
    elif type.rank == 1:
        offsets = c.b.emit(vector.Step(type=type.with_element_type(INDEX)))
    else:
        return ZERO, ZERO  # such a mask cannot be reduced
    return _range_of(c, offsets, mask)


def _range_of(c: Checker, offsets: Value, mask: Value) -> _Lanes:
    """The least of the offsets whose lanes are on, and the distance to past the greatest."""
    b, offsets, mask = c.b, flattened(c.b, offsets), flattened(c.b, mask)
    wide = offsets.type.with_element_type(I64)
    if offsets.type is not wide:
        is_narrow = offsets.type.element_type.width < 64
        offsets = b.emit((arith.ExtSI if is_narrow else arith.IndexCast)(offsets, type=wide))
    limit = 2**61
    highest, lowest = arith.constant(b, limit, wide), arith.constant(b, -limit, wide)
    offsets = b.emit(arith.MaxSI(b.emit(arith.MinSI(offsets, highest)), lowest))
    least, most = (
        c.q[b.emit(vector.Reduction(kind, b.emit(arith.Select(mask, offsets, off)), type=I64))]
        for kind, off in (("minsi", highest), ("maxsi", lowest))
    )
    return least, most - least + 1


def _check_block(c: Checker, base: Value, indices: Sequence[Item], lanes: list[_Lanes]) -> None:
    """`lanes` run along the last dimensions. They may pass on to an adjacent row."""
    if not lanes or not indices:
        return _check_element(c, base, indices)
    lanes = ([(ZERO, ONE)] * len(indices) + lanes)[-len(indices) :]
    starts = [c.q[index] + first for index, (first, _) in zip(indices, lanes)]
    if len(indices) == 1 or (
        isinstance(base.type, MemRefType) and not base.type.has_identity_layout
    ):
        return _check_box(c, base, starts, [count for _, count in lanes])
    shape = c.q.shape(base)
    strides = [prod(shape[dim + 1 :], start=ONE) for dim in range(len(shape))]
    start = sum((index * stride for index, stride in zip(starts, strides)), ZERO)
    spans = [Span(stride, count) for stride, (_, count) in zip(strides, lanes) if count != ONE]
    message = f"element {{0}} is out of bounds for the {{1}} elements of {c.subject(base)}"
    return c.claim("within", [start, c.q.count(base)], IndexError, message, spans)


def _check_box(
    c: Checker,
    base: Value,
    starts: list[Polynomial],
    counts: list[Polynomial],
    overhanging: Collection[int] = (),
) -> None:
    """The dimensions in `overhanging` are cut off at their ends, but not at their starts."""
    guards = [Span(ZERO, count) for count in counts if not count.constant]
    for dim, start in enumerate(starts):
        if dim in overhanging:
            message = f"index {{0}} is negative, in dimension {dim} of {c.subject(base)}"
            c.claim("sge", [start, 0], IndexError, message, guards)
        else:
            ends = [Span(ZERO, c.q.size(base, each), starts[each]) for each in overhanging]
            check_index(c, base, dim, start, Span(ONE, counts[dim]), *guards, *ends)


@rules.on(vector.Load, vector.Store, vector.PartialLoad, vector.PartialStore)
def check_vector_access(op: Any, c: Checker) -> None:
    type, mask = op.type if op.results else op.value_to_store.type, getattr(op, "mask", None)
    if isinstance(op, vector.ExpandLoad | vector.CompressStore):
        ones = c.b.emit(arith.ExtUI(op.mask, type=op.mask.type.with_element_type(I64)))
        count = c.b.emit(vector.Reduction("add", flattened(c.b, ones), type=I64))
        _check_block(c, op.base, op.indices, [(ZERO, c.q[count])])
    else:
        _check_block(c, op.base, op.indices, _lanes(c, type, op.base, mask))


@rules.on(vector.Gather, vector.Scatter)
def check_gather(op: vector.Gather | vector.Scatter, c: Checker) -> None:
    mask = op.mask
    if isinstance(outer := op.parent_op, vector.Mask):
        mask = c.b.emit(arith.AndI(mask, outer.mask))
    if can_flatten(mask.type):
        _check_block(c, op.base, op.offsets, [_range_of(c, op.indices, mask)])


@rules.on(vector.Transfer)
def check_transfer(op: vector.Transfer, c: Checker) -> None:
    mask = op.masking_op.mask if op.masking_op else op.mask
    results, type = op.permutation_map.results, op.expected_mask_type
    axes = sorted([e.position for e in results if isinstance(e, AffineDim)])
    active = {axis: _active(c, type, dim, mask) for dim, axis in enumerate(axes)}
    starts, counts = [c.q[index] for index in op.indices], [ONE] * len(op.indices)
    overhanging = set()
    for expr, is_in_bounds in zip(results, op.in_bounds):
        if isinstance(expr, AffineDim):
            axis = expr.position
            first, counts[axis] = active[axis]
            starts[axis] += first
            if not is_in_bounds:
                overhanging.add(axis)
    _check_box(c, op.base, starts, counts, overhanging)
