"""What a binary declares before its functions, by id."""

from __future__ import annotations

from pyopt.define.enums import Enum
from pyopt.dialects import spirv
from pyopt.dialects.spirv import enums
from pyopt.dialects.spirv.binary import words
from pyopt.hints import Any
from pyopt.ir import (
    BF16,
    F16,
    F32,
    F64,
    I1,
    I32,
    NONE,
    UNIT,
    ArrayAttr,
    Attribute,
    CompileError,
    DenseElementsAttr,
    Float,
    FloatAttr,
    FloatType,
    FunctionType,
    IntegerAttr,
    IntegerType,
    Location,
    StringAttr,
    Type,
    VectorType,
    bool_attr,
    signed,
)

_DEBUGGING = (2, 3, 4, 6, 7, 8, 317, 330)  # sources, lines and the names of members
_ATTRIBUTE_NAMES = {number: name for name, number in words.DECORATIONS.items()}


def case_of(enum: Enum, number: int) -> Any:
    case = enum.decode(number)
    if case is None:
        raise ValueError
    return case


class Tables:
    def __init__(self, location: Location) -> None:
        self.location = location
        self.capabilities: list[str] = []
        self.extensions: list[str] = []
        self.models: list[str] = []
        self.entry_points: list[list[int]] = []
        self.modes: list[list[int]] = []
        self.sets: dict[int, str] = {}
        self.types: dict[int, Any] = {}
        self.constants: dict[int, tuple[Any, Type]] = {}  # no value, if it is undefined
        self.globals: dict[int, Type] = {}
        self._names: dict[int, str] = {}
        self._decorations: dict[int, dict[int, list[int]]] = {}
        self._offsets: dict[int, dict[int, int]] = {}

    def symbol(self, id: int, kind: str) -> str:
        return self._names.get(id) or f"spirv_{kind}_{id}"

    def attrs(self, id: int) -> dict[str, Attribute]:
        found: dict[str, Attribute] = {}
        for number, operands in self._decorations.get(id, {}).items():
            name = _ATTRIBUTE_NAMES[number]
            if name == "built_in":
                found[name] = StringAttr(case_of(enums.BUILT_IN, operands[0]))
            elif name == "fp_rounding_mode":
                mode = case_of(enums.ROUNDING_MODE, operands[0])
                found[name] = enums.rounding_mode.to_attribute(mode)
            elif name == "linkage_attributes":
                text, (kind,) = words.read_string(operands)
                found[name] = spirv.LinkageAttr(text, case_of(enums.LINKAGE_TYPE, kind))
            else:
                found[name] = IntegerAttr(signed(operands[0], 32), I32) if operands else UNIT
        return found

    def declare(self, opcode: int, operands: list[int]) -> bool:
        """Takes in an instruction, if it is a declaration."""
        first, rest = operands[0] if operands else 0, operands[1:]
        if opcode == words.CAPABILITY:
            self.capabilities.append(case_of(enums.CAPABILITY, first))
        elif opcode == words.EXTENSION:
            self.extensions.append(str(enums.EXTENSION.checked(words.read_string(operands)[0])))
        elif opcode in (words.IMPORT, words.NAME):
            (self.sets if opcode == words.IMPORT else self._names)[first] = words.read_string(rest)[
                0
            ]
        elif opcode == words.MEMORY_MODEL:
            self.models = [
                case_of(enums.ADDRESSING_MODEL, first),
                case_of(enums.MEMORY_MODEL, rest[0]),
            ]
        elif opcode == words.ENTRY_POINT:
            self.entry_points.append(operands)
        elif opcode == words.EXECUTION_MODE:
            self.modes.append(operands)
        elif opcode == words.DECORATE:
            if rest[0] not in (*_ATTRIBUTE_NAMES, words.BLOCK, words.ARRAY_STRIDE):
                raise CompileError(self.location, f"unhandled Decoration : {rest[0]}")
            self._decorations.setdefault(first, {})[rest[0]] = rest[1:]
        elif opcode == words.DECORATE_MEMBER:
            if rest[1] != words.OFFSET:
                raise CompileError(self.location, f"unhandled Decoration of a member : {rest[1]}")
            self._offsets.setdefault(first, {})[rest[0]] = rest[2]
        elif words.VOID <= opcode <= words.FUNCTION_TYPE or opcode == words.MATRIX:
            self.types[first] = self._type(opcode, first, rest)
        elif opcode in (words.TRUE, words.FALSE, words.CONSTANT, words.COMPOSITE, words.NULL, 1):
            self.constants[rest[0]] = (
                self.constant(opcode, self.types[first], rest[1:]),
                self.types[first],
            )
        else:
            return opcode in _DEBUGGING
        return True

    def _type(self, opcode: int, id: int, operands: list[int]) -> Type:
        decorations = self._decorations.get(id, {})
        stride = decorations.get(words.ARRAY_STRIDE, [0])[0]
        match opcode, operands:
            case words.VOID, []:
                return NONE
            case words.BOOL, []:
                return I1
            case words.INT, [8 | 16 | 32 | 64 as width, is_signed]:
                return IntegerType(width, "s" if is_signed else "")
            case words.FLOAT, [width, *encoding]:
                return BF16 if encoding == [0] else {16: F16, 32: F32, 64: F64}[width]
            case words.VECTOR, [element, 2 | 3 | 4 | 8 | 16 as count]:
                return VectorType([count], self.types[element])
            case words.ARRAY, [element, length]:
                return spirv.ArrayType(self.types[element], stride, self.constants[length][0].value)
            case words.RUNTIME_ARRAY, [element]:
                return spirv.RuntimeArrayType(self.types[element], stride)
            case words.STRUCT, members:
                offsets = [
                    self._offsets[id][at] for at in range(len(members)) if id in self._offsets
                ]
                return spirv.StructType(
                    [self.types[m] for m in members], offsets, words.BLOCK in decorations
                )
            case words.MATRIX, [element, *ids]:
                scope, rows, columns, use = [self.constants[id][0].value for id in ids]
                held = case_of(enums.SCOPE, scope), case_of(enums.MATRIX_USE, use)
                return spirv.MatrixType(rows, columns, self.types[element], *held)
            case words.POINTER, [storage, pointee]:
                return spirv.PointerType(self.types[pointee], case_of(enums.STORAGE_CLASS, storage))
            case words.FUNCTION_TYPE, [result, *inputs]:
                results = [] if self.types[result] is NONE else [self.types[result]]
                return FunctionType([self.types[input] for input in inputs], results)
        raise CompileError(self.location, f"unhandled type instruction {opcode}")

    def constant(self, opcode: int, type: Type, operands: list[int]) -> Attribute | None:
        if opcode == spirv.Undef.opcode:
            return None
        if opcode == words.COMPOSITE:
            members = [self.constants[id][0] for id in operands]
            if isinstance(type, VectorType):
                return DenseElementsAttr.from_values(type, [member.scalar for member in members])
            if None in members:
                raise ValueError
            return ArrayAttr(members)
        if type is I1:
            return bool_attr(opcode == words.TRUE)
        scalar, bits = type.element_type, int.from_bytes(words.join(operands), "little")
        if not spirv.is_scalar(scalar):
            raise ValueError
        number: Any = signed(bits, scalar.width)
        number = Float(scalar.format, bits) if isinstance(scalar, FloatType) else number
        if isinstance(type, VectorType):
            return DenseElementsAttr.splat(type, number)
        return FloatAttr(number, type) if isinstance(number, Float) else IntegerAttr(number, type)
