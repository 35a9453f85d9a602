"""Changes the order of the loops in a perfect nest."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Access, Aliases, Dependence, accesses_in, dependences
from pyopt.dialects.affine.analysis.scratch import accesses_without_scratch
from pyopt.dialects.affine.operands import composed
from pyopt.hints import Iterator, Sequence
from pyopt.ir.affine import AffineConstant, AffineDim, simplify
from pyopt.transforms.affine.bounds import reordered_bounds
from pyopt.transforms.affine.legality import broken_dependence, reordering
from pyopt.transforms.refusals import Refusal


def interchange(
    nest: Sequence[affine.For], order: Sequence[int], aliases: Aliases
) -> list[affine.For] | Refusal:
    """`order` has the old depth of each loop of the new nest, which is returned."""
    refusal = broken_dependence(
        nest[0], aliases, lambda each: each.is_broken_by(order), nest[-1].body
    )
    return refusal or permute(nest, order)


def local_orders(
    nest: Sequence[affine.For], aliases: Aliases
) -> Iterator[tuple[affine.For, list[int] | Refusal]]:
    """The loops with more unit-stride accesses than the innermost, the best first.

    With each comes the legal order that moves it innermost, or why there is none.
    """
    accesses = accesses_in(nest[0])
    scores = [sum(_has_unit_stride(access, loop) for access in accesses) for loop in nest]
    better = [depth for depth in reversed(range(len(nest))) if scores[depth] > scores[-1]]
    among = accesses_without_scratch(nest[0], nest[-1].body, aliases) if better else []
    found = list(dependences(nest[0], aliases, among))
    for depth in sorted(better, key=lambda depth: -scores[depth]):
        order = _order_ending_in(depth, len(nest), found)
        if isinstance(order, Dependence):
            yield nest[depth], reordering(order.source, order.target)
        else:
            yield nest[depth], order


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


def permute(nest: Sequence[affine.For], order: Sequence[int]) -> list[affine.For] | Refusal:
    """As `interchange`, for a caller that has checked the dependences."""
    bounds = reordered_bounds(nest, order)
    if bounds is None:
        return Refusal("loops that bound each other have steps or nonlinear bounds")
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
    return [nest[depth] for depth in order]
