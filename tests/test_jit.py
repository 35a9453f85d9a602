"""`pyopt.jit`: what crosses between Python and compiled code, who owns it, and what is refused."""

import gc
import math
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pyopt
from tests.heap import heap_growth

SCALARS = ["i1", "i8", "si8", "ui8", "i32", "i64", "i128", "index", "f16", "bf16", "f32", "f64"]
SCALARS += ["complex<f32>", "complex<f64>"]
ELEMENTS = {"i1": bool, "i8": np.int8, "ui16": np.uint16, "index": np.int64, "f16": np.float16}
ELEMENTS |= {"f64": np.float64, "complex<f32>": np.complex64}


def identities(types):
    """For each type, a function of that name that returns its argument."""
    return "".join(f'func.func @"{t}"(%x: {t}) -> {t} {{ return %x : {t} }}\n' for t in types)


@pytest.fixture(scope="module")
def scalars():
    return pyopt.jit(
        identities([*SCALARS, "vector<4xf32>"])
        + """
        func.func @nothing() { return }
        func.func @several(%a: i8, %b: f64, %c: i1) -> (i1, f64, i8) {
          return %c, %b, %a : i1, f64, i8
        }
        func.func @exp(%x: f64) -> f64 {
          %0 = math.exp %x : f64
          %1 = call @hidden(%0) : (f64) -> f64
          return %1 : f64
        }
        func.func private @hidden(%x: f64) -> f64 {
          %0 = arith.negf %x : f64
          return %0 : f64
        }
        llvm.func @first(%p: !llvm.ptr) -> i32 {
          %0 = llvm.load %p : !llvm.ptr -> i32
          llvm.return %0 : i32
        }"""
    )


@pytest.fixture(scope="module")
def memrefs():
    return pyopt.jit("""
        !any = memref<?x?xf32, strided<[?, ?], offset: ?>>
        !rows = memref<?x?xf32, strided<[?, 1], offset: ?>>
        memref.global "private" constant @table : memref<2xi32> = dense<[4, 5]>

        func.func @double(%m: !any) {
          linalg.add ins(%m, %m : !any, !any) outs(%m : !any)
          return
        }
        func.func @double_rows(%m: !rows) {
          %0 = memref.cast %m : !rows to !any
          call @double(%0) : (!any) -> ()
          return
        }
        func.func @copy(%from: memref<?x3xf32>, %to: memref<?x3xf32>) {
          memref.copy %from, %to : memref<?x3xf32> to memref<?x3xf32>
          return
        }
        func.func @at_offset(%m: memref<2xi32, strided<[2], offset: 5>>, %i: index) -> i32 {
          %0 = memref.load %m[%i] : memref<2xi32, strided<[2], offset: 5>>
          return %0 : i32
        }
        func.func @tail(%m: memref<4xi32>) -> memref<3xi32, strided<[1], offset: 1>> {
          %0 = memref.subview %m[1][3][1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
          return %0 : memref<3xi32, strided<[1], offset: 1>>
        }
        func.func @unranked(%m: memref<*xf32>) -> (index, memref<*xf32>) {
          %0 = memref.rank %m : memref<*xf32>
          return %0, %m : index, memref<*xf32>
        }
        func.func @global() -> memref<2xi32> {
          %0 = memref.get_global @table : memref<2xi32>
          return %0 : memref<2xi32>
        }
        func.func @fresh(%n: index, %x: f32) -> (memref<?xf32>, memref<?xf32>) {
          %scratch = memref.alloc(%n) : memref<?xf32>
          %0 = memref.alloc(%n) : memref<?xf32>
          linalg.fill ins(%x : f32) outs(%scratch : memref<?xf32>)
          linalg.add ins(%scratch, %scratch : memref<?xf32>, memref<?xf32>) outs(%0 : memref<?xf32>)
          return %0, %0 : memref<?xf32>, memref<?xf32>
        }""")


