"""Control flow, calls, tuples, and the ops that need more than this program."""

from __future__ import annotations

from pyopt.define import (
    Op,
    attribute,
    attrs,
    operand,
    optional_attribute,
    region,
    regions,
    result,
    results,
    variadic,
)
from pyopt.define.types import any_type
from pyopt.dialects.stablehlo.ops.base import SIGNATURE, Checked, integers, numbers
from pyopt.dialects.stablehlo.ops.reductions import TRUTH
from pyopt.hints import Sequence
from pyopt.interfaces.functions import Function
from pyopt.ir import (
    I32,
    PURE,
    RECURSIVE_EFFECTS,
    TERMINATOR,
    Attribute,
    Region,
    SymbolTables,
    TensorType,
    TupleType,
    Value,
)


class Return(Op, name="stablehlo.return", traits=PURE | TERMINATOR):
    """Gives the results of a region."""

    values: Sequence[Value] = variadic(any_type, name="results")
    syntax = "$values attr-dict (`:` type($values)^)?"


class While(Checked, name="stablehlo.while", traits=RECURSIVE_EFFECTS):
    """Repeats `body` on the carried values for as long as `cond` holds of them."""

    inits: Sequence[Value] = variadic(any_type, name="operand")
    cond: Region = region(blocks=1)
    body: Region = region(blocks=1)
    outputs: Sequence[Value] = results(any_type)

    def verify_regions(self) -> None:
        self.require_types(self.types, self.operand_types, "results")
        self.require_region(self.cond, self.types, [TRUTH])
        self.require_region(self.body, self.types, self.types)

    def argument_names(self, region: Region) -> Sequence[str]:
        return ["iterArg"] * len(region.arguments)


class Choice(Checked, traits=RECURSIVE_EFFECTS):
    outputs: Sequence[Value] = results(any_type)

    def verify_regions(self) -> None:
        self.require(self.regions, "a branch")
        for branch in self.regions:
            self.require_region(branch, [], self.types)


class If(Choice, name="stablehlo.if"):
    """Runs one of two regions."""

    pred: Value = operand(numbers)
    true_branch: Region = region(blocks=1)
    false_branch: Region = region(blocks=1)

    def verify_types(self) -> None:
        self.require_types(self.operand_types, [TRUTH], "a condition")


class Case(Choice, name="stablehlo.case"):
    """Runs the region that an index names, or the last if it names none."""

    index: Value = operand(integers)
    branches: Sequence[Region] = regions(blocks=1)

    def verify_types(self) -> None:
        self.require_types(self.operand_types, [TensorType([], I32)], "an index")


class Variadic(Checked):
    inputs: Sequence[Value] = variadic(any_type)
    outputs: Sequence[Value] = results(any_type)


class OptimizationBarrier(Variadic, name="stablehlo.optimization_barrier", traits=PURE):
    """Its operands, unchanged."""

    syntax = "attr-dict $inputs `:` custom<pairwise_types>(type($inputs), type($outputs))"

    def verify_types(self) -> None:
        self.require_types(self.types, self.operand_types, "results")


class Composite(Variadic, name="stablehlo.composite"):
    """A named operation, which a function spells out."""

    label: str = attribute(attrs.string, name="name")
    decomposition: str = attribute(attrs.flat_symbol_ref)
    composite_attributes: Attribute | None = optional_attribute(attrs.dictionary)
    version: int = optional_attribute(attrs.i32, default=0)
    syntax = "$label $inputs" + SIGNATURE

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        callee = symbols.lookup(self, self.decomposition)
        if not isinstance(callee, Function):
            raise self.error(f"requires a function '{self.decomposition}'")
        self.require_types(self.operand_types, callee.argument_types, "operands")
        self.require_types(self.types, callee.result_types, "results")


class CustomCall(Variadic, name="stablehlo.custom_call"):
    """Calls a routine of the system that runs the program."""

    target: str = attribute(attrs.symbol_name, name="call_target_name")
    syntax = "$target `(` $inputs `)`" + SIGNATURE


class Tuple(Checked, name="stablehlo.tuple", traits=PURE):
    """Several values as one."""

    values: Sequence[Value] = variadic(any_type, name="val")
    result: Value = result(any_type)
    syntax = "$values attr-dict `:` custom<tuple_types>(type($values), type($result))"

    def verify_types(self) -> None:
        self.require_types(self.types, [TupleType(self.operand_types)], "a result")


class GetTupleElement(Checked, name="stablehlo.get_tuple_element", traits=PURE):
    """One value of a tuple."""

    input: Value = operand(any_type, name="operand")
    index: int = attribute(attrs.non_negative(attrs.i32))
    result: Value = result(any_type)
    syntax = "$input `[` $index `]`" + SIGNATURE

    def verify_types(self) -> None:
        parts = self.input.type.parts() if isinstance(self.input.type, TupleType) else []
        is_there = parts[self.index : self.index + 1] == [self.type]
        self.require(is_there, f"a tuple with '{self.type}' at index {self.index}")


class Distributed(Op):
    """An op for several devices. These are read and printed, and not lowered."""


class PartitionId(Distributed, name="stablehlo.partition_id"):
    """The number of this partition."""

    result: Value = result(integers)
    syntax = "attr-dict `:` type($result)"


class ReplicaId(Distributed, name="stablehlo.replica_id"):
    """The number of this replica."""

    result: Value = result(integers)
    syntax = "attr-dict `:` type($result)"


class Collective(Distributed, Variadic):
    bodies: Sequence[Region] = regions(blocks=1)


class AllGather(Collective, name="stablehlo.all_gather"):
    """Joins the tensors of several devices."""


class AllReduce(Collective, name="stablehlo.all_reduce"):
    """Combines the tensors of several devices."""


class AllToAll(Collective, name="stablehlo.all_to_all"):
    """Exchanges parts of tensors among devices."""


class CollectiveBroadcast(Collective, name="stablehlo.collective_broadcast"):
    """Sends one device's tensor to others."""


class CollectivePermute(Collective, name="stablehlo.collective_permute"):
    """Sends each device's tensor to another."""


class ReduceScatter(Collective, name="stablehlo.reduce_scatter"):
    """Combines the tensors of several devices, and gives each a part."""
