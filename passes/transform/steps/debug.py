"""Steps that show what handles stand for."""

from __future__ import annotations

from pyopt.dialects.transform.extensions import debug
from pyopt.ir import Diagnostic, Value, current_context
from pyopt.passes.transform.interpreter import Interpreter, steps


@steps.on(debug.EmitRemarkAt)
def emit_remark_at(step: debug.EmitRemarkAt, run: Interpreter) -> None:
    for item in run.handles[step.at]:
        remark = Diagnostic("remark", item.location, step.message)
        if not isinstance(item, Value):
            remark.op = item
        elif item.producer is not None:
            remark.note(f"value handle points to an op result #{item.index}")
        else:
            remark.note(
                f"value handle points to a block argument #{item.index} in block "
                f"#{item.region.blocks.index(item.block)} in region #{item.region.index}"
            )
        current_context().report(remark)


@steps.on(debug.EmitParamAsRemark)
def emit_param_as_remark(step: debug.EmitParamAsRemark, run: Interpreter) -> None:
    prefix = "" if step.message is None else f"{step.message} "
    text = prefix + ", ".join(map(str, run.params(step.param)))
    for op in run.ops(step.anchor) if step.anchor else [step]:
        current_context().report(Diagnostic("remark", op.location, text))
