"""--parallel-loops-to-threads.

The body of a loop moves into a function that runs a range of its iterations. The caller fills in a
task for each thread, and hands them to the pool in runtime/pool.mlir.
"""

from __future__ import annotations

from math import prod

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import arith, func, llvm, scf
from pyopt.hints import Sequence
from pyopt.interfaces.loops import Loop
from pyopt.ir import (
    CONSTANT,
    I64,
    INDEX,
    FunctionType,
    Operation,
    SymbolTable,
    Type,
    Value,
    VectorType,
)
from pyopt.ir.effects import is_pure
from pyopt.passes.convert.llvm.runtime import call
from pyopt.passes.convert.llvm.types import LLVMTypes
from pyopt.passes.optimize.overlaps import UNOPTIMIZED
from pyopt.passes.optimize.runtime import RUN_TASKS, include
from pyopt.passes.optimize.targets import TargetedPass
from pyopt.passes.optimize.work import WorkEstimate
from pyopt.pipeline import option
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.building.bodies import apply_body
from pyopt.transforms.building.emitter import Emitter, Number, tentatively
from pyopt.transforms.scf.parallel import forall_to_parallel

_WORKER = FunctionType([llvm.PTR, I64], [])

# The fields of a task. The values that the loop uses follow, and then the share's results.
_FIRST, _END, _CAPTURES = range(3)


