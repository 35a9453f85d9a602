"""Which element types the specification gives each op, and what a device needs for them."""

from __future__ import annotations

from pyopt.dialects import tosa
from pyopt.hints import Sequence
from pyopt.ir import Operation, Type

_NAMES = {
    "f8E4M3FN": "fp8e4m3",
    "f8E5M2": "fp8e5m2",
    "f6E2M3FN": "fp6e2m3",
    "f6E3M2FN": "fp6e3m2",
    "f4E2M1FN": "fp4e2m1",
    "f8E8M0FNU": "fp8e8m0",
    "!tosa.mxint8": "mxint8",
}
_INTEGERS, _FLOATS, _BYTES = "i8 i16 i32", "f16 f32 bf16", "fp8e4m3 fp8e5m2"
_ANY = f"i1 {_INTEGERS} i64 {_BYTES} {_FLOATS}"
_BLOCKS = f"fp4e2m1 fp6e2m3 fp6e3m2 {_BYTES} mxint8"

# For some ops, their signatures: the element types, with those that T stands for.
_SIGNATURES = {
    "argmax": [("T i32", f"i8 i16 {_BYTES} {_FLOATS}"), ("T i64", _ANY[3:])],
    "avg_pool2d": [
        ("T T T i32 T", "i8 i16"),
        ("T T T f16 T", f"f16 {_BYTES}"),
        ("T T T f32 T", _FLOATS),
    ],
    "conv2d conv3d depthwise_conv2d transpose_conv2d": [
        ("i8 T i32 i8 T i32 i32", "i8 i4"),
        ("i16 T i48 i16 T i48 i48", "i8"),
        ("T T f16 T T f16 f16", f"f16 {_BYTES}"),
        ("T T T T T f32 T", _FLOATS),
    ],
    "matmul": [
        ("T T T T i32", "i8"),
        ("T T T T i48", "i16"),
        ("T T T T f16", f"f16 {_BYTES}"),
        ("T T T T f32", f"f16 f32 {_BYTES} bf16"),
        ("fp8e4m3 fp8e5m2 fp8e4m3 fp8e5m2 T", "f16 f32"),
        ("fp8e5m2 fp8e4m3 fp8e5m2 fp8e4m3 T", "f16 f32"),
    ],
    "matmul_t_block_scaled": [("T fp8e8m0 T fp8e8m0 f32", _BLOCKS)],
    "cast_from_block_scaled": [("T fp8e8m0 bf16", _BLOCKS), ("T fp8e8m0 f32", _BLOCKS)],
    "cast_to_block_scaled": [("f32 T fp8e8m0", _BLOCKS), ("bf16 T fp8e8m0", _BLOCKS)],
    "fft2d": [("T T T T", "f32")],
    "rfft2d": [("T T T", "f32")],
    "max_pool2d": [("T T", f"i8 i16 {_BYTES} {_FLOATS}")],
    "clamp": [("T T", f"i8 i16 {_FLOATS}")],
    "ceil cos erf exp floor log reciprocal reduce_product rsqrt sigmoid sin tanh": [
        ("T T", _FLOATS)
    ],
    "add sub maximum minimum": [("T T T", f"i32 i64 {_FLOATS}")],
    "arithmetic_right_shift bitwise_and bitwise_or bitwise_xor logical_left_shift "
    "logical_right_shift": [("T T T", f"{_INTEGERS} i64")],
    "intdiv": [("T T T", "i32 i64")],
    "logical_and logical_or logical_xor": [("T T T", "i1")],
    "logical_not reduce_all reduce_any": [("T T", "i1")],
    "mul": [("T T i32", _INTEGERS), ("T T T", f"i64 {_FLOATS}")],
    "pow": [("T T T", _FLOATS)],
    "table": [("T T T", "i8"), ("T T i32", "i16")],
    "abs reduce_sum": [("T T", f"i32 i64 {_FLOATS}")],
    "bitwise_not": [("T T", f"{_INTEGERS} i64")],
    "clz": [("T T", "i32 i64")],
    "negate": [("T T T T", f"{_INTEGERS} i64 {_FLOATS}")],
    "select": [("T T T", f"i1 {_INTEGERS} i64 {_FLOATS}")],
    "equal greater greater_equal": [("T T i1", f"i32 i64 {_FLOATS}")],
    "reduce_max reduce_min": [("T T", f"{_INTEGERS} i64 {_FLOATS}")],
    "concat reshape reverse slice tile transpose": [("T T", _ANY)],
    "pad": [("T T T", _ANY)],
    "gather": [("T i32 T", f"{_INTEGERS} {_BYTES} {_FLOATS}"), ("T i64 T", _ANY[3:])],
    "scatter": [("T i32 T T", f"{_INTEGERS} {_BYTES} {_FLOATS}"), ("T i64 T T", _ANY[3:])],
    "resize": [("i8 T", "i32 i8"), ("i16 T", "i48 i16"), ("T T", _FLOATS)],
    "cast": [
        ("i1 T", _INTEGERS),
        ("i8 T", f"i1 i16 i32 {_FLOATS}"),
        ("i16 T", f"i1 i8 i32 {_FLOATS}"),
        ("i32 T", f"i1 i8 i16 i64 {_FLOATS}"),
        ("f16 T", f"{_INTEGERS} f32 {_BYTES}"),
        ("f32 T", f"{_INTEGERS} f16 bf16 {_BYTES}"),
        ("bf16 T", f"{_INTEGERS} f32 {_BYTES}"),
        ("i64 T", "i32"),
        ("fp8e4m3 T", _FLOATS),
        ("fp8e5m2 T", _FLOATS),
    ],
    "rescale": [(f"{wide} {wide} T T", _INTEGERS) for wide in ("i8", "i16", "i32", "i48")],
    "const": [("T", f"{_ANY} i4 i48 fp8e8m0 {_BLOCKS}")],
    "identity": [("T T", f"{_ANY} i4 i48")],
    "variable variable_read variable_write": [("T", "i8 f16 f32")],
    "dim": [("T", f"{_ANY} fp8e8m0 {_BLOCKS}")],
}
_BY_NAME = {name: rows for names, rows in _SIGNATURES.items() for name in names.split()}

