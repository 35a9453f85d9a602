"""Writes a spirv.module as a binary."""

from __future__ import annotations

from pyopt.define import AttrConstraint
from pyopt.dialects import spirv
from pyopt.dialects.spirv import enums
from pyopt.dialects.spirv.binary import words
from pyopt.dialects.spirv.binary.declarations import Declarations, scalar_words
from pyopt.hints import Any, Sequence
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import I32, NONE, Block, Operation, Type, Value
from pyopt.ir.dominance import depth_first_blocks
from pyopt.ir.fields import AttributeField, OperandField


def serialize(module: spirv.Module) -> bytes:
    needed = module.requirements
    if needed is None:
        raise module.plain_error("module must have 'vce_triple' attribute to be serializeable")
    writer = _Writer()
    for op in module.body.ops:
        writer.declare(op)
    instructions = [
        *[[words.CAPABILITY, enums.CAPABILITY.encode(name)] for name in needed.capabilities],
        *[[words.EXTENSION, *words.string(name)] for name in needed.extensions],
        *writer.imports,
        [
            words.MEMORY_MODEL,
            enums.ADDRESSING_MODEL.encode(module.addressing_model),
            enums.MEMORY_MODEL.encode(module.memory_model),
        ],
        *writer.entry_points,
        *writer.modes,
        *writer.names,
        *writer.decorations,
        *writer.definitions,
        *writer.code,
    ]
    body = []
    for opcode, *operands in instructions:
        if len(operands) >= 0xFFFF:
            raise module.error("needs an instruction of more than 65535 words")
        body += [len(operands) + 1 << 16 | opcode, *map(writer.resolve, operands)]
    version = 0x10000 | enums.VERSIONS.index(needed.version) << 8
    return words.join([words.MAGIC, version, words.GENERATOR, writer.bound, 0, *body])


