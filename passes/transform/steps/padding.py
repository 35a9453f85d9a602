"""Steps that pad the operands of an op, and move the padding out of loops."""

from __future__ import annotations

from pyopt.dialects import bufferization, linalg, scf, tensor, ub
from pyopt.dialects.linalg.indexing import scalar_type
from pyopt.dialects.transform.extensions import padding
from pyopt.hints import Callable
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import (
    ArrayAttr,
    Attribute,
    CompileError,
    ComplexType,
    Operation,
    StringAttr,
    Value,
)
from pyopt.passes.transform.interpreter import (
    Interpreter,
    Lists,
    Silenceable,
    accepted,
    for_each,
    or_fail,
    stands_for,
    steps,
)
from pyopt.passes.transform.sizes import shared_sizes
from pyopt.rewrite import Builder, PatternSet
from pyopt.syntax.loading import attribute_from
from pyopt.transforms.linalg.padding.hoisting import hoist_pad, plan_packing
from pyopt.transforms.linalg.padding.operands import Padded, pad_loops, pad_to_bounds
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tensor.destinations import decompose_pad

_COPIES: dict[str, Callable[[Builder, Value, Value], Value]] = {
    "bufferization.materialize_in_destination": lambda b, source, dest: b.emit(
        bufferization.MaterializeInDestination(source, dest)
    ),
    "linalg.copy": lambda b, source, dest: b.emit(linalg.Copy([source], [dest])),
}

_pad_decompositions = PatternSet()
_pad_decompositions.add(tensor.Pad, decompose_pad)


def _border_values(step: padding.Padding, op: Operation) -> list[Attribute]:
    """The padding values, where a string is the text of one."""
    values = []
    for given, type in zip(step.padding_values.items, map(scalar_type, op.operand_types)):
        value, demand = given, "a padding value of type"
        if isinstance(given, StringAttr):
            value, demand = attribute_from(given.value, type) or given, "a padding that parses to"
        parts, wanted = [value], [type]
        if isinstance(value, ArrayAttr) and isinstance(type, ComplexType):
            parts, wanted = list(value.items), [type.part_type] * 2
        if not isinstance(value, ub.PoisonAttr) and [part.type for part in parts] != wanted:
            error = step.error(f"expects {demand} '{type}', got {given}")
            raise error.note("when applied to this op", op.location)
        values.append(value)
    return values


def _structured(step: Operation, op: Operation) -> linalg.Structured:
    if not isinstance(op, linalg.Structured):
        raise Silenceable(step, "expected LinalgOp target").at(op, "target op")
    return op


def _padded(step: Operation, op: Operation, outcome: Padded | Refusal) -> Padded:
    return or_fail(outcome, Silenceable(step, "failed to pad op").at(op, "target op"))


@steps.on(padding.Pad)
@for_each()
def pad(step: padding.Pad, run: Interpreter, op: Operation) -> object:
    given = shared_sizes(step, run, step.static_pad_to_multiple_of, step.pad_to_multiple_of)
    numbers = [number for number in map(constant_int, given) if number is not None]
    if len(numbers) != len(given):
        raise Silenceable(step, "expected the multiples to be constants")
    loops = step.padding_dimensions
    outcome = pad_to_bounds(
        _structured(step, op),
        run.rw,
        dict(zip(loops, numbers or [1] * len(loops))),
        _border_values(step, op),
        step.nofold_flags,
        _COPIES.get(step.copy_back_op),
        step.use_prescribed_tensor_shapes,
    )
    padded = _padded(step, op, outcome)
    return padded.op, padded.pads, [copy.producer for copy in padded.copies]


@steps.on(padding.PadTilingInterface)
@for_each()
def pad_tiling(step: padding.PadTilingInterface, run: Interpreter, op: Operation) -> object:
    sizes = shared_sizes(step, run, step.static_padding_sizes, step.padding_sizes)
    target, values = _structured(step, op), _border_values(step, op)
    padded = _padded(step, op, pad_loops(target, run.rw, sizes, values, step.pad_to_multiple_of))
    return padded.op, padded.pads


@steps.on(padding.HoistPad)
@for_each(tensor.Pad)
def hoist(step: padding.HoistPad, run: Interpreter, op: tensor.Pad) -> object:
    return hoist_pad(op, run.rw, step.num_loops, step.transpose)


@steps.on(padding.BuildPackingLoopNest)
def build_packing_nest(step: padding.BuildPackingLoopNest, run: Interpreter) -> Lists:
    pads, loops = run.ops(step.target), run.ops(step.loop)
    if len(pads) != 1 or len(loops) != 1:
        message = f"exactly one target and one loop handle (got {len(pads)} and {len(loops)})"
        raise CompileError(step.location, f"requires {message}")
    (op,), (loop,) = pads, loops
    if not isinstance(op, tensor.Pad) or not isinstance(loop, scf.For):
        raise CompileError(step.location, "requires exactly 2 non-null handles")
    with run.rw.located(op.location):
        nest = accepted(step, op, plan_packing(op, loop, step.transpose))
        whole, copy = nest.build(run.rw)
    return [[whole.producer if nest.loops else copy]]


stands_for(padding.DecomposePad, _pad_decompositions)
