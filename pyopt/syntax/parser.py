"""Reads files, ops, regions and blocks."""

from __future__ import annotations

from pyopt import hooks
from pyopt.hints import Final, Sequence, final
from pyopt.ir.attributes import Attribute, DictionaryAttr
from pyopt.ir.block import Block, Region
from pyopt.ir.construct import implicit_terminator
from pyopt.ir.context import current_context
from pyopt.ir.definition import OpDefinition, definition_named, opaque_definition
from pyopt.ir.diagnostics import CompileError, own_warning
from pyopt.ir.dialect import (
    BEYOND_MLIR,
    accepts_generic_ops,
    dialect_names,
    find_dialect,
    find_op,
    suggest_op,
)
from pyopt.ir.elements import ExternalResources
from pyopt.ir.invariants import constraint_failure
from pyopt.ir.locations import FileLocation, Location
from pyopt.ir.operation import (
    Operation,
    blank_operation,
    create_operation,
    set_properties,
    set_regions,
    set_result_types,
    set_successors,
)
from pyopt.ir.source import Source
from pyopt.ir.traits import SINGLE_BLOCK, TERMINATOR
from pyopt.ir.types import FunctionType
from pyopt.syntax import versions
from pyopt.syntax.foreign import explain_missing_dialect, is_other_mlir_dialect
from pyopt.syntax.lexer import (
    ATTRIBUTE_ID,
    BLOCK_ID,
    END,
    INTEGER,
    STRING,
    TYPE_ID,
    VALUE_ID,
    WORD,
    name_in,
)
from pyopt.syntax.op_syntax import OpSyntax, syntax_of
from pyopt.syntax.operand_parser import OperandParser
from pyopt.syntax.scopes import Argument, OperandRef
from pyopt.syntax.templates import Templates

MODULE: Final = "builtin.module"
_OLD_ATTRIBUTE_NAMES: Final = {
    "operand_segment_sizes": "operandSegmentSizes",
    "result_segment_sizes": "resultSegmentSizes",
}


@final
class ParsedFile:
    def __init__(self, op: Operation, external_resources: ExternalResources | None = None) -> None:
        self.op = op
        self.external_resources = external_resources or {}


def parse_source(
    source: Source, start: int = 0, limit: int = -1, implicit_module: bool = True
) -> ParsedFile:
    """Reads `source` from `start` to `limit`, without verifying it. Bytecode is read whole."""
    body = Region()
    block = body.add_block()
    if source.is_bytecode:
        external = hooks.bytecode().read_bytecode(source, block)
    else:
        parser = Parser(source, start, len(source.data) if limit < 0 else limit)
        parser.file(block)
        external = parser.external_resources
    only = block.first if block.first is block.last else None
    location = FileLocation(source.name, 0, 0)
    if only is not None and (only.name == MODULE or not implicit_module):
        block.remove(only)
        return ParsedFile(only, external)
    if not implicit_module:
        count = len(block.ops)
        raise CompileError(
            location, f"source must contain a single top-level operation, found: {count}"
        )
    module = create_operation(definition_named(MODULE), regions=[body])
    module.location = location
    return ParsedFile(module, external)


def current_name(definition: OpDefinition, name: str) -> str:
    """Today's name of an attribute of the op."""
    renamed = _OLD_ATTRIBUTE_NAMES.get(name, name)
    return renamed if renamed in definition.inherent_names else name


