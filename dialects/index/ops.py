"""The ops of the index dialect."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, operand, result
from pyopt.define.enums import Enum
from pyopt.define.types import any_integer, any_of, i1, index
from pyopt.hints import Sequence
from pyopt.ir import CAST, COMMUTATIVE, CONSTANT, INDEX, NO_EFFECTS, PURE, Value, pure

PREDICATE = Enum("::mlir::index::IndexCmpPredicate", "eq ne slt sle sgt sge ult ule ugt uge")
_predicate = PREDICATE.as_attribute(
    "index.cmp_predicate", "index comparison predicate kind", "$value"
)
_integer_or_index = any_of(any_integer, index)


class Binary(Op, traits=NO_EFFECTS):
    """Two indices make a third."""

    lhs: Value = operand(index)
    rhs: Value = operand(index)
    result: Value = result(index)
    syntax = "$lhs `,` $rhs attr-dict"


class Add(Binary, name="index.add", traits=PURE | COMMUTATIVE):
    """Addition."""


class Sub(Binary, name="index.sub", traits=PURE):
    """Subtraction."""


class Mul(Binary, name="index.mul", traits=PURE | COMMUTATIVE):
    """Multiplication."""


class DivS(Binary, name="index.divs"):
    """Signed division, rounding toward zero."""


class DivU(Binary, name="index.divu"):
    """Unsigned division, rounding down."""


class CeilDivS(Binary, name="index.ceildivs"):
    """Signed division, rounding up."""


class CeilDivU(Binary, name="index.ceildivu"):
    """Unsigned division, rounding up."""


class FloorDivS(Binary, name="index.floordivs"):
    """Signed division, rounding down."""


class RemS(Binary, name="index.rems"):
    """Signed remainder, with the sign of the dividend."""


class RemU(Binary, name="index.remu"):
    """Unsigned remainder."""


class MaxS(Binary, name="index.maxs", traits=PURE | COMMUTATIVE):
    """Signed maximum."""


class MaxU(Binary, name="index.maxu", traits=PURE | COMMUTATIVE):
    """Unsigned maximum."""


class MinS(Binary, name="index.mins", traits=PURE | COMMUTATIVE):
    """Signed minimum."""


class MinU(Binary, name="index.minu", traits=PURE | COMMUTATIVE):
    """Unsigned minimum."""


class Shl(Binary, name="index.shl", traits=PURE):
    """Shift left."""


class ShrS(Binary, name="index.shrs", traits=PURE):
    """Shift right, filling with the sign."""


class ShrU(Binary, name="index.shru", traits=PURE):
    """Shift right, filling with zeros."""


class And(Binary, name="index.and", traits=PURE | COMMUTATIVE):
    """Bitwise and."""


class Or(Binary, name="index.or", traits=PURE | COMMUTATIVE):
    """Bitwise or."""


class XOr(Binary, name="index.xor", traits=PURE | COMMUTATIVE):
    """Bitwise exclusive or."""


class Cast(Op, traits=PURE | CAST):
    """A cast between `index` and an integer type, either way."""

    input: Value = operand(_integer_or_index)
    output: Value = result(_integer_or_index)
    syntax = "$input attr-dict `:` type($input) `to` type($output)"

    def verify_types(self) -> None:
        source, target = self.input.type, self.type
        if (source is INDEX) == (target is INDEX):
            raise self.error(
                f"operand type '{source}' and result type '{target}' are cast incompatible"
            )


class CastS(Cast, name="index.casts"):
    """Widens with the sign, or truncates."""


class CastU(Cast, name="index.castu"):
    """Widens with zeros, or truncates."""


class Cmp(Op, name="index.cmp", traits=PURE):
    """Compares indices."""

    pred: str = attribute(_predicate)
    lhs: Value = operand(index)
    rhs: Value = operand(index)
    result: Value = result(i1)
    syntax = "`` $pred `(` $lhs `,` $rhs `)` attr-dict"


class SizeOf(Op, name="index.sizeof", traits=PURE):
    """The number of bits in an index on the target."""

    result: Value = result(index)
    syntax = "attr-dict"


class Constant(Op, name="index.constant", traits=PURE | CONSTANT):
    """A number, which a narrower target truncates."""

    value: int = attribute(attrs.index)
    result: Value = result(index)
    syntax = "attr-dict $value"

    @pure
    def result_names(self) -> Sequence[str]:
        return (f"idx{self.value}",)


class BoolConstant(Op, name="index.bool.constant", traits=PURE | CONSTANT):
    """What a comparison folds to."""

    value: bool = attribute(attrs.boolean)
    result: Value = result(i1)
    syntax = "attr-dict $value"

    @pure
    def result_names(self) -> Sequence[str]:
        return ("true" if self.value else "false",)
