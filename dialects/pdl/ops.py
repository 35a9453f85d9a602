"""The ops of the pdl dialect."""

from __future__ import annotations

from pyopt.define import (
    Op,
    attribute,
    attrs,
    operand,
    optional,
    optional_attribute,
    region,
    result,
    results,
    variadic,
)
from pyopt.define.types import any_of
from pyopt.dialects.pdl.types import (
    OperationType,
    RangeType,
    any_handle,
    attribute_handle,
    element_of,
    operation_handle,
    range_of,
    type_handle,
    type_or_range,
    type_range,
    value_handle,
    value_or_range,
    value_range,
)
from pyopt.hints import Sequence
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import (
    ISOLATED,
    NO_REGION_ARGUMENTS,
    NO_TERMINATOR,
    PURE,
    SINGLE_BLOCK,
    TERMINATOR,
    Attribute,
    CompileError,
    IntegerType,
    Operation,
    Region,
    Type,
    Value,
)
from pyopt.ir.construct import infers_types
from pyopt.ir.dialect import find_op
from pyopt.ir.fields import ONE

benefit_attribute = attrs.non_negative(attrs.integer(IntegerType(16)))

_IN_PATTERN = ("pdl.pattern",)
_IN_REWRITE = ("pdl.rewrite",)


class Pattern(Symbol, name="pdl.pattern", traits=ISOLATED | SINGLE_BLOCK):
    """Describes ops to find, and ends in what to do with them."""

    benefit: int = attribute(benefit_attribute)
    sym_name: str | None = optional_attribute(attrs.symbol_name)
    body: Region = region(name="bodyRegion", blocks=1)
    syntax = "($sym_name^)? `:` `benefit` `(` $benefit `)` attr-dict-with-keyword $body"
    default_dialect = "pdl"

    @property
    def rewrite(self) -> Rewrite:
        terminator = self.body.entry.terminator
        assert isinstance(terminator, Rewrite)
        return terminator

    def verify_regions(self) -> None:
        terminator = self.body.entry.terminator
        if not isinstance(terminator, Rewrite):
            error = self.error("expected body to terminate with `pdl.rewrite`")
            raise error.note("see terminator defined here", terminator.location)
        for op in self.body.walk(post_order=True):
            if op.dialect_name != "pdl":
                error = self.error("expected only `pdl` operations within the pattern body")
                raise error.note("see non-`pdl` operation defined here", op.location)
        ops = self.body.ops
        if not any(isinstance(op, OperationOp) for op in ops):
            raise self.error("the pattern must contain at least one `pdl.operation`")
        needed: list[Operation] = [
            op
            for op in ops
            if isinstance(op, Operand | Operands | _ResultOf | OperationOp)
            and any(terminator.encloses(user) for user in op.users)
        ]
        connected = _connected_to(needed[:1])
        for op in needed:
            if op not in connected:
                error = self.error("the operations must form a connected component")
                raise error.note("see a disconnected value / operation here", op.location)


def _connected_to(pending: list[Operation]) -> set[Operation]:
    connected = set()
    while pending:
        op = pending.pop()
        if op not in connected and isinstance(op.parent_op, Pattern) and op.name != "pdl.rewrite":
            connected.add(op)
            sources = op.operand_values if isinstance(op, OperationOp) else []
            sources = [op.owner] if isinstance(op, _ResultOf) else sources
            pending += [*op.users, *[value.producer for value in sources if value.producer]]
    return connected


class Rewrite(
    Op, name="pdl.rewrite", traits=TERMINATOR | NO_TERMINATOR | NO_REGION_ARGUMENTS | SINGLE_BLOCK
):
    """What to do with a match: the ops in its region, or a function known by name."""

    root: Value | None = optional(operation_handle)
    function: str | None = optional_attribute(attrs.string, name="name")
    arguments: Sequence[Value] = variadic(any_handle, name="externalArgs", default=())
    body: Region = region(name="bodyRegion")
    syntax = """($root^)? (`with` $function^ (`(` $arguments^ `:` type($arguments) `)`)?)?
        ($body^)? attr-dict-with-keyword"""
    parents = _IN_PATTERN
    default_dialect = "pdl"

    def verify_regions(self) -> None:
        if self.function is not None:
            if not self.body.is_empty:
                raise self.error("expected rewrite region to be empty when rewrite is external")
        elif self.body.is_empty:
            raise self.error(
                "expected rewrite region to be non-empty if external name is not specified"
            )
        elif self.arguments:
            raise self.error("expected no external arguments when the rewrite is specified inline")


