"""Kernels that `pyopt.jit` runs on the CPU, and their faults."""

import numpy as np
import pytest

import pyopt
from tests.fuzz.kernels import wrong_seeds

LAUNCH = """
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {"""
SOURCE = f"""func.func @count(%m: memref<?xi64>, %n: index) {{{LAUNCH}
    %i = gpu.global_id x
    %x = arith.index_cast %i : index to i64
    memref.store %x, %m[%i] : memref<?xi64>
    gpu.terminator
  }}
  return
}}
func.func @meet(%n: index, %limit: index) {{{LAUNCH}
    %comes = arith.cmpi ult, %tx, %limit : index
    scf.if %comes {{
      gpu.barrier
    }}
    gpu.terminator
  }}
  return
}}"""


@pytest.fixture(scope="module")
def module():
    return pyopt.jit(SOURCE)


def test_each_thread_runs(module):
    for compiled in (module, pyopt.jit(SOURCE, checked=False)):
        compiled.count(numbers := np.zeros(10, np.int64), 5)
        assert numbers.tolist() == list(range(10))


def test_an_access_out_of_bounds_names_its_thread(module):
    where = r":8:5: index 7 is out of bounds .* in thread \(2, 0, 0\) of block \(1, 0, 0\)$"
    with pytest.raises(IndexError, match=where):
        module.count(np.zeros(7, np.int64), 5)


def test_a_barrier_needs_all_threads_or_none(module):
    for threads, limit in ((40, 40), (40, 0), (0, 0)):
        module.meet(threads, limit)
    with pytest.raises(RuntimeError, match=r":20:7: only some .* thread \(35, 0, 0\) of block"):
        module.meet(40, 35)
    with pytest.raises(ValueError, match="a block has 2000 threads"):
        module.meet(2000, 0)


def test_an_unknown_device_is_refused():
    with pytest.raises(ValueError, match="gpu must be one of cpu"):
        pyopt.jit(SOURCE, gpu="abacus")


def test_generated_kernels_agree_with_their_model():
    assert wrong_seeds(range(6), "cpu") == []
