"""The syntax of calls: their callees, operand bundles and signatures."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.define.enums import Enum
from pyopt.dialects.llvm import enums
from pyopt.dialects.llvm.ops.functions import Call, CallSite, WithBundles
from pyopt.dialects.llvm.syntax.instructions import add_attributes, default_fastmath
from pyopt.dialects.llvm.types import VOID, FunctionType
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.ir import (
    ArrayAttr,
    Attribute,
    Operation,
    StringAttr,
    SymbolRefAttr,
    Type,
    TypeAttr,
    Value,
    pure,
)
from pyopt.ir.functions import ARGUMENT_ATTRS, RESULT_ATTRS, signature_attribute, signature_attrs
from pyopt.syntax import OperandRef, Parser, Printer, parsers, printers
from pyopt.syntax.functions import parse_attributed_type, parse_results, print_signature

if TYPE_CHECKING:
    from pyopt.dialects.llvm.ops.special_calls import CallIntrinsic

# The attributes that the syntax of a call shows in other ways.
IN_CALL_SYNTAX = (
    *("callee", "var_callee_type", "CConv", "TailCallKind", "operandSegmentSizes"),
    *("op_bundle_sizes", "op_bundle_tags", ARGUMENT_ATTRS, RESULT_ATTRS),
)


def optional_case(p: Parser, enum: Enum, default: str) -> str:
    return p.keyword() if p.word and p.word in enum.cases else default


@pure
def parse_bundles(p: Parser) -> tuple[list[list[OperandRef]], list[list[Type]], ArrayAttr | None]:
    """`["tag"(%a, %b : i32, i32), ...]`, if that is next."""

    def parse_bundle() -> tuple[list[OperandRef], list[Type], StringAttr]:
        tag = p.string()
        p.expect("(")
        refs = p.operands()
        types = p.colon_types() if refs else []
        p.expect(")")
        return refs, types, StringAttr(tag)

    bundles = p.optional_list_of(parse_bundle, "[]") or []
    tags = ArrayAttr([bundle[2] for bundle in bundles]) if bundles else None
    return [bundle[0] for bundle in bundles], [bundle[1] for bundle in bundles], tags


@pure
def print_bundles(
    p: Printer, groups: Sequence[Sequence[Value]], _types: object, tags: ArrayAttr | None
) -> None:
    for index, (tag, values) in enumerate(zip(tags.items if tags else (), groups)):
        p.write(", " if index else " [")
        p.attribute(tag)
        p.write("(")
        if values:
            p.typed_operands(values)
        p.write(")")
    p.write("]" if groups else "")


parse_assumed = parse_bundles


def print_assumed(
    p: Printer, groups: Sequence[Sequence[Value]], types: object, tags: ArrayAttr | None
) -> None:
    p.write(" " if tags is not None and not tags.items else "")
    print_bundles(p, groups, types, tags)


class CallSyntax:
    """Reads the parts of a call in turn, and collects its operands, types and attributes."""

    def __init__(self, p: Parser, cls: type[Op]) -> None:
        self.p = p
        self.cls = cls
        self.attrs: dict[str, Attribute] = {}
        self.is_indirect = False
        self.refs: list[OperandRef] = []
        self.operands: list[Value] = []
        self.bundles: list[list[Value]] = []
        self.result_types: list[Type] = []

    def callee_and_arguments(self) -> None:
        p = self.p
        self.is_indirect = p.at_operand()
        if self.is_indirect:
            self.refs.append(p.operand())
        else:
            start = p.start
            callee = self.attrs["callee"] = p.attribute()
            if not isinstance(callee, SymbolRefAttr):
                raise p.error("invalid kind of attribute specified", start)
        self.refs += p.operands("()")

    def variadic_type(self) -> None:
        p = self.p
        if p.accept("vararg"):
            p.expect("(")
            self.attrs["var_callee_type"] = TypeAttr(p.type())
            p.expect(")")

    def ending(self) -> None:
        """The bundles, the attributes and the types."""
        p = self.p
        start = p.start
        groups, types, tags = parse_bundles(p) if p.at("[") else ([], [], None)
        if tags is not None:
            self.attrs["op_bundle_tags"] = tags
        add_attributes(p, self.cls, self.attrs, p.optional_attribute_dict())
        self._signature()
        for refs, due in zip(groups, types):
            if len(refs) != len(due):
                raise p.error(
                    f"expected {len(refs)} types for operand bundle operands for operand bundle "
                    f"#{len(self.bundles)}, but actually got {len(due)}",
                    start,
                )
            self.bundles.append(p.resolve_all(refs, due))

    def _signature(self) -> None:
        p = self.p
        start = p.start
        p.expect(":")
        types: list[Type] = []
        if self.is_indirect:
            types.append(p.type())
            if not p.accept(","):
                raise p.error("expected indirect call to have 2 trailing types", start)
        arguments = p.list_of(lambda: parse_attributed_type(p), "()")
        if not p.accept("->"):
            raise p.error("expected trailing function type", start)
        results = parse_results(p)
        if len(results) > 1:
            raise p.error("expected function with 0 or 1 result", start)
        if results and results[0].type is VOID:
            raise p.error("expected a non-void result type", start)
        self.operands = p.resolve_all(self.refs, types + [item.type for item in arguments])
        self.result_types = [item.type for item in results]
        for name, items in ((ARGUMENT_ATTRS, arguments), (RESULT_ATTRS, results)):
            array = signature_attribute([item.attrs for item in items])
            if array is not None:
                self.attrs[name] = array


@parsers.on(Call)
@pure
def parse_call(p: Parser, cls: type[Call]) -> Operation:
    cconv = optional_case(p, enums.CALLING_CONVENTION, "ccc")
    tail_call_kind = optional_case(p, enums.TAIL_CALL, "none")
    call = CallSyntax(p, cls)
    call.callee_and_arguments()
    call.variadic_type()
    call.ending()
    return cls(
        callee_operands=call.operands,
        cconv=cconv,
        op_bundle_operands=call.bundles,
        tail_call_kind=tail_call_kind,
        types=call.result_types,
        attrs=call.attrs,
    )


@printers.on(Call)
@pure
def print_call(p: Printer, op: Call) -> None:
    print_callee_and_arguments(p, op, "" if op.tail_call_kind == "none" else op.tail_call_kind)
    print_variadic_type(p, op.var_callee_type)
    print_call_ending(p, op, op.callee_operands, op.callee is None)


def print_callee_and_arguments(p: Printer, op: CallSite, kind: str = "") -> None:
    p.write((" " if op.cconv == "ccc" else f" {op.cconv} ") + (kind and f"{kind} "))
    if op.callee is None:
        p.operand(op.callee_operands[0])
    else:
        p.symbol_name(op.callee)
    p.write("(")
    p.operands(op.call_arguments)
    p.write(")")


def print_variadic_type(p: Printer, type: FunctionType | None) -> None:
    if type is not None:
        p.write(" vararg(")
        p.type(type)
        p.write(")")


def print_call_ending(
    p: Printer,
    op: WithBundles,
    operands: Sequence[Value],
    is_indirect: bool,
    omit: tuple[str, ...] = IN_CALL_SYNTAX,
) -> None:
    if op.op_bundle_tags is not None:
        print_bundles(p, op.op_bundle_operands, None, op.op_bundle_tags)
    p.optional_attribute_dict(op, omit + default_fastmath(op))
    p.write(" : ")
    types = [value.type for value in operands]
    if is_indirect:
        p.type(types.pop(0))
        p.write(", ")
    if op.attr(ARGUMENT_ATTRS) is None and op.attr(RESULT_ATTRS) is None:
        p.function_type(types, op.types)
        return
    arguments, results = [
        list(zip(listed, signature_attrs(op, name, 0) + [{}] * len(listed)))
        for name, listed in ((ARGUMENT_ATTRS, types), (RESULT_ATTRS, op.types))
    ]
    print_signature(p, arguments, results)
    p.write("" if results else " -> ()")


@parsers.on("llvm.call_intrinsic")
def parse_intrinsic_call(p: Parser, cls: type[CallIntrinsic]) -> Operation:
    name = p.string()
    call = CallSyntax(p, cls)
    call.refs = p.operands("()")
    call.ending()
    return cls(name, call.operands, call.bundles, types=call.result_types, attrs=call.attrs)


@printers.on("llvm.call_intrinsic")
def print_intrinsic_call(p: Printer, op: CallIntrinsic) -> None:
    p.write(" ")
    p.string(op.intrin)
    p.write("(")
    p.operands(op.arguments)
    p.write(")")
    print_call_ending(p, op, op.arguments, False, (*IN_CALL_SYNTAX, "intrin"))
