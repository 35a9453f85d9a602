"""Gets rid of vectors with a fixed dimension after a scalable one, which LLVM cannot hold."""

from __future__ import annotations

from pyopt.dialects import arith, arm_sme, index, memref, scf, vector
from pyopt.ir import AffineMap, MemRefType, Operation, Type, Value
from pyopt.ir.effects import is_dead_if_unused
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.arm.slices import vscale_multiples
from pyopt.transforms.building.vectors import extract, insert, reshape, transpose, zeros

reorientations = PatternSet()


def _fits_llvm(value: Value) -> bool:
    scalable = list(value.vector_type.scalable)
    return scalable == sorted(scalable)


@reorientations.on(vector.Extract)
def mask_of_one_tile(op: vector.Extract, rw: Rewriter) -> Replacement:
    """One of a stack of masks for tiles is all of its sizes, or none."""
    mask = op.source.producer
    if not isinstance(mask, vector.CreateMask) or len(op.position) != 1 or not op.type.shape:
        return None
    if op.result.vector_type.scalable != (True, True) or mask.sizes[0].const is not None:
        return None
    (count, rows, columns), (place,) = mask.sizes, op.position
    zero = arith.index(rw, 0)
    number = place if isinstance(place, Value) else arith.index(rw, place)
    is_set = rw.emit(arith.CmpI("slt", number, count))
    return vector.CreateMask([rw.emit(arith.Select(is_set, rows, zero)), columns], type=op.type)


@reorientations.on(vector.TransferRead)
def read_column(op: vector.TransferRead, rw: Rewriter) -> Replacement:
    """A column is read one element at a time."""
    dims = vector.dims_of(op.type)
    if len(dims) != 2 or not dims[0][1] or dims[1] != vector.UNIT_DIM:
        return None
    if op.is_masked or op.may_overhang or not op.permutation_map.is_identity:
        return None
    if not isinstance(op.base.type, MemRefType):
        return None
    start, end = arith.index(rw, 0), vscale_multiples(rw)(dims[0][0])
    step, row = arith.index(rw, 1), zeros(rw, vector.vector_of(dims[:1], op.type.element_type))
    loop = rw.insert(scf.For(start, end, step, [row]))
    lane, row = loop.body.arguments
    with rw.at_end(loop.body):
        indices = [rw.emit(arith.AddI(lane, op.indices[0])), op.indices[1]]
        rw.insert(scf.Yield([insert(rw, rw.emit(memref.Load(op.base, indices)), row, lane)]))
    return reshape(rw, loop.result, dims)


def _only_reads_between(first: Operation, last: Operation) -> bool:
    op: Operation | None = first
    while op is not None and op is not last and is_dead_if_unused(op):
        op = op.next
    return op is last


def _sizes(b: Builder, type: Type) -> list[Value]:
    sizes = []
    for count, is_scalable in vector.dims_of(type):
        sizes.append(vscale_multiples(b)(count) if is_scalable else arith.index(b, count))
    return sizes


@reorientations.on(vector.Transpose)
def read_transposed(op: vector.Transpose, rw: Rewriter) -> Replacement:
    """transpose(extend(read(m)))  ->  extend(read(transpose(m)))"""
    if _fits_llvm(op.vector) or not _fits_llvm(op.result):
        return None
    maker = op.vector.producer
    extension = maker if isinstance(maker, (arith.ExtF, arith.ExtSI, arith.ExtUI)) else None
    read = extension.operands[0].producer if extension else maker
    if not isinstance(read, vector.TransferRead) or not read.permutation_map.is_identity:
        return None
    if not isinstance(read.base.type, MemRefType) or read.base.type.strides_and_offset() is None:
        return None
    order = AffineMap.permutation(op.permutation)
    with rw.before(op) if _only_reads_between(read, op) else rw.after(read):
        zero, one = arith.index(rw, 0), arith.index(rw, 1)
        base, indices = read.base, order.permute(read.indices)
        if not read.may_overhang:  # a view would forget the bounds
            window = memref.subview(base, read.indices, _sizes(rw, read.type), [one] * len(indices))
            base, indices = rw.emit(window), [zero] * len(indices)
        mask = transpose(rw, read.mask, op.permutation) if read.mask else None
        base = rw.emit(memref.Transpose(base, order))
        type = op.result.vector_type.with_element_type(read.type.element_type)
        in_bounds = order.permute(read.in_bounds)
        rows = rw.emit(
            vector.TransferRead.of(type, base, indices, read.padding, None, mask, in_bounds)
        )
    return extension.__class__(rows, type=op.type) if extension else rows


@reorientations.on(vector.TransferWrite)
def write_through_tiles(op: vector.TransferWrite, rw: Rewriter) -> Replacement:
    """Rows that are to be written as columns go into tiles, which are written vertically."""
    turn, element = op.value_to_store.producer, op.vector_type.element_type
    if not isinstance(turn, vector.Transpose) or turn.vector.vector_type.scalable != (False, True):
        return None
    if _fits_llvm(turn.result) or element not in arm_sme.TILE_ELEMENTS or op.masking_op:
        return None
    type, (rows, columns) = arm_sme.tile_of(element), turn.vector.type.shape
    side, mask = type.shape[0], op.mask.producer if op.mask else None
    height, scaled = min(rows, side), vscale_multiples(rw)
    if columns % side or rows % height or not op.permutation_map.is_identity:
        return None
    if op.mask and not isinstance(mask, vector.CreateMask):
        return None
    base, vertical = op.base, AffineMap.permutation([1, 0])
    blank, filled = rw.emit(arm_sme.GetTile(type=type)), arith.index(rw, height)
    for row, column in [(r, c) for r in range(0, rows, side) for c in range(0, columns, side)]:
        tile = blank
        for number in range(height):
            lanes = extract(rw, turn.vector, row + number)
            if columns != side:
                lanes = rw.emit(
                    vector.ScalableExtract(lanes, column, type=arm_sme.slice_of(element))
                )
            tile = insert(rw, lanes, tile, number)
        corner = scaled(column), arith.index(rw, row)
        if mask is None:
            sizes = [scaled(side), filled]
        else:
            down, across = [rw.emit(arith.SubI(*pair)) for pair in zip(mask.operands, corner)]
            sizes = [down, rw.emit(index.MinS(across, filled))]
        written = rw.emit(vector.CreateMask(sizes, type=vector.mask_type_of(type)))
        indices = [rw.emit(arith.AddI(*pair)) for pair in zip(corner, op.indices)]
        write = rw.insert(
            vector.TransferWrite.of(tile, base, indices, vertical, written, op.in_bounds)
        )
        base = write.results[0] if op.results else base
    return [base] if op.results else []
