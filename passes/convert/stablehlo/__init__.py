"""--stablehlo-legalize-to-linalg."""

from __future__ import annotations

from pyopt.dialects import func, stablehlo
from pyopt.ir import Operation
from pyopt.passes.convert.stablehlo.control import control
from pyopt.passes.convert.stablehlo.elementwise import elementwise
from pyopt.passes.convert.stablehlo.indexing import indexing
from pyopt.passes.convert.stablehlo.lowering import DIALECTS, lower_all
from pyopt.passes.convert.stablehlo.matrices import matrices
from pyopt.passes.convert.stablehlo.movement import movement
from pyopt.passes.convert.stablehlo.products import products
from pyopt.passes.convert.stablehlo.reductions import reductions
from pyopt.passes.convert.stablehlo.statistics import statistics
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.opaque import recognize

_RULES = (control, elementwise, indexing, matrices, movement, products, reductions, statistics)


class LegalizeToLinalg(
    Pass,
    name="stablehlo-legalize-to-linalg",
    consumes="stablehlo chlo",
    produces="arith complex func linalg math scf tensor",
):
    """Lower stablehlo and chlo to linalg on tensors.

    Calls are inlined first, and every integer type of the module becomes signless.
    """

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        if not recognize(op, DIALECTS):
            return
        for composite in op.find(stablehlo.Composite):
            call = func.Call(composite.decomposition, composite.inputs, types=composite.types)
            Rewriter(composite).replace(composite, call)
        if op.find(func.Call):
            self.run_pipeline("inline{default-pipeline=}", op)
        lower_all(op, _RULES)
