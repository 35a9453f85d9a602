"""The syntax of loops and conditions."""

from __future__ import annotations

from pyopt.dialects.affine.ops import For, If, Parallel
from pyopt.dialects.affine.syntax.maps import (
    InlineOperands,
    inline_text,
    parse_attribute_of,
    parse_bound,
    parse_checked_inputs,
    print_bound,
    print_inputs,
)
from pyopt.dialects.arith import ATOMIC_RMW_KIND
from pyopt.hints import Sequence
from pyopt.ir import (
    INDEX,
    AffineExpr,
    AffineMap,
    IntegerAttr,
    IntegerSetAttr,
    Operation,
    Region,
    StringAttr,
    Type,
    Value,
)
from pyopt.ir.affine import AffineDim, AffineSymbol
from pyopt.syntax import Parser, Printer, parsers, printers, versions


def _print_regions(p: Printer, op: Operation) -> None:
    """The body or branches, and the attributes that the op's syntax has not shown."""
    for region in op.regions:
        if not region.is_empty:
            p.write(" else " if region.index else " ")
            p.region(region, entry_arguments=False, terminator=bool(op.results))
    p.optional_attribute_dict(op, op.definition.inherent_names)


def _print_result_types(p: Printer, op: Operation) -> None:
    p.write(" -> (")
    p.types(op.types)
    p.write(")")


# affine.for


@parsers.on(For)
def parse_for(p: Parser, cls: type[For]) -> Operation:
    arguments = [p.argument()]
    p.expect("=")
    lower_map, lower = parse_bound(p, "lower", "max")
    if not p.accept("to"):
        raise p.error("expected 'to' between bounds")
    upper_map, upper = parse_bound(p, "upper", "min")
    step = 1
    if p.accept("step"):
        start = p.start
        step = parse_attribute_of(p, IntegerAttr).value
        if step < 0:
            raise p.error("expected step to be representable as a positive signed integer", start)
    inits: list[Value] = []
    types: list[Type] = []
    if p.accept("iter_args"):
        carried, refs = p.assignments()
        arguments += carried
        types = p.arrow_types()
        inits = [p.resolve(ref, type) for ref, type in zip(refs, types)]
    if len(arguments) != len(types) + 1:
        raise p.error(
            "mismatch between the number of loop-carried values and results", p.name_offset
        )
    for argument, type in zip(arguments, [INDEX, *types]):
        argument.type = type
    body = p.complete_region(p.region(arguments))
    attrs = p.optional_attribute_dict()
    return cls(lower, upper, inits, lower_map, upper_map, step, body, types=types, attrs=attrs)


@printers.on(For)
def print_for(p: Printer, op: For) -> None:
    variable, *carried = op.body.arguments
    p.write(f" {p.name_of(variable)}")
    if p.options.debug_info:
        p.write(" ")
        p.location(variable.location, False)
    p.write(" = ")
    print_bound(p, op.lower_bound_map, op.lower_bound_operands, "max")
    p.write(" to ")
    print_bound(p, op.upper_bound_map, op.upper_bound_operands, "min")
    if op.step != 1:
        p.write(f" step {op.step}")
    if carried:
        p.write(" iter_args")
        p.assignments(carried, op.inits)
        _print_result_types(p, op)
    _print_regions(p, op)


# affine.if


@parsers.on(If)
def parse_if(p: Parser, cls: type[If]) -> Operation:
    condition = parse_attribute_of(p, IntegerSetAttr).value
    values = parse_checked_inputs(p, condition.as_map, "integer set")
    types = p.optional_arrow_types()
    then = p.complete_region(p.region())
    otherwise = p.complete_region(p.region()) if p.accept("else") else Region()
    return cls(values, condition, then, otherwise, types=types, attrs=p.optional_attribute_dict())


@printers.on(If)
def print_if(p: Printer, op: If) -> None:
    p.write(" ")
    p.attribute(IntegerSetAttr(op.condition))
    print_inputs(p, op.operands, op.condition.num_dims)
    p.arrow_types(op.types)
    _print_regions(p, op)


