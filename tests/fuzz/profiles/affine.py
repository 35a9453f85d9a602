"""Programs of affine loop nests with real dependences, within a nest and between nests.

Every loop stays in [LOW, HIGH) and a subscript strays by at most MARGIN, so accesses are in bounds.
"""

from __future__ import annotations

from tests.fuzz import arithmetic
from tests.fuzz.builder import INDEX, Type, joined, listed, typed
from tests.fuzz.profile import GENERAL_PASSES, PRINTING, VECTOR_LOWERING, Profile
from tests.fuzz.profiles.arrays import EXTENT, SUPPORT, new_array, show_and_free

MARGIN = 2
LOW, HIGH = MARGIN, EXTENT - MARGIN


class Kernel:
    """Writes nests over some arrays, which may be the same; `limit` is a symbol in (LOW, HIGH]."""

    def __init__(self, b, arrays, limit):
        self.b, self.arrays, self.limit = b, arrays, limit
        self.element = arrays[0].type.scalar

    def subscript(self, loop):
        b = self.b
        if b.chance(0.55):
            return loop
        if b.chance(0.75):
            return f"{loop} {b.choose('+ -')} {b.between(1, MARGIN)}"
        irregular = [f"{EXTENT - 1} - {loop}", f"{loop} floordiv 2", f"{loop} mod 3"]
        return b.choose([*irregular, f"({loop} floordiv 2) * 2", b.between(0, EXTENT - 1)])

    def access(self, array, loops):
        b = self.b
        if len(loops) == 1:
            axes = b.random.sample([self.subscript(loops[0]), b.between(LOW, LOW + 1)], 2)
        else:
            chosen = loops[-2:] if b.chance(0.65) else b.random.sample(loops, 2)
            axes = map(self.subscript, chosen)
        return f"{array}{listed(axes)} : {array.type}"

    def load(self, access):
        return self.b.temporary(f"affine.load {access}", self.element)

    def statement(self, loops):
        b = self.b
        target = self.access(b.choose(self.arrays), loops)
        sources = [self.access(b.choose(self.arrays), loops) for _ in range(b.between(1, 2))]
        if b.chance(0.3):
            sources.append(target)
        values = [self.load(source) for source in sources]
        if b.chance(0.15):
            values.append(arithmetic.convert(b, b.choose(loops), self.element.element))
        if len(values) == 1:
            values.append(arithmetic.splat(b, self.element, 1.5 if self.element.is_float else 7))
        b.line(f"affine.store {arithmetic.combine(b, values)}, {target}")

    def guarded_statement(self, loops):
        b = self.b
        constraint = b.choose(["i - j >= 0", "i + j - 12 >= 0", "i mod 2 == 0", "i - j - 1 == 0"])
        operands = joined(b.choose(loops) for _ in range(2))
        with b.region(f"affine.if affine_set<(i, j) : ({constraint})>({operands})"):
            self.statement(loops)
        if b.chance(0.3):
            with b.region("else"):
                self.statement(loops)

    def reduction(self, loops):
        """A loop that carries a sum, which is then stored."""
        b = self.b
        i, partial, total = b.value(INDEX), b.value(self.element), b.value(self.element)
        zero = arithmetic.splat(b, self.element, 0.0 if self.element.is_float else 0)
        header = f"affine.for {i} = {self.bounds(loops)} iter_args({partial} = {zero})"
        with b.region(f"{header} -> {self.element}", results=[total]):
            term = self.load(self.access(b.choose(self.arrays), [*loops, i]))
            sum = arithmetic.binary(b, "addf" if self.element.is_float else "addi", partial, term)
            b.line(f"affine.yield {typed([sum])}")
        b.line(f"affine.store {total}, {self.access(b.choose(self.arrays), loops)}")

    def bounds(self, loops):
        b = self.b
        lower, upper = LOW, HIGH
        kind = b.choose("whole whole whole whole part symbolic triangular")
        if kind == "part":
            lower, upper = b.between(LOW, 6), b.between(6, HIGH)
        elif kind == "symbolic":
            upper = self.limit
        elif kind == "triangular" and loops:
            outer = b.choose(loops)
            lower, upper = b.choose(
                [
                    (f"affine_map<(i) -> (i)>({outer})", HIGH),
                    (LOW, f"affine_map<(i) -> (i + 1)>({outer})"),
                    (LOW, f"min affine_map<(i) -> (i + 3, {HIGH})>({outer})"),
                ]
            )
        return f"{lower} to {upper} step {b.choose([1, 1, 1, 1, 1, 2, 3])}"

    def nest(self, depth, loops=()):
        """A nest that is perfect more often than not."""
        b = self.b
        if depth == 0:
            kinds = [*[self.statement] * 6, self.guarded_statement, self.reduction]
            for _ in range(b.choose([1, 1, 2, 3])):
                b.choose(kinds)(loops)
            return
        i = b.value(INDEX)
        with b.region(f"affine.for {i} = {self.bounds(loops)}"):
            inner = [*loops, i]
            if depth > 1 and b.chance(0.15):
                self.statement(inner)
            self.nest(depth - 1, inner)
            if depth > 1 and b.chance(0.15):
                self.nest(b.between(0, 1), inner)

    def copy_nest(self, source, target, start, stop, read_at):
        """target[i, j] = f(source[read_at(i), read_at(j)]) over a square."""
        b = self.b
        i, j = b.value(INDEX), b.value(INDEX)
        span = f"{start} to {stop}"
        with b.region(f"affine.for {i} = {span}"), b.region(f"affine.for {j} = {span}"):
            values = [
                self.load(f"{source}[{read_at(i)}, {read_at(j)}] : {source.type}") for _ in range(2)
            ]
            result = arithmetic.combine(b, values)
            b.line(f"affine.store {result}, {target}[{i}, {j}] : {target.type}")

    def producer_and_consumer(self):
        """Two nests that meet in an array, which may be private to them."""
        b = self.b
        source, middle, target = (b.choose(self.arrays) for _ in range(3))
        if b.chance(0.6):
            middle = b.temporary(f"memref.alloca() : {source.type}", source.type)
        self.copy_nest(source, middle, 0, EXTENT, str)
        if b.chance(0.3):
            self.nest(2)
        self.copy_nest(middle, target, LOW, HIGH, b.choose([str, self.subscript]))


