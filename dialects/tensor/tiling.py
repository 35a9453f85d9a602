"""A tile of tensor.pad: a slice of the source, with what is left of the border around it."""

from __future__ import annotations

from pyopt.dialects import affine, arith, scf, tensor
from pyopt.dialects.tensor.arrays import slice_of
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, constant_int, split_mixed
from pyopt.interfaces.tiling import Tile, Tileable, Tiled, tileable
from pyopt.ir import AffineMap, Operation, TensorType, Value
from pyopt.ir.affine import AffineDim
from pyopt.ir.operation import clone_region
from pyopt.rewrite import Builder


@tileable.on(tensor.Pad)
class PadModel(Tileable[tensor.Pad]):
    @property
    def iterators(self) -> Sequence[str]:
        return ["parallel"] * self.op.type.rank

    def domain(self, b: Builder) -> Sequence[Mixed]:
        return self.op.reify_shapes(b)[0]

    def problem(self, steps: Sequence[Mixed | None]) -> str | None:
        return "its border is not all one value" if self.op.uniform_value is None else None

    def tile(self, b: Builder, tile: Tile) -> Tiled:
        part = _Part(b, self.op, tile)
        if part.is_all_border:
            return Tiled([part.generate()])
        if part.may_be_all_border is None:
            return part.pad()
        choice = b.insert(scf.If(part.may_be_all_border, types=[part.type]))
        with b.at_end(choice.then_region.entry):
            b.insert(scf.Yield([part.generate().result]))
            b.at_end(choice.else_region.entry)
            padded = part.pad()
            b.insert(scf.Yield(padded.values))
        return Tiled(padded.ops, padded.slices, choice.results)


class _Part:
    """What a tile has of the source and of the border. An empty slice must not be taken."""

    def __init__(self, b: Builder, op: tensor.Pad, tile: Tile) -> None:
        self.b = b
        self.op = op
        shape, self._dynamic_sizes = split_mixed(tile.sizes)
        self.type = TensorType(shape, op.type.element_type)
        self.is_all_border = False
        self.may_be_all_border: Value | None = None
        sides = zip(tile.offsets, tile.sizes, op.mixed_low, op.mixed_high)
        self._cuts = [self._cut(dim, *side) for dim, side in enumerate(sides)]

    def _cut(self, dim: int, offset: Mixed, size: Mixed, low: Mixed, high: Mixed) -> list[Mixed]:
        """The offset and size in the source, and the padding before and after."""
        b, pair, has_low = self.b, AffineMap.identity(2), low != 0
        if not has_low and high == 0:
            return [offset, size, 0, 0]

        def minus(left: Mixed, right: Mixed) -> Mixed:
            return affine.folded_apply(b, AffineDim(0) - AffineDim(1), [left, right])

        total = tensor.mixed_size(b, self.op.source, dim)
        before = affine.folded_max(b, pair, [0, minus(low, offset)]) if has_low else 0
        start = affine.folded_max(b, pair, [minus(offset, low), 0]) if has_low else offset
        start = affine.folded_min(b, pair, [start, total])
        length = affine.folded_min(b, pair, [minus(total, start), minus(size, before)])
        length = affine.folded_max(b, pair, [length, 0]) if has_low else length
        self.is_all_border |= constant_int(length) == 0
        if not self.is_all_border:
            is_empty = b.emit(arith.CmpI("eq", arith.value_of(b, length), arith.index(b, 0)))
            earlier = self.may_be_all_border
            self.may_be_all_border = b.emit(arith.OrI(is_empty, earlier)) if earlier else is_empty
        return [start, length, before, 0 if high == 0 else minus(minus(size, length), before)]

    def generate(self) -> Operation:
        generate = self.b.insert(tensor.Generate(self._dynamic_sizes, type=self.type))
        generate.body.remove(generate.body.entry)
        clone_region(self.op.body, generate.body)
        return generate

    def pad(self) -> Tiled:
        offsets, sizes, lows, highs = [[cut[part] for cut in self._cuts] for part in range(4)]
        slice = self.b.insert(slice_of(self.op.source, Tile(offsets, sizes)))
        pad = self.b.insert(tensor.Pad.of(slice.result, lows, highs, nofold=self.op.nofold))
        for name, attribute in self.op.discardable_attrs.items():
            pad.set_attr(name, attribute)
        clone_region(self.op.body, pad.body)
        return Tiled([pad], [slice], [tensor.cast_to(self.b, pad.result, self.type)])
