"""The IR's data structures, and what declaring an op provides."""

import random

import pytest

from pyopt.define import (
    Derived,
    Op,
    Same,
    attribute,
    attrs,
    flag,
    grouped,
    operand,
    optional,
    optional_attribute,
    region,
    result,
    variadic,
)
from pyopt.define.enums import Enum, Flags
from pyopt.define.terms import INTEGER, TYPE, DialectType, parameter
from pyopt.define.types import any_type, index, int_like, ranked_memref
from pyopt.ir import (
    F32,
    I32,
    I64,
    INDEX,
    PURE,
    Block,
    CompileError,
    Context,
    Dominance,
    ErasedError,
    MemRefType,
    Source,
    verify,
)
from pyopt.syntax.format.reader import FormatError
from pyopt.syntax.op_syntax import syntax_of
from pyopt.syntax.parser import parse_source

T = Same(int_like)
MODE = Enum("Mode", "fast exact").as_integer("mode")
HINTS = Flags("Hints", "a b c", groups={"all": "a b c"}).as_attribute("unit.hints", "hints")


class Add(Op, name="unit.add", traits=PURE):
    lhs = operand(T)
    rhs = operand(T)
    mode = attribute(MODE, default="fast")
    hints = optional_attribute(HINTS)
    result = result(T)
    syntax = "$lhs `,` $rhs ($mode^)? (`hints` `` $hints^)? attr-dict `:` type($result)"


class Load(Op, name="unit.load"):
    memref = operand(ranked_memref)
    indices = variadic(index)
    mask = optional(index)
    is_volatile = flag(name="volatile")
    result = result(Derived(any_type, "memref", lambda t: t.element_type, "it is an element"))
    syntax = """$memref `[` $indices `]` oilist(`mask` $mask | `volatile` $is_volatile)
        attr-dict `:` type($memref)"""


class Groups(Op, name="unit.groups"):
    groups = grouped(any_type, "sizes")
    body = region()


class Box(DialectType, name="unit.box"):
    content = parameter(TYPE)
    size = parameter(INTEGER, default=1)
    syntax = "`<` $content (`,` $size^)? `>`"


def parse(text):
    with Context(allow_unregistered=True):
        module = parse_source(Source("t.mlir", text.encode())).op
        verify(module)
    return module


def test_constructor_infers_the_result_type_and_fills_in_defaults():
    x, y = Block([I32, I32]).arguments
    op = Add(x, rhs=y)
    assert (op.lhs, op.rhs, op.type, op.mode, op.hints) == (x, y, I32, "fast", None)
    match op:
        case Add(left, right, "fast"):
            assert (left, right) == (x, y)
        case _:
            pytest.fail("positional patterns follow the fields")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda x: Add(x), "needs a value for 'rhs'"),
        (lambda x: Add(x, 1), "must be a Value"),
        (lambda x: Add(x, x, colour=1), "has no field 'colour'"),
    ],
)
def test_constructor_names_a_mistake(make, message):
    with pytest.raises(TypeError, match=message):
        make(Block([I32]).arguments[0])


def test_assigning_to_a_variadic_field_moves_its_neighbours():
    memref, i, j = Block([MemRefType((4, 4), F32), INDEX, INDEX]).arguments
    op = Load(memref, [i], j)
    op.indices = [j, i]
    assert (op.type, op.indices, op.mask) == (F32, [j, i], j)
    op.mask = None
    assert op.operands == [memref, j, i]
    assert j.has_one_use


def test_grouped_operands_keep_their_groups():
    a, b = Block([I32, I64]).arguments
    op = Groups([[a, b], [], [b]])
    assert op.groups == [[a, b], [], [b]]


def test_ops_that_share_an_attribute_table_change_separately():
    x = Block([I32]).arguments[0]
    first, second = Add(x, x), Add(x, x)
    first.mode = "exact"
    assert (first.mode, second.mode, Add(x, x).mode) == ("exact", "fast", "fast")


def test_formats_round_trip():
    body = """
    %0 = unit.add %arg0, %arg0 exact hints<a, c> {note} : i32
    %1 = unit.add %0, %0 hints<all> : i32
    %2 = unit.load %arg1[%arg2] mask %arg2 volatile : memref<4xf32>
    "u.use"() {a = !unit.box<i8>, b = !unit.box<f32, 3>} : () -> ()
"""
    text = f'"u.f"() ({{ ^b(%arg0: i32, %arg1: memref<4xf32>, %arg2: index): {body} }}) : () -> ()'
    assert body in str(parse(text))
    assert body in str(parse(text.replace("mask %arg2 volatile", "volatile mask %arg2")))


