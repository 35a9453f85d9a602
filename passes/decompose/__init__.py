"""Passes that spell out, in simpler ops, those that no pass of MLIR lowers."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.passes.decompose.forms import special_form
from pyopt.rewrite import PatternSet, Target, convert


def apply_once(root: Operation, patterns: PatternSet, options: object = None) -> None:
    """Rewrites the ops that `patterns` can, and folds or touches no other."""
    kinds = {type(op) for op in root.walk() if patterns.for_definition(op.definition)}
    convert(root, patterns, Target().legal(Operation).optional(*kinds), options=options)


def apply_to_form(root: Operation, form: str, patterns: PatternSet) -> None:
    """Rewrites the ops that have the special `form`, and those that this makes."""
    target = Target().legal_if(lambda op: special_form(op) != form, Operation)
    convert(root, patterns, target)
