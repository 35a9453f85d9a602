"""Valid programs in forms that MLIR's own lowerings refuse, leak in or get wrong."""

import numpy as np
import pytest

import pyopt
from tests.heap import heap_growth

SOURCE = """!v = tensor<?xf32> !c = complex<f32>
func.func @divide(%a: !c, %b: !c) -> !c { %0 = complex.div %a, %b : !c return %0 : !c }
func.func @root_and_log(%a: !c) -> (!c, !c) {
  %0 = complex.sqrt %a : !c
  %1 = complex.log %a : !c
  return %0, %1 : !c, !c
}
func.func @or_poison(%a: !v, %c: i1) -> !v {
  %0 = ub.poison : !v
  %1 = arith.select %c, %a, %0 : !v
  return %1 : !v
}
func.func @either(%a: !v, %b: !v, %c: i1) -> !v {
  %0 = arith.select %c, %a, %b : !v
  return %0 : !v
}
func.func @materialize(%a: !v, %b: !v) -> !v {
  %0 = bufferization.materialize_in_destination %a in %b : (!v, !v) -> !v
  return %0 : !v
}
func.func @choose(%a: !v, %k: i32, %c: i1) -> !v {
  %0 = arith.addf %a, %a : !v
  %1 = arith.addf %0, %a : !v
  llvm.switch %k : i32, ^ask(%c : i1) [1: ^triple, 2: ^same]
^ask(%is_double: i1): llvm.cond_br %is_double, ^double, ^triple
^same: return %a : !v
^double: return %0 : !v
^triple: return %1 : !v
}
func.func @spin(%n: index, %size: index, %x: f32) -> f32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  cf.br ^loop(%n : index)
^loop(%left: index):
  %m = memref.alloca(%size) : memref<?xf32>
  %any = memref.cast %m : memref<?xf32> to memref<*xf32>
  memref.store %x, %m[%zero] : memref<?xf32>
  %next = arith.subi %left, %one : index
  %more = arith.cmpi sgt, %next, %zero : index
  cf.cond_br %more, ^loop(%next : index), ^done
^done:
  %same = memref.cast %any : memref<*xf32> to memref<?xf32>
  %y = memref.load %same[%zero] : memref<?xf32>
  return %y : f32
}"""
ONES = np.ones(1000, np.float32)


@pytest.fixture(scope="module")
def module():
    return pyopt.jit(SOURCE, opt_level=0)


@pytest.mark.parametrize("scale", [2.0**126, 1.0, 2.0**-149])
def test_complex_functions_hold_at_both_ends_of_the_range(module, scale):
    assert module.divide((3 + 3j) * scale, (3 - 3j) * scale) == 1j
    assert module.divide((1 + 1j) * scale, (1 + 3j) * scale) == pytest.approx(0.4 - 0.2j)
    number = (3 + 3j) * scale
    wanted = pytest.approx((np.sqrt(number), np.log(number)), rel=1e-6, abs=0)
    assert module.root_and_log(number) == wanted


def test_a_poison_tensor_that_is_not_chosen_does_no_harm(module):
    assert np.array_equal(module.or_poison(ONES, True), ONES)


def test_a_choice_may_be_between_tensors_of_different_sizes(module):
    assert [module.either(ONES, ONES[:2], c).size for c in (True, False)] == [1000, 2]


def test_an_argument_that_is_a_destination_is_copied(module):
    dest = np.zeros_like(ONES)
    assert np.array_equal(module.materialize(ONES, dest), ONES)
    assert not dest.any()


@pytest.mark.parametrize(
    ("case", "is_double", "factor"), [(0, 1, 2), (0, 0, 3), (1, 1, 3), (2, 0, 1)]
)
def test_tensors_are_freed_across_llvm_branches(module, case, is_double, factor):
    assert np.array_equal(module.choose(ONES, case, is_double), ONES * factor)
    assert heap_growth(lambda: module.choose(ONES, case, is_double), 100) < 100 * 1000


def test_a_loop_of_branches_gives_its_stack_back(module):
    assert module.spin(10**6, 100, 2.5) == 2.5
