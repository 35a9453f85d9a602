"""Tests of shapes, and code that relies on them."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, operand, region, result, results, variadic
from pyopt.define.types import any_type, i1
from pyopt.dialects.shape.types import any_shape, witness
from pyopt.hints import Sequence
from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import (
    COMMUTATIVE,
    CONSTANT,
    PURE,
    RECURSIVE_EFFECTS,
    RETURN_LIKE,
    TERMINATOR,
    Attribute,
    Region,
    Value,
)


class ShapeTest(Op, traits=COMMUTATIVE):
    """Asks or demands something of some shapes."""

    shapes: Sequence[Value] = variadic(any_shape)
    syntax = "$shapes attr-dict `:` type($shapes)"


class ShapeEq(ShapeTest, name="shape.shape_eq", traits=PURE):
    """Whether shapes are equal."""

    result: Value = result(i1)


class IsBroadcastable(ShapeTest, name="shape.is_broadcastable"):
    """Whether shapes can be broadcast to one."""

    result: Value = result(i1)


class CstrEq(ShapeTest, name="shape.cstr_eq"):
    """Demands that shapes are equal."""

    result: Value = result(witness)


class CstrBroadcastable(ShapeTest, name="shape.cstr_broadcastable"):
    """Demands that shapes can be broadcast to one."""

    result: Value = result(witness)

    def verify_types(self) -> None:
        if len(self.shapes) < 2:
            raise self.error("required at least 2 input shapes")


class CstrRequire(Op, name="shape.cstr_require"):
    """Demands that a condition holds."""

    condition: Value = operand(i1, name="pred")
    msg: str = attribute(attrs.string)
    result: Value = result(witness)
    syntax = "$condition `,` $msg attr-dict"


class ConstWitness(Op, name="shape.const_witness", traits=PURE | CONSTANT):
    """A constraint that is known to hold, or not to."""

    passing: bool = attribute(attrs.boolean)
    result: Value = result(witness)
    syntax = "$passing attr-dict"

    def constant_value(self) -> Attribute | None:
        return self.attr("passing")


class AssumingAll(Op, name="shape.assuming_all", traits=PURE | COMMUTATIVE):
    """Joins witnesses."""

    inputs: Sequence[Value] = variadic(witness)
    result: Value = result(witness)
    syntax = "$inputs attr-dict"

    def verify_types(self) -> None:
        if not self.inputs:
            raise self.error("no operands specified")


class Assuming(RegionBranch, name="shape.assuming", traits=RECURSIVE_EFFECTS):
    """Runs its region, which may rely on a constraint."""

    proof: Value = operand(witness, name="witness")
    outputs: Sequence[Value] = results(any_type, name="results")
    body: Region = region(name="doRegion", blocks=1)
    syntax = "$proof (`->` ` ` `(` type($outputs)^ `)`)? $body attr-dict"
    implicit_terminator = "shape.assuming_yield"

    def targets(self, source: Region | None) -> Sequence[Region | None]:
        return [None if source else self.body]


class AssumingYield(Op, name="shape.assuming_yield", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Gives the results of `shape.assuming`."""

    values: Sequence[Value] = variadic(any_type, name="operands", default=())
    syntax = "attr-dict ($values^ `:` type($values))?"
    parents = ("shape.assuming",)
