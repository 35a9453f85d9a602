"""Writes the bodies of functions. Ops with the same signature share the text around operands."""

from __future__ import annotations

from pyopt.hints import Callable, Final, final
from pyopt.ir.block import Block, Region
from pyopt.ir.dominance import post_order_blocks
from pyopt.ir.operation import Operation
from pyopt.ir.signature import Signature, signature_of
from pyopt.ir.traits import TERMINATOR
from pyopt.ir.value import Value

LOCAL: Final = "\0"
"""Encloses the key of a local value or block, whose number is known once its function is whole."""

_COMMENT_COLUMN: Final = 50


@final
class BasicBlock:
    """Local values and labels are `%` and a marked key."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.marked_key = f"{LOCAL}{key}{LOCAL}"
        self.number = ""  # or name, once the function is whole
        self.lines: list[str] = []
        self.definitions: list[str] = []  # the keys of the values that `lines` define
        self.predecessors: list[str] = []  # the marked key for each edge, in the order made


@final
class _Template:
    def __init__(self, text: str) -> None:
        self.pieces = text.split(LOCAL)
        self.slots = [int(piece) for piece in self.pieces[1::2]]


@final
class Emitter:
    """`values` holds the text of each value: a plain `str`, or a subclass of it for a constant."""

    def __init__(self) -> None:
        self.values: dict[Value, str] = {}
        self.block = BasicBlock("")  # the one being written
        self._blocks: dict[Block, BasicBlock] = {}
        self._constants: dict[object, str] = {}
        self._operands: list[str] = []  # kept alive, since `_constants` goes by their identity
        self._templates: dict[Signature, _Template] = {}
        self._value_count = 0
        self._numerals: list[str] = []
        self._references: list[str] = []  # the text of the value with each numeral for a key

    def start_function(self) -> None:
        self.values.clear()
        self._value_count = 0

    def block_for(self, block: Block) -> BasicBlock:
        found = self._blocks.get(block)
        if found is None:
            found = self._blocks[block] = BasicBlock(f"b{len(self._blocks)}")
        return found

    def edge(self, target: Block) -> str:
        """The marked key of `target`, having recorded that the current block branches there."""
        block = self.block_for(target)
        block.predecessors.append(self.block.marked_key)
        return block.marked_key

    def define(self, value: Value) -> str:
        """Makes `value` the next one that the current block defines, and returns its text."""
        self.block.definitions.append(self._numeral(self._value_count))
        text = self.values[value] = self._references[self._value_count]
        self._value_count += 1
        return text

    def _numeral(self, number: int) -> str:
        while number >= len(self._numerals):
            self._references.append(f"%{LOCAL}{len(self._numerals)}{LOCAL}")
            self._numerals.append(str(len(self._numerals)))
        return self._numerals[number]

    # Instructions

    def emit_blocks(
        self,
        body: Region,
        translate: Callable[[Operation], str | None],
        finish: Callable[[str, Operation], str] | None,
    ) -> list[Block]:
        """Emits each block after those that define its operands. Returns those that need phis."""
        order = _definitions_first(body)
        for block in order:
            self.block = self.block_for(block)
            if block is not body.first:
                for argument in block.arguments:
                    self.define(argument)
            for op in block.ops:
                self.emit(op, translate, finish)
        return [block for block in order if block.arguments and block is not body.first]

    def emit(
        self,
        op: Operation,
        translate: Callable[[Operation], str | None],
        finish: Callable[[str, Operation], str] | None,
    ) -> None:
        """`translate` is asked if the text of `op` is not known, and `finish` may amend it."""
        text = self.recall(op)
        if text is None:
            text = translate(op)
        if text is None:
            return
        if type(text) is not str:
            self.values[op.results[0]] = text
            return
        for result in op.results:
            text = f"{self.define(result)} = {text}"
        self.block.lines.append(text if finish is None else finish(text, op))

    def may_fold(self, op: Operation) -> bool:
        """Whether `op` works on constants alone, so that its text depends on their values."""
        for use in op.uses:
            if type(self.values[use.value]) is str:
                return False
        return not op.definition.traits & TERMINATOR

    def remember_folded(self, op: Operation, text: str) -> None:
        """Keeps the text for ops with the signature of `op` and the very same constants."""
        self._operands += [self.values[use.value] for use in op.uses]
        self._constants[self._constants_key(op)] = text

    def remember_template(self, op: Operation, text: str) -> None:
        """In `text`, `LOCAL` encloses an index into the operands and then the successors."""
        self._templates[signature_of(op)] = _Template(text)

    def recall(self, op: Operation) -> str | None:
        if self.may_fold(op):
            return self._constants.get(self._constants_key(op))
        template = self._templates.get(signature_of(op))
        if template is None:
            return None
        pieces, position, count = template.pieces, 1, len(op.uses)
        for slot in template.slots:
            if slot < count:
                pieces[position] = self.values[op.uses[slot].value]
            else:
                pieces[position] = self.edge(op.successors[slot - count])
            position += 2
        return "".join(pieces)

    def _constants_key(self, op: Operation) -> object:
        if not op.uses:
            return signature_of(op)
        return signature_of(op), tuple([id(self.values[use.value]) for use in op.uses])

    # The whole function

    def body_text(self, body: Region, first_number: int, names: dict[str, str]) -> str:
        """Numbers the blocks and values whose keys have no `names`, and lets go of the lines."""
        blocks = [self.block_for(block) for block in body.blocks]
        numbers, count = names.copy(), first_number
        lines: list[str] = []
        for block in blocks:
            block.definitions.insert(0, block.key)
            for key in block.definitions:
                if not names or key not in names:
                    numbers[key] = self._numeral(count)
                    count += 1
            block.number = numbers[block.key]
            if block is not blocks[0]:
                lines.append(_heading(block))
            elif block.key in names:
                lines.append(f"{block.number}:")
            lines.append("  " + "\n  ".join(block.lines))
            block.lines = block.definitions = block.predecessors = []
        parts = "\n".join(lines).split(LOCAL)
        for index in range(1, len(parts), 2):
            parts[index] = numbers[parts[index]]
        return "".join(parts)


def _heading(block: BasicBlock) -> str:
    block.predecessors.reverse()
    sources = ", %".join(block.predecessors)
    padding = " " * (_COMMENT_COLUMN - 2 - len(block.number))
    return f"\n{block.number}:{padding} ; " + (
        f"preds = %{sources}" if sources else "No predecessors!"
    )


def _definitions_first(body: Region) -> list[Block]:
    """Reverse post-order, from the entry and then from each block that has not been reached."""
    order: dict[Block, None] = {}
    for start in body.blocks:
        if start not in order:
            for block in reversed(post_order_blocks(body, start)):
                order[block] = None
    return list(order)
