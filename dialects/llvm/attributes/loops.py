"""Hints for LLVM's loop optimisers, which a loop's back edge carries."""

from __future__ import annotations

from pyopt.define.terms import parameter
from pyopt.dialects.llvm.attributes.base import (
    INTEGER_ATTRIBUTE,
    TRUTH,
    Metadata,
    nested,
    of_kind,
    optional,
    several,
)
from pyopt.hints import Sequence
from pyopt.ir import Attribute, FusedLocation, IntegerAttr

_LOOP = nested("loop_annotation")
_LOCATION = of_kind(FusedLocation)


class _Transformation(Metadata):
    """A `followup` parameter annotates loops that the transformation makes."""

    disable: bool | None = optional(TRUTH)


class LoopVectorizeAttr(_Transformation, name="llvm.loop_vectorize"):
    predicate_enable: bool | None = optional(TRUTH)
    scalable_enable: bool | None = optional(TRUTH)
    width: IntegerAttr | None = optional(INTEGER_ATTRIBUTE)
    followup_vectorized: LoopAnnotationAttr | None = optional(_LOOP)
    followup_epilogue: LoopAnnotationAttr | None = optional(_LOOP)
    followup_all: LoopAnnotationAttr | None = optional(_LOOP)


class LoopInterleaveAttr(Metadata, name="llvm.loop_interleave"):
    count: IntegerAttr = parameter(INTEGER_ATTRIBUTE)


class LoopUnrollAttr(_Transformation, name="llvm.loop_unroll"):
    count: IntegerAttr | None = optional(INTEGER_ATTRIBUTE)
    runtime_disable: bool | None = optional(TRUTH)
    full: bool | None = optional(TRUTH)
    followup_unrolled: LoopAnnotationAttr | None = optional(_LOOP)
    followup_remainder: LoopAnnotationAttr | None = optional(_LOOP)
    followup_all: LoopAnnotationAttr | None = optional(_LOOP)


class LoopUnrollAndJamAttr(_Transformation, name="llvm.loop_unroll_and_jam"):
    count: IntegerAttr | None = optional(INTEGER_ATTRIBUTE)
    followup_outer: LoopAnnotationAttr | None = optional(_LOOP)
    followup_inner: LoopAnnotationAttr | None = optional(_LOOP)
    followup_remainder_outer: LoopAnnotationAttr | None = optional(_LOOP)
    followup_remainder_inner: LoopAnnotationAttr | None = optional(_LOOP)
    followup_all: LoopAnnotationAttr | None = optional(_LOOP)


class LoopLICMAttr(_Transformation, name="llvm.loop_licm"):
    versioning_disable: bool | None = optional(TRUTH)


class LoopDistributeAttr(_Transformation, name="llvm.loop_distribute"):
    followup_coincident: LoopAnnotationAttr | None = optional(_LOOP)
    followup_sequential: LoopAnnotationAttr | None = optional(_LOOP)
    followup_fallback: LoopAnnotationAttr | None = optional(_LOOP)
    followup_all: LoopAnnotationAttr | None = optional(_LOOP)


class LoopPipelineAttr(_Transformation, name="llvm.loop_pipeline"):
    initiation_interval: IntegerAttr | None = optional(INTEGER_ATTRIBUTE, "initiationinterval")


class LoopPeeledAttr(Metadata, name="llvm.loop_peeled"):
    count: IntegerAttr | None = optional(INTEGER_ATTRIBUTE)


class LoopUnswitchAttr(Metadata, name="llvm.loop_unswitch"):
    partial_disable: bool | None = optional(TRUTH)


class LoopAnnotationAttr(Metadata, name="llvm.loop_annotation"):
    """All the hints for one loop."""

    disable_nonforced: bool | None = optional(TRUTH)
    vectorize: LoopVectorizeAttr | None = optional(nested("loop_vectorize"))
    interleave: LoopInterleaveAttr | None = optional(nested("loop_interleave"))
    unroll: LoopUnrollAttr | None = optional(nested("loop_unroll"))
    unroll_and_jam: LoopUnrollAndJamAttr | None = optional(nested("loop_unroll_and_jam"))
    licm: LoopLICMAttr | None = optional(nested("loop_licm"))
    distribute: LoopDistributeAttr | None = optional(nested("loop_distribute"))
    pipeline: LoopPipelineAttr | None = optional(nested("loop_pipeline"))
    peeled: LoopPeeledAttr | None = optional(nested("loop_peeled"))
    unswitch: LoopUnswitchAttr | None = optional(nested("loop_unswitch"))
    must_progress: bool | None = optional(TRUTH)
    is_vectorized: bool | None = optional(TRUTH)
    start_loc: FusedLocation | None = optional(_LOCATION)
    end_loc: FusedLocation | None = optional(_LOCATION)
    parallel_accesses: Sequence[Attribute] = several(nested("access_group"))