# affine.parallel


def _parse_groups(p: Parser, keyword: str) -> tuple[AffineMap, list[int], list[Value]]:
    """`(%i, max(0, %j))`: a map of all the expressions, each group's size, and the operands."""
    dims: dict[Value, AffineExpr] = {}
    symbols: dict[Value, AffineExpr] = {}

    def group() -> list[AffineExpr]:
        inputs = InlineOperands(p)
        if p.accept(keyword):
            exprs = p.affine_map_of_values(inputs.parse, "()").results
        else:
            exprs = (p.affine_expr_of_values(inputs.parse),)
        values, count = inputs.resolve(), len(inputs.dims)
        new_dims = [dims.setdefault(v, AffineDim(len(dims))) for v in values[:count]]
        new_symbols = [symbols.setdefault(v, AffineSymbol(len(symbols))) for v in values[count:]]
        return [expr.replace_dims_and_symbols(new_dims, new_symbols) for expr in exprs]

    p.expect("(")
    groups = [] if p.at(")") else p.list_of(group)
    p.expect(")")
    map = AffineMap(len(dims), len(symbols), [expr for exprs in groups for expr in exprs])
    return map, [len(exprs) for exprs in groups], [*dims, *symbols]


def _groups_text(p: Printer, maps: list[AffineMap], values: Sequence[Value], keyword: str) -> str:
    texts = [(inline_text(p, map, values), len(map.results)) for map in maps]
    return ", ".join([text if count == 1 else f"{keyword}({text})" for text, count in texts])


def _parse_reduction(p: Parser) -> str:
    start = p.start
    kind = p.attribute()
    if not isinstance(kind, StringAttr):
        raise p.error("invalid kind of attribute specified", start)
    keyword = versions.current_keyword(ATOMIC_RMW_KIND.name, kind.value, p.location_at(start))
    if keyword not in ATOMIC_RMW_KIND.cases:
        raise p.error(f"invalid reduction value: {kind}", start)
    return keyword


@parsers.on(Parallel)
def parse_parallel(p: Parser, cls: type[Parallel]) -> Operation:
    arguments = p.arguments("()")
    p.expect("=")
    lower_map, lower_groups, lower = _parse_groups(p, "max")
    if not p.accept("to"):
        raise p.error("expected 'to'")
    upper_map, upper_groups, upper = _parse_groups(p, "min")
    steps: list[int] | None = [1] * len(arguments)
    if p.accept("step"):
        steps = p.affine_map_of_values(InlineOperands(p).parse, "()").constant_results
    if steps is None:
        raise p.error("steps must be constant integers", p.name_offset)
    reductions: list[str] = []
    if p.accept("reduce"):
        p.expect("(")
        reductions = p.list_of(lambda: _parse_reduction(p))
        p.expect(")")
    types = p.optional_arrow_types()
    for argument in arguments:
        argument.type = INDEX
    body = p.complete_region(p.region(arguments))
    attrs = p.optional_attribute_dict()
    bounds = lower_map, lower_groups, upper_map, upper_groups
    return cls(reductions, *bounds, steps, lower + upper, body, types=types, attrs=attrs)


@printers.on(Parallel)
def print_parallel(p: Printer, op: Parallel) -> None:
    p.write(" (")
    p.operands(op.induction_variables)
    lower = _groups_text(p, op.lower_bound_maps, op.lower_bounds_operands, "max")
    upper = _groups_text(p, op.upper_bound_maps, op.upper_bounds_operands, "min")
    p.write(f") = ({lower}) to ({upper})")
    if any(step != 1 for step in op.steps):
        p.write(f" step ({', '.join(map(str, op.steps))})")
    if op.results:
        kinds = ", ".join([f'"{kind}"' for kind in op.reductions])
        p.write(f" reduce ({kinds})")
        _print_result_types(p, op)
    _print_regions(p, op)
