"""Pads, ahead of some loops, all the tiles that they would pad one by one."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds, Quantity, value_of
from pyopt.dialects import affine, arith, linalg, scf, tensor
from pyopt.dialects.tensor.arrays import size_of
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, same_mixed
from pyopt.ir import DYNAMIC, INDEX, AffineMap, Operation, TensorType, Value
from pyopt.ir.affine import AffineDim, AffineSymbol
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.linalg.transposing import transposed
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.subsets import hoist_subsets
from pyopt.transforms.tensor.padding import corner, is_corner

_STEPS_BETWEEN = AffineMap(2, 1, [(AffineDim(0) - AffineDim(1)).ceildiv(AffineSymbol(0))])


def loops_around(op: Operation) -> list[scf.For]:
    """The loops that hold `op` with nothing else in between, from the innermost."""
    loops = []
    while isinstance(loop := op.parent_op, scf.For):
        loops.append(op := loop)
    return loops


def _steps_to(b: Builder, end: Value, loop: scf.For) -> Value:
    return b.fold(affine.Apply(_STEPS_BETWEEN, [end, loop.lower_bound, loop.step]))


class PackingNest:
    """Copies of those loops from `outer` inwards on which `pad` depends, with its tile in them.

    They fill a tensor that has a dimension for each of them, and then those of a tile.
    """

    def __init__(self, pad: tensor.Pad, outer: scf.For, order: Sequence[int]) -> None:
        self.pad, self.outer, self.order = pad, outer, order
        self.ops: dict[Operation, None] = {}  # what the pad needs, each after what it needs itself
        self.loops: list[scf.For] = []
        self.copies: dict[Value, Value] = {}
        shape = pad.type.shape
        self.tile_type = pad.result.tensor_type.with_shape([shape[d] for d in order] or shape)

    def _is_outside(self, value: Value) -> bool:
        return self.outer.is_defined_outside(value)

    def plan(self) -> Refusal | None:
        pad, border = self.pad, self.pad.uniform_value
        if border is None or border.constant is None:
            return Refusal("its border is not one constant")
        source = self.start_of(pad.source)
        slice = source.producer
        if not isinstance(slice, tensor.ExtractSlice) or not self._is_outside(slice.source):
            return Refusal("it pads no slice of a tensor that the loops leave as it is")
        self.copies[pad.source] = source
        needed = *pad.body.captured_values(), source, *pad.operands[1:]
        if not all(map(self._collect, needed)):
            return Refusal("its place or size takes more than index arithmetic")
        self.loops = [loop for loop in reversed(loops_around(pad)) if loop in self.ops]
        self.ops.clear()
        for value in needed:  # again, now that it is known which loops go around which
            self._collect(value)
        for loop in self.loops:
            fixed = [
                v.const is not None or self._is_outside(v) for v in (loop.lower_bound, loop.step)
            ]
            if not all(fixed) or not self._upper_limits(loop)[0].results:
                return Refusal("the number of iterations of a loop has no bound outside the loops")
        return None

    def start_of(self, value: Value) -> Value:
        """What a value that the outermost loop carries starts as; any other value as it is."""
        carried = self.outer.carried_arguments
        return self.outer.init_args[value.index - 1] if value in carried else value

    def _collect(self, value: Value) -> bool:
        op = value.producer or value.region.op
        if self._is_outside(value):
            return True
        if isinstance(op, scf.For):
            around = [loop for loop in self.loops if loop is not op and loop.encloses(op)]
            needed = [*op.operands[:3], *[loop.induction_variable for loop in around]]
            is_fit = value is op.induction_variable and op.lower_bound.type is INDEX
        else:
            needed = op.operands
            is_plain = value is self.pad.source or set(op.operand_types) <= {INDEX}
            is_fit = is_plain and is_effect_free(op) and not op.regions
        if not is_fit or (op not in self.ops and not all(map(self._collect, needed))):
            return False
        self.ops.setdefault(op)
        return True

    def _upper_limits(self, loop: scf.For) -> tuple[AffineMap, list[Quantity]]:
        def is_given(quantity: Quantity) -> bool:
            value = value_of(quantity)
            is_size = value is loop.upper_bound and isinstance(value.producer, tensor.Dim)
            is_derived = is_size or isinstance(value.producer, affine.MapEvaluation)
            return not is_derived and self._is_outside(value)

        bounds = Bounds(stop=is_given, thorough=False)
        return bounds.limits(bounds[loop.upper_bound], 1)

    def _most_iterations(self, b: Builder, loop: scf.For) -> Value:
        limits, quantities = self._upper_limits(loop)
        constants = [limit for limit in limits.results if not limit.symbol_mask]
        limit = limits.with_results((constants or limits.results)[:1])
        values = [q if isinstance(q, Value) else size_of(b, *q) for q in quantities]
        end = arith.value_of(b, affine.folded_apply(b, limit, values))
        start, step = [
            value if self._is_outside(value) else b.clone(value.producer or loop).result
            for value in (loop.lower_bound, loop.step)
        ]
        count = AffineMap(2, 1, [(AffineDim(1) - AffineDim(0)).ceildiv(AffineSymbol(0))])
        return b.fold(affine.Apply(count, [start, end, step]))

    def place(self, steps: Sequence[Mixed]) -> tuple[list[Mixed], list[Mixed], list[Mixed]]:
        """The offsets, sizes and strides of the tile that the loops reach after `steps`."""
        sizes: list[Mixed] = [*[1] * len(steps), *self.tile_type.shape]
        return [*steps, *[0] * self.tile_type.rank], sizes, [1] * len(sizes)

    def build(self, b: Builder) -> tuple[Value, tensor.Pad]:
        """Inserts the nest. Returns the tensor with all tiles, and the copy of the pad."""
        b.before(self.outer)
        counts = [self._most_iterations(b, loop) for loop in self.loops]
        shape = [*[DYNAMIC] * len(counts), *self.tile_type.shape]
        whole = b.emit(tensor.Empty(counts, type=TensorType(shape, self.tile_type.element_type)))
        nest: list[scf.For] = []
        steps = []
        for op in self.ops:
            if isinstance(op, scf.For):
                lower, upper, step = [self.copies.get(value, value) for value in op.operands[:3]]
                nest.append(b.insert(scf.For(lower, upper, step, [whole])))
                self.copies[op.induction_variable], whole = nest[-1].body.arguments
                b.at_end(nest[-1].body)
                steps.append(_steps_to(b, nest[-1].induction_variable, nest[-1]))
            else:
                b.clone(op, self.copies)
        pad = b.clone(self.pad, self.copies)
        tile, place = pad.result, self.place(steps)
        if self.order:
            part = b.emit(tensor.ExtractSlice.of(whole, *place, self.tile_type))
            tile = b.emit(linalg.Transpose(tile, part, self.order))
        whole = b.emit(tensor.InsertSlice.of(tile, whole, *place)) if nest else tile
        for loop in reversed(nest):
            b.at_end(loop.body)
            b.insert(scf.Yield([whole]))
            whole = loop.result
        return whole, pad


def plan_packing(
    pad: tensor.Pad, outer: scf.For, order: Sequence[int] = ()
) -> PackingNest | Refusal:
    """A slice that `outer` updates in place is first made a value that it carries."""
    slice = pad.source.producer
    if outer not in loops_around(pad) or not isinstance(slice, tensor.ExtractSlice):
        return Refusal("it is no padding of a slice, directly in the loops")
    if not pad.type.has_static_shape or len(order) not in (0, pad.type.rank):
        return Refusal("its sizes are not static, or not as many as are to be transposed")
    if not outer.is_defined_outside(slice.source):
        depth = loops_around(pad).index(outer)
        hoist_subsets(outer)
        outer = loops_around(pad)[depth]
    nest = PackingNest(pad, outer, order)
    return nest.plan() or nest


def _unpadding(nest: PackingNest) -> tensor.ExtractSlice | None:
    """The slice that the loop yields, if all that it does with the padded tile is to update it."""
    pad, loop = nest.pad, nest.outer
    slice = loop.body.terminator.operands[pad.source.index - 1].producer
    first = nest.start_of(pad.source).producer
    if not isinstance(slice, tensor.ExtractSlice) or not isinstance(first, tensor.ExtractSlice):
        return None
    if nest.loops or nest.order or not (pad.source.has_one_use and pad.has_zero_low):
        return None
    value = slice.source
    while isinstance(value.producer, linalg.Structured) and value.has_one_use:
        value = value.producer.tied_init(value).value
    is_whole = is_corner(slice) and all(map(same_mixed, slice.mixed_sizes, first.mixed_sizes))
    return slice if value is pad.result and value.has_one_use and is_whole else None


def _carry_padded(nest: PackingNest, rw: Rewriter, slice: tensor.ExtractSlice) -> tensor.Pad:
    """Makes the loop carry the padded tile, which is cut down once, after it."""
    loop, argument = nest.outer, nest.pad.source
    result, type = loop.results[argument.index - 1], argument.type
    first = nest.start_of(argument).producer
    assert isinstance(first, tensor.ExtractSlice)
    padded, pad = nest.build(rw)
    loop.init_uses[result.index].set(padded)
    loop.body.terminator.set_operand(result.index, slice.source)
    argument.type = result.type = padded.type
    rw.replace(nest.pad, argument)
    uses = result.uses
    rw.after(loop)
    cut = corner(rw, result, first.mixed_sizes, type)
    for use in uses:
        use.set(cut.result)
    return pad


def hoist_pad(
    pad: tensor.Pad, rw: Rewriter, num_loops: int, order: Sequence[int] = ()
) -> tensor.Pad | Refusal:
    """Moves `pad` out of up to `num_loops` loops. Its tiles are stored transposed by `order`."""
    loops = loops_around(pad)[: max(num_loops, 0)]
    nest = plan_packing(pad, loops[-1], order) if loops else Refusal("it is in no loop")
    if isinstance(nest, Refusal):
        return nest
    if pad.source in nest.outer.carried_arguments:
        slice = _unpadding(nest)
        if slice is None:
            return Refusal("the loop does more with the tile than to pad, update and unpad it")
        return _carry_padded(nest, rw, slice)
    whole, hoisted = nest.build(rw)
    rw.before(pad)
    place = nest.place([_steps_to(rw, loop.induction_variable, loop) for loop in nest.loops])
    tile = rw.emit(tensor.ExtractSlice.of(whole, *place, nest.tile_type))
    rw.replace(pad, transposed(rw, tile, linalg.inverted(order)) if order else tile)
    return hoisted
