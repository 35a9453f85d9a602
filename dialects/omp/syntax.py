"""The syntax of the omp dialect that formats cannot say."""

from __future__ import annotations

from itertools import islice, zip_longest

from pyopt.dialects import omp
from pyopt.dialects.omp.clause_syntax import CLAUSES, Piece, joined, typed, typed_list, write
from pyopt.hints import Any, Iterator, Sequence
from pyopt.ir import INDEX, Operation, SymbolRefAttr, Value
from pyopt.syntax import Argument, OperandRef, Parser, Printer, parsers, printers

_BINDING_KEYWORDS = {"map": "map_entries"}
_BINDING_ATTRIBUTES = ("syms", "byref", "mod", "needs_barrier", "maps")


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


def _parse_bindings(
    p: Parser, cls: type[omp.Construct], kind: str, fields: dict[str, Any]
) -> list[Argument]:
    """`(byref @recipe %outer -> %inner [map_idx=0], ... : types)`, as far as `kind` has those."""
    is_reduction, is_private = kind.endswith("reduction"), kind == "private"

    def binding() -> tuple[bool, str, OperandRef, Argument, int]:
        by_reference = is_reduction and p.accept("byref")
        recipe, outer = p.symbol_name() if is_reduction or is_private else "", p.operand()
        p.expect("->")
        inner, map = p.argument(False), -1
        if is_private and cls is omp.Target and p.accept("["):
            p.expect("map_idx")
            p.expect("=")
            map = p.integer()
            p.expect("]")
        return by_reference, recipe, outer, inner, map

    p.expect("(")
    if kind == "reduction" and p.accept("mod"):
        p.expect(":")
        fields["reduction_mod"] = omp.REDUCTION_MODIFIERS.parse(p)
        p.expect(",")
    start = p.start
    by_reference, recipes, outer, arguments, maps = zip(*p.list_of(binding))
    fields[f"{kind}_vars"] = values = p.resolve_all(list(outer), p.colon_types(), start)
    p.expect(")")
    for argument, value in zip(arguments, values):
        argument.type = value.type
    if is_reduction:
        fields |= {f"{kind}_syms": recipes, f"{kind}_byref": by_reference}
    if is_private:
        fields |= {"private_syms": recipes, "private_needs_barrier": p.accept("private_barrier")}
    if set(maps) != {-1}:
        fields["private_maps"] = maps
    return list(arguments)


def _print_bindings(p: Printer, op: omp.Construct, kind: str, inner: Iterator[Value]) -> None:
    outer, names, modes, modifier, maps, needs_barrier = (
        getattr(op, f"{kind}_{part}", ())
        for part in ("vars", "syms", "byref", "mod", "maps", "needs_barrier")
    )
    items: list[list[Piece]] = [[f"mod: {modifier}"]] if modifier else []
    for value, name, is_byref, map in islice(zip_longest(outer, names, modes, maps), len(outer)):
        head = "byref " * bool(is_byref) + (f"{SymbolRefAttr(name)} " if name else "")
        tail = "" if map in (None, -1) else f" [map_idx={map}]"
        items.append([head, value, " -> ", next(inner), tail])
    if outer:
        write(p, [f" {_BINDING_KEYWORDS.get(kind, kind)}(", *joined(items), " : "])
        write(p, [*joined([[value.type] for value in outer]), ")"])
        p.write(" private_barrier" * bool(needs_barrier))


@parsers.on(omp.Construct)
def parse_construct(p: Parser, cls: type[omp.Construct]) -> Operation:
    fields, arguments = _parse_clauses(p, cls), list[Argument]()
    for kind in cls.bindings.split():
        if p.accept(_BINDING_KEYWORDS.get(kind, kind)):
            arguments += _parse_bindings(p, cls, kind, fields)
    if cls is omp.AtomicUpdate:
        fields["x"] = p.resolve(p.operand(), p.colon_type())
    if issubclass(cls, omp.Cancelling) and "cancel_directive" not in fields:
        p.expect("cancellation_construct_type")
    if hasattr(cls, "region"):
        region = p.region(arguments)
        fields["region"] = p.complete_region(region) if cls.implicit_terminator else region
    return cls(**fields, attrs=p.optional_attribute_dict())


@printers.on(omp.Construct)
def print_construct(p: Printer, op: omp.Construct) -> None:
    shown = ["operandSegmentSizes", *_print_clauses(p, op)]
    for region in op.regions:
        arguments = iter(region.arguments if op.bound_values else ())
        for kind in op.bindings.split():
            _print_bindings(p, op, kind, arguments)
            shown += [f"{kind}_{part}" for part in _BINDING_ATTRIBUTES]
        if isinstance(op, omp.AtomicUpdate):
            write(p, [" ", op.x, " : ", op.x.type])
        p.write(" ")
        p.region(region, not op.bindings, not isinstance(op, omp.AtomicCapture))
    p.optional_attribute_dict(op, shown)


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


# The words for the flags of a map, in the order in which they are printed.
_MAP_WORDS = {
    **{word: {word} for word in ("always", "implicit", "ompx_hold", "close", "present")},
    "tofrom": {"to", "from"},
    "to": {"to"},
    "from": {"from"},
    "delete": {"del"},
    "return_param": {"return_param"},
    "storage": {"storage"},
    "private": {"priv"},
    **{word: {word} for word in ("literal", *list(omp.MAP_FLAGS.cases)[12:])},
}


def parse_map_flags(p: Parser) -> frozenset[str]:
    """Like MLIR, this passes over words that it does not know."""
    return frozenset().union(*[_MAP_WORDS.get(word, ()) for word in p.list_of(p.keyword)])


def print_map_flags(p: Printer, flags: frozenset[str]) -> None:
    words = []
    for word, meaning in _MAP_WORDS.items():
        if meaning <= flags:
            words.append(word)
            flags -= meaning
    p.write(", ".join(words) or "none")


def parse_capture(p: Parser) -> object:
    return omp.CAPTURES.parse(p)


def print_capture(p: Printer, kind: str) -> None:
    p.write(kind)


def parse_paths(p: Parser) -> list[list[int]]:
    return p.list_of(lambda: p.list_of(p.integer, "[]"))


def print_paths(p: Printer, paths: Sequence[Sequence[int]] | None) -> None:
    p.write(", ".join([str(list(path)) for path in paths or ()]))


@parsers.on(omp.TargetAllocMem)
def parse_device_allocation(p: Parser, cls: type[omp.TargetAllocMem]) -> Operation:
    device = typed(p)
    p.expect(",")
    type, parameters, shape = p.type(), list[Value](), list[Value]()
    if p.accept("("):
        parameters = p.typed_operands()
        p.expect(")")
    while p.accept(","):
        shape.append(p.resolve(p.operand(), INDEX))
    return cls(device, type, parameters, shape, attrs=p.optional_attribute_dict())


@printers.on(omp.TargetAllocMem)
def print_device_allocation(p: Printer, op: omp.TargetAllocMem) -> None:
    write(p, [" ", op.device, " : ", op.device.type, ", ", op.in_type])
    if op.typeparams:
        write(p, ["(", *typed_list(op.typeparams), ")"])
    write(p, [piece for size in op.shape for piece in (", ", size)])
    p.optional_attribute_dict(op, ["in_type", "operandSegmentSizes"])
