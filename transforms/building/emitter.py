"""Writes loops, index arithmetic and vector accesses the way they would read in a kernel.

e = Emitter(Builder(op))
with e.loop(0, size, e.lanes(type)) as i:
    mask = e.mask(type, size - i)
    e.store(e.load(type, source, [2 * row, i], mask), target, [i], mask)
"""

from __future__ import annotations

from contextlib import contextmanager

from pyopt.dialects import arith, memref, scf, vector
from pyopt.hints import Callable, Iterator, Sequence, TypeAlias
from pyopt.ir import DYNAMIC, I1, INDEX, MemRefType, Operation, Type, Value, VectorType
from pyopt.ir.effects import is_dead
from pyopt.rewrite import Builder

Number: TypeAlias = "int | Index"
"""An index that is known now, or only at run time. Both kinds mix in `+ - * // %`."""


class Index:
    """A value of type `index`, whose operators insert ops where its emitter then stands.

    Division is for numbers that are not negative.
    """

    def __init__(self, e: Emitter, value: Value) -> None:
        self.e = e
        self.value = value

    def __add__(self, other: Number) -> Number:
        return self if other == 0 else self.e.binary(arith.AddI, self, other)

    def __sub__(self, other: Number) -> Number:
        return self if other == 0 else self.e.binary(arith.SubI, self, other)

    def __rsub__(self, other: int) -> Number:
        return self.e.binary(arith.SubI, other, self)

    def __mul__(self, other: Number) -> Number:
        if other == 0:
            return 0
        return self if other == 1 else self.e.binary(arith.MulI, self, other)

    def __floordiv__(self, other: Number) -> Number:
        return self if other == 1 else self.e.binary(arith.DivUI, self, other)

    def __rfloordiv__(self, other: int) -> Number:
        return other and self.e.binary(arith.DivUI, other, self)

    def __mod__(self, other: Number) -> Number:
        return 0 if other == 1 else self.e.binary(arith.RemUI, self, other)

    def __rmod__(self, other: int) -> Number:
        return other and self.e.binary(arith.RemUI, other, self)

    __radd__ = __add__
    __rmul__ = __mul__


def ceil_div(a: Number, b: Number) -> Number:
    return (a + (b - 1)) // b


