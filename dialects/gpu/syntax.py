"""The syntax of the gpu dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects import gpu
from pyopt.dialects.gpu.discardable import KERNEL
from pyopt.hints import Sequence
from pyopt.ir import (
    I32,
    I64,
    INDEX,
    UNIT,
    Attribute,
    FunctionType,
    IntegerAttr,
    Operation,
    StringAttr,
    SymbolRefAttr,
    Type,
    TypeAttr,
    Value,
)
from pyopt.ir.functions import signature_attribute, signature_attrs
from pyopt.syntax import Argument, OperandRef, Parser, Printer, parsers, printers
from pyopt.syntax.functions import Signature, print_signature

_MEMORIES = ("workgroup", "private")
# For each level of a launch: where its ids and its sizes are among the arguments of the body.
_LEVELS = {"clusters": (12, 15), "blocks": (0, 6), "threads": (3, 9)}


def parse_dependencies(p: Parser) -> tuple[Type | None, list[OperandRef]]:
    return gpu.TOKEN if p.accept("async") else None, p.optional_operands("[]")


def print_dependencies(p: Printer, token: Type | None, dependencies: Sequence[Value]) -> None:
    p.write("" if token is None else "async " if dependencies else "async")
    if dependencies:
        p.write("[")
        p.operands(dependencies)
        p.write("]")


def parse_reduction(p: Parser) -> str | None:
    name = p.optional_keyword()
    if name is not None and name not in gpu.REDUCTIONS.cases:
        raise p.error("invalid op kind")
    return name


def print_reduction(p: Printer, name: str | None) -> None:
    p.write("" if name is None else f" {name}")


def parse_handler(p: Parser) -> Attribute:
    if not p.accept("<"):
        return gpu.SelectObjectAttr()
    handler = p.attribute()
    p.expect(">")
    return handler


def print_handler(p: Printer, handler: Attribute | None) -> None:
    if handler is not None and handler is not gpu.SelectObjectAttr():
        p.write("<")
        p.attribute(handler)
        p.write(">")


def parse_size_type(p: Parser, cluster: OperandRef | None) -> list[Type | None]:
    type = p.type() if p.accept(":") else INDEX
    return [type, *[None if cluster is None else type] * 3]


def print_size_type(p: Printer, type: Type, *_of_cluster: object) -> None:
    p.write("" if type is INDEX else f": {type}")


def parse_kernel_arguments(p: Parser) -> tuple[list[OperandRef], list[Type]]:
    pairs = p.list_of(lambda: (p.operand(), p.colon_type()), "()") if p.accept("args") else []
    return [ref for ref, _ in pairs], [type for _, type in pairs]


def print_kernel_arguments(p: Printer, values: Sequence[Value], _types: object) -> None:
    if values:
        _print_typed(p, "args", values)


def _print_typed(
    p: Printer, word: str, values: Sequence[Value], attrs: Sequence[dict[str, Attribute]] = ()
) -> None:
    """`word(%a : i32 {attrs}, ...)`"""
    p.write(f"{word}(")
    for index, value in enumerate(values):
        p.write(f"{', ' if index else ''}{p.name_of(value)} : ")
        p.type(value.type)
        if index < len(attrs) and attrs[index]:
            p.write(" ")
            p.attribute_dict(attrs[index])
    p.write(")")


def _parse_buffers(p: Parser, attrs: dict[str, Attribute], with_attrs: bool) -> list[Argument]:
    found: list[Argument] = []
    for memory in _MEMORIES:
        buffers = p.list_of(lambda: p.argument(True, with_attrs), "()") if p.accept(memory) else []
        attrs.setdefault(gpu.WORKGROUP_COUNT, IntegerAttr(len(buffers), I64))
        if (array := signature_attribute([buffer.attrs for buffer in buffers])) is not None:
            attrs[f"{memory}_attrib_attrs"] = array
        found += buffers
    return found


def _print_buffers(p: Printer, op: gpu.Attributed) -> None:
    for memory, buffers in zip(_MEMORIES, (op.workgroup_buffers, op.private_buffers)):
        if buffers:
            _print_typed(p, f" {memory}", buffers, signature_attrs(op, f"{memory}_attrib_attrs", 0))


@parsers.on(gpu.Func)
def parse_func(p: Parser, cls: type[gpu.Func]) -> Operation:
    name, start, signature = p.symbol_name(), p.start, Signature(p)
    if signature.arguments and signature.arguments[0].ref is None:
        raise p.error("gpu.func requires named arguments", start)
    type = FunctionType(signature.argument_types, signature.result_types)
    attrs = signature.attributes() | {"sym_name": StringAttr(name), "function_type": TypeAttr(type)}
    buffers = _parse_buffers(p, attrs, with_attrs=True)
    if p.accept("kernel"):
        attrs[KERNEL] = UNIT
    attrs = p.optional_keyword_attribute_dict() | attrs
    return cls.create(attrs=attrs, regions=[p.region(signature.arguments + buffers)])


@printers.on(gpu.Func)
def print_func(p: Printer, op: gpu.Func) -> None:
    p.write(" ")
    p.symbol_name(op.symbol)
    arguments = list(zip(op.argument_types, op.argument_attrs()))
    print_signature(p, arguments, list(zip(op.result_types, op.result_attrs())), op.body)
    _print_buffers(p, op)
    p.write(" kernel" if op.is_kernel else "")
    shown = ["sym_name", "function_type", "arg_attrs", "res_attrs", gpu.WORKGROUP_COUNT, KERNEL]
    p.optional_attribute_dict(op, shown + [f"{m}_attrib_attrs" for m in _MEMORIES], keyword=True)
    p.write(" ")
    p.region(op.body, entry_arguments=False)


@parsers.on(gpu.Launch)
def parse_launch(p: Parser, cls: type[gpu.Launch]) -> Operation:
    token, dependencies = parse_dependencies(p)
    names: dict[int, Argument] = {}
    sizes: dict[str, list[Value]] = {"clusters": []}
    for level, places in _LEVELS.items():
        if level != "clusters" or p.at(level):
            p.expect(level)
            start, ids = p.start, p.arguments("()")
            p.expect("in")
            extents, refs = p.assignments()
            if len(ids) != 3 or len(extents) != 3:
                raise p.error(f"expected 3 ids and 3 sizes for the {level}", start)
            for place, arguments in zip(places, (ids, extents)):
                names.update(enumerate(arguments, place))
            sizes[level] = p.resolve_all(refs, INDEX)
    for argument in names.values():
        argument.type = INDEX
    shared = [p.resolve(p.operand(), I32)] if p.accept("dynamic_shared_memory_size") else []
    attrs: dict[str, Attribute] = {}
    for key in ("module", "function"):
        if p.accept(key):
            p.expect("(")
            attrs[key] = SymbolRefAttr(p.symbol_name())
            p.expect(")")
    buffers = _parse_buffers(p, attrs, with_attrs=False)
    body = p.region([names[place] for place in sorted(names)] + buffers)
    fields: list[object] = [p.resolve_all(dependencies, gpu.TOKEN), *sizes["blocks"]]
    fields += [*sizes["threads"], *[*sizes["clusters"], None, None, None][:3], *shared]
    attrs = p.optional_attribute_dict() | attrs
    return cls(*fields, body=body, types=[token] if token else [], attrs=attrs)  # type: ignore[arg-type, misc]


@printers.on(gpu.Launch)
def print_launch(p: Printer, op: gpu.Launch) -> None:
    if op.results or op.dependencies:
        p.write(" ")
        print_dependencies(p, gpu.TOKEN if op.results else None, op.dependencies)
    arguments = op.body.arguments
    levels = zip(_LEVELS.items(), (op.cluster_size, op.grid_size, op.block_size))
    for (level, (ids, extents)), sizes in levels:
        if sizes:
            p.write(f" {level}(")
            p.operands(arguments[ids : ids + 3])
            p.write(") in ")
            p.assignments(arguments[extents : extents + 3], sizes)
    if op.shared_bytes is not None:
        p.write(f" dynamic_shared_memory_size {p.name_of(op.shared_bytes)}")
    for key, name in (("module", op.module), ("function", op.function)):
        if name is not None:
            p.write(f" {key}({SymbolRefAttr(name)})")
    _print_buffers(p, op)
    p.write(" ")
    p.region(op.body, entry_arguments=False)
    shown = ("operandSegmentSizes", gpu.WORKGROUP_COUNT, "module", "function")
    p.optional_attribute_dict(op, shown)


@parsers.on(gpu.WarpExecuteOnLane0)
def parse_on_lane_0(p: Parser, cls: type[gpu.WarpExecuteOnLane0]) -> Operation:
    (lane,) = p.resolve_all(p.operands("()", 1), INDEX)
    p.expect("[")
    size, args = p.integer(), []
    p.expect("]")
    if p.accept("args"):
        p.expect("(")
        args = p.typed_operands()
        p.expect(")")
    types, body = p.optional_arrow_types(), p.complete_region(p.region())
    return cls(lane, size, args, body, types=types, attrs=p.optional_attribute_dict())


@printers.on(gpu.WarpExecuteOnLane0)
def print_on_lane_0(p: Printer, op: gpu.WarpExecuteOnLane0) -> None:
    p.write(f"({p.name_of(op.lane)})[{op.warp_size}]")
    if op.args:
        p.write(" args(")
        p.typed_operands(op.args)
        p.write(")")
    if op.results:
        p.write(" -> (")
        p.types(op.types)
        p.write(")")
    p.write(" ")
    p.region(op.body, terminator=bool(op.results))
    p.optional_attribute_dict(op, ["warp_size"])
