"""Reads a binary as a spirv.module. As in MLIR, a constant is repeated at each of its uses."""

from __future__ import annotations

from pyopt.define import AttrConstraint, attrs
from pyopt.dialects import spirv
from pyopt.dialects.spirv import enums
from pyopt.dialects.spirv.binary import words
from pyopt.dialects.spirv.binary.structure import enclose
from pyopt.dialects.spirv.binary.tables import Tables, case_of
from pyopt.hints import Any
from pyopt.ir import (
    NONE,
    Block,
    CompileError,
    FunctionType,
    Location,
    Operation,
    Region,
    Type,
    Value,
    signed,
)
from pyopt.ir.dialect import find_dialect
from pyopt.ir.fields import MANY, AttributeField, OperandField
from pyopt.rewrite import Builder


def deserialize(data: bytes, location: Location) -> spirv.Module:
    if len(data) % 4:
        raise CompileError(
            location, "SPIR-V binary module must contain integral number of 32-bit words"
        )
    stream = words.split(data)
    if len(stream) < 5:
        raise CompileError(location, "SPIR-V binary module must have a 5-word header")
    if stream[0] != words.MAGIC:
        raise CompileError(location, "incorrect magic number")
    reader, at = _Reader(location), 5
    try:
        version = enums.VERSIONS[(stream[1] >> 8) ^ 0x100]
        while at < len(stream):
            count = stream[at] >> 16
            if not 0 < count <= len(stream) - at:
                raise CompileError(location, "insufficient words for the last instruction")
            reader.read(stream[at] & 0xFFFF, stream[at + 1 : at + count])
            at += count
        return reader.finish(version)
    except (LookupError, ValueError, TypeError, AttributeError):  # an id or a count is wrong
        raise CompileError(location, f"malformed or unsupported SPIR-V at word {at}") from None


