"""The folds of the affine dialect."""

from __future__ import annotations

from pyopt.dialects.affine.induction import drop_dominated
from pyopt.dialects.affine.operands import Applied, canonical, composed, fully_composed
from pyopt.dialects.affine.ops import (
    Apply,
    DelinearizeIndex,
    Dma,
    Extremum,
    For,
    If,
    LinearizeIndex,
    Load,
    Max,
    Parallel,
    Prefetch,
    Store,
)
from pyopt.dialects.memref.building import fold_casts
from pyopt.dialects.ub import POISON
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import as_mixed, constant_int, split_mixed
from pyopt.ir import (
    AffineMap,
    Attribute,
    DenseElementsAttr,
    Operation,
    SymbolRefAttr,
    SymbolTables,
    Value,
    declare_dialect,
)
from pyopt.ir.affine import AffineDim, AffineSymbol
from pyopt.rewrite import Folded, folds

declare_dialect("affine").constants_from = "arith"


def _numbers(values: Sequence[Value]) -> list[int | None]:
    return [constant_int(value) for value in values]


# Indices


@folds.on(Apply)
def fold_apply(op: Apply) -> Folded:
    map = op.map
    expr = map.results[0]
    if isinstance(expr, AffineDim):
        return op.uses[expr.position].value
    if isinstance(expr, AffineSymbol):
        return op.uses[map.num_dims + expr.position].value
    numbers = _numbers(op.operands)
    number = expr.evaluate(numbers[: map.num_dims], numbers[map.num_dims :])
    if number is None and map.is_poison(numbers):
        return POISON
    return number


@folds.on(Extremum)
def fold_extremum(op: Extremum) -> Folded:
    map = op.map.partial_constant_fold(_numbers(op.operands))
    if map.num_symbols == 1 and map.results == (AffineDim(0),):
        return op.uses[0].value  # As in MLIR, other single results are left to a pattern.
    numbers = map.constant_results
    if numbers:
        return max(numbers) if isinstance(op, Max) else min(numbers)
    if map is op.map:
        return None
    op.map = map
    return op


def _fold_basis(op: DelinearizeIndex | LinearizeIndex) -> bool:
    """Makes the constant sizes static, but for those that the verifier would then refuse."""
    sizes = op.basis
    for position, size in enumerate(sizes):
        number = as_mixed(size)
        if isinstance(number, int) and (number > 0 or isinstance(op, LinearizeIndex)):
            sizes[position] = number
    numbers, values = split_mixed(sizes)
    if len(values) == len(op.dynamic_basis):
        return False
    op.static_basis, op.dynamic_basis = numbers, values
    return True


@folds.on(DelinearizeIndex)
def fold_delinearize(op: DelinearizeIndex) -> Folded:
    if _fold_basis(op):
        return op
    if len(op.results) == 1:
        return op.linear_index
    rest = constant_int(op.linear_index)
    if rest is None or op.dynamic_basis or not op.results:
        return None
    digits: list[int] = []
    for size in reversed(op.static_basis[1 - len(op.results) :]):
        rest, digit = divmod(rest, size)
        digits.append(digit)
    return [rest, *reversed(digits)]


@folds.on(LinearizeIndex)
def fold_linearize(op: LinearizeIndex) -> Folded:
    if _fold_basis(op):
        return op
    if len(op.multi_index) == 1:
        return op.multi_index[0]
    total = 0
    for digit, size in zip(_numbers(op.multi_index), op.sizes):
        if digit is None or isinstance(size, Value):
            return None
        total = total * (size or 0) + digit
    return total


# Memory


@folds.on(Store, Prefetch, Dma)
def fold_memref_casts(op: Operation) -> Folded:
    """Uses a memref itself instead of a cast of it."""
    return fold_casts(op, keep=op.value if isinstance(op, Store) else None)


@folds.on(Load)
def fold_load(op: Load) -> Folded:
    return fold_memref_casts(op) or _constant_element(op)


def _constant_element(op: Load) -> Attribute | None:
    """What `op` reads, if its memref is a constant global."""
    source = op.memref.producer
    name = source.attr("name") if source and source.name == "memref.get_global" else None
    definition = SymbolTables().lookup(op, name) if isinstance(name, SymbolRefAttr) else None
    if definition is None or definition.attr("constant") is None:
        return None
    elements = definition.attr("initial_value")
    if not isinstance(elements, DenseElementsAttr) or op.type is not elements.type.element_type:
        return None
    if elements.scalar is not None:
        return elements.element_attr(0)
    indices = op.map.constant_results
    if indices is None:
        return None
    offset = 0
    for index, size in zip(indices, elements.type.shape):
        if not 0 <= index < size:
            return None
        offset = offset * size + index
    return elements.element_attr(offset)


# Control flow


@folds.on(For)
def fold_for(op: For) -> Folded:
    changed = False
    if op.uses or op.trip_counts[0] is None:
        changed = _fold_constant_bounds(op)
        changed = _tidy_bounds(op) or changed
    return (op.results and _known_results(op)) or (op if changed else None)


def _fold_constant_bounds(op: For) -> bool:
    changed = False
    for map, values, extreme, assign in (
        (op.lower_bound_map, op.lower_bound_operands, max, op.set_lower_bound),
        (op.upper_bound_map, op.upper_bound_operands, min, op.set_upper_bound),
    ):
        if not map.is_single_constant and (numbers := map.evaluate(_numbers(values))):
            assign(AffineMap.constant(extreme(numbers)))
            changed = True
    return changed


def _tidy_bounds(op: For) -> bool:
    old_lower, old_upper = op.lower_bound_map, op.upper_bound_map
    lower, lower_values = _tidy(old_lower, op.lower_bound_operands)
    lower = drop_dominated(lower, lower_values, is_max=True).remove_duplicate_results()
    upper = drop_dominated(old_upper, op.upper_bound_operands, is_max=False)
    upper, upper_values = _tidy(upper, op.upper_bound_operands)
    upper = upper.remove_duplicate_results()
    if lower is not old_lower:
        op.set_lower_bound(lower, lower_values)
    if upper is not old_upper:
        op.set_upper_bound(upper, upper_values)
    return lower is not old_lower or upper is not old_upper


def _tidy(map: AffineMap, values: Sequence[Value]) -> Applied:
    return canonical(*composed(map, values))


def _known_results(op: For) -> Sequence[Value] | None:
    """The results of a loop that never runs, or that does nothing but yield."""
    count, inits = op.trip_counts[0], op.inits
    if count == 0:
        return inits
    if op.body.first is not op.body.last:
        return None
    results: list[Value] = []
    for index, value in enumerate(op.body.terminator.operands):
        if value.owner is not op.body:
            if count is None:
                return None
            results.append(value)
        elif value.index == index + 1 or (value.index and count == 1):
            results.append(inits[value.index - 1])
        else:
            return None
    return results


@folds.on(If)
def fold_if(op: If) -> Folded:
    map, values = canonical(*fully_composed(op.condition.as_map, op.operands))
    if map is op.condition.as_map and values == op.operands:
        return None
    op.condition, op.inputs = op.condition.with_map(map), values
    return op


@folds.on(Parallel)
def fold_parallel(op: Parallel) -> Folded:
    lower, lower_values = composed(op.lower_bounds_map, op.lower_bounds_operands)
    upper, upper_values = composed(op.upper_bounds_map, op.upper_bounds_operands)
    values = lower_values + upper_values
    if lower is op.lower_bounds_map and upper is op.upper_bounds_map and values == op.operands:
        return None
    op.lower_bounds_map, op.upper_bounds_map, op.map_operands = lower, upper, values
    return op
