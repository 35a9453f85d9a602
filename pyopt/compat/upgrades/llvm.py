"""Older forms of llvm ops, types and attributes."""

from __future__ import annotations

from pyopt.compat.upgrades import (
    create,
    older_form,
    op_parsers,
    parse_as,
    rename,
    rewrites,
    term_parsers,
    written_line,
)
from pyopt.dialects import llvm
from pyopt.dialects.llvm.attributes.functions import MemoryEffectsAttr
from pyopt.dialects.llvm.type_syntax import parse_inner
from pyopt.ir import (
    I1,
    I32,
    ArrayAttr,
    Attribute,
    CompileError,
    DenseArrayAttr,
    FunctionType,
    IntegerAttr,
    Operation,
    Source,
    SymbolRefAttr,
    SymbolTables,
    Type,
    TypeAttr,
    VectorType,
    current_context,
)
from pyopt.ir.definition import definition_named
from pyopt.ir.fields import OPERAND_SEGMENTS, sizes_attribute
from pyopt.rewrite import Rewriter
from pyopt.syntax import AttributeParser, Parser

rename("llvm.mlir.null", "llvm.mlir.zero")
rename("llvm.intr.experimental.stepvector", "llvm.intr.stepvector")

# Attributes that used to be the last operands.
_IMMEDIATES = {
    "llvm.intr.abs": ("is_int_min_poison",),
    "llvm.intr.ctlz": ("is_zero_poison",),
    "llvm.intr.cttz": ("is_zero_poison",),
    "llvm.intr.memcpy": ("isVolatile",),
    "llvm.intr.memcpy.inline": ("len", "isVolatile"),
    "llvm.intr.memmove": ("isVolatile",),
    "llvm.intr.memset": ("isVolatile",),
    "llvm.intr.prefetch": ("rw", "hint", "cache"),
}
_STRUCTOR_LISTS = {"llvm.mlir.global_ctors": "ctors", "llvm.mlir.global_dtors": "dtors"}


# Types and attributes


@term_parsers.on("!llvm.vec")
def parse_vector(p: AttributeParser) -> Type:
    """`<4 x ptr>` or `<? x 4 x ptr>`"""
    p.expect("<")
    is_scalable = p.accept("?")
    if is_scalable:
        p.dimension_separator()
    size = p.static_dimension()
    p.dimension_separator()
    p.enter()
    element = parse_inner(p)
    p.leave()
    if not size or not element.is_vector_element():
        raise p.error("invalid vector type")
    p.expect(">")
    return VectorType([size], element, [is_scalable])


@term_parsers.on("#llvm.memory_effects")
def parse_memory_effects(p: AttributeParser) -> Attribute:
    """Three kinds of memory. Those that were added later were a part of one of them."""

    def entry() -> tuple[str, str]:
        key = p.keyword()
        p.expect("=")
        if p.word not in ("none", "read", "write", "readwrite"):
            raise p.error("expected a kind of access")
        return key, p.keyword()

    access = dict(p.list_of(entry, "<>"))
    if access.keys() != {"other", "argMem", "inaccessibleMem"}:
        raise p.error("expected three kinds of memory")
    other, hidden = access["other"], access["inaccessibleMem"]
    return MemoryEffectsAttr(other, access["argMem"], hidden, other, hidden, hidden)


# Syntax that left the types of pointers out


def _enum_attribute(p: Parser, op_name: str, name: str) -> dict[str, Attribute]:
    parse = definition_named(op_name).layout.by_attribute_name[name].constraint.parse
    assert parse is not None
    return {name: parse(p)}


@op_parsers.on("llvm.atomicrmw")
def parse_atomic_update(p: Parser, name: str) -> Operation:
    """`fadd %p, %x monotonic : f32`"""
    attrs, refs = _enum_attribute(p, name, "bin_op"), p.operands(count=2)
    attrs |= _enum_attribute(p, name, "ordering") | p.optional_attribute_dict()
    type = _only_type(p)
    return create(name, p.resolve_all(refs, [llvm.PTR, type]), [type], attrs)


@op_parsers.on("llvm.cmpxchg")
def parse_compare_exchange(p: Parser, name: str) -> Operation:
    """`%p, %old, %new acq_rel monotonic : i32`"""
    refs, attrs = p.operands(count=3), _enum_attribute(p, name, "success_ordering")
    attrs |= _enum_attribute(p, name, "failure_ordering") | p.optional_attribute_dict()
    type = _only_type(p)
    operands = p.resolve_all(refs, [llvm.PTR, type, type])
    return create(name, operands, [llvm.StructType([type, I1])], attrs)


def _only_type(p: Parser) -> Type:
    type = p.colon_type()
    if p.at(","):
        raise p.error("expected one type")
    return type


