"""Runs the body of a structured op for a vector of iterations of one loop."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, math, memref, vector
from pyopt.dialects.arith.reductions import kind_of
from pyopt.dialects.linalg.bodies import accumulator_of
from pyopt.hints import Callable
from pyopt.ir import (
    BF16,
    DYNAMIC,
    ELEMENTWISE,
    F16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    INDEX,
    FloatType,
    Operation,
    Type,
    Value,
    VectorType,
)
from pyopt.ir.effects import is_pure
from pyopt.passes.optimize.approximations import APPROXIMATED
from pyopt.passes.optimize.nests import Nest, Operand
from pyopt.transforms.building.emitter import Emitter, Number
from pyopt.transforms.building.terms import Term
from pyopt.transforms.numbers.conversions import to_bf16

_ELEMENTS = {F16, BF16, F32, F64, I1, I8, I16, I32, I64, INDEX}

# The math that needs no call for each lane.
_VECTOR_MATH = (
    *APPROXIMATED,
    math.AbsF,
    math.AbsI,
    math.Ceil,
    math.ClampF,
    math.CopySign,
    math.Floor,
    math.Fma,
    math.IsFinite,
    math.IsNaN,
    math.Round,
    math.RoundEven,
    math.Rsqrt,
    math.Sqrt,
    math.Trunc,
)
_SMALL_POWERS = (2, 3, 4)
_FEWEST_LANES = 4


def _small_power(op: Operation) -> int | None:
    exponent = op.operands[1].const if isinstance(op, math.PowF | math.FPowI) else None
    power = 0.0 if exponent is None else float(exponent)
    return int(power) if power in _SMALL_POWERS else None


def is_lanewise(op: Operation) -> bool:
    """Whether `op` has a form on vectors that needs no call for each lane."""
    if op.dialect_name == "arith":
        return op.has_trait(ELEMENTWISE) and not isinstance(op, arith.RemF)
    return isinstance(op, _VECTOR_MATH) or _small_power(op) is not None


def widen(
    e: Emitter, op: Operation, wide: Callable[[Value], Value], like: VectorType
) -> list[Value]:
    """The results of a lanewise `op` for the vectors that `wide` gives for its operands."""
    if _needs_singles(op):
        return [_through_singles(e, op, wide, like)]
    if power := _small_power(op):
        return [_power(Term(e.b, wide(op.operands[0])), power).value]
    types = [like.with_element_type(type) for type in op.types]
    copy = e.b.insert_like(op, [wide(value) for value in op.operands], types)
    if isinstance(copy, arith.WrappingBinary):  # sums in another order may wrap
        copy.overflow = arith.NO_FLAGS
    return list(copy.results)


def _needs_singles(op: Operation) -> bool:
    """Few CPUs have functions of halves, and LLVM rounds to bf16 with a call for each lane."""
    if op.dialect_name == "math" and op.types[0] is F16:
        return True
    is_rounded = op.types[0] is BF16 and not isinstance(op, arith.Select | arith.Bitcast)
    if isinstance(op, arith.TruncF):
        return is_rounded and op.input.type is F32 and not op.roundingmode
    is_exact = not isinstance(op, arith.Cast) or op.input.type.width <= 16  # before it is rounded
    return is_rounded and is_exact and not arith.other_rounding(op)


def _through_singles(
    e: Emitter, op: Operation, wide: Callable[[Value], Value], like: VectorType
) -> Value:
    terms = [Term(e.b, wide(value)) for value in op.operands]
    x, *_ = singles = [term.resize(F32) if term.is_float else term for term in terms]
    if power := _small_power(op):
        x = _power(x, power)
    elif not isinstance(op, arith.TruncF):
        x = x.of(
            e.b.insert_like(op, [x.value for x in singles], [like.with_element_type(F32)]).result
        )
    return (to_bf16(x) if op.type is BF16 else x.resize(F16)).value


def _power(x: Term, power: int) -> Term:
    square = x * x
    return square if power == 2 else square * (x if power == 3 else square)


def _has_vector_form(op: Operation) -> bool:
    if not {*op.operand_types, *op.types} <= _ELEMENTS:
        return False
    return is_lanewise(op) or isinstance(op, linalg.Index)


def _only_subscripts(value: Value) -> bool:
    return value.is_used and all(isinstance(user, memref.Load) for user in value.users)


class WideBody:
    """The body of `nest` along `loop`. What does not vary along it stays scalar, outside it."""

    def __init__(self, nest: Nest, loop: int) -> None:
        self.e = nest.e
        self.nest = nest
        self.loop = loop
        self.streams = [operand for operand in nest.operands if loop in operand.loops]
        self.gathered = [stream for stream in self.streams if not stream.is_contiguous_along(loop)]
        self.yielded = dict(zip(nest.outputs, nest.op.yielded))
        self.reduced = [output for output in nest.outputs if loop not in output.loops]
        kinds = [kind_of(accumulator_of(nest.op, n)) for n in range(len(nest.outputs))]
        self.kinds = {out: kind for out, kind in zip(nest.outputs, kinds) if kind is not None}
        self.varying = {operand.argument for operand in self.streams + self.reduced}
        self.uniform_ops: list[Operation] = []
        self.varying_ops: list[Operation] = []
        for op in nest.op.body.ops_without_terminator:
            is_counter = isinstance(op, linalg.Index) and op.dim == loop
            if is_counter or not self.varying.isdisjoint(op.operands):
                self.varying.update(op.results)
                self.varying_ops.append(op)
            else:
                self.uniform_ops.append(op)

    # What it takes

    def obstacle(self, is_scalable: bool) -> str | None:
        """Why it cannot run on vectors, if it cannot."""
        for type in (stream.argument.type for stream in self.streams):
            if type not in _ELEMENTS:
                return f"it has elements of type {type}"
        # Lanes that a mask leaves out run the ops too, so none of those may trap.
        for op in self.varying_ops:
            if isinstance(op, memref.Load):
                if op.type not in _ELEMENTS - {I1}:
                    return f"it looks up elements of type {op.type}"
                if is_scalable and not self._is_along_memory(op):
                    return "it looks up elements that do not lie side by side"
            elif not is_pure(op):
                return f"'{op.name}' may trap"
            elif not _has_vector_form(op):
                return f"'{op.name}' has no vector form"
        for output in self.nest.outputs:
            if output in self.gathered:
                is_packed = output.is_packed or output.strides[-1] != 1
                return "it writes elements that " + (
                    "are apart" if is_packed else "are single bits"
                )
        for kind in map(self.kinds.get, self.reduced):
            if kind is None or (is_scalable and kind.vector_name == "mul"):  # which SVE lacks
                return "its reduction is not one sum, product, minimum, maximum or bitwise op"
        is_gatherable = not is_scalable or all(stream.is_packed for stream in self.gathered)
        if not is_gatherable or len(self.gathered) == len(self.streams):
            return "it reads elements that are apart"
        return None

    @property
    def reads_apart(self) -> int:
        """How many of its reads take one lane at a time."""
        lookups = [op for op in self.varying_ops if isinstance(op, memref.Load)]
        return len(self.gathered) + sum(not self._is_along_memory(op) for op in lookups)

    def _is_along_memory(self, op: memref.Load) -> bool:
        *outer, last = op.indices
        layout = op.memref.memref_type.strides_and_offset()
        is_packed = layout is not None and layout[0][-1] == 1
        return (
            is_packed and isinstance(last.producer, linalg.Index) and self.varying.isdisjoint(outer)
        )

    @property
    def widest(self) -> Type:
        """The type that takes the most registers."""
        types = [
            I64 if x.type is INDEX else x.type for x in self.varying if not _only_subscripts(x)
        ]
        return max([F32 if x in (F16, BF16) else x for x in types], key=lambda type: type.width)

    # Its code

    def sweep(
        self, position: dict[int, Number], length: Number, wide: VectorType, narrow: VectorType
    ) -> None:
        """Runs `length` iterations from `position`: in `wide` vectors, and the rest in `narrow`."""
        e = self.e
        fixed = [operand for operand in self.nest.operands if operand not in self.streams]
        scalars = self.nest.evaluate(fixed, self.uniform_ops, position)
        totals = [scalars.pop(output.argument) for output in self.reduced]

        def run(begin: Number, end: Number, shape: VectorType, is_masked: bool) -> list[Value]:
            def step(offset: Number, partial: list[Value]) -> list[Value]:
                count = end - offset if is_masked else None
                here = position | {self.loop: position[self.loop] + offset}
                return self._step(here, shape, count, scalars, partial)

            if begin == end:
                return totals
            inits = [self._start(out, total, shape) for out, total in zip(self.reduced, totals)]
            partial = e.carry(begin, end, e.lanes(shape), inits, step)
            return list(map(self._finish, self.reduced, partial, totals))

        whole = length - length % e.lanes(wide)
        totals = run(0, whole, wide, is_masked=False)
        is_exact = isinstance(length, int) and length % e.lanes(narrow) == 0
        totals = run(whole, length, narrow, is_masked=not is_exact)
        for output, total in zip(self.reduced, totals):
            e.store(total, output.value, output.indices(position))

    def _start(self, output: Operand, total: Value, shape: VectorType) -> Value:
        kind = self.kinds[output]
        if kind.is_idempotent:
            return self.e.splat(total, shape)
        return self.e.constant(kind.neutral(total.type), shape.with_element_type(total.type))

    def _finish(self, output: Operand, partial: Value, total: Value) -> Value:
        flags = frozenset(["reassoc"] if isinstance(total.type, FloatType) else [])
        kind = self.kinds[output].vector_name
        if kind in ("maximumf", "minimumf") and not partial.vector_type.is_scalable:
            return self._finish_by_halves(kind, partial)  # whose lanes started as the total
        return self.e(vector.Reduction(kind, partial, total, fastmath=flags, type=total.type))

    def _finish_by_halves(self, kind: str, partial: Value) -> Value:
        """LLVM takes the last steps of such a reduction on scalars, with a branch on each sign."""
        e, count = self.e, partial.vector_type.shape[0]
        lanes = min(count, _FEWEST_LANES)
        while count > 1:
            count //= 2
            picks = [lane % count for lane in range(max(count, lanes))]
            low, high = (
                e(vector.Shuffle(partial, partial, [start + pick for pick in picks]))
                for start in (0, count)
            )
            partial = vector.combine(e.b, kind, low, high)
        return e(vector.Extract.at(partial, [0]))

    def _step(
        self,
        position: dict[int, Number],
        shape: VectorType,
        count: Number | None,
        scalars: dict[Value, Value],
        partial: list[Value],
    ) -> list[Value]:
        """A vector of iterations, or `count` at most. Returns the next `partial` reductions."""
        e = self.e
        mask = None if count is None else e.mask(shape, count)
        vectors = {output.argument: value for output, value in zip(self.reduced, partial)}

        def wide(value: Value) -> Value:
            if value not in vectors:
                vectors[value] = e.splat(scalars.get(value, value), shape)
            return vectors[value]

        for stream in self.streams:
            if not stream.argument.is_used:
                continue
            type = shape.with_element_type(stream.argument.type)
            if stream not in self.gathered:
                read = e.load(type, stream.value, stream.indices(position), mask)
            elif shape.is_scalable:
                read = self._gather(stream, position, type, mask)
            else:
                read = self._read_lanes(stream, position, type, count)
            vectors[stream.argument] = read
        for op in self.varying_ops:
            if isinstance(op, linalg.Index):
                first = e.splat(e.value(position[self.loop]), shape)
                results = [e(arith.AddI(first, e(vector.Step(type=first.type))))]
            elif isinstance(op, memref.Load) and not self._is_along_memory(op):
                results = [self._look_up_lanes(op, shape, count, scalars, vectors)]
            elif isinstance(op, memref.Load):
                outer = [e.number(scalars.get(index, index)) for index in op.indices[:-1]]
                type = shape.with_element_type(op.type)
                results = [e.load(type, op.memref, [*outer, position[self.loop]], mask)]
            else:
                results = widen(e, op, wide, shape)
            vectors.update(zip(op.results, results))
        for output in self.nest.outputs:
            if output in self.streams:
                e.store(wide(self.yielded[output]), output.value, output.indices(position), mask)
        updated = [wide(self.yielded[output]) for output in self.reduced]
        if mask is None:
            return updated
        return [e(arith.Select(mask, new, old)) for new, old in zip(updated, partial)]

    def _read_lanes(
        self, stream: Operand, position: dict[int, Number], type: VectorType, count: Number | None
    ) -> Value:
        """A load for each lane, which beats a gather. Those beyond `count` repeat the last."""
        e, lanes = self.e, []
        for lane in range(type.shape[0]):
            index = position[self.loop] + (lane if count is None else e.min(lane, count - 1))
            indices = stream.indices(position | {self.loop: index})
            lanes.append(e.load(type.element_type, stream.value, indices))
        return e(vector.FromElements(lanes, type=type))

    def _look_up_lanes(
        self,
        op: memref.Load,
        shape: VectorType,
        count: Number | None,
        scalars: dict[Value, Value],
        vectors: dict[Value, Value],
    ) -> Value:
        """Likewise, at subscripts that the body has computed."""
        e, lanes = self.e, []
        for lane in range(shape.shape[0]):
            taken = lane if count is None else e.min(lane, count - 1)
            where = [taken if isinstance(taken, int) else taken.value]
            indices = [
                e(vector.Extract.at(vectors[x], where)) if x in self.varying else scalars.get(x, x)
                for x in op.indices
            ]
            lanes.append(e(memref.Load(op.memref, indices)))
        return e(vector.FromElements(lanes, type=shape.with_element_type(op.type)))

    def _gather(
        self, stream: Operand, position: dict[int, Number], type: VectorType, mask: Value | None
    ) -> Value:
        e, dim = self.e, stream.loops.index(self.loop)
        if stream.strides[dim] == DYNAMIC:
            stride = e.b.insert(memref.ExtractStridedMetadata(stream.value)).strides[dim]
        else:
            stride = e.constant(stream.strides[dim])
        strides = e.splat(stride, type)
        offsets = e(arith.MulI(e(vector.Step(type=strides.type)), strides))
        mask = mask or e.constant(1, type.with_element_type(I1))
        first = e.values(stream.indices(position))
        return e(vector.Gather(stream.value, first, offsets, mask, e.constant(0, type), type=type))
