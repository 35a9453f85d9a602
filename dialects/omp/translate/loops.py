"""Loops. The iterations of the collapsed ones are numbered, and the runtime hands out ranges."""

from __future__ import annotations

from functools import partial

from pyopt.dialects import llvm, omp
from pyopt.dialects.omp.translate.expander import Expander, check_clauses, expansions, unsupported
from pyopt.dialects.omp.translate.sharing import with_own_variables
from pyopt.hints import Callable, Sequence
from pyopt.ir import I32, I64, Region, Value

# As libomp numbers them.
_SCHEDULES = {"static": 34, "dynamic": 35, "guided": 36, "runtime": 37, "auto": 38}
_STATIC_CHUNKS, _ORDERED, _MONOTONIC = 33, 32, 1 << 29


@expansions.on(omp.Wsloop, omp.Simd, omp.Distribute, omp.Taskloop)
def expand_loop(op: omp.Wrapper, e: Expander) -> None:
    """Only `wsloop` divides the iterations: there is one team, and tasks are not deferred."""

    def enter(wrapper: omp.Wrapper, shared: omp.Wsloop | None) -> None:
        def run(own: list[Value]) -> None:
            for argument, value in zip(wrapper.regions[0].arguments, own):
                argument.replace_uses(value)
            inner = wrapper.regions[0].entry.first
            if isinstance(inner, omp.Wrapper):
                enter(inner, sharer)
            else:
                assert isinstance(inner, omp.LoopNest)
                _run_nest(inner, sharer, e)

        sharer = wrapper if isinstance(wrapper, omp.Wsloop) else shared
        check_clauses(wrapper)
        with_own_variables(wrapper, wrapper.bound_values, e, run)
        if isinstance(wrapper, omp.Wsloop) and not wrapper.nowait:
            e.tell("barrier")

    enter(op, None)


@expansions.on(omp.Sections)
def expand_sections(op: omp.Sections, e: Expander) -> None:
    """A loop whose iterations are the sections, each for the next thread that is free."""
    sections = list(op.region.entry.ops_without_terminator)

    def run(own: list[Value]) -> None:
        def choose(number: Value) -> None:
            for index, section in enumerate(sections):
                is_chosen = e.emit(llvm.ICmp("eq", number, e.number(index)))
                e.when(is_chosen, partial(e.splice, section.regions[0], own))

        for argument, value in zip(op.region.arguments, own):
            argument.replace_uses(value)
        _dispatch(_SCHEDULES["dynamic"], e.number(1), e.number(len(sections)), e, choose)

    with_own_variables(op, op.bound_values, e, run)
    if not op.nowait:
        e.tell("barrier")


@expansions.on(omp.CanonicalLoop)
def expand_canonical_loop(op: omp.CanonicalLoop, e: Expander) -> None:
    type = op.trip_count.type
    if type.width > 64:
        raise op.error("cannot be translated with variables of more than 64 bits")
    count = e.resized(op.trip_count, I64, is_signed=False)
    _count(e.number(0), count, e, lambda number: _run_body(op.region, [e.resized(number, type)], e))


@expansions.on(omp.UnrollHeuristic)
def leave_to_llvm(op: omp.UnrollHeuristic, e: Expander) -> None:
    """Its optimiser weighs unrolling every loop."""


def _run_body(body: Region, variables: Sequence[Value], e: Expander) -> None:
    """An iteration gives back the stack space that it takes."""
    saved = e.emit(llvm.StackSave()) if body.op.find(llvm.Alloca) else None
    e.splice(body, variables)
    if saved is not None:
        e.insert(llvm.StackRestore(saved))


def _trip_count(start: Value, stop: Value, step: Value, is_inclusive: bool, e: Expander) -> Value:
    start, stop, step = [e.resized(value, I64) for value in (start, stop, step)]
    zero, one = e.number(0), e.number(1)
    falls = e.emit(llvm.ICmp("slt", step, zero))
    low, high = e.emit(llvm.Select(falls, stop, start)), e.emit(llvm.Select(falls, start, stop))
    stride = e.emit(llvm.Select(falls, e.emit(llvm.Sub(zero, step)), step))
    span = e.emit(llvm.Sub(e.emit(llvm.Sub(high, low)), zero if is_inclusive else one))
    count = e.emit(llvm.Add(e.emit(llvm.UDiv(span, stride)), one))
    runs = e.emit(llvm.ICmp("sle" if is_inclusive else "slt", low, high))
    return e.emit(llvm.Select(runs, count, zero))


