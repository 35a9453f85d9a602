"""Gives each op on a tile the number of one, by linear scan."""

from __future__ import annotations

import sys

from pyopt.dialects import arm_sme
from pyopt.ir import Operation, Value
from pyopt.rewrite import Rewriter
from pyopt.transforms.arm.lifetimes import (
    Lifetime,
    chart_lifetimes,
    copy_at_branches,
    incoming,
    lifetimes_in,
)

IN_MEMORY = 16
"""Tiles from this number on live on the stack."""


def allocate_tiles(function: Operation, shows_lifetimes: bool = False) -> None:
    if function.regions[0].is_empty:
        return
    for op in function.find(arm_sme.TileOp):
        if op.parent_op is not function:
            raise op.error(
                "is in a region, where tiles cannot be allocated; run --convert-scf-to-cf"
            )
    rw = Rewriter()
    copy_at_branches(function, rw)
    if shows_lifetimes:
        sys.stderr.write(chart_lifetimes(function))
    lifetimes = lifetimes_in(function)
    _choose_tiles(lifetimes)
    for lifetime in lifetimes:
        for value in lifetime.values:
            _assign(rw, function, value, lifetime)
    erase_unused_tiles(function)


def erase_unused_tiles(function: Operation) -> None:
    pending = list(function.find(arm_sme.TileOp))
    while pending:
        op = pending.pop()
        if op.results and not op.is_erased and not op.is_used:
            source = op.tile_operand.producer if op.tile_operand else None
            pending += [source] if isinstance(source, arm_sme.TileOp) else []
            op.erase()


def _parts(tile: int, tile_count: int) -> range:
    """Tiles of all types overlay the sixteen of 128-bit elements, in turn."""
    return range(tile, 16, tile_count)


def _free_tile(lifetime: Lifetime, rivals: list[Lifetime]) -> int | None:
    taken = {part for rival in rivals for part in _parts(rival.tile, rival.tile_count)}
    count = lifetime.tile_count
    return next((tile for tile in range(count) if taken.isdisjoint(_parts(tile, count))), None)


def _is_remade_freely(value: Value) -> bool:
    return isinstance(value.producer, (arm_sme.GetTile, arm_sme.Zero))


def _choose_spill(lifetime: Lifetime, rivals: list[Lifetime]) -> Lifetime:
    """One whose tile is large enough: a constant, or else the one that is live the longest."""
    helpful = [
        rival
        for rival in rivals
        if rival.tile_count <= lifetime.tile_count
        and _free_tile(lifetime, [other for other in rivals if other is not rival]) is not None
    ]
    for each in [lifetime, *helpful]:
        if len(each.values) == 1 and _is_remade_freely(each.values[0]):
            return each
    return max([*helpful, lifetime], key=lambda each: each.end)


def _choose_tiles(lifetimes: list[Lifetime]) -> None:
    held: list[Lifetime] = []
    spills = 0
    for lifetime in lifetimes:
        start = lifetime.start
        held = [other for other in held if other.end > start]
        rivals = [other for other in held if other.overlaps(lifetime)]
        rivals.sort(key=lambda rival: not rival.covers(start))
        held.append(lifetime)
        if _free_tile(lifetime, rivals) is None:
            spilled = _choose_spill(lifetime, rivals)
            spilled.tile = IN_MEMORY + spills
            spills += 1
            held.remove(spilled)
            if spilled is lifetime:
                continue
            rivals.remove(spilled)
        lifetime.tile = _free_tile(lifetime, rivals) or 0


def _assign(rw: Rewriter, function: Operation, value: Value, lifetime: Lifetime) -> None:
    def is_in_place(source: Value) -> bool:
        maker = source.producer
        is_numbered = isinstance(maker, arm_sme.TileOp) and maker.assigned_tile == lifetime.tile
        return is_numbered or source in lifetime.values

    for user in value.users:
        if isinstance(user, arm_sme.TileOp) and not any(map(arm_sme.is_tile, user.types)):
            user.assign_tile(lifetime.tile)
    op = value.producer
    if op is None and not all(map(is_in_place, incoming(value))):
        raise function.error(
            "block argument not allocated to the same SME virtial tile as predecessors"
        )
    if not isinstance(op, arm_sme.TileOp):
        return
    op.assign_tile(lifetime.tile)
    source = op.tile_operand
    if source is not None and not is_in_place(source):
        if not _is_remade_freely(source) or not isinstance(source.producer, arm_sme.TileOp):
            raise op.error("tile operand allocated to different SME virtial tile (move required)")
        with rw.before(op):
            remade = rw.clone(source.producer)
        remade.assign_tile(lifetime.tile)
        op.set_operand(list(op.operands).index(source), remade.result)
    if isinstance(op, arm_sme.CopyTile):
        value.replace_uses(op.tile)
