"""Matchers for the loops, operands and bodies of linalg's structured ops."""

from __future__ import annotations

from pyopt.dialects import linalg, transform
from pyopt.dialects.linalg.bodies import combiner_of, is_elementwise
from pyopt.dialects.transform.extensions import predicates
from pyopt.hints import Any, Sequence
from pyopt.ir import I64, AffineMapAttr, CompileError, FloatType, IntegerAttr, IntegerType
from pyopt.passes.transform.interpreter import Interpreter, Lists, Silenceable, steps
from pyopt.passes.transform.steps.handles import pick
from pyopt.passes.transform.steps.matching import only_op
from pyopt.transforms.linalg.contractions import ContractionLoops
from pyopt.transforms.linalg.roles import ConvolutionLoops, contraction_problem


@steps.on(predicates.Structured)
def structured(step: predicates.Structured, run: Interpreter) -> Lists:
    op, body = only_op(step, run, step.target), step.body.entry
    handles = run.handles
    try:
        if not isinstance(op, linalg.Structured):
            raise Silenceable(step, "expected a Linalg op")
        handles.bind(body.arguments[0], [op])
        for predicate in body.ops_without_terminator:
            assert isinstance(predicate, transform.Step)
            run.run(predicate)
    except Silenceable as failure:
        if step.failure_propagation_mode != "suppress":
            failure.lists = None
            raise
    lists = list(map(handles.if_bound, body.terminator.operands))
    handles.forget([*body.arguments, *[result for op in body.ops for result in op.results]])
    return lists


def _subject(step: predicates.Predicate, run: Interpreter) -> linalg.Structured:
    op = only_op(step, run, step.target)
    assert isinstance(op, linalg.Structured)
    return op


def _params(*lists: Sequence[int]) -> Lists:
    return [[IntegerAttr(number, I64) for number in numbers] for numbers in lists]


@steps.on(predicates.Body)
def body(step: predicates.Body, run: Interpreter) -> None:
    op, number = _subject(step, run), step.reduction_position
    if number is not None:
        if not 0 <= number < len(op.init_uses) or combiner_of(op, number) is None:
            raise Silenceable(step, "could not match reduction")
    elif step.passthrough:
        if op.yielded != op.body.arguments[: op.num_inputs]:
            raise Silenceable(step, "not a passthrough")
    elif step.elementwise:
        if not is_elementwise(op):
            raise Silenceable(step, "not elementwise")
    elif step.contraction is None:
        raise CompileError(step.location, "unknown body condition")
    elif problem := contraction_problem(op.body, step.contraction):
        raise Silenceable(step, f"contraction: {problem}")


@steps.on(predicates.ContractionDims)
def contraction_dims(step: predicates.ContractionDims, run: Interpreter) -> Lists:
    op = _subject(step, run)
    if (op.num_inputs, len(op.uses)) != (2, 3):
        raise Silenceable(step, "could not infer contraction dimensions")
    loops = ContractionLoops(op)
    return _params(loops.batch, loops.m, loops.n, loops.k)


@steps.on(predicates.ConvolutionDims)
def convolution_dims(step: predicates.ConvolutionDims, run: Interpreter) -> Lists:
    op = _subject(step, run)
    if (op.num_inputs, len(op.uses)) != (2, 3) or not (loops := ConvolutionLoops(op)).image:
        raise Silenceable(step, "could not infer convolution dimensions")
    return _params(
        *(loops.batch, loops.image, loops.output_channels, loops.window),
        *(loops.input_channels, loops.depth, loops.strides, loops.dilations),
    )


@steps.on(predicates.Dim)
def dim(step: predicates.Dim, run: Interpreter) -> Lists:
    op = _subject(step, run)
    loops = pick(step, range(op.num_loops))
    for kind, is_due in (linalg.PARALLEL, step.parallel), (linalg.REDUCTION, step.reduction):
        for loop in loops if is_due else ():
            if op.iterators[loop] != kind:
                raise Silenceable(step, f"expects dimension #{loop} to be {kind}")
    return _params([op.static_loop_sizes[loop] for loop in loops])


@steps.on(predicates.Operands)
def operands(step: predicates.Operands, run: Interpreter) -> Lists:
    op, items = _subject(step, run), list[Any]()
    uses, noun = (
        (op.input_uses, "input")
        if isinstance(step, predicates.Input)
        else (op.init_uses, "output(init)")
    )
    for number in pick(step, range(len(uses))):
        value, map = uses[number].value, op.map_of(uses[number])
        if step.permutation and not map.is_permutation:
            raise Silenceable(step, f"the indexing map for {noun} #{number} is not a permutation")
        if step.projected_permutation and not map.is_projected_permutation():
            message = f"the indexing map for {noun} #{number} is not a projected permutation"
            raise Silenceable(step, message)
        for type in step.types:
            if not transform.op_handle.accepts(type):
                items.append(value if transform.value_handle.accepts(type) else AffineMapAttr(map))
            elif value.producer is None:
                raise Silenceable(step, f"{noun} #{number} is not produced by an operation")
            else:
                items.append(value.producer)
    return [items]


@steps.on(predicates.NumInputs)
def num_inputs(step: predicates.NumInputs, run: Interpreter) -> Lists:
    return _params([_subject(step, run).num_inputs])


@steps.on(predicates.NumInits)
def num_inits(step: predicates.NumInits, run: Interpreter) -> Lists:
    return _params([len(_subject(step, run).init_uses)])


@steps.on(predicates.Rank)
def rank(step: predicates.Rank, run: Interpreter) -> Lists:
    return _params([_subject(step, run).num_loops])


@steps.on(predicates.Result)
def result(step: predicates.Result, run: Interpreter) -> Lists:
    results, number = _subject(step, run).results, step.position
    if not -len(results) <= number < len(results):
        message = (
            f"position {number} overflows the number of results(ints) of the payload operation"
        )
        raise Silenceable(step, message)
    if transform.value_handle.accepts(step.type):
        return [[results[number]]]
    users = results[number].users
    if not users:
        raise Silenceable(step, f"no users of the result #{number}")
    if step.single and len(users) > 1:
        raise Silenceable(step, "more than one result user with single user requested")
    return [users[:1]]


@steps.on(predicates.ElementalBitwidth)
def elemental_bitwidth(step: predicates.ElementalBitwidth, run: Interpreter) -> Lists:
    values = run.values(step.target)
    if len(values) != 1:
        message = (
            "SingleValueMatchOpTrait requires the value handle to point to a single payload value"
        )
        raise CompileError(step.location, message)
    if not isinstance(element := values[0].type.element_type, IntegerType | FloatType):
        raise Silenceable(step, f"unsupported type for bitwidth extraction: {values[0].type}")
    return _params([element.width])
