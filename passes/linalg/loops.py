"""--convert-linalg-to-loops, and its variants for affine and parallel loops."""

from __future__ import annotations

from itertools import groupby

from pyopt.dialects import affine, arith, linalg, memref, scf, tensor
from pyopt.dialects.affine.operands import canonical
from pyopt.dialects.linalg.indexing import is_array
from pyopt.hints import Sequence, TypeAlias
from pyopt.interfaces.mixed import as_mixed
from pyopt.ir import AffineMap, Operation, Value
from pyopt.ir.affine import AffineDim
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter, apply_greedily, patterns

Range: TypeAlias = "tuple[Value, Value, Value]"
"""The lower bound, upper bound and step of a loop."""

_cleanups = patterns.own(affine.Apply, memref.Dim, tensor.Dim)


def _subscripts(b: Builder, map: AffineMap, variables: Sequence[Value]) -> list[Value]:
    return [
        variables[expr.position]
        if isinstance(expr, AffineDim)
        else b.emit(affine.Apply(*canonical(map.with_results([expr]), variables)))
        for expr in map.results
    ]


def _open_for(b: Builder, bounds: Range) -> Value:
    loop = b.insert(scf.For(*bounds))
    b.at_start(loop.body)
    return loop.induction_variable


class ConvertLinalgToLoops(Pass):
    """Replaces each structured op on memrefs by a nest of `scf.for` around loads and stores."""

    display_name = "ConvertLinalgToLoopsPass"

    def run(self, op: Operation) -> None:
        lowerings = PatternSet()
        lowerings.add(linalg.Structured, self.lower)
        apply_greedily(op, lowerings | _cleanups)

    def lower(self, op: linalg.Structured, rw: Rewriter) -> Replacement:
        if not op.is_on_buffers:
            return None
        ranges = [
            (arith.index(rw, 0), arith.value_of(rw, size), arith.index(rw, 1))
            for size in linalg.loop_sizes(rw, op)
        ]
        variables = self.open_loops(rw, ranges, op.iterators)
        mapping = {index.result: variables[index.dim] for index in op.index_ops}
        for value, map, argument in zip(op.operands, op.maps, op.body.arguments):
            if not is_array(value.type):
                mapping[argument] = value
            elif argument.is_used:
                mapping[argument] = rw.emit(self.load(value, _subscripts(rw, map, variables)))
        places = [_subscripts(rw, op.map_of(init), variables) for init in op.init_uses]
        for scalar in op.body.ops_without_terminator:
            if not isinstance(scalar, linalg.Index):
                rw.clone(scalar, mapping)
        for value, init, indices in zip(op.yielded, op.init_values, places):
            rw.insert(self.store(mapping.get(value, value), init, indices))
        return []

    def open_loops(self, b: Builder, ranges: list[Range], iterators: Sequence[str]) -> list[Value]:
        """Inserts the loops, moves `b` into the innermost, and returns their variables."""
        return [_open_for(b, bounds) for bounds in ranges]

    def load(self, buffer: Value, indices: list[Value]) -> Operation:
        return memref.Load(buffer, indices)

    def store(self, value: Value, buffer: Value, indices: list[Value]) -> Operation:
        return memref.Store(value, buffer, indices)


class ConvertLinalgToParallelLoops(ConvertLinalgToLoops):
    """As `--convert-linalg-to-loops`, with an `scf.parallel` for each run of parallel loops."""

    display_name = "ConvertLinalgToParallelLoopsPass"

    def open_loops(self, b: Builder, ranges: list[Range], iterators: Sequence[str]) -> list[Value]:
        variables: list[Value] = []
        for kind, loops in groupby(range(len(ranges)), iterators.__getitem__):
            run = [ranges[loop] for loop in loops]
            if kind == linalg.PARALLEL:
                lower, upper, steps = zip(*run)
                parallel = b.insert(scf.Parallel(lower, upper, steps))
                b.at_start(parallel.body)
                variables += parallel.induction_variables
            else:
                variables += [_open_for(b, bounds) for bounds in run]
        return variables


class ConvertLinalgToAffineLoops(ConvertLinalgToLoops):
    """As `--convert-linalg-to-loops`, with affine loops, loads and stores."""

    display_name = "ConvertLinalgToAffineLoopsPass"

    def open_loops(self, b: Builder, ranges: list[Range], iterators: Sequence[str]) -> list[Value]:
        variables = []
        for _, size, _ in ranges:
            loop = b.insert(affine.For.between(0, as_mixed(size)))
            b.at_start(loop.body)
            variables.append(loop.induction_variable)
        return variables

    def load(self, buffer: Value, indices: list[Value]) -> Operation:
        return affine.Load(buffer, indices, AffineMap.identity(len(indices)))

    def store(self, value: Value, buffer: Value, indices: list[Value]) -> Operation:
        return affine.Store(value, buffer, indices, AffineMap.identity(len(indices)))
