"""What optimised code has around its kernels: arenas, the pool, shared functions, a profile."""

import gc
import os
import re
import resource
import sys
from concurrent.futures import ThreadPoolExecutor

import ml_dtypes
import numpy as np
import pytest

import pyopt
from tests.heap import heap_growth, heap_in_use


def network(rows, layers=4):
    """Layers that differ only in their weights, and then a look-up that can fail."""
    x, w = f"tensor<{rows}x64xf32>", "tensor<64x64xf32>"
    body = "".join(
        f"""
        %product{n} = linalg.matmul ins(%x{n}, %w{n % 2} : {x}, {w}) outs(%zeros : {x}) -> {x}
        %x{n + 1} = math.tanh %product{n} : {x}"""
        for n in range(layers)
    )
    return f"""
      func.func @forward(%x0: {x}, %w0: {w}, %w1: {w}, %rows: tensor<1xindex>) -> f32 {{
        %c0 = arith.constant 0 : index
        %zero = arith.constant 0.0 : f32
        %n = tensor.dim %x0, %c0 : {x}
        %empty = tensor.empty({"%n" * (rows == "?")}) : {x}
        %zeros = linalg.fill ins(%zero : f32) outs(%empty : {x}) -> {x}{body}
        %y = call @look_up(%x{layers}, %rows) : ({x}, tensor<1xindex>) -> f32
        return %y : f32
      }}
      func.func private @look_up(%x: {x}, %rows: tensor<1xindex>) -> f32 {{
        %c0 = arith.constant 0 : index
        %row = tensor.extract %rows[%c0] : tensor<1xindex>
        %y = tensor.extract %x[%row, %c0] : {x}
        return %y : f32
      }}"""


ROWS = 2048
X, W0, W1 = (
    np.random.default_rng(seed).normal(size=(rows, 64)).astype(np.float32) / 8
    for seed, rows in enumerate([ROWS, 64, 64])
)
EXPECTED = np.tanh(np.tanh(np.tanh(np.tanh(X @ W0) @ W1) @ W0) @ W1)[:, 0]


@pytest.fixture(scope="module", params=[ROWS, "?"])
def forward(request):
    function = pyopt.jit(network(request.param), optimize=True, threads=2).forward
    return lambda row: function(X, W0, W1, np.array([row]))


def test_calls_from_several_threads_keep_apart(forward):
    rows = range(0, ROWS, 64)
    with ThreadPoolExecutor(4) as pool:
        assert np.allclose(list(pool.map(forward, rows)), EXPECTED[rows], atol=1e-5)


def test_a_steady_call_has_no_page_faults(forward):
    def faults():
        before = resource.getrusage(resource.RUSAGE_THREAD).ru_minflt
        forward(0)
        return resource.getrusage(resource.RUSAGE_THREAD).ru_minflt - before

    assert min(faults() for _ in range(10)) == 0


def test_a_failure_loses_no_arena(forward):
    def fail():
        with pytest.raises(IndexError):
            forward(ROWS)

    assert heap_growth(fail, 20) < 2 * X.nbytes


def test_threads_and_arenas_go_with_their_module():
    def count_threads():
        return len(os.listdir("/proc/self/task"))

    gc.collect()
    before = count_threads()
    forward = pyopt.jit(network(ROWS, layers=2), optimize=True, threads=3).forward
    forward(X, W0, W1, np.array([0]))
    assert count_threads() == before + 2
    in_use = heap_in_use()
    del forward
    gc.collect()
    assert count_threads() == before
    assert in_use - heap_in_use() >= X.nbytes


def test_a_fork_starts_its_own_threads(run):
    script = f"""
import os, numpy as np, pyopt
forward = pyopt.jit({network(ROWS, layers=1)!r}, optimize=True, threads=2).forward
arguments = *[np.ones((n, 64), "f4") for n in ({ROWS}, 64, 64)], np.array([0])
forward(*arguments)
if os.fork() == 0:
    print(forward(*arguments), len(os.listdir("/proc/self/task")))
else:
    os.wait()"""
    assert run(sys.executable, "-c", script).stdout == "1.0 2\n"


