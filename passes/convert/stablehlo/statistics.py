"""Batch normalization, and the generators of Salmon and others, with XLA's order of bits."""

from __future__ import annotations

from math import prod

from pyopt.dialects import math, stablehlo, tensor
from pyopt.hints import Callable, Sequence
from pyopt.ir import I32, I64, AffineMap, IntegerType, OpTable, Value
from pyopt.passes.convert.stablehlo.elements import Element, signless
from pyopt.passes.convert.stablehlo.lowering import Lowering, Rule, refusal
from pyopt.passes.convert.stablehlo.movement import counter, reshaped
from pyopt.transforms.arrays.positions import Position, generate, replaced
from pyopt.transforms.building import tensors

statistics: OpTable[Rule] = OpTable()


@statistics.on(stablehlo.BatchNorm)
def lower_batch_norm(op: stablehlo.BatchNorm, new: Lowering) -> list[Value]:
    type = op.input.type
    whole = AffineMap.identity(type.rank)
    feature = AffineMap.projection(type.rank, [op.feature_index])
    count = prod(replaced(type.shape, op.feature_index, 1))

    def inputs(*vectors: Value) -> list[tensors.Indexed]:
        return [(op.input, whole), *[(vector, feature) for vector in vectors]]

    def average(term: Callable[..., Element], *vectors: Value) -> Value:
        init = tensors.zeros(new.b, op.scale.type.shape, type.element_type)
        sums = new.generic(
            inputs(*vectors), [init], feature, lambda *xs: [(xs[-1] + term(*xs[:-1])).value]
        )
        return new.mapped(sums, init.type, lambda total: (total / count).value)

    def gain(scale: Element, variance: Element) -> Value:
        return (scale / (variance + float(op.epsilon.value)).apply(math.Sqrt)).value

    def normalized(
        x: Element, mean: Element, gain: Element, offset: Element, _: Element
    ) -> list[Value]:
        return [((x - mean) * gain + offset).value]

    if isinstance(op, stablehlo.BatchNormInference):
        mean, variance = op.mean, op.variance
    else:
        mean = average(lambda x: x)
        variance = average(lambda x, middle: (x - middle) * (x - middle), mean)
    gains = new.mapped([op.scale, variance], op.scale.type, gain)
    (output,) = new.generic(inputs(mean, gains, op.offset), [new.empty(type)], whole, normalized)
    return [output, mean, variance][: len(op.results)]


def _words(*numbers: Element) -> list[Element]:
    return [half.resize(I32) for number in numbers for half in (number, number >> 32)]


def _threefry(key: Element, count: Element) -> list[Element]:
    (x, y), keys = _words(count), _words(key)
    keys.append(keys[0] ^ keys[1] ^ 0x1BD11BDA)
    x, y = x + keys[0], y + keys[1]
    for group in range(1, 6):
        for turn in (13, 15, 26, 6) if group % 2 else (17, 29, 16, 24):
            x += y
            y = (y << turn | y >> 32 - turn) ^ x
        x, y = x + keys[group % 3], y + keys[(group + 1) % 3] + group
    return [x, y]


def _philox(key: Element, low: Element, high: Element) -> list[Element]:
    (a, b, c, d), keys = _words(low, high), _words(key)
    for _ in range(10):
        p, q = _words(a.resize(I64) * 0xD2511F53), _words(c.resize(I64) * 0xCD9E8D57)
        a, b, c, d = q[1] ^ b ^ keys[0], q[0], p[1] ^ d ^ keys[1], p[0]
        keys = [keys[0] + 0x9E3779B9, keys[1] + 0xBB67AE85]
    return [a, b, c, d]


def _paired_dimension(shape: Sequence[int]) -> int:
    """Along which Threefry's two words lie side by side: the first even one, or the longest."""
    even = [dim for dim, size in enumerate(shape) if size % 2 == 0]
    return even[0] if even else shape.index(max(shape))


@statistics.on(stablehlo.RngBitGenerator)
def lower_generator(op: stablehlo.RngBitGenerator, new: Lowering) -> list[Value]:
    state_type, type, is_threefry = *map(signless, op.types), op.algorithm == "THREE_FRY"
    element = type.element_type
    if state_type.shape not in ((2,), (3,)) or state_type.element_type is not I64:
        raise refusal(op, "the state must be two or three integers of 64 bits")
    if not isinstance(element, IntegerType) or element.width > 64:
        raise refusal(op, "it can only make integers of up to 64 bits")
    state = [new.scalar(op.initial_state, [i]) for i in range(state_type.shape[0])]
    per_block = (2 if is_threefry else 4) // (2 if element.width > 32 else 1)
    shape = type.shape if is_threefry and type.rank else [type.num_elements]
    dim = _paired_dimension(shape)
    blocks = replaced(shape, dim, -(-shape[dim] // per_block))

    def advanced(steps: Element) -> list[Element]:
        """The counter's halves. A state of two integers uses its key as the upper one."""
        low, high = state[1] + steps, state[2 % len(state)]
        return [low, high if is_threefry else high + low.test("ult", steps).resize(I64)]

    def bits(at: Position) -> Value:
        block = replaced(at, dim, at[dim] // per_block)
        number = sum(index * prod(blocks[d + 1 :]) for d, index in enumerate(block))
        low, high = advanced(counter(new, number, I64))
        words = _threefry(state[0], low) if is_threefry else _philox(state[0], low, high)
        if element.width > 32:
            words = [x.resize(I64) | y.resize(I64) << 32 for x, y in zip(words[::2], words[1::2])]
        lane, chosen = counter(new, at[dim] % per_block, I64), words[0]
        for index, word in enumerate(words[1:], 1):
            chosen = lane.equals(index).select(word, chosen)
        return chosen.resize(element).value

    following = [state[0], *advanced(state[0].constant(prod(blocks)))][: len(state)]
    next_state = new(tensor.FromElements([x.value for x in following], type=state_type))
    if not type.num_elements:
        return [next_state, new.empty(type)]
    return [next_state, reshaped(new, generate(new, shape, element, bits), type.shape)]