class _Writer(Declarations):
    """An operand may be a value, a symbol, or a branch for the label that it is under."""

    def __init__(self) -> None:
        super().__init__()
        self.entry_points: list[list[Any]] = []
        self.modes: list[list[Any]] = []
        self.code: list[list[Any]] = []
        self._variables: list[list[Any]] = []
        self._same: dict[Value, Value | str] = {}
        self._label = 0

    def resolve(self, operand: Any) -> int:
        while operand in self._same:
            operand = self._same[operand]
        return operand if isinstance(operand, int) else self.ids[operand]

    def declare(self, op: Operation) -> None:
        if isinstance(op, spirv.Func):
            self._function(op)
        elif isinstance(op, spirv.GlobalVariable):
            type, id = self.type(op.pointer_type), self.id_of(op.sym_name)
            storage = enums.STORAGE_CLASS.encode(spirv.pointer_of(op.pointer_type).storage)
            initial = [op.initializer] if op.initializer else []
            self._define(op, [words.VARIABLE, type, id, storage], initial)
        elif isinstance(op, spirv.SpecConstant):
            head = [self.type(op.value_type), self.id_of(op.sym_name)]
            opcode, *bits = scalar_words(op.default_value.scalar, op.value_type)
            self._define(op, [opcode - words.TRUE + words.SPEC_TRUE, *head, *bits])
        elif isinstance(op, spirv.SpecConstantComposite):
            head = [self.type(op.value_type), self.id_of(op.sym_name)]
            self._define(op, [words.SPEC_COMPOSITE, *head], op.constituents)
        elif isinstance(op, spirv.EntryPoint):
            model, name = enums.EXECUTION_MODEL.encode(op.execution_model), op.function
            self.entry_points.append(
                [words.ENTRY_POINT, model, name, *words.string(name), *op.interface]
            )
        elif isinstance(op, spirv.ExecutionMode):
            mode = enums.EXECUTION_MODE.encode(op.execution_mode)
            self.modes.append([words.EXECUTION_MODE, op.function, mode, *op.values])
        elif isinstance(op, spirv.Constant):
            self._op(op)
        else:
            raise op.error("cannot be serialized outside a function")

    def _define(self, op: Symbol, head: list[int], symbols: Sequence[str] = ()) -> None:
        """`head` is the opcode, the type, the id and any numbers."""
        for name in symbols:
            if name not in self.ids:
                raise op.error(f"comes before '{name}', which it refers to")
        self.definitions.append([*head, *symbols])
        self.names.append([words.NAME, head[2], *words.string(op.symbol)])
        self.decorate(head[2], op)

    def _function(self, op: spirv.Func) -> None:
        signature, result = self.type(op.function_type), self.type([*op.result_types, NONE][0])
        id, control = self.id_of(op.sym_name), enums.FUNCTION_CONTROL.encode(op.function_control)
        self.code.append([words.FUNCTION, result, id, control, signature])
        self.names.append([words.NAME, id, *words.string(op.sym_name)])
        self.decorate(id, op)
        for index, type in enumerate(op.argument_types):
            key = (op, index) if op.is_declaration else op.body.arguments[index]
            self.code.append([words.PARAMETER, self.type(type), self.id_of(key)])
        if not op.is_declaration:
            start, self._variables = len(self.code) + 1, []
            for block in depth_first_blocks(op.body):
                self._block(block)
            self.code[start:start] = self._variables
        self.code.append([words.FUNCTION_END])

    def _start(self, label: int) -> None:
        self._label = label
        self.code.append([words.LABEL, label])

    def _enter(self, block: Block) -> None:
        self._start(self.id_of(block))
        branches = [other.terminator for other in block.region.blocks if block.arguments]
        for argument in () if block.is_entry else block.arguments:
            phi: list[Any] = [words.PHI, self.type(argument.type), self.id_of(argument)]
            for branch in reversed([b for b in branches if block in b.successors]):
                if branch.successors.count(block) > 1:
                    raise branch.error("cannot pass values to one block along two edges")
                phi += [
                    branch.successor_operands(branch.successors.index(block))[argument.index],
                    branch,
                ]
            self.code.append(phi)

    def _block(self, block: Block, merge: Sequence[int] = ()) -> None:
        """`merge` is the instruction that makes `block` the header of a construct."""
        self._enter(block)
        if merge and merge[0] == words.LOOP_MERGE and any(op.regions for op in block.ops):
            label, merge_now, merge = self.fresh(), list(merge), ()
            self.code += [merge_now, [words.BRANCH, label]]
            self._start(label)
        for op in block.ops:
            if merge and op is block.last:
                self.code.append(list(merge))
            self._op(op)
        self.ids[block.terminator] = self._label

    def _construct(self, op: spirv.Selection | spirv.Loop) -> None:
        blocks = op.body.blocks
        if not blocks:
            return
        last = blocks[-1]
        inside = blocks[isinstance(op, spirv.Loop) :]
        labels = [self.id_of(block) for block in inside]
        self.ids[blocks[0].terminator] = self._label
        self.code.append([words.BRANCH, labels[0]])
        rest = [block for block in depth_first_blocks(op.body) if block in inside[1:-1]]
        if isinstance(op, spirv.Loop):
            merge = [
                words.LOOP_MERGE,
                labels[-1],
                labels[-2],
                enums.LOOP_CONTROL.encode(op.control),
            ]
            rest = [block for block in rest if block is not blocks[-2]] + [blocks[-2]]
        else:
            merge = [words.SELECTION_MERGE, labels[-1], enums.SELECTION_CONTROL.encode(op.control)]
        self._block(inside[0], merge)
        for block in rest:
            self._block(block)
        self._enter(last)
        self._same.update(zip(op.results, last.terminator.operands))

    def _op(self, op: Operation) -> None:
        if isinstance(op, spirv.Selection | spirv.Loop):
            self._construct(op)
        elif isinstance(op, spirv.Constant):
            self.ids[op.result] = self.constant(op.value, op.type)
        elif isinstance(op, spirv.AddressOf):
            self._same[op.result] = op.variable
        elif isinstance(op, spirv.ReferenceOf):
            self._same[op.result] = op.spec_const
        elif isinstance(op, spirv.Undef):
            if ("undef", op.type) not in self.ids:
                id = self.id_of(("undef", op.type))
                self.definitions.append([op.opcode, self.type(op.type), id])
            self.ids[op.result] = self.ids["undef", op.type]
        elif isinstance(op, spirv.FunctionCall):
            type, callee = self.type([*op.types, NONE][0]), self.id_of(op.callee)
            self.code.append([op.opcode, type, self.id_of(op.output or op), callee, *op.operands])
        elif isinstance(op, spirv.Instruction) and (op.opcode or op.instruction_set):
            head = [self.type(op.type), self.id_of(op.result)] if op.results else []
            code = [op.opcode, *head]
            if op.instruction_set:
                code = [words.EXTENDED, *head, self.instruction_set(op.instruction_set), op.opcode]
            section = self._variables if isinstance(op, spirv.Variable) else self.code
            section.append(code + self._operands(op))
            if head:
                self.decorate(head[1], op)
        else:
            raise op.error("cannot be serialized")

    def _operands(self, op: Operation) -> list[Any]:
        match op:
            case spirv.Branch():
                return [self.id_of(op.target)]
            case spirv.BranchConditional():
                return [op.condition, *map(self.id_of, op.successors), *(op.branch_weights or ())]
        operands: list[Any] = []
        for field in op.definition.layout.ordered:
            if isinstance(field, OperandField):
                operands += field.values(op)
            elif isinstance(field, AttributeField) and (value := field.get(op)) is not None:
                operands += self._attribute(field.constraint, value)
        return operands

    def _attribute(self, constraint: AttrConstraint, value: Any) -> list[int]:
        if enum := words.CONSTANT_ENUMS.get(constraint):
            return [self.scalar(enum.encode(value), I32)]
        if enum := words.LITERAL_ENUMS.get(constraint):
            return [enum.encode(value)]
        if isinstance(value, Type):
            return [self.type(value)]
        return [value] if isinstance(value, int) else list(value)
