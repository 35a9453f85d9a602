"""--linalg-fuse-elementwise-ops."""

from __future__ import annotations

from pyopt.dialects import affine, linalg, tensor
from pyopt.dialects.linalg.canonicalize import packing, structured
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, apply_greedily, patterns
from pyopt.transforms.linalg.fusion import constants, expansion, operands, producers, reshapes

_fusions = PatternSet()
_fusions.add(linalg.Generic, producers.fuse_producer)
_fusions.add(linalg.Generic, constants.inline_fills)
_fusions.add(linalg.Generic, constants.inline_splat)
_fusions.add(linalg.Generic, operands.detach_unread_inits)
_fusions.add(linalg.Generic, operands.drop_needless_operands)
_fusions.add(linalg.Generic, operands.drop_dead_accumulations)
_fusions.add(tensor.ExpandShape, expansion.expand_producer)
_fusions.add(tensor.ExpandShape, reshapes.expand_before_pad)
_fusions.add(tensor.ExpandShape, reshapes.expand_before_collapse)
_fusions.add(tensor.Pad, reshapes.pad_before_collapse)
_fusions.add(linalg.Structured, expansion.expand_consumer)
_fusions.add(linalg.Generic, structured.drop_identity)
_fusions.add(linalg.Structured, structured.drop_empty_nest)
_fusions.add(linalg.Structured, structured.spread_static_sizes)
_fusions.add(linalg.Relayout, packing.absorb_casts)
_fusions.add(tensor.Cast, structured.refine_result)
_fusions.add(linalg.Structured, constants.transpose_constant)

_cleanups = patterns.own(affine.Apply, tensor.ExpandShape, tensor.CollapseShape)


class FuseElementwiseOps(Pass, name="linalg-fuse-elementwise-ops"):
    """Fuse elementwise ops on tensors into their users.

    Computes the elements of a tensor where they are used, and moves reshapes out of the way.
    """

    display_name = "LinalgElementwiseOpFusionPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, _fusions | _cleanups, top_down=True)
