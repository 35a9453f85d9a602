"""Random arith and math on scalars, vectors and tensors, free of undefined behaviour and poison.

Operands that could make an op undefined are first forced into its domain. The sign and payload of
a NaN, and the sign of the zero that `maxnumf` picks, are unspecified, so they never become visible.
"""

from __future__ import annotations

from tests.fuzz.builder import F32, F64, I1, I64, INDEX, Type, listed

INTEGERS = [INDEX, *(Type(f"i{width}") for width in (1, 3, 7, 8, 13, 16, 31, 32, 33, 64, 65))]
FLOATS = [F32, F64]

TOTAL_INTEGER_OPS = "addi addi subi subi muli andi ori xori minsi maxsi minui maxui"
INTEGER_PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge"
FLOAT_PREDICATES = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"
FLOAT_LITERALS = (
    "0.0 0.0 -0.0 -0.0 1.0 1.0 -1.0 2.0 0.5 -2.5 0.1 3.75 1.0e10 -7.0e-3 16777217.0 1.0e-40"
)
ROUNDING_MODES = "to_nearest_even to_nearest_away toward_zero upward downward"
INFINITY_AND_NAN = {"f32": "0x7F800000 0x7FC00000", "f64": "0x7FF0000000000000 0x7FF8000000000000"}

# (inner, outer) ops whose composition a fold or a pattern knows.
RELATED_OPS = [
    pair.split("/")
    for pair in [
        *("addi/addi", "addi/subi", "subi/addi", "subi/subi", "muli/muli", "muli/addi"),
        *("xori/xori", "andi/andi", "ori/ori", "andi/ori", "xori/andi", "minsi/maxsi"),
    ]
]


def literal(b, type):
    """The text of one element, most often a value at which folds have a special case."""
    if type.is_float:
        return b.choose(INFINITY_AND_NAN[type.element] if b.chance(0.04) else FLOAT_LITERALS)
    half = 1 << (type.width - 1)
    special = [0, 0, 1, 1, -1, -1, 2, 4, half - 1, -half]
    number = b.choose([*special, *(b.between(-limit, limit) for limit in (9, 9, 99, 99, half))])
    return (number + half) % (2 * half) - half


def splat(b, type, element):
    if type.element == "i1":
        element = "true" if element else "false"
    if type.container:
        return b.temporary(f"arith.constant dense<{element}> : {type}", type)
    return b.temporary(f"arith.constant {element}" + ("" if type == I1 else f" : {type}"), type)


def dense(b, type):
    """A constant of a shaped type whose elements differ."""

    def elements(shape):
        if shape:
            return listed(elements(shape[1:]) for _ in range(shape[0]))
        if type.element == "i1":
            return b.choose("true false")
        return b.between(-40, 40) / 4 if type.is_float else b.between(-99, 99)

    return b.temporary(f"arith.constant dense<{elements(type.shape)}> : {type}", type)


def constant(b, type):
    if type.container and b.chance(0.7):
        return dense(b, type)
    return splat(b, type, literal(b, type))


def operand(b, type, *, constants=0.2):
    """A visible value of the type, or else a new constant."""
    if b.chance(constants):
        return constant(b, type)
    return b.find(lambda other: other == type) or constant(b, type)


def any_scalar(b, types=(*INTEGERS, *FLOATS)):
    return b.find(lambda type: type in types) or constant(b, b.choose(types))


def binary(b, name, lhs, rhs):
    return b.temporary(f"arith.{name} {lhs}, {rhs} : {lhs.type}", lhs.type)


def with_constant(b, name, lhs, number):
    return binary(b, name, lhs, splat(b, lhs.type, number))


def cast(b, name, value, element):
    type = value.type.of(element)
    return b.temporary(f"arith.{name} {value} : {value.type} to {type}", type)


def truncate(b, value, element):
    type, mode = value.type.of(element), b.choose(ROUNDING_MODES)
    return b.temporary(f"arith.truncf {value} {mode} : {value.type} to {type}", type)


def select(b, condition, if_true, if_false):
    types = f"{condition.type}, {if_true.type}" if condition.type.container else if_true.type
    return b.temporary(f"arith.select {condition}, {if_true}, {if_false} : {types}", if_true.type)


def compare(b, lhs, rhs=None, predicate=None):
    type = lhs.type
    rhs = rhs or operand(b, type, constants=0.4)
    name, predicates = ("cmpf", FLOAT_PREDICATES) if type.is_float else ("cmpi", INTEGER_PREDICATES)
    text = f"arith.{name} {predicate or b.choose(predicates)}, {lhs}, {rhs} : {type}"
    return b.temporary(text, type.of("i1"))


def condition(b):
    return operand(b, I1) if b.chance(0.25) else compare(b, any_scalar(b))


def without_nan(b, value):
    return select(b, compare(b, value, value, "uno"), splat(b, value.type, 0.25), value)


