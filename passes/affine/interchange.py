"""--affine-loop-interchange."""

from __future__ import annotations

from itertools import takewhile

from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Access, Dependence, accesses_in, dependences
from pyopt.dialects.affine.operands import composed
from pyopt.hints import Sequence
from pyopt.ir import Operation
from pyopt.ir.affine import AffineConstant, AffineDim, simplify
from pyopt.passes.affine import nests
from pyopt.passes.affine.base import LoopPass, remark, remark_dependence
from pyopt.passes.affine.bounds import reordered_bounds
from pyopt.pipeline import option

_REFUSAL = "not interchanged"


class LoopInterchange(LoopPass):
    """Changes the order of the loops in each outermost perfect nest."""

    display_name = "AffineLoopInterchange"
    permutation: tuple[int, ...] = option(
        default=(),
        minimum=0,
        help="The old depth of each loop of the new nest, outermost first. By default, the legal "
        "order with the most unit-stride accesses innermost.",
    )

    def transform(self, function: Operation) -> None:
        order = self.permutation
        if sorted(order) != list(range(len(order))):
            raise function.plain_error(
                f"'permutation' must name each depth from 0 to {len(order) - 1} once"
            )
        for root in nests.outermost_loops(function):
            whole = nests.perfect_nest(root)
            nest = list(takewhile(lambda loop: not loop.results, whole))
            if len(whole) < len(order):
                remark(root, f"{_REFUSAL}: the perfect nest has fewer than {len(order)} loops")
            elif len(nest) < len(order):
                remark(root, f"{_REFUSAL}: a loop carries values")
            elif not order:
                self._improve_locality(nest)
            elif not self.refuses(root, _REFUSAL, lambda each: each.is_broken_by(order)):
                permute(nest[: len(order)], order)

    def _improve_locality(self, nest: Sequence[affine.For]) -> None:
        if len(nest) < 2:
            return
        accesses = accesses_in(nest[0])
        scores = [sum(_has_unit_stride(access, loop) for access in accesses) for loop in nest]
        better = [depth for depth in reversed(range(len(nest))) if scores[depth] > scores[-1]]
        found = list(dependences(nest[0], self.aliases)) if better else []
        for innermost in sorted(better, key=lambda depth: -scores[depth]):
            order = _order_ending_in(innermost, len(nest), found)
            if isinstance(order, Dependence):
                remark_dependence(
                    nest[innermost], "not moved innermost", order.source, order.target
                )
            elif permute(nest, order):
                return


def _has_unit_stride(access: Access, loop: affine.For) -> bool:
    """Whether the next iteration of `loop` takes `access` to a neighbouring element."""
    if access.memref is None or access.subscripts is None:
        return False
    map, values = composed(*access.subscripts)
    layout = access.memref.memref_type.strides_and_offset()
    if layout is None or loop.induction_variable not in values[: map.num_dims]:
        return False
    index = AffineDim(values.index(loop.induction_variable))
    moves = [result.replace({index: index + loop.step}) - result for result in map.results]
    moved = [
        (simplify(move, map.num_dims, map.num_symbols), stride)
        for move, stride in zip(moves, layout[0])
    ]
    match [pair for pair in moved if pair[0] is not AffineConstant(0)]:
        case [(AffineConstant(1 | -1), 1 | -1)]:
            return True
    return False


def _order_ending_in(
    innermost: int, count: int, found: Sequence[Dependence]
) -> list[int] | Dependence:
    """The legal order nearest to the present one, or a dependence that rules all of them out.

    A loop that may come next still may after others, so the first such loop is never a bad choice.
    """
    order: list[int] = []
    waiting = [depth for depth in range(count) if depth != innermost]
    while waiting:
        obstacles: list[Dependence] = []
        for depth in waiting:
            broken = next((each for each in found if each.is_broken_by([*order, depth])), None)
            if broken is None:
                break
            obstacles.append(broken)
        else:
            return obstacles[0]
        order.append(waiting.pop(len(obstacles)))
    order.append(innermost)
    return next((each for each in found if each.is_broken_by(order)), order)


def permute(nest: Sequence[affine.For], order: Sequence[int]) -> bool:
    """Returns whether the loops could be given bounds in `order`."""
    bounds = reordered_bounds(nest, order)
    if bounds is None:
        remark(nest[0], f"{_REFUSAL}: loops that bound each other have steps or nonlinear bounds")
        return False
    ops, place = nest[-1].body.ops_without_terminator, nest[0].next
    assert place is not None
    for loop, (lower, upper) in zip(nest, bounds):
        loop.set_lower_bound(*lower)
        loop.set_upper_bound(*upper)
        loop.move_before(place)
    for depth in order:
        nest[depth].move_before(place)
        place = nest[depth].body.terminator
    for op in ops:
        op.move_before(place)
    return True
