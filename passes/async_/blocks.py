"""The functions that run a block of a parallel loop's iterations, and that start all blocks."""

from __future__ import annotations

from pyopt.dialects import arith, async_, func, scf
from pyopt.hints import Sequence
from pyopt.ir import INDEX, Block, FunctionType, Location, Operation, SymbolTable, Type, Value
from pyopt.rewrite import Builder, Rewriter


def signed_ceil(b: Builder, dividend: Value, divisor: Value) -> Value:
    return b.emit(arith.CeilDivSI(dividend, divisor))


def unwatched(block: Block, location: Location) -> Builder:
    """The driver meets its ops only in the next sweep, which gives constants MLIR's order."""
    b = Builder(None, location)
    b.at_start(block)
    return b


def _call(b: Builder, function: func.Func, *arguments: Value) -> None:
    b.insert(func.Call(function.sym_name, arguments, types=[]))


def _spawn(b: Builder, group: Value, function: func.Func, *arguments: Value) -> None:
    task = b.insert(async_.Execute(types=[async_.TOKEN]))
    with b.at_start(task.body.entry):
        _call(b, function, *arguments)
    b.insert(async_.AddToGroup(task.token, group))


class Blocks:
    """A worker takes a block's number and size, and then the `context` of the loop."""

    def __init__(
        self, loop: scf.Parallel, counts: list[Value], module: Operation, rw: Rewriter
    ) -> None:
        self.loop = loop
        self.module = module
        self.copies: list[dict[Value, Value]] = []  # the values of the loop's body, in each worker
        self.counts = counts
        self.rw = rw
        self.bounds = [*counts, *loop.lower_bound, *loop.upper_bound, *loop.step]
        self.captured = loop.region.captured_values()
        self.context = self.bounds + self.captured

    def _begin(self, name: str, leading: Sequence[Type]) -> func.Func:
        """Moves the insertion point into a new function."""
        type = FunctionType([*leading, *[value.type for value in self.context]], [])
        self.rw.at_end(self.module.regions[0].entry)
        symbols = SymbolTable(self.module)  # a new one, so that suffixes start from 0
        function = self.rw.insert(func.Func(name, type, "private"))
        symbols.add(function)
        self.rw.at_end(function.add_entry_block())
        return function

    def _position(self, number: Value, counts: list[Value]) -> list[Value]:
        digits = []
        for count in reversed(counts):
            digits.append(self.rw.emit(arith.RemSI(number, count)))
            number = self.rw.emit(arith.DivSI(number, count))
        return digits[::-1]

    def worker(self, whole: int) -> func.Func:
        """Its blocks hold all iterations of the innermost `whole` loops, or none."""
        rw, rank = self.rw, len(self.loop.step)
        with rw.guard():
            function = self._begin(
                "parallel_compute_fn" + "_with_aligned_loops" * bool(whole), [INDEX] * 2
            )
            number, size, *given = function.body.arguments
            zero, one = arith.index(rw, 0), arith.index(rw, 1)
            counts, starts, steps = [
                [
                    arith.index(rw, outer.const) if isinstance(outer.const, int) else inner
                    for outer, inner in zip(self.bounds[at : at + rank], given[at:])
                ]
                for at in (0, rank, 3 * rank)
            ]
            total = counts[0]
            for count in counts[1:]:
                total = rw.emit(arith.MulI(total, count))
            begin = rw.emit(arith.MulI(number, size))
            end = rw.emit(arith.MinSI(rw.emit(arith.AddI(begin, size)), total))
            final = rw.emit(arith.SubI(end, one))
            first, last = self._position(begin, counts), self._position(final, counts)
            beyond = [rw.emit(arith.AddI(digit, one)) for digit in last]

            mapping = dict(zip(self.captured, given[4 * rank :]))
            low, high, at_ends = first[0], beyond[0], list[Value]()
            self.copies.append(mapping)
            b: Builder = rw
            for depth, variable in enumerate(self.loop.body.arguments):
                level = b.insert(scf.For(low, high, one))
                if not depth:
                    b.insert(func.Return())
                b = unwatched(level.body, self.loop.location)
                digit = level.induction_variable
                offset = b.emit(arith.MulI(digit, steps[depth]))
                mapping[variable] = b.emit(arith.AddI(starts[depth], offset))
                here = [b.emit(arith.CmpI("eq", digit, edge[depth])) for edge in (first, last)]
                at_ends = [b.emit(arith.AndI(*pair)) for pair in zip(here, at_ends)] or here
                if depth + 1 < rank:
                    low, high = zero, counts[depth + 1]
                if depth + 1 < rank - whole:
                    low = b.emit(arith.Select(at_ends[0], first[depth + 1], low))
                    high = b.emit(arith.Select(at_ends[1], beyond[depth + 1], high))
            for op in self.loop.body.ops_without_terminator:
                b.clone(op, mapping)
        return function

    def _halver(self, worker: func.Func) -> func.Func:
        """Hands the upper half of its blocks to a new task, until it has one left to run."""
        rw = self.rw
        with rw.guard():
            function = self._begin("async_dispatch_fn", [async_.GROUP, INDEX, INDEX, INDEX])
            group, first, beyond, *rest = function.body.arguments
            one, two = arith.index(rw, 1), arith.index(rw, 2)
            loop = rw.insert(scf.While([first, beyond], types=[INDEX, INDEX]))
            with rw.at_end(loop.before.entry):
                low, high = loop.before.arguments
                is_several = rw.emit(arith.CmpI("sgt", rw.emit(arith.SubI(high, low)), one))
                rw.insert(scf.Condition(is_several, [low, high]))
                rw.at_end(loop.after.entry)
                low, high = loop.after.arguments
                half = rw.emit(arith.DivSI(rw.emit(arith.SubI(high, low)), two))
                middle = rw.emit(arith.AddI(low, half))
                _spawn(rw, group, function, group, middle, high, *rest)
                rw.insert(scf.Yield([low, middle]))
            _call(rw, worker, first, *rest)
            rw.insert(func.Return())
        return function

    def start_by_halving(self, b: Builder, worker: func.Func, size: Value, number: Value) -> None:
        halver = self._halver(worker)
        zero, one = arith.index(b, 0), arith.index(b, 1)
        choice = b.insert(scf.If(b.emit(arith.CmpI("eq", number, one)), types=[]))
        choice.add_else()
        with b.at_start(choice.then_block):
            _call(b, worker, zero, size, *self.context)
            b.at_start(choice.else_block)
            group = b.emit(async_.CreateGroup(b.emit(arith.SubI(number, one))))
            _call(b, halver, group, zero, number, size, *self.context)
            b.insert(async_.AwaitAll(group))

    def start_in_turn(self, b: Builder, worker: func.Func, size: Value, number: Value) -> None:
        zero, one = arith.index(b, 0), arith.index(b, 1)
        group = b.emit(async_.CreateGroup(b.emit(arith.SubI(number, one))))
        loop = b.insert(scf.For(one, number, one))
        with b.at_start(loop.body):
            _spawn(b, group, worker, loop.induction_variable, size, *self.context)
        _call(b, worker, zero, size, *self.context)
        b.insert(async_.AwaitAll(group))