class Emitter:
    """Inserts ops through `b`. Its constants are shared, at the start of the block it began in."""

    def __init__(self, b: Builder) -> None:
        assert b.block is not None
        self.b = b
        self._home = b.block
        self._constants: dict[tuple[str, Type], Value] = {}

    def __call__(self, op: Operation) -> Value:
        return self.b.emit(op)

    # Numbers

    def constant(self, number: int | float, type: Type = INDEX) -> Value:
        """A scalar, or a vector full of `number`."""
        key = (repr(number), type)  # which tells 0.0 from -0.0
        if key not in self._constants:
            with self.b.at_start(self._home):
                self._constants[key] = arith.constant(self.b, number, type)
        return self._constants[key]

    def number(self, item: int | Value) -> Number:
        known = item if isinstance(item, int) else item.const
        if isinstance(known, int):
            return known
        assert isinstance(item, Value)
        return Index(self, item)

    def value(self, number: Number) -> Value:
        return self.constant(number) if isinstance(number, int) else number.value

    def values(self, numbers: Sequence[Number]) -> list[Value]:
        return [self.value(number) for number in numbers]

    def binary(self, kind: Callable[[Value, Value], Operation], a: Number, b: Number) -> Index:
        return Index(self, self(kind(self.value(a), self.value(b))))

    def min(self, a: Number, b: Number) -> Number:
        if isinstance(a, int) and isinstance(b, int):
            return min(a, b)
        return self.binary(arith.MinSI, a, b)

    def max(self, a: Number, b: Number) -> Number:
        if isinstance(a, int) and isinstance(b, int):
            return max(a, b)
        return self.binary(arith.MaxSI, a, b)

    def less(self, a: Number, b: Number) -> bool | Value:
        if isinstance(a, int) and isinstance(b, int):
            return a < b
        return self(arith.CmpI("slt", self.value(a), self.value(b)))

    def delinearize(self, number: Number, sizes: Sequence[Number]) -> list[Number]:
        """The position of element `number` in a row-major array."""
        position = []
        for size in reversed(sizes[1:]):
            position.append(number % size)
            number //= size
        return [number, *reversed(position)]

    def equal(self, a: Number, b: Number) -> bool | Value:
        if isinstance(a, int) and isinstance(b, int):
            return a == b
        return self(arith.CmpI("eq", self.value(a), self.value(b)))

    def either(self, a: bool | Value, b: bool | Value) -> bool | Value:
        if isinstance(a, bool):
            return a or b
        return (b or a) if isinstance(b, bool) else self(arith.OrI(a, b))

    def select(self, condition: bool | Value, a: Number, b: Number) -> Number:
        if isinstance(condition, bool):
            return a if condition else b
        return a if a == b else Index(self, self(arith.Select(condition, *self.values([a, b]))))

    def size(self, buffer: Value, dim: int) -> Number:
        return self.number(memref.mixed_size(self.b, buffer, dim))

    def lanes(self, type: VectorType) -> Number:
        """The length of a 1-D vector."""
        if not type.is_scalable:
            return type.shape[0]
        return Index(self, self(vector.VectorScale())) * type.shape[0]

    # Control flow

    def trip_count(self, start: Number, stop: Number, step: Number) -> Number:
        return ceil_div(self.max(stop - start, 0), step)

    @contextmanager
    def loop(
        self, start: Number, stop: Number, step: Number = 1, parallel: bool = False
    ) -> Iterator[Number]:
        """An `scf.for` or `scf.parallel`; no loop at all if it is known to run once."""
        if _runs_once(start, stop, step):
            yield start
            return
        if parallel:
            with self.grid([(start, stop, step)]) as (index,):
                yield index
            return
        lower, upper, stride = self.values([start, stop, step])
        loop = self.b.insert(scf.For(lower, upper, stride))
        with self.b.at_start(loop.body):
            yield Index(self, loop.induction_variable)

    @contextmanager
    def grid(self, bounds: Sequence[tuple[Number, Number, Number]]) -> Iterator[list[Number]]:
        """One `scf.parallel`, with a dimension for each start, stop and step."""
        starts, stops, steps = map(self.values, zip(*bounds))
        loop = self.b.insert(scf.Parallel(starts, stops, steps))
        with self.b.at_start(loop.body):
            yield [Index(self, index) for index in loop.induction_variables]

    def carry(
        self,
        start: Number,
        stop: Number,
        step: Number,
        inits: Sequence[Value],
        body: Callable[[Number, list[Value]], Sequence[Value]],
    ) -> list[Value]:
        """A loop whose `body` takes the index and the carried values, and returns the next ones."""
        if isinstance(start, int) and isinstance(stop, int) and start >= stop:
            return list(inits)
        if _runs_once(start, stop, step):
            return list(body(start, list(inits)))
        lower, upper, stride = self.values([start, stop, step])
        return scf.loop_nest(
            self.b,
            [(lower, upper, stride)],
            lambda variables, carried: body(Index(self, variables[0]), carried),
            inits,
        )

    def branch(
        self,
        condition: bool | Value,
        then: Callable[[], Sequence[Value] | None],
        otherwise: Callable[[], Sequence[Value] | None] | None = None,
        types: Sequence[Type] = (),
    ) -> list[Value]:
        """An `scf.if` whose arms return values of `types`; one arm alone if that is known."""
        if isinstance(condition, bool):
            arm = then if condition else otherwise
            return list(arm() or ()) if arm else []
        choice = self.b.insert(scf.If(condition, types=types))
        if otherwise and not types:
            choice.add_else()
        for arm, region in zip((then, otherwise), choice.regions):
            if arm:
                with self.b.at_start(region.entry):
                    results = arm()
                    if types:
                        self.b.insert(scf.Yield(results or ()))
        return list(choice.results)

    def when(self, condition: bool | Value) -> Iterator[None]:
        """`for _ in e.when(c):` emits its body in an `scf.if`, as it is, or not at all."""
        if isinstance(condition, Value):
            with self.b.at_start(self.b.insert(scf.If(condition, types=())).then_block):
                yield
        elif condition:
            yield

    # Vectors and memory

    def allocate(self, element: Type, sizes: Sequence[Number]) -> Value:
        shape = [size if isinstance(size, int) else DYNAMIC for size in sizes]
        dynamic = [size.value for size in sizes if not isinstance(size, int)]
        return self(memref.Alloc(dynamic, type=MemRefType(shape, element)))

    def splat(self, scalar: Value, like: VectorType) -> Value:
        """`scalar` in each lane of a vector with the shape of `like`."""
        return self(vector.Broadcast(scalar, type=like.with_element_type(scalar.type)))

    def mask(self, type: VectorType, count: Number) -> Value | None:
        """The mask of the first `count` lanes, or `None` if that is known to be all of them."""
        if isinstance(count, int) and not type.is_scalable and count >= type.shape[0]:
            return None
        return self(vector.CreateMask([self.value(count)], type=type.with_element_type(I1)))

    def load(
        self,
        type: Type,
        buffer: Value,
        indices: Sequence[Number],
        mask: Value | None = None,
        padding: Value | None = None,
    ) -> Value:
        """A scalar or a vector. Lanes that `mask` leaves out are those of `padding`, or zero."""
        at = self.values(indices)
        if not isinstance(type, VectorType):
            return self(memref.Load(buffer, at))
        if mask is None:
            return self(vector.Load(buffer, at, type=type))
        return self(vector.MaskedLoad(buffer, at, mask, padding or self.constant(0, type)))

    def store(
        self, value: Value, buffer: Value, indices: Sequence[Number], mask: Value | None = None
    ) -> None:
        at = self.values(indices)
        if not isinstance(value.type, VectorType):
            self.b.insert(memref.Store(value, buffer, at))
        elif mask is None:
            self.b.insert(vector.Store(value, buffer, at))
        else:
            self.b.insert(vector.MaskedStore(buffer, at, mask, value))


class _Recorder(Builder):
    def __init__(self, before: Operation) -> None:
        super().__init__(before)
        self.inserted: list[Operation] = []

    def on_inserted(self, op: Operation) -> None:
        self.inserted.append(op)


@contextmanager
def tentatively(before: Operation) -> Iterator[Emitter]:
    """An emitter whose ops are erased afterwards if nothing has come to need them."""
    recorder = _Recorder(before)
    yield Emitter(recorder)
    for op in reversed(recorder.inserted):
        if not op.is_erased and is_dead(op):
            op.erase()


def _runs_once(start: Number, stop: Number, step: Number) -> bool:
    if isinstance(start, int) and isinstance(stop, int):
        return 0 < stop - start <= (step if isinstance(step, int) else 1)
    return False
