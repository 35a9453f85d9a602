"""What the ops share: constraints, and the checks of shapes and regions."""

from __future__ import annotations

from pyopt.define import AttrConstraint, Op, TypeConstraint
from pyopt.define.types import any_complex, any_float, any_integer, any_of, container_of
from pyopt.hints import Sequence
from pyopt.ir import I1, I64, PURE, DenseElementsAttr, Region, TensorType, Type, Value


def tensor_of(*elements: TypeConstraint) -> TypeConstraint:
    return container_of(TensorType, "ranked tensor", any_of(*elements))


numbers = tensor_of(any_integer, any_float, any_complex)
integers = tensor_of(any_integer)
floats = tensor_of(any_float)
inexact = tensor_of(any_float, any_complex)
truths = tensor_of(TypeConstraint("bool", only=I1))

pairs = AttrConstraint(  # Sequence[tuple[int, int]]
    "pairs of 64-bit integers",
    DenseElementsAttr,
    lambda dense: dense.type.shape[1:] == (2,) and dense.type.element_type is I64,
    wrap=lambda rows: DenseElementsAttr.from_values(
        TensorType([len(rows), 2], I64), [number for row in rows for number in row]
    ),
    unwrap=lambda dense: tuple(zip(dense.integers()[::2], dense.integers()[1::2])),
)

SIGNATURE = " attr-dict `:` functional-type(operands, results)"


def scalars_of(values: Sequence[Value]) -> list[Type]:
    return [TensorType([], value.type.element_type) for value in values]


def listed(items: Sequence[object]) -> str:
    return f"[{', '.join(map(str, items))}]"


class Checked(Op):
    """Has ways to say what is wrong."""

    def require(self, holds: object, complaint: str) -> None:
        if not holds:
            raise self.error(f"requires {complaint}")

    def require_dims(self, dims: Sequence[int], rank: int, name: str) -> None:
        are_valid = len(set(dims)) == len(dims) and all(0 <= dim < rank for dim in dims)
        self.require(are_valid, f"{name} to be distinct and below {rank}, but got {listed(dims)}")

    def require_count(self, count: int, **lists: Sequence[object]) -> None:
        for name, items in lists.items():
            self.require(len(items) == count, f"{name} to have {count} entries, not {len(items)}")

    def require_same_elements(self, *values: Value) -> None:
        elements = {value.type.element_type for value in values}
        self.require(len(elements) == 1, "the same element type for all operands and results")

    def require_types(self, given: Sequence[Type], due: Sequence[Type], name: str) -> None:
        self.require(list(given) == list(due), f"{name} of {listed(due)}, but got {listed(given)}")

    def require_region(self, region: Region, takes: Sequence[Type], gives: Sequence[Type]) -> None:
        last = region.entry.last
        if last is None or last.name != "stablehlo.return":
            raise self.error("requires its regions to end with 'stablehlo.return'")
        self.require_types(region.entry.argument_types, takes, "region arguments")
        self.require_types(last.operand_types, gives, "region results")


class Shaped(Checked, traits=PURE):
    """An op whose results all have one shape. Only static shapes are checked."""

    def verify_types(self) -> None:
        if all(type.has_static_shape for type in (*self.operand_types, *self.types)):
            due = tuple(self.result_shape())
            for type in self.types:
                self.require(type.shape == due, f"a result of shape {listed(due)}, not '{type}'")

    def result_shape(self) -> Sequence[int]:
        """Raises an error if the operands and attributes do not fit each other."""
        return self.common_shape(self.operands)

    def common_shape(self, values: Sequence[Value]) -> Sequence[int]:
        self.require(len({value.type.shape for value in values}) == 1, "operands of one shape")
        return values[0].type.shape


class Preserving(Shaped):
    """The result has the elements of the first operand."""

    def verify_types(self) -> None:
        self.require(self.uses, "an operand")
        self.require_same_elements(self.operands[0], self.result)
