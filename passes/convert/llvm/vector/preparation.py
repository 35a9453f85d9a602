"""The rewrites that leave only vector ops with a direct counterpart in LLVM."""

from __future__ import annotations

from pyopt.dialects import llvm, vector
from pyopt.dialects.vector.canonicalize.masks import slice_of_mask
from pyopt.dialects.vector.canonicalize.memory import load_nothing, store_nothing
from pyopt.dialects.vector.canonicalize.rearranging import merge_transposes
from pyopt.ir import Value
from pyopt.passes.convert.llvm.vector.base import ConvertVectorToLLVM
from pyopt.rewrite import PatternSet, Replacement, Rewriter, patterns
from pyopt.transforms.arm import contractions as arm
from pyopt.transforms.building.vectors import flatten, reshape, transpose
from pyopt.transforms.vector import contractions, transposes
from pyopt.transforms.vector.lanes import mask_comparisons, mask_unrollings, step_lowerings
from pyopt.transforms.vector.products import add, product_lowerings
from pyopt.transforms.vector.rows import unrollings
from pyopt.transforms.vector.shape_casts import shape_cast_lowerings
from pyopt.transforms.vector.slices import slice_lowerings
from pyopt.transforms.vector.transfers import overhang_masks, transfer_lowerings

# The canonicalizations that spare the lowerings work. Most others would undo what they do.
_simplifications = PatternSet() | patterns.only(
    "vector.create_mask", vector.PartialLoad, vector.PartialStore
)
_simplifications.add(vector.Gather, load_nothing)
_simplifications.add(vector.Scatter, store_nothing)
_simplifications.add(vector.Transpose, merge_transposes)

_products_by_intrinsic = PatternSet()
_transposes_by_intrinsic = PatternSet()

_CONTRACTIONS = {
    "dot": contractions.by_dot_products,
    "llvmintr": _products_by_intrinsic,
    "outerproduct": contractions.by_outer_products,
    "parallelarith": contractions.by_elementwise_ops,
}
_TRANSPOSES = {
    "eltwise": PatternSet(),
    "llvmintr": _transposes_by_intrinsic,
    "shuffle1d": transposes.by_one_shuffle,
    "shuffle16x16": transposes.by_shuffle_network | transposes.by_one_shuffle,
}


def preparations(options: ConvertVectorToLLVM) -> PatternSet:
    return (
        _simplifications
        | unrollings
        | product_lowerings
        | _CONTRACTIONS[options.vector_contract_lowering]
        | contractions.by_unrolling
        | step_lowerings
        | mask_unrollings
        | mask_comparisons(options.lane_type)
        | shape_cast_lowerings
        | _TRANSPOSES[options.vector_transpose_lowering]
        | transposes.by_elements
        | transfer_lowerings()
        | overhang_masks
        | slice_lowerings
        | _arm_products(options)
    )


def _arm_products(options: ConvertVectorToLLVM) -> PatternSet:
    chosen = PatternSet()
    for has_unit, of_bytes, of_bfloats in (
        (options.enable_arm_neon, arm.by_neon_i8mm, arm.by_neon_bfmmla),
        (options.enable_arm_sve, arm.by_sve_i8mm, arm.by_sve_bfmmla),
    ):
        if has_unit and options.enable_arm_i8mm:
            chosen = chosen | of_bytes
        if has_unit and options.enable_arm_bf16:
            chosen = chosen | of_bfloats
    return chosen


@_simplifications.on(vector.ExtractStridedSlice)
def slice_of_constant_mask(op: vector.ExtractStridedSlice, rw: Rewriter) -> Replacement:
    return slice_of_mask(op, rw) if isinstance(op.source.producer, vector.ConstantMask) else None


def _is_fixed(*values: Value) -> bool:
    return not any(value.vector_type.is_scalable for value in values)


@_products_by_intrinsic.on(vector.Contraction)
def multiply_matrices(op: vector.Contraction, rw: Rewriter) -> Replacement:
    if not contractions.MatrixProduct.of(op, "ppr") or not contractions.is_plain_sum(op):
        return None
    lhs_axes, rhs_axes, outputs = contractions.iterators_of(op)
    if op.masking_op or 0 not in lhs_axes or not op.type.element_type.width:
        return None
    if not _is_fixed(op.lhs, op.rhs):
        return None
    lhs = op.lhs if lhs_axes == [0, 2] else transpose(rw, op.lhs)
    rhs = op.rhs if rhs_axes == [2, 1] else transpose(rw, op.rhs)
    (rows, depth), columns = lhs.type.shape, rhs.type.shape[1]
    flat = lhs.vector_type.with_shape([rows * columns])
    lhs, rhs = flatten(rw, lhs), flatten(rw, rhs)
    product = rw.emit(llvm.MatrixMultiply(lhs, rhs, rows, depth, columns, type=flat))
    product = reshape(rw, product, [(rows, False), (columns, False)])
    return add(rw, op.acc, product if outputs == [0, 1] else transpose(rw, product))


@_transposes_by_intrinsic.on(vector.Transpose)
def transpose_matrix(op: vector.Transpose, rw: Rewriter) -> Replacement:
    if tuple(op.permutation) != (1, 0) or not _is_fixed(op.vector):
        return None
    flat, (rows, columns) = flatten(rw, op.vector), op.type.shape
    transposed = rw.emit(llvm.MatrixTranspose(flat, rows, columns, type=flat.type))
    return vector.ShapeCast(transposed, type=op.type)
