"""The ops of the pdl_interp dialect."""

from __future__ import annotations

from pyopt.define import (
    AttrConstraint,
    Derived,
    Op,
    Same,
    attribute,
    attrs,
    flag,
    operand,
    optional_attribute,
    region,
    result,
    successor,
    successors,
    variadic,
)
from pyopt.dialects.pdl.ops import Concatenation, NativeCall, benefit_attribute
from pyopt.dialects.pdl.types import (
    RangeType,
    ValueType,
    any_handle,
    attribute_handle,
    operation_handle,
    range_of,
    type_handle,
    type_or_range,
    type_range,
    value_handle,
    value_or_range,
)
from pyopt.hints import Sequence
from pyopt.interfaces.functions import Function
from pyopt.ir import (
    I32,
    PURE,
    TERMINATOR,
    ArrayAttr,
    Attribute,
    Block,
    DenseElementsAttr,
    DictionaryAttr,
    FunctionType,
    Region,
    SymbolRefAttr,
    Type,
    Value,
)
from pyopt.ir.construct import infers_types
from pyopt.ir.dialect import find_op

_count = attrs.non_negative(attrs.i32)
_counts = AttrConstraint(
    "32-bit signless integer elements attribute",
    DenseElementsAttr,
    lambda elements: elements.type.element_type is I32,
)
_type_arrays = attrs.array_of(attrs.type_array, "type-array array attribute")


class Func(Function, name="pdl_interp.func"):
    """A matcher or a rewriter."""

    sym_name: str = attribute(attrs.string)
    function_type: FunctionType = attribute(attrs.function_type)
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    body: Region = region(min_blocks=1)


# Control


class Branch(Op, name="pdl_interp.branch", traits=PURE | TERMINATOR):
    """Goes to a block."""

    dest: Block = successor()
    syntax = "$dest attr-dict"


class Finalize(Op, name="pdl_interp.finalize", traits=PURE | TERMINATOR):
    """Ends a matcher or a rewriter."""

    syntax = "attr-dict"


class ForEach(Op, name="pdl_interp.foreach", traits=TERMINATOR):
    """Runs its region for each item of a range, and then goes to a block."""

    values: Value = operand(range_of(any_handle))
    dest: Block = successor()
    body: Region = region(name="region")

    def verify(self) -> None:
        if self.body.is_empty or len(self.body.arguments) != 1:
            raise self.error("requires exactly one argument")
        if RangeType(self.body.arguments[0].type) is not self.values.type:
            raise self.error("operand must be a range of loop variable type")


class Continue(Op, name="pdl_interp.continue", traits=PURE | TERMINATOR):
    """Goes on to the next item."""

    syntax = "attr-dict"
    parents = ("pdl_interp.foreach",)


class RecordMatch(Op, name="pdl_interp.record_match", traits=TERMINATOR):
    """Notes that a rewriter applies."""

    inputs: Sequence[Value] = variadic(any_handle)
    matched: Sequence[Value] = variadic(operation_handle, name="matchedOps")
    rewriter: SymbolRefAttr = attribute(attrs.symbol_ref)
    benefit: int = attribute(benefit_attribute)
    dest: Block = successor()
    root_kind: str | None = optional_attribute(attrs.string, name="rootKind")
    generated: Sequence[str] | None = optional_attribute(attrs.string_array, name="generatedOps")
    syntax = """$rewriter (`(` $inputs^ `:` type($inputs) `)`)? `:` `benefit` `(` $benefit `)` `,`
        (`generatedOps` `(` $generated^ `)` `,`)? `loc` `(` `[` $matched `]` `)`
        (`,` `root` `(` $root_kind^ `)`)? attr-dict `->` $dest"""


# Tests

_EITHER_WAY = "attr-dict `->` $true_dest `,` $false_dest"


class _Test(Op, traits=TERMINATOR):
    true_dest: Block = successor()
    false_dest: Block = successor()


class _OnOp(Op):
    input_op: Value = operand(operation_handle, name="inputOp")


class ApplyConstraint(NativeCall, _Test, name="pdl_interp.apply_constraint"):
    """Asks a function known by name."""

    is_negated: bool = attribute(attrs.boolean, name="isNegated", default=False)
    syntax = "$function `(` $arguments `:` type($arguments) `)` (`:` type($outputs)^)? "
    syntax += _EITHER_WAY


_Compared = Same(any_handle, "requires all operands to have the same type")


class AreEqual(_Test, name="pdl_interp.are_equal", traits=PURE):
    """Tests whether two things are the same."""

    lhs: Value = operand(_Compared)
    rhs: Value = operand(_Compared)
    syntax = f"$lhs `,` $rhs `:` type($lhs) {_EITHER_WAY}"


