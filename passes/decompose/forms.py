"""The forms of an op that its usual lowering does not take, or gets wrong.

Each has a name, which the pass for it declares that it consumes. Nothing here loads a dialect.
"""

from __future__ import annotations

from pyopt.hints import Any, Callable
from pyopt.ir import ELEMENTWISE, BaseTensorType, FloatType, MemRefType, Operation, Type, VectorType

SMALL_FLOATS = "small-floats"
IRREGULAR_VECTORS = "irregular-vectors"

# These only move bits, or have an expansion of their own.
_TAKE_ANY_FLOAT = ("arith.bitcast", "arith.select", "arith.scaling_extf", "arith.scaling_truncf")


def special_form(op: Operation) -> str | None:
    """The form that `op` has. An op on tensors has none until it is bufferized."""
    definition = op.definition
    is_irregular = _IRREGULARITIES.get(definition.name)
    if is_irregular is not None and is_irregular(op):
        return IRREGULAR_VECTORS
    if definition.traits & ELEMENTWISE and definition.dialect_name in ("arith", "math"):
        has_small = is_small_float(op.uses[0].value.type) or is_small_float(op.results[0].type)
        if has_small and definition.name not in _TAKE_ANY_FLOAT:
            return None if isinstance(op.types[0], BaseTensorType) else SMALL_FLOATS
    return None


def is_small_float(type: Type) -> bool:
    """Whether the elements are floats that LLVM has no type for."""
    element = type.element_type
    return isinstance(element, FloatType) and element.width <= 8


def _has_rows(type: Type) -> bool:
    return isinstance(type, VectorType) and type.rank > 1 and not any(type.scalable[:-1])


def _is_padded_row(base: Type, row: VectorType) -> bool:
    """LLVM loads and stores a row as one string of bits, but a memref pads an `i1` or `i24`."""
    from pyopt.dialects.vector import has_padding, has_unit_last_stride

    if not isinstance(base, MemRefType) or not has_padding(base.element_type):
        return False
    return row.scalable == (False,) and row.num_elements > 1 and has_unit_last_stride(base)


def _is_irregular_load(op: Any) -> bool:
    return _has_rows(op.type) or _is_padded_row(op.base.type, op.type)


def _is_irregular_store(op: Any) -> bool:
    type = op.value_to_store.type
    return _has_rows(type) or _is_padded_row(op.base.type, type)


def _is_padded_transfer(op: Any) -> bool:
    is_plain = op.permutation_map.is_minor_identity and op.masking_op is None
    is_plain = is_plain and op.base.type.element_type is op.vector_type.element_type
    return is_plain and _is_padded_row(op.base.type, op.vector_type)


def _chooses_a_row(op: Any, whole: Type) -> bool:
    leading = op.position[: whole.rank - 1]
    return _has_rows(whole) and not all(isinstance(index, int) for index in leading)


_IRREGULARITIES: dict[str, Callable[[Any], bool]] = {
    "math.sincos": lambda op: _has_rows(op.operand.type),
    "vector.extract": lambda op: _chooses_a_row(op, op.source.type),
    "vector.insert": lambda op: _chooses_a_row(op, op.type),
    "vector.load": _is_irregular_load,
    "vector.maskedload": _is_irregular_load,
    "vector.maskedstore": _is_irregular_store,
    "vector.scatter": lambda op: _has_rows(op.value_to_store.type) and not op.results,
    "vector.store": _is_irregular_store,
    "vector.transfer_read": _is_padded_transfer,
    "vector.transfer_write": _is_padded_transfer,
}
