"""Shows the decisions of the analysis as attributes, for `test-analysis-only`."""

from __future__ import annotations

from pyopt.analysis.in_place.decisions import Analysis
from pyopt.analysis.in_place.flow import owner_of
from pyopt.analysis.in_place.hazards import Overwrite, ReadOnly
from pyopt.dialects import bufferization, func
from pyopt.interfaces.bufferizable import is_tensor, tensor_uses
from pyopt.interfaces.bufferizing import Summary
from pyopt.ir import I64, UNIT, ArrayAttr, Attribute, IntegerAttr, Operation, StringAttr, Value
from pyopt.ir.tensors import tensors_of
from pyopt.passes.bufferization.one_shot.options import Options
from pyopt.syntax.attribute_printer import PrintOptions
from pyopt.syntax.names import Names

_ACCESSES = ("none", "read", "write", "read-write")


def annotate(root: Operation, analysis: Analysis, options: Options) -> None:
    for op in root.walk():
        if tensor_uses(op):
            words = [
                str(analysis.is_in_place(use)).lower() if is_tensor(use.value) else "none"
                for use in op.uses
            ]
            op.set_attr("__inplace_operands_attr__", ArrayAttr(list(map(StringAttr, words))))
    for function, summary in analysis.summaries.items():
        if isinstance(function, func.Func) and not summary.is_assumed:
            _annotate_function(function, summary, analysis)
    if options.print_conflicts:
        _annotate_hazards(analysis)
    if options.dump_alias_sets:
        _annotate_alias_sets(root, analysis)


def _annotate_function(function: func.Func, summary: Summary, analysis: Analysis) -> None:
    attrs = function.argument_attrs()
    for index in summary.aliases:
        access = _ACCESSES[(index in summary.read) + 2 * (index in summary.written)]
        attrs[index][bufferization.ACCESS] = StringAttr(access)
    function.set_argument_attrs(attrs)
    arguments = function.body.arguments
    for op in function.returns:
        indices = [
            next((a.index for a in arguments if is_tensor(a) and analysis.are_equivalent(a, v)), -1)
            for v in op.values
        ]
        if any(index >= 0 for index in indices):
            numbers = [IntegerAttr(index, I64) for index in indices]
            op.set_attr("__equivalent_func_args__", ArrayAttr(numbers))


def _annotate_hazards(analysis: Analysis) -> None:
    hazards = analysis.hazards.values()
    for number, conflict in enumerate(h for h in hazards if isinstance(h, Overwrite)):
        conflict.write.op.set_attr(f"C_{number}[CONFL-WRITE: {conflict.write.index}]", UNIT)
        conflict.read.op.set_attr(f"C_{number}[READ: {conflict.read.index}]", UNIT)
        _mark(conflict.definition, f"C_{number}", "DEF")
    for number, protected in enumerate(h for h in hazards if isinstance(h, ReadOnly)):
        _mark(protected.value, f"W_{number}", "NOT-WRITABLE")


def _mark(value: Value, label: str, role: str) -> None:
    kind = "bbArg" if value.producer is None else "result"
    owner_of(value).set_attr(f"{label}[{role}: {kind} {value.index}]", UNIT)


def _annotate_alias_sets(root: Operation, analysis: Analysis) -> None:
    names = Names(root, PrintOptions())

    def listed(values: list[Value] | tuple[Value, ...]) -> Attribute:
        sets = [analysis.sharing(value) for value in values if is_tensor(value)]
        return ArrayAttr([ArrayAttr([StringAttr(names.values[v]) for v in s]) for s in sets])

    for op in root.walk():
        tensors = tensors_of(op)
        if any(value.producer is op for value in tensors):
            op.set_attr("__opresult_alias_set_attr__", listed(op.results))
        if any(value.producer is None for value in tensors):
            regions = [ArrayAttr([listed(b.arguments) for b in r.blocks]) for r in op.regions]
            op.set_attr("__bbarg_alias_set_attr__", ArrayAttr(regions))