def test_declared_types_are_interned():
    assert Box(I32) is Box(content=I32, size=1)
    assert Box(I32) is not Box(I32, 2)


@pytest.mark.parametrize(
    ("syntax", "message"),
    [
        ("$value `:` type($value)", "attr-dict is missing"),
        ("attr-dict", r"\$value is missing"),
        ("$value attr-dict", "type of 'value' cannot be inferred"),
        ("$other attr-dict", "not a field"),
        ("($value)? attr-dict", "needs one anchor"),
    ],
)
def test_a_bad_format_is_explained(syntax, message):
    bad = type("Bad", (Op,), {"value": operand(any_type), "syntax": syntax}, name="unit.bad")
    with pytest.raises(FormatError, match=message):
        syntax_of(bad.op_definition)


@pytest.mark.parametrize("name", ["location", "attr_table"])
def test_a_field_cannot_hide_the_core(name):
    with pytest.raises(TypeError, match="rename the field"):
        type("Bad", (Op,), {name: attribute(attrs.i64)})


@pytest.mark.parametrize(
    ("op", "message"),
    [
        ('"unit.add"(%i) : (i32) -> i32', "expected 2 operands, but found 1"),
        ('"unit.add"(%f, %f) : (f32, f32) -> f32', "operand #0 must be signless-integer-like"),
        ('"unit.add"(%i, %i) : (i32, i32) -> i64', "requires the same type for all"),
        ('"unit.add"(%i, %i) <{mode = 7}> : (i32, i32) -> i32', "Invalid attribute `mode`"),
        ('"unit.other"() : () -> ()', "does not allow unknown operations"),
    ],
)
def test_declarations_give_the_standard_messages(op, message):
    with pytest.raises(CompileError, match=message):
        parse(f'%i, %f = "u.v"() : () -> (i32, f32)\n{op}')


def test_an_erased_op_cannot_be_used_and_a_used_one_cannot_be_erased():
    block = Block([I32])
    first = Add(block.arguments[0], block.arguments[0])
    second = Add(first.result, first.result)
    block.append(first)
    block.append(second)
    with pytest.raises(RuntimeError, match="still uses it"):
        first.erase()
    second.erase()
    assert block.ops == [first]
    assert not first.is_used
    with pytest.raises(ErasedError):
        _ = second.lhs


def test_order_in_a_block_survives_any_insertions():
    rng = random.Random(1)
    block, expected = Block([I32]), []
    for _ in range(400):
        position = rng.choice([0, len(expected) // 2, len(expected)])
        op = Add(block.arguments[0], block.arguments[0])
        block.insert(op, expected[position] if position < len(expected) else None)
        expected.insert(position, op)
        a, b = rng.randrange(len(expected)), rng.randrange(len(expected))
        assert expected[a].is_before(expected[b]) == (a < b)
    assert block.ops == expected


def test_clone_maps_values_and_blocks_that_are_used_before_their_definition():
    module = parse("""
        "u.f"() ({
          "u.br"()[^def] : () -> ()
        ^use:
          "u.end"(%x) : (i32) -> ()
        ^def:
          %x = "u.v"() : () -> i32
          "u.br"()[^use] : () -> ()
        }) : () -> ()""")
    copy = module.clone()
    assert str(copy) == str(module)
    assert all(copy.encloses(v.producer) for op in copy.walk() for v in op.operands)


@pytest.mark.parametrize("seed", range(20))
def test_dominance_agrees_with_its_definition(seed):
    rng = random.Random(seed)
    edges = [rng.sample(range(1, 9), rng.randint(1, 3)) for _ in range(9)]
    text = "".join(
        f'^b{n}: "u.br"()[{", ".join(f"^b{t}" for t in targets)}] : () -> ()\n'
        for n, targets in enumerate(edges)
    )
    blocks = parse(f'"u.f"() ({{{text}}}) : () -> ()').walk()[1].regions[0].blocks

    def reachable(without):
        found = [] if without == 0 else [0]
        for n in found:
            found += [t for t in edges[n] if t != without and t not in found]
        return found

    dominance = Dominance()
    for upper in reachable(None):
        for lower in reachable(None):
            expected = lower not in reachable(upper)
            assert dominance.block_dominates(blocks[upper], blocks[lower]) == expected
