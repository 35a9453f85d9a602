"""The syntax of each clause, after its keyword."""

from __future__ import annotations

from pyopt.dialects import omp
from pyopt.hints import Any, Callable, Sequence, TypeAlias
from pyopt.ir import I1, I32, SymbolRefAttr, Type, Value
from pyopt.syntax import Parser, Printer

Piece: TypeAlias = "str | Value | Type"


class Clause:
    """`read` gives the values of `fields`, and `show` takes them. A flag needs neither."""

    def __init__(
        self,
        fields: str,
        read: Callable[[Parser], Sequence[object]] | None = None,
        show: Callable[..., Sequence[Piece]] | None = None,
    ) -> None:
        self.fields = fields.split()
        self.read = read
        self.show = show


def write(p: Printer, pieces: Sequence[Piece]) -> None:
    for piece in pieces:
        if isinstance(piece, Type):
            p.type(piece)
        else:
            p.write(piece if isinstance(piece, str) else p.name_of(piece))


def joined(items: Sequence[Sequence[Piece]]) -> list[Piece]:
    return [piece for item in items for piece in (", ", *item)][1:]


def typed(p: Parser) -> Value:
    return p.resolve(p.operand(), p.colon_type())


def _typed(value: Value) -> list[Piece]:
    return [value, " : ", value.type]


def typed_list(values: Sequence[Value]) -> list[Piece]:
    return [*joined([[v] for v in values]), " : ", *joined([[v.type] for v in values])]


def _word(p: Parser, allowed: Any, what: str = "clause value") -> str:
    start, word = p.start, p.keyword()
    if word not in allowed:
        raise p.error(f"invalid {what}: '{word}'", start)
    return word


def _operand(field: str) -> Clause:
    return Clause(field, lambda p: [typed(p)], _typed)


def _operands(field: str) -> Clause:
    return Clause(field, lambda p: [p.typed_operands()], typed_list)


def _untyped(field: str, type: Type) -> Clause:
    return Clause(field, lambda p: [p.resolve(p.operand(), type)], lambda value: [value])


def _granularity(field: str) -> Clause:
    def read(p: Parser) -> Sequence[object]:
        modifier = None if p.at_operand() else _word(p, ["strict"], f"{field} modifier")
        if modifier:
            p.expect(",")
        return typed(p), modifier

    return Clause(
        f"{field} {field}_mod",
        read,
        lambda value, modifier: [f"{modifier}, " if modifier else "", value, ": ", value.type],
    )


def _number(field: str) -> Clause:
    return Clause(field, lambda p: [p.integer()], lambda number: [str(number)])


def _case(field: str, cases: dict[str, int]) -> Clause:
    return Clause(field, lambda p: [_word(p, cases)], lambda word: [word])


def _pairs(
    fields: str,
    arrow: str,
    read: tuple[Callable[[Parser], object], Callable[[Parser], object]],
    show: Callable[[Any, Any], Sequence[Piece]],
) -> Clause:
    def pair(p: Parser) -> tuple[object, object]:
        first = read[0](p)
        p.expect(arrow)
        return first, read[1](p)

    return Clause(
        fields,
        lambda p: list(zip(*p.list_of(lambda: pair(p)))),
        lambda firsts, seconds: joined([show(*each) for each in zip(firsts, seconds)]),
    )


def _alignment(p: Parser) -> int:
    number = p.integer()
    if p.accept(":"):
        p.type()
    return number


def _read_linear(p: Parser) -> Sequence[object]:
    def pair() -> tuple[Value, Value]:
        variable = p.operand()
        p.expect("=")
        step = p.operand()
        return p.resolve(variable, p.colon_type()), p.resolve(step, I32)

    return list(zip(*p.list_of(pair)))


def _show_linear(variables: Sequence[Value], steps: Sequence[Value]) -> list[Piece]:
    ends = [*[(" = ", step) for step in steps], *[()] * len(variables)]
    return joined([(value, *end, " : ", value.type) for value, end in zip(variables, ends)])


def _read_copies(p: Parser) -> Sequence[object]:
    def pair() -> tuple[Value, str]:
        variable = p.operand()
        p.expect("->")
        function = p.symbol_name()
        return p.resolve(variable, p.colon_type()), function

    return list(zip(*p.list_of(pair)))


def _show_copies(variables: Sequence[Value], functions: Sequence[str]) -> list[Piece]:
    return joined([(v, f" -> {SymbolRefAttr(f)} : ", v.type) for v, f in zip(variables, functions)])


