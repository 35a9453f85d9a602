"""Folds instructions whose operands are all constants, as LLVM's IR builder does.

Each function returns None where LLVM would emit the instruction.
"""

from __future__ import annotations

import operator

from pyopt.hints import Any, Callable, Sequence
from pyopt.ir import Float, signed, unsigned
from pyopt.ir.floats import FORMATS
from pyopt.ir.integers import MAX_CONSTANT_BITS, quotient
from pyopt.llvmir.constants import (
    POISON,
    UNDEF,
    Constant,
    address,
    aggregate,
    filled,
    from_bits,
    opaque,
    scalar,
    undefined,
    zero,
)
from pyopt.llvmir.layout import DataLayout
from pyopt.llvmir.types import (
    FLOAT,
    I1,
    INTEGER,
    OTHER,
    POINTER,
    STRUCT,
    VECTOR,
    IRType,
    integer_type,
)

# By opcode: the function, and whether it takes its operands as unsigned.
_ARITHMETIC: dict[str, tuple[Callable[[Any, Any], Any], bool]] = {
    "add": (operator.add, False),
    "sub": (operator.sub, False),
    "mul": (operator.mul, False),
    "and": (operator.and_, False),
    "or": (operator.or_, False),
    "xor": (operator.xor, False),
    "udiv": (operator.floordiv, True),
    "urem": (operator.mod, True),
    "sdiv": (quotient, False),
    "srem": (lambda a, b: a - b * quotient(a, b), False),
    "shl": (operator.lshift, True),
    "lshr": (operator.rshift, True),
    "ashr": (operator.rshift, False),
    "fadd": (operator.add, False),
    "fsub": (operator.sub, False),
    "fmul": (operator.mul, False),
    "fdiv": (operator.truediv, False),
    "frem": (Float.fmod, False),
}
_DIVISIONS = ("udiv", "urem", "sdiv", "srem")
_SHIFTS = ("shl", "lshr", "ashr")
_RIGHT_IDENTITIES = dict.fromkeys(("add", "sub", "or", "xor", *_SHIFTS), 0)
_RIGHT_IDENTITIES |= {"mul": 1, "udiv": 1, "sdiv": 1, "and": -1}
# The orders (less, equal, greater) in which a predicate holds.
_RELATIONS = {"eq": (0,), "ne": (-1, 1), "lt": (-1,), "le": (-1, 0), "gt": (1,), "ge": (0, 1)}
_RELATIONS |= {"rd": (-1, 0, 1), "no": ()}


def _is_too_wide(type: IRType) -> bool:
    return type.kind == INTEGER and type.width > MAX_CONSTANT_BITS


def _lanewise(
    type: IRType, fold: Callable[..., Constant | None], *operands: Constant
) -> Constant | None:
    """Applies `fold(scalar type, *scalars)` to scalars, or to each lane of vectors."""
    if type.kind != VECTOR:
        return fold(type, *operands)
    is_splat = all(operand.is_splat for operand in operands)
    readers = [operand.element for operand in operands if operand.element is not None]
    if len(readers) != len(operands) or (type.is_scalable and not is_splat):
        return None
    lanes: list[Constant] = []
    for index in range(1 if is_splat else type.count):
        lane = fold(type.parts[0], *[read(index) for read in readers])
        if lane is None:
            return None
        lanes.append(lane)
    return filled(type, lanes[0]) if is_splat else aggregate(type, lanes)


def fold_binary(opcode: str, left: Constant, right: Constant) -> Constant | None:
    return _lanewise(left.type, lambda type, a, b: _binary(opcode, type, a, b), left, right)