def convert(b, value, element):
    """Converts between any two element types."""
    source, target = value.type, Type(element)
    if source.element == element:
        return value
    if source.is_float and target.is_float:
        return cast(b, "extf" if source.width < target.width else "truncf", value, element)
    if source.is_float:
        in_range = compare(b, unary(b, "math.absf", value), splat(b, source, "1.0e9"), "olt")
        value = select(b, in_range, value, splat(b, source, 3.0))
        return convert(b, cast(b, "fptosi", value, "i32"), element)
    if target.is_float:
        if source.element == "index" or source.width > 64:
            value = convert(b, value, "i64")
        return cast(b, b.choose("sitofp uitofp"), value, element)
    if "index" in (source.element, element):
        return cast(b, b.choose("index_cast index_castui"), value, element)
    name = b.choose("extsi extui") if source.width < target.width else "trunci"
    return cast(b, name, value, element)


def index_below(b, limit):
    """An index in [0, limit), constant or computed."""
    if b.chance(0.5):
        return b.index(b.between(0, limit - 1))
    return with_constant(b, "remui", convert(b, any_scalar(b, INTEGERS), "index"), limit)


def unary(b, name, value):
    return b.temporary(f"{name} {value} : {value.type}", value.type)


def divisor(b, type):
    """A positive value, so that a division neither traps nor overflows."""
    if b.chance(0.6):
        return splat(b, type, b.between(1, 3) if type.width < 8 else b.choose([1, 2, 3, 8, 10]))
    return with_constant(b, "ori", with_constant(b, "andi", operand(b, type), 3), 1)


def integer_op(b, x):
    """One integer operation, or a pair that simplifies, applied to `x`."""
    type = x.type
    kind = b.choose(
        "total total total pair pair divide shift bits flags" if type.width > 1 else [""]
    )
    if kind == "pair":
        inner, outer = b.choose(RELATED_OPS)
        y = operand(b, type, constants=0.6)
        first = binary(b, inner, *b.random.sample([x, y], 2))
        return binary(b, outer, *b.random.sample([first, b.choose([x, y, constant(b, type)])], 2))
    if kind == "divide" and type.width <= 64:
        name = b.choose("divsi divui remsi remui ceildivsi ceildivui floordivsi")
        return binary(b, name, x, divisor(b, type))
    if kind == "shift":
        amount = splat(b, type, b.between(0, type.width - 1))
        if b.chance(0.4):
            amount = with_constant(b, "remui", operand(b, type), type.width)
        return binary(b, b.choose("shli shrsi shrui"), x, amount)
    if kind == "bits" and type.element != "index" and type.rank < 2:
        return unary(b, b.choose("math.absi math.ctlz math.cttz math.ctpop"), x)
    if kind == "flags" and type.width >= 13:
        small, name = with_constant(b, "andi", x, 63), b.choose("addi muli shli")
        other, flags = splat(b, type, b.between(0, 5)), b.choose(["nsw", "nuw", "nsw, nuw"])
        return b.temporary(f"arith.{name} {small}, {other} overflow<{flags}> : {type}", type)
    return binary(b, b.choose(TOTAL_INTEGER_OPS), x, operand(b, type, constants=0.35))


def float_op(b, x):
    """One floating-point operation with an exactly specified result, applied to `x`."""
    type = x.type
    kind = b.choose("binary binary binary binary unary unary number fma sign library")
    if kind == "unary":
        name = b.choose("absf sqrt floor ceil trunc round roundeven")
        return unary(b, "arith.negf" if b.chance(0.4) else f"math.{name}", x)
    if kind == "library" and type == F64:
        # In f32, a fold may round a double's result where the C library computes in float.
        return unary(b, f"math.{b.choose('sin cos exp log log2 tanh atan')}", x)
    y = operand(b, type, constants=0.35)
    if kind == "number":
        return with_constant(b, "addf", binary(b, b.choose("maxnumf minnumf"), x, y), 0.0)
    if kind == "fma":
        return b.temporary(f"math.fma {x}, {y}, {operand(b, type)} : {type}", type)
    if kind == "sign":
        return b.temporary(f"math.copysign {x}, {without_nan(b, y)} : {type}", type)
    return binary(b, b.choose("addf addf subf mulf mulf divf remf maximumf minimumf"), x, y)


def elementwise(b, x):
    """A new value of the type of `x`, computed from it."""
    if b.chance(0.12):
        y = operand(b, x.type)
        return select(b, compare(b, x, y if b.chance(0.5) else None), x, y)
    return float_op(b, x) if x.type.is_float else integer_op(b, x)


def combine(b, values):
    """A value that depends on each of some values of one type, and on their order."""
    result, *others = values
    for other in others:
        if result.type.is_float:
            result = binary(b, b.choose("addf subf"), with_constant(b, "mulf", result, 0.5), other)
        else:
            result = binary(
                b, b.choose("addi subi xori"), with_constant(b, "muli", result, 3), other
            )
    return result


def show_scalar(b, value):
    """Prints every bit of a scalar."""
    value.is_used = True
    if value.type.is_float:
        b.call("show_f64", [convert(b, value, "f64")])
        return
    if value.type.width > 64:
        b.call("show_i64", [convert(b, with_constant(b, "shrui", value, 64), I64.element)])
    b.call("show_i64", [convert(b, value, I64.element)])