@pytest.fixture(scope="module")
def tensors():
    return pyopt.jit(
        identities([f"tensor<?x{element}>" for element in ELEMENTS] + ["tensor<f32>"])
        + """
        !m = tensor<?x?xf32>
        func.func @accumulate(%a: !m, %b: !m, %c: !m {bufferization.writable = true}) -> !m {
          %0 = linalg.matmul ins(%a, %b : !m, !m) outs(%c : !m) -> !m
          return %0 : !m
        }
        func.func @twice(%a: !m) -> (!m, !m) {
          %0 = arith.addf %a, %a : !m
          %1 = arith.mulf %0, %a : !m
          %2 = arith.addf %0, %1 : !m
          return %2, %2 : !m, !m
        }
        func.func @constant() -> tensor<2xi32> {
          %0 = arith.constant dense<[1, 2]> : tensor<2xi32>
          return %0 : tensor<2xi32>
        }
        func.func @column(%a: tensor<2x3xf32>) -> tensor<2xf32> {
          %0 = tensor.extract_slice %a[0, 1][2, 1][1, 1] : tensor<2x3xf32> to tensor<2xf32>
          return %0 : tensor<2xf32>
        }
        func.func @clear_then_read(%t: tensor<f32>, %m: memref<f32>) -> f32 {
          %zero = arith.constant 0.0 : f32
          memref.store %zero, %m[] : memref<f32>
          %0 = tensor.extract %t[] : tensor<f32>
          return %0 : f32
        }
        func.func @square_often(%a: !m, %n: index) -> !m {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %0 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> !m {
            %1 = linalg.matmul ins(%x, %x : !m, !m) outs(%a : !m) -> !m
            scf.yield %1 : !m
          }
          return %0 : !m
        }"""
    )


def grid(*shape):
    return np.arange(math.prod(shape), dtype=np.float32).reshape(shape)


def read_only(array):
    array.flags.writeable = False
    return array


# Sources and modules

ANSWER = "func.func @f() -> i32 {\n  %0 = arith.constant 42 : i32\n  return %0 : i32\n}"


def test_text_paths_and_modules_compile(tmp_path):
    (path := tmp_path / "f.mlir").write_text(ANSWER)
    module = pyopt.parse(ANSWER)
    before = str(module)
    assert [pyopt.jit(source).f() for source in (ANSWER, path, module)] == [42, 42, 42]
    assert str(module) == before


def test_a_file_name_given_as_text_gets_a_hint():
    with pytest.raises(pyopt.CompileError, match=r"Path\('model.mlir'\)"):
        pyopt.jit("model.mlir")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("func.func @f() -> i32 {\n  return\n}", "<string>:2:3: error: 'func.return' op has 0"),
        (
            "func.func private @absent() func.func @f() { call @absent() : () -> () return }",
            "undefined symbol 'absent'",
        ),
    ],
)
def test_a_bad_module_is_a_compile_error(source, message):
    with pytest.raises(pyopt.CompileError, match=message):
        pyopt.jit(source)


def test_bad_arguments_to_jit_are_refused():
    with pytest.raises(ValueError, match="opt_level must be"):
        pyopt.jit(ANSWER, opt_level=4)
    with pytest.raises(TypeError, match=r"takes a module, not 'func\.func'"):
        pyopt.jit(pyopt.parse(ANSWER).walk()[1])
    with pytest.raises(TypeError, match="must be MLIR text or a Path, not int"):
        pyopt.jit(0)


def test_only_public_functions_are_attributes(scalars):
    assert "exp" in dir(scalars)
    assert "hidden" not in scalars
    with pytest.raises(AttributeError, match="no public function 'hidden'"):
        scalars.hidden()


def test_a_function_does_not_replace_its_namesake_in_libm(scalars):
    assert scalars.exp(1.0) == -math.e


def test_declared_functions_come_from_shared_libraries(tmp_path, run, require_tool):
    (tmp_path / "seven.c").write_text("int seven(void) { return 7; }")
    run(require_tool("cc"), "-shared", "-fPIC", "seven.c", "-o", "seven.so", cwd=tmp_path)
    source = """
        func.func private @seven() -> i32
        func.func @f() -> i32 {
          %0 = call @seven() : () -> i32
          return %0 : i32
        }"""
    assert pyopt.jit(source, shared_libs=[tmp_path / "seven.so"]).f() == 7


def test_a_function_outlives_its_module():
    function = pyopt.jit(ANSWER).f
    gc.collect()
    assert function() == 42