def _binary(opcode: str, type: IRType, left: Constant, right: Constant) -> Constant | None:
    if _is_too_wide(type):
        return None
    function, is_unsigned = _ARITHMETIC[opcode]
    a, b = left.number, right.number
    if isinstance(b, int):
        if opcode in _RIGHT_IDENTITIES and b == signed(_RIGHT_IDENTITIES[opcode], type.width):
            return left
        if (opcode in _DIVISIONS and not b) or (opcode in _SHIFTS and not 0 <= b < type.width):
            return undefined(type)
    if left.is_undefined or right.is_undefined:
        return _binary_of_undefined(opcode, type, left, right)
    if isinstance(a, int) and isinstance(b, int):
        if opcode in ("sdiv", "srem") and b == -1 and a == -(1 << type.width - 1):
            return undefined(type)
        if is_unsigned:
            a, b = unsigned(a, type.width), unsigned(b, type.width)
    if a is not None and b is not None:
        return scalar(type, function(a, b))
    if opcode in ("add", "mul", "and", "or", "xor") and a is not None:
        return _binary(opcode, type, right, left)
    if b == 0 and opcode in ("mul", "and"):
        return right
    if opcode in ("add", "sub", "xor"):
        return opaque(type, f"{opcode} ({left.typed}, {right.typed})")
    return None


def _binary_of_undefined(opcode: str, type: IRType, left: Constant, right: Constant) -> Constant:
    if POISON in (left, right) or (right == UNDEF and opcode in (*_DIVISIONS, *_SHIFTS)):
        return undefined(type)
    if left == right:
        return zero(type) if opcode == "xor" else left
    if type.kind == FLOAT:
        return scalar(type, FORMATS[type.mangled].nan())
    is_odd = any(isinstance(side.number, int) and side.number & 1 for side in (left, right))
    if opcode in ("add", "sub", "xor") or (opcode == "mul" and is_odd):
        return undefined(type, UNDEF)
    return scalar(type, -1 if opcode == "or" else 0)


def fold_negation(operand: Constant) -> Constant | None:
    def negate(type: IRType, lane: Constant) -> Constant | None:
        if isinstance(lane.number, Float):
            return scalar(type, -lane.number)
        return lane if lane.is_undefined else None

    return _lanewise(operand.type, negate, operand)


def fold_comparison(
    predicate: str, left: Constant, right: Constant, type: IRType
) -> Constant | None:
    if predicate in ("true", "false"):
        return filled(type, scalar(I1, predicate == "true"))
    return _lanewise(type, lambda _, a, b: _comparison(predicate, a, b), left, right)


def _comparison(predicate: str, left: Constant, right: Constant) -> Constant | None:
    a, b, holds = left.number, right.number, _RELATIONS[predicate[-2:]]
    order: int | None
    if POISON in (left, right):
        return undefined(I1)
    if UNDEF in (left, right):
        if left.type.kind != FLOAT and (left == right or predicate in ("eq", "ne")):
            return undefined(I1, UNDEF)
        order = None if left.type.kind == FLOAT else 0
    elif isinstance(a, Float) and isinstance(b, Float):
        order = a.compare(b)
    elif isinstance(a, int) and isinstance(b, int):
        order = (a > b) - (a < b)
        order = -order if predicate[0] == "u" and (a < 0) != (b < 0) else order
    elif left == right and left.type.kind != FLOAT:  # which may be NaN
        order = 0
    elif (predicate in ("eq", "ne") and left.is_unique and right.is_unique) or (
        predicate[0] != "s" and right.is_zero and not left.may_be_null
    ):
        order = 1
    elif predicate[0] != "s" and left.is_zero and not right.may_be_null:
        order = -1
    else:
        return None
    return scalar(I1, predicate[0] == "u" if order is None else order in holds)


def fold_select(condition: Constant, chosen: Constant, other: Constant) -> Constant | None:
    def select(type: IRType, test: Constant, a: Constant, b: Constant) -> Constant | None:
        if test == POISON:
            return undefined(type)
        if test == UNDEF:
            return a if a.is_undefined else b
        if test.number is None:
            return a if a == b else None
        return a if test.number else b

    if condition.type.kind != VECTOR:
        return select(chosen.type, condition, chosen, other)
    return _lanewise(chosen.type, select, condition, chosen, other)