_NEED_INT16 = (
    tosa.ArgMax,
    tosa.Clamp,
    tosa.Concat,
    tosa.MatMul,
    tosa.Pooling,
    tosa.Resize,
    tosa.Table,
)
_IN_BOTH_PROFILES = (
    tosa.Add,
    tosa.Const,
    tosa.Identity,
    tosa.IntDiv,
    tosa.LogicalLeftShift,
    tosa.LogicalRightShift,
    tosa.Sub,
)
_EXTENSIONS = {"i4": "int4", "i48": "int16", "i64": "int64"}
_EXTENSIONS |= dict.fromkeys(("fp4e2m1", "fp6e2m3", "fp6e3m2", "fp8e8m0", "mxint8"), "mxfp")
_EXTENSIONS |= {name: name for name in ("bf16", "fp8e4m3", "fp8e5m2")}
# The profile that an extension adds to, where it is only one.
_EXTENDED = dict.fromkeys(("int16", "int4", "doubleround", "inexactround"), "pro_int")
_EXTENDED |= dict.fromkeys(("bf16", "fp8e4m3", "fp8e5m2", "fft", "mxfp"), "pro_fp")
_BOTH = "pro_fp", "pro_int"
NEW_EXTENSIONS = "mxfp", "int64", "shape"


def _signature(op: Operation) -> list[str]:
    types: Sequence[Type] = op.operand_types + op.types
    match op:
        case tosa.Variable():
            types = [op.element]
        case tosa.Weighted() | tosa.AvgPool2D():
            types = [*op.operand_types, op.acc_type, op.type]
        case tosa.Select():
            types = types[1:]
        case tosa.Mul():
            types = [*types[:2], op.type]
        case tosa.Concat():
            types = [types[0], op.type]
        case tosa.Rescale():
            types = [types[0], op.input_zp.type, op.output_zp.type, op.type]
    texts = [str(type.element_type) for type in types if not isinstance(type, tosa.ShapeType)]
    return [_NAMES.get(text, text.removeprefix("u")) for text in texts]


