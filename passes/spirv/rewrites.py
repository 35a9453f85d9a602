"""Passes that replace some instructions with others."""

from __future__ import annotations

from pyopt.define.op import op_class
from pyopt.dialects import spirv
from pyopt.hints import Any
from pyopt.ir import Operation, Type, Value
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily

clamps = PatternSet()
for_webgpu = PatternSet()


class SPIRVRewriteInsertsPass(Pass, name="spirv-rewrite-inserts"):
    """Turn inserts of all members, in order, into one spirv.CompositeConstruct."""

    anchor = "spirv.module"

    def run(self, op: Operation) -> None:
        for chain in [chain for last in op.find(spirv.CompositeInsert) if (chain := _chain(last))]:
            last, members = chain[0], [insert.member for insert in reversed(chain)]
            rw = Rewriter(last, last.location)
            last.result.replace_uses(rw.emit(spirv.CompositeConstruct(members, type=last.type)))
            for insert in chain:
                if not insert.is_used:
                    rw.erase(insert)


def _chain(last: spirv.CompositeInsert) -> list[spirv.CompositeInsert]:
    """The inserts that fill the composite, from `last` back, if they do."""
    chain: list[spirv.CompositeInsert] = []
    insert: Operation | None = last
    for index in reversed(range(spirv.member_count(last.type) or 0)):
        if not isinstance(insert, spirv.CompositeInsert) or list(insert.indices) != [index]:
            return []
        chain.append(insert)
        insert = insert.composite.producer
    return chain


class SPIRVCanonicalizeGLPass(Pass, name="spirv-canonicalize-gl"):
    """Turn pairs of selects into clamps, taking the bounds to be in order and nothing to be NaN."""

    def run(self, op: Operation) -> None:
        apply_greedily(op, clamps)


_CLAMPS = {
    f"spirv.{kind}LessThan{equal}": f"spirv.GL.{kind[0]}Clamp"
    for kind in ("FOrd", "S", "U")
    for equal in ("", "Equal")
}


def _maximum(value: Value, test_name: str) -> list[Value]:
    """The a and b of `a < b ? b : a`, if `value` is that."""
    select = value.producer
    if not isinstance(select, spirv.Select) or (test := select.condition.producer) is None:
        return []
    return (
        test.operands if test.name == test_name and select.operands[:0:-1] == test.operands else []
    )


@clamps.on(spirv.Select)
def make_clamp(op: spirv.Select, rw: Rewriter) -> Replacement:
    """max(low, x) < high ? max(low, x) : high,  or  high < x ? high : max(x, low)"""
    test = op.condition.producer
    if test is None or test.name not in _CLAMPS or op.true_value is not test.operands[0]:
        return None
    (left, right), clamp = test.operands, op_class(_CLAMPS[test.name])
    if op.false_value is right and (low_and_x := _maximum(left, test.name)):
        return clamp.create([*reversed(low_and_x), right], op.types)
    if (x_and_low := _maximum(op.false_value, test.name))[:1] == [right]:
        return clamp.create([*x_and_low, left], op.types)
    return None


class SPIRVWebGPUPreparePass(Pass, name="spirv-webgpu-prepare"):
    """Spell out the extended arithmetic that WebGPU lacks, and take all floats to be finite."""

    def run(self, op: Operation) -> None:
        apply_greedily(op, for_webgpu)


def _number(rw: Rewriter, number: int, type: Type) -> Value:
    return rw.emit(spirv.constant(number, type))


def _emit(rw: Rewriter, name: str, *operands: Value) -> Value:
    kind: Any = op_class(f"spirv.{name}")
    return rw.emit(kind(*operands))


@for_webgpu.on("spirv.IsNan", "spirv.IsInf")
def assume_finite(op: Operation, rw: Rewriter) -> Replacement:
    return _number(rw, 0, op.type)


@for_webgpu.on("spirv.IAddCarry")
def expand_sum(op: spirv.Extended, rw: Rewriter) -> Replacement:
    if op.lhs.type.element_type.width != 32:
        return None
    one, zero = _number(rw, 1, op.lhs.type), _number(rw, 0, op.lhs.type)
    total = _emit(rw, "IAdd", op.lhs, op.rhs)
    carry = _emit(rw, "Select", _emit(rw, "ULessThan", total, op.lhs), one, zero)
    return spirv.CompositeConstruct([total, carry], type=op.type)


@for_webgpu.on("spirv.UMulExtended", "spirv.SMulExtended")
def expand_product(op: spirv.Extended, rw: Rewriter) -> Replacement:
    """Long multiplication, of four digits of 16 bits."""
    if op.lhs.type.element_type.width != 32:
        return None
    mask, half, zero = [_number(rw, number, op.lhs.type) for number in (0xFFFF, 16, 0)]

    def low(word: Value) -> Value:
        return _emit(rw, "BitwiseAnd", word, mask)

    def high(word: Value) -> Value:
        return _emit(rw, "ShiftRightLogical", word, half)

    def digits(word: Value) -> list[Value]:
        own = [low(word), high(word)]
        if op.name == "spirv.UMulExtended":
            return own
        return own + [high(_emit(rw, "ShiftRightArithmetic", word, half))] * 2

    left, right, sums = digits(op.lhs), digits(op.rhs), [zero] * 4
    for i, a in enumerate(left):
        for at, b in enumerate(right[: 4 - i], i):
            total = _emit(rw, "IAdd", sums[at], _emit(rw, "IMul", a, b))
            sums[at] = low(total)
            if at < 3:
                sums[at + 1] = _emit(rw, "IAdd", sums[at + 1], high(total))
    words = [
        _emit(rw, "BitwiseOr", sums[at], _emit(rw, "ShiftLeftLogical", sums[at + 1], half))
        for at in (0, 2)
    ]
    return spirv.CompositeConstruct(words, type=op.type)
