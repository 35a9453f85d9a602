"""What a family of generated programs is made of, and how its programs become one module."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass

from tests.fuzz.builder import Builder

# Passes that apply to any program. A pass is an element of a textual pipeline on a module.
GENERAL_PASSES = (
    *("canonicalize",) * 3,
    "canonicalize{top-down=false}",
    "canonicalize{region-simplify=aggressive}",
    "cse",
    "inline",
    "sccp",
    "symbol-dce",
    "loop-invariant-code-motion",
    "control-flow-sink",
    "int-range-optimizations",
    "arith-int-range-narrowing{int-bitwidths-supported=8,16,32}",
    "arith-unsigned-when-equivalent",
    "remove-dead-values",
    "lift-cf-to-scf",
    "loop-invariant-subset-hoisting",
    "symbol-privatize{exclude=main,_mlir_memref_to_llvm_alloc,_mlir_memref_to_llvm_free}",
    "topological-sort",
    "bubble-down-memory-space-casts",
    "composite-fixed-point-pass{pipeline=sccp}",
)

SCALAR_LOWERING = (
    "expand-realloc",
    "expand-strided-metadata",
    "lower-affine",
    "convert-scf-to-cf",
    "arith-expand",
    "convert-math-to-llvm",
    "convert-index-to-llvm",
    "convert-arith-to-llvm",
    "finalize-memref-to-llvm",
    "convert-func-to-llvm",
    "convert-cf-to-llvm",
    "convert-ub-to-llvm",
    "reconcile-unrealized-casts",
)

VECTOR_LOWERING = (
    "func.func(lower-vector-mask,lower-vector-multi-reduction)",
    "convert-vector-to-scf",
    "expand-strided-metadata",
    "lower-affine",
    "convert-vector-to-llvm",
    *SCALAR_LOWERING,
)

PRINTING = """\
func.func private @printI64(i64)
func.func private @printF64(f64)
func.func private @printComma()
func.func private @printNewline()
func.func private @show_i64(%value: i64) attributes {no_inline} {
  call @printI64(%value) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}
func.func private @show_f64(%value: f64) attributes {no_inline} {
  %is_nan = arith.cmpf uno, %value, %value : f64
  %stand_in = arith.constant -12345.0 : f64
  %canonical = arith.select %is_nan, %stand_in, %value : f64
  %bits = arith.bitcast %canonical : f64 to i64
  call @printF64(%canonical) : (f64) -> ()
  call @printComma() : () -> ()
  call @show_i64(%bits) : (i64) -> ()
  return
}
"""


def digest_function(name, type, read):
    """A function that prints a hash of a dynamically shaped 2-D memref or tensor.

    `read` is the op that reads an element.
    """
    if type.is_float:
        to_bits = """%is_nan = arith.cmpf uno, %element, %element : f32
      %one = arith.constant 1.0 : f32
      %number = arith.select %is_nan, %one, %element : f32
      %narrow = arith.bitcast %number : f32 to i32
      %bits = arith.extui %narrow : i32 to i64"""
    else:
        to_bits = "%bits = arith.extui %element : i32 to i64"
    return f"""\
func.func private @{name}(%data: {type}) attributes {{no_inline}} {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %prime = arith.constant 1000003 : i64
  %rows = {type.container}.dim %data, %c0 : {type}
  %columns = {type.container}.dim %data, %c1 : {type}
  %hash = scf.for %i = %c0 to %rows step %c1 iter_args(%outer = %prime) -> i64 {{
    %row = scf.for %j = %c0 to %columns step %c1 iter_args(%inner = %outer) -> i64 {{
      %element = {read} %data[%i, %j] : {type}
      {to_bits}
      %scaled = arith.muli %inner, %prime : i64
      %sum = arith.addi %scaled, %bits : i64
      scf.yield %sum : i64
    }}
    scf.yield %row : i64
  }}
  call @show_i64(%hash) : (i64) -> ()
  return
}}
"""


@dataclass(frozen=True)
class Profile:
    """A family of programs, with the passes that suit it."""

    name: str
    # Writes the body of a program's entry function, which prints the results.
    write_program: Callable[[Builder], None]
    # A random pipeline draws a few passes from each stage in turn; a lone string is always run.
    stages: tuple[tuple[str, ...] | str, ...]
    lowering: tuple[str, ...]
    # For tensors, what comes before the lowering: in place, and with a copy before every write.
    bufferization: tuple[str, ...] = ()
    copying_bufferization: tuple[str, ...] = ()
    # Definitions that all programs of a module share.
    support: str = PRINTING
    # What `main` does after the programs.
    epilogue: str = ""
    # Whether MLIR's results for these programs count as right.
    runs_on_reference: bool = True

    @property
    def cautious_lowering(self):
        """The lowering whose results count as right."""
        return [*self.copying_bufferization, *self.lowering]

    def lowering_after(self, passes):
        """Some passes, followed by what is still needed to reach the llvm dialect."""
        is_bufferized = any("one-shot-bufferize" in text for text in passes)
        return [*passes, *(() if is_bufferized else self.bufferization), *self.lowering]

    def program(self, seed):
        """The functions of one program; its entry is named after the profile and the seed."""
        b = Builder(f"{self.name}{seed}")
        # Inlined into `main`, a program would free its buffers only after the epilogue.
        with b.function(b.name, may_inline=False):
            self.write_program(b)
            b.line("return")
        return "".join(b.functions)

    def module(self, seeds):
        """A module whose `main` runs the programs with these seeds, one after another."""
        calls = "".join(f"  call @{self.name}{seed}() : () -> ()\n" for seed in seeds)
        main = f"func.func @main() {{\n{calls}{self.epilogue}  return\n}}\n"
        return "".join([*map(self.program, seeds), main, self.support])

    def random_passes(self, seed):
        rng = random.Random(f"{self.name} passes {seed}")
        passes = []
        for stage in self.stages:
            passes += [stage] if isinstance(stage, str) else rng.choices(stage, k=rng.randint(1, 4))
        return passes
