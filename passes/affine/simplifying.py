"""--affine-simplify-structures, --affine-simplify-min-max and --affine-raise-from-memref."""

from __future__ import annotations

from pyopt.dialects import affine, memref
from pyopt.ir import AffineMapAttr, IntegerSetAttr, Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Rewriter, apply_greedily, apply_to_ops, patterns
from pyopt.transforms.affine.extrema import drop_losing_results, round_up_minimum
from pyopt.transforms.affine.raising import raise_access
from pyopt.transforms.affine.sets import simplified_set
from pyopt.transforms.refusals import explain

_by_bounds = PatternSet()
_by_bounds.add(affine.Extremum, drop_losing_results)
_by_bounds.add(affine.Apply, round_up_minimum)


class SimplifyStructures(Pass, name="affine-simplify-structures"):
    """Simplify the affine maps and integer sets that ops have as attributes."""

    anchor = "func.func"
    display_name = "SimplifyAffineStructures"

    def run(self, op: Operation) -> None:
        ops = op.walk(post_order=True)
        for each in ops:
            for name, attribute in list(each.attrs.items()):
                if isinstance(attribute, AffineMapAttr):
                    each.set_attr(name, AffineMapAttr(attribute.value.simplified()))
                elif isinstance(attribute, IntegerSetAttr):
                    each.set_attr(name, IntegerSetAttr(simplified_set(attribute.value)))
        kinds = affine.Apply, affine.For, affine.If
        apply_to_ops([each for each in ops if isinstance(each, kinds)], patterns.own(*kinds), "new")


class SimplifyMinMax(Pass, name="affine-simplify-min-max"):
    """Drop the results of minima and maxima that bounds show cannot win."""

    anchor = "function"
    display_name = "SimplifyAffineMinMaxPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, patterns.own(affine.Min, affine.Max) | _by_bounds)


class RaiseFromMemref(Pass, name="affine-raise-from-memref"):
    """Turn loads and stores whose indices are affine into affine ones."""

    anchor = "func.func"
    display_name = "RaiseMemrefDialect"

    def run(self, op: Operation) -> None:
        for access in op.walk():
            if isinstance(access, memref.Load | memref.Store):
                explain(access, "not raised", raise_access(access, Rewriter(access)))
