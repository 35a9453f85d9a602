"""--simplify-ml-program."""

from __future__ import annotations

from pyopt.dialects import func, ml_program, tensor
from pyopt.ir import DenseElementsAttr, FloatAttr, IntegerAttr, Operation, TensorType, Type
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter


class SimplifyProgram(
    Pass, name="simplify-ml-program", consumes="ml_program", produces="func tensor"
):
    """Leave only functions of the func dialect, and plain accesses of tensor globals."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        rw = Rewriter()
        for graph in op.find(ml_program.Subgraph):
            self.run_pipeline("topological-sort", graph)
        for nested in reversed(op.walk()):
            with rw.before(nested), rw.located(nested.location):
                _simplify(nested, rw)


def _as_tensor(type: Type) -> Type:
    return type if isinstance(type, TensorType) else TensorType([], type)


def _simplify(op: Operation, rw: Rewriter) -> None:
    if isinstance(op, ml_program.Func | ml_program.Subgraph):
        rw.insert(func.Func.create(attrs=op.attrs, regions=op.regions))
    elif isinstance(op, ml_program.Return | ml_program.Output):
        rw.insert(func.Return(op.operands))
    elif isinstance(op, ml_program.Access) and op.is_store:
        value = op.operands[0]
        if not isinstance(value.type, TensorType):
            value = rw.emit(tensor.FromElements([value], type=_as_tensor(value.type)))
        rw.insert(ml_program.GlobalStore(op.symbol, value))
    elif isinstance(op, ml_program.Access):
        value = rw.emit(ml_program.GlobalLoad(op.symbol, type=_as_tensor(op.type)))
        op.result.replace_uses(value if value.type is op.type else rw.emit(tensor.Extract(value)))
    elif isinstance(op, ml_program.Global):
        op.value_type = _as_tensor(op.value_type)
        if isinstance(op.value, IntegerAttr | FloatAttr):
            op.value = DenseElementsAttr.splat(op.value_type, op.value.value)
        return
    elif not isinstance(op, ml_program.Token):
        return
    if op.is_used:
        raise op.error("cannot be lowered, since its token is used by more than accesses")
    rw.erase(op)
