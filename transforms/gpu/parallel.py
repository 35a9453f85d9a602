"""Making a launch of a nest of `scf.parallel` loops."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import affine, arith, gpu, scf
from pyopt.dialects.arith.reductions import kind_of
from pyopt.ir import READ, UNIT, WRITE, AffineMap, ArrayAttr, Operation, Value
from pyopt.ir.affine import AffineConstant, AffineDim, AffineSymbol
from pyopt.ir.effects import is_effect_free, own_effects
from pyopt.ir.operation import destroy
from pyopt.rewrite import Builder
from pyopt.transforms.building.bodies import apply_body
from pyopt.transforms.refusals import Refusal

MAPPING = "mapping"
_PROCESSORS = [f"{level}_{axis}" for level in ("block", "thread") for axis in gpu.AXES]


def map_greedily(loop: scf.Parallel, innermost_first: bool, depth: int = 0) -> None:
    """Gives the first three dimensions of `loop` to blocks, and those of its loops to threads."""
    if loop.attr(MAPPING) is not None:
        return
    names = _PROCESSORS[3 * depth :][: min(len(loop.step), 3)][:: -1 if innermost_first else 1]
    names += ["sequential"] * (len(loop.step) - len(names))
    same = AffineMap(1, 0, [AffineDim(0)])
    loop.set_attr(MAPPING, ArrayAttr([gpu.LoopMappingAttr(name, same, same) for name in names]))
    for op in loop.body.ops:
        if isinstance(op, scf.Parallel):
            map_greedily(op, innermost_first, depth + 1)


def parallel_to_launch(loop: scf.Parallel) -> gpu.Launch | Refusal:
    """Each loop of the nest must have a `mapping`."""
    if loop.is_used:
        return Refusal("a launch has no results")
    previous = loop.previous
    try:
        launch = _Nest(loop).launch
    except _UnmappableError as error:
        while loop.previous is not previous and loop.previous is not None:
            destroy(loop.previous)
        return Refusal(str(error))
    loop.erase()
    return launch


class _UnmappableError(Exception):
    pass


def _buffers(op: Operation, kinds: int) -> list[Value | None]:
    return [effect.value for effect in own_effects(op) or () if effect.kind & kinds]


def _check_repeatable(outer: scf.Parallel, inner: scf.Parallel) -> None:
    """Each thread of `inner` runs the rest of `outer` too, and no barrier comes between."""
    mapping = inner.attr(MAPPING)
    items = mapping.items if isinstance(mapping, ArrayAttr) else ()
    if not any(getattr(item, "processor", "") in _PROCESSORS for item in items):
        return
    aliases, ops = Aliases(distinct_arguments=True), outer.body.walk()
    repeated = [op for op in ops if not inner.encloses(op)]
    for own, theirs, others in ((READ, WRITE, ops), (WRITE, READ | WRITE, inner.walk())):
        used = [buffer for op in others for buffer in _buffers(op, theirs)]
        mine = [buffer for op in repeated for buffer in _buffers(op, own)]
        if any(aliases.may_alias(one, other) for one in mine for other in used):
            raise _UnmappableError("the threads of an inner loop would race in the outer one")


class _Nest:
    """Copies the nest into a launch. What is outside the inner loops runs in every thread."""

    def __init__(self, root: scf.Parallel) -> None:
        self.b = b = Builder(root)
        self.root, one = root, arith.index(b, 1)
        self.launch = b.insert(gpu.Launch.over([one] * 3, [one] * 3))
        self.aliases = Aliases(distinct_arguments=False)
        self.new: dict[Value, Value] = {}
        self.sizes: dict[int, Value] = {}
        self.written: list[Value | None] = []
        self.has_effects = self.has_left_scope = False
        b.at_end(self.launch.body.entry)
        b.before(b.insert(gpu.Terminator()))
        self.launch.set_attr("SCFToGPU_visited", UNIT)  # which MLIR leaves on it
        self.copy_loop(root)
        for position, size in self.sizes.items():
            self.launch.set_operand(position, size)

    def copy_loop(self, loop: scf.Parallel) -> None:
        mapping = loop.attr(MAPPING)
        if not isinstance(mapping, ArrayAttr) or len(mapping.items) != len(loop.step):
            raise _UnmappableError("a dimension has no mapping")
        if len(loop.results) > 1:
            raise _UnmappableError("a loop has several reductions")
        opened = map(self.open, mapping.items, loop.induction_variables, loop.bounds)
        scopes = [scope for scope in opened if scope is not None]
        for name, value in loop.discardable_attrs.items():
            if name not in (MAPPING, "operandSegmentSizes"):
                self.launch.set_attr(name, value)
        for op in loop.body.ops_without_terminator:
            if isinstance(op, scf.Parallel):
                self.check_independent(op)
                _check_repeatable(loop, op)
                self.copy_loop(op)
            else:
                self.copy(op)
        if loop.results:
            if scopes:
                raise _UnmappableError("a reduction does not have one iteration in each thread")
            self.reduce(loop)
        if scopes:
            self.b.after(scopes[0])
            self.has_left_scope, self.has_effects, self.written = True, False, []

    def open(
        self, mapping: object, variable: Value, bounds: tuple[Value, Value, Value]
    ) -> Operation | None:
        """Defines `variable`. Returns the loop or conditional that this took, if any."""
        b, (lower, upper, step) = self.b, [self.new.get(value, value) for value in bounds]
        if not isinstance(mapping, gpu.LoopMappingAttr):
            raise self.root.error("expected mapping attribute for lowering to GPU")
        if mapping.processor not in _PROCESSORS:
            loop = b.insert(scf.For(lower, upper, step))
            self.new[variable] = loop.induction_variable
            b.at_start(loop.body)
            return loop
        position = _PROCESSORS.index(mapping.processor)
        if position in self.sizes:
            raise _UnmappableError(f"two loops are mapped to {mapping.processor}")
        d0, s0, s1 = AffineDim(0), AffineSymbol(0), AffineSymbol(1)
        operands = [self.launch.ids[position], self.invariant(step), self.invariant(lower)]
        place = mapping.map.compose(AffineMap(1, 2, [d0 * s0 + s1]))
        self.new[variable] = b.emit(affine.Apply(place, operands))
        is_exact = self.is_outside(upper) or isinstance(upper.producer, arith.Constant)
        with b.before(self.launch):
            most = upper if is_exact else self.static_bound(bounds[1])
            if most is None:
                raise _UnmappableError("an inner loop has no constant limit")
            operands = [self.invariant(self.new.get(value, value)) for value in (most, lower, step)]
            count = mapping.bound.compose(AffineMap(1, 2, [(d0 - s0).ceildiv(s1)]))
            self.sizes[position] = b.emit(affine.Apply(count, operands))
        if is_exact:
            return None
        guard = b.insert(scf.If(b.emit(arith.CmpI("slt", self.new[variable], upper)), types=()))
        b.at_start(guard.then_block)
        return guard

    def is_outside(self, value: Value) -> bool:
        return not self.launch.body.defines(value)

    def invariant(self, value: Value) -> Value:
        if self.is_outside(value):
            return value
        if not isinstance(value.producer, arith.Constant):
            raise _UnmappableError("a lower bound or a step is computed in the nest")
        return self.b.clone(value.producer).result

    def static_bound(self, value: Value) -> Value | None:
        match op := value.producer:
            case arith.Constant():
                return value
            case affine.Min():
                limits = [e.value for e in op.map.results if isinstance(e, AffineConstant)]
                return arith.index(self.b, limits[0]) if limits else None
            case arith.MinSI():
                return self.static_bound(op.lhs) or self.static_bound(op.rhs)
            case arith.MulI():
                left = self.static_bound(op.lhs)
                right = left and self.static_bound(op.rhs)
                x, y = left and left.const, right and right.const
                if isinstance(x, int) and isinstance(y, int) and (x < 0) == (y < 0):
                    return arith.index(self.b, x * y)
        return None

    def copy(self, op: Operation) -> None:
        self.b.clone(op, self.new)
        self.written += _buffers(op, WRITE)
        self.has_effects |= bool(op.regions) or not is_effect_free(op)
        if None in self.written or (self.has_effects and self.has_left_scope):
            raise _UnmappableError(f"'{op.name}' would need a barrier")

    def check_independent(self, loop: scf.Parallel) -> None:
        used = [buffer for op in loop.walk() for buffer in _buffers(op, READ | WRITE)]
        if any(self.aliases.may_alias(one, other) for one in used for other in self.written):
            raise _UnmappableError("an inner loop uses what the outer one writes")

    def reduce(self, loop: scf.Parallel) -> None:
        b, last, (init,) = self.b, loop.body.terminator, loop.init_vals
        region, value = last.regions[0], self.new.get(last.operands[0])
        if value is None or not gpu.number.accepts(value.type) or region.captured_values():
            raise _UnmappableError("a reduction is not one of numbers alone")
        total = b.insert(gpu.AllReduce(value))
        with b.at_end(total.body.add_block([value.type] * 2, loop.location)):
            b.insert(gpu.Yield([self.combine(loop, *total.body.arguments)]))
        kind = kind_of(region.ops[0]) if len(region.ops) == 2 else None
        is_neutral = kind is not None and init.const == kind.neutral(init.type)
        start = self.new.get(init, init)
        self.new[loop.result] = (
            total.result if is_neutral else self.combine(loop, start, total.result)
        )

    def combine(self, loop: scf.Parallel, *pair: Value) -> Value:
        return apply_body(self.b, loop.body.terminator.regions[0], pair)[0]
