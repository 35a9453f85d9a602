"""The syntax of comparisons, allocations, addresses and switches."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.dialects.llvm import enums
from pyopt.dialects.llvm.ops.arithmetic import FCmp, ICmp
from pyopt.dialects.llvm.ops.memory import DYNAMIC_INDEX, Alloca
from pyopt.dialects.llvm.types import PointerType, is_compatible
from pyopt.hints import Sequence
from pyopt.ir import (
    Attribute,
    Block,
    DenseElementsAttr,
    FunctionType,
    IntegerAttr,
    IntegerType,
    Operation,
    StringAttr,
    Type,
    Value,
    VectorType,
    pure,
    signed,
)
from pyopt.syntax import OperandRef, Parser, Printer, parsers, printers, versions


def add_attributes(
    p: Parser, cls: type[Op], attrs: dict[str, Attribute], more: dict[str, Attribute]
) -> None:
    """Adds those of a dictionary to those that the syntax gave.

    As in MLIR, one of the wrong kind is left out; here that comes with a warning.
    """
    for name, attribute in more.items():
        field = cls.op_definition.layout.by_attribute_name.get(name)
        if name in attrs:
            message = f"attribute '{name}' occurs more than once in the attribute list"
            raise p.error(message, p.name_offset)
        if field is None or field.constraint.as_property(attribute) is not None:
            attrs[name] = attribute
        else:
            p.warn(f"{attribute} is of the wrong kind for '{name}'; it is dropped", p.name_offset)


def default_fastmath(op: Operation) -> tuple[str, ...]:
    """The name of the fast-math flags of `op` if it has none, for leaving them out."""
    return () if getattr(op, "fastmath", None) else ("fastmathFlags",)


@parsers.on(ICmp, FCmp)
@pure
def parse_comparison(p: Parser, cls: type[ICmp | FCmp]) -> Operation:
    start = p.start
    predicate = p.optional_string()
    if predicate is None:
        written = p.attribute()
        if not isinstance(written, StringAttr):
            raise p.error("invalid kind of attribute specified", start)
        predicate = written.value
    lhs = p.operand()
    p.expect(",")
    rhs = p.operand()
    attrs: dict[str, Attribute] = {}
    if p.at("{"):
        add_attributes(p, cls, attrs, p.attribute_dict())
    p.expect(":")
    type_start = p.start
    type = p.type()
    operands = p.resolve(lhs, type), p.resolve(rhs, type)
    if predicate not in (enums.INTEGER_PREDICATE if cls is ICmp else enums.FLOAT_PREDICATE).cases:
        raise p.error(f"'{predicate}' is an incorrect value of the 'predicate' attribute", start)
    if not is_compatible(type):
        raise p.error("expected LLVM dialect-compatible type", type_start)
    return cls(predicate, *operands, attrs=attrs)


@printers.on(ICmp, FCmp)
@pure
def print_comparison(p: Printer, op: ICmp | FCmp) -> None:
    p.write(f' "{op.predicate}" {p.name_of(op.lhs)}, {p.name_of(op.rhs)}')
    if len(op.attr_table) > 1:
        p.optional_attribute_dict(op, ("predicate", *default_fastmath(op)))
    p.write(" : ")
    p.type(op.lhs.type)


@parsers.on(Alloca)
@pure
def parse_alloca(p: Parser, cls: type[Alloca]) -> Operation:
    inalloca = p.accept("inalloca")
    size = p.operand()
    p.expect("x")
    element = p.type()
    attrs = p.optional_attribute_dict()
    p.expect(":")
    start = p.start
    type = p.type()
    alignment = attrs.get("alignment")
    if alignment is not None and not isinstance(alignment, IntegerAttr):
        raise p.error("expected integer alignment", p.name_offset)
    if alignment is not None and alignment.value == 0:
        del attrs["alignment"]
    if not isinstance(type, FunctionType) or len(type.inputs) != 1 or len(type.results) != 1:
        raise p.error("expected trailing function type with one argument and one result", start)
    op = cls(
        p.resolve(size, type.inputs[0]), element, None, inalloca, types=type.results, attrs=attrs
    )
    if not isinstance(op.type, PointerType):
        op.set_attr("elem_type", None)
    return op


@printers.on(Alloca)
@pure
def print_alloca(p: Printer, op: Alloca) -> None:
    p.write(f"{' inalloca' * op.inalloca} {p.name_of(op.array_size)} x ")
    p.type(op.elem_type)
    p.optional_attribute_dict(op, ("elem_type", "inalloca", "" if op.alignment else "alignment"))
    p.write(" : ")
    p.function_type(op.operand_types, op.types)


@pure
def parse_indices(p: Parser) -> tuple[list[OperandRef], list[int]]:
    refs: list[OperandRef] = []
    numbers: list[int] = []
    while not numbers or p.accept(","):
        number = None if p.at_operand() else p.optional_integer(32)
        if number is None:
            refs.append(p.operand())
        numbers.append(DYNAMIC_INDEX if number is None else number)
    return refs, numbers


@pure
def print_indices(p: Printer, values: Sequence[Value], numbers: Sequence[int]) -> None:
    names = map(p.name_of, values)
    p.write(", ".join([next(names) if n == DYNAMIC_INDEX else str(n) for n in numbers]))


def parse_target(p: Parser) -> tuple[Block, list[OperandRef], list[Type]]:
    """`^block` or `^block(%a : i32)`."""
    block = p.successor()
    if not p.accept("("):
        return block, [], []
    refs = p.operands()
    types = p.colon_types()
    p.expect(")")
    return block, refs, types


def print_target(p: Printer, block: Block, values: Sequence[Value]) -> None:
    p.successor(block)
    if values:
        p.write("(")
        p.typed_operands(values)
        p.write(")")


def parse_cases(p: Parser, type: Type) -> tuple[object, ...]:
    def parse_case() -> tuple[int, Block, list[OperandRef], list[Type]]:
        number = p.integer()
        p.expect(":")
        return number, *parse_target(p)

    cases = p.list_of(parse_case, "[]")
    if not cases:
        return None, [], [], []
    if not isinstance(type, IntegerType):
        raise p.error(f"expected an integer to switch on, but got '{type}'", p.name_offset)
    numbers, *targets = zip(*cases)
    return DenseElementsAttr.from_values(VectorType([len(cases)], type), numbers), *targets


def print_cases(
    p: Printer,
    type: Type,
    values: DenseElementsAttr | None,
    blocks: Sequence[Block],
    groups: Sequence[Sequence[Value]],
    _types: object,
) -> None:
    p.write("[")
    p.newline()
    for index, number in enumerate(() if values is None else values.integers()):
        p.write(f"  {signed(number, type.width)}: ")
        print_target(p, blocks[index], groups[index])
        p.write("," if index + 1 < len(blocks) else "")
        p.newline()
    p.write("]")


def parse_failure_kind(p: Parser) -> object:
    p.expect("<")
    start = p.start
    kind = p.attribute_dict().get("failureKind")
    if not isinstance(kind, IntegerAttr):
        raise p.error("expected the integer property 'failureKind'", start)
    p.expect(">")
    return kind


def print_failure_kind(p: Printer, kind: int) -> None:
    p.write(f"<{{failureKind = {kind} : i8}}>")


def parse_targets(p: Parser) -> Sequence[object]:
    targets = p.list_of(lambda: parse_target(p), "[]")
    return list(zip(*targets)) or ([], [], [])


def print_targets(
    p: Printer, blocks: Sequence[Block], groups: Sequence[Sequence[Value]], _types: object
) -> None:
    p.write("[")
    for index, (block, values) in enumerate(zip(blocks, groups)):
        p.write("," if index else "")
        p.newline()
        print_target(p, block, values)
    if blocks:
        p.newline()
    p.write("]")


@pure
def parse_overflow(p: Parser) -> object:
    assert enums.overflow.parse is not None
    return enums.overflow.parse(p) if p.word == "overflow" else None


@pure
def print_overflow(p: Printer, flags: frozenset[str]) -> None:
    if flags:
        p.write(f" overflow<{enums.OVERFLOW.text(flags)}>")
    elif versions.pads_absent_overflow_flags():
        p.write(" ")
