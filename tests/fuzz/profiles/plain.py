"""Scalar programs with only the types and ops that can be written as C."""

from __future__ import annotations

from tests.fuzz import arithmetic
from tests.fuzz.arithmetic import FLOATS, INTEGER_PREDICATES, any_scalar, binary, cast, operand
from tests.fuzz.builder import I1, I64, INDEX, Type, bound, types_of
from tests.fuzz.control import ControlFlow
from tests.fuzz.profile import SCALAR_LOWERING, Profile

FIXED = [Type(f"i{width}") for width in (8, 16, 32, 64)]
INTEGERS = [INDEX, *FIXED]
SUPPORT = """\
func.func private @printI64(i64)
func.func private @printF64(f64)
func.func private @printNewline()
"""
RUNTIME = """\
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
void printI64(int64_t n) { printf("%lld", (long long) n); }
void printF64(double x) { printf("%lg", x); }
void printNewline(void) { puts(""); }
"""


def compute(b):
    x = any_scalar(b, INTEGERS)
    name = b.choose("addi subi muli andi ori xori divsi divui remsi remui shli shrsi shrui")
    if name.startswith(("div", "rem", "sh")):
        b.publish(arithmetic.with_constant(b, name, x, b.between(1, 7)))
    else:
        b.publish(binary(b, name, x, operand(b, x.type)))


def compute_float(b):
    x = any_scalar(b, FLOATS)
    b.publish(binary(b, b.choose("addf subf mulf divf"), x, operand(b, x.type)))


def compare(b):
    x = any_scalar(b, [*INTEGERS, *FLOATS, I1])
    return arithmetic.compare(b, x, None, None if x.type.is_float else b.choose(INTEGER_PREDICATES))


def choose(b):
    x = any_scalar(b, [*INTEGERS, *FLOATS])
    b.publish(arithmetic.select(b, compare(b), x, operand(b, x.type)))


def convert(b):
    x, type = any_scalar(b, INTEGERS), b.choose([*INTEGERS, *FLOATS, I1])
    if INDEX in (x.type, type):
        name = (
            None if type.is_float or type in (x.type, I1) else b.choose("index_cast index_castui")
        )
    elif type.is_float:
        name = b.choose("sitofp uitofp")
    else:
        name = "trunci" if type.width < x.type.width else b.choose("extsi extui")
    if name and type != x.type:
        b.publish(cast(b, name, x, type.element))


def loop(b):
    initial, counter = carried(b), b.value(INDEX)
    arguments, limits = b.values_like(initial), [b.between(-2, 1), b.between(0, 5), b.between(1, 2)]
    header = "scf.for {} = {} to {} step {} ".format(counter, *map(b.index, limits))
    header += f"iter_args({bound(arguments, initial)}) -> ({types_of(initial)})"
    with b.region(header, [counter, *arguments], results=b.values_like(initial)):
        FLOW._yield(b, initial)


def branch(b):
    test, results = compare(b), b.values_like(carried(b))
    with b.region(f"{', '.join(map(str, results))} = scf.if {test} -> ({types_of(results)})"):
        FLOW._yield(b, results)
    with b.region("else"):
        FLOW._yield(b, results)
    b.visible += results


def show(b, value):
    if value.type.is_float:
        is_nan = arithmetic.compare(b, value, value, "uno")
        value = arithmetic.select(b, is_nan, arithmetic.splat(b, value.type, "1.0"), value)
        b.call("printF64", [value if value.type.width == 64 else cast(b, "extf", value, "f64")])
    else:
        name = "index_cast" if value.type == INDEX else "extui"
        b.call("printI64", [value if value.type == I64 else cast(b, name, value, "i64")])
    b.call("printNewline", [])


def carried(b):
    return [any_scalar(b, [*INTEGERS, *FLOATS]) for _ in range(b.between(1, 3))]


FLOW = ControlFlow(carried, lambda b: b.run_steps(STEPS, b.between(1, 3)), operand)
STEPS = {compute: 12, compute_float: 4, choose: 4, convert: 6, loop: 2, branch: 2}


def write_program(b):
    types, kernel = [b.choose([*INTEGERS, *FLOATS]) for _ in range(4)], f"{b.name}_kernel"
    with b.function(kernel, [b.value(type) for type in types]):
        b.run_steps(STEPS, b.between(10, 20))
        for value in [value for value in b.visible if not value.is_used]:
            show(b, value)
        b.line("return")
    for _ in range(2):
        b.call(kernel, [arithmetic.constant(b, type) for type in types])


PASSES = ("cse", "sccp", "loop-invariant-code-motion")
PROFILE = Profile("plain", write_program, (PASSES,), SCALAR_LOWERING, support=SUPPORT)
