"""Hooks that look beyond an op's signature, so that none of their answers may be reused."""

from pyopt.extend import F32, I64, IntegerAttr, Op, VectorType, operand, parsers, result, types


class Show(Op, name="impure.show"):
    value = operand(types.i32)
    syntax = "custom<known>($value) attr-dict"


def parse_known(p):
    return p.operand()


def print_known(p, value):
    p.write(f"{p.name_of(value)} /* {value.const} */")


class Lanes(Op, name="impure.lanes"):
    count = operand(types.i32)
    result = result(types.any_type)
    syntax = "$count attr-dict"

    def infer_types(self):
        return [VectorType([self.count.const], F32)]


class Here(Op, name="impure.here"):
    result = result(types.i32)
    syntax = "attr-dict"

    def result_names(self):
        return [f"at{self.block.ops.index(self)}"]


class Ticket(Op, name="impure.ticket"):
    pass


tickets = iter(range(100))


@parsers.on(Ticket)
def parse_ticket(p, cls):
    return cls(attrs={"number": IntegerAttr(next(tickets), I64)})
