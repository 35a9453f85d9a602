"""C's operators, constants and calls."""

from __future__ import annotations

from pyopt.define import (
    Op,
    Same,
    attribute,
    attrs,
    flag,
    operand,
    optional_attribute,
    region,
    result,
    results,
    variadic,
)
from pyopt.define.enums import Enum
from pyopt.define.types import i1
from pyopt.dialects.emitc.types import (
    ArrayType,
    LValueType,
    OpaqueAttr,
    OpaqueType,
    PointerDifferenceType,
    PointerType,
    PointerWide,
    arithmetic,
    c_type,
    initial_value,
    integral,
    is_float,
    is_integral,
    value_or_place,
)
from pyopt.hints import ClassVar, Sequence
from pyopt.ir import (
    CONSTANT,
    GRAPH_REGIONS,
    INDEX,
    ISOLATED,
    PURE,
    ArrayAttr,
    Attribute,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    Region,
    StringAttr,
    Type,
    TypeAttr,
    Value,
)

_FUNCTIONAL = "attr-dict `:` functional-type(operands, results)"


def _is_fundamental(type: Type) -> bool:
    """Whether no C++ program can overload the operators of `type`."""
    is_number = is_integral(type) or is_float(type)
    return isinstance(type, PointerType) or (is_number and not isinstance(type, OpaqueType))


class Subexpression(Op):
    """An op that may be a part of a larger C expression."""

    precedence: ClassVar[int]
    """Higher binds tighter."""

    @property
    def has_side_effects(self) -> bool:
        return False


class Operator(Subexpression):
    """A prefix or infix operator."""

    token: ClassVar[str]

    @property
    def has_side_effects(self) -> bool:
        return not all(map(_is_fundamental, self.operand_types))


class _Unary(Operator):
    input: Value = operand(c_type)
    result: Value = result(c_type)
    syntax = f"$input {_FUNCTIONAL}"
    precedence = 15


class _Binary(Operator):
    lhs: Value = operand(c_type)
    rhs: Value = operand(c_type)
    result: Value = result(c_type)
    syntax = f"$lhs `,` $rhs {_FUNCTIONAL}"


class UnaryMinus(_Unary, name="emitc.unary_minus"):
    """`-a`."""

    token = "-"


class UnaryPlus(_Unary, name="emitc.unary_plus"):
    """`+a`."""

    token = "+"


class BitwiseNot(_Unary, name="emitc.bitwise_not"):
    """`~a`."""

    token = "~"


class LogicalNot(_Unary, name="emitc.logical_not"):
    """`!a`."""

    result: Value = result(i1)
    syntax = "$input attr-dict `:` type($input)"
    token = "!"


class _Multiplicative(_Binary):
    lhs: Value = operand(arithmetic)
    rhs: Value = operand(arithmetic)
    result: Value = result(arithmetic)
    precedence = 13


class Mul(_Multiplicative, name="emitc.mul"):
    """`a * b`."""

    token = "*"


class Div(_Multiplicative, name="emitc.div"):
    """`a / b`."""

    token = "/"


class Rem(_Multiplicative, name="emitc.rem"):
    """`a % b`."""

    lhs: Value = operand(integral)
    rhs: Value = operand(integral)
    result: Value = result(integral)
    token = "%"


class Add(_Binary, name="emitc.add"):
    """`a + b`."""

    token, precedence = "+", 12

    def verify_types(self) -> None:
        others = [type for type in self.operand_types if not isinstance(type, PointerType)]
        if not others:
            raise self.error("requires that at most one operand is a pointer")
        if len(others) == 1 and not isinstance(others[0], IntegerType | OpaqueType):
            raise self.error(
                "requires that one operand is an integer or of opaque type if the other is a "
                "pointer"
            )


class Sub(_Binary, name="emitc.sub"):
    """`a - b`."""

    token, precedence = "-", 12

    def verify_types(self) -> None:
        left, right = [isinstance(type, PointerType) for type in self.operand_types]
        if right and not left:
            raise self.error("rhs can only be a pointer if lhs is a pointer")
        if left and not isinstance(self.rhs.type, IntegerType | OpaqueType | PointerType):
            raise self.error(
                "requires that rhs is an integer, pointer or of opaque type if lhs is a pointer"
            )
        if right and not isinstance(self.type, IntegerType | PointerDifferenceType | OpaqueType):
            raise self.error(
                "requires that the result is an integer, ptrdiff_t or of opaque type if lhs and "
                "rhs are pointers"
            )


