"""Matrices as `!gpu.mma_matrix`, which does not say what each thread holds."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.dialects import arith, gpu, vector
from pyopt.ir import DYNAMIC, IntegerType, Operation, Value, VectorType
from pyopt.rewrite import Rewriter
from pyopt.transforms.gpu.matrices.groups import EXTENSIONS, Form, K, N

ELEMENTWISE: dict[type[Op], str] = {
    arith.AddF: "addf",
    arith.SubF: "subf",
    arith.MulF: "mulf",
    arith.DivF: "divf",
    arith.MaximumF: "maxf",
    arith.MinimumF: "minf",
    arith.NegF: "negatef",
    arith.ExtF: "extf",
    arith.AddI: "addi",
    arith.SubI: "subi",
    arith.MulI: "muli",
    arith.DivSI: "divs",
    arith.DivUI: "divu",
}


class SubgroupForm(Form):
    b_axes = (K, N)

    def passes_on(self, op: Operation) -> bool:
        return type(op) in ELEMENTWISE or op.name in EXTENSIONS

    def _type(self, value: Value) -> gpu.MatrixType:
        element, users = value.type.element_type, value.users
        if len(users) == 1 and users[0].name in EXTENSIONS:
            element = IntegerType(element.width, EXTENSIONS[users[0].name])
        return gpu.MatrixType(value.type.shape, element, self.role(value))

    def can_hold(self, value: Value) -> bool:
        return not self._type(value).problem()

    def can_access(self, op: vector.TransferRead | vector.TransferWrite) -> bool:
        last = op.base.type.rank - 1
        is_along_rows = [*op.permutation_map.used_dims] in ([last], [last - 1, last])
        return super().can_access(op) and is_along_rows and _lead(op) != DYNAMIC

    def can_convert(self, op: Operation) -> bool:
        if isinstance(op, vector.Broadcast):
            return not isinstance(op.operand_types[0], VectorType)
        if op.name in EXTENSIONS:
            is_read = isinstance(op.operands[0].producer, vector.TransferRead)
            return is_read and all(isinstance(user, vector.Contraction) for user in op.users)
        if type(op) in ELEMENTWISE:
            return len({*map(self.role, (*op.operands, op.result))}) == 1
        return super().can_convert(op)

    def store(self, op: vector.TransferWrite, rw: Rewriter) -> None:
        rw.insert(gpu.MatrixStore(self.matrices[op.operands[0]], op.base, op.indices, _lead(op)))

    def counterpart(self, op: Operation, rw: Rewriter) -> Value:
        type = self._type(op.result)
        if isinstance(op, vector.TransferRead):
            is_transposed = op.permutation_map.slice(0, 1).uses_dim(op.base.type.rank - 1)
            return rw.emit(gpu.MatrixLoad(op.base, op.indices, _lead(op), is_transposed, type=type))
        if isinstance(op, arith.Constant):
            number = op.result.const
            assert number is not None
            return rw.emit(gpu.MatrixConstant(arith.constant(rw, number, type.element), type=type))
        if isinstance(op, vector.Broadcast):
            return rw.emit(gpu.MatrixConstant(op.operands[0], type=type))
        inputs = [self.matrices[value] for value in op.operands]
        if isinstance(op, vector.Contraction):
            return rw.emit(gpu.MatrixCompute(inputs[0], inputs[1], inputs[2]))
        if op.name in EXTENSIONS:
            return inputs[0]
        assert isinstance(op, Op)
        return rw.emit(gpu.MatrixElementwise(inputs, ELEMENTWISE[op.__class__], type=type))


def _lead(op: vector.TransferRead | vector.TransferWrite) -> int:
    """The distance between the rows of the matrix in memory."""
    strides, _ = op.base.memref_type.strides_and_offset() or ((), 0)
    used = op.permutation_map.used_dims
    return strides[min(used)] if len(used) == 2 else 0
