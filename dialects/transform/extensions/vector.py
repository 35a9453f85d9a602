"""The sets of patterns that lower and simplify vector ops."""

from __future__ import annotations

from pyopt.define import attribute, attrs
from pyopt.define.enums import Enum
from pyopt.dialects.transform.base import ConversionPatterns, Patterns
from pyopt.ir import I32

_contraction_strategy = Enum(
    "::mlir::vector::VectorContractLowering", "dot llvmintr outerproduct parallelarith"
).as_integer("lowering_strategy", I32, "control the lowering of `vector.contract` operations.")
_reduction_strategy = Enum(
    "::mlir::vector::VectorMultiReductionLowering", "innerparallel innerreduction"
).as_integer("lowering_strategy", I32, "control the lowering of `vector.multi_reduction`.")
_transpose_strategy = Enum(
    "::mlir::vector::VectorTransposeLowering", "eltwise llvmintr shuffle_1d shuffle_16x16"
).as_integer("lowering_strategy", I32, "control the lowering of `vector.transpose` operations.")
_split_strategy = Enum(
    "::mlir::vector::VectorTransferSplit", "none vector-transfer linalg-copy force-in-bounds"
).as_integer(
    "split_transfer_strategy",
    I32,
    "control the splitting of `vector.transfer` operations into in-bounds and out-of-bounds "
    "variants.",
)


class VectorToLLVM(
    ConversionPatterns, name="transform.apply_conversion_patterns.vector.vector_to_llvm"
):
    """Converts the vector ops that have a counterpart in LLVM."""

    reassociate_fp_reductions: bool = attribute(attrs.boolean, default=False)
    force_32bit_vector_indices: bool = attribute(attrs.boolean, default=True)
    use_vector_alignment: bool = attribute(attrs.boolean, default=False)
    needs_llvm_types = True


class LowerContraction(Patterns, name="transform.apply_patterns.vector.lower_contraction"):
    """Turns contractions into outer products, dot products or elementwise ops."""

    strategy: str = attribute(
        _contraction_strategy, name="lowering_strategy", default="outerproduct"
    )
    syntax = "(`lowering_strategy` `=` $strategy^)? attr-dict"


class LowerMultiReduction(Patterns, name="transform.apply_patterns.vector.lower_multi_reduction"):
    """Turns the reductions of n-D vectors into ops on their rows."""

    strategy: str = attribute(
        _reduction_strategy, name="lowering_strategy", default="innerparallel"
    )
    syntax = "(`lowering_strategy` `=` $strategy^)? attr-dict"


class LowerTranspose(Patterns, name="transform.apply_patterns.vector.lower_transpose"):
    """Turns transposes into shuffles, or moves their elements one by one."""

    strategy: str = attribute(_transpose_strategy, name="lowering_strategy", default="eltwise")
    uses_avx2: bool = attribute(attrs.boolean, name="avx2_lowering_strategy", default=False)
    syntax = """oilist(`lowering_strategy` `=` $strategy | `avx2_lowering_strategy` `=` $uses_avx2)
        attr-dict"""


class LowerTransfer(Patterns, name="transform.apply_patterns.vector.lower_transfer"):
    """Turns contiguous transfers that stay in bounds into loads and stores."""

    max_transfer_rank: int = attribute(attrs.i64, default=1)
    syntax = "(`max_transfer_rank` `=` $max_transfer_rank^)? attr-dict"


class SplitTransfers(Patterns, name="transform.apply_patterns.vector.split_transfer_full_partial"):
    """Gives a transfer that may overhang a fast path, and a slow one through a buffer."""

    strategy: str = attribute(
        _split_strategy, name="split_transfer_strategy", default="linalg-copy"
    )
    syntax = "(`split_transfer_strategy` `=` $strategy^)? attr-dict"


class TransferToScf(Patterns, name="transform.apply_patterns.vector.transfer_to_scf"):
    """Turns transfers into loops over those of a lower rank."""

    max_transfer_rank: int = attribute(attrs.i64, default=1)
    full_unroll: bool = attribute(attrs.boolean, default=False)
    syntax = """oilist(`max_transfer_rank` `=` $max_transfer_rank | `full_unroll` `=` $full_unroll)
        attr-dict"""


