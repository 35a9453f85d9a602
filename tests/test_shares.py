"""A module that is divided among processes is still one library, or one object."""

import ctypes
import os

import pytest

from pyopt.native import Library, Target, emit, shares
from pyopt.native.data import Data

STEP = """define internal void @step{n}(i32 %by) noinline {{
  %entry = getelementptr i8, ptr @table, i32 {n}
  %byte = load i8, ptr %entry
  %real = uitofp i8 %byte to double
  %scaled = fmul double %real, {n}.0
  %term = fptoui double %scaled to i32
  %product = mul i32 %term, %by
  %old = atomicrmw add ptr @count, i32 %product monotonic
  call void @printComma()
  {call}
  ret void
}}
"""
IR = "".join(STEP.format(n=n, call=f"call void @step{n - 1}(i32 %by)" * bool(n)) for n in range(9))
IR += """@count = internal global i32 0
@table = external constant [9 x i8]
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }]
  [{ i32, ptr, ptr } { i32 0, ptr @start, ptr null }]
declare void @printComma()
define internal void @start() {
  call void @step8(i32 2)
  ret void
}
define i32 @total() {
  %count = load i32, ptr @count
  ret i32 %count
}"""
DATA = [
    Data("unused", "private", True, 64, b"never read", 10),
    Data("threes", "external", False, 64, b"\3", 5),
    Data("table", "private", True, 64, bytes(range(9)), 9),
]
TOTAL = 2 * sum(n * n for n in range(9))
# The object's local names are free for the program.
MAIN = """
#include <stdio.h>
extern char threes[5];
int total(void), count = 1, table = 2, step3 = 3;
int main(void) { printf("%d %d %d", total(), ++threes[4], (int)((long)threes % 64)); }
"""


@pytest.fixture(autouse=True)
def small_shares(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(3))
    monkeypatch.setattr(shares, "_LEAST_SHARE", len(IR) // 4)
    monkeypatch.setattr(shares, "_LONG_FUNCTION", 1)
    assert len(shares.divided(IR, 16)) == 4


def test_a_library():
    library = Library(IR, opt_level=2, data=DATA)
    assert ctypes.CFUNCTYPE(ctypes.c_int32)(library.address("total"))() == TOTAL


@pytest.mark.parametrize(("arch", "triple"), [("host", ""), ("aarch64", "aarch64")])
def test_an_object(arch, triple, link_and_run, tmp_path):
    code = emit(IR, "object", Target(triple), 2, DATA)
    assert b"never read" not in code
    (tmp_path / "main.c").write_text(MAIN)
    (tmp_path / "k.o").write_bytes(code)
    assert (
        link_and_run(tmp_path / "main.c", tmp_path / "k.o", arch=arch) == f"{', ' * 9}{TOTAL} 4 0"
    )


def test_an_object_does_not_depend_on_the_cores(monkeypatch):
    code = emit(IR, "object", Target(), 2, DATA)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(1))
    assert emit(IR, "object", Target(), 2, DATA) == code


def test_a_definition_that_may_be_replaced_is_not_copied():
    assert len(shares.divided(IR.replace("define i32", "define weak i32"), 16)) == 1
