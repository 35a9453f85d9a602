"""`pytranslate --mlir-to-c-header`: C that includes the header calls the object correctly."""

import pytest

KERNELS = """
func.func @scale(%m: memref<?xf32, strided<[?], offset: ?>>, %by: f32) -> f32
    attributes {llvm.emit_c_interface} {
  %c1 = arith.constant 1 : index
  %0 = memref.load %m[%c1] : memref<?xf32, strided<[?], offset: ?>>
  %1 = arith.mulf %0, %by : f32
  return %1 : f32
}
func.func @twice(%t: tensor<2x?xi32>) -> tensor<2x?xi32> {
  %0 = arith.addi %t, %t : tensor<2x?xi32>
  return %0 : tensor<2x?xi32>
}
func.func @mixed(%z: complex<f32>, %u: memref<*xf32>, %n: i8) -> (i8, complex<f32>, index, i1) {
  %0 = complex.mul %z, %z : complex<f32>
  %1 = memref.rank %u : memref<*xf32>
  %true = arith.constant true
  return %n, %0, %1, %true : i8, complex<f32>, index, i1
}
func.func @is_odd(%n: i32) -> i1 {
  %0 = arith.trunci %n : i32 to i1
  return %0 : i1
}
func.func @bare(%m: memref<2xf64>) -> f64 attributes {llvm.bareptr} {
  %c1 = arith.constant 1 : index
  %0 = memref.load %m[%c1] : memref<2xf64>
  return %0 : f64
}
llvm.func @peek(%p: !llvm.ptr) -> i16 {
  %0 = llvm.load %p : !llvm.ptr -> i16
  llvm.return %0 : i16
}
func.func private @hidden() { return }
"""

MAIN = r"""
#include <stdio.h>
#include <stdlib.h>
#include "kernels.h"
#include "kernels.h"

int main(void) {
  float floats[] = {1, 2, 3, 4};
  pyopt_memref_1d_f32 odd = {floats, floats, 1, {2}, {2}};
  printf("%g %g\n", _mlir_ciface_scale(&odd, 10), scale(floats, floats, 0, 2, 2, 10));

  int32_t ints[] = {1, 2, 3, 4};
  pyopt_memref_2d_i32 in = {ints, ints, 0, {2, 2}, {2, 1}}, out;
  _mlir_ciface_twice(&out, &in);
  printf("%d\n", out.aligned[out.strides[0] + 1]);
  free(out.allocated);

  pyopt_memref_unranked any = {1, &odd};
  pyopt_results_i8_complex_f32_index_i1 r;
  _mlir_ciface_mixed(&r, 1, 2, &any, -5);
  printf("%d %g %g %d %d\n", r.result0, r.result1.real, r.result1.imag, (int)r.result2, r.result3);

  double doubles[] = {0.25, 0.5};
  int16_t small = -9;
  printf("%d %d %g %d\n", is_odd(6), is_odd(7), bare(doubles), peek(&small));
}
"""


@pytest.fixture
def build(pytranslate, link_and_run, tmp_path):
    """Returns what `main` prints, the header, and the warnings about it."""

    def build(kernels, main, arch="host"):
        header = pytranslate("--mlir-to-c-header", input=kernels)
        (tmp_path / "kernels.h").write_text(header.stdout)
        (tmp_path / "main.c").write_text(main)
        target = [] if arch == "host" else [f"--mtriple={arch}"]
        pytranslate("--mlir-to-object", *target, "-o", tmp_path / "kernels.o", input=kernels)
        files = [tmp_path / "main.c", tmp_path / "kernels.o"]
        strict = ["-std=c11", "-Wall", "-Wextra", "-Werror"]
        return link_and_run(*strict, *files, arch=arch), header.stdout, header.stderr

    return build


@pytest.mark.parametrize("arch", ["host", "aarch64"])
def test_c_calls_the_object_through_the_header(build, arch):
    printed, header, warnings = build(KERNELS, MAIN, arch)
    assert printed.splitlines() == ["40 30", "8", "-5 -3 4 1 1", "0 1 0.5 -9"]
    assert "hidden" not in header
    assert warnings == ""


def returning(name, number):
    body = f"%0 = arith.constant {number} : i32\n  return %0 : i32"
    return f'func.func @"{name}"() -> i32 {{\n  {body}\n}}\n'


def test_names_that_c_reserves_get_substitutes(build):
    names = ["double", "a.b", "a$b", "int32_t", "INT8_MAX"]
    calls = ["double", "a_b", "a_b_", "int32_t", "INT8_MAX"]
    body = "".join(f'printf("%d", pyopt_function_{name}());' for name in calls)
    main = f'#include <stdio.h>\n#include "kernels.h"\nint main(void) {{ {body} }}'
    assert build("".join(map(returning, names, range(9))), main)[0] == "01234"


def test_hostile_names_stay_in_comments(build):
    names = [r"x\0A#error broken", r"ends\\", "ends??/", "*/ int y; /*", r"q\22); int z(\22", "é"]
    kernels = "".join(returning(name, 1) + returning(f"f{n}", n) for n, name in enumerate(names))
    kernels += "func.func @wide(%v: vector<4xf32>) { return }"
    total = "+".join(f"f{n}()" for n in range(len(names)))
    main = f'#include <stdio.h>\n#include "kernels.h"\nint main(void) {{ printf("%d", {total}); }}'
    printed, header, warnings = build(kernels, main)
    assert printed == "15"
    assert header.isascii()
    assert header.count("// Left out: C cannot spell its name.") == len(names)
    assert "warning: the header leaves this function out: C has no counterpart of" in warnings
