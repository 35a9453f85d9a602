"""Checked calls: what would crash or go out of bounds raises an exception instead."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pyopt
from pyopt.dialects import llvm, scf
from pyopt.transforms.checks.checker import Failures
from pyopt.transforms.checks.insertion import check_ops
from tests.heap import heap_growth

SOURCE = """!v = tensor<?xf32> !m = tensor<?x?xf32> !n = tensor<?xi32>
!b = memref<?xf32> !bb = memref<?x?xf32> !view = memref<?xf32, strided<[?], offset: ?>>
func.func @assert(%c: i1) { cf.assert %c, "a {bad} size" return }
func.func @divide(%a: !n, %b: !n) -> !n { %0 = arith.divsi %a, %b : !n return %0 : !n }
func.func @named(%a: !n, %b: !n) -> !n {
  %0 = linalg.div ins(%a, %b : !n, !n) outs(%a : !n) -> !n
  return %0 : !n
}
func.func @remainder(%a: i8, %b: i8) -> i8 { %0 = arith.remsi %a, %b : i8 return %0 : i8 }
func.func @lanes(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.load %m[%c0] : memref<4xi32>, vector<4xi32>
  %1 = arith.divui %0, %0 : vector<4xi32>
  vector.store %1, %m[%c0] : memref<4xi32>, vector<4xi32>
  return
}
func.func @power(%a: i32, %b: i32) -> i32 { %0 = math.ipowi %a, %b : i32 return %0 : i32 }
func.func @modulo(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<(i)[n] -> (i mod n)>(%a)[%b]
  return %0 : index
}
func.func @extract(%a: !v, %i: index) -> f32 { %0 = tensor.extract %a[%i] : !v return %0 : f32 }
func.func @splat(%x: f32, %n: index, %k: index) -> !m {
  %0 = tensor.splat %x[%n, %k] : !m
  return %0 : !m
}
func.func @slice(%a: !v, %offset: index, %size: index, %step: index) -> !v {
  %0 = tensor.extract_slice %a[%offset][%size][%step] : !v to !v
  return %0 : !v
}
func.func @insert(%a: !v, %b: !v, %size: index) -> !v {
  %0 = tensor.insert_slice %a into %b[0][%size][1] : !v into !v
  return %0 : !v
}
func.func @concat(%a: !m, %b: !m) -> !m {
  %0 = tensor.concat dim(0) %a, %b : (!m, !m) -> !m
  return %0 : !m
}
func.func @pad(%a: !v, %b: !v, %low: index) -> !v {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.pad %a low[%low] high[1] { ^bb0(%i: index): tensor.yield %zero : f32 } : !v to !v
  %1 = arith.addf %0, %b : !v
  return %1 : !v
}
func.func @expand(%a: !v, %n: index) -> tensor<?x2xf32> {
  %0 = tensor.expand_shape %a [[0, 1]] output_shape [%n, 2] : !v into tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}
