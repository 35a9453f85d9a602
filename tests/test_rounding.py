"""Conversions between floats, and arithmetic, round rightly in every rounding mode."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import pyopt
from pyopt.ir import FloatType
from pyopt.ir.floats import Float

SMALL_FLOATS = (
    *("f8E5M2", "f8E4M3", "f8E3M4", "f8E4M3FN", "f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ"),
    *("f8E8M0FNU", "f8E5M3FNU", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN"),
)
MODES = ("to_nearest_even", "to_nearest_away", "toward_zero", "upward", "downward")


def conversion(name, op, source, target, mode=""):
    """A function that converts bit patterns in place. Each is in the low end of 128 bits."""
    wide, narrow = (f"i{FloatType(type).width}" for type in (source, target))
    read = f"arith.trunci %0 : i128 to {wide}" if wide != "i128" else "arith.ori %0, %0 : i128"
    return f"""func.func @{name}(%bytes: memref<?xi8>, %count: index) {{
      %start = arith.constant 0 : index
      %data = memref.view %bytes[%start][%count] : memref<?xi8> to memref<?xi128>
      affine.for %i = 0 to %count {{
        %0 = memref.load %data[%i] : memref<?xi128>
        %1 = {read}
        %2 = arith.bitcast %1 : {wide} to {source}
        %3 = arith.{op} %2 {mode} : {source} to {target}
        %4 = arith.bitcast %3 : {target} to {narrow}
        %5 = arith.extui %4 : {narrow} to i128
        memref.store %5, %data[%i] : memref<?xi128>
      }}
      return
    }}"""


def check(function, numbers, target, mode="to_nearest_even"):
    data = np.frombuffer(b"".join(x.bits.to_bytes(16, "little") for x in numbers), np.int8).copy()
    function(data, len(numbers))
    for number, row in zip(numbers, data.reshape(-1, 16)):
        actual = Float(target, int.from_bytes(row.tobytes(), "little"))
        expected = number.convert(target, mode)[0]
        assert actual == expected or (actual.is_nan and expected.is_nan), (number, mode)


def hard_cases(wide, narrow):
    """Numbers of the narrow format, the ties between them, their neighbours, and the extremes."""
    one, largest = narrow.from_int(1).bits, narrow.largest_bits()
    patterns = range(largest + 1) if narrow.width <= 8 else (0, 1, 2, one, one + 1, largest)
    middles = [wide.from_int(2).bits, wide.zero_bits() + 1, wide.largest_bits()]
    for bits in patterns:
        significand, exponent = narrow.decode(bits)
        middles += [wide.encode(False, 2 * significand + up, exponent - 1)[0] for up in (0, 1)]
    near = {bits + step for bits in middles for step in (-1, 0, 1)} - {-1}
    numbers = [Float(wide, bits) for bits in sorted(near)]
    numbers = [x for x in numbers if not x.is_nan] + [wide.infinity()]
    numbers += [wide.nan()] * narrow.has_nan
    return numbers + [-x for x in numbers]


@pytest.mark.parametrize(
    ("source", "target", "modes", "passes"),
    [
        *[("f64", name, MODES[:1], "") for name in SMALL_FLOATS],
        *[("f32", name, MODES, "") for name in ("f8E5M2", "f8E4M3FNUZ", "f8E8M0FNU")],
        *[("f32", "f16", MODES, ""), ("f32", "bf16", MODES, ""), ("f64", "f32", MODES, "")],
        *[("f80", "f64", MODES, ""), ("f128", "f80", MODES, ""), ("f64", "f16", MODES[:1], "")],
        ("f64", "bf16", ("", *MODES), ""),
        ("f64", "f4E2M1FN", ("", "upward"), "arith-expand{include-f4e2m1}"),
        ("f32", "f8E8M0FNU", ("", "upward"), "arith-expand{include-f8e8m0}"),
        ("f32", "bf16", ("", "downward"), "arith-expand{include-bf16}"),
    ],
)
def test_conversions_run_as_they_fold(source, target, modes, passes):
    functions = [conversion(f"round_{mode}", "truncf", source, target, mode) for mode in modes]
    if target in SMALL_FLOATS:
        functions.append(conversion("extend", "extf", target, "f64"))
    module = pyopt.parse("\n".join(functions))
    if passes:
        pyopt.run_pipeline(module, passes)
    compiled = pyopt.jit(module, opt_level=0)
    wide, narrow = FloatType(source).format, FloatType(target).format
    for mode in modes:
        check(compiled[f"round_{mode}"], hard_cases(wide, narrow), narrow, mode or MODES[0])
    if target in SMALL_FLOATS:
        every = [Float(narrow, bits) for bits in range(1 << narrow.width)]
        check(compiled.extend, every, FloatType("f64").format)


def test_arguments_are_rounded_once():
    compiled = pyopt.jit(
        """func.func @brain(%x: bf16) -> bf16 { return %x : bf16 }
        func.func @single(%x: f32) -> f32 { return %x : f32 }""",
        opt_level=0,
    )
    assert compiled.brain(1 + 2**-8 + 2**-30) == 1 + 2**-7
    assert compiled.brain(1 + 2**-8) == 1
    assert compiled.single(2**60 + 2**36 + 1) == 2**60 + 2**37
    assert compiled.single(-1e300) == compiled.single(-(10**400)) == -np.inf


ARITHMETIC = {
    "arith.addf": lambda x, y, z: x + y,
    "arith.subf": lambda x, y, z: x - y,
    "arith.mulf": lambda x, y, z: x * y,
    "arith.divf": lambda x, y, z: x / y,
    "math.fma": lambda x, y, z: x * y + z,
}


def exactly_rounded(number, format, mode):
    """The lowest bit of the scaled quotient stands for its remainder."""
    quotient, remainder = divmod(abs(number.numerator) << 4000, number.denominator)
    return float(
        Float(format, format.encode(number < 0, quotient | bool(remainder), -4000, mode)[0])
    )


@pytest.mark.parametrize("type", ["f32", "f64"])
def test_arithmetic_in_each_rounding_mode(type):
    functions = {
        f"{op.partition('.')[2]}_{mode}": (op, mode) for op in ARITHMETIC for mode in MODES[1:]
    }
    source = [
        f"""func.func @{name}(%x: {type}, %y: {type}, %z: {type}) -> {type} {{
          %0 = {op} %x, %y{", %z" * (op == "math.fma")} {mode} : {type}
          return %0 : {type}
        }}"""
        for name, (op, mode) in functions.items()
    ]
    compiled, format = pyopt.jit("\n".join(source), opt_level=0), FloatType(type).format
    tiny, huge, half_unit = (
        float(format.smallest()),
        float(format.largest()),
        2.0**-format.precision,
    )
    numbers = [1.0, -3.0, half_unit, 1 + 2 * half_unit, tiny, -tiny, huge]
    for name, (op, mode) in functions.items():
        for operands in product(numbers, numbers, [tiny, -1.0]):
            if exact := ARITHMETIC[op](*map(Fraction, operands)):
                assert compiled[name](*operands) == exactly_rounded(exact, format, mode), operands
    assert np.signbit(
        [compiled.subf_downward(1, 1, 0), compiled.subf_upward(1, 1, 0)]
    ).tolist() == [1, 0]
    assert compiled.addf_downward(np.inf, 1, 0) == np.inf
