"""Finds the named op that a generic one spells out.

The maps suggest candidates, and one is taken only if its body computes what the generic's does.
"""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.dialects.linalg.indexing import covers, is_array
from pyopt.dialects.linalg.scalars import BINARY, UnsupportedTypeError
from pyopt.hints import Any, Collection, Iterator, Sequence
from pyopt.ir import I1, AffineMap, Context, Value
from pyopt.ir.dialect import declare_dialect
from pyopt.ir.operation import destroy
from pyopt.rewrite import Replacement, Rewriter
from pyopt.transforms.linalg.contractions import ContractionLoops
from pyopt.transforms.refusals import Refusal

_POINTWISE = {
    "math.exp": "exp",
    "arith.addf": "add",
    "arith.subf": "sub",
    "arith.mulf": "mul",
    "arith.divf": "div",
}
_COMMUTING = {*BINARY["add"], *BINARY["mul"]}
_PROMISES = "fastmath", "overflowFlags"  # which a named op may do without


def specialize(op: linalg.Generic, rw: Rewriter) -> linalg.Structured | Refusal:
    """Replaces `op` by a named op, and returns that."""
    named = (_as_movement(op) or _as_computation(op)) if len(op.outputs) == 1 else None
    if named is None:
        return Refusal("no named op does the same")
    rw.before(op)
    rw.replace(op, named)
    return named


def _as_movement(op: linalg.Generic) -> linalg.Structured | None:
    """A fill, copy, broadcast or transpose, for a body that only yields."""
    (init,), (value,), maps = op.outputs, op.yielded, op.maps
    if not op.is_parallel or op.body.first is not op.body.last or len(op.inputs) > 1:
        return None
    is_whole = covers(maps[-1], init.type)
    if not op.inputs:
        return linalg.Fill([value], [init]) if is_whole and value.constant is not None else None
    (input,) = op.inputs
    if value is not op.body.arguments[0]:
        return None
    if maps[0].is_identity and maps[1].is_identity:
        return linalg.Copy([input], [init])
    if not is_array(input.type):
        return linalg.Fill([input], [init]) if is_whole else None
    if not maps[1].is_identity or not maps[0].is_projected_permutation():
        return None
    loops = maps[0].dim_positions
    if loops == sorted(loops):
        return linalg.Broadcast(input, init, maps[0].unused_dims)
    return linalg.Transpose(input, init, linalg.inverted(loops)) if maps[0].is_permutation else None


def _as_computation(op: linalg.Generic) -> linalg.Structured | None:
    for cls, order, fields in (*_pointwise(op), *_products(op), *_windows(op)):
        try:
            with Context(report=lambda warning: None):  # about casts that do not exist
                named = cls([op.inputs[index] for index in order], op.outputs, **fields)
        except UnsupportedTypeError:
            continue
        arguments = [*[op.body.arguments[index] for index in order], op.body.arguments[-1]]
        commuting = () if isinstance(named, linalg.Windowed) else _COMMUTING  # as in MLIR
        wanted = _formula(named.yielded[0], named.body.arguments, commuting)
        is_as_long = len(named.body.ops) == len(op.body.ops)
        if is_as_long and _formula(op.yielded[0], arguments, commuting) == wanted:
            return named
        destroy(named)
    return None


def _formula(value: Value, arguments: Sequence[Value], commuting: Collection[str]) -> object:
    """How a body computes `value`, in a form that ignores the order of some ops' operands."""
    op = value.producer
    if op is None or op.block is not arguments[0].block:
        return arguments.index(value) if value in arguments else value
    operands = [_formula(operand, arguments, commuting) for operand in op.operands]
    attrs = frozenset(item for item in op.attrs.items() if item[0] not in _PROMISES)
    return op.name, value.type, attrs, (frozenset if op.name in commuting else tuple)(operands)


Candidate = tuple[type[linalg.Named], Sequence[int], dict[str, Any]]
"""A kind of op, the order in which it takes the inputs, and its other fields."""


def _pointwise(op: linalg.Generic) -> Iterator[Candidate]:
    first, count = op.body.ops[0], len(op.inputs)
    is_plain = op.is_parallel and all(map.is_identity for map in op.maps)
    if is_plain and op.num_loops and first.name in _POINTWISE and len(first.uses) == count:
        is_swapped = first.uses[0].value is not op.body.arguments[0]
        yield linalg.named_op(_POINTWISE[first.name]), range(count)[:: -1 if is_swapped else 1], {}


