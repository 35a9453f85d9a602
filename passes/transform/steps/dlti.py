"""The step that reads descriptions of the target."""

from __future__ import annotations

from pyopt.dialects.dlti.attributes import Table
from pyopt.dialects.transform.extensions.dlti import QueryTarget
from pyopt.ir import Attribute, CompileError, Operation, StringAttr, TypeAttr
from pyopt.passes.transform.interpreter import Interpreter, for_each, steps
from pyopt.transforms.refusals import Refusal


@steps.on(QueryTarget)
@for_each()
def query(step: QueryTarget, run: Interpreter, op: Operation) -> Attribute | Refusal:
    keys = [key for key in step.keys.items if isinstance(key, StringAttr | TypeAttr)]
    if len(keys) != len(step.keys.items):
        raise CompileError(
            step.location,
            "'transform.dlti.query' keys of wrong type: only StringAttr and TypeAttr are allowed",
        )
    attrs = [attr for each in (op, *op.ancestors) for _, attr in sorted(each.attrs.items())]
    found: Attribute | None = next((attr for attr in attrs if isinstance(attr, Table)), None)
    if found is None or not keys:
        return Refusal("there are no keys" if found else "no op around it has a dlti attribute")
    for key in keys:
        found = found.get(key.value) if isinstance(found, Table) else None
        if found is None:
            return Refusal(f"there is no entry for the key {key}")
    return found
