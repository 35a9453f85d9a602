"""The built-in runner-utils functions, in the JIT and in objects for both targets."""

import ctypes
import re
import struct
import time
from fractions import Fraction

import pytest

from pyopt.native import Library, Target, emit, run_entry_point


def runtime(*names):
    """A library that holds these runtime functions."""
    declarations = "".join(f"declare void @{name}()\n" for name in names)
    uses = ", ".join(f"ptr @{name}" for name in names)
    library = Library(f"{declarations}@uses = global [{len(names)} x ptr] [{uses}]")

    def call(name, *arguments, result=None):
        words = [ctypes.c_int64(a) if isinstance(a, int) else a for a in arguments]
        return ctypes.CFUNCTYPE(result, *map(type_of, words))(library.address(name))(*words)

    def type_of(word):
        return ctypes.c_void_p if isinstance(word, ctypes.Array) else type(word)

    return call


class MemRef:
    def __init__(self, code, values, sizes, strides, offset=0):
        self.layout = struct.Struct(f"{len(values)}{code}")
        self.data = ctypes.create_string_buffer(self.layout.pack(*values))
        base = ctypes.addressof(self.data)
        fields = [base, base, offset, *sizes, *strides]
        self.descriptor = (ctypes.c_int64 * len(fields))(*fields)
        self.unranked = (ctypes.c_int64 * 2)(len(sizes), ctypes.addressof(self.descriptor))

    def values(self):
        return list(self.layout.unpack_from(self.data))


def without_addresses(text):
    return re.sub(r"base@ = 0x[0-9a-f]+ ", "", text)


EVERY_KIND_OF_OUTPUT = """
@data = global [4 x float] [float 1.0, float 2.5, float 3.0, float 4.0]
@memref = global { ptr, ptr, [5 x i64] }
    { ptr @data, ptr @data, [5 x i64] [i64 0, i64 2, i64 2, i64 1, i64 2] }
@text = constant [3 x i8] c"%s\\00"
@third = global double 0x3FD5555555555555
declare i32 @puts(ptr)
declare void @printOpen()
declare void @printI64(i64)
declare void @printU64(i64)
declare void @printComma()
declare void @printF32(float)
declare void @printF64(double)
declare void @printF16(i16)
declare void @printBF16(i16)
declare void @printClose()
declare void @printString(ptr)
declare void @printNewline()
declare void @printMemrefF32(i64, ptr)
define i32 @main() {
  call void @printOpen()
  call void @printI64(i64 -1)
  call void @printComma()
  call void @printU64(i64 -1)
  call void @printClose()
  call i32 @puts(ptr @text)
  call void @printF32(float 0.5)
  call void @printString(ptr @text)
  call void @printF64(double 1.0e20)
  call void @printComma()
  call void @printF16(i16 15872)
  call void @printComma()
  %third = load double, ptr @third
  %rounded = fptrunc double %third to bfloat
  %bits = bitcast bfloat %rounded to i16
  call void @printBF16(i16 %bits)
  call void @printNewline()
  call void @printMemrefF32(i64 2, ptr @memref)
  ret i32 0
}
"""
EXPECTED_OUTPUT = (
    "( -1, 18446744073709551615 )%s\n0.5%s1e+20, 1.5, 0.333984\n"
    "Unranked Memref rank = 2 offset = 0 sizes = [2, 2] strides = [1, 2] data = \n"
    "[[1,   3], \n [2.5,   4]]\n"
)


def test_output_in_the_jit(capfd):
    run_entry_point(EVERY_KIND_OF_OUTPUT, result="i32")
    assert without_addresses(capfd.readouterr().out) == EXPECTED_OUTPUT + "0\n"


@pytest.mark.parametrize("opt_level", [0, 2])
@pytest.mark.parametrize(("arch", "triple"), [("host", ""), ("aarch64", "aarch64")])
def test_output_of_objects(arch, triple, opt_level, link_and_run, tmp_path):
    twin = EVERY_KIND_OF_OUTPUT.replace("@main", "@twin").replace("= global", "= weak global")
    for name, ir in ("main.o", EVERY_KIND_OF_OUTPUT), ("twin.o", twin.replace("@text", "@text2")):
        (tmp_path / name).write_bytes(emit(ir, "object", Target(triple), opt_level))
    output = link_and_run(tmp_path / "main.o", tmp_path / "twin.o", arch=arch)
    assert without_addresses(output) == EXPECTED_OUTPUT


def test_objects_hold_only_the_functions_that_they_use():
    ir = "declare void @printComma()\ndefine void @f() { call void @printComma() ret void }"
    assembly = emit(ir, "asm", Target()).decode()
    assert re.findall(r"\.type\s+(\S+),@function", assembly) == ["f", "printComma"]


@pytest.mark.parametrize(
    ("element", "memref", "data"),
    [
        ("I8", ("b", [65, 66], [2], [1]), "[A,  B]"),
        ("I16", ("h", [-1, 2], [2], [1]), "[-1,  2]"),
        ("I32", ("i", [5, 6], [], [], 1), "[6]"),
        ("I64", ("q", [1, 2, 3], [3], [-1], 2), "[3,  2,  1]"),
        ("Ind", ("q", [-1], [1], [1]), "[18446744073709551615]"),
        ("F16", ("e", [1.5, float("inf")], [2], [1]), "[1.5,  inf]"),
        ("BF16", ("H", [0x3FC1], [1], [1]), "[1.50781]"),
        ("F32", ("f", [], [2, 0], [0, 1]), "[[], \n []]"),
        ("F64", ("d", [1, 2, 3, 4], [2, 2, 1], [2, 1, 1]), "[[[1], \n  [2]], \n [[3], \n  [4]]]"),
        ("C32", ("f", [1, 2, 3, 4], [2], [1]), "[(1,2),  (3,4)]"),
        ("C64", ("d", [1, 2, 3, 4], [1], [1], 1), "[(3,4)]"),
    ],
)
def test_printing_memrefs(element, memref, data, capfd):
    name = f"_mlir_ciface_printMemref{element}"
    memref = MemRef(*memref)
    runtime(name)(name, memref.unranked)
    assert capfd.readouterr().out.endswith(f"] data = \n{data}\n")