class BitwiseLeftShift(_Binary, name="emitc.bitwise_left_shift"):
    """`a << b`."""

    token, precedence = "<<", 11


class BitwiseRightShift(_Binary, name="emitc.bitwise_right_shift"):
    """`a >> b`."""

    token, precedence = ">>", 11


COMPARISONS = {
    "eq": ("==", 8),
    "ne": ("!=", 8),
    "lt": ("<", 9),
    "le": ("<=", 9),
    "gt": (">", 9),
    "ge": (">=", 9),
    "three_way": ("<=>", 10),
}


class Cmp(Subexpression, name="emitc.cmp"):
    """`a < b` and the like."""

    predicate: str = attribute(Enum("CmpPredicate", " ".join(COMPARISONS)).as_integer("predicate"))
    lhs: Value = operand(c_type)
    rhs: Value = operand(c_type)
    result: Value = result(c_type)
    syntax = f"$predicate `,` $lhs `,` $rhs {_FUNCTIONAL}"
    has_side_effects = Operator.has_side_effects


class BitwiseAnd(_Binary, name="emitc.bitwise_and"):
    """`a & b`."""

    token, precedence = "&", 7


class BitwiseXor(_Binary, name="emitc.bitwise_xor"):
    """`a ^ b`."""

    token, precedence = "^", 6


class BitwiseOr(_Binary, name="emitc.bitwise_or"):
    """`a | b`."""

    token, precedence = "|", 5


class _Logical(_Binary):
    result: Value = result(i1)
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)"


class LogicalAnd(_Logical, name="emitc.logical_and"):
    """`a && b`."""

    token, precedence = "&&", 4


class LogicalOr(_Logical, name="emitc.logical_or"):
    """`a || b`."""

    token, precedence = "||", 3


_Chosen = Same(
    c_type, "failed to verify that all of {true_value, false_value, result} have same type"
)


class Conditional(Subexpression, name="emitc.conditional"):
    """`c ? a : b`."""

    condition: Value = operand(i1)
    true_value: Value = operand(_Chosen)
    false_value: Value = operand(_Chosen)
    result: Value = result(_Chosen)
    syntax = "$condition `,` $true_value `,` $false_value attr-dict `:` type($result)"
    precedence = 2


class Cast(Subexpression, name="emitc.cast"):
    """`(type) a`."""

    source: Value = operand(c_type)
    result: Value = result(c_type, name="dest")
    syntax = "$source attr-dict `:` type($source) `to` type($result)"
    precedence = 15

    def verify_types(self) -> None:
        source, target = self.source.type, self.type
        if (
            isinstance(source, ArrayType)
            and source.sizes[0]
            and target is PointerType(source.element)
        ):
            return
        if not all(
            is_integral(t) or is_float(t) or isinstance(t, PointerType) for t in (source, target)
        ):
            raise self.error(
                f"operand type '{source}' and result type '{target}' are cast incompatible"
            )


class Apply(Subexpression, name="emitc.apply"):
    """`&a` or `*a`."""

    operator: str = attribute(attrs.string, name="applicableOperator")
    input: Value = operand(value_or_place, name="operand")
    result: Value = result(c_type)
    syntax = f"$operator `(` $input `)` {_FUNCTIONAL}"
    precedence = 15

    @property
    def has_side_effects(self) -> bool:
        return self.operator == "*"

    def verify_types(self) -> None:
        if not self.operator:
            raise self.error("applicable operator must not be empty")
        if self.operator not in ("&", "*"):
            raise self.error("applicable operator is illegal")
        if self.operator == "*" and not isinstance(self.input.type, PointerType):
            raise self.error("operand type must be a pointer when applying `*`")
        if self.operator == "&" and not isinstance(self.input.type, LValueType):
            raise self.error("operand type must be an lvalue when applying `&`")
        if self.operator == "&" and not isinstance(self.type, PointerType):
            raise self.error("result type must be a pointer when applying `&`")


