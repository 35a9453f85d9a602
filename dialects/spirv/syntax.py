"""The syntax of the spirv dialect that formats cannot say."""

from __future__ import annotations

from pyopt.define.enums import Enum, Flags
from pyopt.dialects import spirv
from pyopt.dialects.spirv import enums
from pyopt.hints import Any, Sequence
from pyopt.ir import (
    Attribute,
    FunctionType,
    IntegerAttr,
    Operation,
    Region,
    SymbolRefAttr,
    TensorType,
)
from pyopt.syntax import Parser, Printer, parsers, printers
from pyopt.syntax.functions import Signature, print_signature


def _quoted(p: Parser, enum: Enum, name: str) -> Any:
    """A case of `enum`, or flags, written as a string."""
    start, text = p.start, p.optional_string()
    if text is None:
        raise p.error(f"expected {name} attribute specified as string", start)
    words = {word.strip() for word in text.split("|")} - {"None"}
    if not words <= enum.cases.keys() or not (isinstance(enum, Flags) or text in enum.cases):
        raise p.error(f'invalid {name} attribute specification: "{text}"', start)
    return frozenset(words) if isinstance(enum, Flags) else text


def _pointer_type(p: Parser) -> spirv.PointerType:
    start, type = p.start, p.colon_type()
    if not isinstance(type, spirv.PointerType):
        raise p.error("expected spirv.ptr type", start)
    return type


def parse_weights(p: Parser) -> list[int] | None:
    return p.list_of(p.integer, "[]") if p.at("[") else None


def print_weights(p: Printer, weights: Sequence[int]) -> None:
    p.write(str(list(weights)))


@parsers.on(spirv.Constant)
def parse_constant(p: Parser, cls: type[spirv.Constant]) -> Operation:
    value = p.attribute()
    type = value.type
    return cls(value, type=p.colon_type() if type is None or isinstance(type, TensorType) else type)


@printers.on(spirv.Constant)
def print_constant(p: Printer, op: spirv.Constant) -> None:
    p.write(" ")
    p.attribute(op.value)
    if isinstance(op.type, spirv.ArrayType):
        _print_type(p, op.type)


def _print_type(p: Printer, type: Any) -> None:
    p.write(" : ")
    p.type(type)


@parsers.on(spirv.CompositeExtract)
def parse_extract(p: Parser, cls: type[spirv.CompositeExtract]) -> Operation:
    composite, start, indices = p.operand(), p.start, p.attribute()
    if not spirv.i32_array.accepts(indices):
        raise p.error("expected a 32-bit integer array attribute for 'indices'", start)
    type = p.colon_type()
    member = spirv.extracted_type(type, spirv.i32_array.to_value(indices))  # type: ignore[arg-type]
    if isinstance(member, str):
        raise p.error(member, start)
    return cls.create([p.resolve(composite, type)], [member], {"indices": indices})


@printers.on(spirv.CompositeExtract)
def print_extract(p: Printer, op: spirv.CompositeExtract) -> None:
    p.write(f" {p.name_of(op.composite)}{op.attr('indices')}")
    _print_type(p, op.composite.type)


@parsers.on(spirv.Extended)
def parse_extended(p: Parser, cls: type[spirv.Extended]) -> Operation:
    attrs, refs, start, type = p.optional_attribute_dict(), p.operands(), p.start, p.colon_type()
    if not isinstance(type, spirv.StructType) or len(type.members) != 2:
        raise p.error("expected spirv.struct type with two members", start)
    return cls.create(p.resolve_all(refs, type.members, start), [type], attrs)


@printers.on(spirv.Extended)
def print_extended(p: Printer, op: spirv.Extended) -> None:
    p.write(" ")
    p.optional_attribute_dict(op)
    p.operands(op.operands)
    _print_type(p, op.type)


@parsers.on(spirv.Variable)
def parse_variable(p: Parser, cls: type[spirv.Variable]) -> Operation:
    refs = p.operands("()", 1) if p.accept("init") else []
    attrs, type = p.optional_attribute_dict(), _pointer_type(p)
    initializer = p.resolve(refs[0], type.pointee) if refs else None
    return cls(type.storage, initializer, type=type, attrs=attrs)


@printers.on(spirv.Variable)
def print_variable(p: Printer, op: spirv.Variable) -> None:
    p.write(f" init({p.name_of(op.initializer)})" if op.initializer else "")
    p.optional_attribute_dict(op, ("storage_class",))
    _print_type(p, op.type)


