"""Atomic accesses, made on an integer of the value's size."""

from __future__ import annotations

from pyopt.dialects import llvm, omp
from pyopt.dialects.omp.translate.expander import Expander, expansions
from pyopt.hints import Callable
from pyopt.ir import FloatType, IntegerType, Type, Value


def _ordering(op: omp.Atomic) -> str:
    return "monotonic" if op.memory_order in (None, "relaxed") else str(op.memory_order)


def _carrier(op: omp.Atomic, type: Type) -> tuple[Type, int]:
    """A type that `cmpxchg` takes, and its alignment."""
    if type is llvm.PTR:
        return type, 8
    if not isinstance(type, IntegerType | FloatType) or type.width not in (8, 16, 32, 64):
        raise op.plain_error(f"not yet implemented: {op.name} on '{type}'")
    return IntegerType(type.width), type.width // 8


def _update(
    op: omp.Atomic, x: Value, type: Type, e: Expander, change: Callable[[Value], Value]
) -> tuple[Value, Value]:
    """Returns the value before and after."""
    carrier, alignment = _carrier(op, type)
    first = e.emit(llvm.Load(x, alignment=alignment, ordering="monotonic", type=carrier))
    attempt = e.new_block([carrier])
    e.insert(llvm.Br(attempt, [first]))
    e.at_end(attempt)
    old = llvm.reinterpret(e, attempt.arguments[0], type)
    new = change(old)
    swap = llvm.AtomicCmpXchg(
        x, attempt.arguments[0], llvm.reinterpret(e, new, carrier), _ordering(op), "monotonic"
    )
    outcome = e.emit(swap)
    seen, is_done = [e.emit(llvm.ExtractValue(outcome, (field,))) for field in (0, 1)]
    rest = e.new_block()
    e.insert(llvm.CondBr(is_done, rest, (), attempt, [seen]))
    e.at_end(rest)
    return old, new


def _apply(
    op: omp.Atomic, step: omp.AtomicUpdate | omp.AtomicWrite, e: Expander
) -> tuple[Value, Value]:
    if isinstance(step, omp.AtomicWrite):
        return _update(op, step.x, step.expr.type, e, lambda _: step.expr)
    type = step.region.arguments[0].type
    return _update(op, step.x, type, e, lambda old: e.splice(step.region, [old])[0])


@expansions.on(omp.AtomicRead)
def expand_read(op: omp.AtomicRead, e: Expander) -> None:
    carrier, alignment = _carrier(op, op.element_type)
    value = e.emit(llvm.Load(op.x, alignment=alignment, ordering=_ordering(op), type=carrier))
    e.insert(llvm.Store(value, op.v))


@expansions.on(omp.AtomicWrite)
def expand_write(op: omp.AtomicWrite, e: Expander) -> None:
    _, alignment = _carrier(op, op.expr.type)
    e.insert(llvm.Store(op.expr, op.x, alignment=alignment, ordering=_ordering(op)))


@expansions.on(omp.AtomicUpdate)
def expand_update(op: omp.AtomicUpdate, e: Expander) -> None:
    _apply(op, op, e)


@expansions.on(omp.AtomicCapture)
def expand_capture(op: omp.AtomicCapture, e: Expander) -> None:
    first, second, _ = op.region.ops
    read, step = (first, second) if isinstance(first, omp.AtomicRead) else (second, first)
    assert isinstance(read, omp.AtomicRead)
    assert isinstance(step, omp.AtomicUpdate | omp.AtomicWrite)
    old, new = _apply(op, step, e)
    e.insert(llvm.Store(old if read is first else new, read.v))