def fold_cast(opcode: str, operand: Constant, type: IRType, layout: DataLayout) -> Constant | None:
    if operand == UNDEF and opcode in ("zext", "sext", "uitofp", "sitofp"):
        return zero(type)
    if operand.is_undefined:
        return undefined(type, operand)
    if operand.is_zero and opcode != "addrspacecast":
        return zero(type)
    if type.scalar.kind == OTHER:
        return None
    if opcode == "bitcast":
        return _bitcast(operand, type, layout)
    return _lanewise(type, lambda lane, a: _cast(opcode, a, lane, layout), operand)


def _cast(opcode: str, operand: Constant, type: IRType, layout: DataLayout) -> Constant | None:
    number = operand.number
    if _is_too_wide(type):
        return None
    if operand.is_undefined:
        return fold_cast(opcode, operand, type, layout)
    if isinstance(number, Float):
        if type.kind == FLOAT:
            return scalar(type, number.convert(FORMATS[type.mangled])[0])
        integer = number.to_int(type.width, opcode == "fptosi")
        return undefined(type) if integer is None else scalar(type, integer)
    if number is not None and opcode != "addrspacecast":
        if type.kind == POINTER:
            return address(type, operand, layout.bits(type))
        if opcode not in ("sext", "sitofp"):
            number = unsigned(number, layout.bits(operand.type))
        return scalar(
            type, FORMATS[type.mangled].from_int(number) if type.kind == FLOAT else number
        )
    if (
        opcode == "inttoptr"
        and operand.source is not None
        and operand.source.type.text == type.text
    ):
        return operand.source
    if opcode not in ("trunc", "ptrtoint", "ptrtoaddr", "inttoptr", "addrspacecast"):
        return None
    cast = opaque(type, f"{opcode} ({operand.typed} to {type})")
    if opcode == "ptrtoint" and type.width >= layout.bits(operand.type):
        cast.source = operand
    return cast


def _bitcast(operand: Constant, type: IRType, layout: DataLayout) -> Constant:
    lanes = operand.elements() or [operand]
    numbers = [lane.number for lane in lanes if lane.number is not None]
    if len(numbers) != len(lanes) or type.scalar.kind == POINTER or type.is_scalable:
        return opaque(type, f"bitcast ({operand.typed} to {type})")
    order = -1 if layout.is_big_endian else 1
    bits, width = 0, operand.type.scalar.width
    for index, number in enumerate(numbers[::order]):
        bits |= (
            number.bits if isinstance(number, Float) else unsigned(number, width)
        ) << index * width
    if type.kind != VECTOR:
        return from_bits(type, bits)
    width = type.scalar.width
    parts = [from_bits(type.scalar, unsigned(bits >> i * width, width)) for i in range(type.count)]
    return aggregate(type, parts[::order])


def fold_extract(container: Constant, position: Sequence[int]) -> Constant | None:
    for index in position:
        if container.element is None:
            return None
        container = container.element(index)
    return container


def fold_insert(
    container: Constant, item: Constant, position: Sequence[int], is_draft: bool = False
) -> Constant | None:
    """A draft has no text, and is good only as the container of one more insertion."""
    if not position:
        return item
    items = container.drafted or container.elements()
    changed = items and fold_insert(items[position[0]], item, position[1:])
    if not items or not changed:
        return None
    items[position[0]] = changed
    if is_draft:
        draft = opaque(container.type, "draft")
        draft.drafted = items
        return draft
    return aggregate(container.type, items)


def _lane_number(vector: Constant, index: Constant) -> int | None:
    """The lane that `index` names; -1 if it is undefined or out of range."""
    if not isinstance(index.number, int):
        return -1 if index.is_undefined else None
    lane = unsigned(index.number, index.type.width)
    return lane if lane < vector.type.count else None if vector.type.is_scalable else -1


