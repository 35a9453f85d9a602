"""Steps that turn linalg and tensor ops into vector ops, and take those out of loops."""

from __future__ import annotations

from pyopt.dialects import func, tensor, vector
from pyopt.dialects.transform.extensions import vectorizing as ops
from pyopt.dialects.vector.canonicalize.memory import write_into_destination_slice
from pyopt.interfaces.mixed import constant_int, merge_mixed
from pyopt.ir import INDEX, ISOLATED, CompileError, Operation, Value
from pyopt.passes.transform.interpreter import (
    Interpreter,
    Silenceable,
    for_each,
    stands_for,
    steps,
)
from pyopt.passes.transform.sizes import sizes_in
from pyopt.rewrite import PatternSet, apply_greedily, patterns
from pyopt.transforms.linalg.vectorize.buffers import copy_vectorizations
from pyopt.transforms.linalg.vectorize.ops import VECTORIZABLE, vectorize
from pyopt.transforms.linalg.vectorize.pads import pad_vectorizations
from pyopt.transforms.linalg.vectorize.request import Request
from pyopt.transforms.refusals import Refusal, as_pattern
from pyopt.transforms.tensor.destinations import decompose_pad
from pyopt.transforms.tensor.subsets import merge_insertions, subset_folds
from pyopt.transforms.vector.combining import contraction_formations, extension_folds
from pyopt.transforms.vector.hoisting import hoist_broadcasts, hoist_transfers
from pyopt.transforms.vector.lanes import step_lowerings
from pyopt.transforms.vector.permutations import permutation_lowerings
from pyopt.transforms.vector.sinking import sinkings


def _size(step: ops.Vectorize, run: Interpreter, handle: Value) -> int:
    items = run.handles[handle]
    if len(items) != 1:
        message = "requires param or handle that is mapped to 1 payload op"
        raise Silenceable(step, message).at(handle, f"mapped to {len(items)} payload ops")
    if isinstance(op := items[0], Operation) and op.types != [INDEX]:
        message = "requires param or handle to be result of op with 1 index result"
        raise Silenceable(step, message).at(op, f"has {len(op.results)} results")
    size = constant_int(sizes_in(step, run, handle)[0])
    if size is None:
        raise Silenceable(step, "requires param or handle to be the result of a constant like op")
    return size


@steps.on(ops.Vectorize)
def vectorize_ops(step: ops.Vectorize, run: Interpreter) -> None:
    targets = run.ops(step.target)
    given = merge_mixed(step.static_vector_sizes, step.vector_sizes) if targets else []
    sizes = [size if isinstance(size, int) else _size(step, run, size) for size in given]
    request = Request(
        list(zip(sizes, map(bool, step.scalable_sizes))),
        nd_extracts=step.vectorize_nd_extract,
        trust_sizes=step.assume_dynamic_dims_match_vec_sizes,
        keep_contractions=step.create_named_contraction,
    )
    for op in list(targets):
        if not isinstance(op, VECTORIZABLE):
            raise Silenceable(op, "Unsupported Op, cannot vectorize")
        if isinstance(outcome := vectorize(op, run.rw, request), Refusal):
            raise Silenceable(op, "Attempted to vectorize, but failed").advise(outcome.reason)


def _vectorizations(step: ops.VectorizeChildren) -> PatternSet:
    request = Request(
        nd_extracts=step.vectorize_nd_extract, flatten_channels=step.flatten_1d_depthwise_conv
    )
    chosen, decompositions = PatternSet(), PatternSet()
    decompositions.add(tensor.Pad, decompose_pad)
    chosen.on(*VECTORIZABLE)(as_pattern(lambda op, rw: vectorize(op, rw, request)))
    for is_wanted, more in (
        (not step.disable_transfer_permutation_map_lowering_patterns, permutation_lowerings),
        (not step.disable_multi_reduction_to_contract_patterns, contraction_formations),
        (True, sinkings | copy_vectorizations | step_lowerings),
        (True, patterns.only(vector.Transfer)),
        (True, patterns.where(lambda pattern: pattern is write_into_destination_slice)),
        (True, subset_folds.where(lambda pattern: pattern is not merge_insertions)),
        (step.fold_type_extensions_into_contract, extension_folds),
        (step.vectorize_padding, pad_vectorizations | decompositions),
    ):
        chosen = chosen | more if is_wanted else chosen
    return chosen


@steps.on(ops.VectorizeChildren)
@for_each()
def vectorize_children(step: ops.VectorizeChildren, run: Interpreter, op: Operation) -> Operation:
    if not op.has_trait(ISOLATED):
        error = step.error("requires isolated-from-above targets")
        raise error.note("non-isolated target", op.location)
    if not apply_greedily(op, _vectorizations(step)):
        raise CompileError(step.location, "failed to apply").note(
            "attempted to apply to this op", op.location
        )
    return op


@steps.on(ops.HoistTransfers)
@for_each(func.Func)
def hoist_vector_transfers(step: ops.HoistTransfers, run: Interpreter, op: Operation) -> Operation:
    hoist_transfers(op, step.verify_non_zero_trip)
    return op


@steps.on(ops.HoistBroadcasts)
@for_each()
def hoist_vector_broadcasts(step: Operation, run: Interpreter, op: Operation) -> Operation:
    hoist_broadcasts(op)
    return op


stands_for(ops.PadVectorization, pad_vectorizations)
