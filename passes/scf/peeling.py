"""--scf-for-loop-peeling."""

from __future__ import annotations

from pyopt.dialects import affine, arith, scf
from pyopt.dialects.affine.operands import canonical, fully_composed
from pyopt.dialects.scf.trips import trip_count
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import INDEX, UNIT, AffineExpr, AffineMap, Operation, Value
from pyopt.ir.affine import AffineDim, Flattener, as_expr, symbol_exprs
from pyopt.pipeline import Pass, option
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily

# Marks that last for the pass. They are attributes, so that copies of a loop have them too.
_PEELED = "pyopt_peeled"
_PARTIAL = "pyopt_partial"


class ForLoopPeeling(Pass):
    """Splits each scf.for into a loop of whole steps and one for the rest."""

    display_name = "SCFForLoopPeeling"
    peel_front: bool = option(default=False, help="Split off the first iteration instead.")
    skip_partial: bool = option(
        default=True, help="Leave the loops alone that are inside a split-off iteration."
    )

    def run(self, op: Operation) -> None:
        peeling = PatternSet()
        peeling.add(scf.For, self._peel)
        apply_greedily(op, peeling)
        for loop in op.find(scf.For):
            loop.set_attr(_PEELED, None)
            loop.set_attr(_PARTIAL, None)

    def _peel(self, loop: scf.For, rw: Rewriter) -> Replacement:
        if loop.unsigned_cmp or loop.attr(_PEELED):
            return None
        if self.peel_front:
            peeled = _peel_first(loop, rw)
        elif self.skip_partial and any(outer.attr(_PARTIAL) for outer in loop.ancestors):
            return None
        else:
            peeled = _peel_last(loop, rw)
        if peeled is None:
            return None
        loop.set_attr(_PEELED, UNIT)
        peeled.set_attr(_PEELED, UNIT)
        peeled.set_attr(_PARTIAL, UNIT)
        return loop


def _apply(expr: AffineExpr, symbols: Sequence[Value], rw: Rewriter) -> Value:
    """`expr` of some bounds of a loop, in their type."""
    type = symbols[0].type
    if type is not INDEX:
        indices = [rw.fold(arith.IndexCast(value, type=INDEX)) for value in symbols]
        return rw.fold(arith.IndexCast(_apply(expr, indices, rw), type=type))
    return rw.fold(affine.Apply(AffineMap(0, len(symbols), [expr]), symbols))


def _peel_first(loop: scf.For, rw: Rewriter) -> scf.For | None:
    count = trip_count(*loop.bounds[0])
    if count is not None and count <= 1:
        return None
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


def _peel_last(loop: scf.For, rw: Rewriter) -> scf.For | None:
    bounds = loop.bounds[0]
    if _ends_on_whole_step(bounds):
        return None
    lower, upper, step = symbol_exprs(3)
    split = start = _apply(upper - (upper - lower) % step, bounds, rw)
    if not _is_ascending(loop):  # or else the split is below the upper bound, and the rest runs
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


def _is_ascending(loop: scf.For) -> bool:
    """Whether the lower bound is known not to exceed the upper one."""
    lower, upper = constant_int(loop.lower_bound), constant_int(loop.upper_bound)
    producer = loop.upper_bound.producer
    if producer is not None and producer.name in ("memref.dim", "tensor.dim"):
        upper = 0
    return lower is not None and upper is not None and lower <= upper


def _resolve(
    op: affine.Extremum, variable: Value, bounds: Sequence[Value], is_whole: bool, rw: Rewriter
) -> None:
    """Replaces a min or max that is decided by whether a whole step is left in the loop."""
    values = list(dict.fromkeys([variable, *bounds[1:], *op.operands]))
    exprs: dict[Value, AffineExpr] = {}
    for position, value in enumerate(values):
        number = constant_int(value)
        exprs[value] = AffineDim(position) if number is None else as_expr(number)
    inputs = [exprs[value] for value in op.operands]
    dims, symbols = inputs[: op.map.num_dims], inputs[op.map.num_dims :]
    choices = [expr.replace_dims_and_symbols(dims, symbols) for expr in op.map.results]

    # In place of the variable, dimension 0 becomes its distance, never negative, from the turn.
    distance, turn = AffineDim(0), exprs[bounds[1]] - exprs[bounds[2]]
    shifted: dict[AffineExpr, AffineExpr] = {
        distance: turn - distance if is_whole else turn + 1 + distance
    }

    def is_never_negative(expr: AffineExpr) -> bool:
        row = Flattener(len(values), 0).flatten(expr.replace(shifted))
        return row is not None and row[0] >= 0 and row[-1] >= 0 and not any(row[1:-1])

    sign = 1 if isinstance(op, affine.Min) else -1
    for choice in choices:
        if all(is_never_negative((other - choice) * sign) for other in choices):
            map = AffineMap(len(values), 0, [choice]).simplified()
            with rw.before(op), rw.located(op.location):
                rw.replace(op, affine.Apply(*canonical(map, values)))
            return
