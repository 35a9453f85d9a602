"""Loops and conditions."""

from __future__ import annotations

from pyopt.define import AttrConstraint, Op, attribute, attrs, region, results, variadic
from pyopt.define.types import any_type, index
from pyopt.dialects.affine.validity import verify_inputs
from pyopt.dialects.arith import ATOMIC_RMW_KIND
from pyopt.hints import Sequence
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import (
    ALLOCATION_SCOPE,
    I32,
    INDEX,
    NO_REGION_ARGUMENTS,
    PURE,
    RECURSIVE_EFFECTS,
    RECURSIVELY_SPECULATABLE,
    RETURN_LIKE,
    TERMINATOR,
    AffineMap,
    Block,
    DenseElementsAttr,
    FloatType,
    IntegerSet,
    IntegerType,
    Region,
    TensorType,
    Type,
    Use,
    Value,
)
from pyopt.ir.affine import AffineSymbol
from pyopt.ir.effects import is_speculatable
from pyopt.ir.purity import pure
from pyopt.ir.signature import is_familiar

_reductions = attrs.array_of(ATOMIC_RMW_KIND.as_integer("reductions"), "Reduction ops")
_group_sizes = AttrConstraint(
    "32-bit signless integer elements attribute",
    DenseElementsAttr,
    lambda sizes: sizes.type.element_type is I32,
    wrap=lambda sizes: DenseElementsAttr.from_values(TensorType([len(sizes)], I32), sizes),
    unwrap=lambda sizes: tuple(sizes.integers()),
)


