"""Passes that replace some instructions with others."""

from __future__ import annotations

from pyopt.dialects import spirv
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


_CLAMPS: dict[type[Operation], type[spirv.Instruction]] = {
    **dict.fromkeys((spirv.FOrdLessThan, spirv.FOrdLessThanEqual), spirv.GLFClamp),
    **dict.fromkeys((spirv.SLessThan, spirv.SLessThanEqual), spirv.GLSClamp),
    **dict.fromkeys((spirv.ULessThan, spirv.ULessThanEqual), spirv.GLUClamp),
}


def _maximum(value: Value, comparison: type[Operation]) -> list[Value]:
    """The a and b of `a < b ? b : a`, if `value` is that."""
    select = value.producer
    if not isinstance(select, spirv.Select) or (test := select.condition.producer) is None:
        return []
    is_maximum = isinstance(test, comparison) and select.operands[:0:-1] == test.operands
    return test.operands if is_maximum else []


@clamps.on(spirv.Select)
def make_clamp(op: spirv.Select, rw: Rewriter) -> Replacement:
    """max(low, x) < high ? max(low, x) : high,  or  high < x ? high : max(x, low)"""
    test = op.condition.producer
    if test is None or type(test) not in _CLAMPS or op.true_value is not test.operands[0]:
        return None
    (left, right), clamp = test.operands, _CLAMPS[type(test)]
    if op.false_value is right and (low_and_x := _maximum(left, type(test))):
        return clamp.create([*reversed(low_and_x), right], op.types)
    if (x_and_low := _maximum(op.false_value, type(test)))[:1] == [right]:
        return clamp.create([*x_and_low, left], op.types)
    return None


class SPIRVWebGPUPreparePass(Pass, name="spirv-webgpu-prepare"):
    """Spell out the extended arithmetic that WebGPU lacks, and take all floats to be finite."""

    def run(self, op: Operation) -> None:
        apply_greedily(op, for_webgpu)


def _number(rw: Rewriter, number: int, type: Type) -> Value:
    return rw.emit(spirv.constant(number, type))


@for_webgpu.on(spirv.IsNan, spirv.IsInf)
def assume_finite(op: Operation, rw: Rewriter) -> Replacement:
    return _number(rw, 0, op.type)


@for_webgpu.on(spirv.IAddCarry)
def expand_sum(op: spirv.Extended, rw: Rewriter) -> Replacement:
    if op.lhs.type.element_type.width != 32:
        return None
    one, zero = _number(rw, 1, op.lhs.type), _number(rw, 0, op.lhs.type)
    total = rw.emit(spirv.IAdd(op.lhs, op.rhs))
    carry = rw.emit(spirv.Select(rw.emit(spirv.ULessThan(total, op.lhs)), one, zero))
    return spirv.CompositeConstruct([total, carry], type=op.type)


@for_webgpu.on(spirv.UMulExtended, spirv.SMulExtended)
def expand_product(op: spirv.Extended, rw: Rewriter) -> Replacement:
    """Long multiplication, of four digits of 16 bits."""
    if op.lhs.type.element_type.width != 32:
        return None
    mask, half, zero = [_number(rw, number, op.lhs.type) for number in (0xFFFF, 16, 0)]

    def low(word: Value) -> Value:
        return rw.emit(spirv.BitwiseAnd(word, mask))

    def high(word: Value) -> Value:
        return rw.emit(spirv.ShiftRightLogical(word, half))

    def digits(word: Value) -> list[Value]:
        own = [low(word), high(word)]
        if isinstance(op, spirv.UMulExtended):
            return own
        return own + [high(rw.emit(spirv.ShiftRightArithmetic(word, half)))] * 2

    left, right, sums = digits(op.lhs), digits(op.rhs), [zero] * 4
    for i, a in enumerate(left):
        for at, b in enumerate(right[: 4 - i], i):
            total = rw.emit(spirv.IAdd(sums[at], rw.emit(spirv.IMul(a, b))))
            sums[at] = low(total)
            if at < 3:
                sums[at + 1] = rw.emit(spirv.IAdd(sums[at + 1], high(total)))
    words = [
        rw.emit(spirv.BitwiseOr(sums[at], rw.emit(spirv.ShiftLeftLogical(sums[at + 1], half))))
        for at in (0, 2)
    ]
    return spirv.CompositeConstruct(words, type=op.type)
