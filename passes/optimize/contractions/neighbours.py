"""The elementwise ops just before and after a nest that can run inside it, tile by tile."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import linalg
from pyopt.dialects.linalg.indexing import is_array
from pyopt.hints import Callable
from pyopt.ir import AffineMap, Operation
from pyopt.ir.effects import is_effect_free
from pyopt.passes.optimize.contractions.axes import is_linear, is_strided, panels_in
from pyopt.passes.optimize.contractions.formulas import has_vector_body

_MOST_PROLOGUE_OPS = 2  # it is repeated for each register of a tile


def is_simple(op: linalg.Structured, allow_panels: bool = False) -> bool:
    """Whether `op` has one output, linear subscripts, and a body that can run on vectors."""
    return (
        len(op.init_uses) == 1
        and op.maps[-1].is_projected_permutation(allow_zeros=True)
        and all(all(map(is_linear, x.results)) or (allow_panels and panels_in(x)) for x in op.maps)
        and has_vector_body(op)
    )


def is_pointwise(op: Operation | None) -> bool:
    """Whether `op` is simple, and computes each element of its output once."""
    return isinstance(op, linalg.Structured) and is_simple(op) and op.maps[-1].is_permutation


def has_strided_operands(op: linalg.Structured) -> bool:
    return all(is_strided(type) for type in op.operand_types if is_array(type))


def maps_within(neighbour: linalg.Structured, op: linalg.Structured) -> list[AffineMap]:
    """The maps of a pointwise op, from the loops of another op with the same output."""
    inverse = neighbour.maps[-1].inverse_permutation()
    assert inverse is not None
    return [map.compose(inverse.compose(op.maps[-1])) for map in neighbour.maps]


def prologue_of(op: linalg.Structured, aliases: Aliases) -> linalg.Structured | None:
    """The op that sets the output beforehand, such as a fill or the broadcast of a bias."""
    found = _neighbour(op, lambda other: other.previous, aliases)
    is_small = found and len(list(found.body.ops_without_terminator)) <= _MOST_PROLOGUE_OPS
    return found if is_small else None


def epilogue_of(op: linalg.Structured, aliases: Aliases) -> linalg.Structured | None:
    """The op that updates the output afterwards, such as an activation."""
    return _neighbour(op, lambda other: other.next, aliases)


def _neighbour(
    op: linalg.Structured, onward: Callable[[Operation], Operation | None], aliases: Aliases
) -> linalg.Structured | None:
    other, output = onward(op), op.init_values[0]
    while other is not None and not other.regions and is_effect_free(other):
        other = onward(other)
    if not isinstance(other, linalg.Structured) or other.init_values != [output]:
        return None
    if not is_pointwise(other) or not has_strided_operands(other):
        return None
    for input, map in zip(other.input_values, other.maps):
        is_in_step = input is output and map is other.maps[-1]
        if is_array(input.type) and not is_in_step and aliases.may_alias(input, output):
            return None
    return other