@parsers.on(spirv.Load, spirv.Store)
def parse_access(p: Parser, cls: type[spirv.Access]) -> Operation:
    storage, is_load = _quoted(p, enums.STORAGE_CLASS, "storage_class"), cls is spirv.Load
    start, refs = p.start, p.operands(count=1 if is_load else 2)
    access = alignment = None
    if p.accept("["):
        access = _quoted(p, enums.MEMORY_ACCESS, "memory_access")
        if "Aligned" in access:
            p.expect(",")
            alignment = p.integer()
        p.expect("]")
    attrs, type = p.optional_attribute_dict(), p.colon_type()
    values = p.resolve_all(refs, [spirv.PointerType(type, storage), type][: len(refs)], start)
    if is_load:
        op: Operation = spirv.Load(values[0], access, alignment, attrs=attrs)
    else:
        op = spirv.Store(values[0], values[1], access, alignment, attrs=attrs)
    for name, value in p.optional_attribute_dict().items():
        op.set_attr(name, value)
    return op


@printers.on(spirv.Load, spirv.Store)
def print_access(p: Printer, op: spirv.Load | spirv.Store) -> None:
    pointer = spirv.pointer_of(op.pointer.type)
    p.write(f' "{pointer.storage}" ')
    p.operands(op.operands)
    if op.memory_access is not None:
        alignment = "" if op.alignment is None else f", {op.alignment}"
        p.write(f' ["{enums.MEMORY_ACCESS.text(op.memory_access)}"{alignment}]')
    if isinstance(op, spirv.Store):
        _print_type(p, pointer.pointee)
    p.optional_attribute_dict(op, ("memory_access", "alignment"))
    if isinstance(op, spirv.Load):
        _print_type(p, pointer.pointee)


@parsers.on(spirv.Selection, spirv.Loop)
def parse_construct(p: Parser, cls: type[spirv.Selection | spirv.Loop]) -> Operation:
    control: Any = frozenset()
    if p.accept("control"):
        p.expect("(")
        control = (enums.LOOP_CONTROL if cls is spirv.Loop else enums.SELECTION_CONTROL).parse(p)
        p.expect(")")
    types = p.list_of(p.type) if p.accept("->") else []
    return cls(body=p.region(), control=control, types=types)


@printers.on(spirv.Selection, spirv.Loop)
def print_construct(p: Printer, op: spirv.Selection | spirv.Loop) -> None:
    flags = enums.LOOP_CONTROL if isinstance(op, spirv.Loop) else enums.SELECTION_CONTROL
    p.write(f" control({flags.text(op.control)})" if op.control else "")
    for index, type in enumerate(op.types):
        p.write(", " if index else " -> ")
        p.type(type)
    p.write(" ")
    p.region(op.body, entry_arguments=False)


@parsers.on(spirv.Module)
def parse_module(p: Parser, cls: type[spirv.Module]) -> Operation:
    name = p.optional_symbol_name()
    addressing, memory = str(enums.ADDRESSING_MODEL.parse(p)), str(enums.MEMORY_MODEL.parse(p))
    attrs = {"vce_triple": p.attribute()} if p.accept("requires") else {}
    attrs |= p.optional_keyword_attribute_dict()
    body = p.region()
    if body.is_empty:
        body.add_block()
    return cls(addressing, memory, sym_name=name, region=body, attrs=attrs)


@printers.on(spirv.Module)
def print_module(p: Printer, op: spirv.Module) -> None:
    if op.sym_name is not None:
        p.write(" ")
        p.symbol_name(op.sym_name)
    p.write(f" {op.addressing_model} {op.memory_model}")
    p.write(f" requires {op.requirements}" if op.requirements else "")
    shown = ("addressing_model", "memory_model", "vce_triple", "sym_name")
    p.optional_attribute_dict(op, shown, keyword=True)
    p.write(" ")
    p.region(op.region)


@parsers.on(spirv.Func)
def parse_func(p: Parser, cls: type[spirv.Func]) -> Operation:
    name, signature = p.symbol_name(), Signature(p)
    control = _quoted(p, enums.FUNCTION_CONTROL, "function_control")
    attrs = p.optional_keyword_attribute_dict() | signature.attributes()
    type = FunctionType(signature.argument_types, signature.result_types)
    return cls(
        name, type, control, body=p.optional_region(signature.arguments) or Region(), attrs=attrs
    )