class CastAwayLeadingOnes(
    Patterns, name="transform.apply_patterns.vector.cast_away_vector_leading_one_dim"
):
    """Does vector ops without their leading unit dimensions."""


class RankReducingSubviews(
    Patterns, name="transform.apply_patterns.vector.rank_reducing_subview_patterns"
):
    """Does transfers on subviews that lack the unit dimensions of their memrefs."""


class DropUnitDims(Patterns, name="transform.apply_patterns.vector.drop_unit_dims_with_shape_cast"):
    """Does elementwise ops, transposes and loops on vectors without unit dimensions."""


class DropInnerUnitDims(
    Patterns, name="transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops"
):
    """Does transfers without their trailing unit dimensions."""


class TransferPermutations(
    Patterns, name="transform.apply_patterns.vector.transfer_permutation_patterns"
):
    """Takes transposes and broadcasts out of the maps of transfers."""


class LowerBitCast(Patterns, name="transform.apply_patterns.vector.lower_bitcast"):
    """Splits bitcasts into those of rows."""


class LowerBroadcast(Patterns, name="transform.apply_patterns.vector.lower_broadcast"):
    """Leaves only the broadcasts of scalars."""


class LowerCreateMask(Patterns, name="transform.apply_patterns.vector.lower_create_mask"):
    """Builds n-D masks from rows."""


class LowerMasks(Patterns, name="transform.apply_patterns.vector.lower_masks"):
    """Builds n-D masks from rows, as `lower_create_mask` does."""


class LowerMaskedTransfers(Patterns, name="transform.apply_patterns.vector.lower_masked_transfers"):
    """Turns the masks around transfers and gathers into their operands."""


class MaterializeMasks(Patterns, name="transform.apply_patterns.vector.materialize_masks"):
    """Masks the rows that may overhang, and makes masks by comparing lane numbers."""


class LowerOuterProduct(Patterns, name="transform.apply_patterns.vector.lower_outerproduct"):
    """Turns outer products into products of rows."""


class LowerGather(Patterns, name="transform.apply_patterns.vector.lower_gather"):
    """Splits gathers into those of rows."""


class UnrollFromElements(Patterns, name="transform.apply_patterns.vector.unroll_from_elements"):
    """Builds vectors from elements a row at a time."""


class UnrollToElements(Patterns, name="transform.apply_patterns.vector.unroll_to_elements"):
    """Takes vectors apart a row at a time."""


class LowerScan(Patterns, name="transform.apply_patterns.vector.lower_scan"):
    """Turns scans into elementwise ops on slices."""


class LowerShapeCast(Patterns, name="transform.apply_patterns.vector.lower_shape_cast"):
    """Turns shape casts into extractions and insertions."""


class LowerInterleave(Patterns, name="transform.apply_patterns.vector.lower_interleave"):
    """Splits interleaves and deinterleaves into those of rows."""


class InterleaveToShuffle(Patterns, name="transform.apply_patterns.vector.interleave_to_shuffle"):
    """Turns the interleaves of fixed rows into shuffles."""


class RewriteNarrowTypes(Patterns, name="transform.apply_patterns.vector.rewrite_narrow_types"):
    """Turns casts to and from integers of odd widths into shuffles and shifts."""


class FoldArithExtension(Patterns, name="transform.apply_patterns.vector.fold_arith_extension"):
    """Lets contractions widen their own operands."""


class ElementwiseToVector(Patterns, name="transform.apply_patterns.vector.elementwise_to_vector"):
    """Turns the product of a broadcast row and column into an outer product."""


class ReductionToContract(Patterns, name="transform.apply_patterns.vector.reduction_to_contract"):
    """Turns sums of products into contractions, which take in transposes and broadcasts."""


class SinkOps(Patterns, name="transform.apply_patterns.vector.sink_ops"):
    """Does elementwise ops before broadcasts and transposes, and after extractions."""


class SinkMemoryOps(Patterns, name="transform.apply_patterns.vector.sink_mem_ops"):
    """Loads only the part that is extracted, and stores what a broadcast is made of."""