def test_a_profile_lists_each_kernel(capfd):
    pyopt.jit(network(8), optimize=True, profile=True).forward(X[:8], W0, W1, np.array([0]))
    rows = re.findall(r" ms +[\d.]+%  <string>:(\d+):\d+: (.*)", capfd.readouterr().err)
    kernel = "contraction 8x64x64, fused with 2 more"
    assert rows == [*[(str(line), kernel) for line in (8, 10, 12, 14)], ("2", "the whole function")]


def test_an_object_carries_it_all(pytranslate, link_and_run, tmp_path):
    flags = "--optimize", "--threads=2"
    pytranslate("--mlir-to-c-header", *flags, "-o", tmp_path / "k.h", input=network(ROWS))
    pytranslate("--mlir-to-object", *flags, "-o", tmp_path / "k.o", input=network(ROWS))
    (tmp_path / "main.c").write_text(f"""
        #include <stdio.h>
        #include "k.h"
        float x[{ROWS} * 64], w[64 * 64];
        int64_t row[] = {{{ROWS - 1}}};
        #define MATRIX(p, rows) p, p, 0, rows, 64, 64, 1
        int main(void) {{
          x[row[0] * 64] = w[0] = 1;
          float y = forward(MATRIX(x, {ROWS}), MATRIX(w, 64), MATRIX(w, 64), row, row, 0, 1, 1);
          printf("%.3f", y);
        }}""")
    assert link_and_run(tmp_path / "main.c", tmp_path / "k.o") == "0.513"


def test_bound_arguments_become_constants():
    weights = W0.copy()
    bound = {"forward": {1: weights, 2: np.asfortranarray(W1)}}
    forward = pyopt.jit(network("?"), optimize=True, bind=bound).forward
    weights[:] = 0
    assert np.isclose(forward(X, np.array([5])), EXPECTED[5], atol=1e-5)


SCALE = """
func.func @scale(%x: tensor<?xf32>, %by: f32, %m: memref<f32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %factors = tensor.splat %by[%n] : tensor<?xf32>
  %0 = arith.mulf %x, %factors : tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func @caller(%x: tensor<?xf32>, %by: f32, %m: memref<f32>) -> tensor<?xf32> {
  %0 = call @scale(%x, %by, %m) : (tensor<?xf32>, f32, memref<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}"""
PAIR, CELL = np.array([1, 2], np.float32), np.zeros((), np.float32)


def test_calls_in_the_module_still_pass_a_bound_argument():
    module = pyopt.jit(SCALE, bind={"scale": {0: PAIR, 1: 3}})
    assert module.scale(CELL).tolist() == [3, 6]
    assert module.caller(PAIR, 2, CELL).tolist() == [2, 4]


@pytest.mark.parametrize(
    ("bind", "message"),
    [
        ({0: PAIR}, "bind must map functions to their arguments"),
        ({"absent": {}}, "no public func.func"),
        ({"scale": {3: 1}}, "has no argument 3"),
        ({"scale": {0: np.zeros(2)}}, "argument 0 .* must have dtype float32"),
        ({"scale": {2: CELL}}, "argument 2 .* cannot be bound"),
    ],
)
def test_a_wrong_binding_is_refused(bind, message):
    with pytest.raises((TypeError, ValueError), match=message):
        pyopt.jit(SCALE, bind=bind)


def test_bfloat_arrays_pass_through_ml_dtypes():
    twice = pyopt.jit("""
        func.func @twice(%x: tensor<?xbf16>) -> tensor<?xbf16> {
          %0 = arith.addf %x, %x : tensor<?xbf16>
          return %0 : tensor<?xbf16>
        }""").twice
    result = twice(np.array([1.5, -3], ml_dtypes.bfloat16))
    assert (result.dtype, result.tolist()) == (ml_dtypes.bfloat16, [3, -6])