def _count(first: Value, beyond: Value, e: Expander, body: Callable[[Value], object]) -> None:
    rest, then, test = e.new_block(), e.new_block(), e.new_block([I64])
    number = test.arguments[0]
    e.insert(llvm.Br(test, [first]))
    e.at_end(test)
    e.insert(llvm.CondBr(e.emit(llvm.ICmp("ult", number, beyond)), then, (), rest))
    e.at_end(then)
    body(number)
    e.insert(llvm.Br(test, [e.emit(llvm.Add(number, e.number(1)))]))
    e.at_end(rest)


def _run_nest(nest: omp.LoopNest, shared: omp.Wsloop | None, e: Expander) -> None:
    """Tiling only reorders iterations, which may run in any order, and so is left out."""
    ranges = list(zip(nest.lower_bounds, nest.upper_bounds, nest.steps))
    if any(start.type.width > 64 for start in nest.lower_bounds):
        raise nest.error("cannot be translated with variables of more than 64 bits")
    counts = [_trip_count(*each, nest.loop_inclusive, e) for each in ranges]
    collapsed = counts[: nest.collapse_num_loops]
    total = collapsed[0]
    for count in collapsed[1:]:
        total = e.emit(llvm.Mul(total, count))

    def descend(digits: Sequence[Value]) -> None:
        if len(digits) < len(counts):
            _count(e.number(0), counts[len(digits)], e, lambda digit: descend([*digits, digit]))
            return
        variables = []
        for digit, (start, _, step) in zip(digits, ranges):
            offset = e.emit(llvm.Mul(e.resized(digit, step.type, is_signed=False), step))
            variables.append(e.emit(llvm.Add(start, offset)))
        _run_body(nest.region, variables, e)

    def iterate(number: Value) -> None:
        digits = []
        for count in reversed(collapsed[1:]):
            digits.append(e.emit(llvm.URem(number, count)))
            number = e.emit(llvm.UDiv(number, count))
        descend([number, *reversed(digits)])
        if shared is not None and shared.ordered is not None:
            e.tell("dispatch_fini_8u")

    if shared is None:
        _count(e.number(0), total, e, iterate)
    else:
        _share(shared, total, e, iterate)


def _share(op: omp.Wsloop, total: Value, e: Expander, iterate: Callable[[Value], None]) -> None:
    if op.schedule_kind == "distribute" or op.ordered:
        raise unsupported(op, "ordered(n)" if op.ordered else "schedule(distribute)")
    kind = op.schedule_kind or "static"
    is_chunked = op.schedule_chunk is not None
    code = _STATIC_CHUNKS if kind == "static" and is_chunked else _SCHEDULES[kind]
    code += _ORDERED * (op.ordered is not None) + _MONOTONIC * (op.schedule_mod == "monotonic")
    chunk = e.number(1) if op.schedule_chunk is None else e.resized(op.schedule_chunk, I64)
    _dispatch(code, chunk, total, e, iterate)


def _dispatch(
    code: int, chunk: Value, total: Value, e: Expander, iterate: Callable[[Value], None]
) -> None:
    """The runtime includes the end, so only a count from 1 lets a loop be empty."""
    one = e.number(1)
    e.tell("dispatch_init_8u", e.number(code, I32), one, total, one, chunk)
    is_last, low, high, stride = [e.slot(type) for type in (I32, I64, I64, I64)]

    rest, then, fetch = e.new_block(), e.new_block(), e.new_block()
    e.insert(llvm.Br(fetch))
    e.at_end(fetch)
    e.insert(llvm.CondBr(e.ask("dispatch_next_8u", is_last, low, high, stride), then, (), rest))
    e.at_end(then)
    _count(e.emit(llvm.Sub(e.load(low, I64), one)), e.load(high, I64), e, iterate)
    e.insert(llvm.Br(fetch))
    e.at_end(rest)
