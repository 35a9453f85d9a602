"""Older forms of vector ops."""

from __future__ import annotations

from pyopt.compat.upgrades import (
    create,
    now_called,
    older_form,
    op_parsers,
    predates_properties,
    rename,
    rewrites,
)
from pyopt.ir import (
    DYNAMIC,
    I64,
    INDEX,
    AffineMapAttr,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    Operation,
    Value,
    VectorType,
    bool_attr,
)
from pyopt.rewrite import Rewriter
from pyopt.syntax import Parser, versions

rename("vector.splat", "vector.broadcast", same_syntax=False)
rename("vector.flat_transpose", "llvm.intr.matrix.transpose", same_syntax=False)
rename("vector.matrix_multiply", "llvm.intr.matrix.multiply")


def _ending(p: Parser) -> tuple[dict[str, Attribute], VectorType]:
    """`attr-dict : vector<...>`, with nothing of today's syntax after it."""
    attrs = p.optional_attribute_dict()
    p.expect(":")
    type = p.type_of(VectorType)
    if p.word in ("from", "->"):
        raise p.error(f"unexpected '{p.word}'")
    return attrs, type


@op_parsers.on("vector.splat")
def parse_splat(p: Parser, name: str) -> Operation:
    """`%x : vector<4xf32>`"""
    ref, (attrs, type) = p.operand(), _ending(p)
    return create("vector.broadcast", [p.resolve(ref, type.element_type)], [type], attrs)


@op_parsers.on("vector.flat_transpose")
def parse_flat_transpose(p: Parser, name: str) -> Operation:
    """`%v {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> -> vector<4xf32>`"""
    ref, attrs = p.operand(), p.optional_attribute_dict()
    matrix = p.resolve(ref, p.colon_type())
    return create("llvm.intr.matrix.transpose", [matrix], p.arrow_types(), attrs)


@op_parsers.on("vector.interleave")
def parse_interleave(p: Parser, name: str) -> Operation:
    """`%a, %b : vector<4xf32>`"""
    refs, (attrs, type) = p.operands(count=2), _ending(p)
    *outer, last = type.shape or (1,)
    result = VectorType([*outer, 2 * last], type.element_type, type.scalable or [False])
    return create(name, p.resolve_all(refs, type), [result], attrs)


@op_parsers.on("vector.extract")
def parse_extract(p: Parser, name: str) -> Operation:
    """`%v[1, 2] : vector<4x8xf32>`"""

    def index() -> int:
        number = p.integer()
        if p.accept(":"):
            p.type()
        return number

    ref, position, (attrs, type) = p.operand(), p.list_of(index, "[]"), _ending(p)
    shape, scalable = type.shape[len(position) :], type.scalable[len(position) :]
    result = VectorType(shape, type.element_type, scalable) if shape else type.element_type
    attrs["static_position"] = DenseArrayAttr(position, I64)
    return create(name, [p.resolve(ref, type)], [result], attrs)


def _element_position(p: Parser) -> list[Value]:
    """`[%i : i32]`, or `[]`."""
    return p.list_of(lambda: p.resolve(p.operand(), p.colon_type()), "[]")


@op_parsers.on("vector.extractelement")
def parse_extract_element(p: Parser, name: str) -> Operation:
    """`%v[%i : i32] : vector<4xf32>`"""
    ref, position, (attrs, type) = p.operand(), _element_position(p), _ending(p)
    return create(name, [p.resolve(ref, type), *position], [type.element_type], attrs)


@op_parsers.on("vector.insertelement")
def parse_insert_element(p: Parser, name: str) -> Operation:
    """`%x, %v[%i : i32] : vector<4xf32>`"""
    refs, position, (attrs, type) = p.operands(count=2), _element_position(p), _ending(p)
    return create(name, [*p.resolve_all(refs, [type.element_type, type]), *position], [type], attrs)


@rewrites.on("vector.extractelement", "vector.insertelement")
def index_elements(op: Operation, rw: Rewriter) -> str:
    old, new = op.name, op.name.removesuffix("element")
    count = 1 if new == "vector.extract" else 2
    position = [
        value if value.type is INDEX else rw.emit(create("arith.index_cast", [value], [INDEX]))
        for value in op.operands[count:]
    ]
    attrs = {**op.attr_table, "static_position": DenseArrayAttr([DYNAMIC] * len(position), I64)}
    rw.replace(op, create(new, op.operands[:count] + position, op.types, attrs))
    return now_called(old, new)


@rewrites.on("vector.extract", "vector.insert", "vector.transpose")
def rename_positions(op: Operation, rw: Rewriter) -> str | None:
    is_transpose = op.name == "vector.transpose"
    old, new = ("transp", "permutation") if is_transpose else ("position", "static_position")
    numbers = versions.as_dense_array(op.attr(old))
    if numbers is None or op.attr(new):
        return None
    op.set_attr(old, None)
    op.set_attr(new, numbers)
    return older_form(op)


@rewrites.on("vector.transfer_read", "vector.transfer_write")
def add_in_bounds(op: Operation, rw: Rewriter) -> str | None:
    map = op.attr("permutation_map")
    if op.attr("in_bounds") or not isinstance(map, AffineMapAttr) or not predates_properties(op):
        return None
    op.set_attr("in_bounds", ArrayAttr([bool_attr(False)] * len(map.value.results)))
    return older_form(op)
