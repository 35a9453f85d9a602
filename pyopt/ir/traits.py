"""Traits: facts about every op of a kind, as bits that combine with `|`."""

from __future__ import annotations

from pyopt.hints import Final

NO_EFFECTS: Final = 1 << 0
"""Reads and writes no memory. It may still be undefined for some operands."""
SPECULATABLE: Final = 1 << 1
"""Is defined and terminates for all operands, so it may run when it was not asked to."""
PURE: Final = NO_EFFECTS | SPECULATABLE
RECURSIVE_EFFECTS: Final = 1 << 2
"""Has the effects of the ops in its regions, and no others unless it declares them."""
RECURSIVELY_SPECULATABLE: Final = 1 << 3
"""Is speculatable if the ops in its regions are."""

COMMUTATIVE: Final = 1 << 4
IDEMPOTENT: Final = 1 << 5
"""f(f(x)) is f(x); f(x, x) is x."""
INVOLUTION: Final = 1 << 6
"""f(f(x)) is x."""
CAST: Final = 1 << 7
"""Changes nothing when its operands already have the types of its results."""
CONSTANT: Final = 1 << 8
"""Its one result is its attribute "value", or what its `constant_value` method returns."""
ELEMENTWISE: Final = 1 << 9
"""Applies to scalars, and to vectors and tensors of one shape element by element."""
SAME_SHAPE: Final = 1 << 10
"""All operands and results have compatible shapes."""
INFERRED_TYPES: Final = 1 << 11
"""Its result types must be those that its `infer_types` method returns."""

TERMINATOR: Final = 1 << 12
RETURN_LIKE: Final = 1 << 13
"""A terminator that hands all its operands to its parent op."""
NO_TERMINATOR: Final = 1 << 14
"""Its blocks need not end in a terminator."""
SINGLE_BLOCK: Final = 1 << 15
NO_REGION_ARGUMENTS: Final = 1 << 16
GRAPH_REGIONS: Final = 1 << 17
"""In its regions a value may be used before it is defined."""
ISOLATED: Final = 1 << 18
"""Its regions use no value from outside."""

SYMBOL_TABLE: Final = 1 << 19
SYMBOL: Final = 1 << 20
FUNCTION: Final = 1 << 21
AFFINE_SCOPE: Final = 1 << 22
"""Values defined directly in its regions are affine symbols."""
ALLOCATION_SCOPE: Final = 1 << 23
"""Stack memory allocated in its regions is freed when control leaves it."""
