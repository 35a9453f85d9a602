"""The types of the tosa dialect, and the constraints on its operands."""

from __future__ import annotations

from pyopt.define import TypeConstraint
from pyopt.define.terms import INTEGER, DialectType, parameter
from pyopt.define.types import any_float, any_of, exactly, i1, i8, i32, i64
from pyopt.dialects.quant.types import StoredType
from pyopt.hints import Callable, Sequence
from pyopt.ir import I16, FloatType, IntegerType, TensorType, Type, UnrankedTensorType, VectorType


class ShapeType(DialectType, name="tosa.shape"):
    """A list of sizes that is known before the program runs."""

    length: int = parameter(INTEGER)
    syntax = "`<` $length `>`"

    def problem(self) -> str | None:
        return f"invalid rank (must be >= 0): {self.length}" if self.length < 0 else None


class MXInt8Type(DialectType, name="tosa.mxint8"):
    """The 8-bit fixed-point number of the microscaling formats."""


def stored_element(type: Type) -> Type:
    """The element type or, if that is quantized, the integer that holds it."""
    element = type.element_type
    return element.storage if isinstance(element, StoredType) else element


def _ranked(
    noun: str, element: TypeConstraint, test: Callable[[Sequence[int]], bool]
) -> TypeConstraint:
    return TypeConstraint(
        f"{noun} of {element.summary} values",
        lambda type: (
            element.accepts(type.element_type) and 0 not in type.shape and test(type.shape)
        ),
        TensorType,
    )


def _unranked(element: TypeConstraint) -> TypeConstraint:
    summary = f"tosa-conformant unranked tensor of {element.summary} values"
    return TypeConstraint(summary, lambda t: element.accepts(t.element_type), UnrankedTensorType)


def _tensor(element: TypeConstraint) -> TypeConstraint:
    ranked = _ranked("tosa-conformant tensor", element, lambda shape: True)
    return any_of(ranked, _unranked(element), summary=ranked.summary)


def _of_rank(rank: int, element: TypeConstraint) -> TypeConstraint:
    return _ranked(f"{rank}D tensor", element, lambda shape: len(shape) == rank)


def _numbers_of_rank(rank: int) -> TypeConstraint:
    summary = f"{rank}-d tosa-conformant tensor"
    return any_of(_unranked(_number), _of_rank(rank, _number), summary=summary)


def _array(element: TypeConstraint) -> TypeConstraint:
    summary = "tosa-conformant tensor of at least rank 1"
    return any_of(_unranked(element), _ranked("", element, bool), summary=summary)


def _scalar(element: TypeConstraint, unranked: TypeConstraint | None = None) -> TypeConstraint:
    ranked = _ranked("tosa-conformant scalar tensor", element, lambda shape: shape == (1,))
    return any_of(_unranked(unranked or element), ranked)


def _like(element: TypeConstraint, summary: str) -> TypeConstraint:
    vector = TypeConstraint("", lambda t: t.rank and element.accepts(t.element_type), VectorType)
    return any_of(element, vector, _tensor(element), summary=summary)


def _floats(names: str) -> TypeConstraint:
    return TypeConstraint("", lambda type: type.name in names.split(), FloatType)


def shape_of_length(length: int) -> TypeConstraint:
    return TypeConstraint(f"Tosa shape type of rank {length}", lambda t: t is ShapeType(length))


_integer = TypeConstraint(
    "unsigned integer or signless integer", lambda type: type.signedness != "s", IntegerType
)
_quantized = TypeConstraint("", lambda type: type.storage.width in (4, 8, 16, 32), StoredType)
_mxint8 = TypeConstraint("", kind=MXInt8Type)
_plain = any_of(_integer, any_float)
_number = any_of(_plain, _quantized, _mxint8, summary="number")
_index = any_of(i32, i64)
_block_data = any_of(
    _floats("f8E4M3FN f8E5M2 f4E2M1FN f6E2M3FN f6E3M2FN"),
    _mxint8,
    summary="micro-scaling format number",
)
_block_scale = any_of(_floats("f8E8M0FNU"), summary="micro-scaling format scale number")

numbers = _tensor(_number)
booleans = _tensor(i1)
floats = _tensor(any_float)
wide_integers = _tensor(_index)
array = _array(_number)
array1d = _numbers_of_rank(1)
array3d = _numbers_of_rank(3)
array4d = _numbers_of_rank(4)
array5d = _numbers_of_rank(5)
index_matrix = any_of(_unranked(_number), _of_rank(2, _index))
one_number = _scalar(_number, _plain)
one_zero_point = _scalar(_plain)
one_i8 = _scalar(i8)
one_i32 = _scalar(i32)
multipliers = _of_rank(1, any_of(exactly(I16, "16-bit signless integer"), i32))
shifts = _of_rank(1, i8)
block_data = _array(_block_data)
block_scales = _array(_block_scale)
block_data3d = any_of(_unranked(_block_data), _of_rank(3, _block_data))
block_scales3d = any_of(_unranked(_block_scale), _of_rank(3, _block_scale))
integer_like = _like(_integer, "signless-integer-like")
i8_like = _like(i8, "signless-integer-8-bit-like")
any_shape = TypeConstraint("Shape with static rank and Index element type", kind=ShapeType)
