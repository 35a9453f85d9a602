"""The conversion driver, as a program sees it."""

import pytest

import pyopt
from pyopt.dialects import arith, func
from pyopt.extend import PatternSet, Target, convert

PROGRAM = """
func.func @f(%a: i32, %b: i32) -> i32 {
  %0 = arith.addi %a, %b : i32
  %1 = arith.muli %0, %b : i32
  return %1 : i32
}
"""


def test_a_failed_conversion_does_not_hide_ops_from_the_next():
    lowerings = PatternSet()
    lowerings.add(arith.AddI, lambda op, new: new[op.lhs])
    module = pyopt.parse(PROGRAM)
    with pytest.raises(pyopt.CompileError, match=r"failed to legalize operation 'arith\.muli'"):
        convert(module, lowerings, Target().illegal("arith"))
    convert(module, lowerings, Target().illegal(arith.AddI))
    assert "arith.addi" not in str(module)
    assert "arith.muli %arg0, %arg1" in str(module)


def test_a_function_is_finished_before_the_next_but_its_symbol_stays():
    module = pyopt.parse(PROGRAM + PROGRAM.replace("@f", "@g"))
    first, second = module.find(func.Func)
    product = first.find(arith.MulI)[0]
    seen = []

    def erase_first(op, new):
        if op is second:
            seen.extend([product.is_erased, first.is_erased])
        return [] if op is first else None

    lowerings = PatternSet()
    lowerings.add(func.Func, erase_first)
    convert(module, lowerings, Target())
    assert seen == [True, False]
    assert module.find(func.Func) == [second]
