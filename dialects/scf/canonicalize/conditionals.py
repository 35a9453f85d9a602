"""Patterns for scf.if, scf.index_switch and scf.execute_region."""

from __future__ import annotations

from pyopt.dialects import arith, cf
from pyopt.dialects.scf import Choice, ExecuteRegion, If, IndexSwitch, Yield
from pyopt.dialects.scf.folds import negated
from pyopt.hints import Callable, Sequence
from pyopt.ir import FUNCTION, I1, Region, Use, Value
from pyopt.rewrite import Replacement, Rewriter, patterns

_LONG_RUN = 32


def yielded(region: Region) -> list[Value]:
    """What a region with at most one block yields."""
    return [] if region.is_empty else region.entry.terminator.operands


def does_nothing(region: Region) -> bool:
    """Whether a region with at most one block has no op but its terminator."""
    return region.is_empty or region.entry.first is region.entry.last


def _set_yield(region: Region, values: Sequence[Value], rw: Rewriter) -> None:
    old = region.entry.terminator
    with rw.before(old), rw.located(old.location):
        rw.replace(old, Yield(values))


@patterns.on(ExecuteRegion)
def inline_single_block(op: ExecuteRegion, rw: Rewriter) -> Replacement:
    if op.no_inline or not op.region.has_one_block:
        return None
    return rw.inline_body(op.region.entry, op) if isinstance(op.region.entry.last, Yield) else None


@patterns.on(ExecuteRegion)
def inline_blocks(op: ExecuteRegion, rw: Rewriter) -> Replacement:
    """Where the surrounding region may have several blocks, those of the op join them."""
    parent, block = op.block.region.op, op.block
    if op.no_inline or not (parent.has_trait(FUNCTION) or isinstance(parent, ExecuteRegion)):
        return None
    rest = rw.split_block(block, op)
    rw.at_end(block)
    rw.insert(cf.Branch(op.region.entry))
    for last in [inner.last for inner in op.region.blocks]:
        if isinstance(last, Yield):
            with rw.before(last), rw.located(last.location):
                rw.replace(last, cf.Branch(rest, last.operands))
    block.region.take_blocks(op.region, rest)
    return [rest.add_argument(type, op.location) for type in op.types]


@patterns.on(If)
def merge_with_previous_if(op: If, rw: Rewriter) -> Replacement:
    """Two ifs in a row on the same condition, or on opposite ones, become one."""
    run = _run_around(op)
    if not run:
        return None
    rows = [run[0].regions]  # of each if, the regions that run together with those of the first
    for earlier, later in zip(run, run[1:]):  # noqa: RUF007
        is_swapped = (rows[-1][0] is earlier.else_region) == (later.condition is earlier.condition)
        rows.append(later.regions[::-1] if is_swapped else later.regions)
    sides = list(zip(*rows))
    tests = [_is_in(set(side)) for side in sides]
    for each, regions in zip(run[:-1], rows):
        for region, is_alongside in zip(regions, tests):
            for result, value in zip(each.results, yielded(region)):
                rw.replace_uses(result, value, is_alongside)
    types = [type for each in run for type in each.types]
    merged = rw.insert(If(run[0].condition, *rows[0], types=types))
    for region, side in zip(merged.regions, sides):
        _append_regions(region, side[1:], rw)
    results = iter(merged.results)
    shares = {each: [next(results) for _ in each.results] for each in run}
    for each in run:
        if each is not op:
            rw.replace(each, shares[each])
    return shares[op]


def _run_around(op: If) -> list[If]:
    """`op` and the if before it, or all of a long run: pair by pair, that takes quadratic time."""
    run = [op]
    while isinstance(other := run[-1].previous, If) and _are_tied(other, run[-1]):
        run.append(other)
    if len(run) == 1:
        return []
    pair, run = [run[1], op], run[::-1]
    while isinstance(other := run[-1].next, If) and _are_tied(other, run[-1]):
        run.append(other)
    return run if len(run) > _LONG_RUN else pair


def _are_tied(one: If, other: If) -> bool:
    a, b = one.condition, other.condition
    return a is b or negated(a) is b or negated(b) is a


def _is_in(regions: set[Region]) -> Callable[[Use], bool]:
    def test(use: Use) -> bool:
        region = use.op.parent_region
        while region is not None and region not in regions:
            region = region.parent_region
        return region is not None

    return test