class CallOpaque(Subexpression, name="emitc.call_opaque"):
    """Calls a function that the IR does not have. In `args`, an index stands for an operand."""

    callee: str = attribute(attrs.string)
    arguments: Sequence[Value] = variadic(c_type, name="operands", default=())
    args: ArrayAttr | None = optional_attribute(attrs.any_array)
    template_args: ArrayAttr | None = optional_attribute(attrs.any_array)
    outputs: Sequence[Value] = results(c_type)
    syntax = f"$callee `(` $arguments `)` {_FUNCTIONAL}"
    precedence = 16

    @property
    def has_side_effects(self) -> bool:
        return True

    def verify_types(self) -> None:
        if not self.callee:
            raise self.error("callee must not be empty")
        for item in self.args.items if self.args else ():
            is_index = isinstance(item, IntegerAttr) and item.type is INDEX
            if is_index and item.scalar not in range(len(self.uses)):
                raise self.error("index argument is out of range")
            if isinstance(item, ArrayAttr):
                raise self.error("array argument has no type")
        for item in self.template_args.items if self.template_args else ():
            if not isinstance(item, TypeAttr | IntegerAttr | FloatAttr | OpaqueAttr):
                raise self.error("template argument has invalid type")
        if any(isinstance(type, ArrayType) for type in self.types):
            raise self.error("cannot return array type")


def verify_initial_value(op: Operation, value: Attribute) -> None:
    if isinstance(value, StringAttr):
        raise op.error("string attributes are not supported, use #emitc.opaque instead")
    type = op.type.held if isinstance(op.type, LValueType) else op.type
    is_size = isinstance(type, PointerWide) and value.type is INDEX
    if not isinstance(value, OpaqueAttr) and value.type is not type and not is_size:
        raise op.error(
            "requires attribute to either be an #emitc.opaque attribute or it's type "
            f"('{value.type}') to match the op's result type ('{type}')"
        )


class Constant(Subexpression, name="emitc.constant", traits=CONSTANT):
    """A constant."""

    value: Attribute = attribute(initial_value)
    result: Value = result(c_type)
    precedence = 17

    @property
    def has_side_effects(self) -> bool:
        return not _is_fundamental(self.type)

    def verify_types(self) -> None:
        verify_initial_value(self, self.value)
        if self.value is OpaqueAttr(""):
            raise self.error("value must not be empty")


class Literal(Op, name="emitc.literal", traits=PURE):
    """Text that is written wherever the value is used."""

    value: str = attribute(attrs.string)
    result: Value = result(c_type)
    syntax = "$value attr-dict `:` type($result)"

    def verify_types(self) -> None:
        if not self.value:
            raise self.error("value must not be empty")


class Expression(Op, name="emitc.expression", traits=GRAPH_REGIONS | ISOLATED):
    """Ops that are written as one C expression."""

    inputs: Sequence[Value] = variadic(value_or_place, name="defs")
    do_not_inline: bool = flag()
    result: Value = result(c_type)
    body: Region = region(name="region", blocks=1)
    implicit_terminator = "emitc.yield"
    default_dialect = "emitc"

    @property
    def root(self) -> Operation | None:
        return self.body.entry.terminator.operands[0].producer

    @property
    def has_side_effects(self) -> bool:
        return any(op.has_side_effects for op in self.find(Subexpression))

    def verify(self) -> None:
        last = self.body.entry.last
        if last is None or last.name != "emitc.yield" or not last.uses:
            raise self.error("must yield a value at termination")
        if self.root is None:
            raise self.error("yielded value has no defining op")
        if self.root.parent_op is not self:
            raise self.error("yielded value not defined within expression")
        if last.operand_types != self.types:
            raise self.error("requires yielded type to match return type")
        for op in self.body.entry.ops_without_terminator:
            if not isinstance(op, Subexpression):
                raise self.error("contains an unsupported operation")
            if len(op.results) != 1:
                raise self.error("requires exactly one result for each operation")
            if not op.is_used:
                raise self.error("contains an unused operation")
            if op.has_side_effects and not op.result.has_one_use:
                raise self.error("requires exactly one use for operations with side effects")
