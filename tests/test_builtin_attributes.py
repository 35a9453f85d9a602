"""The builtin attributes and locations: values, syntax, aliases and limits."""

import sys

import pytest

from pyopt.ir.attributes import DictionaryAttr, FloatAttr, IntegerAttr, StringAttr, bool_attr
from pyopt.ir.context import MAX_NESTING
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.locations import UNKNOWN, FileLocation, NameLocation, SourceOffset, fused
from pyopt.ir.source import Source
from pyopt.ir.types import F32, I1, I8, IntegerType, TensorType
from tests.builtin_text import file_text, first_error, parse_attribute


def test_integers_wrap_to_their_type():
    assert IntegerAttr(255, I8) is IntegerAttr(-1, I8)
    assert IntegerAttr(-1, IntegerType(8, "u")).value == 255
    assert IntegerAttr(-1, I1) is bool_attr(True)


def test_every_attribute_tells_its_scalar():
    assert bool_attr(True).scalar == 1
    assert StringAttr("1").scalar is None
    assert parse_attribute("dense<[1, 2]> : tensor<2xi8>").scalar is None


def test_floats_are_told_apart_by_their_bits():
    assert FloatAttr(0.0, F32) is not FloatAttr(-0.0, F32)
    assert FloatAttr(float("nan"), F32) is FloatAttr(float("nan"), F32)


def test_dictionaries_ignore_order():
    a, b = StringAttr("a"), StringAttr("b")
    assert DictionaryAttr({"x": a, "y": b}) is DictionaryAttr({"y": b, "x": a})


def test_equal_elements_are_stored_once():
    type = TensorType([3], I8)
    dense = DenseElementsAttr.from_values(type, [-2, 254, -2])
    assert dense is DenseElementsAttr.splat(type, -2)
    assert (dense.data, dense.scalar, dense.values()) == (b"\xfe", -2, [-2, -2, -2])
    assert parse_attribute("dense<1> : tensor<1000000x1000000xi8>").element(10**12 - 1) == 1


def test_sparse_elements_become_dense():
    sparse = parse_attribute("sparse<[[1, 0], [0, 2]], [5, 6]> : tensor<2x3xi8>")
    assert sparse.to_dense().values() == [0, 0, 6, 5, 0, 0]


def test_locations_resolve_and_fuse():
    lazy = SourceOffset(Source("f", b"ab\ncd"), 4)
    place = FileLocation("f", 2, 2)
    assert fused([lazy, UNKNOWN, place]) is place
    assert fused([fused([place, NameLocation("n")]), place]).locations == (place, NameLocation("n"))
    assert NameLocation("n", lazy).file_position() is place


@pytest.mark.parametrize(
    "text",
    [
        "-128 : i8",
        f"{'9' * 5000} : ui20000",
        '[1, 1 : i32, 2.500000e+00, 0x7FF0000000000000 : f64, true, unit, "\\22\\\\\\FF" : i8]',
        '{a, "b c" = @outer::@"in ner"}',
        "array<i1: true, false>",
        "array<f16: -1.500000e+00, 0x7C00>",
        "dense<[[1, 2], [3, 255]]> : vector<2x2xui8>",
        "dense<[(1,2), (3,-4)]> : tensor<2xcomplex<i3>>",
        'dense<["a", "b"]> : tensor<2x!other.string>',
        "dense<> : tensor<0x4xf32>",
        "sparse<[[0, 1], [1, 0]], [1, 2]> : tensor<2x2xi8>",
        "affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 mod 2 == 0)>",
        "[distinct[0]<>, distinct[1]<distinct[2]<1 : i8>>, distinct[0]<>]",
        'loc(callsite("f"("a":1:2 to :5) at fused<"why">["b":1:2 to 3:4, "g"]))',
        "#other.thing<1> : i32",
    ],
    ids=lambda text: text[:30],
)
def test_round_trip(text):
    assert str(parse_attribute(text)) == text


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("256 : i8", 1, "integer constant out of range for attribute"),
        ("1 : f32", 1, "unexpected decimal integer literal for a floating point value"),
        ("{a, a}", 5, "duplicate key 'a' in dictionary attribute"),
        ("array<i7: 1>", 7, "element type bitwidth must be a multiple of 8"),
        ("dense<1> : tensor<?xi8>", 1, "elements literal type must have static shape"),
        (
            "dense<(1, 2)> : tensor<3xi8>",
            1,
            "parsed 2 elements, but type ('i8') expected 1 elements",
        ),
        ("affine_map<(i) -> (j)>", 20, "use of undeclared identifier"),
        ("[#missing]", 10, "undefined symbol alias id 'missing'"),
    ],
)
def test_errors(text, column, message):
    assert first_error(text) == (column, message)


