"""A dialect whose ops the general passes know only by their traits and interfaces."""

from pyopt.dialects import arith, memref, scf
from pyopt.extend import (
    COMMUTATIVE,
    ELEMENTWISE,
    INDEX,
    PURE,
    READ,
    TYPE,
    WRITE,
    Bufferizable,
    Derived,
    DestinationStyle,
    DialectType,
    Effect,
    Enum,
    Inlining,
    Op,
    Pass,
    PatternSet,
    Same,
    Target,
    Type,
    attribute,
    bufferizable,
    convert,
    evaluate,
    folds,
    inlining,
    operand,
    option,
    parameter,
    patterns,
    result,
    results,
    types,
)

T = Same(types.int_like)


class Box(DialectType, name="demo.box"):
    content: Type = parameter(TYPE)
    syntax = "`<` $content `>`"


ROUNDING = Enum("Rounding", "down up").as_attribute("demo.rounding", "a rounding mode")


class Mean(Op, name="demo.mean", traits=PURE | COMMUTATIVE | ELEMENTWISE):
    lhs = operand(T)
    rhs = operand(T)
    rounding = attribute(ROUNDING, default="down")
    result = result(T)
    syntax = "$lhs `,` $rhs (`round` $rounding^)? attr-dict `:` type($result)"


class Wrap(Op, name="demo.wrap", traits=PURE):
    value = operand(types.any_type)
    result = result(Derived(Box.constraint("a box"), "value", Box, "the box holds the value"))
    syntax = "$value attr-dict `:` custom<quoted>(type($value))"


def parse_quoted(p):
    p.expect("of")
    return p.type()


def print_quoted(p, type):
    p.write("of ")
    p.type(type)


class Log(Op, name="demo.log"):
    """Says nothing of its effects, so it may have any."""

    value = operand(types.any_type)
    result = result(types.i1)


class Pinned(Op, name="demo.pinned"):
    syntax = "attr-dict"


@inlining.on(Pinned)
class StaysPut(Inlining):
    def may_move(self, op, into):
        return False


class Double(DestinationStyle, name="demo.double"):
    """Doubles each element of a tensor or buffer."""

    dest = operand(types.any_shaped)
    outputs = results(types.ranked_tensor)
    syntax = "$dest attr-dict `:` type($dest) (`->` type($outputs)^)?"

    def effects(self):
        return [Effect(READ, self.dest), Effect(WRITE, self.dest)] if self.is_on_buffers else []


@bufferizable.on(Double)
class DoubleModel(Bufferizable):
    def bufferize(self, rw):
        buffer = rw.buffer(self.op.dest)
        rw.insert(Double(buffer))
        return buffer


@folds.on(Mean)
def fold_mean(op):
    if op.lhs is op.rhs:
        return op.lhs
    return evaluate(op, lambda a, b: (a + b + (op.rounding == "up")) // 2)


@patterns.on(Mean)
def halve(op, rw):
    if op.rhs.const != 0 or op.rounding == "up":
        return None
    return arith.ShRSI(op.lhs, arith.constant(rw, 1, op.type))


lowerings = PatternSet()


@lowerings.on(Mean)
def lower_mean(op, new):
    divide = arith.CeilDivSI if op.rounding == "up" else arith.FloorDivSI
    return divide(new.emit(arith.AddI(op.lhs, op.rhs)), arith.constant(new, 2, op.type))


@lowerings.on(Double)
def lower_double(op, new):
    if not op.is_on_buffers:
        return None
    bounds = [arith.constant(new, number, INDEX) for number in (0, op.dest.type.shape[0], 1)]
    loop = new.insert(scf.For(*bounds))
    new.at_start(loop.body)
    place = op.dest, [loop.induction_variable]
    element = new.emit(memref.Load(*place))
    new.insert(memref.Store(new.emit(arith.AddI(element, element)), *place))
    return []


class LowerDemo(Pass, name="lower-demo", consumes="demo", produces="arith memref scf"):
    """Lowers the demo dialect."""

    keep: list[str] = option(default=[], help="Ops to leave as they are.")

    def run(self, op):
        convert(op, lowerings, Target().illegal("demo").legal(*self.keep))