class ParallelLoopsToThreads(TargetedPass, name="parallel-loops-to-threads"):
    """Run scf.parallel and scf.forall on pthreads."""

    anchor = "builtin.module"
    min_work: int = option(
        default=50_000, minimum=1, help="How many ops a thread must run to be worth using."
    )

    def run(self, op: Operation) -> None:
        if self.threads == 1:
            return
        symbols, self._has_pool = SymbolTable(op), False
        for function in op.regions[0].ops:
            if isinstance(function, func.Func) and function.attr(UNOPTIMIZED) is None:
                for loop in function.find(scf.ParallelLoop):
                    if not loop.is_erased and function.encloses(loop):
                        self._share(loop, function, symbols)

    def _share(self, loop: scf.ParallelLoop, function: func.Func, symbols: SymbolTable) -> None:
        if not all(map(_can_pass, [*loop.operands, *loop.regions[0].captured_values()])):
            return
        with tentatively(loop) as e:
            worthwhile = e.max(WorkEstimate(e, loop, self.target).of(loop) // self.min_work, 1)
            most = self.most_threads
            if worthwhile != 1 and prod(_trip_counts(e, loop)) not in (0, 1):
                self._has_pool = self._has_pool or include(function.block.region.op, "pool.mlir")
                if not self._has_pool:
                    return
                parallel = _as_parallel(loop)
                e.b.before(parallel)
                _SharedLoop(e, parallel).outline(function, symbols, e.min(worthwhile, most), most)


def _as_parallel(loop: scf.ParallelLoop) -> scf.Parallel:
    body = loop.body
    if isinstance(loop, scf.Forall):
        forall_to_parallel(loop, Rewriter(loop))
    assert isinstance(body.parent_op, scf.Parallel)
    return body.parent_op


def _trip_counts(e: Emitter, loop: scf.ParallelLoop) -> list[Number]:
    return [e.trip_count(*map(e.number, bounds)) for bounds in loop.bounds or ()]


def _field_type(type: Type) -> Type | None:
    """What a task holds for a value of `type`, if it can hold one."""
    return None if isinstance(type, VectorType) and type.is_scalable else LLVMTypes().convert(type)


def _is_recomputed(value: Value) -> bool:
    """Whether a thread makes its own `value`, from the operands of the op that produces it."""
    op = value.producer
    if op is None or op.regions or not is_pure(op):
        return False
    return op.has_trait(CONSTANT) or isinstance(value.type, VectorType)


def _can_pass(value: Value) -> bool:
    if value.producer is not None and _is_recomputed(value):
        is_tensor = LLVMTypes().convert(value.type) is None
        return not is_tensor and all(map(_can_pass, value.producer.operands))
    return _field_type(value.type) is not None


class _Task:
    """Reads and writes the fields of a task in memory."""

    def __init__(self, e: Emitter, types: Sequence[Type], address: Value) -> None:
        self.e = e
        self.types = types
        self.struct = _struct_of(types)
        self.address = address

    def field(self, index: int) -> Value:
        return self.e(llvm.gep(self.address, self.struct, [0, index]))

    def get(self, index: int) -> Value:
        stored = self.e(llvm.Load(self.field(index), type=self.struct.fields[index]))
        return self._cast(stored, self.types[index])

    def set(self, index: int, value: Value) -> None:
        stored = self._cast(value, self.struct.fields[index])
        self.e.b.insert(llvm.Store(stored, self.field(index)))

    def _cast(self, value: Value, type: Type) -> Value:
        if value.type is type:
            return value
        if INDEX in (value.type, type):
            return self.e(arith.IndexCast(value, type=type))
        return self.e(UnrealizedCast([value], type=type))


def _struct_of(types: Sequence[Type]) -> llvm.StructType:
    return llvm.StructType(tuple([_field_type(type) or type for type in types]))


class _SharedLoop:
    """A loop whose dimensions are numbered as one, so that each thread takes a range."""

    def __init__(self, e: Emitter, loop: scf.Parallel) -> None:
        self.e = e
        self.loop = loop
        self.trips = e.values(_trip_counts(e, loop))
        # Taking a number apart costs divisions, which only a body with loops of its own hides.
        is_light = not any(isinstance(op, Loop) for op in loop.body.walk())
        if is_light and len(self.trips) > 1 and not loop.results:
            self.trips.pop()
        self.recomputed: dict[Operation, None] = {}
        self.captures: dict[Value, None] = {}
        for value in [*loop.operands, *self.trips, *loop.region.captured_values()]:
            self._capture(value)
        self.first_result = _CAPTURES + len(self.captures)
        self.types = [INDEX, INDEX, *[v.type for v in self.captures], *loop.types]

    def _capture(self, value: Value) -> None:
        if value.producer is None or not _is_recomputed(value):
            self.captures[value] = None
        elif value.producer not in self.recomputed:
            for operand in value.producer.operands:
                self._capture(operand)
            self.recomputed[value.producer] = None

    @property
    def _reduce(self) -> scf.Reduce:
        terminator = self.loop.body.terminator
        assert isinstance(terminator, scf.Reduce)
        return terminator

    def outline(self, caller: func.Func, symbols: SymbolTable, wanted: Number, most: int) -> None:
        """Replaces the loop by `wanted` threads, or fewer if there are fewer iterations."""
        b = Builder(caller, self.loop.location)
        worker = b.insert(func.Func(f"{caller.sym_name}_worker", _WORKER, "private"))
        symbols.add(worker)
        b.add_block(worker.body, _WORKER.inputs)
        self._write_worker(Emitter(b), *worker.body.arguments)

        b.at_start(caller.body.entry)
        size = arith.constant(b, most, I64)
        tasks = b.emit(llvm.Alloca(size, _struct_of(self.types), type=llvm.PTR))
        total: Number = prod(map(self.e.number, self.trips))
        count = self.e.min(wanted, total)
        self._start(worker.sym_name, tasks, count, total)
        Rewriter(self.loop).replace(self.loop, self._reduce_shares(tasks, count))

    # In the caller

    def _task(self, tasks: Value, number: Number) -> _Task:
        e = self.e
        offset = e(arith.IndexCast(e.value(number), type=I64))
        return _Task(e, self.types, e(llvm.gep(tasks, _struct_of(self.types), [offset])))

    def _start(self, worker: str, tasks: Value, count: Number, total: Number) -> None:
        e = self.e
        with e.loop(0, count) as number:
            task = self._task(tasks, number)
            task.set(_FIRST, e.value(total * number // count))
            task.set(_END, e.value(total * (number + 1) // count))
            for index, value in enumerate(self.captures, _CAPTURES):
                task.set(index, value)
        function = e(UnrealizedCast([e(func.Constant(worker, type=_WORKER))], type=llvm.PTR))
        call(e.b, RUN_TASKS, [function, tasks, e(arith.IndexCast(e.value(count), type=I64))])

    def _reduce_shares(self, tasks: Value, count: Number) -> list[Value]:
        """In the order of the tasks, so that a run is repeatable."""
        e = self.e
        if not self.loop.results:
            return []

        def collect(number: Number, reduced: list[Value]) -> list[Value]:
            task = self._task(tasks, number)
            shares = [task.get(index) for index in range(self.first_result, len(self.types))]
            return self._combine(e, reduced, shares, {})

        return e.carry(0, count, 1, self.loop.init_vals, collect)

    def _combine(
        self, e: Emitter, left: list[Value], right: list[Value], mapping: dict[Value, Value]
    ) -> list[Value]:
        pairs = zip(self._reduce.reductions, left, right)
        return [apply_body(e.b, region, [a, b], mapping)[0] for region, a, b in pairs]

    # In the worker

    def _write_worker(self, e: Emitter, tasks: Value, number: Value) -> None:
        task = _Task(e, self.types, e(llvm.gep(tasks, _struct_of(self.types), [number])))
        mapping = {value: task.get(index) for index, value in enumerate(self.captures, _CAPTURES)}
        for op in self.recomputed:
            e.b.clone(op, mapping)
        first, end = e.number(task.get(_FIRST)), e.number(task.get(_END))

        def iterate(number: Number, reduced: list[Value]) -> list[Value]:
            with e.b.guard():
                variables = self._open(e, number, mapping)
                values = apply_body(e.b, self.loop.region, variables, mapping)
            if not values:
                return []
            # The initial values count once, in the caller, so a share starts from its first.
            return e.branch(
                e.less(first, number),
                lambda: self._combine(e, reduced, values, mapping),
                lambda: values,
                self.loop.types,
            )

        inits = [mapping[init] for init in self.loop.init_vals]
        for index, value in enumerate(e.carry(first, end, 1, inits, iterate), self.first_result):
            task.set(index, value)
        e.b.insert(func.Return([]))

    def _open(self, e: Emitter, number: Number, mapping: dict[Value, Value]) -> list[Value]:
        """The induction variables of iteration `number`, inside a loop for any that is unshared."""
        bounds = [[mapping[value] for value in triple] for triple in self.loop.bounds]
        positions = e.delinearize(number, [e.number(mapping[trips]) for trips in self.trips])
        variables = [
            e.value(e.number(lower) + position * e.number(step))
            for position, (lower, _, step) in zip(positions, bounds)
        ]
        for lower, upper, step in bounds[len(positions) :]:
            inner = e.b.insert(scf.For(lower, upper, step))
            e.b.at_start(inner.body)
            variables.append(inner.induction_variable)
        return variables
