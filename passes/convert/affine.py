"""--lower-affine."""

from __future__ import annotations

from pyopt.dialects import affine, arith, memref, scf, ub
from pyopt.dialects.affine.expansion import DivisorError, expand_expr, expand_map
from pyopt.dialects.arith.reductions import ReductionKind, atomic_kind
from pyopt.hints import Callable, Sequence
from pyopt.ir import (
    I1,
    AffineMap,
    Operation,
    Region,
    Type,
    Value,
    create_operation,
    current_context,
)
from pyopt.ir.definition import definition_named
from pyopt.ir.operation import destroy_block
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement, Target, convert
from pyopt.rewrite.patterns import Pattern
from pyopt.transforms.affine.expand_index_ops import delinearize, linearize

lowerings = PatternSet()
lowerings.add(affine.DelinearizeIndex, delinearize)
lowerings.add(affine.LinearizeIndex, linearize)


class LowerAffine(
    Pass,
    name="lower-affine",
    consumes="affine",
    produces="arith memref memref.dma_start scf vector",
):
    """Lower affine ops to arithmetic, scf loops and memory accesses."""

    display_name = "LowerAffinePass"

    def run(self, op: Operation) -> None:
        convert(op, lowerings, Target().legal("arith", "memref", "scf", "vector"))


def _lowers(kind: type[Operation]) -> Callable[[Pattern], None]:
    """Registers a lowering. An op with an undefined division is reported, and stays."""

    def register(lower: Pattern) -> None:
        def attempt(op: Operation, new: Converter) -> Replacement:
            try:
                return lower(op, new)
            except DivisorError as error:
                current_context().report(error.diagnostics[0])
                return None

        lowerings.add(kind, attempt)

    return register


# Indices


def _extreme(new: Converter, map: AffineMap, values: Sequence[Value], is_max: bool) -> Value:
    choose = arith.MaxSI if is_max else arith.MinSI
    best, *others = expand_map(new, map, values)
    for other in others:
        best = new.emit(choose(best, other))
    return best


@_lowers(affine.MapEvaluation)
def lower_evaluation(op: affine.MapEvaluation, new: Converter) -> Replacement:
    return _extreme(new, op.map, op.operands, isinstance(op, affine.Max))


# Control flow


def _move_body(source: Region, target: Region) -> None:
    """Replaces the block that a new op starts with by the block of `source`."""
    for block in target.blocks:
        destroy_block(block)
    target.take_blocks(source)


@_lowers(affine.Yield)
def lower_yield(op: affine.Yield, new: Converter) -> Replacement:
    return scf.Yield(op.operands)


@_lowers(affine.For)
def lower_for(op: affine.For, new: Converter) -> Replacement:
    lower = _extreme(new, op.lower_bound_map, op.lower_bound_operands, is_max=True)
    upper = _extreme(new, op.upper_bound_map, op.upper_bound_operands, is_max=False)
    loop = scf.For(lower, upper, arith.index(new, op.step), op.inits)
    _move_body(op.region, loop.region)
    return loop


@_lowers(affine.If)
def lower_if(op: affine.If, new: Converter) -> Replacement:
    condition, values = op.condition, op.operands
    zero = arith.index(new, 0)
    holds: Value | None = None
    for constraint, is_equality in zip(condition.constraints, condition.equalities):
        value = expand_expr(new, constraint, values, condition.num_dims)
        test = new.emit(arith.CmpI("eq" if is_equality else "sge", value, zero))
        holds = test if holds is None else new.emit(arith.AndI(holds, test))
    choice = scf.If(holds or arith.constant(new, 1, I1), types=op.types)
    _move_body(op.then_region, choice.then_region)
    _move_body(op.else_region, choice.else_region)
    return choice


def _initial(b: Builder, kind: ReductionKind | None, type: Type) -> Value:
    """Without a kind, the result is what any one iteration yields."""
    if kind is None:
        return b.emit(ub.Poison(type=type))
    start = arith.constant(b, kind.neutral(type, keeps_zero_sign=False), arith.signless(type))
    return arith.with_signedness(b, start, type)


def _combined(b: Builder, kind: ReductionKind | None, left: Value, right: Value) -> Value:
    if kind is None:
        return right
    lhs, rhs = [arith.with_signedness(b, x, arith.signless(x.type)) for x in (left, right)]
    return arith.with_signedness(b, b.emit(kind.combine(lhs, rhs)), left.type)


@_lowers(affine.Parallel)
def lower_parallel(op: affine.Parallel, new: Converter) -> Replacement:
    lower: list[Value] = []
    upper: list[Value] = []
    for lower_map, upper_map in zip(op.lower_bound_maps, op.upper_bound_maps):
        lower.append(_extreme(new, lower_map, op.lower_bounds_operands, is_max=True))
        upper.append(_extreme(new, upper_map, op.upper_bounds_operands, is_max=False))
    steps = [arith.index(new, step) for step in op.steps]
    kinds = [atomic_kind(name) for name in op.reductions]
    inits = [_initial(new, kind, type) for kind, type in zip(kinds, op.types)]
    loop = new.insert(scf.Parallel(lower, upper, steps, inits))
    _move_body(op.region, loop.region)

    terminator = loop.body.terminator
    with new.before(terminator):
        reduce = new.insert(scf.Reduce.of(terminator.operands))
    new.erase(terminator)
    for kind, region in zip(kinds, reduce.regions):
        with new.at_end(region.entry):
            new.insert(scf.ReduceReturn(_combined(new, kind, *region.arguments)))
    return loop


# Memory


def _indices(place: affine.Subscripted | affine.Place, new: Converter) -> list[Value]:
    return expand_map(new, place.map, place.map_operands)


@_lowers(affine.Load)
def lower_load(op: affine.Load, new: Converter) -> Replacement:
    return memref.Load(op.memref, _indices(op, new))


@_lowers(affine.Store)
def lower_store(op: affine.Store, new: Converter) -> Replacement:
    return memref.Store(op.value, op.memref, _indices(op, new))


@_lowers(affine.VectorLoad)
def lower_vector_load(op: affine.VectorLoad, new: Converter) -> Replacement:
    operands = [op.memref, *_indices(op, new)]
    return create_operation(definition_named("vector.load"), operands, op.types)


@_lowers(affine.VectorStore)
def lower_vector_store(op: affine.VectorStore, new: Converter) -> Replacement:
    operands = [op.value, op.memref, *_indices(op, new)]
    return create_operation(definition_named("vector.store"), operands)


@_lowers(affine.Prefetch)
def lower_prefetch(op: affine.Prefetch, new: Converter) -> Replacement:
    indices = _indices(op, new)
    return memref.Prefetch(op.memref, indices, op.is_write, op.locality_hint, op.is_data_cache)


@_lowers(affine.DmaStart)
def lower_dma_start(op: affine.DmaStart, new: Converter) -> Replacement:
    source, destination, tag = [[place.memref, *_indices(place, new)] for place in op.places]
    count, *stride = op.counts
    return memref.DmaStart([*source, *destination, count, *tag, *stride])


@_lowers(affine.DmaWait)
def lower_dma_wait(op: affine.DmaWait, new: Converter) -> Replacement:
    (tag,) = op.places
    return memref.DmaWait(tag.memref, _indices(tag, new), op.counts[0])