class Yield(Op, name="affine.yield", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Ends a region of a loop or condition, and passes values to it."""

    values: Sequence[Value] = variadic(any_type, default=())
    syntax = "attr-dict ($values^ `:` type($values))?"

    def verify(self) -> None:
        parent = self.parent_op
        if not isinstance(parent, (For, If, Parallel)):
            raise self.error("only terminates affine.if/for/parallel regions")
        if len(parent.results) != len(self.uses):
            raise self.error(
                "parent of yield must have same number of results as the yield operands"
            )
        if self.uses and parent.types != self.operand_types:
            raise self.error("types mismatch between yield op and its parent")


def _start_region(op: Op, body: Region, arguments: Sequence[Type]) -> None:
    """Adds the entry block and, unless there is something to yield, its terminator."""
    block = body.add_block(arguments)
    if not op.results:
        block.append(Yield())


def _verify_bound(op: Op, map: AffineMap, values: Sequence[Value]) -> None:
    if map.num_inputs != len(values):
        raise op.error("operand count and affine map dimension and symbol count must match")
    if values:
        verify_inputs(op, values, map.num_dims)


def _bound_of(bound: Mixed) -> tuple[AffineMap, list[Value]]:
    if isinstance(bound, int):
        return AffineMap.constant(bound), []
    return AffineMap(0, 1, [AffineSymbol(0)]), [bound]


class For(RegionBranch, Loop, name="affine.for", traits=RECURSIVE_EFFECTS | ALLOCATION_SCOPE):
    """Counts from the greatest result of one map up to, but not including, the least of another."""

    lower_bound_operands: Sequence[Value] = variadic(index)
    upper_bound_operands: Sequence[Value] = variadic(index)
    inits: Sequence[Value] = variadic(any_type)
    lower_bound_map: AffineMap = attribute(attrs.affine_map, name="lowerBoundMap")
    upper_bound_map: AffineMap = attribute(attrs.affine_map, name="upperBoundMap")
    step: int = attribute(attrs.index)
    outputs: Sequence[Value] = results(any_type)
    region: Region = region(blocks=1)
    implicit_terminator = "affine.yield"

    @staticmethod
    def between(lower: Mixed, upper: Mixed, step: int = 1, inits: Sequence[Value] = ()) -> For:
        """A loop whose bounds are numbers or symbols."""
        lower_map, lower_operands = _bound_of(lower)
        upper_map, upper_operands = _bound_of(upper)
        return For(lower_operands, upper_operands, inits, lower_map, upper_map, step)

    def infer_types(self) -> list[Type]:
        return [value.type for value in self.inits]

    def after_construction(self) -> None:
        _start_region(self, self.region, [INDEX, *self.types])

    @property
    def body(self) -> Block:
        return self.region.entry

    @property
    def induction_variable(self) -> Value:
        return self.body.arguments[0]

    @property
    def constant_lower_bound(self) -> int | None:
        return self.lower_bound_map.single_constant

    @property
    def constant_upper_bound(self) -> int | None:
        return self.upper_bound_map.single_constant

    def set_lower_bound(self, map: AffineMap, values: Sequence[Value] = ()) -> None:
        self.lower_bound_map, self.lower_bound_operands = map, values

    def set_upper_bound(self, map: AffineMap, values: Sequence[Value] = ()) -> None:
        self.upper_bound_map, self.upper_bound_operands = map, values

    def is_speculatable(self) -> bool:
        """A longer step could overflow past the upper bound, and never end."""
        return self.step == 1 and all(is_speculatable(op) for op in self.region.ops)

    # As a loop

    @property
    def induction_variables(self) -> Sequence[Value]:
        return self.body.arguments[:1]

    @property
    def bounds(self) -> Sequence[tuple[Mixed, Mixed, Mixed]] | None:
        lower, upper = self.constant_lower_bound, self.constant_upper_bound
        if lower is None or upper is None or self.step <= 0:
            return None
        return [(lower, upper, self.step)]

    @property
    def init_uses(self) -> Sequence[Use]:
        return self.uses_of("inits")

    @property
    def carried_arguments(self) -> Sequence[Value]:
        return self.body.arguments[1:]

    @property
    def yielded_uses(self) -> Sequence[Use]:
        return self.body.terminator.uses

    # As a branch

    def targets(self, source: Region | None) -> Sequence[Region | None]:
        (count,) = self.trip_counts
        if source is None and count is not None:
            return [self.region if count else None]
        return [None] if count in (0, 1) else [self.region, None]

    def entry_uses(self, target: Region | None) -> Sequence[Use]:
        return self.init_uses

    def target_inputs(self, target: Region | None) -> Sequence[Value]:
        return self.results if target is None else self.carried_arguments

    def verify(self) -> None:
        if self.uses or not is_familiar(self):
            _verify_bound(self, self.lower_bound_map, self.lower_bound_operands)
            _verify_bound(self, self.upper_bound_map, self.upper_bound_operands)

    @pure
    def verify_regions(self) -> None:
        arguments = self.body.arguments
        if not arguments or arguments[0].type is not INDEX:
            raise self.error(
                "expected body to have a single index argument for the induction variable"
            )
        for side, map in (("lower", self.lower_bound_map), ("upper", self.upper_bound_map)):
            if not map.results:
                raise self.error(f"expected {side} bound map to have at least one result")


def loop_of(value: Value) -> For | None:
    """The loop whose induction variable `value` is."""
    loop = None if value.owner is None or value.index else value.owner.parent_op
    return loop if isinstance(loop, For) else None


class If(
    RegionBranch,
    name="affine.if",
    traits=RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE | NO_REGION_ARGUMENTS,
):
    """Runs one region if its operands are in a set, and else the other, which may be empty."""

    inputs: Sequence[Value] = variadic(any_type)
    condition: IntegerSet = attribute(attrs.integer_set)
    outputs: Sequence[Value] = results(any_type)
    then_region: Region = region(name="thenRegion", blocks=1)
    else_region: Region = region(name="elseRegion")
    implicit_terminator = "affine.yield"

    def after_construction(self) -> None:
        _start_region(self, self.then_region, ())
        if self.results:
            _start_region(self, self.else_region, ())

    def targets(self, source: Region | None) -> Sequence[Region | None]:
        if source is not None:
            return [None]
        return [self.then_region, None if self.else_region.is_empty else self.else_region]

    def verify(self) -> None:
        if len(self.uses) != self.condition.num_inputs:
            raise self.error(
                "operand count and condition integer set dimension and symbol count must match"
            )
        verify_inputs(self, self.operands, self.condition.num_dims)


class Parallel(
    Loop,
    name="affine.parallel",
    traits=RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE | ALLOCATION_SCOPE,
):
    """A nest of loops whose iterations are independent. Each result reduces what they yield.

    The results of each map are divided into groups, one for each loop.
    """

    reductions: Sequence[str] = attribute(_reductions)
    lower_bounds_map: AffineMap = attribute(attrs.affine_map, name="lowerBoundsMap")
    lower_bounds_groups: Sequence[int] = attribute(_group_sizes, name="lowerBoundsGroups")
    upper_bounds_map: AffineMap = attribute(attrs.affine_map, name="upperBoundsMap")
    upper_bounds_groups: Sequence[int] = attribute(_group_sizes, name="upperBoundsGroups")
    steps: Sequence[int] = attribute(attrs.i64_array)
    map_operands: Sequence[Value] = variadic(index, default=())
    outputs: Sequence[Value] = results(any_type)
    region: Region = region(blocks=1)
    implicit_terminator = "affine.yield"

    def after_construction(self) -> None:
        _start_region(self, self.region, [INDEX] * len(self.steps))

    @property
    def is_parallel(self) -> bool:
        return True

    @property
    def body(self) -> Block:
        return self.region.entry

    @property
    def induction_variables(self) -> Sequence[Value]:
        return self.body.arguments

    @property
    def lower_bounds_operands(self) -> Sequence[Value]:
        return self.operands[: self.lower_bounds_map.num_inputs]

    @property
    def upper_bounds_operands(self) -> Sequence[Value]:
        return self.operands[self.lower_bounds_map.num_inputs :]

    @property
    def lower_bound_maps(self) -> list[AffineMap]:
        """The map of each loop."""
        return _grouped(self.lower_bounds_map, self.lower_bounds_groups)

    @property
    def upper_bound_maps(self) -> list[AffineMap]:
        """The map of each loop."""
        return _grouped(self.upper_bounds_map, self.upper_bounds_groups)

    def verify(self) -> None:
        lower, upper = self.lower_bounds_groups, self.upper_bounds_groups
        if not len(self.body.arguments) == len(lower) == len(upper) == len(self.steps):
            raise self.error(
                f"the number of region arguments ({len(self.body.arguments)}) and the number of "
                f"map groups for lower ({len(lower)}) and upper bound ({len(upper)}), and the "
                f"number of steps ({len(self.steps)}) must all match"
            )
        self._verify_groups("lower", self.lower_bounds_map, lower)
        self._verify_groups("upper", self.upper_bounds_map, upper)
        if len(self.reductions) != len(self.results):
            raise self.error("a reduction must be specified for each output")
        if not all(map(can_reduce, self.reductions, self.types)):
            raise self.error("result type cannot match reduction attribute")
        _verify_bound(self, self.lower_bounds_map, self.lower_bounds_operands)
        _verify_bound(self, self.upper_bounds_map, self.upper_bounds_operands)

    def _verify_groups(self, side: str, map: AffineMap, sizes: Sequence[int]) -> None:
        if any(size < 1 for size in sizes):
            raise self.error(f"expected {side} bound map to have at least one result")
        if sum(sizes) != len(map.results):
            raise self.error(f"expected {side} bounds map to have {sum(sizes)} results")


def _grouped(map: AffineMap, sizes: Sequence[int]) -> list[AffineMap]:
    return [map.slice(sum(sizes[:position]), size) for position, size in enumerate(sizes)]


def can_reduce(kind: str, type: Type) -> bool:
    """Whether an affine.parallel may have a result of `type` with this kind of reduction."""
    if kind == "assign":
        return True
    if kind.endswith("f"):
        return isinstance(type, FloatType)
    if not isinstance(type, IntegerType):
        return False
    return not type.signedness or kind[-1] in ("i", type.signedness[0])
