"""Turns contractions, and all vectors that they touch, into the matrices of a subgroup."""

from __future__ import annotations

from pyopt.dialects import arith, gpu, scf, vector
from pyopt.ir import (
    DYNAMIC,
    AffineMap,
    DenseElementsAttr,
    IntegerType,
    MemRefType,
    Operation,
    Value,
    VectorType,
    create_operation,
)
from pyopt.rewrite import PatternSet, Replacement, Rewriter

preparations = PatternSet()

_ITERATORS = ("parallel", "parallel", "reduction")
_M, _N, _K = range(3)
_MAPS = [AffineMap.projection(3, axes) for axes in ([_M, _K], [_K, _N], [_M, _N])]
_SIGNS = {"arith.extsi": "s", "arith.extui": "u"}
_ELEMENTWISE = {
    f"arith.{name}": name
    for name in ("addf", "mulf", "subf", "divf", "addi", "muli", "subi", "extf")
} | {
    "arith.maximumf": "maxf",
    "arith.minimumf": "minf",
    "arith.divsi": "divs",
    "arith.divui": "divu",
    "arith.negf": "negatef",
}


@preparations.on(vector.Contraction)
def make_row_major(op: vector.Contraction, rw: Rewriter) -> Replacement:
    """Transposes and swaps the factors until the product is (m, k) times (k, n)."""
    if tuple(op.iterator_types) != _ITERATORS or list(op.indexing_maps) == _MAPS or op.masking_op:
        return None
    lhs, rhs, sums = [map.dim_positions for map in op.indexing_maps]
    if (sorted(lhs), sorted(rhs), sorted(sums)) != ([_M, _K], [_N, _K], [_M, _N]):
        return None
    (a, a_axes), (b, b_axes) = [(op.lhs, lhs), (op.rhs, rhs)][:: 1 if sums[0] == _M else -1]
    b = b if b_axes[0] == _K else rw.emit(vector.Transpose(b, [1, 0]))
    a = a if a_axes[1] == _K else rw.emit(vector.Transpose(a, [1, 0]))
    return vector.Contraction(a, b, op.acc, _MAPS, _ITERATORS, op.kind)


@preparations.on(vector.Transpose)
def read_transposed(op: vector.Transpose, rw: Rewriter) -> Replacement:
    """transpose(extend(read))  ->  extend(read with another map)"""
    extension = op.vector.producer
    if extension is not None and extension.name not in (*_SIGNS, "arith.extf"):
        extension = None
    read = (extension.operands[0] if extension else op.vector).producer
    if not isinstance(read, vector.TransferRead) or not _is_whole(read):
        return None
    map = read.permutation_map.submap(op.permutation)
    type = op.type.with_element_type(read.type.element_type)
    with rw.before(read):  # the memory may change after it
        value = rw.emit(
            vector.TransferRead(
                read.base, read.indices, map, read.padding, in_bounds=read.in_bounds, type=type
            )
        )
    return create_operation(extension.definition, [value], [op.type]) if extension else value


def _is_whole(op: vector.TransferRead | vector.TransferWrite) -> bool:
    return op.mask is None and not op.masking_op and all(op.in_bounds) and op.vector_type.rank > 0


def _layout(op: vector.TransferRead | vector.TransferWrite) -> tuple[int, bool] | None:
    """The distance between the rows of the matrix in memory, and whether it is transposed."""
    type, map = op.base.type, op.permutation_map
    layout = type.strides_and_offset() if isinstance(type, MemRefType) else None
    if not layout or not _is_whole(op) or layout[0][-1:] != (1,):
        return None
    last, used = type.rank - 1, map.used_dims
    if last not in used or type.element_type is not op.vector_type.element_type:
        return None
    lead = layout[0][min(used)] if len(used) == 2 else 0
    return None if lead == DYNAMIC else (lead, map.slice(0, 1).uses_dim(last))


def _role(value: Value) -> str:
    for use in value.uses:
        if isinstance(use.op, vector.Contraction) and use.index < 2:
            return "AB"[use.index] + "Op"
    is_passed_on = value.has_one_use and value.users[0].name in (*_ELEMENTWISE, *_SIGNS)
    return _role(value.users[0].result) if is_passed_on else "COp"


