"""Passes that do what attributes on the ops tell them, whether or not that is right."""

from pyopt.dialects import arith
from pyopt.extend import Pass, Rewriter


class Sabotage(Pass, name="sabotage"):
    """Obeys `erase`, `forward = OPERAND`, `become = CONSTANT` and `reassociate`."""

    def run(self, root):
        for op in root.walk(post_order=True):
            rw = Rewriter(op)
            if op.attr("erase"):
                rw.erase(op)
            elif op.attr("forward"):
                rw.replace(op, op.operands[op.attr("forward").scalar])
            elif op.attr("become"):
                rw.replace(op, arith.constant(rw, op.attr("become")))
            elif op.attr("reassociate"):
                (a, b), c = op.lhs.producer.operands, op.rhs
                rw.replace(op, arith.AddF(a, rw.emit(arith.AddF(b, c))))
