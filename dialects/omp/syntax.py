"""The syntax of the omp dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects import omp
from pyopt.dialects.omp.clause_syntax import CLAUSES, Piece, joined, write
from pyopt.hints import Any, Sequence
from pyopt.ir import Operation, SymbolRefAttr, Value
from pyopt.syntax import Argument, OperandRef, Parser, Printer, parsers, printers

_BINDINGS = ["operandSegmentSizes", "private_syms", "private_needs_barrier"]
_BINDINGS += ["reduction_mod", "reduction_byref", "reduction_syms"]


def _parse_clauses(p: Parser, cls: type[omp.Construct]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    while p.word in cls.clauses.split():
        clause = CLAUSES[p.word]
        if clause.fields[0] in fields:
            raise p.error(
                f"`{p.word}` clause can appear at most once in the expansion of the oilist "
                "directive"
            )
        p.keyword()
        if clause.read is None:
            fields[clause.fields[0]] = True
            continue
        p.expect("(")
        fields.update(zip(clause.fields, clause.read(p)))
        p.expect(")")
    return fields


def _print_clauses(p: Printer, op: omp.Construct) -> list[str]:
    """Returns the names of the attributes that clauses stand for."""
    names = []
    for keyword in op.clauses.split():
        clause = CLAUSES[keyword]
        names += [keyword, *clause.fields]
        values = [getattr(op, field) for field in clause.fields]
        if any(values) or (keyword == "ordered" and values == [0]):
            p.write(f" {keyword}")
            if clause.show is not None:
                write(p, ["(", *clause.show(*values), ")"])
    return names


def _parse_bindings(p: Parser, kind: str, fields: dict[str, Any]) -> list[Argument]:
    """`(@recipe %outer -> %inner, ... : types)`"""

    def binding() -> tuple[bool, str, OperandRef, Argument]:
        head = kind == "reduction" and p.accept("byref"), p.symbol_name(), p.operand()
        p.expect("->")
        return *head, p.argument(False)

    p.expect("(")
    if kind == "reduction" and p.accept("mod"):
        p.expect(":")
        fields["reduction_mod"] = omp.REDUCTION_MODIFIERS.parse(p)
        p.expect(",")
    start = p.start
    by_reference, recipes, outer, arguments = zip(*p.list_of(binding))
    values = p.resolve_all(list(outer), p.colon_types(), start)
    p.expect(")")
    for argument, value in zip(arguments, values):
        argument.type = value.type
    fields |= {f"{kind}_vars": values, f"{kind}_syms": recipes}
    if kind == "reduction":
        fields["reduction_byref"] = by_reference
    else:
        fields["private_needs_barrier"] = p.accept("private_barrier")
    return list(arguments)


def _bindings(names: Sequence[str], outer: Sequence[Value], inner: Sequence[Value]) -> list[Piece]:
    heads = [*names, *[""] * len(outer)]
    items = joined([(head, a, " -> ", b) for head, a, b in zip(heads, outer, inner)])
    return [*items, " : ", *joined([[value.type] for value in outer]), ")"]


def _print_bindings(p: Printer, op: omp.Construct) -> None:
    inner = op.regions[0].arguments
    if isinstance(op, omp.WithPrivate) and op.private_vars:
        names = [f"{SymbolRefAttr(name)} " for name in op.private_syms]
        write(p, [" private(", *_bindings(names, op.private_vars, inner)])
        p.write(" private_barrier" * op.private_needs_barrier)
        inner = inner[len(op.private_vars) :]
    if isinstance(op, omp.WithReduction) and op.reduction_vars:
        modes = op.reduction_byref or [False] * len(op.reduction_syms)
        names = [f"{'byref ' * m}{SymbolRefAttr(n)} " for m, n in zip(modes, op.reduction_syms)]
        p.write(f" reduction(mod: {op.reduction_mod}, " if op.reduction_mod else " reduction(")
        write(p, _bindings(names, op.reduction_vars, inner))


@parsers.on(omp.Construct)
def parse_construct(p: Parser, cls: type[omp.Construct]) -> Operation:
    fields, arguments = _parse_clauses(p, cls), list[Argument]()
    for kind, family in (("private", omp.WithPrivate), ("reduction", omp.WithReduction)):
        if issubclass(cls, family) and p.accept(kind):
            arguments += _parse_bindings(p, kind, fields)
    if cls is omp.AtomicUpdate:
        fields["x"] = p.resolve(p.operand(), p.colon_type())
    region = p.region(arguments)
    fields["region"] = p.complete_region(region) if cls.implicit_terminator else region
    return cls(**fields, attrs=p.optional_attribute_dict())


@printers.on(omp.Construct)
def print_construct(p: Printer, op: omp.Construct) -> None:
    shown = _print_clauses(p, op)
    if op.bound_values:
        _print_bindings(p, op)
    if isinstance(op, omp.AtomicUpdate):
        write(p, [" ", op.x, " : ", op.x.type])
    p.write(" ")
    p.region(
        op.regions[0], not isinstance(op, omp.WithPrivate), not isinstance(op, omp.AtomicCapture)
    )
    p.optional_attribute_dict(op, [*shown, *_BINDINGS])


@parsers.on(omp.CriticalDeclare)
def parse_lock(p: Parser, cls: type[omp.CriticalDeclare]) -> Operation:
    name, fields = p.symbol_name(), _parse_clauses(p, cls)
    return cls(sym_name=name, **fields, attrs=p.optional_attribute_dict())


@printers.on(omp.CriticalDeclare)
def print_lock(p: Printer, op: omp.CriticalDeclare) -> None:
    p.write(" ")
    p.symbol_name(op.sym_name)
    p.optional_attribute_dict(op, ["sym_name", *_print_clauses(p, op)])


@parsers.on(omp.AtomicRead, omp.AtomicWrite)
def parse_assignment(p: Parser, cls: type[omp.Atomic]) -> Operation:
    start, left = p.start, p.operand()
    p.expect("=")
    right, fields, types = p.operand(), _parse_clauses(p, cls), p.colon_types()
    if cls is omp.AtomicRead:
        fields["element_type"] = types.pop()
    names = ("v", "x") if cls is omp.AtomicRead else ("x", "expr")
    fields.update(zip(names, p.resolve_all([left, right], types, start)))
    return cls(**fields, attrs=p.optional_attribute_dict())


@printers.on(omp.AtomicRead, omp.AtomicWrite)
def print_assignment(p: Printer, op: omp.AtomicRead | omp.AtomicWrite) -> None:
    left, right = (op.v, op.x) if isinstance(op, omp.AtomicRead) else (op.x, op.expr)
    write(p, [" ", left, " = ", right])
    shown = _print_clauses(p, op)
    write(p, [" : ", left.type, ", ", right.type])
    if isinstance(op, omp.AtomicRead):
        write(p, [", ", op.element_type])
    p.optional_attribute_dict(op, ["element_type", *shown])


@parsers.on(omp.LoopNest)
def parse_loop_nest(p: Parser, cls: type[omp.LoopNest]) -> Operation:
    variables, type = p.arguments("()", False), p.colon_type()
    for variable in variables:
        variable.type = type

    def bounds(word: str) -> list[Value]:
        p.expect(word)
        return [p.resolve(ref, type) for ref in p.operands("()", len(variables))]

    starts, stops, is_inclusive, steps = (
        bounds("="),
        bounds("to"),
        p.accept("inclusive"),
        bounds("step"),
    )
    fields: dict[str, Any] = {"loop_inclusive": is_inclusive}
    if p.accept("collapse"):
        p.expect("(")
        if (count := p.integer()) > 1:
            fields["collapse_num_loops"] = count
        p.expect(")")
    if p.accept("tiles"):
        fields["tile_sizes"] = p.list_of(p.integer, "()")
    fields["region"] = p.region(variables)
    return cls(starts, stops, steps, **fields, attrs=p.optional_attribute_dict())


@printers.on(omp.LoopNest)
def print_loop_nest(p: Printer, op: omp.LoopNest) -> None:
    def listed(values: Sequence[Value]) -> list[Piece]:
        return ["(", *joined([[value] for value in values]), ") "]

    variables = op.region.arguments
    write(p, [" ", *listed(variables), ": ", variables[0].type, " = ", *listed(op.lower_bounds)])
    write(p, ["to ", *listed(op.upper_bounds), "inclusive " * op.loop_inclusive])
    write(p, ["step ", *listed(op.steps)])
    if op.collapse_num_loops > 1:
        p.write(f"collapse({op.collapse_num_loops}) ")
    if op.tile_sizes:
        p.write(f"tiles({', '.join(map(str, op.tile_sizes))}) ")
    p.region(op.region, entry_arguments=False)


@parsers.on(omp.CanonicalLoop)
def parse_canonical_loop(p: Parser, cls: type[omp.CanonicalLoop]) -> Operation:
    handles = [p.resolve(ref, omp.LOOP_HANDLE) for ref in p.operands("()", 1)] if p.at("(") else []
    variable = p.argument(True)
    p.expect("in")
    p.expect("range")
    count = p.resolve(p.operands("()", 1)[0], variable.type)
    body = p.region([variable])
    return cls.create([count, *handles], attrs=p.optional_attribute_dict(), regions=[body])


@printers.on(omp.CanonicalLoop)
def print_canonical_loop(p: Printer, op: omp.CanonicalLoop) -> None:
    write(p, [] if op.cli is None else ["(", op.cli, ")"])
    write(p, [" ", op.region.arguments[0], " : ", op.trip_count.type])
    write(p, [" in range(", op.trip_count, ") "])
    p.region(op.region, entry_arguments=False)
    p.optional_attribute_dict(op)


def parse_handles(p: Parser) -> tuple[list[OperandRef], list[OperandRef]]:
    made = p.optional_operands("()")
    p.expect("<")
    p.expect("-")
    return made, p.operands("()")


def print_handles(p: Printer, made: Sequence[Value], taken: Sequence[Value]) -> None:
    write(p, ["(", *joined([[handle] for handle in made]), ")"] if made else [])
    write(p, [" <- (", *joined([[handle] for handle in taken]), ")"])
