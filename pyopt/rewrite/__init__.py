"""Changing the IR: builders, folds, patterns, and the drivers that apply them."""

from pyopt.rewrite.builder import Builder
from pyopt.rewrite.conversion import Converter, convert
from pyopt.rewrite.evaluate import evaluate
from pyopt.rewrite.folding import Folded, folds
from pyopt.rewrite.greedy import apply_greedily, apply_to_ops
from pyopt.rewrite.legality import Target
from pyopt.rewrite.patterns import PatternSet, Replacement, patterns
from pyopt.rewrite.rewriter import Rewriter
from pyopt.rewrite.type_converter import TypeConverter

__all__ = [
    "Builder",
    "Converter",
    "Folded",
    "PatternSet",
    "Replacement",
    "Rewriter",
    "Target",
    "TypeConverter",
    "apply_greedily",
    "apply_to_ops",
    "convert",
    "evaluate",
    "folds",
    "patterns",
]