def _is_bound(op: Operation) -> bool:
    return any(not isinstance(user, _ResultOf) or _is_bound(user) for user in op.users)


def _verify_bound(op: Operation) -> None:
    if isinstance(op.parent_op, Pattern) and not _is_bound(op):
        raise op.error(
            "expected a bindable user when defined in the matcher body of a `pdl.pattern`"
        )


class TypeOp(Op, name="pdl.type"):
    """A given type, or any."""

    constant: Type | None = optional_attribute(attrs.any_type, name="constantType")
    result: Value = result(type_handle)
    syntax = "attr-dict (`:` $constant^)?"

    def verify(self) -> None:
        if self.constant is None:
            _verify_bound(self)


class Types(Op, name="pdl.types"):
    """A given list of types, or any."""

    constant: Sequence[Type] | None = optional_attribute(attrs.type_array, name="constantTypes")
    result: Value = result(type_range)
    syntax = "attr-dict (`:` $constant^)?"

    def verify(self) -> None:
        if self.constant is None:
            _verify_bound(self)


class AttributeOp(Op, name="pdl.attribute"):
    """A given attribute, one of a given type, or any."""

    value_type: Value | None = optional(type_handle, name="valueType")
    constant: Attribute | None = optional_attribute(attrs.any_attribute, name="value")
    result: Value = result(attribute_handle, name="attr")
    syntax = "(`:` $value_type^)? (`=` $constant^)? attr-dict-with-keyword"

    def verify(self) -> None:
        if self.constant is not None:
            if self.value_type is not None:
                raise self.error("expected only one of [`type`, `value`] to be set")
        elif isinstance(self.parent_op, Rewrite):
            raise self.error("expected constant value when specified within a `pdl.rewrite`")
        else:
            _verify_bound(self)


class _Input(Op):
    syntax = "(`:` $value_type^)? attr-dict"
    parents = _IN_PATTERN

    def verify(self) -> None:
        _verify_bound(self)


class Operand(_Input, name="pdl.operand"):
    """A value from anywhere."""

    value_type: Value | None = optional(type_handle, name="valueType")
    result: Value = result(value_handle, name="value")


class Operands(_Input, name="pdl.operands"):
    """Any number of values from anywhere."""

    value_type: Value | None = optional(type_range, name="valueType")
    result: Value = result(value_range, name="value")


class OperationOp(Op, name="pdl.operation"):
    """An op to find or, in a rewrite, to create."""

    op_name: str | None = optional_attribute(attrs.string, name="opName")
    operand_values: Sequence[Value] = variadic(value_or_range, name="operandValues", default=())
    attribute_values: Sequence[Value] = variadic(
        attribute_handle, name="attributeValues", default=()
    )
    attribute_names: Sequence[str] = attribute(
        attrs.string_array, name="attributeValueNames", kw_only=True
    )
    type_values: Sequence[Value] = variadic(type_or_range, name="typeValues", default=())
    result: Value = result(operation_handle, name="op")
    syntax = """($op_name^)? (`(` $operand_values^ `:` type($operand_values) `)`)?
        custom<named_values>($attribute_values, $attribute_names)
        (`->` `(` $type_values^ `:` type($type_values) `)`)? attr-dict"""

    @property
    def replaced(self) -> Value | None:
        """An op that exists before this one and that this one takes the place of."""
        for user in self.users:
            if isinstance(user, Replace) and user.replacement is self.result:
                old = user.replaced.producer
                if old is not None and (old.block is not self.block or old.is_before(self)):
                    return user.replaced
        return None

    def verify(self) -> None:
        is_created = isinstance(self.parent_op, Rewrite)
        if is_created and self.op_name is None:
            raise self.error("must have an operation name when nested within a `pdl.rewrite`")
        if len(self.attribute_names) != len(self.attribute_values):
            raise self.error(
                "expected the same number of attribute values and attribute names, got "
                f"{len(self.attribute_names)} names and {len(self.attribute_values)} values"
            )
        if is_created and self.replaced is None:
            self._verify_types_are_known()
        _verify_bound(self)

    def _verify_types_are_known(self) -> None:
        definition = find_op(self.op_name or "")
        if definition is None or infers_types(definition):
            return
        if not self.type_values and any(f.arity == ONE for f in definition.layout.results):
            raise self._unknown_types(
                "operation is created in a non-inferrable context, but "
                f"'{self.op_name}' does not implement InferTypeOpInterface"
            )
        for index, value in enumerate(self.type_values):
            is_open = isinstance(value.producer, TypeOp | Types) and value.producer.constant is None
            if is_open and not any(
                user.block is not self.block and isinstance(user, _Input | OperationOp)
                for user in value.users
            ):
                raise self._unknown_types(f"result type #{index} was not constrained")

    def _unknown_types(self, reason: str) -> CompileError:
        return self.error(
            "must have inferable or constrained result types when nested within `pdl.rewrite`"
        ).note(reason)


