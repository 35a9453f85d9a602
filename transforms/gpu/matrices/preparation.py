"""Brings contractions into the one form that a product has, by reading factors transposed."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.ir import FREE, WRITE, Operation, Value, create_operation
from pyopt.ir.effects import all_effects
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import transpose
from pyopt.transforms.gpu.matrices.groups import EXTENSIONS, Form, K, M, N, is_whole

_ITERATORS = ("parallel", "parallel", "reduction")


def preparations(form: Form) -> PatternSet:
    patterns, maps = PatternSet(), form.maps()

    @patterns.on(vector.Contraction)
    def reorder_axes(op: vector.Contraction, rw: Rewriter) -> Replacement:
        """Transposes and swaps the factors until the product has the `maps`."""
        if (
            tuple(op.iterator_types) != _ITERATORS
            or list(op.indexing_maps) == maps
            or op.masking_op
        ):
            return None
        lhs, rhs, sums = [map.dim_positions for map in op.indexing_maps]
        if (sorted(lhs), sorted(rhs), sorted(sums)) != ([M, K], [N, K], [M, N]):
            return None
        (a, a_axes), (b, b_axes) = [(op.lhs, lhs), (op.rhs, rhs)][:: 1 if sums[0] == M else -1]
        b = b if b_axes.index(K) == form.b_axes.index(K) else _transposed(rw, b, form)
        a = a if a_axes[1] == K else _transposed(rw, a, form)
        return vector.Contraction(a, b, op.acc, maps, _ITERATORS, op.kind)

    patterns.add(vector.Transpose, read_transposed)
    return patterns


def _transposed(rw: Rewriter, factor: Value, form: Form) -> Value:
    extension = factor.producer
    if form.b_axes[0] == K or extension is None or extension.name not in EXTENSIONS:
        return transpose(rw, factor)
    narrow = transpose(rw, extension.operands[0])  # as MLIR does only for nvgpu
    type = narrow.type.with_element_type(factor.type.element_type)
    return rw.emit(create_operation(extension.definition, [narrow], [type]))


def read_transposed(op: vector.Transpose, rw: Rewriter) -> Replacement:
    """transpose(extend(read))  ->  extend(read with another map)"""
    extension = op.vector.producer
    if extension is not None and extension.name not in (*EXTENSIONS, "arith.extf"):
        extension = None
    read = (extension.operands[0] if extension else op.vector).producer
    if not isinstance(read, vector.TransferRead) or not is_whole(read):
        return None
    map = read.permutation_map.submap(op.permutation)
    type = op.type.with_element_type(read.type.element_type)
    with rw.before(read if _may_change(read, op) else op):
        value = rw.emit(
            vector.TransferRead(
                read.base, read.indices, map, read.padding, in_bounds=read.in_bounds, type=type
            )
        )
    return create_operation(extension.definition, [value], [op.type]) if extension else value


def _may_change(read: vector.TransferRead, user: Operation) -> bool:
    """Whether the memory may be written after `read` and before some run of `user`."""
    last = next((op for op in (user, *user.ancestors) if op.block is read.block), None)
    op: Operation | None = read
    while last is not None and op is not None and op is not last:
        op = op.next
        effects = all_effects(op) if op else None
        if effects is None or any(effect.kind in (WRITE, FREE) for effect in effects):
            return True
    return last is None
