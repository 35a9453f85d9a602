"""Declaring ops, types and attributes. Constraints are in the modules `types` and `attrs`."""

from pyopt.define.fields import (
    attribute,
    flag,
    grouped,
    operand,
    optional,
    optional_attribute,
    optional_result,
    region,
    regions,
    result,
    results,
    successor,
    successors,
    variadic,
)
from pyopt.define.op import Op
from pyopt.ir.constraints import AttrConstraint, Derived, Same, TypeConstraint

__all__ = [
    "AttrConstraint",
    "Derived",
    "Op",
    "Same",
    "TypeConstraint",
    "attribute",
    "flag",
    "grouped",
    "operand",
    "optional",
    "optional_attribute",
    "optional_result",
    "region",
    "regions",
    "result",
    "results",
    "successor",
    "successors",
    "variadic",
]
