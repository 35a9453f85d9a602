"""Large constants, which take their own ways to LLVM IR text, object files and the JIT."""

import gc
import tracemalloc

import numpy as np
import pytest

import pyopt
from pyopt.dialects.llvm.translate import constants, translate

DTYPES = {"f32": "f4", "f64": "f8", "f16": "f2", "bf16": "f2", "i8": "i1", "i64": "i8"}
SHAPES = [(5000,), (40, 30, 1), (3, 4500), (10, 15, 3, 3)]


def dense(array, element):
    return f'dense<"0x{array.tobytes().hex()}">', "x".join([*map(str, array.shape), element])


@pytest.mark.parametrize(("element", "dtype"), DTYPES.items())
def test_the_text_is_that_of_a_small_array(element, dtype, monkeypatch):
    source, random = "", np.random.default_rng(0)
    for index, shape in enumerate(SHAPES):
        array = random.integers(0, 256, (*shape, int(dtype[1])), "u1").view(dtype).reshape(shape)
        array[1], array.flat[:5] = 0, [1, 100, -0.0, 0.5, -3]
        value, type = dense(array, element)
        nested = "".join(f"array<{size} x " for size in shape) + element + ">" * len(shape)
        source += f"llvm.mlir.global @g{index}({value} : tensor<{type}>) : !llvm.{nested}\n"
    quick = translate(pyopt.parse(source))
    monkeypatch.setattr(constants, "_MANY_ELEMENTS", 2**30)
    assert quick == translate(pyopt.parse(source))


WEIGHTS = np.arange(2048, dtype=np.int32)
TABLES = """
memref.global "private" constant @weights : memref<{1}> = {0} {{alignment = 256}}
memref.global @counts : memref<2048xi32> = dense<5>
memref.global "private" constant @blob : memref<2048xi32> = dense_resource<blob>
func.func @look_up(%i: index) -> i32 {{
  %weights = memref.get_global @weights : memref<2048xi32>
  %counts = memref.get_global @counts : memref<2048xi32>
  %blob = memref.get_global @blob : memref<2048xi32>
  %0 = memref.load %weights[%i] : memref<2048xi32>
  %1 = memref.load %counts[%i] : memref<2048xi32>
  %2 = memref.load %blob[%i] : memref<2048xi32>
  %3 = arith.addi %0, %1 : i32
  %4 = arith.addi %2, %3 : i32
  memref.store %4, %counts[%i] : memref<2048xi32>
  return %4 : i32
}}
{{-# dialect_resources: {{ builtin: {{ blob: "0x04000000{2}" }} }} #-}}
""".format(*dense(WEIGHTS, "i32"), (10 * WEIGHTS).tobytes().hex())


def test_the_jit_loads_them():
    look_up = pyopt.jit(TABLES).look_up
    assert [look_up(2047), look_up(100), look_up(100)] == [22522, 1105, 2205]


def test_an_object_holds_them(pytranslate, link_and_run, tmp_path):
    (tmp_path / "main.c").write_text("""
        #include <stdio.h>
        extern int counts[], look_up(long);
        int main(void) { look_up(100); printf("%d %d", counts[100], counts[2047]); }""")
    pytranslate("--mlir-to-object", "-O2", "-o", tmp_path / "k.o", input=TABLES)
    assert link_and_run(tmp_path / "main.c", tmp_path / "k.o") == "1105 5"


def test_they_go_with_their_module():
    def use(seed):
        value, type = dense(np.arange(seed, seed + 2**16, dtype=np.int32), "i32")
        blob = f'blob: "0x04000000{value[9:-2]}"'
        module = pyopt.parse(f"""
            func.func @f() -> (tensor<{type}>, tensor<{type}>) {{
              %0 = arith.constant {value} : tensor<{type}>
              %1 = arith.constant dense_resource<blob> : tensor<{type}>
              return %0, %1 : tensor<{type}>, tensor<{type}>
            }}
            {{-# dialect_resources: {{ builtin: {{ {blob} }} }} #-}}""")
        pyopt.run_pipeline(module, "canonicalize,cse")
        assert str(module)
        return pyopt.jit(module).f

    use(0)
    tracemalloc.start()
    function = use(1)
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 2**17
    assert [result[0] for result in function()] == [1, 1]
