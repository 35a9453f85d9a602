"""The scalar arithmetic that the bodies of named ops are made of.

Ops are created by name, so that a dialect loads only when some body needs it.
"""

from __future__ import annotations

from pyopt.ir import (
    F64,
    I1,
    I64,
    INDEX,
    UNKNOWN,
    Attribute,
    Block,
    ComplexType,
    Diagnostic,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Type,
    Value,
    create_operation,
    current_context,
)
from pyopt.ir.definition import definition_named

UNARY = {
    "exp": "math.exp",
    "log": "math.log",
    "abs": "math.absf",
    "ceil": "math.ceil",
    "floor": "math.floor",
    "negf": "arith.negf",
    "reciprocal": "arith.divf",
    "round": "math.round",
    "sqrt": "math.sqrt",
    "rsqrt": "math.rsqrt",
    "square": "arith.mulf",
    "tanh": "math.tanh",
    "erf": "math.erf",
}

# The op for each function on floats, integers, booleans and complex numbers.
BINARY = {
    "add": ("arith.addf", "arith.addi", "arith.ori", "complex.add"),
    "sub": ("arith.subf", "arith.subi", "", "complex.sub"),
    "mul": ("arith.mulf", "arith.muli", "arith.andi", "complex.mul"),
    "div": ("arith.divf", "arith.divsi", "", "complex.div"),
    "div_unsigned": ("", "arith.divui", "", ""),
    "max_signed": ("arith.maximumf", "arith.maxsi", "arith.maxsi", ""),
    "min_signed": ("arith.minimumf", "arith.minsi", "arith.minsi", ""),
    "max_unsigned": ("", "arith.maxui", "", ""),
    "min_unsigned": ("", "arith.minui", "", ""),
    "powf": ("math.powf", "math.powf", "math.powf", "math.powf"),
}
_KIND_NAMES = ("floats", "integers", "bools", "complex numbers")

ARITIES = dict.fromkeys(UNARY, 1) | dict.fromkeys(BINARY, 2) | {"select": 3}
"""Every function, with its number of arguments."""


class UnsupportedTypeError(ValueError):
    """A scalar function is not defined for the types of its arguments."""


def _kind(lhs: Type, rhs: Type) -> int:
    """The column of BINARY for arguments of these types."""
    if lhs is I1 and rhs is I1:
        return 2
    for column, kind in (0, FloatType), (1, IntegerType), (3, ComplexType):
        if isinstance(lhs, kind) and isinstance(rhs, kind):
            return column
    raise UnsupportedTypeError(
        "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or "
        f"allInteger, got '{lhs}' and '{rhs}'"
    )


class Scalars:
    """Appends scalar ops to a block. Its casts treat integers as unsigned if `is_unsigned`."""

    def __init__(self, block: Block, is_unsigned: bool = False) -> None:
        self.block = block
        self.is_unsigned = is_unsigned

    def _emit(self, name: str, type: Type, *operands: Value, **attrs: Attribute) -> Value:
        op = create_operation(definition_named(name), operands, [type], attrs)
        self.block.append(op)
        return op.results[0]

    def constant(self, number: float, type: Type) -> Value:
        is_float = isinstance(type, FloatType)
        value = FloatAttr(float(number), type) if is_float else IntegerAttr(int(number), type)
        return self._emit("arith.constant", type, value=value)

    def literal(self, number: float, type: Type) -> Value:
        """A 64-bit constant, cast to `type`."""
        return self.cast(self.constant(number, I64 if isinstance(number, int) else F64), type)

    def index(self, loop: int) -> Value:
        return self._emit("linalg.index", INDEX, dim=IntegerAttr(loop, I64))

    def apply(self, function: str, *arguments: Value) -> Value:
        """Calls one of the functions in ARITIES."""
        if function in BINARY:
            return self._binary(function, *arguments)
        if function in UNARY:
            return self._unary(function, *arguments)
        return self._emit("arith.select", arguments[1].type, *arguments)

    def _unary(self, function: str, x: Value) -> Value:
        if not isinstance(x.type, FloatType):
            raise UnsupportedTypeError("unsupported non numeric type")
        if function == "reciprocal":
            return self._emit(UNARY[function], x.type, self.constant(1, x.type), x)
        return self._emit(UNARY[function], x.type, *([x, x] if function == "square" else [x]))

    def _binary(self, function: str, lhs: Value, rhs: Value) -> Value:
        kind = _kind(lhs.type, rhs.type)
        name = BINARY[function][kind]
        if name:
            return self._emit(name, lhs.type, lhs, rhs)
        stem, _, sign = function.partition("_")
        if sign == "unsigned":
            raise UnsupportedTypeError(f"unsupported operation: unsigned {stem} not on uint")
        raise UnsupportedTypeError(f"unsupported operation: {stem} with {_KIND_NAMES[kind]}")

    def cast(self, value: Value, type: Type) -> Value:
        """Converts between numeric types. Where there is no conversion, it warns and does none."""
        if value.type is type:
            return value
        if isinstance(type, ComplexType) and isinstance(type.part_type, FloatType):
            converted = self._to_complex(value, type)
        else:
            converted = self._to_real(value, type)
        if converted is None:
            message = f"could not cast operand of type '{value.type}' to '{type}'"
            current_context().report(Diagnostic("warning", UNKNOWN, message))
        return converted or value

    def _to_real(self, value: Value, type: Type) -> Value | None:
        source, sign = value.type, "u" if self.is_unsigned else "s"
        match source, type:
            case IntegerType(), IntegerType():
                name = f"ext{sign}i" if type.width > source.width else "trunci"
            case FloatType(), FloatType():
                name = "extf" if type.width > source.width else "truncf"
            case FloatType(), IntegerType():
                return self._emit(f"arith.fpto{sign}i", type, value)
            case IntegerType(), FloatType():
                return self._emit(f"arith.{sign}itofp", type, value)
            case _, IntegerType() if source is INDEX:
                return self._emit("arith.index_cast", type, value)
            case _:
                return None
        return value if type.width == source.width else self._emit(f"arith.{name}", type, value)

    def _to_complex(self, value: Value, type: ComplexType) -> Value | None:
        source, part_type = value.type, type.part_type
        if isinstance(source, ComplexType) and isinstance(source.part_type, FloatType):
            parts = [self._emit(f"complex.{p}", source.part_type, value) for p in ("re", "im")]
            parts = [self.cast(part, part_type) for part in parts]
        elif isinstance(source, FloatType | IntegerType):
            parts = [self.cast(value, part_type), self.constant(0, part_type)]
        else:
            return None
        return self._emit("complex.create", type, *parts)
