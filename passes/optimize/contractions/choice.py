"""Which kernel computes a nest, and along which loop its vectors run."""

from __future__ import annotations

from pyopt.hints import Sequence
from pyopt.passes.optimize.contractions.axes import Array, Axis, Loop
from pyopt.passes.optimize.contractions.direct import emit_direct
from pyopt.passes.optimize.contractions.dots import emit_dots
from pyopt.passes.optimize.contractions.formulas import Formula, Product
from pyopt.passes.optimize.contractions.nest import Nest
from pyopt.passes.optimize.contractions.outer_products import OuterProducts
from pyopt.passes.optimize.contractions.packed import PackedProduct, Side, tile_for
from pyopt.passes.optimize.contractions.panels import PanelProduct
from pyopt.passes.optimize.contractions.tiles import estimate
from pyopt.transforms.building.emitter import Number

# Packing the right operand pays only from this many rows on:
_THIN = 3  # in general
_THIN_STREAMED = 5  # if it lies along the vectors
_THIN_STATIC = 7  # if also the number of rows is known, so that one tile can take them all

_FEW_ROWS = 8  # up to which a right operand that fits L2 is read where it lies
_SCATTERING = 1.5  # how much longer a product takes if it stores its lanes one by one
_PACKING = 24  # columns that take as long to multiply by a filter as it takes to pack it


def emit_nest(nest: Nest) -> None:
    product = nest.product
    if product is None:
        emit_direct(nest, _best_along(nest, nest.parallel))
        return
    if any(array.panels for array in nest.inputs):
        PanelProduct(nest, product).emit()
        return
    lhs, rhs = product.factors
    rows, columns = _side(nest, lhs, rhs), _side(nest, rhs, lhs)
    scaled = next((side for side in (rows, columns) if len(side.factor.elements) > 1), None)
    if scaled and scaled.loops:  # packing takes one array
        _emit_unpacked(nest, product, scaled.loops[-1], nest.array_of(scaled.factor))
        return
    if scaled or not rows.loops or not columns.loops or _is_batch_innermost(nest, rows, columns):
        _emit_unpacked(nest, product, _best_along(nest, nest.parallel))
        return
    if _cost(nest, columns, rows) < _cost(nest, rows, columns):
        rows, columns = columns, rows
    _emit_matmul(nest, product, rows, columns)


def _side(nest: Nest, factor: Formula, other: Formula) -> Side:
    own, shared = nest.array_of(factor), nest.array_of(other)
    return Side(factor, [x for x in nest.parallel if x.moves(own) and not x.moves(shared)])


def _is_batch_innermost(nest: Nest, rows: Side, columns: Side) -> bool:
    last = nest.parallel[-1]
    return last not in (*rows.loops, *columns.loops) and _fills_vector(nest, last)


def _fills_vector(nest: Nest, loop: Loop) -> bool:
    return estimate(loop.size) >= nest.vector.shape[0]


def _cost(nest: Nest, rows: Side, columns: Side) -> float:
    """The relative time of a packed product that is this way round."""
    along = columns.loops[-1]
    stride = along.strides[nest.output]
    is_contiguous = stride == 1 if isinstance(stride, int) else along is nest.parallel[-1]
    cost = tile_for(nest, rows, columns).cost
    if len(columns.loops) > 1:  # the pixels of an image, which may be few
        cost *= 1 + _PACKING / estimate(Axis(columns.loops).size)
    return cost * (1 if is_contiguous else _SCATTERING)


def _emit_matmul(nest: Nest, product: Product, rows: Side, columns: Side) -> None:
    """Packs, unless the sizes rule that out: now if they are known, or else at run time."""
    e = nest.e
    height, width = Axis(rows.loops).size, Axis(columns.loops).size
    along, right = columns.loops[-1], nest.array_of(columns.factor)
    has_tiles = nest.output.element in nest.target.tile_elements
    is_streamed = along.strides[right] == 1 and _fills_half(nest, along) and not has_tiles
    if is_streamed and _is_small(nest, height, width):
        emit_direct(nest, along)
        return
    thin = _THIN
    if is_streamed:
        thin = _THIN_STATIC if isinstance(height, int) else _THIN_STREAMED
    e.branch(
        e.less(height, thin),
        lambda: _emit_unpacked(nest, product, along, right),
        lambda: e.branch(
            e.less(width, _THIN),
            lambda: _emit_unpacked(nest, product, rows.loops[-1], nest.array_of(rows.factor)),
            (OuterProducts if has_tiles else PackedProduct)(nest, product, rows, columns).emit,
        ),
    )


def _fills_half(nest: Nest, loop: Loop) -> bool:
    return 2 * estimate(loop.size) >= nest.vector.shape[0]


def _is_small(nest: Nest, height: Number, width: Number) -> bool:
    """Whether the right operand fits a cache that is fast enough for how often it is read."""
    depth = estimate(Axis(nest.reductions).size)
    size, target = nest.bytes_of(depth * estimate(width)), nest.target
    return size <= (target.l2 if estimate(height) <= _FEW_ROWS else target.l1) // 2


def _emit_unpacked(nest: Nest, product: Product, along: Loop, large: Array | None = None) -> None:
    """Reads along the reduction if that is how the `large` operand lies, or all of them."""
    arrays = [large] if large else nest.inputs
    depth = nest.reductions[-1]
    is_dot = all(depth.strides[array] == 1 for array in arrays) and _fills_vector(nest, depth)
    if not nest.parallel or (is_dot and _gathers(along, arrays)):
        emit_dots(nest, product, along)
    else:
        emit_direct(nest, along, is_thin=large is not None)


def _gathers(loop: Loop, arrays: Sequence[Array]) -> bool:
    return any(loop.strides[array] not in (0, 1) for array in arrays)


def _best_along(nest: Nest, loops: Sequence[Loop]) -> Loop:
    """The loop along which vectors are fullest and cheapest to load; the innermost, of equals."""
    lanes = nest.vector.shape[0]

    def cost(loop: Loop) -> float:
        size = estimate(loop.size)
        strides = [loop.strides[array] for array in (*nest.inputs, nest.output)]
        loads = sum(1 if stride in (0, 1) else 3 if stride == 2 else lanes for stride in strides)
        return loads * -(-size // lanes) / size

    return min(reversed(loops), key=cost, default=None) or nest.single_iteration()