def _products(op: linalg.Generic) -> Iterator[Candidate]:
    if len(op.inputs) != 2 or not all(map.is_projected_permutation() for map in op.maps):
        return
    loops = ContractionLoops(op)
    order = loops.batch + loops.m + loops.n + loops.k
    if loops.batch not in ([], [0]) or not len(loops.m) == len(loops.n) == len(loops.k) == 1:
        return
    if sorted(order) != list(range(op.num_loops)) or op.outputs[0].type.element_type is I1:
        return
    renumbering = AffineMap.permutation(linalg.inverted(order))
    maps = [map.compose(renumbering) for map in op.maps]
    cls = linalg.BatchMatmul if loops.batch else linalg.Matmul
    usual = linalg.signature_maps(cls.signature)
    has_batch_first = all(map.dim_positions[: len(loops.batch)] == loops.batch for map in maps)
    if has_batch_first and maps[2] is usual[2] and (maps[0] is usual[0] or maps[1] is usual[1]):
        yield cls, range(2), {"indexing_maps": maps}
        yield cls, range(2), {"indexing_maps": maps, "cast": "cast_unsigned"}


def _windows(op: linalg.Generic) -> Iterator[Candidate]:
    if op.is_parallel or len(op.inputs) not in (2, 4):
        return
    for definition in declare_dialect("linalg").ops.values():
        cls = definition.op_class
        if not issubclass(cls, linalg.Windowed):
            continue
        if linalg.signature_maps(cls.signature)[1:] != tuple(op.maps[1:]):
            continue
        steps = _steps(cls.signature, op.maps[0])
        if steps is None or list(op.iterators) != linalg.iterators_of(op.maps[-1]):
            continue
        strides, dilations = zip(*steps)
        if hasattr(cls, "strides"):
            yield cls, range(len(op.inputs)), {"strides": strides, "dilations": dilations}
        elif {*strides, *dilations} == {1}:
            yield cls, range(2), {}


def _steps(signature: str, image: AffineMap) -> list[tuple[int, int]] | None:
    """The strides and dilations with which an op of this signature would index as `image` does."""
    loops = signature.partition(":")[0]

    def factor(letter: str) -> int:
        return sum(image.evaluate([int(loop == letter) for loop in loops]) or ())

    steps = [(factor(window.lower()), factor(window)) for window in loops if window.isupper()]
    is_same = linalg.signature_maps(signature, steps)[0] is image
    return steps if is_same and min(map(min, steps)) > 0 else None


def spell_out_rearrangements(op: linalg.Generic, rw: Rewriter) -> Replacement:
    """The inputs that an elementwise op transposes or broadcasts go through ops that do so."""
    if not op.is_on_tensors or not op.is_parallel or op.body.first is op.body.last:
        return None
    if len(op.inputs) == len(op.outputs) == 1:
        return None
    if not all(map.is_projected_permutation() for map in op.maps):
        return None
    if not all(is_array(type) and type.has_static_shape for type in op.operand_types):
        return None
    if all(map.is_identity for map in op.maps[: op.num_inputs]):
        return None
    inputs = [_rearranged(rw, op, value, map) for value, map in zip(op.inputs, op.maps)]
    maps = [AffineMap.identity(op.num_loops)] * len(inputs) + list(op.maps[len(inputs) :])
    return linalg.Generic(inputs, op.outputs, maps, op.iterators, region=op.region)


def _rearranged(rw: Rewriter, op: linalg.Generic, value: Value, map: AffineMap) -> Value:
    loops, sizes, element = map.dim_positions, op.static_loop_sizes, value.type.element_type
    if loops != sorted(loops):
        init = rw.emit(tensor.Empty.of([sizes[loop] for loop in sorted(loops)], element))
        value = rw.emit(linalg.Transpose(value, init, linalg.inverted(loops)))
    if map.unused_dims:
        init = rw.emit(tensor.Empty.of(sizes, element))
        value = rw.emit(linalg.Broadcast(value, init, map.unused_dims))
    return value
