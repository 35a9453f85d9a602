"""What a pass has taken out of its loop fails a checked call only if the loop runs."""

import numpy as np
import pytest

import pyopt

VIEWS = {
    "subview": (
        "%v = memref.subview %m[%k][4][1] : !m to !v  %x = memref.load %v[%c0] : !v",
        IndexError,
    ),
    "cast": (
        "%v = memref.cast %m : !m to memref<9xi64>  %x = memref.load %v[%c0] : memref<9xi64>",
        ValueError,
    ),
    "expansion": (
        """%v = memref.expand_shape %m [[0, 1]] output_shape [%k, 3] : !m into memref<?x3xi64>
        %x = memref.load %v[%c0, %c0] : memref<?x3xi64>""",
        ValueError,
    ),
    "choice": (
        """%is_large = arith.cmpi sgt, %k, %c1 : index
        %far = memref.subview %m[%k][4][1] : !m to !v
        %v = scf.if %is_large -> !v {
          %is_huge = arith.cmpi sgt, %k, %outer : index
          %w = scf.if %is_huge -> !v {
            %u = memref.subview %m[%k][4][1] : !m to !v
            scf.yield %u : !v
          } else { scf.yield %far : !v }
          scf.yield %w : !v
        } else { scf.yield %far : !v }
        %x = memref.load %v[%c0] : !v""",
        IndexError,
    ),
    "chain": (
        """%v = memref.subview %m[%k][4][1] : !m to !v
        %w = memref.subview %v[0][%k][1] : !v to memref<?xi64, strided<[1], offset: ?>>
        %size = memref.dim %w, %c0 : memref<?xi64, strided<[1], offset: ?>>
        %x = arith.index_cast %size : index to i64""",
        IndexError,
    ),
}


def function(name, body):
    return f"""func.func @{name}(%m: !m, %k: index, %outer: index, %inner: index) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      scf.for %i = %c0 to %outer step %c1 {{ scf.for %j = %c0 to %inner step %c1 {{
        {body}
        memref.store %x, %m[%j] : !m
      }} }}
      return
    }}"""


@pytest.fixture(scope="module")
def hoisted(request):
    types = "!m = memref<?xi64>  !v = memref<4xi64, strided<[1], offset: ?>>\n"
    module = pyopt.parse(types + "".join(function(name, row[0]) for name, row in VIEWS.items()))
    pyopt.run_pipeline(module, "loop-invariant-code-motion" + request.param)
    for op in module.walk():
        if op.name in ("memref.cast", "memref.expand_shape", "memref.dim", "scf.if"):
            assert op.parent_op.name in ("func.func", "scf.if")
    return pyopt.jit(module)


@pytest.mark.parametrize(
    ("hoisted", "name"),
    [*[("", name) for name in VIEWS], *[(",convert-scf-to-cf", n) for n in ("chain", "choice")]],
    indirect=["hoisted"],
)
def test_a_hoisted_view_is_checked_only_if_its_loop_runs(hoisted, name):
    numbers = np.arange(5)
    hoisted[name](numbers, 3, 0, 1)
    hoisted[name](numbers, 3, 1, 0)
    with pytest.raises(VIEWS[name][1]):
        hoisted[name](numbers, 3, 1, 1)
    assert numbers.tolist() == [0, 1, 2, 3, 4]
    numbers = np.arange(9) + 3
    hoisted[name](numbers, 3, 1, 2)
    assert numbers[1] == (6 if name in ("subview", "choice") else 3)


def test_a_promise_stays_in_a_loop_that_may_not_run():
    body = "%v = memref.assume_alignment %m, 64 : !m  %x = memref.load %v[%c0] : !m"
    module = pyopt.parse("!m = memref<?xi64>\n" + function("f", body))
    pyopt.run_pipeline(module, "loop-invariant-code-motion")
    f, numbers = pyopt.jit(module).f, np.arange(9)
    unaligned = numbers[1:] if numbers.ctypes.data % 64 == 0 else numbers
    f(unaligned, 0, 1, 0)
    with pytest.raises(ValueError, match="aligned"):
        f(unaligned, 0, 1, 1)


def test_a_buffer_has_its_size_checked_only_if_its_loop_runs():
    body = """%v = memref.alloc(%k) : !m  %seven = arith.constant 7 : i64
      memref.store %seven, %v[%j] : !m  %x = memref.load %v[%j] : !m"""
    module = pyopt.parse("!m = memref<?xi64>\n" + function("f", body))
    pyopt.run_pipeline(module, "func.func(buffer-loop-hoisting)")
    (allocation,) = [op for op in module.walk() if op.name == "memref.alloc"]
    assert allocation.parent_op.name == "func.func"
    f, numbers = pyopt.jit(module).f, np.arange(3)
    f(numbers, -5, 1, 0)
    with pytest.raises(ValueError, match="cannot have the size -5"):
        f(numbers, -5, 1, 1)
    f(numbers, 2, 1, 2)
    assert numbers.tolist() == [7, 7, 2]
