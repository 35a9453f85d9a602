"""Elementwise generics whose operands stretch their dimensions of size 1, as in NumPy."""

from __future__ import annotations

from pyopt.dialects import arith, scf, tensor
from pyopt.hints import Callable, Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import DYNAMIC, AffineMap, Type, Value
from pyopt.ir.affine.expr import as_expr
from pyopt.ir.affine.map import dim_exprs
from pyopt.rewrite import Builder
from pyopt.transforms.building.tensors import gathered, mapped
from pyopt.transforms.building.terms import Term


def map_broadcasting(
    b: Builder,
    operands: Sequence[Value],
    type: Type,
    body: Callable[..., Term],
    singles: Sequence[Value] = (),
) -> Value:
    """A tensor of `type` that `body` makes of an element of each operand, all of that rank.

    `singles` are further operands, of one element. A dynamic size is tested for 1 at run time.
    """
    sizes = _Sizes(b)
    targets = [sizes.target(operands, dim) for dim in range(type.rank)]
    stretched = []
    for operand in operands:
        for dim, (size, giver) in enumerate(targets):
            if operand.type.shape[dim] == DYNAMIC and operand is not giver and len(operands) > 1:
                operand = _stretch(sizes, operand, dim, size)
        stretched.append(operand)
    inputs = []
    for operand in (*stretched, *singles):
        pairs = zip(operand.type.shape, [*type.shape, DYNAMIC])
        inputs.append((operand, _fixing(type.rank, [size == 1 != due for size, due in pairs])))
    result = mapped(b, inputs, [size for size, _ in targets], body, type.element_type)
    return tensor.cast_to(b, result, type)


def _fixing(rank: int, is_fixed: Sequence[bool]) -> AffineMap:
    dims = dim_exprs(rank + 1)
    results = [as_expr(0) if fixed else dim for dim, fixed in zip(dims, is_fixed)]
    return AffineMap.identity(rank).with_results(results)


class _Sizes:
    """Asks for sizes, making each index constant once."""

    def __init__(self, b: Builder) -> None:
        self.b = b
        self._constants: dict[int, Value] = {}

    def index(self, number: int) -> Value:
        if number not in self._constants:
            self._constants[number] = arith.index(self.b, number)
        return self._constants[number]

    def query(self, operand: Value, dim: int) -> Value:
        return self.b.emit(tensor.Dim(operand, self.index(dim)))

    def target(self, operands: Sequence[Value], dim: int) -> tuple[Mixed, Value | None]:
        """The size of the result, and an operand that is sure to have it."""
        for operand in operands:
            if operand.type.shape[dim] > 1:
                return operand.type.shape[dim], operand
        dynamic = [operand for operand in operands if operand.type.shape[dim] == DYNAMIC]
        if not dynamic:
            return 1, None
        size = self.query(dynamic[0], dim)
        for operand in dynamic[1:]:
            size = self.b.emit(arith.MaxUI(size, self.query(operand, dim)))
        return size, dynamic[0] if len(dynamic) == 1 else None


def _stretch(sizes: _Sizes, operand: Value, dim: int, target: Mixed) -> Value:
    b, type = sizes.b, operand.type
    one = sizes.index(1)
    is_single = b.emit(arith.CmpI("eq", sizes.query(operand, dim), one))
    branch = b.insert(scf.If(is_single, types=[type]))
    with b.at_end(branch.then_region.entry):
        inner = _Sizes(b)
        shape = [
            target if other == dim else inner.query(operand, other) if size == DYNAMIC else size
            for other, size in enumerate(type.shape)
        ]
        map = _fixing(type.rank, [other == dim for other in range(type.rank)])
        b.insert(scf.Yield([tensor.cast_to(b, gathered(b, (operand, map), shape), type)]))
    with b.at_end(branch.else_region.entry):
        b.insert(scf.Yield([operand]))
    return branch.result