class _ResultOf(Op, traits=PURE):
    owner: Value = operand(operation_handle, name="parent")


class Result(_ResultOf, name="pdl.result"):
    """One result of an op."""

    index: int = attribute(attrs.i32)
    result: Value = result(value_handle, name="val")
    syntax = "$index `of` $owner attr-dict"


class Results(_ResultOf, name="pdl.results"):
    """The results of an op: all, or those of one of its result fields."""

    index: int | None = optional_attribute(attrs.i32)
    result: Value = result(value_or_range, name="val")
    syntax = "($index^)? `of` $owner custom<results_type>(ref($index), type($result)) attr-dict"

    def verify_types(self) -> None:
        if self.index is None and not isinstance(self.type, RangeType):
            raise self.error(
                "expected `pdl.range<value>` result type when no index is specified, but got: "
                f"'{self.type}'"
            )


class Concatenation(Op, traits=PURE):
    """Joins single things and ranges into one range."""

    arguments: Sequence[Value] = variadic(any_handle, default=())
    result: Value = result(range_of(any_of(type_handle, value_handle)))
    syntax = """($arguments^ `:` type($arguments))?
        custom<range_type>(ref(type($arguments)), type($result)) attr-dict"""

    def verify_types(self) -> None:
        for type in self.operand_types:
            if element_of(type) is not element_of(self.type):
                raise self.error(
                    f"expected operand to have element type '{element_of(self.type)}', but got "
                    f"'{element_of(type)}'"
                )


class Range(Concatenation, name="pdl.range"):
    """Joins types or values into one range."""

    parents = _IN_REWRITE


class NativeCall(Op):
    """Calls a function that the user of the pattern supplies."""

    function: str = attribute(attrs.string, name="name")
    arguments: Sequence[Value] = variadic(any_handle, name="args", default=())
    outputs: Sequence[Value] = results(any_handle, name="results")
    syntax = """$function (`(` $arguments^ `:` type($arguments) `)`)? (`:` type($outputs)^)?
        attr-dict"""


class ApplyNativeConstraint(NativeCall, name="pdl.apply_native_constraint"):
    """Matches only if a function known by name agrees."""

    is_negated: bool = attribute(attrs.boolean, name="isNegated", default=False)
    syntax = "$function `(` $arguments `:` type($arguments) `)` (`:` type($outputs)^)? attr-dict"
    parents = _IN_PATTERN

    def verify_types(self) -> None:
        if not self.arguments:
            raise self.error("expected at least one argument")
        if OperationType() in self.types:
            raise self.error("returning an operation from a constraint is not supported")


class ApplyNativeRewrite(NativeCall, name="pdl.apply_native_rewrite"):
    """Calls a function known by name."""

    parents = _IN_REWRITE

    def verify_types(self) -> None:
        if not self.arguments and not self.results:
            raise self.error("expected at least one argument or result")


class Erase(Op, name="pdl.erase"):
    """Deletes an op."""

    erased: Value = operand(operation_handle, name="opValue")
    syntax = "$erased attr-dict"
    parents = _IN_REWRITE


class Replace(Op, name="pdl.replace"):
    """Puts another op's results, or other values, in the place of an op."""

    replaced: Value = operand(operation_handle, name="opValue")
    replacement: Value | None = optional(operation_handle, name="replOperation")
    values: Sequence[Value] = variadic(value_or_range, name="replValues", default=())
    syntax = "$replaced `with` (`(` $values^ `:` type($values) `)`)? ($replacement^)? attr-dict"
    parents = _IN_REWRITE

    def verify(self) -> None:
        if self.replacement is not None and self.values:
            raise self.error(
                "expected no replacement values to be provided when the replacement operation is "
                "present"
            )
