"""Moves transposes up through elementwise ops, to where they cancel or fold."""

from __future__ import annotations

from pyopt.dialects import tosa
from pyopt.hints import Sequence, TypeAlias
from pyopt.ir import NO_EFFECTS, Block, Operation, TensorType, Value
from pyopt.rewrite import Builder
from pyopt.transforms.tosa.constants import transposed_constant

Perms: TypeAlias = "tuple[int, ...]"


def reduce_transposes(block: Block) -> None:
    """Only where nothing then needs an op in both layouts."""
    moved: dict[Perms, dict[Value, Value]] = {}
    sources: dict[tosa.Transpose, list[Operation]] = {}
    for op in block.walk(post_order=True):
        if not isinstance(op, tosa.Transpose) or list(op.perms) == sorted(op.perms):
            continue
        values, ops = moved.setdefault(tuple(op.perms), {}), _fan_in(op.input)
        is_moved = ops and all(_move(source, op.perms, values) for source in ops)
        if is_moved and values[op.input].type is op.type:
            sources[op] = ops
    while wasteful := _wasteful(sources):
        sources = {op: ops for op, ops in sources.items() if op not in wasteful}
    for op in reversed(sources):
        op.replace_uses([moved[tuple(op.perms)][op.input]])
    for dead in reversed(block.walk()):
        if dead.results and dead.has_trait(NO_EFFECTS) and not dead.is_used:
            dead.erase()


def _fan_in(value: Value) -> list[Operation]:
    """The ops that compute `value` from transposes, reshapes and constants; else none."""
    found: dict[Operation, None] = {}
    stack = [value]
    while stack:
        op = stack[-1].producer
        if op is None or not op.type.has_rank:
            return []
        if isinstance(op, tosa.Elementwise) and not isinstance(op, tosa.Cast):
            missing = [operand for operand in op.data if operand.producer not in found]
        elif isinstance(op, (tosa.Transpose, tosa.Reshape, tosa.Const)):
            missing = []
        else:
            return []
        if missing:
            stack.append(missing[0])
        else:
            found[op] = None
            stack.pop()
    return list(found)


def _move(op: Operation, perms: Sequence[int], values: dict[Value, Value]) -> bool:
    """Makes sure that `values` has the transposed result of `op`, if that costs nothing."""
    if op.result not in values:
        b = Builder(op.next, op.location)
        if (value := _transposed(b, op, perms, values)) is None:
            return False
        values[op.result] = value
    return True


def _transposed(
    b: Builder, op: Operation, perms: Sequence[int], values: dict[Value, Value]
) -> Value | None:
    type = TensorType([op.type.shape[dim] for dim in perms], op.type.element_type)
    if isinstance(op, tosa.Transpose):
        return op.input if [op.perms[dim] for dim in perms] == sorted(perms) else None
    if isinstance(op, tosa.Reshape):
        is_line = op.input.type.rank == 1 and type.shape.count(1) >= type.rank - 1
        return tosa.reshape(b, op.input, type.shape) if is_line and type.has_static_shape else None
    if isinstance(op, tosa.Elementwise):
        operands = [values[value] for value in op.data] + op.operands[len(op.data) :]
        return b.insert_like(op, operands, [type]).result
    dense = transposed_constant(op.result, perms)
    return None if dense is None else b.emit(tosa.Const(dense, type=type))


def _wasteful(sources: dict[tosa.Transpose, list[Operation]]) -> set[Operation]:
    """The transposes some of whose sources would stay in use."""
    going = {(tuple(op.perms), source) for op, ops in sources.items() for source in ops}

    def goes(user: Operation, perms: Perms) -> bool:
        return (
            tuple(user.perms) == perms
            if isinstance(user, tosa.Transpose)
            else (perms, user) in going
        )

    staying = {
        (perms, source)
        for perms, source in going
        if not isinstance(source, tosa.Const) and not all(goes(u, perms) for u in source.users)
    }
    return {op for op, ops in sources.items() if any((tuple(op.perms), o) in staying for o in ops)}
