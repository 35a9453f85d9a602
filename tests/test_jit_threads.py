"""Buffers and failures among OpenMP's teams and async's tasks."""

import numpy as np
import pytest

import pyopt
from tests.heap import heap_growth

CONSTANTS = """%c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index
  %size = arith.constant 100 : index  %seven = arith.constant 7 : i64"""
USE = """memref.store %seven, %b[%i] : !m
  %x = memref.load %b[%i] : !m  memref.store %x, %out[%c0] : !m"""
VISIT = f"%b = memref.alloc(%size) : !m  {USE}"
CALLEES = f"""func.func private @start(%b: !m, %out: !m, %i: index) {{
  {CONSTANTS}  %t = async.execute {{ {USE} async.yield }}  return }}
func.func private @make(%n: index, %i: index) -> (!m, !async.token) {{
  {CONSTANTS}  %b = memref.alloc(%n) : !m
  %t = async.execute {{ memref.store %seven, %b[%i] : !m  async.yield }}
  return %b, %t : !m, !async.token }}
async.func private @later(%b: !m, %out: !m, %i: index) -> !async.token {{
  {CONSTANTS}  %own = memref.alloc(%size) : !m
  %t = async.execute {{ async.yield }}  async.await %t : !async.token
  memref.copy %b, %own : !m to !m  memref.copy %own, %b : !m to !m  {USE}  async.return }}"""
BODIES = {
    "loop": """%b = memref.alloc(%size) : !m
      omp.parallel { omp.wsloop { omp.loop_nest (%k) : index = (%c0) to (%c1) step (%c1) {
        memref.store %seven, %b[%i] : !m  omp.yield } } omp.terminator }
      %x = memref.load %b[%i] : !m  memref.store %x, %out[%c0] : !m""",
    "single": f"omp.parallel {{ omp.single {{ {VISIT} omp.terminator }} omp.terminator }}",
    "group": f"""%all = async.create_group %c1 : !async.group
      %t = async.execute {{ {VISIT} async.yield }}  %u = async.execute [%t] {{ async.yield }}
      %rank = async.add_to_group %u, %all : !async.token  async.await_all %all""",
    "captured": """%b = memref.alloc(%size) : !m
      %t, %v = async.execute -> !async.value<i64> {
        memref.store %seven, %b[%i] : !m  %x = memref.load %b[%i] : !m  async.yield %x : i64 }
      %x = async.await %v : !async.value<i64>  memref.store %x, %out[%c0] : !m""",
    "outliving": f"""%all = async.create_group %c1 : !async.group
      scf.for %k = %c0 to %i step %size {{ %b = memref.alloc(%size) : !m
        %t = async.execute {{ {USE} async.yield }}
        %rank = async.add_to_group %t, %all : !async.token }}
      async.await_all %all""",
    "forgotten": """%b = memref.alloc(%size) : !m
      call @start(%b, %out, %i) : (!m, !m, index) -> ()""",
    "returned": """%b, %t = call @make(%size, %i) : (index, index) -> (!m, !async.token)
      async.await %t : !async.token
      %x = memref.load %b[%i] : !m  memref.store %x, %out[%c0] : !m""",
    "coroutine": """%b = memref.alloc(%size) : !m
      %t = async.call @later(%b, %out, %i) : (!m, !m, index) -> !async.token""",
}


def compiled(callees="", **bodies):
    return pyopt.jit(
        f"!m = memref<?xi64> {callees}"
        + "".join(
            f"func.func @{name}(%out: !m, %i: index) {{ {CONSTANTS} {body} return }}"
            for name, body in bodies.items()
        )
    )


@pytest.fixture(scope="module")
def module():
    return compiled(CALLEES, **BODIES)


@pytest.mark.parametrize("name", BODIES)
def test_nothing_is_left_allocated_whether_or_not_a_call_fails(module, name):
    def both():
        out = np.zeros(1, np.int64)
        module[name](out, 99)
        assert out[0] == 7
        try:
            module[name](out, 100)
        except IndexError:
            return
        raise AssertionError

    assert heap_growth(both, 2000) < 60_000  # the threads that start keep some


def test_a_task_may_give_a_buffer():
    body = f"""%t, %v = async.execute -> !async.value<!m> {{ {VISIT} async.yield %b : !m }}
      %r = async.await %v : !async.value<!m>
      %y = memref.load %r[%i] : !m  memref.store %y, %out[%c1] : !m"""
    out = np.zeros(2, np.int64)
    compiled(f=body).f(out, 0)
    assert out.tolist() == [7, 7]


def test_a_buffer_outlives_its_iteration_if_a_task_does():
    body = """%gate = async.runtime.create : !async.token
      %all = async.create_group %size : !async.group
      scf.for %k = %c0 to %size step %c1 {
        %b = memref.alloc(%size) : !m  %n = arith.index_cast %k : index to i64
        memref.store %n, %b[%i] : !m
        %t = async.execute [%gate] {
          %x = memref.load %b[%i] : !m  memref.store %x, %out[%k] : !m  async.yield }
        %rank = async.add_to_group %t, %all : !async.token }
      async.runtime.set_available %gate : !async.token
      async.await_all %all"""
    out = np.zeros(100, np.int64)
    compiled(f=body).f(out, 0)
    assert out.tolist() == list(range(100))


def test_a_shared_loop_needs_a_step():
    body = """omp.parallel { omp.wsloop { omp.loop_nest (%k) : index = (%c0) to (%c1) step (%i) {
      memref.store %seven, %out[%k] : !m  omp.yield } } omp.terminator }"""
    f, out = compiled(f=body).f, np.zeros(1, np.int64)
    with pytest.raises(ValueError, match="step 0"):
        f(out, 0)
    f(out, 1)
    assert out[0] == 7


def test_a_team_is_as_large_as_it_can_be():
    body = """%count = arith.index_cast %i : index to i32
      omp.parallel num_threads(%count : i32) {
        %old = memref.atomic_rmw addi %seven, %out[%c0] : (i64, !m) -> i64
        omp.terminator }"""
    out = np.zeros(1, np.int64)
    compiled(f=body).f(out, 2**31 - 1)
    assert out[0] in range(7, 7 * 1025, 7)
