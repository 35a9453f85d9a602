"""One kernel with a masked tail, in the SIMD registers of each target."""

import re

import pytest

from tests import environment

SVE = ["--mtriple=aarch64", "--mattr=+sve"]

# y += a * x, for `count` elements. %step is the number of lanes.
KERNEL = """
func.func @axpy(%a: f32, %x: memref<?xf32>, %y: memref<?xf32>, %count: index)
    attributes {llvm.emit_c_interface} {
  %first = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  STEP
  %factor = vector.broadcast %a : f32 to vector<LANESxf32>
  scf.for %i = %first to %count step %step {
    %left = arith.subi %count, %i : index
    %mask = vector.create_mask %left : vector<LANESxi1>
    %xs = vector.transfer_read %x[%i], %zero, %mask : memref<?xf32>, vector<LANESxf32>
    %ys = vector.transfer_read %y[%i], %zero, %mask : memref<?xf32>, vector<LANESxf32>
    %sums = vector.fma %factor, %xs, %ys : vector<LANESxf32>
    vector.transfer_write %sums, %y[%i], %mask : vector<LANESxf32>, memref<?xf32>
  }
  return
}
"""
SCALABLE = KERNEL.replace("LANES", "[4]").replace(
    "STEP",
    """%four = arith.constant 4 : index
  %scale = vector.vscale
  %step = arith.muli %scale, %four : index""",
)
FIXED = KERNEL.replace("LANES", "8").replace("STEP", "%step = arith.constant 8 : index")

# The memrefs are longer than any count, so only the mask keeps the kernel from the rest.
DRIVER = """
#include <stdint.h>
#include <stdio.h>

enum { SIZE = 200 };
struct memref { float *allocated, *aligned; int64_t offset, size, stride; };
void _mlir_ciface_axpy(float a, struct memref *x, struct memref *y, int64_t count);

int main(void) {
  float xs[SIZE], ys[SIZE];
  struct memref x = {xs, xs, 0, SIZE, 1}, y = {ys, ys, 0, SIZE, 1};
  int right = 0;
  for (int count = 0; count <= 100; count++) {
    for (int i = 0; i < SIZE; i++) xs[i] = i + 1, ys[i] = 1000 - i;
    _mlir_ciface_axpy(3, &x, &y, count);
    int wrong = 0;
    for (int i = 0; i < SIZE; i++) wrong += ys[i] != 1000 - i + (i < count ? 3 * (i + 1) : 0);
    right += !wrong;
  }
  uint64_t bytes;
  __asm__(".arch_extension sve\\n cntb %0" : "=r"(bytes));
  printf("%d lengths right at %d bits", right, (int)bytes * 8);
}
"""


@pytest.fixture(scope="module")
def scalable(pyopt):
    return pyopt("--lower-to-llvm", input=SCALABLE).stdout


def test_one_sve_object_is_right_at_every_vector_length(
    scalable, pytranslate, run, require_tool, tmp_path
):
    require_tool(environment.QEMU)
    kernel, driver, program = tmp_path / "kernel.o", tmp_path / "driver.c", tmp_path / "program"
    pytranslate("--mlir-to-object", *SVE, "-O2", "-o", kernel, input=scalable)
    driver.write_text(DRIVER)
    run(require_tool(environment.AARCH64_CC), "-static", driver, kernel, "-o", program)
    for bits in (128, 256, 512, 1024, 2048):
        printed = run(*environment.qemu_command(bits), program).stdout
        assert printed == f"101 lengths right at {bits} bits"


def test_sve_uses_z_registers(scalable, pytranslate):
    assembly = pytranslate("--mlir-to-asm", *SVE, input=scalable).stdout
    assert re.search(r"\bfm(la|ad)\s+z\d+\.s", assembly)
    assert re.search(r"\bst1w\s+\{ z\d+\.s \}, p\d", assembly)


@pytest.mark.parametrize(
    ("target", "patterns"),
    [
        (["--mtriple=aarch64"], [r"\bfmla\s+v\d+\.4s", r"\b(ldr|ldp)\s+q\d"]),
        (["--mtriple=x86_64", "--mattr=+avx2,+fma"], [r"\bvfmadd\d+ps\s.*%ymm\d"]),
    ],
    ids=["neon", "avx2"],
)
def test_fixed_vectors_use_the_widest_registers(target, patterns, pyopt, pytranslate):
    lowered = pyopt("--lower-to-llvm", input=FIXED).stdout
    assembly = pytranslate("--mlir-to-asm", *target, input=lowered).stdout
    assert all(re.search(pattern, assembly) for pattern in patterns), assembly


@pytest.mark.parametrize("triple", ["x86_64", "aarch64"])
def test_scalable_vectors_are_refused_without_sve(triple, scalable, pytranslate):
    complaint = pytranslate("--mlir-to-asm", f"--mtriple={triple}", input=scalable, status=1).stderr
    assert "--mtriple=aarch64 --mattr=+sve" in complaint


TRANSPOSITION = """
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %rows = memref.get_global @rows : memref<2x6xi32>
  %columns = memref.alloca() : memref<6x2xi32>
  linalg.fill ins(%pad : i32) outs(%columns : memref<6x2xi32>)
  %read = vector.transfer_read %rows[%c0, %c0], %pad : memref<2x6xi32>, vector<2x[4]xi32>
  %turned = vector.transpose %read, [1, 0] : vector<2x[4]xi32> to vector<[4]x2xi32>
  vector.transfer_write %turned, %columns[%c0, %c0] : vector<[4]x2xi32>, memref<6x2xi32>
  %a = affine.load %columns[1, 1] : memref<6x2xi32>
  %b = affine.load %columns[5, 0] : memref<6x2xi32>
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}
memref.global "private" constant @rows : memref<2x6xi32> =
  dense<[[1, 2, 3, 4, 5, 6], [10, 20, 30, 40, 50, 60]]>
"""


def test_a_scalable_transposition_is_written_by_columns(
    pyopt, pytranslate, run, require_tool, tmp_path
):
    require_tool(environment.QEMU)
    flags = ["--convert-vector-to-scf=lower-scalable full-unroll", "--lower-to-llvm"]
    lowered = pyopt(*flags, input=TRANSPOSITION).stdout
    code, program = tmp_path / "main.o", tmp_path / "program"
    pytranslate("--mlir-to-object", *SVE, "-o", code, input=lowered)
    run(require_tool(environment.AARCH64_CC), "-static", code, "-o", program)
    for bits, total in ((128, 20 - 1), (512, 20 + 6)):  # four lanes stop short of the last column
        run(*environment.qemu_command(bits), program, status=total)
