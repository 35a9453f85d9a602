"""`pyopt.jit` on arguments that are each valid, but disagree in size or share memory."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided

import pyopt


@pytest.fixture(scope="module")
def sized():
    return pyopt.jit("""
        !m = tensor<?x?xf32>
        !v = memref<?xf32>
        func.func @matmul(%a: !m, %b: !m, %c: !m) -> !m {
          %0 = linalg.matmul ins(%a, %b : !m, !m) outs(%c : !m) -> !m
          return %0 : !m
        }
        func.func @dense(%x: !m, %w: !m, %bias: !m) -> !m {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %rows = tensor.dim %x, %c0 : !m
          %columns = tensor.dim %w, %c1 : !m
          %empty = tensor.empty(%rows, %columns) : !m
          %0 = call @matmul(%x, %w, %empty) : (!m, !m, !m) -> !m
          %1 = arith.addf %0, %bias : !m
          return %1 : !m
        }
        func.func @smooth(%x: !v, %window: memref<3xf32>, %y: !v) {
          linalg.conv_1d ins(%x, %window : !v, memref<3xf32>) outs(%y : !v)
          return
        }
        func.func @pair(%x: !v) {
          %0 = memref.cast %x : !v to memref<2xf32>
          return
        }
        func.func @maybe_copy(%yes: i1, %x: !v, %y: !v) {
          scf.if %yes {
            memref.copy %x, %y : !v to !v
          }
          return
        }""")


def ones(*shapes):
    return [np.ones(shape, np.float32) for shape in shapes]


@pytest.mark.parametrize(
    ("name", "right", "wrong", "message"),
    [
        (
            "matmul",
            [(2, 3), (3, 4), (2, 4)],
            [(2, 3), (5, 4), (2, 4)],
            r"argument 1 of 'matmul' \(tensor<\?x\?xf32>\) must have size 3 in dimension 0, "
            "as argument 0 has in dimension 1, not 5",
        ),
        ("dense", [(2, 3), (3, 4), (2, 4)], [(2, 3), (2, 4), (2, 4)], "argument 1 .* size 3"),
        ("dense", [(2, 3), (3, 4), (2, 4)], [(2, 3), (3, 4), (2, 1)], "argument 2 .* size 4"),
        ("smooth", [9, 3, 5], [6, 3, 5], "argument 0 .* size 7 or more in dimension 0, not 6"),
        ("smooth", [0, 3, 0], [0, 3, 1], "argument 0 .* size 3 or more"),
        ("pair", [2], [3], "must have size 2 in dimension 0, not 3"),
    ],
)
def test_sizes_that_disagree_are_refused(sized, name, right, wrong, message):
    for _ in range(2):
        sized[name](*ones(*right))
        with pytest.raises(ValueError, match=message):
            sized[name](*ones(*wrong))


def test_an_op_that_may_not_run_asks_nothing(sized):
    x, y = ones(2, 3)
    sized.maybe_copy(False, 2 * x, y)
    assert y.tolist() == [1, 1, 1]


@pytest.fixture(scope="module")
def optimized():
    return pyopt.jit(
        """
        !v = memref<?xi32, strided<[?], offset: ?>>
        func.func @add_twice(%x: !v, %y: !v, %out: !v) {
          linalg.add ins(%x, %y : !v, !v) outs(%out : !v)
          linalg.add ins(%out, %x : !v, !v) outs(%out : !v)
          return
        }
        func.func @fused(%x: memref<?xi32>, %y: memref<?xi32>, %out: memref<?xi32>) {
          linalg.add ins(%x, %y : memref<?xi32>, memref<?xi32>) outs(%out : memref<?xi32>)
          linalg.mul ins(%out, %x : memref<?xi32>, memref<?xi32>) outs(%out : memref<?xi32>)
          return
        }""",
        optimize=True,
    )


@pytest.mark.parametrize("names", ["aab", "aba", "abb", "aaa"])
def test_an_array_may_be_passed_twice(optimized, names):
    actual, expected = ({n: np.arange(100, dtype=np.int32) + ord(n) for n in "ab"} for _ in "12")
    optimized.fused(*[actual[name][:] for name in names])
    x, y, out = map(expected.get, names)
    np.multiply(np.add(x, y, out), x, out)
    assert all(np.array_equal(actual[name], expected[name]) for name in "ab")


def test_a_partial_overlap_runs_the_loops_in_order(optimized):
    sums, ones = np.zeros(101, np.int32), np.ones(100, np.int32)
    optimized.fused(sums[:-1], ones, sums[1:])
    assert not sums.any()  # each is multiplied by the one before it


def test_interleaved_views_do_not_overlap(optimized):
    table = np.ones((50, 3), np.int32)
    optimized.add_twice(*table.T)
    assert table.tolist() == [[1, 1, 3]] * 50


STEP = """!m = memref<64xf32>
func.func private @step(%a: !m, %b: !m) {
  %t = memref.alloc() : !m
  %five = arith.constant 5.0 : f32
  %c0 = arith.constant 0 : index
  linalg.add ins(%a, %a : !m, !m) outs(%t : !m)
  memref.store %five, %b[%c0] : !m
  linalg.add ins(%t, %t : !m, !m) outs(%b : !m)
  memref.dealloc %t : !m
  return
}
func.func private @apply(%f: (!m, !m) -> (), %a: !m, %b: !m) {
  func.call_indirect %f(%a, %b) : (!m, !m) -> ()
  return
}
func.func @indirect(%a: !m, %b: !m) {
  %f = func.constant @step : (!m, !m) -> ()
  call @apply(%f, %a, %b) : ((!m, !m) -> (), !m, !m) -> ()
  return
}"""


def test_an_overlap_is_found_behind_an_indirect_call():
    module = pyopt.parse(STEP)
    pyopt.run_pipeline(module, "optimize")
    x = np.ones(64, np.float32)
    pyopt.jit(module).indirect(x, x)
    assert x.tolist() == [4] * 64


def test_an_overlap_is_found_in_a_call_from_c(pytranslate, link_and_run, tmp_path):
    (tmp_path / "main.c").write_text("""
        #include <stdio.h>
        void indirect(float *, float *, long, long, long, float *, float *, long, long, long);
        int main(void) {
          float x[64] = {1}, y[64];
          indirect(x, x, 0, 64, 1, y, y, 0, 64, 1);
          indirect(x, x, 0, 64, 1, x, x, 0, 64, 1);
          printf("%g %g", x[0], y[0]);
        }""")
    pytranslate("--mlir-to-object", "--optimize", "-o", tmp_path / "k.o", input=STEP)
    assert link_and_run(tmp_path / "main.c", tmp_path / "k.o") == "4 4"


def test_an_overlap_is_refused_if_a_loop_pass_has_ruled_it_out():
    module = pyopt.parse("""
        func.func @shift(%a: memref<8xf32>, %b: memref<8xf32>) {
          affine.for %i = 0 to 7 {
            %0 = affine.load %a[%i] : memref<8xf32>
            affine.store %0, %b[%i + 1] : memref<8xf32>
          }
          return
        }""")
    x, y = np.arange(8, dtype=np.float32), np.zeros(8, np.float32)
    pyopt.run_pipeline(module, "affine-scalrep,affine-loop-invariant-code-motion")
    pyopt.jit(module).shift(y, y)  # since those have changed nothing
    pyopt.run_pipeline(module, "affine-super-vectorize{virtual-vector-size=8}")
    shift = pyopt.jit(module).shift
    shift(x, y)
    assert y[1:].tolist() == x[:7].tolist()
    with pytest.raises(
        ValueError, match="overlaps argument 0, which --affine-super-vectorize took"
    ):
        shift(x, x)


def test_only_an_array_that_is_read_may_overlap_itself(optimized):
    repeated, out = as_strided(np.ones(1, np.int32), [4], [0]), np.zeros(4, np.int32)
    optimized.add_twice(repeated, repeated, out)
    assert out.tolist() == [3] * 4
    with pytest.raises(ValueError, match=r"argument 2 .* has elements that share memory"):
        optimized.add_twice(out, out, repeated)


def test_an_array_is_checked_again_once_it_has_changed(sized):
    x, y = ones(2, 2)
    sized.maybe_copy(True, x, y)
    y.flags.writeable = False
    with pytest.raises(ValueError, match="is read-only"):
        sized.maybe_copy(True, x, y)


def test_masked_elements_are_refused(sized):
    with pytest.raises(ValueError, match="has masked elements"):
        sized.pair(np.ma.masked_invalid(np.array([1, np.nan], np.float32)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"optimize": "cpu=native"}, "optimize must be True or False"),
        ({"shared_libs": "libm.so.6"}, "shared_libs must be a list"),
        ({"opt_level": 2.0}, "opt_level must be 0, 1, 2 or 3"),
    ],
)
def test_wrong_options_are_refused(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        pyopt.jit("", **options)


def test_a_schedule_may_bufferize_an_argument_in_place():
    module = pyopt.jit("""!t = tensor<4xf32> !op = !transform.any_op
        module attributes {transform.with_named_sequence} {
          func.func @f(%a: !t, %b: !t) -> !t {
            %0 = linalg.add ins(%a, %a : !t, !t) outs(%b : !t) -> !t
            %1 = bufferization.materialize_in_destination %0 in %b : (!t, !t) -> !t
            return %1 : !t
          }
          transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
            %0 = transform.bufferization.one_shot_bufferize %root
              {bufferize_function_boundaries = true} : (!op) -> !op
            transform.yield
          }
        }""")
    a, b = ones(4, 4)
    assert module.f(a, b).tolist() == [2] * 4
    assert b.tolist() == [1] * 4