def _matrix(value: Value) -> gpu.MatrixType:
    element, users = value.type.element_type, value.users
    if len(users) == 1 and users[0].name in _SIGNS:
        element = IntegerType(element.width, _SIGNS[users[0].name])
    return gpu.MatrixType(value.type.shape, element, _role(value))


def _linked(value: Value) -> list[Value] | None:
    """The vectors that must become matrices if `value` does; None if it cannot."""
    if value.type.rank != 2 or value.vector_type.is_scalable or _matrix(value).problem():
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
            if any(_role(each) != "COp" for each in linked[-4:]):
                return None
        elif _is_convertible(op):
            linked += [v for v in (*op.operands, *op.results) if isinstance(v.type, VectorType)]
        else:
            return None
    return linked


def _is_convertible(op: Operation) -> bool:
    match op:
        case vector.Contraction():
            roles = [_role(value) for value in (*op.operands, op.result)]
            is_plain = list(op.indexing_maps) == _MAPS and op.kind == "add" and not op.masking_op
            return is_plain and roles == ["AOp", "BOp", "COp", "COp"]
        case vector.TransferRead():
            return _layout(op) is not None
        case vector.TransferWrite():
            is_plain = op.permutation_map.is_minor_identity and _layout(op) is not None
            return is_plain and _role(op.operands[0]) == "COp"
        case arith.Constant():
            return isinstance(op.value, DenseElementsAttr) and op.value.is_splat
        case vector.Broadcast():
            return not isinstance(op.operand_types[0], VectorType)
    if op.name in _SIGNS:
        is_read = isinstance(op.operands[0].producer, vector.TransferRead)
        return is_read and all(isinstance(user, vector.Contraction) for user in op.result.users)
    return op.name in _ELEMENTWISE and len({*map(_role, (*op.operands, op.result))}) == 1


def _convertible_values(root: Operation) -> set[Value]:
    chosen: set[Value] = set()
    tried: set[Value] = set()
    for contraction in root.find(vector.Contraction):
        pending, group, is_possible = [contraction.lhs], set[Value](), True
        while pending:
            if (value := pending.pop()) not in group and value not in tried:
                group.add(value)
                linked = _linked(value)
                is_possible &= linked is not None
                pending += linked or []
            elif value in tried:
                is_possible = False
        tried |= group
        chosen |= group if is_possible else set()
    return chosen


def convert_to_matrices(root: Operation) -> None:
    """Only the writes are erased. The other ops on vectors are left, unused, to --canonicalize."""
    chosen, rw = _convertible_values(root), Rewriter()
    matrices: dict[Value, Value] = {}
    # Types depend on users, so they are settled before anything changes.
    types = {value: _matrix(value) for value in chosen}
    for op in [op for op in root.walk() if not chosen.isdisjoint((*op.operands, *op.results))]:
        with rw.before(op), rw.located(op.location):
            if isinstance(op, scf.For):
                _carry_matrices(op, matrices)
            elif isinstance(op, scf.Yield):
                _yield_matrices(op, chosen, matrices)
            elif isinstance(op, vector.TransferWrite):
                lead, _ = _layout(op) or (0, False)
                rw.insert(gpu.MatrixStore(matrices[op.operands[0]], op.base, op.indices, lead))
                rw.erase(op)
            else:
                matrices[op.result] = _counterpart(op, types[op.result], matrices, rw)


def _counterpart(
    op: Operation, type: gpu.MatrixType, matrices: dict[Value, Value], rw: Rewriter
) -> Value:
    if isinstance(op, vector.TransferRead):
        return rw.emit(gpu.MatrixLoad(op.base, op.indices, *_layout(op) or (0, False), type=type))
    if isinstance(op, arith.Constant):
        number = op.result.const
        assert number is not None
        return rw.emit(gpu.MatrixConstant(arith.constant(rw, number, type.element), type=type))
    if isinstance(op, vector.Broadcast):
        return rw.emit(gpu.MatrixConstant(op.operands[0], type=type))
    inputs = [matrices[value] for value in op.operands]
    if isinstance(op, vector.Contraction):
        return rw.emit(gpu.MatrixCompute(inputs[0], inputs[1], inputs[2]))
    if op.name in _SIGNS:
        return inputs[0]
    return rw.emit(gpu.MatrixElementwise(inputs, _ELEMENTWISE[op.name], type=type))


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
