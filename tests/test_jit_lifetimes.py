"""Checked calls of programs that free buffers themselves."""

import numpy as np
import pytest

import pyopt
from pyopt.dialects import llvm
from pyopt.transforms.checks.checker import Failures
from pyopt.transforms.checks.insertion import check_lifetimes
from tests.heap import heap_growth

SOURCE = """!m = memref<i64>
memref.global "private" @global : !m = dense<7>
func.func private @new() -> !m {
  %seven = arith.constant 7 : i64
  %0 = memref.alloc() : !m
  memref.store %seven, %0[] : !m
  return %0 : !m
}
func.func private @release(%m: !m, %yes: i1) { scf.if %yes { memref.dealloc %m : !m } return }
func.func @twice(%bad: i1) -> i64 {
  %m = call @new() : () -> !m
  %x = memref.load %m[] : !m
  scf.if %bad { memref.dealloc %m : !m }
  %reused = call @new() : () -> !m
  memref.dealloc %m : !m
  memref.dealloc %reused : !m
  return %x : i64
}
func.func @by_callee(%bad: i1) -> i64 {
  %m = call @new() : () -> !m
  call @release(%m, %bad) : (!m, i1) -> ()
  %x = memref.load %m[] : !m
  memref.dealloc %m : !m
  return %x : i64
}
func.func @branches(%bad: i1) -> i64 {
  %m = call @new() : () -> !m
  cf.cond_br %bad, ^early, ^use
^early:
  memref.dealloc %m : !m
  cf.br ^use
^use:
  %x = memref.load %m[] : !m
  memref.dealloc %m : !m
  return %x : i64
}
func.func @carried(%bad: i1) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %seven = arith.constant 7 : i64
  %first = memref.alloc() : !m
  memref.store %seven, %first[] : !m
  %last = scf.for %i = %c0 to %c9 step %c1 iter_args(%old = %first) -> !m {
    %new = memref.alloc() : !m
    memref.copy %old, %new : !m to !m
    memref.dealloc %old : !m
    %next = arith.select %bad, %old, %new : !m
    scf.yield %next : !m
  }
  %x = memref.load %last[] : !m
  memref.dealloc %last : !m
  return %x : i64
}
func.func @stored(%bad: i1) -> i64 {
  %m = call @new() : () -> !m
  %shelf = memref.alloca() : memref<!m>
  memref.store %m, %shelf[] : memref<!m>
  call @release(%m, %bad) : (!m, i1) -> ()
  %x = memref.load %m[] : !m
  memref.dealloc %m : !m
  return %x : i64
}
func.func @grown(%bad: i1) -> i64 {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i64
  %old = memref.alloc() : memref<2xi64>
  memref.store %seven, %old[%c0] : memref<2xi64>
  %new = memref.realloc %old : memref<2xi64> to memref<64xi64>
  scf.if %bad { memref.store %seven, %old[%c0] : memref<2xi64> }
  %x = memref.load %new[%c0] : memref<64xi64>
  memref.dealloc %new : memref<64xi64>
  return %x : i64
}
func.func @of_global(%bad: i1) -> i64 {
  %m = memref.get_global @global : !m
  call @release(%m, %bad) : (!m, i1) -> ()
  %x = memref.load %m[] : !m
  return %x : i64
}
func.func @of_stack(%bad: i1) -> i64 {
  %heap = call @new() : () -> !m
  %stack = memref.alloca() : !m
  %x = memref.load %heap[] : !m
  %m = arith.select %bad, %stack, %heap : !m
  memref.dealloc %m : !m
  return %x : i64
}
func.func @loaded(%bad: i1) -> i64 {
  %m = call @new() : () -> !m
  %shelf = memref.alloca() : memref<!m>
  memref.store %m, %shelf[] : memref<!m>
  %same = memref.load %shelf[] : memref<!m>
  %x = memref.load %m[] : !m
  bufferization.dealloc (%m : !m) if (%bad)
  memref.dealloc %same : !m
  return %x : i64
}
func.func @maybe_local(%bad: i1) -> !m {
  %heap = call @new() : () -> !m
  %stack = memref.alloca() : !m
  %m = arith.select %bad, %stack, %heap : !m
  return %m : !m
}
func.func @of_argument(%given: !m, %bad: i1) {
  %heap = call @new() : () -> !m
  %m = arith.select %bad, %given, %heap : !m
  memref.dealloc %m : !m
  return
}
func.func @returned() -> !m {
  %m = call @new() : () -> !m
  memref.dealloc %m : !m
  return %m : !m
}"""
FREED, ELSEWHERE = "has been freed", "is not allocated on the heap"


@pytest.fixture(scope="module", params=[False, True], ids=["plain", "optimized"])
def module(request):
    return pyopt.jit(SOURCE, optimize=request.param)


@pytest.mark.parametrize(
    ("name", "line", "message"),
    [
        ("twice", 15, FREED),
        ("by_callee", 22, FREED),
        ("branches", 33, FREED),
        ("carried", 46, FREED),
        ("stored", 60, FREED),
        ("grown", 70, FREED),
        ("of_global", 9, ELSEWHERE),
        ("of_stack", 86, ELSEWHERE),
        ("loaded", 96, ELSEWHERE),
    ],
)
def test_a_wrong_free_raises_and_the_module_goes_on(module, name, line, message):
    def fail():
        with pytest.raises(ValueError, match=f":{line}:.* {message}"):
            module[name](True)

    assert heap_growth(fail, 200) < 200 * 24  # the smallest leak takes 32 bytes
    assert module[name](False) == 7


def test_no_freed_memory_reaches_python(module):
    module.of_argument(given := np.zeros((), np.int64), False)
    with pytest.raises(ValueError, match=ELSEWHERE):
        module.of_argument(given, True)
    with pytest.raises(ValueError, match=FREED):
        module.returned()
    with pytest.raises(ValueError, match="on the stack cannot be returned"):
        module.maybe_local(True)
    assert module.maybe_local(False) == 7


def test_a_buffer_of_an_earlier_call_may_be_freed():
    module = pyopt.jit("""!m = memref<i64>
        memref.global "private" @shelf : memref<!m> = uninitialized
        func.func private @take(%m: !m) -> i64 {
          %x = memref.load %m[] : !m
          memref.dealloc %m : !m
          return %x : i64
        }
        func.func @put(%x: i64) {
          %m = memref.alloc() : !m
          %shelf = memref.get_global @shelf : memref<!m>
          memref.store %x, %m[] : !m
          memref.store %m, %shelf[] : memref<!m>
          return
        }
        func.func @get() -> i64 {
          %shelf = memref.get_global @shelf : memref<!m>
          %m = memref.load %shelf[] : memref<!m>
          %x = call @take(%m) : (!m) -> i64
          return %x : i64
        }""")
    module.put(5)
    assert module.get() == 5


def test_a_free_after_the_last_use_needs_no_check():
    module = pyopt.parse("""!m = memref<f32>
        func.func @f(%more: i1, %into: !m) {
          %outer = memref.alloc() : !m
          cf.br ^loop
        ^loop:
          %inner = memref.alloc() : !m
          scf.if %more { memref.copy %outer, %inner : !m to !m }
          memref.dealloc %inner : !m
          cf.cond_br %more, ^loop, ^exit
        ^exit:
          memref.copy %outer, %into : !m to !m
          memref.dealloc %outer : !m
          return
        }""")
    check_lifetimes(module, Failures(), {})
    assert module.find(llvm.Call) == []
