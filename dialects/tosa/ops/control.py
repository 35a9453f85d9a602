"""Branches, loops, variables and calls out of the dialect."""

from __future__ import annotations

from pyopt.define import (
    attribute,
    attrs,
    operand,
    optional_attribute,
    region,
    result,
    results,
    variadic,
)
from pyopt.dialects.tosa import checks, types
from pyopt.dialects.tosa.checks import Shape, shape_of
from pyopt.dialects.tosa.ops.base import Functional, Operator
from pyopt.dialects.tosa.ops.shapes import index_elements
from pyopt.hints import Iterable, Sequence
from pyopt.ir import (
    DYNAMIC,
    I1,
    PURE,
    RECURSIVE_EFFECTS,
    SYMBOL,
    TERMINATOR,
    Attribute,
    DenseElementsAttr,
    Region,
    SymbolTables,
    TensorType,
    Type,
    Value,
)


class Yield(Operator, name="tosa.yield", traits=PURE | TERMINATOR):
    """Ends a branch, the body of a loop or its condition."""

    inputs: Sequence[Value] = variadic(types.numbers, default=())
    syntax = "$inputs attr-dict `:` type($inputs)"


def _verify_match(op: Operator, *lists: tuple[str, Sequence[Type]]) -> None:
    """Checks that two named lists of types agree."""
    (first, left), (second, right) = lists
    if len(left) != len(right):
        raise op.error(
            f"require same number of values in {first} ({len(left)}) and {second} ({len(right)})"
        )
    for a, b in zip(left, right):
        if a.element_type is not b.element_type:
            raise op.error(
                f"require same element type for {first} ('{a.element_type}') and {second} "
                f"('{b.element_type}')"
            )
        if a.has_rank and b.has_rank and not checks.compatible(a.shape, b.shape):
            raise op.error(f"require same shapes for {first} ('{a}') and {second} ('{b}')")


def _has_several_elements(type: Type) -> bool:
    return type.has_static_shape and type.num_elements != 1


class ControlFlow(Operator, traits=RECURSIVE_EFFECTS):
    """An op whose regions take `inputs` as their arguments."""

    implicit_terminator = "tosa.yield"

    def verify_signature(self, name: str, region: Region, inputs: Sequence[Value]) -> None:
        given = "'input_list'", [value.type for value in inputs]
        _verify_match(self, (f"'{name}' arguments", region.entry.argument_types), given)


def common_shape(shapes: Iterable[Shape]) -> Shape:
    """The sizes on which all of `shapes` agree."""
    shapes = list(shapes)
    ranked = [shape for shape in shapes if shape is not None]
    if None in shapes or len(set(map(len, ranked))) > 1:
        return None
    return tuple([column[0] if len(set(column)) == 1 else DYNAMIC for column in zip(*ranked)])


class If(ControlFlow, name="tosa.cond_if"):
    """Runs one of two regions."""

    condition: Value = operand(types.booleans)
    inputs: Sequence[Value] = variadic(types.numbers, name="input_list")
    outputs: Sequence[Value] = results(types.numbers, name="output_list")
    then_graph: Region = region(blocks=1)
    else_graph: Region = region(blocks=1)

    def infer_shapes(self) -> Sequence[Shape]:
        yields = [region.entry.terminator.operands for region in self.regions]
        return [common_shape(map(shape_of, values)) for values in zip(*yields)]

    def verify_regions(self) -> None:
        branches = ("then_graph", self.then_graph), ("else_graph", self.else_graph)
        for name, branch in branches:
            self.verify_signature(name, branch, self.inputs)
        for name, branch in branches:
            yielded = f"'{name}' results", branch.entry.terminator.operand_types
            _verify_match(self, yielded, ("'output_list'", self.types))
        if _has_several_elements(self.condition.type):
            raise self.error(f"'condition' must be a size 1 tensor, got '{self.condition.type}'")


class While(ControlFlow, name="tosa.while_loop"):
    """Runs its body for as long as its condition yields true."""

    inputs: Sequence[Value] = variadic(types.numbers, name="input_list")
    outputs: Sequence[Value] = results(types.numbers, name="output_list")
    cond_graph: Region = region(blocks=1)
    body_graph: Region = region(blocks=1)

    def infer_shapes(self) -> Sequence[Shape]:
        yielded = self.body_graph.entry.terminator.operands
        return [common_shape(map(shape_of, values)) for values in zip(self.inputs, yielded)]

    def verify_regions(self) -> None:
        inputs = "'input_list'", self.operand_types
        _verify_match(self, inputs, ("'output_list'", self.types))
        self.verify_signature("cond_graph", self.cond_graph, self.inputs)
        self.verify_signature("body_graph", self.body_graph, self.inputs)
        yielded = self.body_graph.entry.terminator.operand_types
        _verify_match(self, ("'body_graph' results", yielded), inputs)
        tests = self.cond_graph.entry.terminator.operand_types
        if len(tests) != 1:
            raise self.error("require 'cond_graph' only have one result")
        if _has_several_elements(tests[0]):
            raise self.error(f"'cond_graph' result must be a size 1 tensor, got '{tests[0]}'")
        if tests[0].element_type is not I1:
            raise self.error(f"'cond_graph' result must be a boolean tensor, got '{tests[0]}'")


class Custom(Operator, name="tosa.custom"):
    """An operator that only some back end knows."""

    operator_name: str = attribute(attrs.string)
    domain_name: str = attribute(attrs.string)
    implementation_attrs: str = attribute(attrs.string)
    inputs: Sequence[Value] = variadic(types.numbers, name="input_list")
    outputs: Sequence[Value] = results(types.numbers, name="output_list")
    syntax = Functional.syntax


class Variable(Operator, name="tosa.variable", traits=SYMBOL):
    """Declares a tensor that keeps its value from one call to the next."""

    sym_name: str = attribute(attrs.symbol_name)
    var_shape: DenseElementsAttr = attribute(index_elements)
    element: Type = attribute(attrs.any_type, name="type")
    initial_value: Attribute | None = optional_attribute(attrs.any_attribute)

    @property
    def value_type(self) -> TensorType:
        shape = [DYNAMIC if size < 0 else size for size in self.var_shape.integers()]
        return TensorType(shape, self.element)


class VariableAccess(Operator):
    """A use of a variable."""

    variable: str = attribute(attrs.symbol_name, name="name")

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        declared = symbols.lookup(self, self.variable)
        if not isinstance(declared, Variable):
            raise self.error(f"'{self.variable}' has not been declared by 'tosa.variable'")
        name = "'output1'" if self.results else "'input1'"
        used = name, self.types or self.operand_types
        _verify_match(self, used, ("the input tensor", [declared.value_type]))


class VariableRead(VariableAccess, name="tosa.variable_read"):
    """The value of a variable."""

    result: Value = result(types.numbers, name="output1")
    syntax = "$variable attr-dict `:` type($result)"


class VariableWrite(VariableAccess, name="tosa.variable_write"):
    """Assigns to a variable."""

    input: Value = operand(types.numbers, name="input1")
    syntax = "$variable attr-dict `,` $input `:` type($input)"
