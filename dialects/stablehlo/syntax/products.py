"""The syntax of products and convolutions."""

from __future__ import annotations

from pyopt.define.attrs import dense_bool_array, dense_i64_array
from pyopt.dialects.stablehlo import (
    Contraction,
    Convolution,
    ConvolutionDimensions,
    Dot,
    DotAlgorithm,
    DotDimensions,
    DotGeneral,
    listed,
    pairs,
    precisions,
)
from pyopt.hints import Collection, Sequence
from pyopt.ir import Attribute, Operation
from pyopt.syntax import OperandRef, Parser, Printer, parsers, printers

_WINDOW_KEYS = {
    "stride": "window_strides",
    "pad": "padding",
    "lhs_dilate": "lhs_dilation",
    "rhs_dilate": "rhs_dilation",
    "reverse": "window_reversal",
}


def _integers(p: Parser) -> list[int]:
    return p.list_of(p.integer, "[]")


def _key(p: Parser, allowed: Collection[str]) -> str:
    """`key =`"""
    start, key = p.start, p.keyword()
    if key not in allowed:
        raise p.error(f"expected one of {', '.join(allowed)}, but got {key}", start)
    p.expect("=")
    return key


def _finish(
    p: Parser, cls: type[Contraction | Convolution], refs: list[OperandRef], **attrs: Attribute
) -> Operation:
    attrs |= p.optional_attribute_dict()
    p.expect(":")
    type = p.function_type()
    return cls.create(p.resolve_all(refs, type.inputs), type.results, attrs)


def print_signature(p: Printer, op: Operation) -> None:
    p.write(" : ")
    p.function_type(op.operand_types, op.types)


@parsers.on(Dot, DotGeneral)
def parse_dot(p: Parser, cls: type[Contraction]) -> Operation:
    refs = [p.operand()]
    p.expect(",")
    refs.append(p.operand())
    dims: dict[str, Sequence[list[int]]] = dict.fromkeys(
        ["batching_dims", "contracting_dims"] if cls is DotGeneral else [], ([], [])
    )
    attrs: dict[str, Attribute] = {}
    while p.accept(","):
        key = _key(p, [*dims, "precision", "algorithm"])
        start = p.start
        if key == "algorithm":
            attrs[key] = DotAlgorithm.parse_body(p)
        elif key == "precision":
            try:
                attrs["precision_config"] = precisions.to_attribute(p.list_of(p.keyword, "[]"))
            except ValueError as error:
                raise p.error(str(error), start) from None
        else:
            lhs = _integers(p)
            p.expect("x")
            dims[key] = lhs, _integers(p)
    if dims:
        (lhs_batch, rhs_batch), (lhs, rhs) = dims.values()
        attrs["dot_dimension_numbers"] = DotDimensions(lhs_batch, rhs_batch, lhs, rhs)
    return _finish(p, cls, refs, **attrs)


@printers.on(Dot, DotGeneral)
def print_dot(p: Printer, op: Contraction) -> None:
    p.write(" ")
    p.operands(op.operands)
    if isinstance(op, DotGeneral):
        dims = op.dims
        if dims.lhs_batch:
            p.write(f", batching_dims = {listed(dims.lhs_batch)} x {listed(dims.rhs_batch)}")
        p.write(f", contracting_dims = {listed(dims.lhs_summed)} x {listed(dims.rhs_summed)}")
    if op.precision_config is not None:
        p.write(f", precision = {listed(op.precision_config)}")
    if isinstance(op, DotGeneral) and op.algorithm:
        p.write(", algorithm = ")
        op.algorithm.print_body(p)
    p.optional_attribute_dict(op, op.definition.inherent_names)
    print_signature(p, op)


def _window_entry(p: Parser) -> tuple[str, Attribute]:
    def pair() -> list[int]:
        start, numbers = p.start, _integers(p)
        if len(numbers) != 2:
            raise p.error("expected the padding before and after", start)
        return numbers

    def truth() -> bool:
        return p.accept("true") or (not p.accept("false") and bool(p.integer()))

    key = _key(p, _WINDOW_KEYS)
    constraint, item = {"pad": (pairs, pair), "reverse": (dense_bool_array, truth)}.get(
        key, (dense_i64_array, p.integer)
    )
    return _WINDOW_KEYS[key], constraint.to_attribute(p.list_of(item, "[]"))


@parsers.on(Convolution)
def parse_convolution(p: Parser, cls: type[Convolution]) -> Operation:
    refs = p.operands("()", 2)
    _key(p, ["dim_numbers"])
    dims = ConvolutionDimensions.parse_roles(p)
    p.expect(",")
    _key(p, ["window"])
    window = dict(p.list_of(lambda: _window_entry(p), "{}"))
    return _finish(p, cls, refs, dimension_numbers=dims, **window)


@printers.on(Convolution)
def print_convolution(p: Printer, op: Convolution) -> None:
    entries = []
    for key, name in _WINDOW_KEYS.items():
        if (items := getattr(op, name)) is not None:
            if key != "stride" and not key.endswith("dilate"):
                items = [listed(x) if key == "pad" else str(bool(x)).lower() for x in items]
            entries.append(f"{key} = {listed(items)}")
    p.write(f"({p.name_of(op.lhs)}, {p.name_of(op.rhs)}) dim_numbers = {op.dims.roles_text}")
    p.write(f", window = {{{', '.join(entries)}}}")
    p.optional_attribute_dict(op, ["dimension_numbers", *_WINDOW_KEYS.values()])
    print_signature(p, op)