def _read_order(p: Parser) -> Sequence[object]:
    modifier = p.keyword() if p.word in omp.ORDER_MODIFIERS.cases else None
    if modifier:
        p.expect(":")
    return _word(p, omp.ORDERS.cases), modifier


def _read_schedule(p: Parser) -> Sequence[object]:
    kind = _word(p, omp.SCHEDULES.cases, "schedule kind")
    chunk = typed(p) if kind in ("static", "dynamic", "guided") and p.accept("=") else None
    modifier = _word(p, omp.SCHEDULE_MODIFIERS.cases, "modifier") if p.accept(",") else None
    if modifier == "simd":
        return kind, chunk, "none", True
    return kind, chunk, modifier, p.accept(",") and bool(_word(p, ["simd"], "modifier"))


def _show_schedule(kind: str | None, chunk: Value | None, modifier: str, simd: bool) -> list[Piece]:
    sized: list[Piece] = [] if chunk is None else [" = ", *_typed(chunk)]
    return [kind or "static", *sized, f", {modifier}" if modifier else "", ", simd" * simd]


def _read_teams(p: Parser) -> Sequence[object]:
    lower = typed(p) if p.at_operand() else None
    p.expect("to")
    return lower, typed(p)


def _read_hint(p: Parser) -> Sequence[object]:
    words = [] if p.accept("none") else p.list_of(lambda: _word(p, omp.HINTS, "hint"))
    return [sum({1 << omp.HINTS.index(word) for word in words})]


def _show_hint(hint: int) -> list[Piece]:
    return [", ".join([word for bit, word in enumerate(omp.HINTS) if hint >> bit & 1])]


CLAUSES = {
    "aligned": _pairs(
        "aligned_vars alignments",
        "->",
        (typed, _alignment),
        lambda value, alignment: [*_typed(value), f" -> {alignment} : i64"],
    ),
    "allocate": _pairs(
        "allocator_vars allocate_vars",
        "->",
        (typed, typed),
        lambda allocator, value: [*_typed(allocator), " -> ", *_typed(value)],
    ),
    "bind": _case("bind_kind", omp.BINDS.cases),
    "cancellation_construct_type": _case("cancel_directive", omp.CANCELLED.cases),
    "copyprivate": Clause("copyprivate_vars copyprivate_syms", _read_copies, _show_copies),
    "depend": _pairs(
        "depend_kinds depend_vars",
        "->",
        (lambda p: _word(p, omp.DEPENDENCES.cases), typed),
        lambda kind, value: [f"{kind} -> ", *_typed(value)],
    ),
    "detach": _operand("event_handle"),
    "device": _operand("device"),
    "dist_schedule_chunk_size": _operand("dist_schedule_chunk_size"),
    "dist_schedule_static": Clause("dist_schedule_static"),
    "exclusive": _operands("exclusive_vars"),
    "filter": _operand("filtered_thread_id"),
    "final": _untyped("final", I1),
    "grainsize": _granularity("grainsize"),
    "hint": Clause("hint", _read_hint, _show_hint),
    "if": _untyped("if_expr", I1),
    "inclusive": _operands("inclusive_vars"),
    "is_device_ptr": _operands("is_device_ptr_vars"),
    "linear": Clause("linear_vars linear_step_vars", _read_linear, _show_linear),
    "map_entries": _operands("map_vars"),
    "memory_order": _case("memory_order", omp.MEMORY_ORDERS.cases),
    "mergeable": Clause("mergeable"),
    "nogroup": Clause("nogroup"),
    "nontemporal": _operands("nontemporal_vars"),
    "nowait": Clause("nowait"),
    "num_tasks": _granularity("num_tasks"),
    "num_teams": Clause(
        "num_teams_lower num_teams_upper",
        _read_teams,
        lambda lower, upper: [*(_typed(lower) if lower else []), " to ", *_typed(upper)],
    ),
    "num_threads": _operand("num_threads"),
    "ompx_bare": Clause("bare"),
    "order": Clause(
        "order_kind order_mod",
        _read_order,
        lambda kind, modifier: [f"{modifier}:" if modifier else "", kind or ""],
    ),
    "ordered": _number("ordered"),
    "par_level_simd": Clause("par_level_simd"),
    "priority": _operand("priority"),
    "proc_bind": _case("proc_bind_kind", omp.PROC_BINDS.cases),
    "safelen": _number("safelen"),
    "schedule": Clause(
        "schedule_kind schedule_chunk schedule_mod schedule_simd", _read_schedule, _show_schedule
    ),
    "simdlen": _number("simdlen"),
    "thread_limit": _operand("thread_limit"),
    "untied": Clause("untied"),
}
