"""How bytecode stores quantized types."""

from __future__ import annotations

from pyopt.bytecode.encodings import (
    NUMBER,
    SIGNED,
    Encoding,
    attribute_of,
    list_of,
    require,
    type_of,
)
from pyopt.dialects.quant.types import AnyType, CalibratedType, StoredType, UniformType
from pyopt.hints import Any, Sequence
from pyopt.ir import F64, DenseElementsAttr, Float, FloatType, IntegerType, Type, signed, unsigned

_DOUBLE = SIGNED.seen_as(lambda n: Float(F64.format, unsigned(n, 64)), lambda f: signed(f.bits, 64))
_EXPRESSED = type_of(FloatType)
_START = (NUMBER, type_of(IntegerType))
_LIMITS = (SIGNED, SIGNED)
_TABLE = attribute_of(DenseElementsAttr)


def _start(type: StoredType) -> list[object]:
    return [int(type.is_signed), type.storage, type.expressed]


def _limits(type: StoredType) -> list[object]:
    return [type.minimum, type.maximum]


def _any(flags: int, storage: Type, expressed: FloatType | None, low: int, high: int) -> AnyType:
    return AnyType(expressed, storage, bool(flags), low, high)


def _uniform(*fields: Any) -> UniformType:
    """From the flags, the storage and expressed types, and the parameters from the limits on."""
    flags, storage, expressed, *rest = fields
    type = UniformType(expressed, storage, bool(flags), *rest)
    require(
        type.scales and len(type.scales) == len(type.zero_points), "a scale for each zero point"
    )
    return type


def _take_blocks(type: UniformType) -> Sequence[object] | None:
    if type.grid is None:
        return None
    blocks = [[pair[part] for pair in type.blocks] for part in (0, 1)]
    return [*_start(type), *_limits(type), *blocks, *type.tables()]


def _by_blocks(*fields: Any) -> UniformType:
    *start, dimensions, sizes, scales, zero_points = fields
    require(isinstance(scales.type.element_type, FloatType), "floats as scales")
    doubles = [scale.convert(F64.format)[0] for scale in scales.values()]
    blocks = list(zip(dimensions, sizes))
    return _uniform(*start, doubles, zero_points.integers(), None, blocks, scales.type.shape)


TYPES = [
    None,
    Encoding(
        AnyType,
        [*_START, *_LIMITS],
        lambda t: None if t.expressed else [*_start(t)[:2], *_limits(t)],
        lambda flags, storage, *limits: _any(flags, storage, None, *limits),
    ),
    Encoding(AnyType, [*_START, _EXPRESSED, *_LIMITS], lambda t: _start(t) + _limits(t), _any),
    Encoding(
        CalibratedType, [_EXPRESSED, _DOUBLE, _DOUBLE], lambda t: [t.expressed, t.low, t.high]
    ),
    Encoding(
        UniformType,
        [*_START, _EXPRESSED, _DOUBLE, SIGNED, *_LIMITS],
        lambda t: [*_start(t), *t.scales, *t.zero_points, *_limits(t)] if t.is_per_layer else None,
        lambda *f: _uniform(*f[:3], f[5], f[6], [f[3]], [f[4]]),
    ),
    Encoding(
        UniformType,
        [*_START, _EXPRESSED, NUMBER, *_LIMITS, list_of(_DOUBLE), list_of(SIGNED)],
        lambda t: (
            None if t.axis is None else [*_start(t), t.axis, *_limits(t), t.scales, t.zero_points]
        ),
        lambda *f: _uniform(*f[:3], *f[4:], f[3]),
    ),
    Encoding(
        UniformType,
        [*_START, _EXPRESSED, *_LIMITS, list_of(SIGNED), list_of(SIGNED), _TABLE, _TABLE],
        _take_blocks,
        _by_blocks,
    ),
]
