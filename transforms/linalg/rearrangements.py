"""Transposes and broadcasts of tensors, which an op can read through instead of copying."""

from __future__ import annotations

from pyopt.dialects import affine, linalg, tensor
from pyopt.dialects.linalg.indexing import bounds_all_loops, is_array
from pyopt.hints import Callable, Sequence
from pyopt.ir import AffineMap, Operation, Value
from pyopt.ir.effects import is_dead
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.building import tensors
from pyopt.transforms.building.tensors import Indexed
from pyopt.transforms.linalg.accesses import accesses_of, assemble
from pyopt.transforms.tensor.padding import padding_value


def rearranged(value: Value) -> Indexed | None:
    """The tensor that `value` is a transpose or a broadcast of, and the map to its subscripts."""
    op = value.producer
    if not isinstance(op, linalg.Structured) or len(op.uses) != 2 or op.num_inputs != 1:
        return None
    source, (read, written) = op.operands[0], op.maps
    if op.body.ops_without_terminator or op.yielded[0] is not op.body.arguments[0]:
        return None
    if not is_array(source.type) or not read.is_projected_permutation(allow_zeros=True):
        return None
    inverse = written.inverse_permutation() if written.is_permutation else None
    return None if inverse is None else (source, read.compose(inverse))


def read_through(
    op: linalg.Structured, is_wanted: Callable[[Value, AffineMap], bool] = lambda *_: True
) -> linalg.Structured:
    """matmul(a, transpose(b))  ->  a generic op that reads b by columns"""
    inputs, inits = accesses_of(op)
    skipped: list[Value] = []
    for access in inputs:
        while (source := rearranged(access.value)) is not None and is_wanted(*source):
            map = source[1].compose(access.map)
            others = [other.map for other in inputs + inits if other is not access]
            if not bounds_all_loops([map, *others]):
                break
            skipped.append(access.value)
            access.value, access.map = source[0], map
    if not skipped:
        return op
    rw = Rewriter(op, op.location)
    generic = assemble(rw, op, inputs, inits, op.iterators)
    rw.replace(op, generic.results)
    erase_unused([value.producer for value in skipped])
    return generic


def erase_unused(ops: Sequence[Operation | None]) -> None:
    for op in ops:
        if op is not None and not op.is_erased and is_dead(op):
            op.erase()


def transposed(b: Builder, value: Value, order: Sequence[int]) -> Value:
    """`value` with its dimensions in that `order`, with no copy if its producer can do that."""
    op, forward = value.producer, AffineMap.permutation(order)
    if forward.is_identity:
        return value
    if isinstance(op, tensor.Pad) and op.uniform_value is not None:
        margins = forward.permute(op.mixed_low), forward.permute(op.mixed_high)
        type = value.tensor_type.with_shape(forward.permute(op.type.shape))
        source = transposed(b, op.source, order)
        return b.emit(tensor.Pad.of(source, *margins, padding_value(b, op), type=type))
    source, map = rearranged(value) or (value, AffineMap.identity(len(order)))
    map = map.compose(AffineMap.permutation(linalg.inverted(order)))
    if map.is_identity and list(source.type.shape) == forward.permute(value.type.shape):
        return source
    sizes = forward.permute(tensor.mixed_sizes(b, value))
    if isinstance(op, tensor.Empty):
        return tensors.empty(b, sizes, value.type.element_type)
    if isinstance(op, linalg.Fill) and op.value.type is value.type.element_type:
        return tensors.full(b, sizes, op.value)
    return tensors.gathered(b, (source, map), sizes)


def reorder_loops(op: linalg.Generic, order: Sequence[int]) -> None:
    """Makes the loop `order[0]` the outermost, and so on."""
    inverse = linalg.inverted(order)
    op.indexing_maps = [map.compose(AffineMap.permutation(inverse)) for map in op.maps]
    op.iterator_types = [op.iterators[loop] for loop in order]
    for index in op.index_ops:
        index.dim = inverse[index.dim]


def interchange(op: linalg.Generic, order: Sequence[int]) -> None:
    """As `reorder_loops`, in MLIR's form: each index is picked out of all by an affine.apply."""
    reorder_loops(op, order)
    for index in op.index_ops:
        rw, place = Rewriter(index), AffineMap.projection(len(order), [index.dim])
        indices = [rw.emit(linalg.Index(loop)) for loop in range(len(order))]
        rw.replace(index, affine.Apply(place, indices))
