"""Decides which calls to inline: callees first, simplifying each function as it grows."""

from __future__ import annotations

from pyopt.analysis.call_graph import CallGraph, ops_of
from pyopt.interfaces.functions import Call, Function
from pyopt.ir import SYMBOL_TABLE, Operation
from pyopt.passes.general.inline.growth import Growth
from pyopt.passes.general.inline.splice import can_inline, inline_call
from pyopt.pipeline import Pass, Pipeline, UsageError, option
from pyopt.pipeline.text import parse_pipeline

_NO_THRESHOLD = 2**32 - 1


class Inline(Pass, name="inline"):
    """Replace calls with the bodies of their callees.

    Replaces calls with the bodies of their callees, and deletes private ones left unused.
    """

    display_name = "InlinerPass"
    default_pipeline: str = option(
        default="canonicalize", help="The passes that simplify a function before it is inlined."
    )
    op_pipelines: list[Pipeline] = option(
        default=(), help="Other passes for some kinds of function, as in func.func(cse)."
    )
    max_iterations: int = option(
        default=4,
        minimum=0,
        help="How often to inline and simplify a group of recursive functions.",
    )
    inlining_threshold: int = option(
        default=_NO_THRESHOLD,
        minimum=0,
        help="Inline only callees up to this percentage of the caller's size.",
    )

    def run(self, op: Operation) -> None:
        if not op.has_trait(SYMBOL_TABLE):
            raise op.error(
                " was scheduled to run under the inliner, but does not define a symbol table"
            )
        _Inliner(self, op).run()

    def pipeline_for(self, function: Function) -> Pipeline:
        for pipeline in reversed(self.op_pipelines):
            if pipeline.anchor == function.name:
                return pipeline
        try:
            return parse_pipeline(self.default_pipeline, anchor=function.name)
        except UsageError as error:
            raise function.error(f"cannot be simplified by 'default-pipeline': {error}") from None

    def is_profitable(self, caller: Function, callee: Function) -> bool:
        if self.inlining_threshold in (0, _NO_THRESHOLD):
            return self.inlining_threshold != 0
        return len(ops_of(callee)) * 100 // len(ops_of(caller)) <= self.inlining_threshold


def _in_inlining_order(function: Function) -> list[Operation]:
    """The ops block by block, from the last. The order shows in that of hoisted allocations."""
    ops: list[Operation] = []
    blocks = function.function_body.blocks
    while blocks:
        for op in blocks.pop().ops:
            ops.append(op)
            if not isinstance(op, Function):
                blocks += [block for region in op.regions for block in region.blocks]
    return ops


class _Inliner:
    def __init__(self, options: Inline, root: Operation) -> None:
        self.options = options
        self.graph = CallGraph(root)
        self.dead: dict[Function, None] = {}
        self.pipelines: dict[str, Pipeline] = {}
        self.growth = Growth(self.graph, inlines_all=options.inlining_threshold == _NO_THRESHOLD)

    def run(self) -> None:
        for group in self.graph.bottom_up():
            for _ in range(max(self.options.max_iterations, 1)):
                for function in group:
                    if function not in self.dead:
                        self.simplify(function)
                if not self.inline_in(group):
                    break
        for function in self.dead:
            if not function.is_erased:
                function.erase()

    def simplify(self, function: Function) -> None:
        if function.name not in self.pipelines:
            self.pipelines[function.name] = self.options.pipeline_for(function)
        if self.pipelines[function.name].steps:
            self.options.run_pipeline(self.pipelines[function.name], function)
            self.graph.recount(function)

    def is_unused(self, function: Function) -> bool:
        return self.graph.is_removable(function) and not self.graph.references_to(function)

    def inline_in(self, group: list[Function]) -> bool:
        self.dead.update({function: None for function in group if self.is_unused(function)})
        # With each call go the functions whose inlining brought it here, so that recursion ends.
        pending: list[tuple[Function, Call, Function, frozenset[Function]]] = [
            (caller, call, callee, frozenset())
            for caller in group
            for call, callee in self.graph.calls_in(_in_inlining_order(caller))
        ]
        changed = False
        for caller, call, callee, history in pending:
            if (
                caller in self.dead
                or callee in history
                or not self.should_inline(caller, call, callee)
            ):
                continue
            ops = self.inline(caller, call, callee, is_call_copied=bool(history))
            pending += [(caller, *found, history | {callee}) for found in self.graph.calls_in(ops)]
            changed = True
        return changed

    def should_inline(self, caller: Function, call: Call, callee: Function) -> bool:
        called_next = self.graph.callees.get(callee, [])
        if callee in called_next or caller in called_next:
            return False
        return can_inline(call, callee) and self.options.is_profitable(caller, callee)

    def inline(
        self, caller: Function, call: Call, callee: Function, is_call_copied: bool
    ) -> list[Operation]:
        ops = inline_call(call, callee)
        self.growth.record(call, callee, len(ops), is_call_copied)
        self.graph.count(caller, ops)
        self.graph.count(caller, [call], -1)
        call.erase()
        if self.is_unused(callee):
            self.graph.count(callee, ops_of(callee), -1)
            self.dead[callee] = None
        return ops
