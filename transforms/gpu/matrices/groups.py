"""Which vectors become matrices together, and carrying them through loops."""

from __future__ import annotations

from pyopt.dialects import arith, scf, vector
from pyopt.hints import ClassVar
from pyopt.ir import AffineMap, DenseElementsAttr, MemRefType, Operation, Value, VectorType
from pyopt.rewrite import Rewriter

M, N, K = range(3)
EXTENSIONS = {"arith.extsi": "s", "arith.extui": "u"}


class Form:
    """A way for threads to hold matrices. Each is "AOp", "BOp" or "COp" of a product."""

    b_axes: ClassVar[tuple[int, int]]

    def __init__(self) -> None:
        self.matrices: dict[Value, Value] = {}

    @classmethod
    def maps(cls) -> list[AffineMap]:
        return [AffineMap.projection(3, axes) for axes in ((M, K), cls.b_axes, (M, N))]

    def passes_on(self, op: Operation) -> bool:
        """Whether the operands of `op` take the role of its result."""
        raise NotImplementedError

    def can_hold(self, value: Value) -> bool:
        raise NotImplementedError

    def can_convert(self, op: Operation) -> bool:
        match op:
            case vector.Contraction():
                roles = [self.role(value) for value in (*op.operands, op.result)]
                is_plain = list(op.indexing_maps) == self.maps() and op.kind == "add"
                return is_plain and not op.masking_op and roles == ["AOp", "BOp", "COp", "COp"]
            case vector.TransferRead():
                return self.can_access(op)
            case vector.TransferWrite():
                is_plain = op.permutation_map.is_minor_identity and self.can_access(op)
                return is_plain and self.role(op.operands[0]) == "COp"
            case arith.Constant():
                return isinstance(op.value, DenseElementsAttr) and op.value.is_splat
        return False

    def can_access(self, op: vector.TransferRead | vector.TransferWrite) -> bool:
        type = op.base.type
        layout = type.strides_and_offset() if isinstance(type, MemRefType) else None
        if not layout or not is_whole(op) or layout[0][-1:] != (1,):
            return False
        return type.element_type is op.vector_type.element_type

    def counterpart(self, op: Operation, rw: Rewriter) -> Value:
        """The matrix for the result of `op`, from the `matrices` of its operands."""
        raise NotImplementedError

    def store(self, op: vector.TransferWrite, rw: Rewriter) -> None:
        raise NotImplementedError

    def role(self, value: Value) -> str:
        while True:
            for use in value.uses:
                if isinstance(use.op, vector.Contraction) and use.index < 2:
                    return "AB"[use.index] + "Op"
            if not value.is_used or not all(map(self.passes_on, value.users)):
                return "COp"
            value = value.users[0].result


def is_whole(op: vector.TransferRead | vector.TransferWrite) -> bool:
    return op.mask is None and not op.masking_op and all(op.in_bounds) and op.vector_type.rank > 0


def _linked(value: Value, form: Form) -> list[Value] | None:
    """The vectors that must become matrices if `value` does; None if it cannot."""
    if value.type.rank != 2 or value.vector_type.is_scalable or not form.can_hold(value):
        return None
    source = value.producer or value.block.region.op
    ends = [(source, value.index - (value.producer is None))]
    for use in value.uses:
        is_yield = isinstance(use.op, scf.Yield)
        ends.append((use.op.block.region.op, use.index) if is_yield else (use.op, use.index - 3))
    linked: list[Value] = []
    for op, position in ends:
        if isinstance(op, scf.For):
            carried = (op.init_args, op.carried_arguments, op.body.terminator.operands, op.results)
            linked += [values[position] for values in carried]
            if any(form.role(each) != "COp" for each in linked[-4:]):
                return None
        elif form.can_convert(op):
            linked += [v for v in (*op.operands, *op.results) if isinstance(v.type, VectorType)]
        else:
            return None
    return linked


def _convertible_values(root: Operation, form: Form) -> set[Value]:
    chosen: set[Value] = set()
    tried: set[Value] = set()
    for contraction in root.find(vector.Contraction):
        pending, group, is_possible = [contraction.lhs], set[Value](), True
        while pending:
            if (value := pending.pop()) not in group and value not in tried:
                group.add(value)
                linked = _linked(value, form)
                is_possible &= linked is not None
                pending += linked or []
            elif value in tried:
                is_possible = False
        tried |= group
        chosen |= group if is_possible else set()
    return chosen


def convert_to_matrices(root: Operation, form: Form) -> None:
    """Only the writes are erased. The other ops on vectors are left, unused, to --canonicalize."""
    chosen, rw = _convertible_values(root, form), Rewriter()
    for op in [op for op in root.walk() if not chosen.isdisjoint((*op.operands, *op.results))]:
        with rw.before(op), rw.located(op.location):
            if isinstance(op, scf.For):
                _carry_matrices(op, form.matrices)
            elif isinstance(op, scf.Yield):
                _yield_matrices(op, chosen, form.matrices)
            elif isinstance(op, vector.TransferWrite):
                form.store(op, rw)
                rw.erase(op)
            else:
                form.matrices[op.result] = form.counterpart(op, rw)


def _carry_matrices(loop: scf.For, matrices: dict[Value, Value]) -> None:
    for init, argument, result in list(zip(loop.init_args, loop.carried_arguments, loop.results)):
        if matrix := matrices.get(init):
            loop.append_operands([matrix])
            matrices[argument] = loop.body.add_argument(matrix.type, loop.location)
            (matrices[result],) = loop.append_results([matrix.type])


def _yield_matrices(op: scf.Yield, chosen: set[Value], matrices: dict[Value, Value]) -> None:
    """The vectors are passed on unchanged, so that the loop can drop them."""
    loop = op.parent_op
    assert isinstance(loop, scf.For)
    for position, value in enumerate(op.operands):
        if value in chosen:
            op.append_operands([matrices[value]])
            op.set_operand(position, loop.init_args[position])