class IsNotNull(_Test, name="pdl_interp.is_not_null", traits=PURE):
    """Tests whether a query found something."""

    value: Value = operand(any_handle)
    syntax = f"$value `:` type($value) {_EITHER_WAY}"


class CheckAttribute(_Test, name="pdl_interp.check_attribute", traits=PURE):
    """Compares an attribute with a constant."""

    value: Value = operand(attribute_handle, name="attribute")
    constant: Attribute = attribute(attrs.any_attribute, name="constantValue")
    syntax = f"$value `is` $constant {_EITHER_WAY}"


class CheckType(_Test, name="pdl_interp.check_type", traits=PURE):
    """Compares a type with a constant."""

    value: Value = operand(type_handle)
    constant: Type = attribute(attrs.any_type, name="type")
    syntax = f"$value `is` $constant {_EITHER_WAY}"


class CheckTypes(_Test, name="pdl_interp.check_types", traits=PURE):
    """Compares a range of types with a constant."""

    value: Value = operand(type_range)
    constant: Sequence[Type] = attribute(attrs.type_array, name="types")
    syntax = f"$value `are` $constant {_EITHER_WAY}"


class CheckOperationName(_OnOp, _Test, name="pdl_interp.check_operation_name", traits=PURE):
    """Compares an op's name with a constant."""

    op_name: str = attribute(attrs.string, name="name")
    syntax = f"`of` $input_op `is` $op_name {_EITHER_WAY}"


class _CheckCount(_OnOp, _Test, traits=PURE):
    count: int = attribute(_count)
    at_least: bool = flag(name="compareAtLeast")
    syntax = f"`of` $input_op `is` (`at_least` $at_least^)? $count {_EITHER_WAY}"


class CheckOperandCount(_CheckCount, name="pdl_interp.check_operand_count"):
    """Tests how many operands an op has."""


class CheckResultCount(_CheckCount, name="pdl_interp.check_result_count"):
    """Tests how many results an op has."""


# Switches

_CASES = "`to` $case_values `(` $cases `)` attr-dict `->` $default_dest"


class _Switch(Op, traits=PURE | TERMINATOR):
    default_dest: Block = successor()
    cases: Sequence[Block] = successors()
    syntax = f"$value {_CASES}"

    def verify(self) -> None:
        values = self.attr("caseValues")
        assert isinstance(values, ArrayAttr | DenseElementsAttr)
        count = len(values.items) if isinstance(values, ArrayAttr) else values.type.num_elements
        if count != len(self.cases):
            raise self.error(
                "expected number of cases to match the number of case values, got "
                f"{len(self.cases)} but expected {count}"
            )


class SwitchAttribute(_Switch, name="pdl_interp.switch_attribute"):
    """Branches on an attribute."""

    value: Value = operand(attribute_handle, name="attribute")
    case_values: ArrayAttr = attribute(attrs.any_array, name="caseValues")


class SwitchType(_Switch, name="pdl_interp.switch_type"):
    """Branches on a type."""

    value: Value = operand(type_handle)
    case_values: Sequence[Type] = attribute(attrs.type_array, name="caseValues")


class SwitchTypes(_Switch, name="pdl_interp.switch_types"):
    """Branches on a range of types."""

    value: Value = operand(type_range)
    case_values: Sequence[Sequence[Type]] = attribute(_type_arrays, name="caseValues")


class SwitchOperationName(_OnOp, _Switch, name="pdl_interp.switch_operation_name"):
    """Branches on an op's name."""

    case_values: Sequence[str] = attribute(attrs.string_array, name="caseValues")
    syntax = f"`of` $input_op {_CASES}"


class _SwitchCount(_OnOp, _Switch):
    case_values: DenseElementsAttr = attribute(_counts, name="caseValues")
    syntax = f"`of` $input_op {_CASES}"


class SwitchOperandCount(_SwitchCount, name="pdl_interp.switch_operand_count"):
    """Branches on how many operands an op has."""


class SwitchResultCount(_SwitchCount, name="pdl_interp.switch_result_count"):
    """Branches on how many results an op has."""


# Queries


class _GetValue(_OnOp, traits=PURE):
    index: int = attribute(_count)
    result: Value = result(value_handle, name="value")
    syntax = "$index `of` $input_op attr-dict"


class GetOperand(_GetValue, name="pdl_interp.get_operand"):
    """One operand of an op."""


class GetResult(_GetValue, name="pdl_interp.get_result"):
    """One result of an op."""


class _GetValues(_OnOp, traits=PURE):
    index: int | None = optional_attribute(_count)
    result: Value = result(value_or_range, name="value")
    syntax = "($index^)? `of` $input_op `:` type($result) attr-dict"


class GetOperands(_GetValues, name="pdl_interp.get_operands"):
    """The operands of an op: all, or those of one of its fields."""


