"""`tensor.extract` in the body of an op, as in an embedding, a flip or an upsampling."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, tensor
from pyopt.dialects.linalg.indexing import indexing_problem
from pyopt.ir import DYNAMIC, I1, I64, INDEX, AffineMap, Operation, Value
from pyopt.ir.affine import AffineConstant, AffineDim, AffineExpr
from pyopt.ir.effects import is_pure
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building import tensors
from pyopt.transforms.building.terms import Term
from pyopt.transforms.linalg.accesses import Access, accesses_of, assemble
from pyopt.transforms.linalg.nests import is_check
from pyopt.transforms.linalg.rearrangements import erase_unused, rearranged

lookups = PatternSet()

_LEAST_TABULATED_OPS = 4


def _counted_loop(value: Value) -> int | None:
    """The loop whose index `value` is, as an `index` or an `i64`."""
    op = value.producer
    if isinstance(op, arith.IndexCast) and value.type is I64:
        op = op.operands[0].producer
    return op.dim if isinstance(op, linalg.Index) else None


@lookups.on(linalg.Generic)
def count_in_place(op: linalg.Generic, rw: Rewriter) -> Replacement:
    """An input that is 0, 1, 2 and so on becomes the index of a loop."""
    for use in op.input_uses:
        counter, element = use.value.producer, op.argument_of(use)
        if (
            not isinstance(counter, linalg.Generic)
            or not element.is_used
            or element.type is not I64
        ):
            continue
        is_counter = counter.maps[-1].is_identity and counter.num_loops == len(counter.results) == 1
        if not is_counter or _counted_loop(counter.yielded[0]) != 0:
            continue
        if isinstance(loop := op.map_of(use).results[0], AffineDim):
            with rw.at_start(op.body):
                index = rw.emit(arith.IndexCast(rw.emit(linalg.Index(loop.position)), type=I64))
            rw.replace_uses(element, index)
            return op
    return None


@lookups.on(arith.CmpI)
def compare_index(op: arith.CmpI, rw: Rewriter) -> Replacement:
    """index < 0  ->  false, as in Python's negative subscripts; index < size  ->  true"""
    loop, limit, nest = _counted_loop(op.lhs), op.rhs.const, op.parent_op
    if loop is None or not isinstance(limit, int) or not isinstance(nest, linalg.Structured):
        return None
    if op.predicate in ("slt", "sge") and limit == 0:
        return arith.constant(rw, int(op.predicate == "sge"), I1)
    is_below = op.lhs.block is nest.body and 0 <= nest.static_loop_sizes[loop] <= limit
    return arith.constant(rw, 1, I1) if is_below and op.predicate in ("slt", "ult") else None


@lookups.on(arith.IndexCast)
def cast_index_back(op: arith.IndexCast, rw: Rewriter) -> Replacement:
    """index_cast(index_cast(index))  ->  index"""
    wide = op.input.producer
    is_index = isinstance(wide, arith.IndexCast) and _counted_loop(op.input) is not None
    return wide.operands[0] if wide and is_index else None


@lookups.on(linalg.Generic)
def drop_passed_checks(op: linalg.Generic, rw: Rewriter) -> Replacement:
    passed = [scalar for scalar in op.body.ops if is_check(scalar) and scalar.operands[0].const]
    for check in passed:
        rw.erase(check)
    return op if passed else None


@lookups.on(tensor.Extract)
def extract_without_unit_dims(op: tensor.Extract, rw: Rewriter) -> Replacement:
    """extract(expand(x))[0, i]  ->  extract(x)[i]"""
    expand = op.tensor.producer
    if not isinstance(expand, tensor.ExpandShape):
        return None
    kept = [[dim for dim in group if expand.type.shape[dim] != 1] for group in expand.groups]
    if any(len(dims) != 1 for dims in kept):
        return None
    return tensor.Extract(expand.src, [op.indices[dim] for (dim,) in kept])


def _subscript(value: Value) -> AffineExpr | None:
    match value.producer:
        case linalg.Index() as index:
            return AffineDim(index.dim)
        case arith.SubI(last, index) if isinstance(last.const, int):
            forward = _subscript(index)
            return None if forward is None else AffineConstant(last.const) - forward
    return AffineConstant(value.const) if isinstance(value.const, int) else None


@lookups.on(linalg.Generic)
def read_as_input(op: linalg.Generic, rw: Rewriter) -> Replacement:
    """A constant that is read at the loops' indices, or backwards, becomes an input."""
    for extract in op.body.ops:
        if isinstance(extract, tensor.Extract) and extract.tensor.constant is not None:
            subscripts = [x for index in extract.indices if (x := _subscript(index)) is not None]
            map = AffineMap(op.num_loops, 0, subscripts)
            maps, types = [*op.maps, map], [*op.operand_types, extract.tensor.type]
            is_static = op.results and DYNAMIC not in op.static_loop_sizes
            if is_static and indexing_problem(maps, types, op.num_loops) is None:
                return with_input(op, rw, extract, extract.tensor, map)
    return None


