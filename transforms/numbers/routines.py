"""The bodies of functions that compute integer powers and count leading zeros."""

from __future__ import annotations

from pyopt.dialects import arith, cf, func, scf
from pyopt.hints import Callable, Sequence
from pyopt.ir import Block, Value
from pyopt.rewrite import Builder
from pyopt.transforms.building.terms import Term


def _values(terms: Sequence[Term]) -> list[Value]:
    return [term.value for term in terms]


def _block_for(*terms: Term) -> Block:
    return Block([term.value.type for term in terms], terms[0].b.location)


def _enter(b: Builder, block: Block) -> list[Term]:
    """Appends `block` to the function and goes on in it. Returns its arguments."""
    assert b.block is not None
    b.block.region.insert(block, None)
    b.at_end(block)
    return [Term(b, argument) for argument in block.arguments]


def _go_on_if(condition: Term, otherwise: Block, *passed: Term) -> None:
    then = Block()
    condition.b.insert(cf.CondBranch(condition.value, then, otherwise, [], _values(passed)))
    _enter(condition.b, then)


def _return(result: Term) -> None:
    result.b.insert(func.Return([result.value]))


def _return_if(condition: Term, result: Callable[[], Term]) -> None:
    rest = Block()
    _go_on_if(condition, rest)
    _return(result())
    _enter(condition.b, rest)


def _change_if(condition: Term, value: Term, change: Callable[[], Term]) -> Term:
    join = _block_for(value)
    _go_on_if(condition, join, value)
    value.b.insert(cf.Branch(join, [change().value]))
    return _enter(value.b, join)[0]


def _take_lowest_bit(state: Sequence[Term], zero: Term, one: Term) -> tuple[Term, Term, Term]:
    """One step of squaring and multiplying: the power so far, the bits left, whether none is."""
    power, square, bits = state
    power = _change_if((bits & one).test("ne", zero), power, lambda: power * square)
    bits >>= one
    return power, bits, bits.test("eq", zero)


def _square_again(loop: Block, power: Term, bits: Term) -> None:
    square = power.of(loop.arguments[1])
    power.b.insert(cf.Branch(loop, _values([power, square * square, bits])))


def integer_power(base: Term, n: Term) -> None:
    """A negative power is 1 divided by a positive one."""
    zero, one, minus_one = base.constants(0, 1, -1)
    loop, vanishes = _block_for(one, base, n), Block()
    _return_if(n.test("eq", zero), lambda: one)
    _go_on_if(n.test("sle", zero), loop, one, base, n)
    _return_if(base.test("eq", zero), lambda: one.apply(arith.DivSI, zero))
    _return_if(base.test("eq", one), lambda: one)
    _go_on_if(base.test("eq", minus_one), vanishes)
    _return_if((n & one).test("ne", zero), lambda: minus_one)
    _return(one)
    _enter(n.b, vanishes)
    _return(zero)

    power, bits, is_done = _take_lowest_bit(_enter(n.b, loop), zero, one)
    _return_if(is_done, lambda: power)
    _square_again(loop, power, bits)


def float_power(base: Term, n: Term) -> None:
    """The least exponent has no negation, so it takes the greatest and one more factor."""
    b, unit, sign_bit = n.b, base.constant(1), 1 << n.element.width - 1
    zero, one, least, greatest = n.constants(0, 1, sign_bit, sign_bit - 1)
    _return_if(n.test("eq", zero), lambda: unit)
    is_negative, is_least = n.test("sle", zero), n.test("eq", least)
    size = is_least.select(greatest, is_negative.select(zero - n, n))
    loop, again, done = _block_for(unit, base, n), Block(), _block_for(unit)
    b.insert(cf.Branch(loop, _values([unit, base, size])))

    partial, bits, is_done = _take_lowest_bit(_enter(b, loop), zero, one)
    b.insert(cf.CondBranch(is_done.value, done, again, [partial.value]))
    _enter(b, again)
    _square_again(loop, partial, bits)

    (power,) = _enter(b, done)
    whole = _change_if(is_least, power, lambda: power * base)
    _return(_change_if(is_negative, whole, lambda: unit / whole))


def leading_zeros(x: Term) -> None:
    """Shifts left until the sign is set."""
    b, type = x.b, x.value.type
    width, zero = x.constants(type.width, 0)

    def step(_: Sequence[Value], state: Sequence[Value]) -> Sequence[Value]:
        rest, count = map(x.of, state)
        choice = b.insert(scf.If(rest.test("slt", zero).value, types=[type, type]))
        with b.at_end(choice.then_block):
            b.insert(scf.Yield(state))
        with b.at_end(choice.else_block):
            more = count + one
            b.insert(scf.Yield(_values([rest << one, more])))
        return choice.results

    whole = b.insert(scf.If(x.test("eq", zero).value, types=[type]))
    with b.at_end(whole.then_block):
        b.insert(scf.Yield([width.value]))
    with b.at_end(whole.else_block):
        start, one, stop = arith.index(b, 1), x.constant(1), arith.index(b, type.width)
        _, count = scf.loop_nest(b, [(start, stop, start)], step, _values([x, x.constant(0)]))
        b.insert(scf.Yield([count]))
    _return(x.of(whole.result))
