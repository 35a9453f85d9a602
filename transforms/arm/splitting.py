"""Splits vectors of several tiles into one value for each tile, row by row."""

from __future__ import annotations

from pyopt.dialects import arith, arm_sme, scf, vector
from pyopt.hints import Sequence
from pyopt.ir import Operation, Type, Value, VectorType
from pyopt.rewrite import (
    Builder,
    Converter,
    PatternSet,
    Replacement,
    Target,
    TypeConverter,
    apply_greedily,
    convert,
)
from pyopt.rewrite.retyping import retype
from pyopt.transforms.arm.columns import reorientations
from pyopt.transforms.arm.slices import slice_mask_type, vscale_multiples
from pyopt.transforms.building.vectors import extract, row_type

_splittings = PatternSet()
_splittings.on(
    "func.func", "func.call", "func.return", scf.For, scf.If, scf.While, scf.Yield, scf.Condition
)(retype)

_Corner = tuple[int, int]


def _corners(type: Type) -> list[_Corner]:
    """Where each tile starts, in multiples of vscale. None if `type` is not made of tiles."""
    if not isinstance(type, VectorType) or type.scalable != (True, True):
        return []
    if type.element_type not in arm_sme.TILE_ELEMENTS:
        return []
    (rows, columns), side = type.shape, _tile(type).shape[0]
    if rows % side or columns % side or arm_sme.is_tile(type):
        return []
    return [(row, column) for row in range(0, rows, side) for column in range(0, columns, side)]


def _tile(type: Type) -> VectorType:
    return arm_sme.tile_of(type.element_type)


class _Tiles(TypeConverter):
    def split(self, type: Type) -> Sequence[Type] | None:
        return [_tile(type) for _ in _corners(type)] or None


def split_into_tiles(root: Operation) -> None:
    apply_greedily(root, reorientations)
    types = _Tiles()
    convert(root, _splittings, Target().legal_if(types.is_legal, Operation), types)


def _moved(b: Builder, start: Sequence[Value], corner: _Corner) -> list[Value]:
    scale = b.emit(vector.VectorScale())
    return [
        b.emit(arith.AddI(index, b.emit(arith.MulI(arith.index(b, offset), scale))))
        for index, offset in zip(start, corner)
    ]


def _can_split(mask: Value | None) -> bool:
    return mask is None or isinstance(mask.producer, vector.CreateMask)


def _mask_at(b: Builder, mask: Value | None, corner: _Corner, tile: Type) -> Value | None:
    if mask is None or mask.producer is None:
        return None
    sizes = _moved(b, mask.producer.operands, (-corner[0], -corner[1]))
    return b.emit(vector.CreateMask(sizes, type=vector.mask_type_of(tile)))


@_splittings.on(arith.Constant)
def split_splat(op: arith.Constant, new: Converter) -> Replacement:
    if op.result.const is None:
        return None
    return new.bundle(
        [arith.constant(new, op.result.const, _tile(op.type))] * len(_corners(op.type))
    )


@_splittings.on(vector.OuterProduct, vector.Mask)
def split_product(op: vector.OuterProduct | vector.Mask, new: Converter) -> Replacement:
    product, mask = (op.masked_op, op.mask) if isinstance(op, vector.Mask) else (op, None)
    if not isinstance(product, vector.OuterProduct) or not _can_split(mask):
        return None
    if product is op and product.masking_op:
        return None
    tile, parts = _tile(op.type), []
    for number, corner in enumerate(_corners(op.type)):
        lanes = _mask_at(new, mask, corner, tile)
        lhs, rhs = [
            new.emit(vector.ScalableExtract(factor, start, type=row_type(tile)))
            for factor, start in zip((product.lhs, product.rhs), corner)
        ]
        acc = new.parts(product.acc)[number] if product.acc else None
        part = vector.OuterProduct(lhs, rhs, acc, product.kind, type=tile)
        parts.append(new.emit(vector.Mask.around(part, lanes) if lanes else part))
    return new.bundle(parts)


def _corners_in_memory(op: vector.Transfer) -> list[_Corner]:
    if not _can_split(op.mask) or op.masking_op or not op.permutation_map.is_permutation:
        return []
    corners = _corners(op.vector_type)
    return corners if op.permutation_map.is_identity else [(b, a) for a, b in corners]


@_splittings.on(vector.TransferRead)
def split_read(op: vector.TransferRead, new: Converter) -> Replacement:
    tile, parts = _tile(op.type), []
    for corner in _corners_in_memory(op):
        mask, indices = _mask_at(new, op.mask, corner, tile), _moved(new, op.indices, corner)
        read = vector.TransferRead.of(
            tile, op.base, indices, op.padding, op.permutation_map, mask, op.in_bounds
        )
        parts.append(new.emit(read))
    return new.bundle(parts) if parts else None


@_splittings.on(vector.TransferWrite)
def split_write(op: vector.TransferWrite, new: Converter) -> Replacement:
    corners, base = _corners_in_memory(op), op.base
    if not corners:
        return None
    has_mask_rows = not op.mask or max(op.vector_type.shape) <= 16
    if not op.results and op.permutation_map.is_identity and op.in_bounds[0] and has_mask_rows:
        _write_in_one_loop(new, op, corners)
        return []
    for corner, part in zip(corners, new.parts(op.value_to_store)):
        mask, indices = _mask_at(new, op.mask, corner, part.type), _moved(new, op.indices, corner)
        write = vector.TransferWrite.of(part, base, indices, op.permutation_map, mask, op.in_bounds)
        new.insert(write)
        base = write.results[0] if op.results else base
    return [base] if op.results else []


def _write_in_one_loop(new: Converter, op: vector.TransferWrite, corners: list[_Corner]) -> None:
    """Each iteration writes one slice of every tile."""
    tile, scaled = _tile(op.vector_type), vscale_multiples(new)
    loop = new.insert(scf.For(arith.index(new, 0), scaled(tile.shape[0]), arith.index(new, 1)))
    (number,), map = loop.body.arguments, op.permutation_map.drop_result(0)
    with new.at_start(loop.body):
        for corner, part in zip(corners, new.parts(op.value_to_store)):
            top, left = scaled(corner[0]), scaled(corner[1])
            row = new.emit(arith.AddI(top, number))
            indices = [new.emit(arith.AddI(a, b)) for a, b in zip((row, left), op.indices)]
            mask = extract(new, op.mask, row) if op.mask else None
            if mask and mask.type is not slice_mask_type(tile):
                mask = new.emit(vector.ScalableExtract(mask, corner[1], type=slice_mask_type(tile)))
            lanes = extract(new, part, number)
            new.insert(
                vector.TransferWrite.of(lanes, op.base, indices, map, mask, op.in_bounds[1:])
            )
