"""Buffers and failures among OpenMP's teams and async's tasks."""

import ctypes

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


def test_a_failure_on_a_foreign_thread_reaches_the_caller():
    f = pyopt.jit("""llvm.func @pthread_create(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64) -> i32
    llvm.func @pthread_join(i64, !llvm.ptr) -> i32
    llvm.func @invert(%n: i64) -> i64 {
      %dozen = llvm.mlir.constant(12 : i64) : i64
      %q = llvm.sdiv %dozen, %n : i64
      llvm.return %q : i64
    }
    func.func @f(%n: i64) -> i64 {
      %one = llvm.mlir.constant(1 : i64) : i64
      %null = llvm.mlir.zero : !llvm.ptr
      %cell = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
      %start = llvm.mlir.addressof @invert : !llvm.ptr
      %0 = llvm.call @pthread_create(%cell, %null, %start, %n)
        : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64) -> i32
      %thread = llvm.load %cell : !llvm.ptr -> i64
      %1 = llvm.call @pthread_join(%thread, %cell) : (i64, !llvm.ptr) -> i32
      %q = llvm.load %cell : !llvm.ptr -> i64
      return %q : i64
    }""").f
    with pytest.raises(ZeroDivisionError, match=":5:12: "):
        f(0)
    assert f(3) == 4


def test_a_task_for_which_no_thread_starts_raises():
    f, out = compiled(f=BODIES["group"]).f, np.zeros(1, np.int64)
    libc, usual, vast = ctypes.CDLL(None), *[ctypes.create_string_buffer(128) for _ in range(2)]
    libc.pthread_getattr_default_np(usual)
    libc.pthread_attr_init(vast)
    libc.pthread_attr_setstacksize(vast, ctypes.c_size_t(1 << 60))
    libc.pthread_setattr_default_np(vast)
    try:
        with pytest.raises(RuntimeError, match="cannot start a thread"):
            f(out, 0)
    finally:
        libc.pthread_setattr_default_np(usual)
    f(out, 0)
    assert out[0] == 7


@pytest.mark.parametrize("libraries", [[], ["libomp"]])
def test_a_module_may_start_a_team_itself(libraries, require_tool):
    unused = ", ".join(f"%unused{n}: i64" for n in range(6))
    source = f"""!p = !llvm.ptr
    llvm.func @__kmpc_global_thread_num(!p) -> i32
    llvm.func @__kmpc_push_num_threads(!p, i32, i32)
    llvm.func @__kmpc_fork_call(!p, i32, !p, ...)
    llvm.func @__kmpc_barrier(!p, i32)
    llvm.func internal @member(%thread: !p, %number: !p, %sum: !p, {unused}, %n: i64) {{
      %null = llvm.mlir.zero : !p
      %id = llvm.load %thread : !p -> i32
      %0 = llvm.load %number : !p -> i32
      %1 = llvm.sext %0 : i32 to i64
      %2 = llvm.sub %n, %1 : i64
      %3 = llvm.sdiv %n, %2 : i64
      llvm.call @__kmpc_barrier(%null, %id) : (!p, i32) -> ()
      %4 = llvm.atomicrmw add %sum, %3 monotonic : !p, i64
      llvm.return
    }}
    func.func @f(%n: i64) -> i64 {{
      %c3 = llvm.mlir.constant(3 : i32) : i32  %c8 = llvm.mlir.constant(8 : i32) : i32
      %null = llvm.mlir.zero : !p  %0 = llvm.mlir.zero : i64
      %sum = llvm.alloca %c3 x i64 : (i32) -> !p  llvm.store %0, %sum : i64, !p
      %member = llvm.mlir.addressof @member : !p
      %id = llvm.call @__kmpc_global_thread_num(%null) : (!p) -> i32
      llvm.call @__kmpc_push_num_threads(%null, %id, %c3) : (!p, i32, i32) -> ()
      llvm.call @__kmpc_fork_call(%null, %c8, %member, %sum, {"%0, " * 6} %n)
        vararg(!llvm.func<void (!p, i32, !p, ...)>) : (!p, i32, !p, !p, {"i64, " * 6} i64) -> ()
      %total = llvm.load %sum : !p -> i64
      return %total : i64
    }}"""
    f = pyopt.jit(source, shared_libs=list(map(require_tool, libraries))).f
    with pytest.raises(ZeroDivisionError):
        f(2)
    assert f(4) == 4 // 4 + 4 // 3 + 4 // 2


def test_a_module_may_share_out_a_loop_itself():
    f = pyopt.jit("""!p = !llvm.ptr
    llvm.func @__kmpc_dispatch_init_8u(!p, i32, i32, i64, i64, i64, i64)
    llvm.func @__kmpc_dispatch_next_8u(!p, i32, !p, !p, !p, !p) -> i32
    func.func @f(%first: i64, %last: i64, %step: i64, %chunk: i64) -> (i64, i64, i32) {
      %c1 = llvm.mlir.constant(1 : i32) : i32  %chunked = llvm.mlir.constant(33 : i32) : i32
      %null = llvm.mlir.zero : !p  %id = llvm.mlir.zero : i32
      %ends = llvm.alloca %c1 x i32 : (i32) -> !p  %stride = llvm.alloca %c1 x i64 : (i32) -> !p
      %low = llvm.alloca %c1 x i64 : (i32) -> !p  %high = llvm.alloca %c1 x i64 : (i32) -> !p
      llvm.call @__kmpc_dispatch_init_8u(%null, %id, %chunked, %first, %last, %step, %chunk)
        : (!p, i32, i32, i64, i64, i64, i64) -> ()
      %more = llvm.call @__kmpc_dispatch_next_8u(%null, %id, %ends, %low, %high, %stride)
        : (!p, i32, !p, !p, !p, !p) -> i32
      %0 = llvm.load %low : !p -> i64  %1 = llvm.load %high : !p -> i64
      %2 = llvm.load %ends : !p -> i32
      return %0, %1, %2 : i64, i64, i32
    }""").f
    assert f(0, 9, 2, 3) == (0, 4, 0)
    assert f(9, 0, -2, 8) == (9, 1, 1)
