"""Splits an iteration off an scf.for."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds
from pyopt.dialects import affine, arith, scf
from pyopt.dialects.affine.operands import fully_composed
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import as_mixed, constant_int
from pyopt.ir import INDEX, AffineExpr, AffineMap, Value
from pyopt.ir.affine import symbol_exprs
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine.extrema import decided
from pyopt.transforms.refusals import Refusal

_UNSIGNED = Refusal("its bounds are unsigned")


def _needs_unsigned(loop: scf.For) -> bool:
    """Whether signed arithmetic on the bounds may go wrong."""
    numbers = map(constant_int, loop.bounds[0])
    return loop.unsigned_cmp and any(number is None or number < 0 for number in numbers)


def _apply(expr: AffineExpr, symbols: Sequence[Value], rw: Rewriter) -> Value:
    """`expr` of some bounds of a loop, in their type."""
    type = symbols[0].type
    if type is not INDEX and all(value.const is not None for value in symbols):
        number = affine.folded_apply(rw, expr, [as_mixed(value) for value in symbols])
        return rw.fold(arith.IndexCast(arith.value_of(rw, number), type=type))
    if type is not INDEX:
        indices = [rw.fold(arith.IndexCast(value, type=INDEX)) for value in symbols]
        return rw.fold(arith.IndexCast(_apply(expr, indices, rw), type=type))
    return rw.fold(affine.Apply(AffineMap(0, len(symbols), [expr]), symbols))


def peel_first(loop: scf.For, rw: Rewriter) -> scf.For | Refusal:
    """Returns a new loop, before `loop`, that has taken over its first iteration."""
    if _needs_unsigned(loop):
        return _UNSIGNED
    (count,) = loop.trip_counts
    if count is not None and count <= 1:
        return Refusal("it runs at most once")
    rw.before(loop)
    lower, step = symbol_exprs(2)
    second = _apply(lower + step, [loop.lower_bound, loop.step], rw)
    end = second
    if count is None:  # the loop may have no first iteration
        end = rw.emit(arith.MinSI(second, loop.upper_bound))
    first = rw.clone(loop)
    first.upper_bound = end
    loop.init_args = first.results
    loop.lower_bound = second
    return first


def peel_last(loop: scf.For, rw: Rewriter) -> scf.For | Refusal:
    """Returns a new loop, after `loop`, for the iteration that has less than a step left."""
    if _needs_unsigned(loop):
        return _UNSIGNED
    bounds = loop.bounds[0]
    if _ends_on_whole_step(bounds):
        return Refusal("its step divides its range")
    rw.before(loop)
    lower, upper, step = symbol_exprs(3)
    split = start = _apply(upper - (upper - lower) % step, bounds, rw)
    if not is_ascending(loop):  # or else the split is below the upper bound, and the rest runs
        start = rw.emit(arith.MaxSI(split, loop.lower_bound))
    rw.after(loop)
    last = rw.clone(loop)
    last.lower_bound = start
    for result, final in zip(loop.results, last.results):
        rw.replace_uses(result, final)
    last.init_args = loop.results
    loop.upper_bound = split
    for part in loop, last:
        for kind in affine.Min, affine.Max:
            for extremum in part.find(kind):
                _resolve(extremum, part.induction_variable, bounds, part is loop, rw)
    return last


def _ends_on_whole_step(bounds: tuple[Value, Value, Value]) -> bool:
    first, end, stride = map(constant_int, bounds)
    if stride is not None and stride <= 1:
        return True
    if first is not None and end is not None and stride is not None:
        return end <= first or (end - first) % stride == 0
    lower, upper, step = symbol_exprs(3)
    rest, _ = fully_composed(AffineMap(0, 3, [(upper - lower) % step]), bounds)
    return rest.single_constant == 0


def is_ascending(loop: scf.For) -> bool:
    """Whether the lower bound is known not to exceed the upper one."""
    b = Bounds(at=loop)
    return b.proves(b[loop.upper_bound] - b[loop.lower_bound])


def _resolve(
    op: affine.Extremum, variable: Value, bounds: Sequence[Value], is_whole: bool, rw: Rewriter
) -> None:
    """Replaces a min or max that is decided by whether a whole step is left in the loop."""
    b = Bounds(stop=lambda quantity: True)
    spare = b[bounds[1]] - b[variable] - b[bounds[2]]
    b.assume(spare if is_whole else -spare - 1)
    if apply := decided(op, b, [variable], bounds[1:]):
        with rw.before(op), rw.located(op.location):
            rw.replace(op, apply)
