"""Lowers the ops that look elements up or repeat them."""

from __future__ import annotations

from pyopt.dialects import arith, tensor, tosa
from pyopt.dialects.tosa.checks import compatible, integers, shape_of
from pyopt.ir import DYNAMIC, I8, I16, I32, INDEX, AffineMap, TensorType
from pyopt.passes.convert.tosa.common import is_lowerable
from pyopt.rewrite import Converter, PatternSet, Replacement
from pyopt.transforms.building import elements as e
from pyopt.transforms.building.tensors import gathered, update
from pyopt.transforms.building.terms import Term

lowerings = PatternSet()


@lowerings.on(tosa.Identity)
def lower_identity(op: tosa.Identity, new: Converter) -> Replacement:
    if op.input.type is op.type:
        return op.input
    return tensor.cast_to(new, op.input, op.type) if _only_sizes_differ(op) else None


def _only_sizes_differ(op: tosa.Identity) -> bool:
    shapes = map(shape_of, (op.input, op.result))
    return op.input.type.element_type is op.type.element_type and compatible(*shapes)


@lowerings.on(tosa.Gather)
def lower_gather(op: tosa.Gather, new: Converter) -> Replacement:
    def pick(row: Term, _: Term) -> Term:
        return e.element_at(op.values, e.position(new, 0), row.convert(INDEX), e.position(new, 2))

    if not is_lowerable(op):
        return None
    sizes = e.sizes_due(new, op.type, [(op.values, 0), (op.indices, 1), (op.values, 2)])
    rows = op.indices, AffineMap.projection(3, [0, 1])
    return update(new, [rows], e.whole(e.blank(new, op.type, sizes)), pick)


@lowerings.on(tosa.Reverse)
def lower_reverse(op: tosa.Reverse, new: Converter) -> Replacement:
    def mirrored(dim: int) -> Term:
        place = e.position(new, dim)
        return length - 1 - place if dim == op.axis else place

    if not is_lowerable(op):
        return None
    type, dims = op.input.type, range(op.type.rank)
    sizes = e.sizes_due(new, type, [(op.input, dim) for dim in dims])
    length = Term(new, e.query_size(new, op.input, op.axis))
    init = e.whole(e.blank(new, type, sizes))
    result = update(new, [], init, lambda _: e.element_at(op.input, *map(mirrored, dims)))
    return tensor.cast_to(new, result, op.type)


@lowerings.on(tosa.Tile)
def lower_tile(op: tosa.Tile, new: Converter) -> Replacement:
    """Puts a dimension for the copies before each of the input, and merges the two."""
    multiples = integers(op.multiples)
    if not is_lowerable(op) or multiples is None or -1 in multiples:
        return None
    source, rank = op.input, op.type.rank
    sizes = [size for pair in zip(multiples, tensor.mixed_sizes(new, source)) for size in pair]
    copies = gathered(new, (source, AffineMap.projection(2 * rank, range(1, 2 * rank, 2))), sizes)
    if op.type.shape.count(DYNAMIC) < 2:
        return tosa.Reshape(copies, tosa.const_shape(new, op.type.shape), type=op.type)
    type = TensorType(op.infer_shapes()[0] or (), op.type.element_type)
    merged = tensor.CollapseShape.of(copies, [[2 * d, 2 * d + 1] for d in range(rank)], type)
    return tensor.cast_to(new, new.emit(merged), op.type)


@lowerings.on(tosa.Table)
def lower_table(op: tosa.Table, new: Converter) -> Replacement:
    def look_up(x: Term, _: Term) -> Term:
        return e.element_at(op.table, x.convert(INDEX) + 128)

    def interpolate(x: Term, _: Term) -> Term:
        x = x.convert(I32)
        offset, seven, one, mask = x.constants(32768, 7, 1, 127)
        x += offset
        place, fraction = x >> seven, x & mask
        places = [index.convert(INDEX) for index in (place, place + one)]
        entries = [e.element_at(op.table, index) for index in places]
        base, after = (entry.cast(arith.ExtSI, I32) for entry in entries)
        return (base << seven) + (after - base) * fraction

    elements = tuple(type.element_type for type in (*op.operand_types, *op.types))
    if not is_lowerable(op) or elements not in ((I8, I8, I8), (I16, I16, I32)):
        return None
    init = e.whole(e.blank_like(new, op.type, op.input))
    return update(new, [e.whole(op.input)], init, look_up if I8 in elements else interpolate)
