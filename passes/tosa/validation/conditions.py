"""The specification's conditions that the verifiers leave out."""

from __future__ import annotations

from pyopt.dialects import tosa
from pyopt.dialects.tosa.checks import integers, listed
from pyopt.hints import Any, Callable, Iterator, Sequence
from pyopt.ir import I8, I32, Operation, OpTable

_problems: OpTable[Callable[[Any], Iterator[str]]] = OpTable()


def check_conditions(op: Operation) -> None:
    find = _problems.get(op)
    for problem in find(op) if find else ():
        raise op.error(problem)


def check_constants(op: Operation) -> None:
    """For a device without the extension "dynamic"."""
    positions: Sequence[int] = ()
    if isinstance(op, (tosa.Mul, tosa.Pad, tosa.Table)):
        positions = [len(op.uses) - 1]
    elif isinstance(op, (tosa.Weighted, tosa.MatMul, tosa.AvgPool2D, tosa.Negate, tosa.SliceShape)):
        positions = range(len(op.uses))[-2:]
    elif isinstance(op, tosa.Rescale):
        positions = range(1, 5)
    for position in positions:
        if op.operands[position].constant is None:
            raise op.error(
                "expected compile time resolvable constant, but got variable value for operand "
                f"#{position}"
            )


def check_rounding(op: Operation, extensions: Sequence[str]) -> None:
    if isinstance(op, tosa.Rescale) and op.rounding_mode != "SINGLE_ROUND":
        extension = op.rounding_mode.lower().replace("_", "")
        if extension not in extensions:
            raise op.error(
                f"failed attribute check: rounding_mode = {op.rounding_mode} requires extension "
                f"[{extension}]"
            )


@_problems.on(tosa.Resize)
def _resize_problems(op: tosa.Resize) -> Iterator[str]:
    if not (op.input.type.has_rank and op.type.has_rank):
        yield "expect ranked input/output tensor"
    sizes = op.type.shape[1:3] + op.input.type.shape[1:3]
    if min(sizes) > 0 and max(sizes) >= 16384:
        yield (
            "expect input/output height/width dims to be < 16384, got [OH, OW, IH, IW] = "
            + listed(sizes)
        )
    if not op.axes:
        return
    (yn, yd, *_), (xn, xd, *_) = op.axes
    if max(yn, xn) > 1 << 11:
        yield (
            f"expect all scale numerator values to be <= (1 << 11), got scale_y_n={yn}, "
            f"scale_x_n={xn}"
        )
    if yd >= 16 * yn or xd >= 16 * xn:
        yield f"expect a downscale ratio larger than 1/16, got y={yn}/{yd}, x={xn}/{xd}"
    for name, field, low, high in (("offset", 2, -1, 16), ("border", 3, -16, 1)):
        for y, axis in zip("YX", op.axes):
            if not low * axis[0] <= axis[field] < high * axis[0]:
                yield (
                    f"expect {name}{y} / scale{y}Numerator to be in range [{low}, {high}), got "
                    f"{axis[field]}/{axis[0]}"
                )
    op.verify_sizes(may_broadcast=False)


@_problems.on(tosa.Mul)
def _shift_problems(op: tosa.Mul) -> Iterator[str]:
    shift = op.shift.const
    if isinstance(shift, int) and op.lhs.type.element_type is I32 and not 0 <= shift <= 63:
        yield f"requires 0 <= shift && shift <= 63, but got: {shift}"
    if shift and op.lhs.type.element_type is not I32:
        yield f"requires shift = 0 for all input data types that are not int32_t, but got: {shift}"


@_problems.on(tosa.Table)
def _table_problems(op: tosa.Table) -> Iterator[str]:
    due, table = 256 if op.input.type.element_type is I8 else 513, op.table.type
    if table.has_static_shape and table.num_elements != due:
        yield f"requires table size of {due}, got {table.num_elements}"


@_problems.on(tosa.Rescale)
def _rescale_problems(op: tosa.Rescale) -> Iterator[str]:
    source, target = op.input.type.element_type.width, op.type.element_type.width
    if op.scale32 and source == 48:
        yield "scale32 is not allowed with 48-bit input."
    if not op.scale32 and op.rounding_mode == "DOUBLE_ROUND":
        yield "DOUBLE_ROUND is only allowed with scale32=true."
    if op.input_unsigned and op.output_unsigned:
        yield "input and output cannot be both unsigned."
    if op.input_unsigned and target == 32:
        yield "i32 output type is not allowed with unsigned input."
    if op.output_unsigned and source >= 32:
        yield f"i{source} input type is not allowed with unsigned output."
    if op.input_unsigned and source >= 32:
        yield f"i{source} input type cannot be unsigned."
    if op.output_unsigned and target == 32:
        yield "i32 output type cannot be unsigned."


@_problems.on(tosa.Pad)
def _padding_problems(op: tosa.Pad) -> Iterator[str]:
    for amount in integers(op.padding) or ():
        if amount < 0:
            yield f"padding value must all be non-negative, got {amount}"


@_problems.on(tosa.ControlFlow)
def _capture_problems(op: tosa.ControlFlow) -> Iterator[str]:
    for name, region in zip(
        ("then", "else") if isinstance(op, tosa.If) else ("cond", "body"), op.regions
    ):
        if region.captured_values():
            yield (
                f"is not conformant to the TOSA specification. It requires the '{name}' region is "
                "isolated from above.\n"
            )


@_problems.on(tosa.Scatter)
def _duplicate_problems(op: tosa.Scatter) -> Iterator[str]:
    places = integers(op.indices) or []
    pairs = {(index // op.indices.type.shape[1], place) for index, place in enumerate(places)}
    if len(pairs) < len(places):
        yield "indices values contain duplicates"
