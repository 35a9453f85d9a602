"""The conversion driver, as a program sees it."""

import pytest

import pyopt
from pyopt.dialects import arith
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
