"""A dialect that translates itself to LLVM IR."""

from pyopt.extend import (
    I32,
    I64,
    PURE,
    DialectType,
    Op,
    attribute_translations,
    operand,
    pure,
    result,
    translations,
    type_conversions,
    types,
)


class Mask(DialectType, name="bits.mask"):
    syntax = ""


any_mask = Mask.constraint("a mask")


class Low(Op, name="bits.low", traits=PURE):
    """The mask of the lowest `count` bits."""

    count = operand(types.i32)
    mask = result(any_mask)
    syntax = "$count attr-dict `:` type($mask)"


class Count(Op, name="bits.count", traits=PURE):
    mask = operand(any_mask)
    result = result(types.i32)
    syntax = "$mask attr-dict `:` type($mask)"


class Twice(Op, name="bits.twice", traits=PURE):
    value = operand(types.i32)
    factor = operand(types.i32)
    result = result(types.i32)
    syntax = "$value `,` $factor attr-dict"


class Show(Op, name="bits.show"):
    value = operand(types.i32)
    syntax = "$value attr-dict"


@type_conversions.on(Mask)
def convert_mask(type):
    return I32


@translations.on(Low)
def translate_low(op, t):
    power = t.emit(f"shl i32 1, {t.values[op.count]}", I32)
    return f"sub {t.typed(power)}, 1"


@translations.on(Count)
@pure
def translate_count(op, t):
    return t.call("llvm.ctpop", [op.mask], I32)


@translations.on(Twice)
def translate_twice(op, t):
    """Reads an operand's constant, so no other op may share its text."""
    return f"mul {t.typed(op.value)}, {2 * op.factor.const}"


@translations.on(Show)
def translate_show(op, t):
    t.write(t.call("printI64", [t.emit(f"sext {t.typed(op.value)} to i64", I64)]))
    return t.call("printNewline", [])


@attribute_translations.on("bits")
def translate_attribute(name, value, additions, t):
    if name == "bits.rare":
        additions.convention = "coldcc"
        additions.attributes.append("cold")
    elif name == "bits.defined":
        additions.attributes.append("noundef")
    else:
        additions.metadata[name] = t.module.metadata.tuple(f"i32 {value.value}")