def _append_regions(region: Region, sequels: Sequence[Region], rw: Rewriter) -> None:
    """Makes `region` go on with the ops of `sequels`, and yield their values too."""
    values, passed = yielded(region), []
    for sequel in sequels:
        values += yielded(sequel)
        if region.is_empty:
            region.take_blocks(sequel)
        elif not sequel.is_empty:
            passed.append(region.entry.terminator)
            rw.inline_block(sequel.entry, region.entry)
    if passed:
        _set_yield(region, values, rw)
    for terminator in passed:
        rw.erase(terminator)


@patterns.on(If)
def merge_with_nested_if(op: If, rw: Rewriter) -> Replacement:
    """if a { if b { ... } }  ->  if a & b { ... }"""
    inner = op.then_block.first
    if not isinstance(inner, If) or inner.next is not op.then_block.last:
        return None
    if not does_nothing(op.else_region) or not does_nothing(inner.else_region):
        return None
    then_values, else_values = yielded(op.then_region), yielded(op.else_region)
    selected = []
    for index, value in enumerate(then_values):
        if value.producer is not inner:
            selected.append(index)
        elif yielded(inner.else_region)[value.index] is else_values[index]:
            then_values[index] = yielded(inner.then_region)[value.index]
        else:
            return None
    both = rw.emit(arith.AndI(op.condition, inner.condition))
    merged = rw.insert(If(both, Region(), types=op.types))
    results = list(merged.results)
    rw.before(merged)
    for index in selected:
        results[index] = rw.emit(arith.Select(op.condition, then_values[index], else_values[index]))
    rw.inline_block(inner.then_block, rw.add_block(merged.then_region))
    _set_yield(merged.then_region, then_values, rw)
    if else_values:
        rw.add_block(merged.else_region)
        rw.insert(Yield(else_values))
    return results


@patterns.on(If)
def propagate_condition(op: If, rw: Rewriter) -> Replacement:
    """Inside a branch, the condition is known."""
    condition = op.condition
    if condition.has_one_use or condition.constant is not None:
        return None
    known: dict[Region, Value] = {}
    for region, use in _uses_inside(op, condition):
        if region not in known:
            known[region] = arith.constant(rw, region is op.then_region, I1)
        use.set(known[region])
        rw.modified(use.op)
    return op if known else None


def _uses_inside(op: If, value: Value) -> list[tuple[Region, Use]]:
    """The uses of `value` in each region of `op`, the latest first.

    It searches the regions and not the use list, which is long if many ifs share a condition.
    """
    inside = {use: region for region in op.regions for use in region.uses_of(value)}
    return [(inside[use], use) for use in value.uses if use in inside] if inside else []


@patterns.on(If)
def select_outer_values(op: If, rw: Rewriter) -> Replacement:
    """A result for which both branches yield values from outside is a select."""
    pairs = list(zip(yielded(op.then_region), yielded(op.else_region)))
    is_inner = [x.block is op.then_block or y.block is op.else_block for x, y in pairs]
    if all(is_inner):
        return None
    inner = [pair for pair, keep in zip(pairs, is_inner) if keep]
    new = rw.insert(If(op.condition, *op.regions, types=[x.type for x, _ in inner]))
    rw.before(new)
    remaining = iter(new.results)
    results = [
        next(remaining) if keep else x if x is y else rw.emit(arith.Select(op.condition, x, y))
        for (x, y), keep in zip(pairs, is_inner)
    ]
    _set_yield(new.then_region, [x for x, _ in inner], rw)
    _set_yield(new.else_region, [y for _, y in inner], rw)
    return results


@patterns.on(If)
def drop_empty_else(op: If, rw: Rewriter) -> Replacement:
    if op.results or not op.has_else or not does_nothing(op.else_region):
        return None
    return If(op.condition, op.then_region, attrs=op.attrs)


@patterns.on(If, IndexSwitch)
def inline_chosen_region(op: Choice, rw: Rewriter) -> Replacement:
    selector = op.uses[0].value.const
    if not isinstance(selector, int):
        return None
    region = op.region_for(selector)
    return [] if region.is_empty else rw.inline_body(region.entry, op)


@patterns.on(If)
def yield_condition(op: If, rw: Rewriter) -> Replacement:
    """if c { true } else { false }  ->  c, and the reverse  ->  !c"""
    changed = False
    for result, x, y in zip(op.results, yielded(op.then_region), yielded(op.else_region)):
        if result.type is not I1 or not result.is_used or x.const is None or y.const is None:
            continue
        if x.const and not y.const:
            result.replace_uses(op.condition)
        elif y.const and not x.const:
            result.replace_uses(rw.emit(arith.XOrI(op.condition, arith.constant(rw, True, I1))))
        changed = changed or not result.is_used
    return op if changed else None
