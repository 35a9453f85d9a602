"""--simplify-tensors: one spelling for what front ends write in many ways."""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.dialects.linalg.indexing import array_shape
from pyopt.ir import DYNAMIC, Operation
from pyopt.ir.affine import AffineConstant, AffineDim, AffineExpr
from pyopt.passes.optimize.chains import tidy_operands
from pyopt.passes.optimize.graph.lookups import lookups
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Rewriter, apply_greedily
from pyopt.transforms.linalg.generalize import as_generic
from pyopt.transforms.linalg.rearrangements import read_through
from pyopt.transforms.linalg.unit_dims.cleanups import cleanups, reshape_cleanups
from pyopt.transforms.linalg.unit_dims.dropping import drop_from_generic, drop_from_pad
from pyopt.transforms.linalg.unit_dims.ranks import ByReshapes

_tidying = PatternSet()
_tidying.add(linalg.Generic, tidy_operands)


class SimplifyTensors(Pass, name="simplify-tensors"):
    """Make linalg on tensors generic, without broadcasts or dimensions of size 1."""

    def run(self, op: Operation) -> None:
        if not _on_tensors(op):
            return
        for found in _on_tensors(op):
            if not isinstance(found, linalg.Generic | linalg.Fill):
                Rewriter(found, found.location).replace(found, as_generic(found))
        _drop_unit_dims(op)
        self.run_pipeline("canonicalize,cse", op)
        apply_greedily(op, _tidying | lookups)
        for found in _on_tensors(op):
            if not found.is_erased:
                read_through(found, lambda _, map: not map.is_permutation)
        apply_greedily(op, _tidying | lookups)


def _drop_unit_dims(root: Operation) -> None:
    for op in root.walk(post_order=True):
        if isinstance(op, linalg.Generic) and op.results and not _would_change_a_loop(op):
            drop_from_generic(op, Rewriter(op, op.location), ByReshapes())
        elif isinstance(op, tensor.Pad):
            drop_from_pad(op, Rewriter(op, op.location), ByReshapes())
    apply_greedily(root, reshape_cleanups | cleanups)


def _would_change_a_loop(op: linalg.Generic) -> bool:
    """Once `pixel + tap` is only `tap`, that loop takes its size from the image."""
    sizes = op.static_loop_sizes
    units: dict[AffineExpr, AffineExpr] = {
        AffineDim(loop): AffineConstant(0) for loop, size in enumerate(sizes) if size == 1
    }
    return any(
        isinstance(left := expr.replace(units), AffineDim)
        and left is not expr
        and (size == DYNAMIC or size != sizes[left.position])
        for map, type in zip(op.maps, op.operand_types)
        for expr, size in zip(map.results, array_shape(type))
    )


def _on_tensors(root: Operation) -> list[linalg.Structured]:
    return [op for op in root.find(linalg.Structured) if op.results]