def test_scalars_need_no_numpy(run):
    script = f"""
import sys
sys.modules["numpy"] = None
import pyopt
module = pyopt.jit({identities(["i32", "tensor<f32>"])!r})
print(module.i32(3))
module["tensor<f32>"](1)"""
    result = run(sys.executable, "-c", script, status=1)
    assert result.stdout == "3\n"
    assert "arrays need NumPy" in result.stderr


# Scalars


@pytest.mark.parametrize(
    ("type", "given", "returned"),
    [
        ("i1", np.True_, True),
        ("i1", 0, False),
        ("i8", 255, -1),
        ("si8", -128, -128),
        ("ui8", 255, 255),
        ("i32", np.int16(-7), -7),
        ("i128", -(1 << 100), -(1 << 100)),
        ("index", -1, -1),
        ("f16", 1e9, math.inf),
        ("bf16", 1.01, 1.0078125),
        ("f32", 3, 3.0),
        ("f32", -1e300, -math.inf),
        ("f64", np.float32(0.5), 0.5),
        ("complex<f32>", 1 - 2j, 1 - 2j),
        ("complex<f64>", 0.1, 0.1 + 0j),
    ],
)
def test_scalars_come_back_as_python_numbers(scalars, type, given, returned):
    assert repr(scalars[type](given)) == repr(returned)


def test_no_result_is_none_and_several_are_a_tuple(scalars):
    assert scalars.nothing() is None
    assert scalars.several(-3, 0.25, True) == (True, 0.25, -3)


def test_a_pointer_is_an_address_or_an_array(scalars):
    array = np.array([9, 8], np.int32)
    assert (scalars.first(array), scalars.first(array.ctypes.data + 4)) == (9, 8)


@pytest.mark.parametrize(
    ("name", "arguments", "error", "message"),
    [
        ("i32", [1.5], TypeError, r"argument 0 of 'i32' \(i32\) must be an integer, not float"),
        ("i8", [256], OverflowError, "must be from -128 to 255, not 256"),
        ("si8", [128], OverflowError, "must be from -128 to 127, not 128"),
        ("ui8", [-1], OverflowError, "must be from 0 to 255, not -1"),
        ("f32", ["1"], TypeError, "must be a real number, not str"),
        ("f32", [1j], TypeError, "must be a real number, not complex"),
        ("f32", [np.zeros(2)], TypeError, "must be a real number, not ndarray"),
        ("several", [1, None, True], TypeError, "argument 1 of 'several'"),
        ("several", [1], TypeError, "'several' takes 3 arguments, not 1"),
        ("vector<4xf32>", [0], TypeError, "'vector<4xf32>' has no counterpart in Python"),
    ],
)
def test_wrong_scalars_are_refused(scalars, name, arguments, error, message):
    with pytest.raises(error, match=message):
        scalars[name](*arguments)


# Memrefs


@pytest.mark.parametrize(
    "view",
    [np.s_[:, :], np.s_[1::2, 3:90:3], np.s_[::-1, ::-1], np.s_[2:2], np.s_[:, 5, None]],
    ids=str,
)
@pytest.mark.parametrize("order", "CF")
def test_a_strided_view_is_written_in_place(memrefs, view, order):
    actual, expected = grid(6, 100).copy(order), grid(6, 100)
    memrefs.double(actual[view])
    expected[view] *= 2
    assert np.array_equal(actual, expected)


def test_static_strides_and_offsets_are_honoured(memrefs):
    assert memrefs.at_offset(np.arange(8, dtype=np.int32)[3:7:2], 1) == 5
    array = grid(2, 4)
    memrefs.double_rows(array[:, 1:3])
    assert array.tolist() == [[0, 2, 4, 3], [4, 10, 12, 7]]


def test_a_memref_that_is_only_read_may_be_read_only(memrefs):
    target = np.zeros((2, 3), np.float32)
    memrefs.copy(read_only(grid(2, 3)), target)
    assert np.array_equal(target, grid(2, 3))


UNALIGNED = np.zeros(25, np.uint8)[1:].view(np.float32).reshape(2, 3)