def with_input(
    op: linalg.Generic, rw: Rewriter, scalar: Operation, input: Value, map: AffineMap
) -> linalg.Generic:
    """A new op, which takes the body of `op` and reads from `input` what `scalar` computed."""
    inputs, inits = accesses_of(op)
    element = op.body.add_argument(scalar.type, scalar.location)
    rw.replace(scalar, element)
    return assemble(rw, op, [*inputs, Access(input, map, element)], inits, op.iterators)


@lookups.on(linalg.Generic)
def tabulate_subscript(op: linalg.Generic, rw: Rewriter) -> Replacement:
    """A subscript that takes work, but changes along at most one loop, is computed beforehand.

    So are the checks on it, which would keep the op from being fused.
    """
    extracts = [scalar for scalar in op.body.ops if isinstance(scalar, tensor.Extract)]
    if not extracts or not op.results or op.num_loops < 2:
        return None
    always_runs = min(op.static_loop_sizes) > 0
    loops_behind = _loops_behind(op, always_runs)
    for subscript in (index for extract in extracts for index in extract.indices):
        last, loops = subscript.producer, loops_behind.get(subscript)
        if last is None or loops is None or len(loops) > 1:
            continue
        checks = [
            scalar
            for scalar in op.body.ops
            if always_runs
            and is_check(scalar)
            and all(loops.issuperset(loops_behind.get(x, ())) for x in scalar.operands)
        ]
        steps = _steps_to([last, *checks], op)
        if len(steps) >= _LEAST_TABULATED_OPS:
            line = AffineMap.projection(op.num_loops, loops)
            table = _table(op, rw, steps, subscript, line)
            for check in checks:
                rw.erase(check)
            return with_input(op, rw, last, table, line)
    return None


def _loops_behind(op: linalg.Generic, may_read: bool) -> dict[Value, set[int]]:
    """The loops along which each value of the body changes; all, if it has to stay there."""
    every = set(range(op.num_loops))
    loops = dict.fromkeys(op.body.arguments, every)
    for use in op.input_uses if may_read else ():
        loops[op.argument_of(use)] = set(op.map_of(use).used_dims)
    for scalar in op.body.ops:
        if isinstance(scalar, linalg.Index):
            found = {scalar.dim}
        elif isinstance(scalar, tensor.Extract) and not may_read:
            found = every
        elif is_pure(scalar) and len(scalar.results) == 1 and not scalar.regions:
            found = {loop for x in scalar.operands for loop in loops.get(x, ())}
        else:
            found = every
        loops |= dict.fromkeys(scalar.results, found)
    return loops


def _steps_to(ends: list[Operation], op: linalg.Generic) -> list[Operation]:
    """`ends` and the ops of the body that they need, in order."""
    needed: set[Operation | None] = set(ends)
    for scalar in reversed(op.body.ops):
        if scalar in needed:
            needed.update(value.producer for value in scalar.operands)
    return [scalar for scalar in op.body.ops if scalar in needed]


def _table(
    op: linalg.Generic, rw: Rewriter, steps: list[Operation], result: Value, line: AffineMap
) -> Value:
    """What `steps` make of `result` along the one loop of `line`, or just once."""
    used = {value for step in steps for value in step.operands}
    uses = [use for use in op.input_uses if op.argument_of(use) in used]
    inputs = [(use.value, op.map_of(use).compress_dims(line.unused_dims)) for use in uses]

    def body(*elements: Term) -> Term:
        mapping = {op.argument_of(use): x.value for use, x in zip(uses, elements)}
        for step in steps:
            if isinstance(copy := rw.clone(step, mapping), linalg.Index):
                copy.dim = 0
        return Term(rw, mapping[result])

    return tensors.mapped(rw, inputs, line.permute(linalg.loop_sizes(rw, op)), body, INDEX)


def look_through_transposes(op: linalg.Generic) -> int | None:
    """Extracts from tensors as they lay. Returns the loop that then runs along memory, if any."""
    along = None
    for extract in op.body.ops:
        source = rearranged(extract.tensor) if isinstance(extract, tensor.Extract) else None
        if isinstance(extract, tensor.Extract) and source and source[1].is_permutation:
            transpose, indices = extract.tensor.producer, source[1].permute(extract.indices)
            extract.set_operands([source[0], *indices])
            erase_unused([transpose])
            along = _counted_loop(indices[-1]) if indices else None
    return along