def fold_extract_lane(vector: Constant, index: Constant) -> Constant | None:
    lane = _lane_number(vector, index)
    if lane is None:
        return None
    return undefined(vector.type.scalar) if lane < 0 else fold_extract(vector, [lane])


def fold_insert_lane(vector: Constant, item: Constant, index: Constant) -> Constant | None:
    lane = _lane_number(vector, index)
    if lane is None:
        return None
    if lane < 0 or (vector.is_zero and item.is_zero):
        return undefined(vector.type) if lane < 0 else vector
    if not vector.type.is_scalable:
        return fold_insert(vector, item, [lane])
    inserted = opaque(vector.type, f"insertelement ({vector.typed}, {item.typed}, {index.typed})")
    inserted.source = item if lane == 0 else None
    return inserted


def fold_shuffle(
    left: Constant, right: Constant, mask: Sequence[int], type: IRType
) -> Constant | None:
    if all(index < 0 for index in mask):
        return undefined(type)
    if type.is_scalable:
        first = left.source or (left.element(0) if left.element else None)
        return first and filled(type, first)
    lanes = [*(left.elements() or []), *(right.elements() or [])]
    if len(lanes) != 2 * left.type.count:
        return None
    return aggregate(type, [undefined(type.scalar, UNDEF) if i < 0 else lanes[i] for i in mask])


def fold_address(
    base: Constant, element: IRType, indices: Sequence[Constant], flags: str, layout: DataLayout
) -> Constant | None:
    """`getelementptr`, which becomes a byte offset from a global or from null."""
    if base.type.kind != POINTER or any(index.type.kind != INTEGER for index in indices):
        return None
    if base.is_undefined or all(index.is_zero or index.is_undefined for index in indices):
        return base
    offset = _byte_offset(element, indices, layout)
    if offset is None:
        operands = ", ".join([element.text, base.typed, *[index.typed for index in indices]])
        return (
            None if element.is_scalable else opaque(base.type, f"getelementptr {flags}({operands})")
        )
    if isinstance(base.number, int):
        return _moved(base.type, base.number, offset, layout)
    root, width = base.base or base, layout.offset_bits(base.type)
    no_wrap = {*flags.split(), *["nusw"] * ("inbounds" in flags)}
    if base.base is not None:
        no_wrap &= base.no_wrap
    offset = base.offset + signed(offset, width)
    if offset != signed(offset, width):
        offset, no_wrap = signed(offset, width), set()
    if not offset:
        return root
    if 0 <= offset <= root.extent:
        no_wrap |= {"inbounds", "nusw"}
    if offset >= 0 and "nusw" in no_wrap:
        no_wrap.add("nuw")
    flags = "inbounds " if "inbounds" in no_wrap else "nusw " * ("nusw" in no_wrap)
    flags += "nuw " * ("nuw" in no_wrap)
    folded = opaque(base.type, f"getelementptr {flags}(i8, {root.typed}, i{width} {offset})")
    folded.base, folded.offset, folded.no_wrap = root, offset, frozenset(no_wrap)
    return folded


def _moved(type: IRType, start: int, offset: int, layout: DataLayout) -> Constant:
    """The address `start + offset`, in which only as many bits change as an offset has."""
    width, changing = layout.bits(type), layout.offset_bits(type)
    number = start - unsigned(start, changing) + unsigned(start + offset, changing)
    return address(type, scalar(integer_type(width), number), width)


def _byte_offset(type: IRType, indices: Sequence[Constant], layout: DataLayout) -> int | None:
    offset = 0
    for depth, index in enumerate(indices):
        if not isinstance(index.number, int) or type.is_scalable:
            return None
        container, type = type, type.part(index.number) if depth else type
        is_field = depth and container.kind == STRUCT
        offset += (
            layout.offset(container, index.number) if is_field else index.number * layout.size(type)
        )
    return offset
