"""--one-shot-bufferize: analyze, insert the copies that are needed, then rewrite op by op."""

from __future__ import annotations

from pyopt.analysis.in_place import Analysis
from pyopt.ir import Operation
from pyopt.passes.bufferization.one_shot.annotations import annotate
from pyopt.passes.bufferization.one_shot.functions import (
    CallOrder,
    analyze_functions,
    drop_tensor_attributes,
    loose_ops,
    refine_results,
)
from pyopt.passes.bufferization.one_shot.options import INFERRED, Options
from pyopt.passes.bufferization.one_shot.rewriter import Bufferizer
from pyopt.pipeline import Pass


class OneShotBufferize(
    Options,
    Pass,
    name="one-shot-bufferize",
    consumes="tensor bufferization.alloc_tensor bufferization.materialize_in_destination",
    produces="affine arith linalg memref memref.subview",
):
    """Turn tensors into buffers, in place where that is safe."""

    display_name = "OneShotBufferizePass"

    def run(self, op: Operation) -> None:
        self.check(op)
        order = CallOrder(op) if self.bufferize_function_boundaries else None
        analysis = self._analyze(op, order)
        if self.test_analysis_only:
            annotate(op, analysis, self)
            return
        rewriter = Bufferizer(self)
        self._insert_copies(op, order, analysis, rewriter)
        analysis.close()
        del analysis  # its memory serves for the new ops
        if order is None:
            rewriter.bufferize(op)
        else:
            self._bufferize_functions(order, rewriter)
            for loose in loose_ops(op):
                rewriter.bufferize(loose)
        rewriter.remarks.report()

    def _analyze(self, root: Operation, order: CallOrder | None) -> Analysis:
        analysis = Analysis(root, self)
        if self.copy_before_write:
            return analysis
        if order is None:
            analysis.analyze(root)
        else:
            analyze_functions(order, analysis, self)
        return analysis

    def _insert_copies(
        self, root: Operation, order: CallOrder | None, analysis: Analysis, rewriter: Bufferizer
    ) -> None:
        decisions = rewriter.flow if self.copy_before_write else analysis
        for function in order.functions if order else ():
            is_skipped = function.sym_name in self.no_analysis_func_filter
            rewriter.insert_copies(function, rewriter.flow if is_skipped else decisions)
        for scope in loose_ops(root) if order else [root]:
            rewriter.insert_copies(scope, decisions)

    def _bufferize_functions(self, order: CallOrder, rewriter: Bufferizer) -> None:
        infers_results = self.function_boundary_type_conversion == INFERRED
        for function in order.functions:
            rewriter.bufferize(function)
            if infers_results and function not in order.pinned:
                refine_results(function)
        for function in order.functions:
            drop_tensor_attributes(function)
