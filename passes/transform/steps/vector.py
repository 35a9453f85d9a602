"""The patterns that each op of the vector extension stands for."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.dialects.transform.extensions import vector as ops
from pyopt.ir import I64, Operation
from pyopt.passes.convert.llvm.vector import ConvertVectorToLLVM
from pyopt.passes.convert.vector_to_scf import ConvertVectorToScf
from pyopt.passes.transform.interpreter import pattern_sets, stands_for
from pyopt.passes.transform.models import lowering_options
from pyopt.rewrite import PatternSet
from pyopt.transforms.vector import combining, contractions, lanes, transposes, unit_dims
from pyopt.transforms.vector.avx2 import by_avx2
from pyopt.transforms.vector.leading_units import leading_unit_drops
from pyopt.transforms.vector.masking import mask_lowerings
from pyopt.transforms.vector.multi_reduction import multi_reduction_lowerings
from pyopt.transforms.vector.narrow_types import narrow_type_rewrites
from pyopt.transforms.vector.permutations import permutation_lowerings
from pyopt.transforms.vector.products import product_lowerings
from pyopt.transforms.vector.rows import interleave_shuffles, unrollings
from pyopt.transforms.vector.scans import scan_lowerings
from pyopt.transforms.vector.shape_casts import shape_cast_lowerings
from pyopt.transforms.vector.sinking import memory_sinkings, sinkings
from pyopt.transforms.vector.splitting import transfer_splits
from pyopt.transforms.vector.transfers import overhang_masks, transfer_lowerings

_CONTRACTIONS = {
    "dot": contractions.by_dot_products,
    "llvmintr": PatternSet(),
    "outerproduct": contractions.by_outer_products,
    "parallelarith": contractions.by_elementwise_ops,
}
_TRANSPOSES = {
    "eltwise": PatternSet(),
    "llvmintr": PatternSet(),
    "shuffle_1d": transposes.by_one_shuffle,
    "shuffle_16x16": transposes.by_shuffle_network | transposes.by_one_shuffle,
}


@pattern_sets.on(ops.MaterializeMasks)
def materialize_masks(op: Operation) -> PatternSet:
    return overhang_masks | lanes.mask_comparisons(I64)


@pattern_sets.on(ops.LowerContraction)
def lower_contraction(op: ops.LowerContraction) -> PatternSet:
    return _CONTRACTIONS[op.strategy] | contractions.by_unrolling


@pattern_sets.on(ops.LowerMultiReduction)
def lower_multi_reduction(op: ops.LowerMultiReduction) -> PatternSet:
    return multi_reduction_lowerings(op.strategy.replace("inner", "inner-"))


@pattern_sets.on(ops.LowerTranspose)
def lower_transpose(op: ops.LowerTranspose) -> PatternSet:
    chosen = _TRANSPOSES[op.strategy] | transposes.by_elements
    return chosen | by_avx2 if op.uses_avx2 else chosen


@pattern_sets.on(ops.LowerTransfer)
def lower_transfer(op: ops.LowerTransfer) -> PatternSet:
    return transfer_lowerings(op.max_transfer_rank)


@pattern_sets.on(ops.SplitTransfers)
def split_transfers(op: ops.SplitTransfers) -> PatternSet:
    return transfer_splits(op.strategy)


@pattern_sets.on(ops.TransferToScf)
def transfer_to_scf(op: ops.TransferToScf) -> PatternSet:
    rank = max(op.max_transfer_rank, 0)
    return ConvertVectorToScf(full_unroll=op.full_unroll, target_rank=rank).lowerings()


@pattern_sets.on(ops.VectorToLLVM)
def vector_to_llvm(op: ops.VectorToLLVM) -> PatternSet:
    return ConvertVectorToLLVM.lowerings


@lowering_options.on(ops.VectorToLLVM)
def vector_options(op: ops.VectorToLLVM) -> ConvertVectorToLLVM:
    return ConvertVectorToLLVM(
        reassociate_fp_reductions=op.reassociate_fp_reductions,
        force_32bit_vector_indices=op.force_32bit_vector_indices,
        use_vector_alignment=op.use_vector_alignment,
    )


stands_for(ops.CastAwayLeadingOnes, leading_unit_drops)
stands_for(ops.DropInnerUnitDims, unit_dims.inner_unit_drops)
stands_for(ops.DropUnitDims, unit_dims.unit_dim_drops)
stands_for(ops.ElementwiseToVector, combining.outer_product_formations)
stands_for(ops.FoldArithExtension, combining.extension_folds)
stands_for(ops.InterleaveToShuffle, interleave_shuffles)
stands_for(ops.LowerBitCast, unrollings.only(vector.BitCast))
stands_for(ops.LowerBroadcast, unrollings.only(vector.Broadcast))
stands_for(ops.LowerCreateMask, lanes.mask_unrollings)
stands_for(ops.LowerGather, unrollings.only(vector.Gather))
stands_for(ops.LowerInterleave, unrollings.only(vector.Interleave, vector.Deinterleave))
stands_for(ops.LowerMaskedTransfers, mask_lowerings)
stands_for(ops.LowerMasks, lanes.mask_unrollings)
stands_for(ops.LowerOuterProduct, product_lowerings)
stands_for(ops.LowerScan, scan_lowerings)
stands_for(ops.LowerShapeCast, shape_cast_lowerings)
stands_for(ops.RankReducingSubviews, unit_dims.subview_drops)
stands_for(ops.ReductionToContract, combining.contraction_formations | sinkings)
stands_for(ops.RewriteNarrowTypes, narrow_type_rewrites)
stands_for(ops.SinkMemoryOps, memory_sinkings)
stands_for(ops.SinkOps, sinkings)
stands_for(ops.TransferPermutations, permutation_lowerings)
stands_for(ops.UnrollFromElements, unrollings.only(vector.FromElements))
stands_for(ops.UnrollToElements, unrollings.only(vector.ToElements))