func.func @reshape(%a: !v, %shape: tensor<2xindex>) -> !m {
  %0 = tensor.reshape %a(%shape) : (!v, tensor<2xindex>) -> !m
  return %0 : !m
}
func.func @gather(%a: !v, %at: tensor<2x1xindex>) -> tensor<2xf32> {
  %0 = tensor.gather %a[%at] gather_dims([0]) : (!v, tensor<2x1xindex>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func @upsample(%a: !v, %b: !v) -> !v {
  %0 = linalg.generic {iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>]}
      ins(%a : !v) outs(%b : !v) { ^bb0(%x: f32, %y: f32): linalg.yield %x : f32 } -> !v
  return %0 : !v
}
func.func @look_up(%a: !v, %at: !n, %b: !v) -> !v {
  %0 = linalg.map ins(%at : !n) outs(%b : !v) (%k: i32, %y: f32) {
    %i = arith.index_cast %k : i32 to index
    %x = tensor.extract %a[%i] : !v
    linalg.yield %x : f32
  }
  return %0 : !v
}
func.func @loop(%a: !b, %from: index, %to: index, %step: index, %scale: index) {
  %zero = arith.constant 0.0 : f32
  scf.for %i = %from to %to step %step {
    %j = arith.muli %i, %scale : index
    memref.store %zero, %a[%j] : !b
  }
  return
}
func.func @triangle(%a: !bb, %n: index) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to %n {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) { affine.store %zero, %a[%i - 1, %j] : !bb }
  }
  return
}
func.func @guarded(%a: !b, %n: index, %limit: index) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to %n {
    %is_in = arith.cmpi slt, %i, %limit : index
    scf.if %is_in { memref.store %zero, %a[%i] : !b }
  }
  return
}
func.func @asserted(%a: !b, %i: index) -> f32 {
  %c4 = arith.constant 4 : index
  %is_in = arith.cmpi ult, %i, %c4 : index
  cf.assert %is_in, "its own message"
  %0 = memref.load %a[%i] : !b
  return %0 : f32
}
func.func @vector(%a: !bb, %i: index, %j: index) {
  %0 = vector.load %a[%i, %j] : !bb, vector<4xf32>
  vector.store %0, %a[%i, %j] : !bb, vector<4xf32>
  return
}
func.func @masked(%a: !b, %i: index, %on: memref<4xi8>) {
  %c0 = arith.constant 0 : index
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %bytes = vector.load %on[%c0] : memref<4xi8>, vector<4xi8>
  %mask = arith.trunci %bytes : vector<4xi8> to vector<4xi1>
  vector.maskedstore %a[%i], %mask, %zeros : !b, vector<4xi1>, vector<4xf32>
  return
}
func.func @scatter(%a: !b, %at: memref<2xi32>, %count: index) {
  %c0 = arith.constant 0 : index
  %zeros = arith.constant dense<0.0> : vector<2xf32>
  %0 = vector.load %at[%c0] : memref<2xi32>, vector<2xi32>
  %mask = vector.create_mask %count : vector<2xi1>
  vector.scatter %a[%c0][%0], %mask, %zeros : !b, vector<2xi32>, vector<2xi1>, vector<2xf32>
  return
}
func.func @transfer(%a: !bb, %i: index, %j: index) {
  %zeros = arith.constant dense<0.0> : vector<2x4xf32>
  vector.transfer_write %zeros, %a[%i, %j] {in_bounds = [true, false]} : vector<2x4xf32>, !bb
  return
}
func.func @contiguous(%a: !view) -> !b { %0 = memref.cast %a : !view to !b return %0 : !b }
func.func @ranked(%a: memref<*xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = memref.cast %a : memref<*xf32> to !b
  %1 = memref.dim %0, %c0 : !b
  return %1 : index
}
func.func @copy(%a: memref<*xf32>, %b: memref<*xf32>) {
  memref.copy %a, %b : memref<*xf32> to memref<*xf32>
  return
}
func.func @reinterpret(%a: !b, %n: index) -> !b {
  %0 = memref.reinterpret_cast %a to offset: [0], sizes: [%n], strides: [1] : !b to !b
  return %0 : !b
}
func.func @bytes(%a: memref<?xi8>, %shift: index) -> memref<2xf32> {
  %0 = memref.view %a[%shift][] : memref<?xi8> to memref<2xf32>
  return %0 : memref<2xf32>
}
func.func @aligned(%a: memref<?xi8>) -> memref<?xi8> {
  %0 = memref.assume_alignment %a, 2 : memref<?xi8>
  return %0 : memref<?xi8>
}
func.func @stack(%n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %0 = memref.alloca(%n) : !b
  linalg.fill ins(%one : f32) outs(%0 : !b)
  %1 = memref.load %0[%c0] : !b
  return %1 : f32
}
func.func @recurse(%n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %is_last = arith.cmpi eq, %n, %c0 : i64
  cf.cond_br %is_last, ^last, ^more
^more:
  %0 = arith.subi %n, %c1 : i64
  %1 = call @recurse(%0) : (i64) -> i64
  %2 = arith.muli %1, %1 : i64
  %3 = arith.addi %2, %n : i64
  return %3 : i64
^last:
  return %c0 : i64
}
memref.global "private" constant @table : memref<1xi32> = dense<1>
func.func @constant(%is_writing: i1, %i: index, %x: i32) {
  %0 = memref.get_global @table : memref<1xi32>
  scf.if %is_writing { memref.store %x, %0[%i] : memref<1xi32> }
  return
}
func.func @unreachable(%c: i1) { cf.cond_br %c, ^a, ^b ^a: ub.unreachable ^b: return }
func.func @condition(%a: index, %b: index, %m: memref<index>) {
  affine.if affine_set<()[a, b] : (a floordiv b >= 0)>()[%a, %b] {
    memref.store %a, %m[] : memref<index>
  }
  return
}
func.func @digits(%a: index, %b: index) -> index {
  %0:3 = affine.delinearize_index %a into (%b, %b) : index, index, index
  return %0#0 : index
}
func.func @count(%lower: i8, %upper: i8, %step: i8) {
  scf.for %i = %lower to %upper step %step : i8 {}
  return
}
func.func @unsigned(%zero: i8, %n: i8, %step: i8) {
  scf.for unsigned %i = %zero to %n step %step : i8 {}
  return
}
func.func @flatten(%a: tensor<*xf32>, %shape: tensor<1xindex>) -> !v {
  %0 = tensor.reshape %a(%shape) : (tensor<*xf32>, tensor<1xindex>) -> !v
  return %0 : !v
}
func.func @pack(%a: !v, %tiles: !m, %n: index, %x: f32) -> !m {
  %0 = linalg.pack %a padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [%n] into %tiles
    : !v -> !m
  return %0 : !m
}
func.func @pack_whole(%a: !v, %tiles: !m, %n: index) -> !m {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %tiles : !v -> !m
  return %0 : !m
}
func.func @pile(%n: i32) {
  %one = arith.constant 1 : i32
  cf.br ^again(%n : i32)
^again(%left: i32):
  %0 = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store volatile %left, %0 : i32, !llvm.ptr
  %next = arith.subi %left, %one : i32
  %more = arith.cmpi sgt, %next, %one : i32
  cf.cond_br %more, ^again(%next : i32), ^done
^done:
  return
}
func.func @late(%a: !v, %i: index) -> f32 {
  %0 = arith.addf %a, %a : !v
  %1 = math.exp %0 : !v
  %2 = call @extract(%1, %i) : (!v, index) -> f32
  %3 = call @extract(%0, %i) : (!v, index) -> f32
  %4 = arith.addf %2, %3 : f32
  return %4 : f32
}"""


@pytest.fixture(scope="module", params=[False, True], ids=["plain", "optimized"])
def module(request):
    return pyopt.jit(SOURCE, optimize=request.param)


def ones(*shape):
    return np.ones(shape, np.float32)


def ints(*numbers, dtype=np.int32):
    return np.array(numbers, dtype)


BYTES = np.zeros(9, np.int8)
CASES = [
    ("assert", [True], [False], AssertionError, r"^<string>:3:29: a \{bad\} size$"),
    ("divide", [ints(1), ints(2)], [ints(1, 2), ints(3, 0)], ZeroDivisionError, "by zero"),
    ("divide", [ints(-(2**31)), ints(1)], [ints(-(2**31)), ints(-1)], OverflowError, "/ -1"),
    ("named", [ints(1), ints(2)], [ints(1), ints(0)], ZeroDivisionError, "by zero"),
    ("remainder", [-128, -1], [1, 0], ZeroDivisionError, "by zero"),
    ("lanes", [ints(1, 2, 3, 4)], [ints(1, 2, 0, 4)], ZeroDivisionError, "by zero"),
    ("power", [0, 0], [0, -1], ZeroDivisionError, "negative power"),
    ("modulo", [5, 1], [5, 0], ZeroDivisionError, "divided by 0"),
    ("extract", [ones(3), 2], [ones(3), 3], IndexError, "index 3 is out of bounds for size 3 in "),
    ("extract", [ones(3), 0], [ones(3), -1], IndexError, "index -1 .* argument 0 of 'extract'"),
    ("splat", [1, 0, 5], [1, -1, 5], ValueError, "cannot have the size -1"),
    ("splat", [1, 2, 2], [1, 2**32, 2**32], MemoryError, "too large"),
    ("splat", [1, 2, 2], [1, 2**25, 2**25], MemoryError, r"cannot allocate \d+ bytes"),
    ("slice", [ones(4), 1, 2, 2], [ones(4), 2, 2, 2], IndexError, "index 4"),
    ("slice", [ones(4), 3, 4, -1], [ones(4), 2, 4, -1], IndexError, "index -1"),
    ("slice", [ones(4), 4, 0, 1], [ones(8), 0, 5, 2**62], IndexError, "out of bounds"),
    ("insert", [ones(2), ones(4), 2], [ones(3), ones(4), 2], ValueError, "size 2 .* not 3"),
    ("concat", [ones(1, 2), ones(3, 2)], [ones(1, 2), ones(2, 3)], ValueError, "size 2 .* not 3"),
    ("pad", [ones(4), ones(6), 1], [ones(4), ones(2), 1], ValueError, "size 6 .* not 2"),
    ("pad", [ones(4), ones(5), 0], [ones(4), ones(4), -1], ValueError, "padded by -1"),
    ("expand", [ones(4), 2], [ones(4), 3], ValueError, "size 6 .* not 4"),
    (
        "reshape",
        [ones(1), np.ones(2, int)],
        [ones(6), np.full(2, 3)],
        ValueError,
        "9 elements, not 6",
    ),
    ("gather", [ones(2), np.ones((2, 1), int)], [ones(1), np.ones((2, 1), int)], IndexError, "x 1"),
    ("upsample", [ones(2), ones(4)], [ones(2), ones(5)], IndexError, "index 2"),
    ("look_up", [ones(2), ints(1), ones(1)], [ones(2), ints(2), ones(1)], IndexError, "index 2"),
    ("loop", [ones(7), 0, 5, 3, 2], [ones(7), 0, 7, 3, 2], IndexError, "index 12"),
    ("loop", [ones(0), 9, 9, 0, 1], [ones(7), 0, 5, 0, 1], ValueError, "the step 0"),
    ("loop", [ones(7), -3, 1, 1, -2], [ones(7), 0, 5, 1, 2**62], IndexError, "out of bounds"),
    ("triangle", [ones(3, 3), 4], [ones(4, 3), 5], IndexError, "index 3 .* dimension 1"),
    ("guarded", [ones(3), 9, 3], [ones(3), 9, 4], IndexError, "index 3"),
    ("asserted", [ones(4), 3], [ones(4), 4], AssertionError, "its own message"),
    ("vector", [ones(2, 3), 0, 2], [ones(2, 3), 1, 0], IndexError, "element 6 .* the 6 elements"),
    (
        "masked",
        [ones(2), -1, ints(0, 1, 1, 0, dtype=np.int8)],
        [ones(2), -1, ints(0, 1, 0, 1, dtype=np.int8)],
        IndexError,
        "index 2",
    ),
    ("scatter", [ones(2), ints(1, 9), 1], [ones(2), ints(1, 9), 2], IndexError, "index 9"),
    ("transfer", [ones(2, 3), 0, 2], [ones(2, 3), 1, 0], IndexError, "index 2"),
    ("transfer", [ones(2, 3), 0, 7], [ones(2, 3), 0, -1], IndexError, "index -1 is negative"),
    ("contiguous", [ones(4)[::4]], [ones(4)[::2]], ValueError, "stride 1 in dimension 0, not 2"),
    ("ranked", [ones(2)], [ones(2, 2)], ValueError, "rank mismatch"),
    ("copy", [ones(2, 3), ones(2, 3)], [ones(2, 3), ones(2, 2)], ValueError, "2 that must be 3"),
    ("reinterpret", [ones(4), 4], [ones(4), 5], IndexError, "element 4"),
    ("bytes", [BYTES[:8], 0], [BYTES, 4], IndexError, "byte 11"),
    ("aligned", [BYTES], [BYTES[1:]], ValueError, "not aligned to 2"),
    ("constant", [False, 0, 2], [True, 0, 2], ValueError, "write to the constant @table"),
    ("unreachable", [False], [True], AssertionError, "was reached"),
    ("condition", [1, 1, np.array(0)], [1, 0, np.array(0)], ZeroDivisionError, "divided by 0"),
    ("digits", [1, 2], [1, 2**32], OverflowError, "too large"),
    ("count", [1, 127, 2], [0, 127, 2], OverflowError, "would overflow"),
    ("unsigned", [0, 0, 0], [0, 200, 0], ValueError, "must be positive"),
    ("flatten", [ones(2, 2), np.array([4])], [ones(2, 2), np.array([5])], ValueError, "as many"),
    ("pack", [ones(5), ones(2, 4), 4, 0], [ones(9), ones(2, 4), 4, 0], ValueError, "3 .* not 2"),
    ("pack", [ones(5), ones(2, 3), 3, 0], [ones(5), ones(2, 4), 3, 0], ValueError, "3 .* not 4"),
    ("pack_whole", [ones(6), ones(2, 3), 3], [ones(5), ones(2, 3), 3], ValueError, "2 elements"),
    ("pile", [100], [2**30], MemoryError, "on the stack"),
    ("stack", [100], [2**40], MemoryError, "on the stack"),
]


@pytest.mark.parametrize(("name", "right", "wrong", "error", "message"), CASES)
def test_a_failure_raises_and_the_module_goes_on(module, name, right, wrong, error, message):
    with pytest.raises(error, match=message) as caught:
        module[name](*wrong)
    assert str(caught.value).startswith("<string>:")
    module[name](*right)


def test_the_remainder_of_an_overflowing_division_is_zero(module):
    assert module.remainder(-128, -1) == 0


def test_recursion_stops_before_the_stack_does(module):
    old = threading.stack_size(1 << 20)
    with ThreadPoolExecutor(1) as pool:
        outcome = pool.submit(module.recurse, -1)
    threading.stack_size(old)
    assert isinstance(outcome.exception(), RecursionError)
    assert module.recurse(3) == 12


def test_a_failure_frees_what_the_call_allocated(module):
    def fail():
        with pytest.raises(IndexError):
            module.late(given, 1000)

    given = ones(1000)
    assert heap_growth(fail, 100) < 100 * 1000


def test_a_stored_buffer_outlives_a_failure():
    module = pyopt.jit("""
        memref.global "private" @kept : memref<memref<64xi32>>  = uninitialized
        func.func @keep(%x: i32, %is_well: i1) {
          %0 = memref.alloc() : memref<64xi32>
          linalg.fill ins(%x : i32) outs(%0 : memref<64xi32>)
          %1 = memref.get_global @kept : memref<memref<64xi32>>
          memref.store %0, %1[] : memref<memref<64xi32>>
          cf.assert %is_well, "failed"
          return
        }
        func.func @read(%into: memref<64xi32>) {
          %0 = memref.get_global @kept : memref<memref<64xi32>>
          %1 = memref.load %0[] : memref<memref<64xi32>>
          memref.copy %1, %into : memref<64xi32> to memref<64xi32>
          return
        }""")
    with pytest.raises(AssertionError):
        module.keep(7, False)
    module.read(kept := np.zeros(64, np.int32))
    assert kept.tolist() == [7] * 64


def test_a_failure_on_any_thread_reaches_the_caller():
    module = pyopt.jit(
        """
        func.func @permute(%at: memref<?xindex>, %out: memref<?xindex>) {
          %c0 = arith.constant 0 : index
          %n = memref.dim %at, %c0 : memref<?xindex>
          scf.forall (%i) in (%n) {
            %j = memref.load %at[%i] : memref<?xindex>
            %k = memref.load %at[%j] : memref<?xindex>
            memref.store %k, %out[%i] : memref<?xindex>
          }
          return
        }""",
        optimize=True,
        threads=3,
    )

    def call(wrong):
        at, out = np.arange(size)[::-1].copy(), np.empty(size, int)
        if wrong is None:
            module.permute(at, out)
            return np.array_equal(out, np.arange(size))
        at[wrong] = size
        with pytest.raises(IndexError, match=f"index {size} "):
            module.permute(at, out)
        return True

    size = 1_000_000
    with ThreadPoolExecutor(2) as pool:
        assert all(pool.map(call, [0, None, size // 2, -1, None, 0]))


TEAM = """omp.parallel num_threads(%three : i32) {
  omp.wsloop { omp.loop_nest (%i) : index = (%c0) to (%n) step (%c1) {
    omp.critical { VISIT omp.terminator } omp.yield } }
  omp.barrier
  omp.terminator }"""
TASKS = """%all = async.create_group %n : !async.group
  scf.for %i = %c0 to %n step %c1 {
    %t = async.execute { VISIT async.yield } %u = async.execute [%t] { async.yield }
    %rank = async.add_to_group %u, %all : !async.token }
  async.await_all %all"""


@pytest.mark.parametrize(
    ("body", "libraries"),
    [(TEAM, []), (TEAM, ["libomp"]), (TASKS, [])],
    ids=["omp", "libomp", "async"],
)
def test_a_failure_in_a_team_or_a_task_reaches_the_caller(body, libraries, require_tool):
    visit = "%j = memref.load %at[%i] : !m  memref.store %i, %out[%j] : !m"
    source = f"""!m = memref<?xindex>
        func.func @f(%at: !m, %out: !m) {{
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %three = arith.constant 3 : i32
          %n = memref.dim %at, %c0 : !m
          {body.replace("VISIT", visit)}
          return
        }}"""
    module = pyopt.jit(source, shared_libs=list(map(require_tool, libraries)))
    for wrong in [0, 4, 8] * 5:
        at, out = np.arange(9), np.zeros(9, np.int64)
        module.f(at, out)
        assert out.tolist() == at.tolist()
        at[wrong] = 1 << 40
        with pytest.raises(IndexError, match="index 1099511627776"):
            module.f(at, out)


def test_a_checked_team_follows_the_settings_of_libomp(require_tool):
    module = pyopt.jit(
        """func.func private @omp_set_num_threads(i32)
        func.func private @omp_get_thread_num() -> i32
        func.func @f(%count: i32, %out: memref<?xi32>) {
          call @omp_set_num_threads(%count) : (i32) -> ()
          omp.parallel {
            %me = func.call @omp_get_thread_num() : () -> i32
            %i = arith.index_cast %me : i32 to index
            memref.store %count, %out[%i] : memref<?xi32>
            omp.barrier
            omp.terminator
          }
          return
        }""",
        shared_libs=[require_tool("libomp")],
    )
    out = np.zeros(5, np.int32)
    with pytest.raises(IndexError, match="index 5 "):
        module.f(6, out)
    module.f(3, out)
    assert out.tolist() == [3, 3, 3, 6, 6]


def test_a_function_that_frees_its_argument_is_refused():
    module = pyopt.jit("func.func @f(%m: memref<f32>) { memref.dealloc %m : memref<f32> return }")
    with pytest.raises(TypeError, match="it frees argument 0"):
        module.f(np.zeros((), np.float32))


def test_memory_that_is_not_the_heap_s_is_not_harmed():
    module = pyopt.jit(
        """!m = memref<i32>
    memref.global "private" constant @one : !m = dense<1>
    func.func private @set(%m: !m, %x: i32) { memref.store %x, %m[] : !m return }
    func.func @write(%x: i32) -> i32 {
      %0 = memref.get_global @one : !m
      call @set(%0, %x) : (!m, i32) -> ()
      return %x : i32
    }
    func.func @local() -> !m { %0 = memref.alloca() : !m return %0 : !m }""",
        opt_level=0,
    )
    assert module.write(2) == 2
    with pytest.raises(ValueError, match="on the stack cannot be returned"):
        module.local()


def test_checks_can_be_turned_off():
    source = """
        func.func @f(%m: memref<?xf32>, %i: index) -> f32 {
          %0 = memref.load %m[%i] : memref<?xf32>
          return %0 : f32
        }"""
    assert pyopt.jit(source, checked=False).f(np.arange(4, dtype=np.float32)[:2], 3) == 3


def test_checks_are_proved_or_leave_their_loops():
    module = pyopt.parse("""!b = memref<?xf32>
        func.func @f(%a: !b, %b: !b, %stride: index) {
          %c0 = arith.constant 0 : index
          %c4 = arith.constant 4 : index
          %zeros = arith.constant dense<0.0> : vector<4xf32>
          %n = memref.dim %a, %c0 : !b
          scf.for %i = %c0 to %n step %c4 {
            %left = arith.subi %n, %i : index
            %mask = vector.create_mask %left : vector<4xi1>
            vector.maskedstore %a[%i], %mask, %zeros : !b, vector<4xi1>, vector<4xf32>
            %j = arith.muli %i, %stride : index
            %0 = memref.load %a[%i] : !b
            memref.store %0, %b[%j] : !b
          }
          return
        }""")
    check_ops(module, module.walk(), failures := Failures(), {})
    assert ["argument 1" in failure.message for failure in failures] == [True]
    assert module.find(scf.For)[0].find(llvm.Call) == []


def test_an_assertion_that_comes_lowered_raises():
    module = pyopt.parse('func.func @f(%c: i1) -> i1 { cf.assert %c, "no" return %c : i1 }')
    pyopt.run_pipeline(module, "convert-cf-to-llvm")
    f = pyopt.jit(module).f
    with pytest.raises(AssertionError, match=":1:30: 'abort' was called"):
        f(False)
    assert f(True) is True


def test_a_constructor_that_fails_raises_from_jit():
    source = """llvm.mlir.global internal @g(0 : i32) : i32
    llvm.func @start() {
      %g = llvm.mlir.addressof @g : !llvm.ptr
      %n = llvm.mlir.constant(NUMBER : i32) : i32
      %q = llvm.udiv %n, %n : i32
      llvm.store %q, %g : i32, !llvm.ptr
      llvm.return
    }
    llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
    func.func @f() -> i32 {
      %g = llvm.mlir.addressof @g : !llvm.ptr
      %0 = llvm.load %g : !llvm.ptr -> i32
      return %0 : i32
    }"""
    with pytest.raises(ZeroDivisionError, match=":5:12: "):
        pyopt.jit(source.replace("NUMBER", "0"))
    assert pyopt.jit(source.replace("NUMBER", "5")).f() == 1