@pytest.mark.parametrize(
    "element_type", ["i8", "si16", "ui32", "i7", "index", "f16", "bf16", "f64"]
)
@pytest.mark.parametrize(
    "last",
    [
        "1",
        "-1",
        "200",
        "-0",
        "+1",
        "1_0",
        "1 2",
        "0x1",
        "1.",
        "1e3",
        ".5",
        "-0.1",
        "1.e999",
        "[1]",
        "",
    ],
)
def test_long_lists_are_read_like_short_ones(element_type, last):
    def outcome(padding):
        first = "2.0" if "f" in element_type else "2"
        try:
            return parse_attribute(f"dense<[{padding}{first}, {last}]> : tensor<2x{element_type}>")
        except CompileError as error:
            return error.diagnostics[0].message

    assert outcome(" " * 100) == outcome("")


@pytest.mark.parametrize(("element_type", "digits"), [("i1", "05"), ("i16", "010000000100")])
def test_hexadecimal_data(element_type, digits):
    dense = parse_attribute(f"dense<[1, 0, 1]> : tensor<3x{element_type}>")
    text = file_text(dense, hex_elements_above=2)
    assert text == f'dense<"0x{digits}"> : tensor<3x{element_type}>\n'
    assert parse_attribute(text) is dense


def test_options_do_not_leak_into_later_printing():
    array = parse_attribute("[dense<[1, 2]> : tensor<2xi8>]")
    assert (
        file_text(array, elide_elements_above=1) == "[dense_resource<__elided__> : tensor<2xi8>]\n"
    )
    assert file_text(array) == "[dense<[1, 2]> : tensor<2xi8>]\n"


def test_aliases_are_defined_before_those_that_use_them():
    array = parse_attribute('[distinct[7]<affine_map<() -> (1)>>, loc("a"), affine_map<() -> ()>]')
    assert file_text(array).splitlines() == [
        '#loc = loc("a")',
        "#map = affine_map<() -> (1)>",
        "#map1 = affine_map<() -> ()>",
        "#distinct = distinct[0]<#map>",
        "[#distinct, #loc, #map1]",
    ]


def test_only_resources_in_use_are_written():
    blobs = '{-# dialect_resources: {builtin: {w: "0x080000000102", unused: "0x01000000"}} #-}'
    weights = parse_attribute(f"dense_resource<w> : tensor<2xi8> {blobs}")
    assert (weights.resource.alignment, weights.resource.data) == (8, b"\x01\x02")
    assert 'builtin: {\n      w: "0x080000000102"\n    }' in file_text(weights)
    assert "0x" not in file_text(weights, elide_resources_above=4)


@pytest.fixture
def deep_stack():
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(20 * MAX_NESTING)
    yield
    sys.setrecursionlimit(limit)


@pytest.mark.usefixtures("deep_stack")
@pytest.mark.parametrize(
    ("opener", "core", "closer"),
    [("[", "1", "]"), ("{a = ", "true", "}"), ("tuple<", "i1", ">"), ("(", "i1", ") -> ()")],
)
def test_nesting_limit(opener, core, closer):
    text = opener * MAX_NESTING + core + closer * MAX_NESTING
    assert str(parse_attribute(text)) == text
    assert first_error(opener + text + closer)[1] == "nesting is limited to 1000 levels"


def test_nesting_through_aliases_counts():
    aliases = "#a0 = 1\n" + "".join(f"#a{i + 1} = [#a{i}]\n" for i in range(MAX_NESTING + 1))
    assert first_error("unit", aliases)[1] == "nesting is limited to 1000 levels"


def test_aliases_that_expand_exponentially_are_refused():
    aliases = "!t0 = i1\n" + "".join(f"!t{i + 1} = tuple<!t{i}, !t{i}>\n" for i in range(60))
    assert "expand to more than 32 MiB" in first_error("!t60", aliases)[1]


def test_shared_locations_print_only_with_aliases():
    aliases = '#l0 = loc("a")\n'
    aliases += "".join(f"#l{i + 1} = loc(callsite(#l{i} at #l{i}))\n" for i in range(60))
    location = parse_attribute("#l60", aliases)
    assert file_text(location).endswith("#loc60 = loc(callsite(#loc59 at #loc59))\n#loc60\n")
    with pytest.raises(CompileError, match="too large to print without aliases"):
        str(location)


def test_many_absurdly_wide_elements_are_refused():
    text = f"dense<[{', '.join(['-1'] * 1000)}]> : tensor<1000xi16777215>"
    assert "expand to more than" in first_error(text)[1]