@pytest.mark.parametrize(
    ("target", "error", "message"),
    [
        ([[1.0, 2.0, 3.0]], TypeError, "must be a NumPy array, not list"),
        (np.zeros((2, 3)), TypeError, "must have dtype float32, not float64"),
        (grid(2, 3).astype(">f4"), TypeError, "must have dtype float32, not >f4"),
        (grid(6), ValueError, "must have rank 2, not 1"),
        (grid(3, 2), ValueError, r"must have shape \(\?, 3\), not \(3, 2\)"),
        (grid(3, 2).T, ValueError, "must be C-contiguous"),
        (UNALIGNED, ValueError, "is not aligned"),
        (read_only(grid(2, 3)), ValueError, "is read-only, but the function may write to it"),
    ],
)
def test_a_wrong_array_is_named(memrefs, target, error, message):
    with pytest.raises(error, match=rf"argument 1 of 'copy' \(memref<\?x3xf32>\) {message}"):
        memrefs.copy(grid(2, 3), target)


def test_wrong_strides_are_refused(memrefs):
    with pytest.raises(ValueError, match=r"must have strides \(\?, 1\) in elements, not \(4, 2\)"):
        memrefs.double_rows(grid(2, 4)[:, ::2])


def test_a_write_is_found_behind_casts_and_calls(memrefs):
    with pytest.raises(ValueError, match="is read-only"):
        memrefs.double_rows(read_only(grid(2, 2)))


def test_a_returned_view_shares_and_keeps_its_argument(memrefs):
    array = np.arange(4, dtype=np.int32)
    tail = memrefs.tail(array)
    assert np.shares_memory(array, tail)
    del array
    assert tail.tolist() == [1, 2, 3]
    assert not memrefs.tail(read_only(np.zeros(4, np.int32))).flags.writeable


def test_an_unranked_memref_takes_any_rank(memrefs):
    for array in (grid(), grid(2, 3, 4).T):
        rank, same = memrefs.unranked(array)
        assert rank == array.ndim
        assert np.array_equal(same, array)


def test_a_returned_global_is_a_copy(memrefs):
    memrefs["global"]()[0] = 0
    assert memrefs["global"]().tolist() == [4, 5]


def test_an_allocation_returned_twice_lives_as_long_as_either(memrefs):
    first, second = memrefs.fresh(3, 1.5)
    del first
    assert second.tolist() == [3, 3, 3]
    assert memrefs.fresh(0, 1.5)[0].shape == (0,)


# Tensors


@pytest.mark.parametrize(("element", "dtype"), ELEMENTS.items())
def test_a_returned_argument_is_a_copy(tensors, element, dtype):
    given = np.array([1, 0, 1], dtype)
    returned = tensors[f"tensor<?x{element}>"](given)
    assert returned.dtype == dtype
    assert np.array_equal(returned, given)
    assert not np.shares_memory(returned, given)


def test_a_tensor_of_rank_zero_may_be_a_numpy_scalar(tensors):
    assert tensors["tensor<f32>"](np.float32(2)) == np.array(2)


def test_a_tensor_may_have_any_layout_and_is_never_modified(tensors):
    a, b, c = read_only(grid(3, 2).T), grid(3, 8)[::-1, ::2], grid(2, 4)
    assert np.array_equal(tensors.accumulate(a, b, c), a @ b + grid(2, 4))
    assert np.array_equal(c, grid(2, 4))


def test_a_tensor_does_not_change_with_a_memref_on_the_same_array(tensors):
    array = np.array(5, np.float32)
    assert tensors.clear_then_read(array, array) == 5
    assert array == 0


def test_tensor_results_are_independent(tensors):
    first, second = tensors.twice(grid(1, 3))
    first[:] = tensors.constant()[:] = 0
    assert second.tolist() == [[0, 4, 12]]
    assert tensors.constant().tolist() == [1, 2]
    assert tensors.column(grid(2, 3)).tolist() == [1, 4]


def test_threads_may_call_at_once(tensors):
    inputs = [grid(16, 16) + n for n in range(32)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda a: tensors.twice(a)[0], inputs))
    assert all(np.array_equal(r, 2 * a + 2 * a * a) for a, r in zip(inputs, results))


def test_threads_may_be_the_first_to_compile(run):
    script = f"""
import sys, pyopt
from concurrent.futures import ThreadPoolExecutor
sys.setswitchinterval(1e-5)
print(*ThreadPoolExecutor(6).map(lambda _: pyopt.jit({ANSWER!r}).f(), range(6)))"""
    assert run(sys.executable, "-c", script).stdout.split() == ["42"] * 6


