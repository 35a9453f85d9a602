"""Decides whether, and in which way, a structured op is vectorised."""

from __future__ import annotations

from pyopt.dialects import affine, arith, linalg, tensor, vector
from pyopt.dialects.arith.reductions import kind_of
from pyopt.dialects.linalg.bodies import combiner_of, is_elementwise
from pyopt.dialects.linalg.indexing import array_shape, scalar_type
from pyopt.dialects.linalg.ops.contractions import Contraction
from pyopt.dialects.linalg.ops.convolutions import Windowed
from pyopt.hints import Sequence
from pyopt.ir import ELEMENTWISE, Operation, Value
from pyopt.ir.affine.map import common_unused_dims
from pyopt.rewrite import Rewriter
from pyopt.transforms.building.vectors import zeros
from pyopt.transforms.linalg.vectorize.arrays import read_all, write_all
from pyopt.transforms.linalg.vectorize.body import expand_applies
from pyopt.transforms.linalg.vectorize.convolutions import convolution_problem, convolve
from pyopt.transforms.linalg.vectorize.request import Request
from pyopt.transforms.linalg.vectorize.space import Space
from pyopt.transforms.refusals import Refusal

_SCALAR_OPS = (arith.Constant, affine.Apply, linalg.Index, linalg.Yield, tensor.Extract)


def vectorize_structured(
    op: linalg.Structured, rw: Rewriter, request: Request
) -> Sequence[Value] | Refusal:
    dims = request.dims_for(op.static_loop_sizes)
    if isinstance(dims, Refusal):
        return dims
    if problem := _problem(op, request) or _scalable_problem(op, dims):
        return Refusal(problem)
    space = Space(rw, op, dims, request.trust_sizes)
    if isinstance(op, Windowed):
        return convolve(rw, op, dims, request.flatten_channels).results
    if request.keep_contractions and isinstance(op, Contraction) and _extends_by_sign(op):
        return _contract(space).results
    expand_applies(op, rw)
    return space.vectorize_body()


def _problem(op: linalg.Structured, request: Request) -> str | None:
    if not op.init_uses:
        return "it has no init"
    if any(0 in array_shape(type) for type in op.operand_types):
        return "an operand is empty"
    if not all(scalar_type(type).is_vector_element() for type in op.operand_types):
        return "a vector cannot hold the elements of an operand"
    for inner in op.body.ops:
        if problem := _body_problem(inner, request):
            return problem
    if isinstance(op, Windowed):
        return convolution_problem(op, request.flatten_channels)
    if not all(map.is_projected_permutation(allow_zeros=True) for map in op.maps):
        return "an index is not a single loop"
    is_kept = request.keep_contractions and isinstance(op, Contraction)
    if is_kept and common_unused_dims(op.maps[:2]):
        return "a vector.contract cannot broadcast both its factors"
    return None if is_elementwise(op) else _reduction_problem(op)


def _body_problem(op: Operation, request: Request) -> str | None:
    if not isinstance(op, _SCALAR_OPS) and not op.has_trait(ELEMENTWISE):
        return f"'{op.name}' has no form for vectors"
    is_lookup = isinstance(op, tensor.Extract)
    if is_lookup and len(op.uses) != 2 and not request.nd_extracts:
        return "a tensor.extract without just one index needs vectorize_nd_extract"
    if not all(type.is_vector_element() for type in op.operand_types[is_lookup:] + op.types):
        return f"a vector cannot hold the values of '{op.name}'"
    return None


def _reduction_problem(op: linalg.Structured) -> str | None:
    if op.is_parallel:
        return "its parallel iterations write the same elements"
    parallel = [loop for loop, kind in enumerate(op.iterators) if kind == linalg.PARALLEL]
    for number, map in enumerate(op.maps[op.num_inputs :]):
        if map.is_permutation:
            continue
        if kind_of(combiner_of(op, number)) is None:
            return f"init {number} is not combined by one op that vectors can be reduced with"
        if sorted(map.dim_positions) != parallel:
            return f"init {number} is not indexed by just the parallel loops"
    return None


def _scalable_problem(op: linalg.Structured, dims: Sequence[vector.Dim]) -> str | None:
    """Only these places of scalable dimensions can be lowered further."""
    loops = [loop for loop, (_, scalable) in enumerate(dims) if scalable]
    if not loops:
        return None
    last, kinds = loops[-1], op.iterators
    if kinds[last] == linalg.REDUCTION:
        fits = loops == [len(dims) - 1] and not isinstance(op, linalg.Matmul)
        return None if fits else "a scalable reduction must be last, alone, and not in a matmul"
    later = zip(dims[last + 1 :], kinds[last + 1 :])
    if any(size != 1 and kind == linalg.PARALLEL for (size, _), kind in later):
        return "the parallel loops after a scalable one must have the size 1"
    if loops not in ([last], [last - 1, last]) or kinds[loops[0]] != linalg.PARALLEL:
        return "at most two loops may be scalable, both parallel and adjacent"
    return None


def _extends_by_sign(op: linalg.Structured) -> bool:
    """Whether the factors are converted as a vector.contract would do it."""
    casts = [inner for inner in op.body.ops if isinstance(inner, arith.Cast)]
    lhs, rhs, _ = op.body.argument_types
    return lhs is rhs and all(isinstance(cast, arith.ExtF | arith.ExtSI) for cast in casts)


def _contract(space: Space) -> Operation:
    b, op, operands = space.b, space.op, []
    for array, map in zip(op.operands, op.maps):
        type = space.type(array.type.element_type, map.dim_positions)
        operands.append(read_all(b, array, type, zeros(b, type.element_type)))
    lhs, rhs, total = operands
    kind = kind_of(combiner_of(op, 0))
    assert kind is not None
    type = total.vector_type
    total = total if type.rank else b.emit(vector.Extract.at(total, []))
    contraction = vector.Contraction(lhs, rhs, total, op.maps, op.iterators, kind.vector_name)
    total = space.masked(contraction).result
    total = total if type.rank else b.emit(vector.Broadcast(total, type=type))
    return write_all(b, total, op.operands[2])
