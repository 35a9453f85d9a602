"""The function that runs all threads of a launch."""

from __future__ import annotations

from pyopt.dialects import arith, func, memref, scf
from pyopt.hints import Callable, Sequence
from pyopt.ir import DYNAMIC, INDEX, FunctionType, MemRefType, Value
from pyopt.rewrite import Builder
from pyopt.transforms.building.emitter import Emitter, Number
from pyopt.transforms.checks.checker import Failure
from pyopt.transforms.gpu.emulation.libc import Library, thread_fields
from pyopt.transforms.gpu.emulation.threads import ALIGNMENT, LANES, Thread

_MOST_THREADS = 1024  # of a block whose threads wait for each other, as on a GPU
_SIZES = 10


def grid_function(thread: Thread, name: str, library: Library) -> func.Func:
    """It takes the sizes of the grid, of a block and of a cluster, the bytes of dynamic workgroup
    memory, and then the kernel's arguments.
    """
    type = FunctionType([*[INDEX] * _SIZES, *thread.argument_types], ())
    function = func.Func(name, type, "private")
    function.location = thread.function.location
    b = Builder(location=function.location)
    b.at_end(function.add_entry_block())
    b.before(b.insert(func.Return()))
    _Grid(Emitter(b), thread, function.body.arguments, library).run()
    return function


class _Grid:
    def __init__(
        self, e: Emitter, thread: Thread, arguments: Sequence[Value], library: Library
    ) -> None:
        self.e, self.thread, self.library = e, thread, library
        *self.sizes, self.shared_bytes = map(e.number, arguments[:_SIZES])
        self.arguments = arguments[_SIZES:]
        self.width, self.height, self.depth = [e.max(size, 0) for size in self.sizes[3:6]]
        self.count = self.width * self.height * self.depth

    def run(self) -> None:
        e = self.e
        if self.thread.stops:
            message = f"a block has {{0}} threads, but at most {_MOST_THREADS} can work together"
            failure = Failure(ValueError, self.thread.function.location, message)
            self._require("ule", self.count, _MOST_THREADS, failure, [self.count])
        with e.grid([(0, size, 1) for size in self.sizes[2::-1]]) as block:
            self.block = block[::-1]
            self.buffers = [self._allocate(*each) for each in self.thread.buffers]
            if self.thread.stops:
                self._take_turns()
                return
            with e.grid([(0, size, 1) for size in self.sizes[5:2:-1]]) as (z, y, x):
                self._call([x, y, z], (z * self.height + y) * self.width + x, 0, 0)

    def _allocate(self, like: Value, each: int | None) -> Value:
        size = self.shared_bytes if each is None else self.count * each
        sizes = [] if like.type.has_static_shape else [self.e.value(size)]
        return self.e(memref.Alloca(sizes, alignment=ALIGNMENT, type=like.type))

    def _call(self, id: Sequence[Number], *rest: Number) -> Sequence[Value]:
        place, callee = self.e.values([*id, *self.block, *self.sizes, *rest]), self.thread.function
        arguments = [*self.arguments, *place, *self.buffers]
        return self.e.b.insert(
            func.Call(callee.symbol, arguments, types=callee.result_types)
        ).results

    def _id(self, number: Number) -> list[Number]:
        return self.e.delinearize(number, [self.depth, self.height, self.width])[::-1]

    def _require(
        self, predicate: str, x: Number, y: Number, failure: Failure, shown: Sequence[Number]
    ) -> None:
        holds = self.e(arith.CmpI(predicate, *self.e.values([x, y])))
        self.library.require(self.e.b, holds, failure, self.e.values(shown))

    # Threads that wait

    def _take_turns(self) -> None:
        """Runs each subgroup up to the next barrier of the block, until all have ended."""
        e, self.end = self.e, len(self.thread.stops) + 1
        type = MemRefType((DYNAMIC,), INDEX)
        self.states = e(memref.Alloca([e.value(self.count)], type=type))
        with e.loop(0, self.count) as number:
            e.store(e.value(0), self.states, [number])

        def pass_barrier(barrier: Number) -> Number:
            with e.loop(0, self.count, LANES) as first:
                last = e.min(first + LANES, self.count)
                limit = self.thread.subgroup_stops + 1
                self._repeat(barrier, limit, lambda stop: self._resume(first, last, stop))
            following = self._earliest(0, self.count)
            self._check_all_reach(following)
            return following

        self._repeat(0, self.end, pass_barrier)

    def _repeat(self, start: Number, limit: int, step: Callable[[Number], Number]) -> None:
        """Takes steps, at least one, for as long as they give a number below `limit`."""
        e = self.e
        loop = e.b.insert(scf.While([e.value(start)], types=[INDEX]))
        with e.b.at_end(loop.before.entry):
            reached = e.value(step(e.number(loop.before.arguments[0])))
            e.b.insert(scf.Condition(e(arith.CmpI("ult", reached, e.value(limit))), [reached]))
        loop.after.entry.append(scf.Yield(loop.after.arguments))

    def _state(self, number: Number) -> Number:
        return self.e.number(self.e.load(INDEX, self.states, [number]))

    def _fold(
        self, first: Number, last: Number, start: Number, take: Callable[[Number, Number], Number]
    ) -> Number:
        e = self.e
        (total,) = e.carry(
            first,
            last,
            1,
            [e.value(start)],
            lambda n, so_far: [e.value(take(e.number(so_far[0]), n))],
        )
        return e.number(total)

    def _earliest(self, first: Number, last: Number) -> Number:
        return self._fold(first, last, self.end, lambda stop, n: self.e.min(stop, self._state(n)))

    def _resume(self, first: Number, last: Number, stop: Number) -> Number:
        """Runs the lanes that are at `stop`. Those furthest behind are to go next."""
        e = self.e

        def add_lane(active: Number, number: Number) -> Number:
            bit = e.binary(arith.ShLI, 1, number - first)
            return active + e.select(e.equal(self._state(number), stop), bit, 0)

        active = self._fold(first, last, 0, add_lane) if self.thread.subgroup_stops else 0
        with e.loop(first, last) as number:
            for _ in e.when(e.equal(self._state(number), stop)):
                e.store(
                    self._call(self._id(number), number, stop, active)[0], self.states, [number]
                )
        return self._earliest(first, last)

    def _check_all_reach(self, barrier: Number) -> None:
        e = self.e

        def note_absent(absent: Number, number: Number) -> Number:
            return e.select(e.equal(self._state(number), barrier), absent, e.min(absent, number))

        absent = self._fold(0, self.count, self.count, note_absent)
        message = f"only some threads reach this barrier, and {thread_fields(0)} does not"
        for _ in e.when(e.less(absent, self.count)):
            shown = [*self._id(absent), *self.block]
            for stop, location in list(enumerate(self.thread.stops, 1))[
                self.thread.subgroup_stops :
            ]:
                self._require("ne", barrier, stop, Failure(RuntimeError, location, message), shown)
