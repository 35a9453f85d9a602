"""Patterns that spread lower ranks to neighbouring ops, and cancel the changes of rank."""

from __future__ import annotations

from pyopt.dialects import linalg, memref, tensor
from pyopt.dialects.linalg.indexing import covers
from pyopt.dialects.tensor.canonicalize.sizes import make_sizes_static, refine_empty
from pyopt.hints import Sequence
from pyopt.interfaces.reshapes import Groups
from pyopt.rewrite import PatternSet, Replacement, Rewriter, patterns
from pyopt.transforms.linalg.accesses import Access, accesses_of, assemble, copy_attributes
from pyopt.transforms.linalg.unit_dims.ranks import expand_to
from pyopt.transforms.tensor.creation import MADE_OF_PARTS, stay_empty
from pyopt.transforms.tensor.shapes import measure_operands

_general = PatternSet()
_general.add(tensor.Cast, refine_empty)
_general.add(tensor.Empty, make_sizes_static)
_slices = PatternSet()

cleanups = patterns.group("linalg.fill") | _general
reshape_cleanups = _slices | patterns.own(tensor.CollapseShape, tensor.ExpandShape)
"""Those that apply only when ranks are changed by reshapes."""


@_general.on(linalg.Generic)
def read_inits_as_inputs(op: linalg.Generic, rw: Rewriter) -> Replacement:
    """An op that has lost its reductions is elementwise once it no longer reads its inits."""
    if not op.results or not op.is_parallel:
        return None
    inputs, inits = accesses_of(op)
    read = [init for init in inits if init.argument.is_used and covers(init.map, init.value.type)]
    if not read:
        return None
    for init in read:
        inputs.append(Access(init.value, init.map, init.argument))
        type = init.value.tensor_type
        with rw.after_value(init.value):
            sizes = tensor.mixed_sizes(rw, init.value)
            init.value = rw.emit(tensor.Empty.of(sizes, type.element_type, type.encoding))
    new = assemble(rw, op, inputs, inits, op.iterators)
    copy_attributes(op, new)
    return new


_general.on(*MADE_OF_PARTS)(stay_empty)
_general.on(tensor.Dim, memref.Dim)(measure_operands)


def _unit_groups(shape: Sequence[int]) -> Groups | None:
    """Each unit dimension joins the one after it or, at the end, before it. None without any."""
    if 1 not in shape:
        return None
    stops = [dim + 1 for dim, size in enumerate(shape) if size != 1]
    stops[-1:] = [len(shape)] if stops else []
    return [list(range(start, stop)) for start, stop in zip([0, *stops], stops)]


@_slices.on(tensor.ExtractSlice, benefit=3)
def extract_without_unit_dims(op: tensor.ExtractSlice, rw: Rewriter) -> Replacement:
    """extract_slice(x)  ->  expand(extract_slice(x))"""
    groups = _unit_groups(op.type.shape)
    if groups is None:
        return None
    type = op.result.tensor_type.with_shape([size for size in op.type.shape if size != 1])
    slice = rw.emit(tensor.ExtractSlice.of(op.source, *op.mixed_lists, type))
    return expand_to(rw, slice, groups, op.type)


@_slices.on(tensor.SliceInsertion, benefit=3)
def insert_without_unit_dims(op: tensor.SliceInsertion, rw: Rewriter) -> Replacement:
    """insert_slice(x)  ->  insert_slice(collapse(x))"""
    groups = _unit_groups(op.source.type.shape)
    if groups is None:
        return None
    combiner = op.parent_op if isinstance(op, tensor.ParallelInsertSlice) else None
    with rw.before(combiner or op):
        source = rw.emit(tensor.CollapseShape(op.source, groups))
    return op.of(source, op.dest, *op.mixed_lists)
