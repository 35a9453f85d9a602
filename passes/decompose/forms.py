"""The forms of an op that its usual lowering does not take, or gets wrong.

Each has a name, which the pass for it declares that it consumes. Nothing here loads a dialect.
"""

from __future__ import annotations

from pyopt.hints import Any, Callable
from pyopt.ir import (
    ELEMENTWISE,
    INDEX,
    BaseTensorType,
    FloatType,
    FunctionType,
    MemRefType,
    Operation,
    Type,
    VectorType,
)

SMALL_FLOATS = "small-floats"
IRREGULAR_VECTORS = "irregular-vectors"
TILED_LAYOUTS = "tiled-layouts"
INDEX_POWERS = "index-powers"
POISON_TENSORS = "poison-tensors"
STRIDED_ALLOCATIONS = "strided-allocations"
SME_TILES = "sme-tiles"
TENSOR_FUNCTIONS = "tensor-functions"

# These only move bits, or have an expansion of their own.
_TAKE_ANY_FLOAT = (
    "arith.bitcast",
    "arith.flush_denormals",
    "arith.select",
    "arith.scaling_extf",
    "arith.scaling_truncf",
)
_VECTOR_ARITHMETIC = ("vector.contract", "vector.fma", "vector.outerproduct", "vector.reduction")
_ALLOCATIONS = ("memref.alloc", "memref.alloca")
_MAKE_BUFFERS = ("func.func", *_ALLOCATIONS)


def special_form(op: Operation) -> str | None:
    """The form that `op` has. An op on tensors has none until it is bufferized."""
    definition = op.definition
    name = definition.name
    if definition.dialect_name in ("arith", "vector") and has_sme_tiles(op):
        return SME_TILES
    is_arithmetic = definition.traits & ELEMENTWISE and definition.dialect_name in ("arith", "math")
    if (is_arithmetic and name not in _TAKE_ANY_FLOAT) or name in _VECTOR_ARITHMETIC:
        type = op.results[0].type
        if is_small_float(type) or is_small_float(op.uses[0].value.type):
            return None if isinstance(type, BaseTensorType) else SMALL_FLOATS
    if name in ("math.fpowi", "math.ipowi") and op.uses[1].value.type.element_type is INDEX:
        return INDEX_POWERS
    if name == "func.constant" and is_tensor_function(op.results[0].type):
        return TENSOR_FUNCTIONS
    if name in _MAKE_BUFFERS and any(map(_is_tiled, _types_made_by(op))):
        return TILED_LAYOUTS
    if name in _ALLOCATIONS and not op.results[0].memref_type.has_identity_layout:
        return STRIDED_ALLOCATIONS
    is_irregular = _IRREGULARITIES.get(name)
    return IRREGULAR_VECTORS if is_irregular is not None and is_irregular(op) else None


def is_small_float(type: Type) -> bool:
    """Whether the elements are floats that LLVM has no type for."""
    element = type.element_type
    return isinstance(element, FloatType) and element.width <= 8


def has_sme_tiles(op: Operation) -> bool:
    """Whether it has vectors that are scalable both ways, which only SME can hold."""
    types = (*op.operand_types, *op.types)
    return any(isinstance(type, VectorType) and type.scalable == (True, True) for type in types)


def is_tensor_function(type: Type) -> bool:
    return isinstance(type, FunctionType) and any(
        isinstance(part, BaseTensorType) for part in type.parts()
    )


def _types_made_by(op: Any) -> list[Type]:
    return op.types or [*op.function_type.inputs, *op.function_type.results]


def _is_tiled(type: Type) -> bool:
    """Whether `type` is a memref whose layout no strides describe."""
    return isinstance(type, MemRefType) and type.strides_and_offset() is None


def _has_rows(type: Type) -> bool:
    return isinstance(type, VectorType) and type.rank > 1 and not any(type.scalable[:-1])


def _is_irregular_contraction(op: Any) -> bool:
    """Only a sum of products in the type of their factors, into a vector of fixed size, is not."""
    is_scalable = isinstance(op.type, VectorType) and op.type.is_scalable
    return op.kind != "add" or op.lhs.type.element_type is not op.type.element_type or is_scalable


def _loads_rows(op: Any) -> bool:
    return _has_rows(op.type)


def _stores_rows(op: Any) -> bool:
    return _has_rows(op.value_to_store.type) and not op.results


def _chooses_a_row(op: Any, whole: Type) -> bool:
    leading = op.position[: whole.rank - 1]
    return _has_rows(whole) and not all(isinstance(index, int) for index in leading)


_IRREGULARITIES: dict[str, Callable[[Any], bool]] = {
    "math.sincos": lambda op: _has_rows(op.operand.type),
    "vector.compressstore": _stores_rows,
    "vector.contract": _is_irregular_contraction,
    "vector.expandload": _loads_rows,
    "vector.extract": lambda op: _chooses_a_row(op, op.source.type),
    "vector.insert": lambda op: _chooses_a_row(op, op.type),
    "vector.load": _loads_rows,
    "vector.maskedload": _loads_rows,
    "vector.maskedstore": _stores_rows,
    "vector.scatter": _stores_rows,
    "vector.store": _stores_rows,
}
