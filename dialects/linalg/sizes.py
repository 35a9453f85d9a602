"""The sizes of a structured op's operands, loops and results, as IR."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.tensor.arrays import size_of
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import DYNAMIC
from pyopt.ir.affine import AffineDim

if TYPE_CHECKING:
    from pyopt.dialects.linalg import Structured
    from pyopt.rewrite import Builder


def loop_sizes(b: Builder, op: Structured) -> list[Mixed]:
    """The trip count of each loop."""
    sources = op.loop_sources
    sizes = {(index, dim): size_of(b, op.uses[index].value, dim) for index, dim in sorted(sources)}
    return [sizes[source] for source in sources]


def result_sizes(b: Builder, op: Structured, loops: Sequence[Mixed]) -> list[list[Mixed]]:
    """The sizes of each init, taken from an input where one runs over the same loop."""
    sources, num_inputs = op.loop_sources, op.num_inputs
    shapes: list[list[Mixed]] = []
    for init in op.init_uses:
        sizes: list[Mixed] = []
        for dim, expr in enumerate(op.map_of(init).results):
            is_dynamic = init.value.type.shape[dim] == DYNAMIC
            if (
                is_dynamic
                and isinstance(expr, AffineDim)
                and sources[expr.position][0] < num_inputs
            ):
                sizes.append(arith.value_of(b, loops[expr.position]))
            else:
                sizes.append(size_of(b, init.value, dim))
        shapes.append(sizes)
    return shapes