def test_printing_ranked_memrefs_and_shapes(capfd):
    ranked, shape = "_mlir_ciface_printMemref1dI32", "_mlir_ciface_printMemrefShapeI32"
    call = runtime(ranked, shape)
    memref = MemRef("i", [7], [1], [1])
    call(ranked, memref.descriptor)
    call(shape, memref.unranked)
    layout = "Memref rank = 1 offset = 0 sizes = [1] strides = [1]"
    output = without_addresses(capfd.readouterr().out)
    assert output == f"{layout} data = \n[7]\nUnranked {layout}\n"


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        (([2, 3], [3, 1]), ([2, 3], [1, 2]), [1, 4, 2, 5, 3, 6]),
        (([2, 2], [3, 1], 1), ([2, 2], [2, 1], 2), [0, 0, 2, 3, 5, 6]),
        (([], [], 4), ([], [], 1), [0, 5, 0, 0, 0, 0]),
        (([2, 0], [3, 1]), ([2, 0], [3, 1]), [0] * 6),
    ],
)
def test_copying(source, target, expected):
    source, target = MemRef("h", range(1, 7), *source), MemRef("h", [0] * 6, *target)
    runtime("memrefCopy")("memrefCopy", 2, source.unranked, target.unranked)
    assert target.values() == expected


def test_verifying(capfd):
    call = runtime("_mlir_ciface_verifyMemRefF32", "verifyMemRefI32")

    def verify(actual, expected):
        memrefs = [MemRef("f", values, [len(values)], [1]) for values in (actual, expected)]
        arguments = [memref.unranked for memref in memrefs]
        return call("_mlir_ciface_verifyMemRefF32", *arguments, result=ctypes.c_int64)

    infinity = float("inf")
    assert verify([1.0000001, 2, infinity], [1, 2.5, infinity]) == 2
    assert capfd.readouterr().err == "2 != 2.5 offset = 1\ninf != inf offset = 2\n"

    zeros, ones = (MemRef("i", [n] * 12, [3, 4], [4, 1]) for n in (0, 1))
    assert (
        call("verifyMemRefI32", 2, zeros.descriptor, ones.descriptor, result=ctypes.c_int64) == 12
    )
    assert capfd.readouterr().err.count("\n") == 10

    assert verify([1], [1, 2]) == -1


@pytest.mark.parametrize(("element", "code"), [("I64", "q"), ("F32", "f"), ("F64", "d")])
def test_sorting(element, code):
    name = f"_mlir_ciface_stdSort{element}"
    memref = MemRef(code, [9, 3, -1, 2, 0], [4], [1], 1)
    runtime(name)(name, 3, memref.descriptor)
    assert memref.values() == [9, -1, 2, 3, 0]


def test_random_numbers():
    call = runtime("rtsrand", "rtrand", "rtdrand", "_mlir_ciface_shuffle")
    generator = call("rtsrand", 5489, result=ctypes.c_int64)
    draws = [call("rtrand", generator, 2**32 - 1, result=ctypes.c_uint64) for _ in range(10_000)]
    assert draws[-1] == 4123659995  # the check value of MT19937 in the C++ standard
    assert {call("rtrand", generator, 2, result=ctypes.c_uint64) for _ in range(99)} == {0, 1, 2}

    memref = MemRef("q", [0] * 50, [50], [1])
    call("_mlir_ciface_shuffle", memref.descriptor, generator)
    assert memref.values() != sorted(memref.values()) == list(range(50))
    call("rtdrand", generator)


def test_clocks_and_allocation(capfd):
    call = runtime(
        "rtclock", "_mlir_ciface_nanoTime", "printFlops", "mlirAlignedAlloc", "mlirAlignedFree"
    )
    before = time.time_ns()
    assert before <= call("_mlir_ciface_nanoTime", result=ctypes.c_int64) <= time.time_ns()
    assert before / 1e9 - 1 <= call("rtclock", result=ctypes.c_double) <= time.time() + 1

    call("printFlops", ctypes.c_double(1.5e9))
    assert capfd.readouterr().err == "1.500000 GFLOPS\n"

    memory = call("mlirAlignedAlloc", 4096, 10, result=ctypes.c_int64)
    assert memory and memory % 4096 == 0
    call("mlirAlignedFree", memory)


def test_doubles_are_rounded_to_bfloat_once():
    library = Library("""
    define i16 @round(double %value) {
      %rounded = call bfloat @__truncdfbf2(double %value)
      %bits = bitcast bfloat %rounded to i16
      ret i16 %bits
    }
    declare bfloat @__truncdfbf2(double)""")
    to_bfloat = ctypes.CFUNCTYPE(ctypes.c_uint16, ctypes.c_double)(library.address("round"))
    one, sign = 0x3F80, 0x8000
    for halves in range(1, 256):
        for nudge in (-(2**-40), 0, 2**-40):
            value = 1 + halves / 256 + nudge
            expected = one + round((Fraction(value) - 1) * 128)
            assert (to_bfloat(value), to_bfloat(-value)) == (expected, sign | expected)
    assert to_bfloat(1e300) == 0x7F80
    assert to_bfloat(float("nan")) == 0x7FC0
