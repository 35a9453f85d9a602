"""The numbers of the binary form that belong to no op, and its strings."""

from __future__ import annotations

from pyopt.dialects.spirv import enums
from pyopt.hints import Sequence

MAGIC = 0x07230203
GENERATOR = 22 << 16 | 22  # the number that Khronos gave MLIR, and its version

NAME, EXTENSION, IMPORT, EXTENDED, MEMORY_MODEL = 5, 10, 11, 12, 14
ENTRY_POINT, EXECUTION_MODE, CAPABILITY = 15, 16, 17
VOID, BOOL, INT, FLOAT, VECTOR = 19, 20, 21, 22, 23
ARRAY, RUNTIME_ARRAY, STRUCT, POINTER, FUNCTION_TYPE = 28, 29, 30, 32, 33
TRUE, FALSE, CONSTANT, COMPOSITE, NULL = 41, 42, 43, 44, 46
SPEC_TRUE, SPEC_FALSE, SPEC_CONSTANT, SPEC_COMPOSITE = 48, 49, 50, 51
MATRIX = 4456
FUNCTION, PARAMETER, FUNCTION_END, VARIABLE = 54, 55, 56, 59
DECORATE, DECORATE_MEMBER = 71, 72
PHI, LOOP_MERGE, SELECTION_MERGE, LABEL, BRANCH = 245, 246, 247, 248, 249

BLOCK, ARRAY_STRIDE, OFFSET = 2, 6, 35
# By the attribute that stands for each.
DECORATIONS = {
    "relaxed_precision": 0,
    "spec_id": 1,
    "built_in": 11,
    "restrict": 19,
    "aliased": 20,
    "volatile": 21,
    "Constant": 22,  # as gpu.printf is given it
    "constant": 22,
    "coherent": 23,
    "non_writable": 24,
    "non_readable": 25,
    "location": 30,
    "binding": 33,
    "descriptor_set": 34,
    "fp_rounding_mode": 39,
    "linkage_attributes": 41,
    "no_contraction": 42,
    "no_signed_wrap": 4469,
    "no_unsigned_wrap": 4470,
}

# An instruction's operands are its op's fields, in order. These attributes are written as a
# number, or else as the id of a constant.
LITERAL_ENUMS = {
    enums.storage_class: enums.STORAGE_CLASS,
    enums.group_operation: enums.GROUP_OPERATION,
    enums.memory_access: enums.MEMORY_ACCESS,
    enums.matrix_operands: enums.MATRIX_OPERANDS,
    enums.packed_format: enums.PACKED_FORMAT,
}
CONSTANT_ENUMS = {
    enums.scope: enums.SCOPE,
    enums.memory_semantics: enums.MEMORY_SEMANTICS,
    enums.matrix_layout: enums.MATRIX_LAYOUT,
}


def split(data: bytes) -> list[int]:
    return [int.from_bytes(data[at : at + 4], "little") for at in range(0, len(data), 4)]


def join(words: Sequence[int]) -> bytes:
    return b"".join([(word & 0xFFFFFFFF).to_bytes(4, "little") for word in words])


def string(text: str) -> list[int]:
    return split(text.encode(errors="surrogateescape") + b"\0")


def read_string(words: list[int]) -> tuple[str, list[int]]:
    """The string that `words` start with, and the words after it."""
    text = join(words).partition(b"\0")[0]
    return text.decode(errors="surrogateescape"), words[len(text) // 4 + 1 :]
