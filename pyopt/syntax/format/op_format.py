"""A compiled format: runs the elements, infers the types that they leave out, and builds the op."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, final
from pyopt.ir.block import Region
from pyopt.ir.constraints import Derived
from pyopt.ir.definition import OpDefinition
from pyopt.ir.fields import ONE, Field, OperandField, ValueField, sizes_attribute
from pyopt.ir.layout import derive_type
from pyopt.ir.operation import (
    Operation,
    blank_operation,
    set_regions,
    set_result_types,
    set_successors,
)
from pyopt.ir.types import Type
from pyopt.ir.value import Value
from pyopt.syntax.format.reader import FormatError
from pyopt.syntax.format.state import Element, State

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser
    from pyopt.syntax.printer import Printer


@final
class _Inference:
    """`field` takes its type from `source` or, without one, has the only type that it can."""

    def __init__(self, field: ValueField, source: Field | None) -> None:
        self.field = field
        self.source = source

    def run(self, p: Parser, state: State) -> None:
        source, type = self.source, self.field.constraint.only
        if isinstance(source, ValueField):
            types = state.types[source.slot]
            if self.field.is_pairwise:
                state.types[self.field.slot] = types or []
                return
            type = types[0] if types else None
            is_derived = isinstance(self.field.rule, Derived)
            if is_derived and type is not None and not source.constraint.accepts(type):
                raise p.error(
                    f"'{source.mlir_name}' must be {source.constraint.summary}, but got '{type}'",
                    p.name_offset,
                )
        elif source is not None:
            attribute = state.attrs.get(source.mlir_name)
            type = None if attribute is None else attribute.type
            if type is None:
                raise p.error("invalid kind of attribute specified", state.offsets[-1])
        if type is not None:
            state.types[self.field.slot] = [
                type if source is None else derive_type(self.field, type)
            ]


@final
class OpFormat:
    def __init__(
        self, definition: OpDefinition, elements: list[Element], typed: set[int], is_pure: bool
    ) -> None:
        """`typed` has the slots whose types the elements spell out."""
        self.definition = definition
        self.layout = layout = definition.layout
        self.elements = elements
        self.is_pure = is_pure  # whether all its custom directives are
        self.has_newline = "\n`" in definition.syntax or "\\n" in definition.syntax
        self.group_sizes = [field.group_sizes for field in layout.operands if field.group_sizes]
        self.all_operands = len(layout.values)
        self.all_results = self.all_operands + 1
        self.has_operand_types = self.all_operands in typed
        self.has_result_types = self.all_results in typed
        self.known = [
            field.slot in typed
            or (
                self.has_operand_types if isinstance(field, OperandField) else self.has_result_types
            )
            for field in layout.values
        ]
        self.has_type_list = [
            self.known[field.slot] or field.is_pairwise for field in layout.values
        ]
        self.inferences: list[_Inference] = []
        self._plan_inferences()
        unknown = [field for field in layout.values if not self.known[field.slot]]
        self.asks_op = bool(unknown)
        for field in unknown:
            if isinstance(field, OperandField) or definition.infer_types is None:
                raise FormatError(
                    f"the type of '{field.name}' cannot be inferred; add type(${field.name})"
                )

    def _plan_inferences(self) -> None:
        count = -1
        while count != len(self.inferences):
            count = len(self.inferences)
            for field in self.layout.values:
                is_counted = field.arity == ONE or field.slot < len(self.layout.operands)
                if self.known[field.slot] or not (is_counted or field.is_pairwise):
                    continue
                source = self.layout.source_of(field, self.known)
                if source is not None or field.constraint.only is not None:
                    self.inferences.append(_Inference(field, source))
                    self.known[field.slot] = True

    def print(self, p: Printer, op: Operation) -> None:
        for element in self.elements:
            element.print(p, op)

    def parse(self, p: Parser) -> Operation:
        layout = self.layout
        state = State(self.all_results + 1, p.name_offset)
        state.offsets[-1] = p.start
        for element in self.elements:
            element.parse(p, state)
        for inference in self.inferences:
            inference.run(p, state)
        operands = self._operands(p, state)
        for name in self.group_sizes:  # an optional part may have left the groups out
            state.attrs.setdefault(name, sizes_attribute([]))
        if layout.operand_segments and state.refs[self.all_operands] is None:
            sizes = [len(state.refs[field.slot] or ()) for field in layout.operands]
            state.attrs[layout.operand_segments] = sizes_attribute(sizes)
        if layout.result_segments and not self.has_result_types:
            sizes = [len(state.types[field.slot] or ()) for field in layout.results]
            state.attrs[layout.result_segments] = sizes_attribute(sizes)
        op = blank_operation(self.definition, operands, self.definition.with_defaults(state.attrs))
        if layout.successors:
            blocks = [block for f in layout.successors for block in state.parts.get(f.name, [])]
            set_successors(op, blocks)
        if layout.regions:
            regions: list[Region] = []
            for field in layout.regions:
                regions += state.parts.get(field.name, [Region()] if field.arity == ONE else [])
            set_regions(op, regions)
        set_result_types(op, self._result_types(p, state, op))
        return op

    def _operands(self, p: Parser, state: State) -> list[Value]:
        fields = self.layout.operands
        refs = state.refs[self.all_operands]
        if refs is not None or self.has_operand_types:
            types = state.types[self.all_operands]
            if types is None:
                types = [type for field in fields for type in state.types[field.slot] or []]
            if refs is None:
                refs = [ref for field in fields for ref in state.refs[field.slot] or []]
            return p.resolve_all(refs, types, state.offsets[self.all_operands])
        values: list[Value] = []
        for field in fields:
            refs, types = state.refs[field.slot], state.types[field.slot]
            if refs is not None and types and not self.has_type_list[field.slot]:
                for ref in refs:
                    values.append(p.resolve(ref, types[0]))
            elif refs is not None and types is not None and len(refs) == 1 and len(types) == 1:
                values.append(p.resolve(refs[0], types[0]))
            elif refs or self.has_type_list[field.slot]:
                values += p.resolve_all(refs or [], types or [], state.offsets[field.slot])
        return values

    def _result_types(self, p: Parser, state: State, op: Operation) -> list[Type]:
        infer = self.definition.infer_types
        if self.asks_op and infer is not None:
            op.location = p.location_at(p.name_offset)
            return list(infer(op))
        types = state.types[self.all_results]
        if types is None:
            types = []
            for field in self.layout.results:
                types += state.types[field.slot] or []
        return types
