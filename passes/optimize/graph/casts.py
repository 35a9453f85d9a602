"""--fuse-casts: a product reads narrow weights as they are stored, and widens them in registers."""

from __future__ import annotations

from math import prod

from pyopt.dialects import linalg, tensor
from pyopt.ir import DYNAMIC, Operation, Use, Value
from pyopt.passes.optimize.contractions.neighbours import is_pointwise
from pyopt.passes.optimize.graph.products import product_of
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.constants.known import Known
from pyopt.transforms.linalg.fusion.expansion import expand_at_one_of
from pyopt.transforms.linalg.fusion.producers import fuse_one_of, is_only_use
from pyopt.transforms.linalg.rearrangements import erase_unused

_MOST_OPS = 4  # widen, subtract a zero point, convert, scale
_FEW_ROWS = 4  # for more, it is faster to scale a weight once than for each row


class FuseCasts(Pass, name="fuse-casts"):
    """Fuse casts and dequantisation into the products that read them."""

    def run(self, op: Operation) -> None:
        known = Known()
        for found in op.find(linalg.Generic):
            if not found.is_erased and product_of(found) and found.result not in known:
                _fuse_into(found, known)


def _fuse_into(op: linalg.Generic, known: Known) -> None:
    for use in op.input_uses:
        source = use.value
        if isinstance(source.producer, tensor.CollapseShape):  # a scale for each group of weights
            source = source.producer.src
        steps = _widening(source)
        if steps and is_only_use(use) and _is_worthwhile(op, use, steps, known):
            rw, producer = Rewriter(op, op.location), use.value.producer
            total = op.yielded[0].producer  # which moves on to the op that replaces this one
            if source is use.value:
                fuse_one_of(op, [use], rw)
            elif expanded := expand_at_one_of(op, [use], rw):
                rw.replace(op, expanded)
                erase_unused([producer])
            if op.is_erased:
                assert total is not None and isinstance(total.parent_op, linalg.Generic)
                _fuse_into(total.parent_op, known)
                return


def _widening(value: Value) -> list[linalg.Generic]:
    """The elementwise ops that make `value` of one narrower tensor and some smaller ones."""
    steps: list[linalg.Generic] = []
    width = value.type.element_type.width
    while isinstance(op := value.producer, linalg.Generic) and is_pointwise(op):
        large = [use for use in op.uses if op.reads(use) and op.map_of(use).is_permutation]
        steps.append(op)
        if len(large) != 1 or large[0] in op.init_uses or not value.has_one_use:
            break
        if sum(len(step.body.ops_without_terminator) for step in steps) > _MOST_OPS:
            break
        value = large[0].value
        if value.type.element_type.width < width:
            return steps
    return []


def _is_worthwhile(op: linalg.Generic, use: Use, steps: list[linalg.Generic], known: Known) -> bool:
    if use.value in known:
        return True
    rows = [
        op.static_loop_sizes[x] for x in op.maps[-1].used_dims if not op.map_of(use).uses_dim(x)
    ]
    if DYNAMIC not in rows and prod(rows) <= _FEW_ROWS:
        return True
    is_packed = not any(value in known for value in op.input_values)  # which applies a cast once
    return is_packed and all(step.num_inputs == 1 for step in steps)
