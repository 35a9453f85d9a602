"""Fuses a reshape with a structured op by splitting the op's loops."""

from __future__ import annotations

from pyopt.dialects import affine, arith, linalg, tensor
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.reshapes import Groups, collapsed_shape
from pyopt.interfaces.slices import static_numbers
from pyopt.ir import DYNAMIC, AffineMap, Operation, TensorType, Use, Value
from pyopt.ir.affine import AffineSymbol, dim_exprs
from pyopt.ir.effects import is_pure
from pyopt.rewrite import Replacement, Rewriter
from pyopt.transforms.linalg.fusion.producers import is_only_use


def expand_consumer(op: linalg.Structured, rw: Rewriter) -> Replacement:
    """op(collapse(x))  ->  collapse(op(x))"""
    return expand_at_one_of(op, op.input_uses, rw)


def expand_at_one_of(
    op: linalg.Structured, inputs: Sequence[Use], rw: Rewriter
) -> list[Value] | None:
    for use in inputs:
        collapse = use.value.producer
        if not isinstance(collapse, tensor.CollapseShape) or not is_only_use(use):
            continue
        if _can_expand(op, use, collapse.groups, collapse.src.type.shape):
            sizes = tensor.mixed_sizes(rw, collapse.src)
            return _Expansion(rw, op, use, collapse.groups, sizes).build(collapse.src)
    return None


def expand_producer(op: tensor.ExpandShape, rw: Rewriter) -> Replacement:
    """expand(op(x))  ->  op(expand(x))"""
    producer = op.src.producer
    if not isinstance(producer, linalg.Structured) or not is_only_use(op.uses[0]):
        return None
    stated = zip(op.static_output_shape, op.type.shape)
    if any(size != known and DYNAMIC not in (size, known) for size, known in stated):
        return None
    init, late = producer.tied_init(op.src), _defined_after(op.output_shape, producer)
    if late is None or not _can_expand(producer, init, op.groups, op.static_output_shape):
        return None
    for definition in late:
        rw.move_before(definition, producer)
    with rw.before(producer), rw.located(producer.location):
        results = _Expansion(rw, producer, init, op.groups, op.mixed_output_shape).build(None)
    expanded = results[op.src.index]
    if isinstance(expanded.producer, tensor.CollapseShape):
        expanded = expanded.producer.src
    rw.replace(op, tensor.cast_to(rw, expanded, op.type))
    rw.replace(producer, results)
    return op


def _defined_after(values: Sequence[Value], op: Operation) -> list[Operation] | None:
    """The ops to move before `op` for `values` to be available there; None if they cannot move."""
    late: set[Operation] = set()
    pending = list(values)
    while pending:
        value = pending.pop()
        definition, here = value.producer, value.block.ancestor_of(op)
        if definition in late or (here and (definition is None or definition.is_before(here))):
            continue
        if definition is None or definition is op or definition.parent is not op.parent:
            return None
        if definition.regions or not (is_pure(definition) or isinstance(definition, tensor.Dim)):
            return None
        late.add(definition)
        pending += definition.operands
    return sorted(late, key=lambda definition: definition.order)


def _split_sizes(
    map: AffineMap, groups: Groups, expanded: Sequence[Mixed], loops: Sequence[Mixed]
) -> list[list[Mixed]]:
    """The sizes that each loop splits into, when an operand with `map` is reshaped."""
    splits = [[size] for size in loops]
    for loop, group in zip(map.dim_positions, groups):
        splits[loop] = [expanded[dim] for dim in group]
    return splits


def _consecutive(parts: Sequence[Sequence[Mixed]]) -> list[list[int]]:
    """Numbers the items of all `parts` in a row."""
    numbers = iter(range(sum(map(len, parts))))
    return [[next(numbers) for _ in part] for part in parts]


def _can_expand(op: linalg.Structured, use: Use, groups: Groups, shape: Sequence[int]) -> bool:
    if not groups or not all(map.is_projected_permutation() for map in op.maps):
        return False
    splits = _split_sizes(op.map_of(use), groups, shape, op.static_loop_sizes)
    for map, type in zip(op.maps, op.operand_types):
        parts = map.permute(splits)
        expanded = static_numbers([size for part in parts for size in part])
        if map.results and collapsed_shape(expanded, _consecutive(parts)) != list(type.shape):
            return False
    return True


class _Expansion:
    """Rebuilds `op` with its loops split as `groups` split the dimensions of the operand `use`."""

    def __init__(
        self, rw: Rewriter, op: linalg.Structured, use: Use, groups: Groups, sizes: list[Mixed]
    ) -> None:
        self.rw = rw
        self.op = op
        self.use = use
        self.splits = _split_sizes(op.map_of(use), groups, sizes, linalg.loop_sizes(rw, op))
        self.loops = _consecutive(self.splits)

    def build(self, expanded: Value | None) -> list[Value]:
        """The replacements of the results. `expanded` is the operand, if it has that shape."""
        op = self.op
        operands = [
            expanded if expanded and use is self.use else self._expand(use) for use in op.uses
        ]
        new = self._new_op(operands[: op.num_inputs], operands[op.num_inputs :])
        return [self._collapse(*pair) for pair in zip(new.results, op.init_uses)]

    def _groups_of(self, use: Use) -> Groups:
        return _consecutive(self.op.map_of(use).permute(self.splits))

    def _expand(self, use: Use) -> Value:
        sizes = [size for part in self.op.map_of(use).permute(self.splits) for size in part]
        if len(sizes) == self.op.map_of(use).num_results:
            return use.value
        type = TensorType(static_numbers(sizes), use.value.type.element_type)
        return self.rw.emit(tensor.ExpandShape.of(use.value, self._groups_of(use), sizes, type))

    def _collapse(self, result: Value, init: Use) -> Value:
        type = init.value.type
        if result.type is type:
            return result
        return self.rw.emit(tensor.CollapseShape(result, self._groups_of(init), type=type))

    def _new_op(self, inputs: list[Value], inits: list[Value]) -> Operation:
        op, rw = self.op, self.rw
        if isinstance(op, linalg.Fill | linalg.Copy):
            return rw.insert_like(op, inputs + inits, [inits[0].type])
        orders = [[loop for part in map.permute(self.loops) for loop in part] for map in op.maps]
        if isinstance(op, linalg.Transpose):
            return rw.insert(linalg.Transpose(inputs[0], inits[0], linalg.inverted(orders[0])))
        iterators = [kind for kind, part in zip(op.iterators, self.loops) for _ in part]
        maps = [AffineMap.projection(len(iterators), order) for order in orders]
        new = rw.insert(linalg.Generic(inputs, inits, maps, iterators, region=op.regions[0]))
        for index in new.index_ops:
            if self.loops[index.dim] != [index.dim]:
                with rw.after(index):
                    rw.replace(index, self._linear_index(index.dim))
        return new

    def _linear_index(self, loop: int) -> Value:
        """The index of an original loop, from those of its parts."""
        rw, (outermost, *inner) = self.rw, self.loops[loop]
        indices = [rw.emit(linalg.Index(part)) for part in inner]
        total: Mixed = rw.emit(linalg.Index(outermost))
        offset, base = dim_exprs(2)
        for index, size in zip(indices, self.splits[loop][1:]):
            total = affine.folded_apply(rw, offset + base * AffineSymbol(0), [index, total, size])
        return arith.value_of(rw, total)
