"""Turns a structured op on buffers into loops around loads and stores."""

from __future__ import annotations

from itertools import groupby

from pyopt.dialects import affine, arith, linalg, memref, scf
from pyopt.dialects.affine.operands import canonical
from pyopt.dialects.linalg.indexing import is_array
from pyopt.hints import Sequence, TypeAlias
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import as_mixed
from pyopt.interfaces.tiling import tiling_model
from pyopt.ir import AffineMap, Operation, Value
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.refusals import Refusal

Range: TypeAlias = "tuple[Value, Value, Value]"
"""The lower bound, upper bound and step of a loop."""


def _subscripts(b: Builder, map: AffineMap, variables: Sequence[Value]) -> list[Value]:
    return [
        variables[expr.position]
        if isinstance(expr, AffineDim)
        else b.emit(affine.Apply(*canonical(map.with_results([expr]), variables)))
        for expr in map.results
    ]


def to_loops(op: linalg.Structured, rw: Rewriter, kind: str = "for") -> list[Loop] | Refusal:
    """Replaces `op`, and returns its loops, outermost first.

    `kind` is "for", "affine", or "parallel" for an scf.parallel for each run of parallel loops.
    """
    if not op.is_on_buffers:
        return Refusal("it is not on buffers")
    rw.before(op)
    ranges = [
        (arith.index(rw, 0), arith.value_of(rw, size), arith.index(rw, 1))
        for size in linalg.loop_sizes(rw, op)
    ]
    with rw.guard():
        loops = _open_loops(rw, ranges, op.iterators, kind)
        variables = [variable for loop in loops for variable in loop.induction_variables]
        _run_body(rw, op, variables, is_affine=kind == "affine")
    rw.erase(op)
    return loops


def to_plain_loops(op: linalg.Structured, rw: Rewriter) -> list[Loop] | Refusal:
    """As `to_loops`, in the form that MLIR gives through its tiling interface: with no folding."""
    if not op.is_on_buffers or (model := tiling_model(op)) is None:
        return Refusal("it is not on buffers")
    loops: list[Loop] = []
    with rw.before(op):
        for size in model.domain(rw):
            loop = scf.For(arith.index(rw, 0), arith.value_of(rw, size), arith.index(rw, 1))
            loops.append(rw.insert(loop))
            rw.at_start(loop.body)
        variables = [variable for loop in loops for variable in loop.induction_variables]
        _run_body(rw, op, variables, is_affine=False, folds=False)
    rw.erase(op)
    return loops


def _open_loops(b: Builder, ranges: list[Range], iterators: Sequence[str], kind: str) -> list[Loop]:
    """Inserts the loops, and moves `b` into the innermost."""
    loops: list[Loop] = []
    for iterator, run in groupby(zip(iterators, ranges), lambda pair: pair[0]):
        bounds = [each for _, each in run]
        if kind == "affine":
            loops += [affine.For.between(0, as_mixed(size)) for _, size, _ in bounds]
        elif kind == "parallel" and iterator == linalg.PARALLEL:
            lower, upper, steps = zip(*bounds)
            loops.append(scf.Parallel(lower, upper, steps))
        else:
            loops += [scf.For(*each) for each in bounds]
    for loop in loops:
        b.at_start(b.insert(loop).regions[0].entry)
    return loops


def _run_body(
    b: Builder, op: linalg.Structured, variables: list[Value], is_affine: bool, folds: bool = True
) -> None:
    def subscripts(map: AffineMap) -> list[Value]:
        if folds:
            return _subscripts(b, map, variables)
        return [b.emit(affine.Apply(map.with_results([expr]), variables)) for expr in map.results]

    def load(buffer: Value, indices: list[Value]) -> Operation:
        if is_affine:
            return affine.Load(buffer, indices, AffineMap.identity(len(indices)))
        return memref.Load(buffer, indices)

    def store(value: Value, buffer: Value, indices: list[Value]) -> Operation:
        if is_affine:
            return affine.Store(value, buffer, indices, AffineMap.identity(len(indices)))
        return memref.Store(value, buffer, indices)

    mapping = {index.result: variables[index.dim] for index in op.index_ops}
    for value, map, argument in zip(op.operands, op.maps, op.body.arguments):
        if not is_array(value.type):
            mapping[argument] = value
        elif argument.is_used:
            mapping[argument] = b.emit(load(value, subscripts(map)))
    places = [subscripts(op.map_of(init)) for init in op.init_uses if folds]
    for scalar in op.body.ops_without_terminator:
        if not isinstance(scalar, linalg.Index):
            b.clone(scalar, mapping)
    for number, (value, init) in enumerate(zip(op.yielded, op.init_uses)):
        indices = places[number] if folds else subscripts(op.map_of(init))
        b.insert(store(mapping.get(value, value), init.value, indices))
