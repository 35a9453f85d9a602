"""--form-expressions."""

from __future__ import annotations

from pyopt.dialects import emitc
from pyopt.ir import Operation, Value
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily

_merging = PatternSet()


class FormExpressions(Pass, name="form-expressions"):
    """Gather C operators into expressions, which are written without variables between."""

    display_name = "FormExpressionsPass"

    def run(self, op: Operation) -> None:
        rw = Rewriter()
        for part in op.find(emitc.Subexpression, post_order=True):
            if len(part.results) == 1 and part.enclosing(emitc.Expression) is None:
                with rw.before(part), rw.located(part.location):
                    rw.replace(part, _expression_of(rw, [part], part.operands))
        apply_greedily(op, _merging)


def _expression_of(rw: Rewriter, parts: list[Operation], inputs: list[Value]) -> Value:
    """An expression that computes the last of `parts`, which may themselves be expressions."""
    expression = rw.insert(emitc.Expression(inputs, type=parts[-1].type))
    with rw.guard():
        body = rw.add_block(expression.body, expression.operand_types)
        mapping = dict(zip(inputs, body.arguments))
        for part in parts:
            if isinstance(part, emitc.Expression) and part.root is not None:
                mapping |= zip(part.body.arguments, [mapping[value] for value in part.inputs])
                for inner in part.body.entry.ops_without_terminator:
                    rw.clone(inner, mapping)
                mapping[part.result] = mapping[part.root.result]
            else:
                rw.clone(part, mapping)
        rw.insert(emitc.Yield(mapping[parts[-1].result]))
    return expression.result


@_merging.on(emitc.Expression)
def merge_operand(op: emitc.Expression, rw: Rewriter) -> Replacement:
    """Takes in the first expression that only this one uses, unless it has side effects."""
    for value, argument in zip(op.inputs, op.body.arguments):
        inner = value.producer
        takes_address = any(
            isinstance(u, emitc.Apply) and u.operator == "&" for u in argument.users
        )
        is_free = value.has_one_use and not takes_address
        if isinstance(inner, emitc.Expression) and is_free and not inner.has_side_effects:
            inputs = [*[other for other in op.inputs if other is not value], *inner.inputs]
            rw.replace(op, _expression_of(rw, [inner, op], list(dict.fromkeys(inputs))))
            rw.erase(inner)
            return op
    return None
