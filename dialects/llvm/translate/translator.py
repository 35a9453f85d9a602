"""The state of a translation, and the table of what each op becomes."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.hints import TYPE_CHECKING, Any, Callable, Iterable, Sequence
from pyopt.ir import (
    Attribute,
    Block,
    CompileError,
    FloatType,
    IntegerType,
    Location,
    Operation,
    OpTable,
    Type,
    Value,
    VectorType,
)
from pyopt.ir.signature import Signature, signature_of, stand_in
from pyopt.llvmir import types
from pyopt.llvmir.constants import Constant
from pyopt.llvmir.emitter import LOCAL, Emitter
from pyopt.llvmir.function import BasicBlock
from pyopt.llvmir.intrinsics import Intrinsic
from pyopt.llvmir.layout import DataLayout
from pyopt.llvmir.metadata import Node
from pyopt.llvmir.module import Module
from pyopt.llvmir.text import quoted
from pyopt.llvmir.types import IRType
from pyopt.pipeline.registry import registered_passes

if TYPE_CHECKING:
    from pyopt.dialects.llvm.translate.debug_info import DebugInfo

translations: OpTable[Callable[[Any, Translator], str | None]] = OpTable("translate")
"""`(op, translator)` gives the op's instruction without `%name = `, or the Constant that it folds
to, or None if there is nothing more to write."""


class UntranslatableError(Exception):
    """Something has no counterpart in LLVM IR. The op being translated gives it a location."""


class Translator:
    def __init__(self, module: Module, layout: DataLayout, sizes: DataLayout) -> None:
        self.module = module
        self.layout = layout  # for the alignment of accesses
        self.sizes = sizes  # for folding addresses
        self.symbols: dict[str, Constant] = {}
        self.intrinsics: dict[tuple[str, ...], Intrinsic] = {}
        self.functions: dict[str, llvm.Func] = {}
        self.nodes: dict[Attribute, Node] = {}
        self.debug_scope: Node | None = None  # of the current function
        self._debug_info: DebugInfo | None = None
        self.emitter = Emitter()
        self.values = self.emitter.values
        self.blocks: dict[Block, BasicBlock] = {}
        self.block = BasicBlock("")
        self._types: dict[Type, IRType] = {}
        self._alignments: dict[Type, int] = {}
        self._occurrences: dict[Signature, int] = {}

    @property
    def debug_info(self) -> DebugInfo:
        from pyopt.dialects.llvm.translate.debug_info import DebugInfo

        self._debug_info = self._debug_info or DebugInfo(self.module.metadata)
        return self._debug_info

    # Types

    def type(self, type: Type) -> IRType:
        translated = self._types.get(type)
        if translated is None:
            translated = self._types[type] = self._translate_type(type)
        return translated

    def alignment(self, type: Type) -> int:
        alignment = self._alignments.get(type)
        if alignment is None:
            alignment = self._alignments[type] = self.layout.alignment(self.type(type))
        return alignment

    def _translate_type(self, type: Type) -> IRType:
        match type:
            case IntegerType():
                return types.integer_type(type.width)
            case FloatType() if type.name in types.FLOAT_NAMES:
                return types.float_type(type.name)
            case VectorType() if type.rank == 1:
                return types.vector_type(
                    self.type(type.element_type), type.shape[0], type.is_scalable
                )
            case llvm.PointerType():
                return types.pointer_type(type.address_space)
            case llvm.ArrayType():
                return types.array_type(self.type(type.element), type.size)
            case llvm.StructType():
                return self._struct(type)
            case llvm.FunctionType():
                inputs = [self.type(input).text for input in type.inputs] + [
                    "..."
                ] * type.is_variadic
                return types.other_type(f"{self.type(type.result)} ({', '.join(inputs)})")
            case llvm.TargetExtType():
                parts = [*map(self.type, type.type_parameters), *type.integer_parameters]
                return types.other_type(
                    f"target({', '.join([quoted(type.name), *map(str, parts)])})"
                )
            case llvm.LLVMType():
                return (
                    types.METADATA
                    if type.mnemonic == "metadata"
                    else types.other_type(type.mnemonic)
                )
        raise UntranslatableError(f"LLVM IR has no type '{type}'")

    def _struct(self, type: llvm.StructType) -> IRType:
        if type.name is None:
            return types.struct_type([*map(self.type, type.fields)], type.is_packed)
        self._types[type] = types.named_struct_type(type.name, None)
        fields = [*map(self.type, type.fields)]
        if any(self._types[type] in field.nested() for field in fields):
            raise UntranslatableError(
                f"LLVM IR has no struct that contains itself, as '{type}' does"
            )
        body = None if type.is_opaque else types.struct_type(fields, type.is_packed)
        self.module.named_types.append(types.named_struct_type(type.name, body))
        return self.module.named_types[-1]

    # Values

    def typed(self, value: Value) -> str:
        return f"{self.type(value.type).text} {self.values[value]}"

    def all_typed(self, values: Iterable[Value]) -> str:
        return ", ".join([self.typed(value) for value in values])

    def constants(self, values: Sequence[Value]) -> list[Constant] | None:
        """The translations of `values`, if all are constants."""
        found = []
        for value in values:
            constant = self.values[value]
            if not isinstance(constant, Constant):
                return None
            found.append(constant)
        return found

    def edge(self, target: Block) -> str:
        """`label %target`, recording that the current block branches there."""
        block = self.blocks[target]
        block.predecessors.append(self.block)
        return f"label {block.label}"

    # Ops

    def translate_ops(self, ops: list[Operation]) -> None:
        """Appends the instructions for `ops` to the current block."""
        finish = (lambda text, op: self.located(text, op.location)) if self.debug_scope else None
        self.emitter.emit(ops, self.block.lines, self.block.definitions, self._translate, finish)

    def located(self, text: str, location: Location) -> str:
        """`text` with its place in the source, which comes before other metadata."""
        place = self.debug_scope and self.debug_info.location(location, self.debug_scope)
        if place is None:
            return text
        others = text.find(", !", text.rfind('"') + 1)
        split = len(text) if others < 0 else others
        return f"{text[:split]}, !dbg {place}{text[split:]}"

    def _translate(self, op: Operation) -> str | None:
        """Translates `op` and, on meeting its signature again, keeps the outcome for the others."""
        translation = translations.get(op)
        if translation is None:
            raise not_lowered(op)
        try:
            text = translation(op, self)
        except UntranslatableError as problem:
            raise op.plain_error(str(problem)) from None
        if text is None or op.successors or (op.uses and isinstance(text, Constant)):
            return text
        signature = signature_of(op)
        count = self._occurrences[signature] = self._occurrences.get(signature, 0) + 1
        if not op.uses:
            self.emitter.remember(signature, text)
        elif count == 2:
            twin = stand_in(op)
            self.values.update({use.value: f"{LOCAL}{use.index}{LOCAL}" for use in twin.uses})
            self.emitter.remember(signature, str(translation(twin, self)))
        return text


def not_lowered(op: Operation) -> CompileError:
    """The error for an op that has no translation, with the pass that would remove it."""
    if op.dialect_name == "llvm":
        return op.plain_error(f"unsupported or non-LLVM operation: {op.name}")
    message = f"cannot be converted to LLVM IR: '{op.name}' has not been lowered"
    for subject in (op.name, op.dialect_name):
        for flag, entry in registered_passes().items():
            if subject in entry.consumes:
                return op.plain_error(f"{message}; run --{flag} first")
    return op.plain_error(f"{message}, and no pass lowers it")
