"""Steps that find ops by pdl patterns."""

from __future__ import annotations

from pyopt.dialects import pdl, transform
from pyopt.dialects.transform.extensions.pdl import Match, WithPatterns
from pyopt.ir import CompileError, SymbolTables
from pyopt.passes.transform.interpreter import Interpreter, Lists, steps
from pyopt.passes.transform.steps.control import bindings
from pyopt.transforms.pdl.matching import match


@steps.on(WithPatterns)
def with_patterns(step: WithPatterns, run: Interpreter) -> None:
    run.handles.bind(step.body.arguments[0], bindings(step, run)[0])
    run.run(next(op for op in step.body.ops if isinstance(op, transform.Step)))


@steps.on(Match)
def pdl_match(step: Match, run: Interpreter) -> Lists:
    pattern = SymbolTables().lookup(step, step.pattern_name)
    if not isinstance(pattern, pdl.Pattern):
        raise CompileError(step.location, f"could not find pattern '{step.pattern_name}'")
    ops = [op for root in run.ops(step.root) for op in root.walk(post_order=True)]
    return [[op for op in ops if match(pattern, op) is not None]]
