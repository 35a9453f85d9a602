"""Tiles of softmax and of the Winograd transforms, each of which is a smaller op of its kind."""

from __future__ import annotations

from pyopt.dialects import affine, arith, linalg
from pyopt.dialects.tensor.arrays import size_of, slice_of
from pyopt.hints import Sequence, TypeVar
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.interfaces.tiling import Tile, Tileable, Tiled, tileable
from pyopt.ir import Value
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Builder

OpT = TypeVar("OpT", bound="linalg.Softmax | linalg.WinogradTransform")


class _CompositeModel(Tileable[OpT]):
    """An op with one input and one output, that has a loop for each dimension of `_measured`."""

    @property
    def _measured(self) -> Value:
        return self.op.operands[0]

    @property
    def iterators(self) -> Sequence[str]:
        return [linalg.PARALLEL] * self._measured.type.rank

    def domain(self, b: Builder) -> Sequence[Mixed]:
        return [size_of(b, self._measured, dim) for dim in range(self._measured.type.rank)]

    def _input_tile(self, b: Builder, tile: Tile) -> Tile:
        return tile

    def tile(self, b: Builder, tile: Tile) -> Tiled:
        input, output = self.op.operands
        slices = [b.insert(slice_of(input, self._input_tile(b, tile)))]
        slices.append(b.insert(slice_of(output, self.result_tile(b, output, tile))))
        types = [slices[1].type for _ in self.op.results]
        return Tiled([b.insert_like(self.op, [part.result for part in slices], types)], slices)

    def iterations_for_result(self, b: Builder, result: Value, tile: Tile) -> Tile | None:
        return None


@tileable.on(linalg.Softmax)
class SoftmaxModel(_CompositeModel[linalg.Softmax]):
    @property
    def iterators(self) -> Sequence[str]:
        dims = range(self._measured.type.rank)
        return [linalg.REDUCTION if dim == self.op.dimension else linalg.PARALLEL for dim in dims]

    def domain(self, b: Builder) -> Sequence[Mixed]:
        self.origin, _step = arith.index(b, 0), arith.index(b, 1)  # as MLIR writes them
        return super().domain(b)

    def problem(self, steps: Sequence[Mixed | None]) -> str | None:
        step, size = steps[self.op.dimension], self.op.input.type.shape[self.op.dimension]
        number = None if step is None else constant_int(step)
        if number is not None and (number == 0 or 0 <= size <= number):
            return None
        return "each tile would be scaled by its own sum"


@tileable.on(linalg.WinogradFilterTransform)
class FilterModel(_CompositeModel[linalg.WinogradFilterTransform]):
    def _input_tile(self, b: Builder, tile: Tile) -> Tile:
        filters, *_, channels = zip(tile.offsets, tile.sizes)
        return Tile.of([filters, *_whole(self.op.input.type.shape[1:3]), channels])

    def result_tile(self, b: Builder, result: Value, tile: Tile) -> Tile:
        filters, *_, channels = zip(tile.offsets, tile.sizes)
        return Tile.of([*_whole(result.type.shape[:2]), channels, filters])


@tileable.on(linalg.WinogradInputTransform)
class InputModel(_CompositeModel[linalg.WinogradInputTransform]):
    @property
    def _measured(self) -> Value:
        return self.op.output

    def _input_tile(self, b: Builder, tile: Tile) -> Tile:
        return _image_tile(b, self.op, self.op.output, tile, overlaps=True)

    def result_tile(self, b: Builder, result: Value, tile: Tile) -> Tile:
        return _transformed_tile(result, tile)


@tileable.on(linalg.WinogradOutputTransform)
class OutputModel(_CompositeModel[linalg.WinogradOutputTransform]):
    def _input_tile(self, b: Builder, tile: Tile) -> Tile:
        return _transformed_tile(self.op.input, tile)

    def result_tile(self, b: Builder, result: Value, tile: Tile) -> Tile:
        return _image_tile(b, self.op, self.op.input, tile, overlaps=False)


def _whole(shape: Sequence[int]) -> list[tuple[Mixed, Mixed]]:
    return [(0, size) for size in shape]


def _transformed_tile(transformed: Value, tile: Tile) -> Tile:
    return Tile([0, 0, *tile.offsets[2:]], [*transformed.type.shape[:2], *tile.sizes[2:]])


def _image_tile(
    b: Builder, op: linalg.WinogradTransform, transformed: Value, tile: Tile, overlaps: bool
) -> Tile:
    """The part of an NHWC image that goes with a `tile` of its `transformed` form."""
    m, r = op.m_and_r
    are_cut, d0 = [size != 1 for size in transformed.type.shape[:2]], AffineDim(0)
    offsets = [
        affine.composed_apply(b, d0 * (m if is_cut else 1), [offset])
        for is_cut, offset in zip(are_cut, tile.offsets[2:])
    ]
    spans = [affine.composed_apply(b, d0 * m + (r - 1) * overlaps, [n]) for n in tile.sizes[2:4]]
    sizes = [span if is_cut else n for is_cut, span, n in zip(are_cut, spans, tile.sizes[2:])]
    *_, batch, channels = zip(tile.offsets, tile.sizes)
    return Tile.of([batch, *zip(offsets, sizes), channels])
