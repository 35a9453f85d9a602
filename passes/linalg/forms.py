"""The passes that move between the named, category and generic forms of an op, or tidy one."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.ir import Operation
from pyopt.passes.linalg.generalize import generalizations
from pyopt.pipeline import Pass, option
from pyopt.rewrite import PatternSet, apply_greedily
from pyopt.transforms.linalg.categories import elementwise_folds, named_to_category
from pyopt.transforms.linalg.simplify import depthwise_simplifications, scalar_inlining
from pyopt.transforms.linalg.specialize import specialize, spell_out_rearrangements
from pyopt.transforms.refusals import as_pattern

_specializations = PatternSet()
_specializations.add(linalg.Generic, as_pattern(specialize))
_rearrangements = PatternSet()
_rearrangements.add(linalg.Generic, spell_out_rearrangements)


class MorphOps(Pass, name="linalg-morph-ops"):
    """Convert between named ops, linalg.elementwise and linalg.generic."""

    display_name = "LinalgMorphOpsPass"
    named_to_category: bool = option(default=False, help="Turn named ops into linalg.elementwise.")
    category_to_generic: bool = option(default=False, help="The same as named-to-generic.")
    named_to_generic: bool = option(default=False, help="Turn all ops into linalg.generic.")
    generic_to_named: bool = option(default=False, help="Turn linalg.generic into named ops.")

    def run(self, op: Operation) -> None:
        chosen = named_to_category if self.named_to_category else PatternSet()
        if self.category_to_generic or self.named_to_generic:
            if self.generic_to_named:
                raise op.plain_error("generic-to-named would undo the conversion to generic ops")
            chosen |= generalizations
        apply_greedily(op, chosen | _specializations if self.generic_to_named else chosen)


class SpecializeGenericOps(Pass, name="linalg-specialize-generic-ops"):
    """Turn generic ops into the named ops that they spell out."""

    display_name = "LinalgSpecializeGenericOpsPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, _specializations | _rearrangements)


class FoldIntoElementwise(Pass, name="linalg-fold-into-elementwise"):
    """Fold transposes into the maps of linalg.elementwise."""

    display_name = "LinalgFoldIntoElementwisePass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, elementwise_folds)


class InlineScalarOperands(Pass, name="linalg-inline-scalar-operands"):
    """Move the inputs that do not vary into the bodies of generic ops."""

    display_name = "LinalgInlineScalarOperandsPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, scalar_inlining)


class SimplifyDepthwiseConv(Pass, name="simplify-depthwise-conv"):
    """Drop the multiplier of depthwise convolutions where it is 1."""

    display_name = "SimplifyDepthwiseConvPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, depthwise_simplifications)
