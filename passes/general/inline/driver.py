"""Decides which calls to inline: callees first, simplifying each function as it grows."""

from __future__ import annotations

from pyopt.analysis.call_graph import CallGraph, ops_of
from pyopt.interfaces.functions import Call, Function
from pyopt.ir import SYMBOL_TABLE, Operation
from pyopt.passes.general.inline.splice import can_inline, inline_call
from pyopt.pipeline import Pass, Pipeline, option

_NO_THRESHOLD = 2**32 - 1
# Calls that double at each level would never finish. This many copied ops are always allowed,
# and this many more for each op of the input.
_COPY_ALLOWANCE = 100_000
_COPIES_PER_OP = 100


class Inline(Pass):
    """Replaces calls with the bodies of their callees, and deletes private ones left unused."""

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

    def simplify(self, function: Function) -> None:
        special = [pipeline for pipeline in self.op_pipelines if pipeline.anchor == function.name]
        if special or self.default_pipeline:
            self.run_pipeline(special[-1] if special else self.default_pipeline, function)

    def is_profitable(self, caller: Function, callee: Function) -> bool:
        if self.inlining_threshold in (0, _NO_THRESHOLD):
            return self.inlining_threshold != 0
        return len(ops_of(callee)) * 100 // len(ops_of(caller)) <= self.inlining_threshold


class _Inliner:
    def __init__(self, options: Inline, root: Operation) -> None:
        self.options = options
        self.graph = CallGraph(root)
        self.dead: dict[Function, None] = {}
        self.copies_left = _COPY_ALLOWANCE + _COPIES_PER_OP * len(root.walk())

    def run(self) -> None:
        for group in self.graph.bottom_up():
            for _ in range(max(self.options.max_iterations, 1)):
                for function in group:
                    if function not in self.dead:
                        self.options.simplify(function)
                        self.graph.recount(function)
                if not self.inline_in(group):
                    break
        for function in self.dead:
            if not function.is_erased:
                function.erase()

    def is_unused(self, function: Function) -> bool:
        return self.graph.is_removable(function) and not self.graph.references_to(function)

    def inline_in(self, group: list[Function]) -> bool:
        self.dead.update({function: None for function in group if self.is_unused(function)})
        # With each call go the functions whose inlining brought it here, so that recursion ends.
        pending: list[tuple[Function, Call, Function, frozenset[Function]]] = [
            (caller, call, callee, frozenset())
            for caller in group
            for call, callee in self.graph.calls_in(ops_of(caller))
        ]
        changed = False
        for caller, call, callee, history in pending:
            if (
                caller in self.dead
                or callee in history
                or not self.should_inline(caller, call, callee)
            ):
                continue
            ops = self.inline(caller, call, callee)
            pending += [(caller, *found, history | {callee}) for found in self.graph.calls_in(ops)]
            changed = True
        return changed

    def should_inline(self, caller: Function, call: Call, callee: Function) -> bool:
        called_next = self.graph.callees.get(callee, [])
        if callee in called_next or caller in called_next:
            return False
        return can_inline(call, callee) and self.options.is_profitable(caller, callee)

    def inline(self, caller: Function, call: Call, callee: Function) -> list[Operation]:
        ops = inline_call(call, callee)
        self.copies_left -= len(ops)
        if self.copies_left < 0:
            raise call.error(
                "cannot be inlined: the program would grow too large; limit the growth with "
                "--inline=inlining-threshold=PERCENT"
            )
        self.graph.count(caller, ops)
        self.graph.count(caller, [call], -1)
        call.erase()
        if self.is_unused(callee):
            self.graph.count(callee, ops_of(callee), -1)
            self.dead[callee] = None
        return ops