# Memory


def test_calls_do_not_grow_the_heap(tensors, memrefs):
    square, count = np.zeros((8, 8), np.float32), 1000
    calls = {
        "temporaries": lambda: tensors.twice(square),
        "loop": lambda: tensors.square_often(square, 3),
        "loop that does not run": lambda: tensors.square_often(square, 0),
        "constant": tensors.constant,
        "slice": lambda: tensors.column(square[:2, :3]),
        "empty": lambda: tensors.twice(square[:0]),
        "unranked": lambda: memrefs.unranked(square),
        "memref": lambda: memrefs.fresh(64, 1.0),
    }
    # The smallest block takes 32 bytes.
    assert [name for name, call in calls.items() if heap_growth(call, count) > 16 * count] == []


def test_tensors_are_freed_whatever_else_their_function_does():
    module = pyopt.jit("""!t = tensor<?xf32> !m = memref<?xf32>
        func.func @switch(%a: !t, %k: i32) -> !t {
          %0 = arith.addf %a, %a : !t
          %1 = arith.mulf %0, %0 : !t
          cf.switch %k : i32, [default: ^end(%0 : !t), 1: ^end(%1 : !t), 2: ^end(%a : !t)]
        ^end(%2: !t):
          return %2 : !t
        }
        func.func @loop(%a: !t, %n: i32) -> !t {
          %c1 = arith.constant 1 : i32
          %twice = arith.addf %a, %a : !t
          cf.br ^test(%n, %twice, %a : i32, !t, !t)
        ^test(%i: i32, %x: !t, %y: !t):
          %is_more = arith.cmpi sge, %i, %c1 : i32
          cf.cond_br %is_more, ^body, ^end
        ^body:
          %sum = arith.addf %x, %y : !t
          %more = arith.addf %sum, %twice : !t
          %j = arith.subi %i, %c1 : i32
          cf.br ^test(%j, %more, %x : i32, !t, !t)
        ^end:
          return %x : !t
        }
        func.func @lend(%a: !t, %m: !m) -> (!t, !m) {
          %0 = arith.addf %a, %a : !t
          %1 = math.absf %0 : !t
          %2 = arith.mulf %0, %1 : !t
          return %2, %m : !t, !m
        }
        func.func @pass_on(%a: !t, %m: !m) -> !m {
          %0:2 = call @lend(%a, %m) : (!t, !m) -> (!t, !m)
          return %0#1 : !m
        }""")
    ones = np.ones(64, np.float32)
    assert [module.switch(ones, k)[0] for k in range(3)] == [2, 4, 1]
    assert [module.loop(ones, n)[0] for n in range(4)] == [2, 5, 9, 16]
    assert np.shares_memory(module.pass_on(ones, ones), ones)
    calls = [lambda k=k: (module.switch(ones, k), module.loop(ones, 2 * k)) for k in range(3)]
    calls.append(lambda: module.pass_on(ones, ones))
    assert max(heap_growth(call, 200) for call in calls) < 200 * 64


def test_a_loop_of_transfers_does_not_grow_the_stack(run):
    source = """
        func.func @count(%m: memref<3x4xi32>, %n: index) {
          %zero = arith.constant 0 : i32
          %ones = arith.constant dense<1> : vector<4x4xi32>
          affine.for %i = 0 to %n {
            %c2 = arith.constant 2 : index
            %row = arith.remui %i, %c2 : index
            %0 = vector.transfer_read %m[%row, %row], %zero : memref<3x4xi32>, vector<4x4xi32>
            %1 = arith.addi %0, %ones : vector<4x4xi32>
            vector.transfer_write %1, %m[%row, %row] : vector<4x4xi32>, memref<3x4xi32>
          }
          return
        }"""
    script = f"""
import numpy, pyopt
counts = numpy.zeros((3, 4), "int32")
pyopt.jit({source!r}, opt_level=0).count(counts, 1_000_000)
print(counts[0, 0], counts[2, 3])"""
    assert run(sys.executable, "-c", script).stdout == "500000 1000000\n"
