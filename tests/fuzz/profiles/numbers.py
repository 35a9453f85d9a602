"""Straight-line programs of wide integers, narrow floats and complex numbers.

The passes that emulate such numbers take no control flow and no integer of an odd width, so these
programs have neither. MLIR gets many of their results wrong.
"""

from __future__ import annotations

from tests.fuzz import arithmetic
from tests.fuzz.arithmetic import binary, cast, operand, show_scalar, splat, unary, with_constant
from tests.fuzz.builder import F32, F64, I1, I32, I64, Type, joined
from tests.fuzz.profile import Profile

I128 = Type("i128")
NARROW_FLOATS = {"f16": 16, "bf16": 16, "f8E4M3FN": 8, "f8E5M2": 8, "f8E8M0FNU": 8, "f4E2M1FN": 4}
PARTS = "0.0 0.0 -0.0 -0.0 1.0 1.0 -2.5"


def wide(b):
    if b.chance(0.6) and (value := b.find(lambda type: type == I128)):
        return value
    high, low = (cast(b, b.choose("extsi extui"), operand(b, I64), "i128") for _ in range(2))
    return binary(b, "xori", with_constant(b, "shli", high, 64), low)


def compute_wide(b):
    x, y, kind = wide(b), wide(b), b.choose("total total shift select")
    if kind == "shift":
        count = with_constant(b, "andi", y, b.choose([127, 127, 64, 1]))
        b.publish(binary(b, b.choose("shli shrui shrsi"), x, count))
    elif kind == "select":
        b.publish(arithmetic.select(b, arithmetic.compare(b, x, y), x, y))
    else:
        b.publish(binary(b, b.choose(arithmetic.TOTAL_INTEGER_OPS), x, y))


def convert_wide(b):
    b.publish(cast(b, b.choose("sitofp uitofp"), wide(b), "f64"))
    x = cast(b, "sitofp", operand(b, I64), "f64")
    b.publish(cast(b, "fptosi", with_constant(b, "mulf", x, "1.0e9"), "i128"))


def store_wide(b):
    cell = b.temporary("memref.alloca() : memref<i128>", Type("i128", "memref"))
    b.line(f"memref.store {wide(b)}, {cell}[] : memref<i128>")
    b.op(f"memref.load {cell}[] : memref<i128>", I128)


def compute_narrow(b):
    """One op at a time, since emulation may skip the rounding between two."""
    name = b.choose(list(NARROW_FLOATS))
    x, y = (arithmetic.truncate(b, arithmetic.without_nan(b, operand(b, F32)), name) for _ in "xy")
    if b.chance(0.5):
        x = binary(b, b.choose("addf mulf maximumf"), x, y)
    elif name.endswith("16"):
        x = unary(b, f"math.{b.choose('sqrt ceil roundeven')}", x)
    width = NARROW_FLOATS[name]
    bits = cast(b, "bitcast", x, f"i{width}")
    is_nan = b.temporary(f"arith.cmpf uno, {x}, {x} : {name}", I1)
    b.publish(cast(b, "extui", arithmetic.select(b, is_nan, splat(b, bits.type, 1), bits), "i64"))


def compute_exactly(b):
    """Math ops whose expansions round no differently."""
    x, kind = operand(b, b.choose([F32, F64])), b.choose("round round clamp bits power waves")
    if kind == "round":
        b.publish(unary(b, f"math.{b.choose('ceil round roundeven')}", x))
    elif kind == "clamp":
        low, high = splat(b, x.type, -1.5), splat(b, x.type, 2.0)
        b.op(f"math.clampf {x} to [{low}, {high}] : {x.type}", x.type)
    elif kind == "bits":
        bits = arithmetic.convert(b, operand(b, I64), b.choose("i7 i24 i32"))
        b.publish(cast(b, "extui", unary(b, "math.ctlz", bits), "i64"))
    elif kind == "power":
        count = with_constant(b, "andi", operand(b, I32), 15)
        b.op(f"math.ipowi {operand(b, I32)}, {count} : i32", I32)
        b.op(f"math.fpowi {x}, {splat(b, I32, b.between(-1, 2))} : {x.type}, i32", x.type)
    else:
        angle = operand(b, F64)
        for name in "sin", "cos":
            b.publish(unary(b, f"math.{name}", angle))


def fuse(b):
    """Doubling is exact, so fusing it with a sum changes nothing."""
    x, two = cast(b, "sitofp", operand(b, I32), "f64"), splat(b, F64, 2.0)
    product = b.temporary(f"arith.mulf {x}, {two} fastmath<contract> : f64", F64)
    b.op(f"arith.addf {operand(b, F64)}, {product} fastmath<contract> : f64", F64)


def round_otherwise(b):
    x, mode = operand(b, b.choose([F32, F64])), b.choose(arithmetic.ROUNDING_MODES)
    name = b.choose("addf subf mulf divf")
    b.op(f"arith.{name} {x}, {operand(b, x.type, constants=0.5)} {mode} : {x.type}", x.type)


def compute_complex(b):
    type = Type("complex<f64>")
    parts = [operand(b, F64, constants=0.5) for _ in range(2)]
    z = b.temporary(f"complex.create {joined(parts)} : {type}", type)
    w = b.temporary(f"complex.constant [{b.choose(PARTS)}, {b.choose(PARTS)}] : {type}", type)
    z = b.temporary(f"complex.{b.choose('add sub mul div')} {z}, {w} : {type}", type)
    z = b.temporary(f"complex.{b.choose('neg conj')} {z} : {type}", type)
    for part in "re", "im":
        b.op(f"complex.{part} {z} : {type}", F64)


STEPS = {
    **{compute_wide: 6, convert_wide: 1, store_wide: 1, compute_narrow: 4},
    **{compute_exactly: 5, fuse: 1, round_otherwise: 2, compute_complex: 3},
}


def write_program(b):
    types = [I32, I64, I64, F32, F32, F64, F64]
    kernel = f"{b.name}_kernel"
    with b.function(kernel, [b.value(type) for type in types], may_inline=False):
        b.run_steps(STEPS, b.between(6, 12))
        for value in b.visible[len(types) :]:
            show_scalar(b, value)
        b.line("return")
    for _ in range(2):
        b.call(kernel, [arithmetic.constant(b, type) for type in types])


PASSES = (
    *("canonicalize", "cse", "sccp", "arith-expand{include-bf16 include-f4e2m1}"),
    *("arith-emulate-unsupported-floats{source-types=bf16,f16,f8E5M2}", "math-expand-ops"),
    *("math-extend-to-supported-types", "math-sincos-fusion", "math-uplift-to-fma"),
    *("convert-math-to-funcs{convert-ctlz}", "convert-complex-to-standard"),
    *("convert-complex-to-libm", "test-math-polynomial-approximation"),
)
# The first takes no wide integers in memrefs, which mem2reg removes.
EMULATIONS = (
    "mem2reg,arith-emulate-wide-int{widest-int-supported=64}",
    "memref-emulate-wide-int{widest-int-supported=64}",
    "cse",
)

PROFILE = Profile(
    "numbers",
    write_program,
    stages=(PASSES, EMULATIONS, PASSES),
    lowering=("lower-to-llvm",),
    runs_on_reference=False,
)
