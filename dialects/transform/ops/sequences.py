"""Named sequences, and the ops that call them."""

from __future__ import annotations

from pyopt.define import (
    Op,
    attribute,
    attrs,
    flag,
    operand,
    optional_attribute,
    region,
    result,
    results,
    variadic,
)
from pyopt.define.enums import Enum
from pyopt.dialects.transform.base import FUNCTIONAL, Query, Step, consumers_of
from pyopt.dialects.transform.types import any_handle, op_handle, same_family
from pyopt.hints import Sequence
from pyopt.interfaces.functions import Call, Function
from pyopt.ir import (
    FREE,
    I32,
    NO_EFFECTS,
    TERMINATOR,
    CompileError,
    Diagnostic,
    DictionaryAttr,
    FunctionType,
    Operation,
    Region,
    SymbolRefAttr,
    SymbolTables,
    Type,
    Use,
    Value,
    current_context,
)
from pyopt.ir.symbols import nearest_symbol_table

WITH_NAMED_SEQUENCE = "transform.with_named_sequence"
CONSUMED = "transform.consumed"
READ_ONLY = "transform.readonly"

failure_mode = Enum("FailurePropagationMode", {"propagate": 1, "suppress": 2}).as_integer(
    "failure_propagation_mode", I32, "Silenceable error propagation policy"
)
_symbol_refs = attrs.array_of(attrs.symbol_ref, "symbol ref array attribute")


class Yield(Op, name="transform.yield", traits=TERMINATOR | NO_EFFECTS):
    """Ends a region, and gives its handles to the op around it."""

    handles: Sequence[Value] = variadic(any_handle, name="operands", default=())
    syntax = "$handles attr-dict (`:` type($handles)^)?"


class NamedSequence(Function, Step, name="transform.named_sequence"):
    """Steps that can be called by name."""

    sym_name: str = attribute(attrs.string)
    function_type: FunctionType = attribute(attrs.function_type)
    sym_visibility: str | None = optional_attribute(attrs.string)
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    body: Region = region(max_blocks=1)

    def consumes(self, index: int) -> bool:
        return CONSUMED in self.argument_attrs()[index]

    def verify(self) -> None:
        table = nearest_symbol_table(self)
        if table is not None and table.attr(WITH_NAMED_SEQUENCE) is None:
            message = (
                f"expects the parent symbol table to have the '{WITH_NAMED_SEQUENCE}' attribute"
            )
            raise self.plain_error(message).note("symbol table operation", table.location)
        if outer := self.enclosing(Step):
            error = self.plain_error("cannot be defined inside another transform op")
            raise error.note("ancestor transform op", outer.location)
        if not self.is_declaration:
            self._verify_terminator()
        self.verify_annotations(are_needed=self.is_declaration)
        for index, argument in enumerate([] if self.is_declaration else self.body.arguments):
            if self.consumes(index) and not consumers_of(argument):
                message = f"#{index} is not consumed in the body but is marked as consumed"
                # Without the op: printing that would verify it, and warn, again.
                warning = Diagnostic("warning", self.location, f"op argument {message}")
                current_context().report(warning)

    def _verify_terminator(self) -> None:
        last = self.body.entry.last
        if last is None:
            raise self.plain_error("expected a non-empty body block")
        if not isinstance(last, Yield):
            error = self.plain_error("expected 'transform.yield' as terminator")
            raise error.note("terminator", last.location)
        if len(last.uses) != len(self.result_types):
            raise last.plain_error(
                "expected terminator to have as many operands as the parent op has results"
            )
        for index, (given, due) in enumerate(zip(last.operand_types, self.result_types)):
            if given is not due:
                raise last.plain_error(
                    f"the type of the terminator operand #{index} must match the type of the "
                    f"corresponding parent op result ('{given}' vs '{due}')"
                )

    def verify_annotations(self, are_needed: bool) -> None:
        for index, marks in enumerate(self.argument_attrs()):
            if CONSUMED in marks and READ_ONLY in marks:
                raise self.plain_error(f"argument #{index} cannot be both readonly and consumed")
            if are_needed and CONSUMED not in marks and READ_ONLY not in marks:
                raise self.plain_error(
                    "must provide consumed/readonly status for arguments of external or called ops"
                )
            is_read_only = READ_ONLY in marks and not self.is_declaration
            if is_read_only and consumers_of(self.body.arguments[index]):
                raise self.plain_error(
                    f"argument #{index} is consumed in the body but is not marked as such"
                )


