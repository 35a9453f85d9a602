"""The limits of the level "8k"."""

from __future__ import annotations

from math import prod

from pyopt.dialects import tosa
from pyopt.hints import Iterator
from pyopt.ir import DYNAMIC, BaseTensorType, Operation, Type

_LIMITS = {"KERNEL": 8192, "STRIDE": 8192, "SCALE": 256}
_MAX_RANK, _MAX_BYTES, _MAX_NESTING, _MAX_LIST = 6, (1 << 31) - 1, 6, 64
_OF_FIXED_RANK = (
    tosa.Sliding,
    tosa.Weighted,
    tosa.Fourier,
    tosa.MatMul,
    tosa.MatMulTBlockScaled,
    tosa.Gather,
    tosa.Scatter,
    tosa.Resize,
    tosa.Custom,
    tosa.While,
)


def check_level(op: Operation, version: str) -> None:
    for problem in _problems(op, version):
        raise op.error(f"failed {problem}")


def _problems(op: Operation, version: str) -> Iterator[str]:
    if isinstance(op, tosa.Yield):
        return
    types = [("operand", type) for type in op.operand_types] + [("result", t) for t in op.types]
    if isinstance(op, tosa.Variable):
        types = [("variable type", op.value_type)]
    if isinstance(op, tosa.ShapeOperator) and not isinstance(op, tosa.ConstShape):
        for _, type in types:
            if isinstance(type, tosa.ShapeType) and type.length > _MAX_RANK:
                yield f"shape type level check: '{type}' exceeds MAX_RANK"
    tensors = [(role, type) for role, type in types if isinstance(type, BaseTensorType)]
    for role, type in [] if isinstance(op, _OF_FIXED_RANK) else tensors:
        if not type.has_rank:
            yield "level check: unranked tensor"
        if type.rank > _MAX_RANK - (role == "result" and isinstance(op, tosa.ArgMax)):
            yield f"level check: {role} rank(shape) <= MAX_RANK"
    for role, type in tensors:
        yield from _size_problems(role, type, version)
    for what, limit, number in _quantities(op):
        if number > _LIMITS[limit]:
            yield f"level check: {what} <= MAX_{limit}{')' * ('*' in what)}"
    if isinstance(op, (tosa.Concat, tosa.Custom, tosa.If, tosa.While)):
        inputs = {"tosa.concat": "input1", "tosa.custom": "input_list"}.get(op.name, "inputs")
        outputs = "output_list" if isinstance(op, tosa.Custom) else "outputs"
        for name, values in ((inputs, op.inputs), (outputs, op.results)):
            if len(values) > _MAX_LIST:
                yield f"level check for MAX_TENSOR_LIST_SIZE: {name}"
    if isinstance(op, tosa.ControlFlow):
        depth = sum(outer.name not in ("func.func", "builtin.module") for outer in op.ancestors) + 1
        if depth >= _MAX_NESTING:
            yield f"level check: {depth} >= MAX_NESTING"


def _size_problems(role: str, type: Type, version: str) -> Iterator[str]:
    if not type.has_rank:
        yield "level check: unranked tensor"
    if DYNAMIC in type.shape:
        if version == "1.0":
            yield (
                f"level check: {role} shape dimension cannot be dynamic when targeting TOSA "
                "specification version 1.0 or below"
            )
    elif prod(type.shape) * max(1, type.element_type.width // 8) > _MAX_BYTES:
        yield f"level check: {role} tensor size (in bytes) <= (1 << MAX_LOG2_SIZE - 1)"


def _quantities(op: Operation) -> Iterator[tuple[str, str, int]]:
    """What is limited, the name of its limit, and its value."""
    if isinstance(op, tosa.Pooling):
        yield "kernel", "KERNEL", max(op.kernel)
        yield "stride", "STRIDE", max(op.stride)
        yield "pad", "KERNEL", max(op.pad)
    elif isinstance(op, tosa.Convolution):
        yield "dilation", "KERNEL", max(op.dilation)
        yield "pad", "KERNEL", max(op.pad)
        yield "stride", "STRIDE", max(op.stride)
        names = ("d * KD", "y * KH", "x * KW")[-len(op.stride) :]
        for name, dilation, size in zip(names, op.dilation, op.kernel):
            yield f"dilation_{name}", "KERNEL", dilation * size
    elif isinstance(op, tosa.TransposeConv2D):
        yield from zip(("KH", "KW"), ["KERNEL"] * 2, op.kernel)
        yield "pad", "KERNEL", max(op.out_pad)
        yield "stride", "STRIDE", max(op.stride)
    elif isinstance(op, tosa.Fourier):
        yield from zip("HW", ["KERNEL"] * 2, op.real.type.shape[1:])
    elif isinstance(op, tosa.Resize):
        for y, (n, d, _, _) in zip("yx", op.axes):
            yield f"scale_{y}_n/scale_{y}_d", "SCALE", n // d
