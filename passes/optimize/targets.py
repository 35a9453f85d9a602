"""The machines that `--optimize` tunes for, and the options that choose one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache

from pyopt.dialects import scf
from pyopt.ir import F32, F64, Operation, Type, VectorType
from pyopt.machine.errors import NativeError
from pyopt.pipeline import Pass, UsageError, option

KIB = 1024
_MOST_THREADS = 256  # their tasks are on the stack


@dataclass(frozen=True)
class ByteDot:
    """An instruction that adds four products of bytes to each lane. The second factor is signed."""

    intrinsic: str
    is_signed: bool


@dataclass(frozen=True)
class Target:
    """What decides the shapes of tiles and vectors. The caches are a modest core's, in bytes."""

    name: str
    registers: int
    vector_bits: int  # the least, if vectors are scalable
    l1: int
    l2: int
    has_fma: bool = True
    is_scalable: bool = False
    has_pair_dot: bool = True  # pmaddwd
    byte_dot: ByteDot | None = None
    tile_elements: tuple[Type, ...] = ()  # of which SME sums outer products

    def lanes(self, element: Type) -> int:
        """How many elements fill a register; to be multiplied by vscale if that is scalable."""
        return max(self.vector_bits // max(element.width, 8), 1)

    def vector(self, element: Type, lanes: int | None = None) -> VectorType:
        """The type of a register full of `element`, or of `lanes` of them."""
        return VectorType([lanes or self.lanes(element)], element, [self.is_scalable])


SSE2 = Target("SSE2", 16, 128, 32 * KIB, 256 * KIB, has_fma=False)
AVX2 = Target("AVX2", 16, 256, 32 * KIB, 512 * KIB)
AVX512 = Target("AVX-512", 32, 512, 32 * KIB, 1024 * KIB)
NEON = Target("NEON", 32, 128, 64 * KIB, 512 * KIB, has_pair_dot=False)
SVE = replace(NEON, name="SVE", is_scalable=True)

# What LLVM makes of this shows the width of the registers, and whether there is a dot product.
_PROBE = """
define i32 @probe(ptr %p, ptr %q) {{
  %x = load <16 x float>, ptr %p
  %twice = fadd <16 x float> %x, %x
  store <16 x float> %twice, ptr %p
  %a = load <16 x i8>, ptr %p
  %b = load <16 x i8>, ptr %q
  %lhs = {extend} <16 x i8> %a to <16 x i32>
  %rhs = sext <16 x i8> %b to <16 x i32>
  %products = mul <16 x i32> %lhs, %rhs
  %sum = call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %products)
  ret i32 %sum
}}
"""


@cache
def find_target(triple: str, cpu: str, features: str) -> Target:
    """The row for a machine. LLVM is asked, since a CPU or one feature may imply others."""
    from llvmlite import binding as llvm

    from pyopt.machine.target import Target as Machine

    try:
        machine = Machine(triple, cpu, features)
    except NativeError as error:
        raise UsageError(str(error)) from None
    is_arm = machine.architecture == "aarch64"
    probe = llvm.parse_assembly(_PROBE.format(extend="sext" if is_arm else "zext"))
    assembly = machine.machine(2).emit_assembly(probe)
    if is_arm:
        row = SVE if machine.has_scalable_vectors() else NEON
        if machine.has_outer_products():
            row = replace(
                row, tile_elements=(F32, F64) if machine.has_outer_products(64) else (F32,)
            )
        name, dot = "sdot\tv", ByteDot("llvm.aarch64.neon.sdot", is_signed=True)
    else:
        row = AVX512 if "%zmm" in assembly else AVX2 if "%ymm" in assembly else SSE2
        name, dot = "vpdpbusd", ByteDot(f"llvm.x86.avx512.vpdpbusd.{row.vector_bits}", False)
    return replace(row, byte_dot=dot) if name in assembly else row


class TargetedPass(Pass):
    """A pass whose output is tuned for one machine."""

    cpu: str | None = option(
        default=None, help="The CPU to tune for: native, or with a triple its baseline, by default."
    )
    triple: str | None = option(default=None, help="The architecture, as for --mtriple.")
    features: str | None = option(default=None, help="Features to add or drop: +sve,-avx512f.")
    threads: int = option(default=1, minimum=1, help="How many threads may share the work.")

    def configure(self, text: str) -> None:
        super().configure(text)
        if self.cpu or self.triple or self.features:
            _ = self.target  # a wrong name is a usage error, so it must show before the run

    @property
    def most_threads(self) -> int:
        return min(self.threads, _MOST_THREADS)

    def threads_for(self, op: Operation) -> int:
        """One, if `op` is in a loop that the threads share already."""
        return 1 if op.enclosing(scf.ParallelLoop) else self.most_threads

    @property
    def target(self) -> Target:
        default_cpu = "" if self.triple else "native"
        cpu = default_cpu if self.cpu is None else self.cpu
        return find_target(self.triple or "", cpu, self.features or "")
