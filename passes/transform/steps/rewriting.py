"""Steps that work on a payload of any dialect."""

from __future__ import annotations

import sys

from pyopt.dialects import transform
from pyopt.hints import Sequence
from pyopt.interfaces.loops import Loop
from pyopt.ir import (
    ISOLATED,
    ArrayAttr,
    Attribute,
    CompileError,
    Operation,
    StringAttr,
    UnitAttr,
    verify,
)
from pyopt.ir.effects import is_dead
from pyopt.passes.convert.llvm.combined import lowerings_of
from pyopt.passes.transform.interpreter import (
    Interpreter,
    Lists,
    Silenceable,
    for_each,
    model_of,
    pattern_sets,
    stands_for,
    steps,
    type_converters,
)
from pyopt.passes.transform.models import lowering_options, target_rules
from pyopt.pipeline import Pipeline, UsageError, create_pass
from pyopt.rewrite import PatternSet, Target, apply_greedily, apply_to_ops, convert, patterns
from pyopt.rewrite.cse import eliminate_common_subexpressions
from pyopt.syntax import PrintOptions
from pyopt.syntax.printer import op_text
from pyopt.transforms.invariants import hoist_invariants

_MAX_CSE_ROUNDS = 50


def refuse_own_ancestor(step: Operation, op: Operation) -> None:
    if op.encloses(step):
        message = "cannot apply transform to itself (or one of its ancestors)"
        raise CompileError(step.location, message).note("target payload op", op.location)


@steps.on(transform.Annotate)
def annotate(step: transform.Annotate, run: Interpreter) -> None:
    ops = run.ops(step.target)
    values = run.params(step.param) if step.param else [UnitAttr()]
    if len(values) not in (1, len(ops)):
        raise Silenceable(
            step,
            f"parameter and target have different payload lengths ({len(values)} vs {len(ops)})",
        )
    for op, value in zip(ops, values * len(ops)):
        op.set_attr(step.key, value)


@steps.on(transform.Print)
def print_ops(step: transform.Print, run: Interpreter) -> None:
    options = PrintOptions(local_scope=step.use_local_scope, skip_regions=step.skip_regions)
    label = "" if step.label is None else f"{step.label} "
    sys.stdout.write(f"[[[ IR printer: {label}{'' if step.target else 'top-level '}]]]\n")
    for op in run.ops(step.target) if step.target else [run.payload]:
        sys.stdout.write(op_text(op, options) + "\n")
    sys.stdout.flush()


@steps.on(transform.Verify)
@for_each()
def verify_op(step: transform.Verify, run: Interpreter, op: Operation) -> None:
    try:
        verify(op)
    except CompileError as error:
        failure = CompileError(step.location, "failed to verify payload op")
        raise error.followed_by(failure.note("payload op", op.location)) from None


@steps.on(transform.ApplyCSE)
@for_each()
def apply_cse(step: transform.ApplyCSE, run: Interpreter, op: Operation) -> None:
    refuse_own_ancestor(step, op)
    eliminate_common_subexpressions(op)


@steps.on(transform.ApplyDCE)
@for_each()
def apply_dce(step: transform.ApplyDCE, run: Interpreter, root: Operation) -> None:
    refuse_own_ancestor(step, root)
    pending = root.walk()[1:]
    while pending:
        op = pending.pop()
        if not op.is_erased and is_dead(op):
            sources = [value.producer for nested in op.walk() for value in nested.operands]
            pending += [source for source in sources if source and root.encloses(source.parent_op)]
            run.rw.erase(op)


@steps.on(transform.ApplyLICM)
@for_each(Loop)
def apply_licm(step: transform.ApplyLICM, run: Interpreter, loop: Loop) -> None:
    hoist_invariants(loop)


def _union(ops: Sequence[Operation]) -> PatternSet:
    union = PatternSet()
    for op in ops:
        union |= model_of(op, pattern_sets)(op)
    return union


@pattern_sets.on(transform.DialectToLLVM)
def dialect_to_llvm(op: transform.DialectToLLVM) -> PatternSet:
    return lowerings_of([op.dialect])


@steps.on(transform.ApplyPatterns)
@for_each()
def apply_patterns(step: transform.ApplyPatterns, run: Interpreter, op: Operation) -> None:
    refuse_own_ancestor(step, op)
    chosen = _union(step.patterns.ops)
    for _ in range(_MAX_CSE_ROUNDS):
        if not op.has_trait(ISOLATED):
            apply_to_ops(op.walk(post_order=True)[:-1], chosen)
        elif not apply_greedily(
            op, chosen, max_iterations=step.max_iterations, max_rewrites=step.max_num_rewrites
        ):
            raise Silenceable(op, "greedy pattern application failed")
        if not step.apply_cse or not eliminate_common_subexpressions(op):
            return
    raise CompileError(step.location, "fixpoint iteration did not converge")


@steps.on(transform.ApplyConversionPatterns)
def apply_conversion_patterns(step: transform.ApplyConversionPatterns, run: Interpreter) -> None:
    target = Target().legal(*step.legal_ops or (), *step.legal_dialects or ())
    target.illegal(*step.illegal_ops or (), *step.illegal_dialects or ())
    if step.converter is None and step.patterns.ops:
        error = CompileError(
            step.location,
            "pattern descriptor does not specify type converter and apply_conversion_patterns op "
            "has no default type converter",
        )
        raise error.note("pattern descriptor op", step.patterns.ops[0].location)
    types = model_of(step.converter, type_converters)(step.converter) if step.converter else None
    chosen = _union(step.patterns.ops)
    parts = [op for body in step.regions for op in body.ops]
    options = [configure(op) for op in parts if (configure := lowering_options.get(op))]
    for op in parts:
        if types and (add_rules := target_rules.get(op)):
            add_rules(op, target, types)
    run.follows_by_name = not step.preserve_handles
    try:
        for op in run.ops(step.target):
            refuse_own_ancestor(step, op)
            try:
                convert(
                    op, chosen, target, types, full=not step.partial_conversion, options=options
                )
            except CompileError as cause:
                failure = Silenceable(step, "dialect conversion failed").at(op, "target op")
                raise cause.followed_by(failure) from None
    finally:
        run.follows_by_name = True


def _option_text(step: transform.ApplyRegisteredPass, run: Interpreter, value: Attribute) -> str:
    if isinstance(value, transform.ParamOperand):
        value = ArrayAttr(run.params(step.dynamic_options[value.position]))
    if isinstance(value, ArrayAttr):
        return ",".join([_option_text(step, run, item) for item in value.items])
    return value.value if isinstance(value, StringAttr) else str(value).partition(" : ")[0]


@steps.on(transform.ApplyRegisteredPass)
def apply_registered_pass(step: transform.ApplyRegisteredPass, run: Interpreter) -> Lists:
    options = [f"{k}={_option_text(step, run, v)}" for k, v in step.options.entries.items()]
    ops = run.ops(step.target)
    for op in ops:
        refuse_own_ancestor(step, op)
        run_pass(step, run, op, step.pass_name, " ".join(options))
    return [ops]


def run_pass(step: Operation, run: Interpreter, op: Operation, flag: str, options: str) -> None:
    try:
        pipeline = Pipeline(op.name, [create_pass(flag, options)])
    except UsageError as error:
        raise CompileError(step.location, str(error)) from None
    try:
        run.owner.run_pipeline(pipeline, op)
    except CompileError as cause:
        failure = Silenceable(step, "pass pipeline failed").at(op, "target op")
        raise cause.followed_by(failure) from None


stands_for(transform.Canonicalization, patterns)
