"""Supplies all that Hooked.td leaves to C++."""

import pyopt
from pyopt.extend import IntegerType, folds, parsers, printers
from pyopt.tablegen import supply

h = pyopt.load_plugin("Hooked.td")


@supply("!h.grid")
def parse_body(cls, p):
    p.expect("<")
    rows, columns = p.dimension_list(trailing_x=False)
    p.expect(">")
    return cls(rows, columns)


@supply("!h.grid")
def print_body(grid, p):
    p.write(f"<{grid.rows}x{grid.columns}>")


@supply("h")
def parse_doubled(p):
    return p.integer() * 2


@supply("h")
def print_doubled(p, value):
    p.write(str(value // 2))


@supply("h.even")
def verify(op):
    if op.value % 2:
        raise op.error("must be even")


@folds.on("h.even")
def fold_even(op):
    return op.value


@supply("h.widen")
def verify_types(op):
    if op.input.type.width > 32:
        raise op.error("takes a narrow integer")


@supply("h.widen")
def infer_types(op):
    return [IntegerType(op.input.type.width * 2)]


@parsers.on("h.halt")
def parse_halt(p, cls):
    p.expect("now")
    return cls()


@printers.on(h.HaltOp)
def print_halt(p, op):
    p.write(" now")
