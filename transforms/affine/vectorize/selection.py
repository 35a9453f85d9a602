"""Chooses the loops to vectorize: the innermost for which that is legal."""

from __future__ import annotations

from pyopt.dialects import affine, arith
from pyopt.dialects.affine.analysis import Aliases
from pyopt.dialects.vector.shapes import has_padding
from pyopt.hints import Sequence
from pyopt.ir import ELEMENTWISE, INDEX, FloatType, IntegerType, Operation, Type
from pyopt.ir.affine import AffineConstant
from pyopt.ir.effects import is_effect_free, is_speculatable
from pyopt.transforms.affine.legality import broken_dependence
from pyopt.transforms.affine.reductions import reductions_of
from pyopt.transforms.affine.vectorize.lanes import Nest, derived_indices, has_tail, moves
from pyopt.transforms.refusals import Refusal

_ANY_AXIS = -1
_STRUCTURE = (affine.For, affine.Yield, affine.Apply, affine.Load, affine.Store, arith.Constant)


class Selector:
    """Finds nests with a loop for each size in `shape`, whose accesses run along `axes`."""

    def __init__(
        self, shape: Sequence[int], axes: Sequence[int], may_reduce: bool, aliases: Aliases
    ) -> None:
        self.shape = shape
        self.axes = axes
        self.may_reduce = may_reduce
        self.aliases = aliases
        self.refusals: dict[affine.For, Refusal] = {}
        self._found: dict[tuple[affine.For, int], Nest | None] = {}

    def nests_in(self, root: Operation, level: int = 0) -> list[Nest]:
        """The innermost nests within `root` for the dimensions from `level` on."""
        found: list[Nest] = []
        for op in [op for region in root.regions for op in region.ops if op.regions]:
            inner = self.nests_in(op, level)
            if not inner and isinstance(op, affine.For) and (nest := self._nest_of(op, level)):
                inner = [nest]
            found += inner
        return found

    def _nest_of(self, loop: affine.For, level: int) -> Nest | None:
        if (loop, level) not in self._found:
            nest = {loop: level}
            is_last = level == len(self.shape) - 1
            for inner in [] if is_last else self.nests_in(loop, level + 1):
                nest |= inner
            if len(nest) == 1 and not is_last:
                refusal: Refusal | None = Refusal("too few of the loops in it can be vectorized")
            else:
                refusal = self._why_not(loop, level) or _why_not_together(nest, level, self.shape)
            if refusal is not None and (len(nest) > 1 or is_last or loop not in self.refusals):
                self.refusals[loop] = refusal
            self._found[loop, level] = None if refusal else nest
        return self._found[loop, level]

    def _why_not(self, loop: affine.For, level: int) -> Refusal | None:
        if loop.step != 1:
            return Refusal("its step is not 1")
        if loop.results and reductions_of(loop) is None:
            return Refusal("it carries a value that is not a reduction")
        if loop.results and not self.may_reduce:
            return Refusal("it reduces, and 'vectorize-reductions' is off")
        return (
            _why_not_widened(loop, self.shape[level])
            or self._why_not_contiguous(loop, level)
            or broken_dependence(loop, self.aliases, lambda each: each.is_carried_by(0))
        )

    def _why_not_contiguous(self, loop: affine.For, level: int) -> Refusal | None:
        axes = set()
        for access in loop.find(affine.Access):
            type, steps = access.memref.memref_type, moves(access, loop)
            if type.layout is not None or not _is_packed(type.element_type):
                return Refusal(f"vectors cannot be moved to or from '{type}'")
            if list(steps.values()) not in ([], [AffineConstant(1)]):
                return Refusal("consecutive iterations do not access consecutive elements")
            axes |= {type.rank - 1 - axis for axis in steps}
        if len(axes) > 1:
            return Refusal("its accesses run along different dimensions")
        if self.axes[level] != _ANY_AXIS and axes - {self.axes[level]}:
            return Refusal(
                "its accesses run along another dimension than 'test-fastest-varying' names"
            )
        return None


def _why_not_widened(loop: affine.For, size: int) -> Refusal | None:
    """Why some op in `loop` cannot run for `size` iterations at once."""
    indices, is_ragged = derived_indices(loop), has_tail(loop, size)
    for op in loop.walk():
        is_elementwise = op.has_trait(ELEMENTWISE) and is_effect_free(op) and not op.regions
        data = [*op.operands[:1]] if isinstance(op, affine.Store) else op.operands
        if isinstance(op, (affine.Apply, affine.Load)):
            data = []
        if not (is_elementwise or isinstance(op, _STRUCTURE)) or not all(
            _is_scalar(value.type) for value in [*data, *op.results]
        ):
            return Refusal(f"'{op.name}' has no vector form here")
        if not indices.isdisjoint(data):
            return Refusal(f"'{op.name}' uses its index other than as a subscript")
        if is_elementwise and is_ragged and not is_speculatable(op):
            return Refusal(f"'{op.name}' could trap in the lanes past the last iteration")
    return None


def _why_not_together(nest: Nest, level: int, shape: Sequence[int]) -> Refusal | None:
    """Why some access does not fit the vectors' dimensions from `level` on."""
    for access in next(iter(nest)).find(affine.Access):
        axes = [axis for loop in nest if loop.encloses(access) for axis in moves(access, loop)]
        if len(set(axes)) < len(axes):
            return Refusal("two of its loops run along one dimension of a memref")
        if isinstance(access, affine.Store) and len(axes) < len(shape) - level:
            return Refusal("a store does not vary with every dimension of the vectors")
    return None


def _is_scalar(type: Type) -> bool:
    return type is INDEX or isinstance(type, (IntegerType, FloatType))


def _is_packed(type: Type) -> bool:
    return _is_scalar(type) and not has_padding(type)