class GetResults(_GetValues, name="pdl_interp.get_results"):
    """The results of an op: all, or those of one of its fields."""


class GetAttribute(_OnOp, name="pdl_interp.get_attribute", traits=PURE):
    """One attribute of an op."""

    key: str = attribute(attrs.string, name="name")
    result: Value = result(attribute_handle, name="attribute")
    syntax = "$key `of` $input_op attr-dict"


class GetAttributeType(Op, name="pdl_interp.get_attribute_type", traits=PURE):
    """The type of an attribute."""

    value: Value = operand(attribute_handle)
    result: Value = result(type_handle)
    syntax = "`of` $value attr-dict"


class _OnValues(Op, traits=PURE):
    value: Value = operand(value_or_range)
    syntax = "`of` $value `:` type($value) attr-dict"


class GetDefiningOp(_OnValues, name="pdl_interp.get_defining_op"):
    """The op that defines a value, or the first of a range."""

    result: Value = result(operation_handle, name="inputOp")


class GetUsers(_OnValues, name="pdl_interp.get_users"):
    """The ops that use a value, or any of a range."""

    result: Value = result(range_of(operation_handle), name="operations")


def _values_with(type: Type) -> Type:
    return RangeType(ValueType()) if isinstance(type, RangeType) else ValueType()


class GetValueType(Op, name="pdl_interp.get_value_type", traits=PURE):
    """The type of a value, or those of a range."""

    value: Value = operand(
        Derived(value_or_range, "result", _values_with, "`value` type matches arity of `result`")
    )
    result: Value = result(type_or_range)
    syntax = "`of` $value `:` type($result) attr-dict"


class Extract(Op, name="pdl_interp.extract", traits=PURE):
    """One item of a range."""

    range: Value = operand(
        Derived(
            range_of(any_handle),
            "result",
            RangeType,
            "`range` is a PDL range whose element type matches type of `result`",
        )
    )
    index: int = attribute(_count)
    result: Value = result(any_handle)
    syntax = "$index `of` $range `:` type($result) attr-dict"


# Rewriting


class CreateAttribute(Op, name="pdl_interp.create_attribute", traits=PURE):
    """A constant attribute."""

    value: Attribute = attribute(attrs.any_attribute)
    result: Value = result(attribute_handle, name="attribute")
    syntax = "$value attr-dict-with-keyword"


class CreateType(Op, name="pdl_interp.create_type", traits=PURE):
    """A constant type."""

    value: Type = attribute(attrs.any_type)
    result: Value = result(type_handle)
    syntax = "$value attr-dict"


class CreateTypes(Op, name="pdl_interp.create_types", traits=PURE):
    """A constant range of types."""

    value: Sequence[Type] = attribute(attrs.type_array)
    result: Value = result(type_range)
    syntax = "$value attr-dict"


class CreateRange(Concatenation, name="pdl_interp.create_range"):
    """Joins types or values into one range."""


class CreateOperation(Op, name="pdl_interp.create_operation"):
    """Makes an op."""

    op_name: str = attribute(attrs.string, name="name")
    inputs: Sequence[Value] = variadic(value_or_range, name="inputOperands")
    attribute_values: Sequence[Value] = variadic(attribute_handle, name="inputAttributes")
    attribute_names: Sequence[str] = attribute(attrs.string_array, name="inputAttributeNames")
    type_values: Sequence[Value] = variadic(type_or_range, name="inputResultTypes")
    is_inferred: bool = flag(name="inferredResultTypes")
    result: Value = result(operation_handle, name="resultOp")
    syntax = """$op_name (`(` $inputs^ `:` type($inputs) `)`)?
        `` custom<named_values>($attribute_values, $attribute_names)
        custom<created_types>($type_values, type($type_values), $is_inferred) attr-dict"""

    def verify(self) -> None:
        if not self.is_inferred:
            return
        if self.type_values:
            raise self.error("with inferred results cannot also have explicit result types")
        definition = find_op(self.op_name)
        if definition is None or not infers_types(definition):
            raise self.error(
                f"has inferred results, but the created operation '{self.op_name}' does not "
                "support result type inference (or is not registered)"
            )


class ApplyRewrite(NativeCall, name="pdl_interp.apply_rewrite"):
    """Calls a function known by name."""


class Erase(_OnOp, name="pdl_interp.erase"):
    """Deletes an op."""

    syntax = "$input_op attr-dict"


class Replace(_OnOp, name="pdl_interp.replace"):
    """Puts values in the place of an op."""

    values: Sequence[Value] = variadic(value_or_range, name="replValues")
    syntax = "$input_op `with` ` ` `(` ($values^ `:` type($values))? `)` attr-dict"
