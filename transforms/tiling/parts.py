"""Cuts one loop of an op into successive parts, and chooses tile sizes that leave no rest."""

from __future__ import annotations

from pyopt.dialects import affine, arith, cf, tensor
from pyopt.hints import Any, Iterator, Sequence
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.interfaces.tiling import Tile, Tileable
from pyopt.ir import AffineExpr, AffineMap, Operation, Value
from pyopt.ir.affine import dim_exprs, symbol_exprs
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tiling.loops import destinations_of, tileable_by, with_inits


def split(op: Operation, loop: int, point: Mixed, rw: Rewriter) -> list[Operation] | Refusal:
    """The ops for the iterations before `point` and, if there may be any, for the others."""
    if (constant_int(point) or 0) < 0:
        return Refusal("the place to split is negative")
    if isinstance(model := tileable_by(op, [*[0] * loop, point or 1]), Refusal):
        return model
    rw.before(op)
    domain, (d0, d1, d2) = model.domain(rw), dim_exprs(3)
    point = affine.folded_min(rw, AffineMap(3, 0, [d0, d1 + d2]), [point, 0, domain[loop]])
    rest = affine.folded_apply(rw, d0 + d1 - d2, [0, domain[loop], point])
    if rest == 0:
        return [op]
    ranges: list[tuple[Mixed, Mixed]] = [(0, size) for size in domain]
    ranges[loop] = 0, point
    first, values = _run_part(rw, model, Tile.of(ranges), destinations_of(rw, op))
    ranges[loop] = affine.folded_apply(rw, d0 + d1, [0, point]), rest
    second, values = _run_part(rw, model, Tile.of(ranges), values)
    rw.replace(op, values)
    return [first, second]


def _run_part(
    rw: Rewriter, model: Tileable[Any], tile: Tile, inits: Sequence[Value]
) -> tuple[Operation, list[Value]]:
    copy = with_inits(rw, model, inits)
    tiled, wholes = copy.tile(rw, tile), []
    for result, value, init in zip(copy.op.results, tiled.values, inits):
        place = copy.result_tile(rw, result, tile)
        wholes.append(rw.emit(tensor.InsertSlice.of(value, init, *place.lists)))
    rw.erase(copy.op)
    return tiled.ops[0], wholes


def two_sizes(total: int, target: int, divisor: int) -> tuple[int, int, int] | None:
    """Successive multiples of `divisor` whose tiles add up to `total`, and where they meet."""
    units, most = total // divisor, -(-target // divisor)
    if not units or total % divisor:
        return None
    count = -(-units // most)
    low = units // count * divisor
    return low, low + divisor, low * (count - units % count)


def compute_two_sizes(
    b: Builder, model: Tileable[Any], loop: int, target: int, divisor: int
) -> tuple[Value, Value, Value]:
    """As `two_sizes`, in IR that asserts that they exist."""

    def apply(expr: AffineExpr, *operands: Value) -> Value:
        return affine.composed_apply(b, expr, operands)

    s0, s1, s2, s3 = symbol_exprs(4)
    wanted, unit = arith.index(b, target), arith.index(b, divisor)
    total = arith.value_of(b, model.domain(b)[loop])
    units = apply(s0 // s1, total, unit)
    count = apply((s0 + s1 - 1) // s1, units, apply((s0 + s1 - 1) // s1, wanted, unit))
    low = apply(s0 // s1 * s2, units, count, unit)
    high_count = apply(s0 % s1, units, count)
    low_count = apply(s0 - s1, count, high_count)
    high = apply(s0 + s1, low, unit)
    covered = apply(s0 * s1 + s2 * s3, low, low_count, high, high_count)
    is_exact = b.emit(arith.CmpI("eq", covered, total))
    b.insert(cf.Assert(is_exact, "could not compute dynamic multi-size tile shapes"))
    return low, high, apply(s0 * s1, low, low_count)


def _powers_below(size: int) -> Iterator[int]:
    return (1 << power for power in reversed(range((size - 1).bit_length())))


def falling_sizes(total: int, target: int) -> tuple[list[int], list[int]]:
    """`target` and the lesser powers of 2 that are needed, and how much of `total` each covers."""
    sizes: list[int] = []
    chunks = []
    for size in [target, *_powers_below(target)]:
        if size <= total or not sizes:
            sizes.append(size)
            chunks.append(total - total % size)
            total %= size
    return sizes, chunks


def compute_falling_sizes(
    b: Builder, model: Tileable[Any], loop: int, target: int
) -> tuple[list[Value], list[Value]]:
    """As `falling_sizes`, in IR."""
    (s0, s1), domain = symbol_exprs(2), model.domain(b)
    size = arith.index(b, target)
    total = arith.value_of(b, domain[loop])
    tiles = [(size, affine.composed_apply(b, s0 // s1, [total, size]))]
    left = affine.composed_apply(b, s0 % s1, [total, size])
    affine.folded_apply(b, s0 // s1, [total, size])  # MLIR leaves this one unused
    for power in _powers_below(target):
        size = arith.index(b, power)
        count = affine.composed_apply(b, s0 // s1, [left, size])
        if affine.folded_apply(b, s0 // s1, [left, size]) != 0:
            tiles.append((size, count))
        left = affine.composed_apply(b, s0 % s1, [left, size])
    return [size for size, _ in tiles], [affine.composed_apply(b, s0 * s1, each) for each in tiles]
