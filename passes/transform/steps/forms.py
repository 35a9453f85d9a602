"""Steps that write an op in another form."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.dialects.linalg.bodies import is_elementwise
from pyopt.dialects.transform.extensions import forms
from pyopt.ir import ISOLATED, CompileError, Operation
from pyopt.passes.transform.interpreter import Interpreter, Lists, Silenceable, for_each, steps
from pyopt.transforms.linalg.decomposing import decompose_softmax, drop_window_dim
from pyopt.transforms.linalg.flattening import flatten
from pyopt.transforms.linalg.generalize import as_generic
from pyopt.transforms.linalg.loops import to_plain_loops
from pyopt.transforms.linalg.rearrangements import interchange
from pyopt.transforms.linalg.specialize import specialize


@steps.on(forms.Generalize)
@for_each(linalg.Structured)
def generalize(step: forms.Generalize, run: Interpreter, op: linalg.Structured) -> object:
    if isinstance(op, linalg.Generic):
        return op
    run.rw.replace(op, generic := as_generic(op))
    return generic


@steps.on(forms.Specialize)
@for_each(linalg.Structured)
def name(step: forms.Specialize, run: Interpreter, op: linalg.Structured) -> object:
    return specialize(op, run.rw) if isinstance(op, linalg.Generic) else op


@steps.on(forms.Interchange)
@for_each(linalg.Generic)
def reorder(step: forms.Interchange, run: Interpreter, op: linalg.Generic) -> object:
    if len(step.loops) not in (0, op.num_loops):
        raise Silenceable(
            step,
            f'"iterator_interchange" has length ({len(step.loops)}) different from the number of '
            f"loops in the target operation ({op.num_loops})",
        )
    if step.loops:
        interchange(op, step.loops)
    return op


@steps.on(forms.Decompose)
@for_each(linalg.Structured)
def decompose(step: forms.Decompose, run: Interpreter, op: linalg.Structured) -> object:
    return drop_window_dim(op, run.rw)


@steps.on(forms.DecomposeInterface)
@for_each(linalg.Softmax)
def decompose_interface(step: Operation, run: Interpreter, op: linalg.Softmax) -> object:
    return decompose_softmax(op, run.rw)


@steps.on(forms.FlattenElementwise)
@for_each(linalg.Structured)
def flatten_elementwise(step: Operation, run: Interpreter, op: linalg.Structured) -> object:
    if not is_elementwise(op):
        raise Silenceable(op, "only elementwise flattening is supported")
    return flatten(op, run.rw)


@steps.on(forms.ConvertToLoops)
@for_each(linalg.Structured)
def convert_to_loops(step: Operation, run: Interpreter, op: linalg.Structured) -> object:
    return to_plain_loops(op, run.rw)


@steps.on(forms.Replace)
def replace(step: forms.Replace, run: Interpreter) -> Lists:
    ops, (model,) = [op for op in run.ops(step.target) if not step.encloses(op)], step.body.ops
    for op in ops:
        if op.uses:
            raise CompileError(step.location, "expected target without operands")
        if op.regions and not op.has_trait(ISOLATED):
            raise CompileError(step.location, "expected target that is isolated from above")
        if len(op.results) != len(model.results) or op.encloses(step):
            message = "expected target with as many results, that does not hold this script"
            raise CompileError(step.location, message).note("target op", op.location)
    copies = [model.clone() for _ in ops]
    for op, copy in zip(ops, copies):
        run.rw.before(op)
        run.rw.replace(op, copy)
    return [copies]
