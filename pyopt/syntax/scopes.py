"""The parser's names for values and blocks, including those used before they are defined."""

from __future__ import annotations

from pyopt.hints import Iterable, final, i64
from pyopt.ir.attributes import Attribute
from pyopt.ir.block import Block
from pyopt.ir.context import current_context
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.locations import Location
from pyopt.ir.types import NONE, Type
from pyopt.ir.value import Value
from pyopt.syntax.lexer import Lexer


@final
class OperandRef:
    """`%name#number` as written. It becomes a value once its type is known."""

    def __init__(self, name: bytes, number: int, offset: i64) -> None:
        self.name = name
        self.number = number
        self.offset = offset

    @property
    def key(self) -> bytes:
        return self.name + f"#{self.number}".encode() if self.number else self.name


@final
class Argument:
    """An entry block argument that an op's syntax declares before the region."""

    def __init__(self, ref: OperandRef | None, type: Type = NONE) -> None:
        self.ref = ref
        self.type = type
        self.attrs: dict[str, Attribute] = {}
        self.location: Location | None = None


@final
class _RegionScope:
    def __init__(self, outer_values: dict[bytes, Value] | None) -> None:
        self.outer_values = outer_values  # set if the region hides the names around it
        self.defined: list[OperandRef] = []
        self.blocks: dict[bytes, Block] = {}
        self.undefined_blocks: dict[Block, int] = {}


@final
class Scopes:
    """What each `%name` and `^name` means at the parser's position."""

    def __init__(self, lexer: Lexer) -> None:
        self._lexer = lexer
        self._values: dict[bytes, Value] = {}
        self._undefined: dict[Value, int] = {}  # stand-ins, with the offset of their first use
        self._regions = [_RegionScope(None)]
        self._keeps_names = current_context().keeps_names

    def enter_region(self, hide_outer_names: bool) -> None:
        self._regions.append(_RegionScope(self._values if hide_outer_names else None))
        if hide_outer_names:
            self._values = {}

    def leave_region(self) -> None:
        scope = self._regions.pop()
        if scope.undefined_blocks:
            raise self._errors(scope.undefined_blocks.values(), "reference to an undefined block")
        if self._keeps_names:
            self._keep_names(scope)
        if scope.outer_values is not None:
            self._values = scope.outer_values
        elif len(scope.defined) == len(self._values):
            self._values = {}
        else:
            for ref in scope.defined:
                del self._values[ref.key]

    def _keep_names(self, scope: _RegionScope) -> None:
        for ref in scope.defined:
            if not ref.name[1:2].isdigit():  # a number is no name
                self._values[ref.key].name = ref.key[1:].decode()
        for key, block in scope.blocks.items():
            if not key[1:2].isdigit():
                block.name = key[1:].decode()

    def finish(self) -> None:
        if self._undefined:
            raise self._errors(self._undefined.values(), "use of undeclared SSA value name")
        self.leave_region()

    def _errors(self, offsets: Iterable[int], message: str) -> CompileError:
        failure, *others = [self._lexer.plain_error(message, at) for at in sorted(offsets)]
        for error in others:
            failure = failure.followed_by(error)
        return failure

    # Values

    def find(self, written: bytes) -> Value | None:
        """What `%name` or `%name#1` already means."""
        value = self._values.get(written)
        if value is None and written.endswith(b"#0"):
            return self._values.get(written[:-2])
        return value

    def resolve(self, ref: OperandRef, type: Type) -> Value:
        value = self._values.get(ref.key)
        if value is None:
            first = self._values.get(ref.name)
            if first is not None and first not in self._undefined:
                raise self._lexer.plain_error("reference to invalid result number", ref.offset)
            value = self._values[ref.key] = Value(type)
            self._undefined[value] = ref.offset
        elif value.type is not type:
            raise self._lexer.plain_error(
                f"use of value '{ref.name.decode()}' expects different type than prior uses: "
                f"'{type}' vs '{value.type}'",
                ref.offset,
            ).note("prior use here", self._origin(value))
        return value

    def define(self, ref: OperandRef, value: Value) -> None:
        earlier = self._values.setdefault(ref.key, value)
        if earlier is not value:
            self._replace_stand_in(ref, earlier, value)
        self._regions[-1].defined.append(ref)

    def _replace_stand_in(self, ref: OperandRef, earlier: Value, value: Value) -> None:
        name = ref.name.decode()
        if earlier not in self._undefined:
            raise self._lexer.plain_error(f"redefinition of SSA value '{name}'", ref.offset).note(
                "previously defined here", self._origin(earlier)
            )
        if earlier.type is not value.type:
            raise self._lexer.plain_error(
                f"definition of SSA value '{name}#{ref.number}' has type '{value.type}'", ref.offset
            ).note(f"previously used here with type '{earlier.type}'", self._origin(earlier))
        earlier.replace_uses(value)
        del self._undefined[earlier]
        self._values[ref.key] = value

    def _origin(self, value: Value) -> Location:
        """Where the name of `value` was defined or, if it is not yet, first used."""
        for scope in self._regions:
            for ref in scope.defined:
                if self._values.get(ref.key) is value:
                    return self._lexer.location_at(ref.offset)
        return self._lexer.location_at(self._undefined[value])

    def define_entry_argument(self, ref: OperandRef, value: Value) -> None:
        earlier = self._values.setdefault(ref.key, value)
        if earlier is not value:
            raise self._lexer.plain_error(
                f"region entry argument '{ref.name.decode()}' is already in use", ref.offset
            ).note("previously referenced here", self._origin(earlier))
        self._regions[-1].defined.append(ref)

    # Blocks

    def use_block(self, name: bytes, offset: int) -> Block:
        scope = self._regions[-1]
        block = scope.blocks.get(name)
        if block is None:
            block = scope.blocks[name] = Block()
            scope.undefined_blocks[block] = offset
        return block

    def define_block(self, name: bytes, offset: int) -> Block:
        block = self.use_block(name, offset)
        if self._regions[-1].undefined_blocks.pop(block, -1) < 0:
            raise self._lexer.plain_error(f"redefinition of block '{name.decode()}'", offset)
        return block
