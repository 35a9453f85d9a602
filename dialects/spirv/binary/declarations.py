"""The part of a binary that comes before its functions. Ids are given out in MLIR's order."""

from __future__ import annotations

from pyopt.dialects import spirv
from pyopt.dialects.spirv import enums
from pyopt.dialects.spirv.binary import words
from pyopt.hints import Any, Sequence
from pyopt.ir import (
    BF16,
    I1,
    I32,
    NONE,
    ArrayAttr,
    Attribute,
    DenseElementsAttr,
    Float,
    FunctionType,
    IntegerAttr,
    IntegerType,
    Operation,
    StringAttr,
    Type,
    VectorType,
    unsigned,
)
from pyopt.ir.types import is_unsigned


class Declarations:
    """Each section is a list of instructions, and each of those an opcode and its operands."""

    def __init__(self) -> None:
        self.ids: dict[object, int] = {}
        self.bound = 1
        self.imports: list[list[Any]] = []
        self.names: list[list[Any]] = []
        self.decorations: list[list[Any]] = []
        self.definitions: list[list[Any]] = []
        self._blocks: set[int] = set()

    def fresh(self) -> int:
        self.bound += 1
        return self.bound - 1

    def id_of(self, key: object) -> int:
        if key not in self.ids:
            self.ids[key] = self.fresh()
        return self.ids[key]

    def instruction_set(self, name: str) -> int:
        if ("set", name) not in self.ids:
            self.imports.append([words.IMPORT, self.id_of(("set", name)), *words.string(name)])
        return self.ids["set", name]

    def decorate(self, id: int, op: Operation) -> None:
        for name, value in sorted(op.attrs.items()):
            if name in words.DECORATIONS:
                operands = _decoration_operands(op, value)
                self.decorations.append([words.DECORATE, id, words.DECORATIONS[name], *operands])

    def type(self, type: Type) -> int:
        if is_unsigned(type):
            type = IntegerType(type.width)  # SPIR-V has no signless integers
        if type not in self.ids:
            opcode, *operands = self._describe(type, self.id_of(type))
            self.definitions.append([opcode, self.ids[type], *operands])
        return self.ids[type]

    def _describe(self, type: Type, id: int) -> list[int]:
        if type is NONE or type is I1:
            return [words.VOID if type is NONE else words.BOOL]
        if isinstance(type, IntegerType):
            return [words.INT, type.width, bool(type.signedness)]
        if isinstance(type, VectorType):
            return [words.VECTOR, self.type(type.element_type), type.num_elements]
        if isinstance(type, FunctionType):
            return [words.FUNCTION_TYPE, *map(self.type, [*(type.results or [NONE]), *type.inputs])]
        if isinstance(type, spirv.PointerType):
            pointee = self.type(type.pointee)
            if isinstance(type.pointee, spirv.StructType) and type.storage in spirv.LAID_OUT:
                self._mark_as_block(pointee)
            return [words.POINTER, enums.STORAGE_CLASS.encode(type.storage), pointee]
        if isinstance(type, spirv.StructType):
            members = []
            for index, member in enumerate(type.members):
                members.append(self.type(member))
                for offset in type.offsets[index : index + 1]:
                    self.decorations.append(
                        [words.DECORATE_MEMBER, id, index, words.OFFSET, offset]
                    )
            if type.is_block:
                self._mark_as_block(id)
            return [words.STRUCT, *members]
        if isinstance(type, spirv.MatrixType):
            element, scope = self.type(type.element), enums.SCOPE.encode(type.scope)
            numbers = scope, type.rows, type.columns, enums.MATRIX_USE.encode(type.use)
            return [words.MATRIX, element, *[self.scalar(number, I32) for number in numbers]]
        if isinstance(type, spirv.BaseArrayType):
            described = [words.RUNTIME_ARRAY, self.type(type.element)]
            if isinstance(type, spirv.ArrayType):
                described = [words.ARRAY, described[1], self.scalar(type.length, I32)]
            if type.stride:
                self.decorations.append([words.DECORATE, id, words.ARRAY_STRIDE, type.stride])
            return described
        return [words.FLOAT, type.width, *([0] if type is BF16 else [])]

    def _mark_as_block(self, id: int) -> None:
        if id not in self._blocks:
            self._blocks.add(id)
            self.decorations.append([words.DECORATE, id, words.BLOCK])

    def scalar(self, number: Any, type: Type) -> int:
        opcode, *bits = scalar_words(number, type)
        key = (type, opcode, *bits)
        if key not in self.ids:
            self.definitions.append([opcode, self.type(type), self.id_of(key), *bits])
        return self.ids[key]

    def constant(self, value: Attribute, type: Type) -> int:
        if not isinstance(value, ArrayAttr | DenseElementsAttr):
            return self.scalar(value.scalar, type)
        if (value, type) not in self.ids:
            if isinstance(value, ArrayAttr):
                head = [self.type(type), self.fresh()]
                members = [self.constant(item, spirv.member_type(type, 0)) for item in value.items]
                self.definitions.append([words.COMPOSITE, *head, *members])
                self.ids[value, type] = head[1]
            else:
                self.ids[value, type] = self._elements(value.values(), type)
        return self.ids[value, type]

    def _elements(self, numbers: Sequence[Any], type: Type) -> int:
        count = spirv.member_count(type)
        if count is None:
            return self.scalar(numbers[0], type)
        head, size = [self.type(type), self.fresh()], len(numbers) // count
        parts = [numbers[at : at + size] for at in range(0, len(numbers), size)]
        members = [self._elements(part, spirv.member_type(type, 0)) for part in parts]
        self.definitions.append([words.COMPOSITE, *head, *members])
        return head[1]


def scalar_words(number: Any, type: Type) -> list[int]:
    """The opcode of a constant, and its value."""
    bits = number.bits if isinstance(number, Float) else unsigned(number, type.width)
    if type is I1:
        return [words.TRUE if bits else words.FALSE]
    low = number if isinstance(type, IntegerType) and type.signedness == "s" else bits
    return [words.CONSTANT, low, *[bits >> 32][: type.width // 64]]


def _decoration_operands(op: Operation, value: Attribute) -> list[int]:
    if isinstance(value, IntegerAttr):
        return [value.value]
    if isinstance(value, StringAttr):
        if value.value not in enums.BUILT_IN.cases:
            raise op.plain_error(f"invalid BuiltIn decoration attribute {value.value}")
        return [enums.BUILT_IN.encode(value.value)]
    if isinstance(value, spirv.LinkageAttr):
        return [*words.string(value.linkage_name), enums.LINKAGE_TYPE.encode(value.linkage_type)]
    if enums.rounding_mode.accepts(value):
        return [enums.ROUNDING_MODE.encode(enums.rounding_mode.to_value(value))]
    return []