def _first_misfit(given: Sequence[Type], due: Sequence[Type]) -> int | None:
    """The first position at which the two lists are of different families."""
    return next((i for i, pair in enumerate(zip(given, due)) if not same_family(*pair)), None)


def _at_symbol(error: CompileError, symbol: Operation) -> CompileError:
    return error.note("symbol declaration", symbol.location)


class Include(Step, Call, name="transform.include"):
    """Runs a named sequence."""

    target: SymbolRefAttr = attribute(attrs.symbol_ref)
    failure_propagation_mode: str = attribute(failure_mode)
    arguments: Sequence[Value] = variadic(any_handle, name="operands", default=())
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    outputs: Sequence[Value] = results(any_handle, name="results")
    syntax = f"$target `failures` `(` $failure_propagation_mode `)` `(` $arguments `)` {FUNCTIONAL}"

    @property
    def call_target(self) -> SymbolRefAttr:
        return self.target

    @property
    def is_matcher(self) -> bool:
        return True

    def consumed_uses(self) -> Sequence[Use]:
        callee = self.resolve(SymbolTables())
        marks = callee.argument_attrs() if callee else []
        return [use for use, mark in zip(self.uses, marks) if CONSUMED in mark]

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        callee = self.resolve(symbols)
        if not isinstance(callee, NamedSequence):
            raise self.error("does not reference a named transform sequence")
        if len(callee.argument_types) != len(self.uses):
            raise self.plain_error("incorrect number of operands for callee")
        for index, (given, due) in enumerate(zip(self.operand_types, callee.argument_types)):
            if given is not due:
                raise self.error(
                    f"operand type mismatch: expected operand type '{due}', but provided "
                    f"'{given}' for operand number {index}"
                )
        if len(callee.result_types) != len(self.results):
            raise self.plain_error("incorrect number of results for callee")
        if (misfit := _first_misfit(self.types, callee.result_types)) is not None:
            raise self.error(
                f"type of result #{misfit} must implement the same transform dialect interface as "
                "the corresponding callee result"
            )
        callee.verify_annotations(are_needed=True)


class CollectMatching(Query, name="transform.collect_matching"):
    """Gathers what a matcher yields for each op inside the root that it accepts."""

    root: Value = operand(op_handle)
    matcher: SymbolRefAttr = attribute(attrs.symbol_ref)
    outputs: Sequence[Value] = results(any_handle, name="results")
    syntax = f"$matcher `in` $root {FUNCTIONAL}"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        matcher = symbols.lookup(self, self.matcher)
        if not isinstance(matcher, NamedSequence):
            raise self.plain_error(f"unresolved matcher symbol {self.matcher}")
        if len(matcher.argument_types) != 1 or not op_handle.accepts(matcher.argument_types[0]):
            raise self.plain_error("expected the matcher to take one operation handle argument")
        if READ_ONLY not in matcher.argument_attrs()[0]:
            raise self.plain_error("expected the matcher argument to be marked readonly")
        if len(matcher.result_types) != len(self.results):
            raise self.plain_error(
                f"expected the matcher to yield as many values as op has results "
                f"({len(self.results)}), got {len(matcher.result_types)}"
            )
        if (misfit := _first_misfit(self.types, matcher.result_types)) is not None:
            raise self.plain_error(
                f"mismatching type interfaces for matcher result and op result #{misfit}"
            )