@final
class Parser(OperandParser):
    """The parser that an op's own syntax is given."""

    def __init__(self, source: Source, start: int, limit: int) -> None:
        super().__init__(source, start, limit)
        self.allows_unregistered_ops = current_context().allow_unregistered
        self.opaque_dialects = BEYOND_MLIR if self.allows_unregistered_ops else ()
        self.default_dialect = "builtin"
        self.definition: OpDefinition | None = None  # of the op whose own syntax is being read
        self._syntaxes: dict[str, OpSyntax] = {}
        self._generic_definitions: dict[str, OpDefinition] = {}
        self._templates = Templates(self)

    def file(self, block: Block) -> None:
        self.advance()
        while self.kind != END:
            if self.kind == ATTRIBUTE_ID or self.kind == TYPE_ID:
                self.alias_definition()
            elif self.at("{-#"):
                self.file_metadata()
            else:
                self.operation(block)
        self.scopes.finish()
        self._resolve_pending_locations()
        self._templates.clear()  # the parser is part of a cycle, and the collector may be off

    def _resolve_pending_locations(self) -> None:
        for alias, (forward, offset) in self.pending_locations.items():
            location = self.attribute_aliases.get(alias)
            if location is None:
                raise self.plain_error("operation location alias was never defined", offset)
            if not isinstance(location, Location):
                raise self.plain_error(f"expected location, but found '{location}'", offset)
            forward.target = location

    def warn(self, message: str, offset: int) -> None:
        """Reports a warning about the op being read, and about each later line that is like it."""
        self._templates.skip_line()
        current_context().report(own_warning(self.location_at(offset), message))

    # Ops

    def operation(self, block: Block) -> None:
        start = self.start
        name = self._result_name() if self.kind == VALUE_ID else None
        names: list[OperandRef] | None = None  # left out in the usual case of one
        if name is not None:
            if self.accept(","):
                names = [name, *self.list_of(self._result_name)]
            self.require("=", "expected '=' after SSA name")
        offset = self.start
        if self.kind == WORD:
            recalled = self._templates.recall(start)
            op = self._custom_op() if recalled is None else recalled
        elif self.kind == STRING:
            op = self.generic_op()
        else:
            raise self.wrong_token("expected operation name in quotes")
        location = self.optional_location() if self.kind == WORD else None
        op.location = self.location_at(offset) if location is None else location
        block.append(op)
        if name is None:
            return
        if names is None and name.number == 1 and len(op.results) == 1:
            name.number = 0
            self.scopes.define(name, op.results[0])
        else:
            self._bind_results(op, names or [name], start)

    def _result_name(self) -> OperandRef:
        """Its `number` is how many results the name stands for."""
        if self.kind != VALUE_ID:
            raise self.wrong_token("expected valid ssa identifier")
        name = OperandRef(name_in(self.data, self.start, self.end), 1, self.start)
        self.advance()
        if self.accept(":"):
            if self.kind != INTEGER:
                raise self.wrong_token("expected integer number of results")
            offset = self.start
            name.number = self.integer()
            if name.number < 1:
                raise self.plain_error("expected named operation to have at least 1 result", offset)
        return name

    def _bind_results(self, op: Operation, names: list[OperandRef], start: int) -> None:
        count = 0
        for name in names:
            count += name.number
        if not op.results:
            raise self.plain_error("cannot name an operation with no results", start)
        if count != len(op.results):
            raise self.plain_error(
                f"operation defines {len(op.results)} results but was provided {count} to bind",
                start,
            )
        index = 0
        for name in names:
            for number in range(name.number):
                self.scopes.define(OperandRef(name.name, number, name.offset), op.results[index])
                index += 1

    def _custom_op(self) -> Operation:
        written, offset = self.word, self.start
        self.advance()
        syntax = self._syntaxes.get(written)
        if syntax is None:
            name = written if "." in written else f"{self.default_dialect}.{written}"
            syntax = self._syntaxes.get(name)
            if syntax is None:
                syntax = self._syntaxes[name] = syntax_of(self._find_op(name, written, offset))
        outer, outer_offset = self.definition, self.name_offset
        outer_dialect, outer_prefix = self.default_dialect, self.error_prefix
        self.definition, self.name_offset = syntax.definition, offset
        self.default_dialect = syntax.definition.default_dialect
        self.error_prefix = syntax.error_prefix
        try:
            op = syntax.parse(self)
            if syntax.has_pure_parser:
                self._templates.learn(op, offset, outer_dialect, syntax.is_declarative)
        except CompileError as error:
            if self.name_offset != offset:  # it is about a nested op
                raise
            op = versions.parse_older_op(self, syntax.definition.name, error)
        self.definition, self.name_offset = outer, outer_offset
        self.default_dialect, self.error_prefix = outer_dialect, outer_prefix
        return op

    def _find_op(self, name: str, written: str, offset: int) -> OpDefinition:
        definition = find_op(name)
        if definition is not None:
            if definition.dialect_name in self.opaque_dialects:  # so MLIR cannot read this file
                self.recognize_all_dialects()
            return definition
        if versions.is_older_op(name):
            return definition_named(name)
        tried = f"(tried '{name}' as well)" if name != written else ""
        prefix = name.partition(".")[0]
        if find_dialect(prefix) is not None:
            error = self.plain_error(f"custom op '{written}' is unknown {tried}".rstrip(), offset)
            raise error.advise(suggest_op(written) or suggest_op(name))
        error = self.plain_error(
            f"Dialect `{prefix}' not found for custom op '{written}' {tried}", offset
        )
        error.note(f"Available dialects: {', '.join(dialect_names())}")
        advice = "" if is_other_mlir_dialect(prefix) else suggest_op(written)
        raise error.advise(advice or (prefix and explain_missing_dialect(prefix)))

    def generic_op(self) -> Operation:
        offset = self.start
        definition = self._generic_name()
        self.require("(", "expected '(' to start operand list")
        refs = self.operands()
        self.require(")", "expected ')' to end operand list")
        successors: list[Block] = []
        if self.at("["):
            if definition.registered and not definition.traits & TERMINATOR:
                raise self.plain_error("successors in non-terminator")
            self.advance()
            if self.at("]"):
                raise self.wrong_token("expected list element")
            successors = self.list_of(self.successor)
            self.require("]", "expected ',' or ']'")
        properties: Attribute | None = None
        if self.accept("<"):
            properties = self.attribute()
            self.require(">", "expected '>' to close properties")
        regions: list[Region] = []
        if self.accept("("):
            regions = self.list_of(self.region)
            self.require(")", "expected ')' to end region list")
        attrs = self.optional_attribute_dict()
        self.require(":", "expected ':' followed by operation type")
        type_offset = self.start
        type = self.type()
        if not isinstance(type, FunctionType):
            raise self.plain_error("expected function type", type_offset)
        if len(type.inputs) != len(refs):
            plural = "" if len(refs) == 1 else "s"
            raise self.plain_error(
                f"expected {len(refs)} operand type{plural} but had {len(type.inputs)}", type_offset
            )
        operands = self.resolve_all(refs, type.inputs)
        if definition.registered:
            if attrs:
                attrs = {current_name(definition, name): attrs[name] for name in attrs}
            if properties is None:
                self.check_inherent(definition, attrs, "", offset)
            else:
                self._merge_properties(definition, properties, attrs, offset)
        op = blank_operation(definition, operands, definition.with_defaults(attrs))
        set_result_types(op, list(type.results))
        if successors:
            set_successors(op, successors)
        set_regions(op, regions)
        if not definition.registered:
            set_properties(op, properties)
        op.location = self.location_at(offset)
        return op

    def _generic_name(self) -> OpDefinition:
        name = self.string_value()
        if not name:
            raise self.plain_error("empty operation name is invalid")
        if "\0" in name:
            raise self.plain_error("null character not allowed in operation name")
        self.advance()
        known = self._generic_definitions.get(name)
        if known is not None:
            return known
        if name.partition(".")[0] in self.opaque_dialects:
            return opaque_definition(name)
        definition = definition_named(name)
        prefix = definition.dialect_name
        if not self.allows_unregistered_ops and not accepts_generic_ops(prefix):
            error = self.plain_error(
                "operation being parsed with an unregistered dialect. If this is intended, please "
                "use -allow-unregistered-dialect with the MLIR tool used"
            )
            raise error.advise(explain_missing_dialect(prefix))
        self._generic_definitions[name] = definition
        return definition

    def check_inherent(
        self, definition: OpDefinition, attrs: dict[str, Attribute], prefix: str, offset: int
    ) -> None:
        """Refuses a declared attribute of the wrong sort in an attribute dictionary."""
        for field in definition.layout.refusing(attrs) if attrs else ():
            name, place = field.mlir_name, self.location_at(offset)
            current = versions.current_attribute(definition.name, name, attrs[name], place)
            if current is None:
                message = f"{prefix}'{definition.name}' op {constraint_failure(field)}"
                raise self.plain_error(message, offset)
            attrs[name] = current

    def _merge_properties(
        self,
        definition: OpDefinition,
        properties: Attribute,
        attrs: dict[str, Attribute],
        offset: int,
    ) -> None:
        if not isinstance(properties, DictionaryAttr):
            problem = "expected DictionaryAttr to set properties"
            raise self._invalid_properties(definition, properties, problem, offset)
        for written, attribute in properties.entries.items():
            name = current_name(definition, written)
            field = definition.layout.by_attribute_name.get(name)
            stored = attribute if field is None else field.constraint.as_property(attribute)
            if stored is None:
                place = self.location_at(offset)
                stored = versions.current_attribute(definition.name, name, attribute, place)
            if stored is None:
                problem = f"Invalid attribute `{name}` in property conversion: {attribute}"
                raise self._invalid_properties(definition, properties, problem, offset)
            if name in definition.inherent_names:
                attrs[name] = stored
            else:
                self.warn(f"'{definition.name}' has no property '{name}'; it is dropped", offset)

    def _invalid_properties(
        self, definition: OpDefinition, properties: Attribute, problem: str, offset: int
    ) -> CompileError:
        message = f"invalid properties {properties} for op {definition.name}: {problem}"
        return self.plain_error(message, offset)

    # Regions

    def region(self, arguments: Sequence[Argument] = (), hide_outer_names: bool = False) -> Region:
        """`{ ... }`, whose entry block has `arguments` if the op's syntax has declared them."""
        self.require("{", "expected '{' to begin a region")
        self._templates.skip_line()
        region = Region()
        if arguments or not self.at("}"):
            self.enter()
            self.scopes.enter_region(hide_outer_names)
            self._entry_block(region, arguments)
            while not self.at("}"):
                self._block_body(self._block_header(region))
            self.scopes.leave_region()
            self.leave()
        self.advance()
        return region

    def optional_region(self, arguments: Sequence[Argument] = ()) -> Region | None:
        return self.region(arguments) if self.at("{") else None

    def complete_region(self, region: Region) -> Region:
        """Adds what the current op's syntax may leave out: its one block and its terminator."""
        definition = self.definition
        assert definition is not None
        if definition.implicit_terminator or definition.traits & SINGLE_BLOCK:
            block = region.last or region.add_block()
            is_open = block.last is None or not block.last.definition.traits & TERMINATOR
            if is_open and definition.implicit_terminator:
                block.append(implicit_terminator(definition, self.location_at(self.name_offset)))
        return region

    def _entry_block(self, region: Region, arguments: Sequence[Argument]) -> None:
        if self.kind == BLOCK_ID:
            if arguments and arguments[0].ref is not None:
                raise self.plain_error("invalid block name in region with named arguments")
            block = self._block_header(region)
        else:
            block = region.add_block()
            for argument in arguments:
                if argument.ref is not None:
                    location = argument.location or self.location_at(argument.ref.offset)
                    value = block.add_argument(argument.type, location)
                    self.scopes.define_entry_argument(argument.ref, value)
        self._block_body(block)
        if arguments and len(block.arguments) > len(arguments):
            raise self.plain_error("entry block arguments were already defined")

    def _block_header(self, region: Region) -> Block:
        if self.kind != BLOCK_ID:
            raise self.wrong_token("expected block name")
        name, offset = self.data[self.start : self.end], self.start
        self.advance()
        block = self.scopes.define_block(name, offset)
        region.insert(block, None)
        if self.at("("):
            self.list_of(lambda: self._block_argument(block), "()")
        self.require(":", "expected ':' after block name")
        return block

    def _block_argument(self, block: Block) -> None:
        ref = self.operand()
        self.require(":", "expected ':' and type for SSA operand")
        type = self.type()
        value = block.add_argument(type, self.optional_location() or self.location_at(ref.offset))
        self.scopes.define(ref, value)

    def _block_body(self, block: Block) -> None:
        while self.kind != BLOCK_ID and self.word != "}":
            self.operation(block)