def copy_from_view(b, source, target):
    """Reads through a layout with an offset, in rows or in columns."""
    offset, strides = b.between(0, 9), listed(b.choose([[1, 16], [32, 2], [5, 3]]))
    type = f"memref<7x6x{source.type.element}, strided<{strides}, offset: {offset}>>"
    view, i, j, element = (b.value(INDEX) for _ in range(4))
    layout = f"offset: [{offset}], sizes: [7, 6], strides: {strides}"
    b.line(f"{view} = memref.reinterpret_cast {source} to {layout} : {source.type} to {type}")
    with b.region(f"affine.for {i} = 0 to 6"), b.region(f"affine.for {j} = 0 to 6"):
        b.line(f"{element} = affine.load {view}[{j} + 1, 5 - {i}] : {type}")
        b.line(f"affine.store {element}, {target}[{i}, {j}] : {target.type}")


def write_program(b):
    element = Type(b.choose("i32 i32 f32"))
    arrays = [new_array(b, element.element) for _ in range(b.between(2, 4))]
    name, parameters, limit = f"{b.name}_kernel", b.values_like(arrays), b.value(INDEX)
    with b.function(name, [*parameters, limit]):
        kernel = Kernel(b, parameters, limit)
        for _ in range(b.between(1, 3)):
            if b.chance(0.3):
                kernel.producer_and_consumer()
            else:
                kernel.nest(b.choose([1, 2, 2, 2, 3]))
        b.line("return")
    passed = b.random.choices(arrays, k=len(arrays)) if b.chance(0.25) else arrays
    b.call(name, [*passed, b.index(b.between(LOW + 1, HIGH))])
    if b.chance(0.3):
        copy_from_view(b, *arrays[:2])
    for array in arrays:
        show_and_free(b, array)


REORDERINGS = tuple(
    f"affine-loop-{name}" for name in ("interchange", "skew", "reverse", "distribute")
)
PYOPT_ONLY_PASSES = (*REORDERINGS, "decompose-dma")

LOOP_PASSES = tuple(
    f"func.func({text})"
    for text in (
        *REORDERINGS,
        "affine-loop-interchange{permutation=1,0}",
        "affine-loop-skew{factor=2}",
        "affine-loop-reverse{depth=1}",
        "affine-loop-tile{tile-size=4}",
        "affine-loop-tile{tile-sizes=3,5,2}",
        "affine-loop-tile{tile-size=5 separate}",
        "affine-loop-fusion",
        "affine-loop-fusion{maximal}",
        "affine-loop-fusion{mode=producer}",
        "affine-loop-fusion{compute-tolerance=100}",
        "affine-loop-fusion{mode=sibling}",
        "affine-loop-unroll{unroll-factor=2}",
        "affine-loop-unroll{unroll-factor=5}",
        "affine-loop-unroll-jam{unroll-jam-factor=2}",
        "affine-loop-normalize",
        "affine-loop-coalescing",
        "affine-loop-invariant-code-motion",
        "affine-scalrep",
        "affine-simplify-structures",
        "affine-simplify-min-max",
        "affine-data-copy-generate{fast-mem-space=0}",
        "affine-data-copy-generate{fast-mem-space=0 fast-mem-capacity=0}",
        "affine-data-copy-generate{fast-mem-space=0 skip-non-unit-stride-loops}",
        "canonicalize",
    )
)

# These leave forms that most of the passes above do not look into.
LATE_PASSES = (
    *GENERAL_PASSES,
    "func.func(affine-parallelize)",
    "func.func(affine-parallelize{parallel-reductions})",
    "func.func(affine-super-vectorize{virtual-vector-size=4})",
    "func.func(affine-super-vectorize{virtual-vector-size=8})",
    "func.func(affine-super-vectorize{virtual-vector-size=5 test-fastest-varying=1})",
    "func.func(affine-super-vectorize{virtual-vector-size=3,8})",
    "normalize-memrefs",
    "lower-affine,flatten-memref",
    "func.func(affine-data-copy-generate{generate-dma fast-mem-capacity=0},"
    "affine-pipeline-data-transfer),lower-affine,decompose-dma",
    "lower-affine,scf-for-loop-peeling",
    "lower-affine,scf-for-loop-range-folding,func.func(affine-raise-from-memref)",
    "func.func(affine-parallelize),lower-affine,cse,scf-parallel-loop-fusion",
    "func.func(affine-parallelize),lower-affine,"
    "scf-parallel-loop-tiling{parallel-loop-tile-sizes=4,3},canonicalize,"
    "scf-parallel-loop-specialization,scf-parallel-for-to-nested-fors,"
    "scf-for-loop-canonicalization,scf-for-loop-specialization",
    "func.func(affine-parallelize),lower-affine,"
    "scf-parallel-loop-tiling{parallel-loop-tile-sizes=4,3}",
)

PROFILE = Profile(
    "affine",
    write_program,
    stages=(LOOP_PASSES, LATE_PASSES),
    lowering=("lower-affine", *VECTOR_LOWERING),
    support=PRINTING + SUPPORT,
)