@op_parsers.on("llvm.call")
def parse_indirect_call(p: Parser, name: str) -> Operation:
    """`%f(%x) : (i32) -> i32`"""
    refs, attrs = [p.operand(), *p.operands("()")], p.optional_attribute_dict()
    p.expect(":")
    type = p.type_of(FunctionType)
    operands = p.resolve_all(refs, [llvm.PTR, *type.inputs])
    return create(name, operands, type.results, attrs | _without_bundles(len(operands)))


@op_parsers.on("llvm.intr.stackrestore", "llvm.intr.vastart", "llvm.intr.vaend", "llvm.intr.vacopy")
def parse_untyped_pointers(p: Parser, name: str) -> Operation:
    """`%p`, or `%source to %destination`."""
    refs = [p.operand()]
    if p.accept("to"):
        refs.insert(0, p.operand())
    attrs = p.optional_attribute_dict()
    if p.at(":"):
        raise p.error("unexpected type")
    return create(name, p.resolve_all(refs, llvm.PTR), (), attrs)


# Other syntax


@op_parsers.on("llvm.intr.lifetime.start", "llvm.intr.lifetime.end")
def parse_sized_lifetime(p: Parser, name: str) -> Operation:
    """`16, %p : !llvm.ptr`"""
    p.integer()
    p.expect(",")
    return parse_as(p, name)


@op_parsers.on(*_STRUCTOR_LISTS)
def parse_structors(p: Parser, name: str) -> Operation:
    """`{ctors = [@f], priorities = [0 : i32]}`"""
    op = create(name, (), (), p.attribute_dict())
    add_structor_data(op, Rewriter())
    return op


# Forms that parse, but do not verify


def _without_bundles(*counts: int) -> dict[str, Attribute]:
    return {
        OPERAND_SEGMENTS: sizes_attribute([*counts, 0]),
        "op_bundle_sizes": DenseArrayAttr([], I32),
    }


def _symbols() -> SymbolTables:
    tables = current_context().table("upgrades").setdefault("symbols", SymbolTables())
    assert isinstance(tables, SymbolTables)
    return tables


@rewrites.on("llvm.call", "llvm.call_intrinsic")
def complete_call(op: Operation, rw: Rewriter) -> str | None:
    """Adds the empty list of operand bundles, and the type of a variadic callee."""
    before, line = op.attr_table.copy(), written_line(op)
    if b"SegmentSizes" in line:
        return None
    if not op.attr("op_bundle_sizes"):
        for name, attribute in _without_bundles(len(op.uses)).items():
            op.set_attr(name, attribute)
    symbol = op.attr("callee")
    if isinstance(symbol, SymbolRefAttr) and not op.attr("var_callee_type"):
        callee = _symbols().lookup(op, symbol)
        declared = callee.attr("function_type") if callee else None
        if isinstance(declared, TypeAttr) and getattr(declared.value, "is_variadic", False):
            op.set_attr("var_callee_type", declared)
    return None if op.attr_table == before else older_form(op)


@rewrites.on(*_STRUCTOR_LISTS)
def add_structor_data(op: Operation, rw: Rewriter) -> str | None:
    functions = op.attr(_STRUCTOR_LISTS[op.name])
    if op.attr("data") or not isinstance(functions, ArrayAttr):
        return None
    op.set_attr("data", ArrayAttr([llvm.ZERO] * len(functions.items)))
    return older_form(op)


@rewrites.on("llvm.intr.assume")
def add_bundle_sizes(op: Operation, rw: Rewriter) -> str | None:
    if op.attr("op_bundle_sizes") or len(op.uses) != 1:
        return None
    op.set_attr("op_bundle_sizes", DenseArrayAttr([], I32))
    return older_form(op)


@rewrites.on(*_IMMEDIATES)
def take_immediates_from_operands(op: Operation, rw: Rewriter) -> str | None:
    names = _IMMEDIATES[op.name]
    kept = len(op.definition.layout.operands)
    values = op.operands[kept:]
    numbers = [value.const for value in values]
    if len(values) != len(names) or any(op.attr(name) for name in names):
        return None
    for name, value, number in zip(names, values, numbers):
        if not isinstance(number, int):
            raise op.error(f"needs a constant for '{name}', which is now an attribute")
        op.set_attr(name, IntegerAttr(number, value.type))
    op.set_operands(op.operands[:kept])
    return older_form(op)


@rewrites.on("llvm.alloca", "llvm.getelementptr")
def recover_element_type(op: Operation, rw: Rewriter) -> str | None:
    """In the generic form only the pointer's type had it, and that has been read as opaque."""
    _, opening, rest = written_line(op).partition(b"!llvm.ptr<")
    if op.attr("elem_type") or not opening:
        return None
    p = Parser(Source("", rest), 0, len(rest))
    try:
        p.advance()
        op.set_attr("elem_type", TypeAttr(parse_inner(p)))
    except CompileError:  # an address space, or an alias
        return None
    return older_form(op)
