"""Runs the rewrites of pdl patterns."""

from __future__ import annotations

from pyopt.dialects import pdl
from pyopt.hints import Any, Iterable, Sequence
from pyopt.ir import Operation, Type, Value
from pyopt.ir.construct import inferred_types, infers_types
from pyopt.ir.definition import definition_named
from pyopt.ir.locations import fused
from pyopt.ir.operation import create_operation
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.pdl.matching import Bindings, flatten, match, selected_results


def as_pattern_set(patterns: Iterable[pdl.Pattern]) -> PatternSet:
    compiled = PatternSet()
    for pattern in patterns:

        def apply(op: Operation, rw: Rewriter, pattern: pdl.Pattern = pattern) -> Replacement:
            bindings = match(pattern, op)
            if bindings is None:
                return None
            _Rewrite(bindings, rw).run(pattern.rewrite)
            return op

        compiled.add(Operation, apply, pattern.benefit)
    return compiled


class _Rewrite:
    def __init__(self, bindings: Bindings, rw: Rewriter) -> None:
        self._bindings = bindings
        self._rw = rw

    def run(self, rewrite: pdl.Rewrite) -> None:
        if rewrite.function is not None:
            raise rewrite.error(f"calls the rewrite '{rewrite.function}', which is not defined")
        matched = [op.location for op in self._bindings.values() if isinstance(op, Operation)]
        with self._rw.located(fused(matched)):
            for step in rewrite.body.ops:
                self._execute(step)

    def _get(self, variable: Value) -> Any:
        if variable in self._bindings:
            return self._bindings[variable]
        assert isinstance(variable.producer, pdl.TypeOp | pdl.Types | pdl.AttributeOp)
        return variable.producer.constant

    def _all(self, variables: Sequence[Value]) -> list[Any]:
        return flatten([self._get(variable) for variable in variables])

    def _execute(self, step: Operation) -> None:
        match step:
            case pdl.OperationOp():
                self._bindings[step.result] = self._rw.insert(self._create(step))
            case pdl.Result() | pdl.Results():
                self._bindings[step.result] = selected_results(step, self._get(step.owner))
                if self._bindings[step.result] is None:
                    raise step.error("refers to a result that the op does not have")
            case pdl.Range():
                self._bindings[step.result] = tuple(self._all(step.arguments))
            case pdl.Replace():
                old, new = self._get(step.replaced), step.replacement
                values = self._get(new).results if new else self._all(step.values)
                if len(values) != len(old.results):
                    raise step.error(f"gives {len(values)} values for {len(old.results)} results")
                self._rw.replace(old, values)
            case pdl.Erase():
                if self._get(step.erased).is_used:
                    raise step.error("erases an op whose results are still used")
                self._rw.erase(self._get(step.erased))
            case pdl.ApplyNativeRewrite():
                raise step.error(f"calls the rewrite '{step.function}', which is not defined")

    def _create(self, step: pdl.OperationOp) -> Operation:
        definition = definition_named(step.op_name or "")
        attributes = dict(zip(step.attribute_names, self._all(step.attribute_values)))
        op = create_operation(definition, self._all(step.operand_values), attrs=attributes)
        types: list[Type | None] = self._all(step.type_values)
        if types and None not in types:
            op.append_results([type for type in types if type])
        elif infers_types(definition):
            op.append_results(inferred_types(op))
        elif step.replaced is not None:
            op.append_results(self._get(step.replaced).types)
        return op
