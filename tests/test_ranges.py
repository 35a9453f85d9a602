"""The range of each integer op holds all that its fold gives within its operands' ranges."""

import itertools
import random

import pytest

import pyopt
from pyopt.analysis.constants import Constant, Constants
from pyopt.analysis.ranges import Range, range_models
from pyopt.ir import IntegerAttr, signed, unsigned

WIDTH = 4
BINARY = """addi subi muli shli shrsi shrui divsi divui ceildivsi ceildivui floordivsi remsi remui
    maxsi maxui minsi minui andi ori xori""".split()  # noqa: SIM905
OPS = [
    *(f"arith.{name} %a, %b : i4" for name in BINARY),
    *(f"arith.cmpi {name}, %a, %b : i4" for name in ("eq", "ne", "slt", "sge", "ule", "ugt")),
    *(f"arith.{name} %a : i4 to i6" for name in ("extsi", "extui")),
    "arith.trunci %a : i4 to i2",
]


def holds(bounds, number):
    (least, greatest), (low, high) = bounds.unsigned, bounds.signed
    width = bounds.width
    return least <= unsigned(number, width) <= greatest and low <= signed(number, width) <= high


def random_range(generator):
    is_signed = generator.random() < 0.5
    ends = [generator.randrange(16) - 8 * is_signed for _ in range(generator.choice([1, 2, 2]))]
    return Range.around(WIDTH, ends, is_signed)


@pytest.mark.parametrize("text", OPS)
def test_a_range_holds_every_result(text):
    module = pyopt.parse(f"func.func @f(%a: i4, %b: i4) {{ %r = {text} return }}")
    op = next(op for op in module.walk() if op.results)
    results = {}
    for numbers in itertools.product(range(16), repeat=len(op.operands)):
        known = {v: Constant(IntegerAttr(n, v.type), None) for v, n in zip(op.operands, numbers)}
        for fact in Constants().evaluate(op, known.__getitem__):
            results[numbers] = fact.attribute.scalar
    generator, narrow = random.Random(text), 0
    for _ in range(60):
        inputs = [random_range(generator) for _ in op.operands]
        found = range_models.get(op)(op, *inputs)
        narrow += not found.is_same(Range.full(found.width))
        for numbers, result in results.items():
            assert result is None or not all(map(holds, inputs, numbers)) or holds(found, result)
    assert narrow
