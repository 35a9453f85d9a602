"""The folds of the tensor dialect."""

from __future__ import annotations

from pyopt.dialects.tensor.ops import (
    CollapseShape,
    Concat,
    Dim,
    ExpandShape,
    Extract,
    ExtractSlice,
    FromElements,
    Gather,
    Generate,
    Insert,
    InsertSlice,
    Pad,
    Rank,
    Reshape,
    Splat,
    TensorSlice,
    uncast,
)
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import constant_int, same_mixed
from pyopt.interfaces.reshapes import fold_reshape
from pyopt.ir import (
    DYNAMIC,
    ArrayAttr,
    Attribute,
    ComplexType,
    DenseElementsAttr,
    FloatAttr,
    IntegerAttr,
    Operation,
    Type,
    Value,
    declare_dialect,
)
from pyopt.ir.dialect import find_dialect
from pyopt.ir.elements import Element, SparseElementsAttr
from pyopt.rewrite import Folded, folding, folds


def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    lender = "complex" if isinstance(type, ComplexType) else "arith"
    return folding.materialize_constant(find_dialect(lender), value, type)


declare_dialect("tensor").materialize_constant = materialize_constant


def _splat_of(tensor: Value) -> DenseElementsAttr | None:
    """The constant that `tensor` is, if all its elements are equal."""
    constant = tensor.constant
    return constant if isinstance(constant, DenseElementsAttr) and constant.is_splat else None


def _resized_splat(tensor: Value, type: Type) -> Attribute | None:
    splat = _splat_of(tensor)
    if splat is None or not type.has_static_shape:
        return None
    return splat.reshaped(type) if type.num_elements else DenseElementsAttr(type, b"")


def _element(value: Value) -> Element | None:
    """What dense data holds for `value`, if it is a constant real or complex number."""
    match value.constant:
        case IntegerAttr() | FloatAttr():
            return value.const
        case ArrayAttr((real, imaginary)) if isinstance(value.type, ComplexType):
            if real.scalar is not None and imaginary.scalar is not None:
                return real.scalar, imaginary.scalar
    return None


# Sizes


@folds.on(Dim)
def fold_dim(op: Dim) -> Folded:
    source, position = op.source, op.position
    if position is None:
        return None
    if source.type.shape[position] != DYNAMIC:
        return source.type.shape[position]
    match source.producer:
        case Generate() as maker:
            return maker.mixed_sizes[position]
        case ExtractSlice() as maker if maker.source.type.rank == source.type.rank:
            return maker.mixed_sizes[position]
    if uncast(source) is source:
        return None
    op.source = uncast(source)
    return op


@folds.on(Rank)
def fold_rank(op: Rank) -> Folded:
    return op.tensor.type.rank if op.tensor.type.has_rank else None


# Elements


@folds.on(FromElements)
def fold_from_elements(op: FromElements) -> Folded:
    elements = []
    for use in op.uses:
        element = _element(use.value)
        if element is None:
            return None
        elements.append(element)
    scalar = op.type.element_type
    is_numeric = scalar.width > 0 or isinstance(scalar, ComplexType)
    return DenseElementsAttr.from_values(op.type, elements) if is_numeric else None


@folds.on(Splat)
def fold_splat(op: Splat) -> Folded:
    if not isinstance(op.input.constant, IntegerAttr | FloatAttr):
        return None
    return op.input.const


@folds.on(Extract)
def fold_extract(op: Extract) -> Folded:
    tensor = op.tensor
    splat = _splat_of(tensor)
    if splat is not None:
        return splat.element_attr(0)
    indices = [number for index in op.indices if (number := constant_int(index)) is not None]
    if len(indices) != tensor.type.rank:
        return None
    match tensor.producer:
        case Insert(scalar, _, written) if all(map(same_mixed, written, indices)):
            return scalar
    position = _flat_position(tensor.type.shape, indices)
    if position is None:
        return None
    match tensor.producer, tensor.constant:
        case FromElements() as maker, _:
            return maker.uses[position].value
        case _, DenseElementsAttr() as dense:
            return dense.element_attr(position)
        case _, SparseElementsAttr(nonzeros=DenseElementsAttr() as nonzeros) as sparse:
            stored = sparse.coordinates()
            if indices in stored:
                return nonzeros.element_attr(stored.index(indices))
            return 0 if op.type.width else None
    return None


def _flat_position(shape: Sequence[int], indices: Sequence[int]) -> int | None:
    """The row-major position of `indices`, if they are certainly within `shape`."""
    position = 0
    for size, index in zip(shape, indices):
        if not 0 <= index < size:
            return None
        position = position * size + index
    return position


@folds.on(Insert)
def fold_insert(op: Insert) -> Folded:
    splat = _splat_of(op.dest)
    return splat if splat is not None and splat.element_attr(0) is op.scalar.constant else None


@folds.on(Gather)
def fold_gather(op: Gather) -> Folded:
    return _resized_splat(op.source, op.type)


# Slices


def _covers_all(op: TensorSlice) -> bool:
    return (
        op.part.type is op.whole.type
        and tuple(map(constant_int, op.mixed_sizes)) == op.whole.type.shape
        and op.has_zero_offsets
        and op.has_unit_strides
    )


def _is_same_part(left: TensorSlice, right: TensorSlice) -> bool:
    return left.part.type is right.part.type and left.mixed_lists == right.mixed_lists


@folds.on(ExtractSlice)
def fold_extract_slice(op: ExtractSlice) -> Folded:
    splat = _resized_splat(op.source, op.type)
    if splat is not None:
        return splat
    if _covers_all(op):
        return op.source
    writer = op.source.producer
    return writer.source if isinstance(writer, InsertSlice) and _is_same_part(writer, op) else None


@folds.on(InsertSlice)
def fold_insert_slice(op: InsertSlice) -> Folded:
    if _covers_all(op):
        return op.source
    overwritten, reader = op.dest.producer, op.source.producer
    if isinstance(overwritten, InsertSlice) and _is_same_part(overwritten, op):
        op.dest = overwritten.dest
        return op
    if isinstance(reader, ExtractSlice) and reader.source is op.dest and _is_same_part(reader, op):
        return op.dest
    return op.dest if 0 in map(constant_int, op.mixed_sizes) else None


# Shapes

folds.on(CollapseShape, ExpandShape)(fold_reshape)


@folds.on(Reshape)
def fold_dynamic_reshape(op: Reshape) -> Folded:
    source, shape = op.source, op.shape.producer
    splat = _resized_splat(source, op.type)
    if splat is not None:
        return splat
    if isinstance(source.producer, Reshape):
        op.source = source.producer.source
        return op
    if source.type is not op.type or not source.type.has_rank:
        return None
    keeps_shape = source.type.rank <= 1 or (
        isinstance(shape, FromElements)
        and all(_is_size(size, source, dim) for dim, size in enumerate(shape.elements))
    )
    return source if keeps_shape else None


def _is_size(size: Value, tensor: Value, position: int) -> bool:
    """Whether `size` is plainly that of a dimension of `tensor`."""
    query = size.producer
    if isinstance(query, Dim):
        return query.source is tensor and query.position == position
    return constant_int(size) == tensor.type.shape[position]


@folds.on(Concat)
def fold_concat(op: Concat) -> Folded:
    return op.inputs[0] if op.operand_types == op.types else None


@folds.on(Pad)
def fold_pad(op: Pad) -> Folded:
    adds_nothing = op.type is op.source.type and op.type.has_static_shape
    return op.source if adds_nothing and not op.nofold else None