class ForeachMatch(Step, name="transform.foreach_match"):
    """For each op inside the root, runs the action of the first matcher that accepts it."""

    root: Value = operand(op_handle, effects=FREE)
    inputs: Sequence[Value] = variadic(any_handle, name="forwarded_inputs")
    matchers: Sequence[SymbolRefAttr] = attribute(_symbol_refs)
    actions: Sequence[SymbolRefAttr] = attribute(_symbol_refs)
    restrict_root: bool = flag()
    flatten_results: bool = flag()
    updated: Value = result(op_handle)
    outputs: Sequence[Value] = results(any_handle, name="forwarded_outputs")
    syntax = f"""oilist(`restrict_root` $restrict_root | `flatten_results` $flatten_results)
        `in` $root (`,` $inputs^)? custom<match_table>($matchers, $actions) {FUNCTIONAL}"""
    allows_repeats = True

    def result_names(self) -> Sequence[str | None]:
        return ["updated_root", *["yielded"] * len(self.outputs)]

    def verify(self) -> None:
        if len(self.matchers) != len(self.actions):
            raise self.error("expected the same number of matchers and actions")
        if not self.matchers:
            raise self.error("expected at least one match/action pair")
        for index, name in enumerate(self.matchers):
            if name in self.matchers[:index]:
                self.warn(f"matcher {name} is used more than once, only the first match will apply")

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        for names in zip(self.matchers, self.actions):
            matcher, action = [symbols.lookup(self, name) for name in names]
            if not isinstance(matcher, NamedSequence):
                raise self.plain_error(f"unresolved matcher symbol {names[0]}")
            if not isinstance(action, NamedSequence):
                raise self.plain_error(f"unresolved action symbol {names[1]}")
            matcher.verify_annotations(are_needed=True)
            action.verify_annotations(are_needed=True)
            self._verify_matcher(matcher, names[0])
            self._verify_action(matcher, action, *names)

    def _verify_matcher(self, matcher: NamedSequence, name: SymbolRefAttr) -> None:
        count = len(matcher.argument_types)
        if len(self.uses) != count:
            message = (
                f"the number of operands ({len(self.uses)}) doesn't match the number of matcher "
                f"arguments ({count}) for {name}"
            )
        elif consumed := [index for index in range(count) if matcher.consumes(index)]:
            message = f"does not expect matcher symbol to consume its operand #{consumed[0]}"
            raise _at_symbol(self.error(message), matcher)
        elif (misfit := _first_misfit(self.operand_types, matcher.argument_types)) is not None:
            message = (
                f"mismatching type interfaces for operand and matcher argument #{misfit} of "
                f"matcher {name}"
            )
        else:
            return
        raise _at_symbol(self.plain_error(message), matcher)

    def _verify_action(
        self, matcher: NamedSequence, action: NamedSequence, *names: SymbolRefAttr
    ) -> None:
        found, taken = matcher.result_types, action.argument_types
        if len(found) != len(taken):
            raise self.plain_error(
                "mismatching number of matcher results and action arguments between "
                f"{names[0]} ({len(found)}) and {names[1]} ({len(taken)})"
            )
        if (misfit := _first_misfit(found, taken)) is not None:
            raise self.plain_error(
                f"mismatching type interfaces for matcher result and action argument #{misfit}of "
                f"matcher {names[0]} and action {names[1]}"
            )
        if len(action.result_types) != len(self.outputs):
            message = (
                f"the number of action results ({len(action.result_types)}) for {names[1]} doesn't "
                f"match the number of extra op results ({len(self.outputs)})"
            )
        elif (misfit := _first_misfit(action.result_types, self.types[1:])) is not None:
            message = (
                f"mismatching type interfaces for action result #{misfit} of action {names[1]} "
                "and op result"
            )
        else:
            return
        raise _at_symbol(self.plain_error(message), action)