def _signatures(op: Operation) -> list[list[str]]:
    """Those of the profiles come before those of the extensions."""
    rows = _BY_NAME.get(op.name[5:], ())
    found = [form.replace("T", t).split() for form, types in rows for t in types.split()]
    return sorted(found, key=lambda types: bool(_extensions(op, types)))


def _extensions(op: Operation, types: Sequence[str]) -> list[str]:
    found = {_EXTENSIONS[type] for type in types if type in _EXTENSIONS}
    if "fp8e8m0" in types:
        found -= {"fp8e4m3", "fp8e5m2"}
    if types[0] == "i16" and isinstance(op, _NEED_INT16) and "i64" not in types:
        found.add("int16")
    for kind, name in (
        (tosa.Fourier, "fft"),
        (tosa.Variable | tosa.VariableAccess, "variable"),
        (tosa.Dim, "shape"),
    ):
        if isinstance(op, kind):
            found.add(name)
    return sorted(found, key=lambda name: tosa.EXTENSIONS.cases[name])


def _profiles(op: Operation, types: Sequence[str]) -> Sequence[str]:
    """Any of these will do."""
    if any(type[0] == "f" for type in types):
        return ["pro_fp"]
    is_shared = set(types) == {"i1"} or (isinstance(op, tosa.Mul) and types[0] == "i32")
    return _BOTH if is_shared or isinstance(op, _IN_BOTH_PROFILES) else ["pro_int"]


def check_types(op: Operation) -> None:
    allowed, types = _signatures(op), _signature(op)
    if allowed and types not in allowed:
        nearest = max(allowed, key=lambda other: sum(a == b for a, b in zip(types, other)))
        raise op.error(
            "illegal: operation operand/result data types did not align with any profile or "
            f"extension, got ({','.join(types)}), did you mean ({','.join(nearest)})? Otherwise, "
            f"please refer to the 'supported data types' for '{op.name}' in the specification."
        )


def check_target(op: Operation, target: tosa.TargetEnv) -> None:
    """Checks that the device has what `op` needs."""

    def require(names: Sequence[str], quantifier: str, purpose: str = "") -> None:
        has = [name in (*target.profiles, *target.extensions) for name in names]
        if not (all(has) if quantifier == "all" else any(has)):
            prefix = f"{quantifier} of " if len(names) > 1 and not purpose else ""
            raise op.error(
                f"illegal: requires {prefix}[{', '.join(sorted(names))}] {purpose}but not enabled "
                "in target\n"
            )

    if isinstance(op, tosa.ControlFlow):
        require(["controlflow"], "all")
    elif isinstance(op, (tosa.SizeBySize, tosa.ConcatShape, tosa.SliceShape)):
        require(["shape"], "all")
    types = _signature(op)
    if types not in _signatures(op):
        return
    extensions = _extensions(op, types)
    if not extensions or "variable" in extensions:
        require(_profiles(op, types), "any")
    require(extensions, "all")
    for extension in extensions:
        require([_EXTENDED[extension]] if extension in _EXTENDED else _BOTH, "any", "to work with ")
    is_new_product = isinstance(op, tosa.MatMul) and types[0].startswith("fp8")
    is_new_product = is_new_product and (types[0] != types[1] or types[-1] == "f32")
    if target.version == "1.0" and is_new_product:
        raise op.error(
            "illegal: the target specification version (1.0) is not backwards compatible with the "
            "op compliance specification version (1.1)\n"
        )