@printers.on(spirv.Func)
def print_func(p: Printer, op: spirv.Func) -> None:
    p.write(" ")
    p.symbol_name(op.sym_name)
    arguments = list(zip(op.argument_types, op.argument_attrs()))
    print_signature(p, arguments, list(zip(op.result_types, op.result_attrs())), op.body)
    p.write(f' "{enums.FUNCTION_CONTROL.text(op.function_control)}"')
    shown = ("sym_name", "function_type", "function_control", "arg_attrs", "res_attrs")
    p.optional_attribute_dict(op, shown, keyword=True)
    if not op.body.is_empty:
        p.write(" ")
        p.region(op.body, entry_arguments=False)


@parsers.on(spirv.GlobalVariable)
def parse_global(p: Parser, cls: type[spirv.GlobalVariable]) -> Operation:
    name = p.symbol_name()
    fields: dict[str, Any] = {}
    if p.accept("initializer"):
        p.expect("(")
        fields["initializer"] = p.symbol_name()
        p.expect(")")
    if p.accept("bind"):
        p.expect("(")
        fields["descriptor_set"] = p.integer()
        p.expect(",")
        fields["binding"] = p.integer()
        p.expect(")")
    elif p.accept("built_in"):
        p.expect("(")
        fields["built_in"] = p.string()
        p.expect(")")
    attrs = p.optional_attribute_dict()
    return cls(_pointer_type(p), name, attrs=attrs, **fields)


@printers.on(spirv.GlobalVariable)
def print_global(p: Printer, op: spirv.GlobalVariable) -> None:
    p.write(" ")
    p.symbol_name(op.sym_name)
    shown = ["sym_name", "type", "initializer", "built_in"]
    if op.initializer is not None:
        p.write(f" initializer({op.attr('initializer')})")
    if op.descriptor_set is not None and op.binding is not None:
        p.write(f" bind({op.descriptor_set}, {op.binding})")
        shown += ["descriptor_set", "binding"]
    if op.built_in is not None:
        p.write(f" built_in({op.attr('built_in')})")
    p.optional_attribute_dict(op, shown)
    _print_type(p, op.pointer_type)


@parsers.on(spirv.SpecConstant)
def parse_spec_constant(p: Parser, cls: type[spirv.SpecConstant]) -> Operation:
    name, attrs = p.symbol_name(), dict[str, Attribute]()
    if p.accept("spec_id"):
        p.expect("(")
        attrs["spec_id"] = p.attribute()
        p.expect(")")
    p.expect("=")
    return cls(name, p.attribute(), attrs=attrs)


@printers.on(spirv.SpecConstant)
def print_spec_constant(p: Printer, op: spirv.SpecConstant) -> None:
    p.write(" ")
    p.symbol_name(op.sym_name)
    id = op.attr("spec_id")
    p.write(f" spec_id({id.value}) = " if isinstance(id, IntegerAttr) else " = ")
    p.attribute(op.default_value)


@parsers.on(spirv.SpecConstantComposite)
def parse_spec_composite(p: Parser, cls: type[spirv.SpecConstantComposite]) -> Operation:
    name, constituents = p.symbol_name(), p.list_of(p.symbol_name, "()")
    return cls(name, p.colon_type(), constituents)


@printers.on(spirv.SpecConstantComposite)
def print_spec_composite(p: Printer, op: spirv.SpecConstantComposite) -> None:
    p.write(" ")
    p.symbol_name(op.sym_name)
    p.write(f" ({', '.join([str(SymbolRefAttr(name)) for name in op.constituents])})")
    _print_type(p, op.value_type)


@parsers.on(spirv.EntryPoint)
def parse_entry_point(p: Parser, cls: type[spirv.EntryPoint]) -> Operation:
    model = _quoted(p, enums.EXECUTION_MODEL, "execution_model")
    function, *interface = p.list_of(p.symbol_name)
    return cls(model, function, interface)


@printers.on(spirv.EntryPoint)
def print_entry_point(p: Printer, op: spirv.EntryPoint) -> None:
    p.write(f' "{op.execution_model}" ')
    p.symbol_name(op.function)
    for name in op.interface:
        p.write(", ")
        p.symbol_name(name)


@parsers.on(spirv.ExecutionMode)
def parse_execution_mode(p: Parser, cls: type[spirv.ExecutionMode]) -> Operation:
    function, mode = p.symbol_name(), _quoted(p, enums.EXECUTION_MODE, "execution_mode")
    return cls(function, mode, p.list_of(p.integer) if p.accept(",") else [])


@printers.on(spirv.ExecutionMode)
def print_execution_mode(p: Printer, op: spirv.ExecutionMode) -> None:
    p.write(" ")
    p.symbol_name(op.function)
    p.write(f' "{op.execution_mode}"' + "".join([f", {value}" for value in op.values]))