class _Reader(Tables):
    def __init__(self, location: Location) -> None:
        super().__init__(location)
        self._body = Region()
        self._top = self._body.add_block()
        self._b = Builder(None, location)
        self._values: dict[int, Value] = {}
        self._specializations: dict[int, Type] = {}
        self._blocks: dict[int, Block] = {}
        self._phis: list[tuple[Block, list[int]]] = []
        self._constructs: list[tuple[Block, Block, spirv.Selection | spirv.Loop]] = []
        self._function: Any = None
        self._parameters: list[int] = []
        dialect = find_dialect("spirv")
        classes = [definition.op_class for definition in dialect.ops.values()] if dialect else []
        self._classes: dict[tuple[str, int], Any] = {
            (cls.instruction_set, cls.opcode): cls
            for cls in classes
            if issubclass(cls, spirv.Instruction) and (cls.opcode or cls.instruction_set)
        }

    def finish(self, version: str) -> spirv.Module:
        if self._function is not None:
            raise CompileError(self.location, "expected OpFunctionEnd instruction")
        b = self._b
        b.block, b.anchor = self._top, None
        for model, function, *rest in self.entry_points:
            interface = [self.symbol(id, "var") for id in words.read_string(rest)[1]]
            b.insert(
                spirv.EntryPoint(
                    case_of(enums.EXECUTION_MODEL, model), self.symbol(function, "fn"), interface
                )
            )
        for function, mode, *values in self.modes:
            b.insert(
                spirv.ExecutionMode(
                    self.symbol(function, "fn"), case_of(enums.EXECUTION_MODE, mode), values
                )
            )
        needed = spirv.RequirementsAttr(version, self.capabilities, self.extensions)
        module = spirv.Module(self.models[0], self.models[1], needed, region=self._body)
        module.location = self.location
        return module

    def read(self, opcode: int, operands: list[int]) -> None:
        b = self._b
        if opcode == words.FUNCTION:
            _, id, control, type = operands
            signature, flags = self.types[type], case_of(enums.FUNCTION_CONTROL, control)
            if not isinstance(signature, FunctionType):
                raise ValueError
            b.block, self._parameters = self._top, []
            self._function = b.insert(
                spirv.Func(self.symbol(id, "fn"), signature, flags, attrs=self.attrs(id))
            )
        elif self._function is None and opcode == words.VARIABLE:
            type, id, _, *initial = operands
            b.block, self.globals[id] = self._top, self.types[type]
            name, first = self.symbol(id, "var"), self._special(initial[0]) if initial else None
            b.insert(spirv.GlobalVariable(self.types[type], name, first, attrs=self.attrs(id)))
        elif self._function is None and words.SPEC_TRUE <= opcode <= words.SPEC_COMPOSITE:
            b.block = self._top
            b.insert(self._specialized(opcode, *operands))
        elif self.declare(opcode, operands):
            pass
        elif opcode == words.PARAMETER:
            self._parameters.append(operands[1])
        elif opcode == words.LABEL:
            b.block = self._block(operands[0])
            if self._function.body.is_empty:
                for id, type in zip(self._parameters, self._function.argument_types, strict=True):
                    self._values[id] = b.block.add_argument(type, self.location)
            elif b.block in self._function.body.blocks[-1:]:
                raise ValueError
            self._function.body.insert(b.block, None)
        elif opcode == words.FUNCTION_END:
            self._end_function()
        elif b.block is None or b.block is self._top:
            raise CompileError(self.location, f"unhandled opcode {opcode}")
        elif opcode == words.PHI:
            self._values[operands[1]] = b.block.add_argument(self.types[operands[0]], self.location)
            self._phis.append((b.block, operands[2:]))
        elif opcode in (words.LOOP_MERGE, words.SELECTION_MERGE):
            construct: spirv.Selection | spirv.Loop
            if opcode == words.LOOP_MERGE:
                construct = spirv.Loop(control=case_of(enums.LOOP_CONTROL, operands[2]), types=[])
            else:
                control = case_of(enums.SELECTION_CONTROL, operands[1])
                construct = spirv.Selection(control=control, types=[])
            construct.location = self.location
            self._constructs.append((b.block, self._block(operands[0]), construct))
        else:
            self._instruction(opcode, operands)

    def _specialized(self, opcode: int, type_id: int, id: int, *operands: int) -> Operation:
        type = self._specializations[id] = self.types[type_id]
        name = self._special(id)
        if opcode == words.SPEC_COMPOSITE:
            return spirv.SpecConstantComposite(name, type, list(map(self._special, operands)))
        value = self.constant(opcode - words.SPEC_TRUE + words.TRUE, type, list(operands))
        assert value is not None
        return spirv.SpecConstant(name, value, attrs=self.attrs(id))

    def _special(self, id: int) -> str:
        if id not in self._specializations:
            raise ValueError
        return self.symbol(id, "spec_const")

    def _block(self, id: int) -> Block:
        return self._blocks.setdefault(id, Block())

    def _end_function(self) -> None:
        if len(self._blocks) != len(self._function.body.blocks):
            raise CompileError(self.location, "a branch goes to a label that is not defined")
        for block, pairs in self._phis:
            for value, label in zip(pairs[::2], pairs[1::2]):
                branch = self._blocks[label].terminator
                with self._b.before(branch):
                    passed = self._value(value)
                for index in [i for i, target in enumerate(branch.successors) if target is block]:
                    branch.set_successor_operands(
                        index, [*branch.successor_operands(index), passed]
                    )
        for header, merge, construct in reversed(self._constructs):
            enclose(header, merge, construct)
        self._function, self._b.block = None, None
        self._blocks, self._phis, self._constructs, self._values = {}, [], [], {}

    def _value(self, id: int) -> Value:
        if id in self.constants:
            value, type = self.constants[id]
            return self._b.emit(
                spirv.Undef(type=type) if value is None else spirv.Constant(value, type=type)
            )
        if id in self.globals:
            return self._b.emit(spirv.AddressOf(self.symbol(id, "var"), type=self.globals[id]))
        if special := self._specializations.get(id):
            return self._b.emit(spirv.ReferenceOf(self._special(id), type=special))
        return self._values[id]

    def _instruction(self, opcode: int, operands: list[int]) -> None:
        key = ("", opcode)
        if opcode == words.EXTENDED:
            key, operands = (self.sets[operands[2]], operands[3]), operands[:2] + operands[4:]
        if key not in self._classes:
            raise CompileError(self.location, f"unhandled opcode {key[1]} {key[0]}".strip())
        cls, id, types = self._classes[key], 0, []
        if cls.op_definition.layout.results:
            type, id, *operands = operands
            types = [] if self.types[type] is NONE else [self.types[type]]
        op = self._b.insert(self._create(cls, operands, types))
        if types:
            self._values[id] = op.result
            for name, value in self.attrs(id).items():
                op.set_attr(name, value)

    def _create(self, cls: Any, ids: list[int], types: list[Any]) -> Operation:
        if cls is spirv.Branch:
            return spirv.Branch(self._block(ids[0]))
        if cls is spirv.BranchConditional:
            targets = self._block(ids[1]), self._block(ids[2])
            return spirv.BranchConditional(self._value(ids[0]), *targets, (), (), ids[3:] or None)
        fields: dict[str, Any] = {}
        for field in cls.op_definition.layout.ordered:
            if isinstance(field, OperandField) and field.arity == MANY:
                fields[field.name], ids = list(map(self._value, ids)), []
            elif isinstance(field, AttributeField) and field.constraint is spirv.i32_array:
                fields[field.name], ids = [signed(number, 32) for number in ids], []
            elif ids and isinstance(field, OperandField):
                fields[field.name] = self._value(ids.pop(0))
            elif ids and isinstance(field, AttributeField):
                fields[field.name] = self._attribute(field.constraint, ids.pop(0))
        if ids:
            raise ValueError
        op: Operation = cls(**fields, types=types)
        return op

    def _attribute(self, constraint: AttrConstraint, word: int) -> object:
        if enum := words.CONSTANT_ENUMS.get(constraint):
            return case_of(enum, self.constants[word][0].value)
        if enum := words.LITERAL_ENUMS.get(constraint):
            return case_of(enum, word)
        if constraint is attrs.flat_symbol_ref:
            return self.symbol(word, "fn")
        return self.types[word] if constraint is attrs.any_type else signed(word, 32)
