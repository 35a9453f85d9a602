"""The builtin types: identity, shapes, layouts and syntax."""

import pytest

from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.dialect import declare_dialect
from pyopt.ir.term import replace_terms, walk_terms
from pyopt.ir.types import (
    DYNAMIC,
    F32,
    I32,
    I64,
    FunctionType,
    IntegerType,
    MemRefType,
    TensorType,
    Type,
    VectorType,
)
from tests.builtin_text import first_error, parse_type


def test_equal_types_are_one_object():
    assert IntegerType(32) is I32
    assert IntegerType(32, "s") is not I32
    assert FunctionType([I32], []) is FunctionType((I32,), ())
    assert VectorType([4], F32) is VectorType((4,), F32, [False])
    assert parse_type("tensor<? x 4 x f32>") is TensorType([DYNAMIC, 4], F32)


def test_default_layout_and_memory_space_are_dropped():
    plain = MemRefType([4], F32)
    assert MemRefType([4], F32, None, IntegerAttr(0, I64)) is plain
    assert parse_type("memref<4xf32, affine_map<(i) -> (i)>>") is plain


def test_a_scalar_answers_questions_about_shape():
    assert (F32.shape, F32.rank, F32.num_elements, F32.element_type) == ((), 0, 1, F32)
    assert F32.with_element_type(I32) is I32


def test_shaped_types():
    tensor = parse_type("tensor<?x3x?xf32, 7>")
    assert (tensor.rank, tensor.num_dynamic_dims, tensor.has_static_shape) == (3, 2, False)
    assert str(tensor.with_shape([2]).with_element_type(I32)) == "tensor<2xi32, 7 : i64>"
    assert not parse_type("memref<*xf32>").has_static_shape
    assert str(parse_type("vector<[4]xf32>").with_element_type(I32)) == "vector<[4]xi32>"


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("2x3x4xf32", ((12, 4, 1), 0)),
        ("2x?x4xf32", ((DYNAMIC, 4, 1), 0)),
        ("f32", ((), 0)),
        ("2xf32, strided<[-3], offset: ?>", ((-3,), DYNAMIC)),
        ("2x2xf32, affine_map<(i, j) -> ((i * 4 + j) * 2 + 5)>", ((8, 2), 5)),
        ("2x2xf32, affine_map<(i, j)[s, t] -> (i * s + j + t)>", ((DYNAMIC, 1), DYNAMIC)),
        ("2xf32, affine_map<(i) -> (i floordiv 2)>", None),
        ("2x2xf32, affine_map<(i, j) -> (j, i)>", None),
    ],
)
def test_strides_and_offset(layout, expected):
    assert parse_type(f"memref<{layout}>").strides_and_offset() == expected


def test_nested_terms_are_walked_and_replaced():
    type = parse_type("(tuple<f32, memref<2xf32, 1>>) -> complex<f32>")
    assert IntegerAttr(1, I64) in walk_terms(type)
    replaced = replace_terms(type, lambda term: I32 if term is F32 else None)
    assert str(replaced) == "(tuple<i32, memref<2xi32, 1>>) -> complex<i32>"


@pytest.mark.parametrize(
    "text",
    [
        "ui7",
        "f8E4M3FN",
        "tuple<>",
        "() -> (() -> index)",
        "vector<2x[4]xbf16>",
        "tensor<*xcomplex<f64>>",
        "memref<0x0xvector<i1>>",
        'memref<?xf32, strided<[?], offset: 2>, "fast">',
        "!other.thing<(a) -> [b]>",
        '!other<"a >">',
    ],
)
def test_round_trip(text):
    assert str(parse_type(text)) == text


def test_a_repeated_type_is_told_from_one_that_starts_alike():
    text = "tuple<tensor<2xvector<2xi8>>, tensor<2xvector<2xi8>, unit>, tensor<2xvector<2xi8>>>"
    assert str(parse_type(text)) == text


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("i16777216", 1, "integer bitwidth is limited to 16777215 bits"),
        ("complex<index>", 9, "invalid element type for complex"),
        ("tensor<4f32>", 9, "expected 'x' in dimension list"),
        ("tensor<4xnone>", 10, "invalid tensor element type"),
        ("vector<0xf32>", 1, "vector types must have positive constant sizes but got 0"),
        ("memref<2xf32, strided<[]>>", 1, "expected the number of strides to match the rank"),
        ("memref<2xf32, 1, 2>", 19, "multiple memory spaces specified in memref type"),
        ("!other.t<(>", 9, "unbalanced '(' character in pretty dialect name"),
    ],
)
def test_errors(text, column, message):
    assert first_error(text) == (column, message)


class Box(Type):
    """`!boxes.box<name, content>`, which may contain itself as `!boxes.box<name>`."""

    dialect_name = "boxes"

    def __new__(cls, name):
        if name not in BOXES:
            BOXES[name] = super().__new__(cls)
            BOXES[name].name = name
        return BOXES[name]

    @staticmethod
    def parse(p):
        p.expect("<")
        box = Box(p.keyword())
        if p.accept(","):
            box.content = p.type()
        p.expect(">")
        return box

    def print(self, p):
        p.write(f"box<{self.name}")
        if not p.is_inside_itself(self):
            p.write(", ")
            p.type(self.content)
        p.write(">")

    def is_memref_element(self):
        return True


BOXES = {}


def test_types_of_a_dialect():
    declare_dialect("boxes").types["box"] = Box.parse
    assert str(parse_type("memref<2x!boxes<box<a, i32>>>")) == "memref<2x!boxes.box<a, i32>>"
    assert first_error("!boxes.bag") == (8, "unknown  type `bag` in dialect `boxes`")

    recursive = parse_type("!boxes.box<b, tuple<!boxes.box<b>>>")
    assert str(recursive) == "!boxes.box<b, tuple<!boxes.box<b>>>"
    assert str(recursive.content) == "tuple<!boxes.box<b, tuple<!boxes.box<b>>>>"
