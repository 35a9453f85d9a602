"""Programs that pass overlapping windows of one array to linalg, for --optimize to keep right."""

from __future__ import annotations

from tests.fuzz.builder import I32, INDEX, Type, joined, types_of
from tests.fuzz.profile import PRINTING, VECTOR_LOWERING, Profile
from tests.fuzz.profiles.arrays import EXTENT, SUPPORT, new_array, show_and_free

SIDE = 6
WINDOW = Type("i32", "memref", (SIDE, SIDE), layout=(EXTENT, 1, None))
SCRATCH = Type("i32", "memref", (SIDE, SIDE))


def window(b, array):
    offsets = joined(b.index(b.choose([0, 0, 1, SIDE, EXTENT - SIDE])) for _ in range(2))
    text = f"memref.subview {array}[{offsets}][{SIDE}, {SIDE}][1, 1] : {array.type} to {WINDOW}"
    return b.temporary(text, WINDOW)


def structured(b, name, inputs, output, suffix=""):
    operands = f"ins({joined(inputs)} : {types_of(inputs)}) outs({output} : {output.type})"
    b.line(f"linalg.{name} {operands} {suffix}")


def statement(b, buffers):
    output = b.choose(buffers)
    others = [buffer for buffer in buffers if buffer is not output]
    kind = b.choose("add sub mul add copy matmul transpose store")
    if kind == "store":
        value = b.temporary(f"arith.constant {b.between(0, 9)} : i32", I32)
        corner = b.temporary("arith.constant 0 : index", INDEX)
        b.line(f"memref.store {value}, {output}[{corner}, {corner}] : {output.type}")
    elif kind in ("copy", "transpose"):
        structured(b, kind, [b.choose(others)], output, "permutation = [1, 0]" * (kind != "copy"))
    else:
        structured(b, kind, b.random.choices(others if kind == "matmul" else buffers, k=2), output)


def write_program(b):
    arrays = [new_array(b, "i32") for _ in range(2)]
    windows = [window(b, b.choose(arrays)) for _ in range(b.between(2, 3))]
    name, parameters = f"{b.name}_kernel", b.values_like(windows)
    with b.function(name, parameters):
        scratch = b.temporary(f"memref.alloc() : {SCRATCH}", SCRATCH)
        structured(b, "add", b.random.choices(parameters, k=2), scratch)
        for _ in range(b.between(2, 5)):
            statement(b, [*parameters, scratch])
        b.line(f"memref.dealloc {scratch} : {SCRATCH}")
        b.line("return")
    if b.chance(0.5):
        b.call(name, windows)
    else:
        signature = Type(f"({types_of(windows)}) -> ()")
        with b.function(f"{name}_through", passed := [b.value(signature), *b.values_like(windows)]):
            b.line(f"func.call_indirect {passed[0]}({joined(passed[1:])}) : {signature}")
            b.line("return")
        pointer = b.temporary(f"func.constant @{name} : {signature}", signature)
        b.call(f"{name}_through", [pointer, *windows])
    for array in arrays:
        show_and_free(b, array)


PROFILE = Profile(
    "overlaps",
    write_program,
    stages=(("canonicalize", "cse", "symbol-dce"), "optimize"),
    lowering=("convert-linalg-to-loops", *VECTOR_LOWERING),
    support=PRINTING + SUPPORT,
)
