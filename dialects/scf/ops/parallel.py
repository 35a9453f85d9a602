"""The parallel loops of the scf dialect, and their terminators."""

from __future__ import annotations

from pyopt.define import (
    AttrConstraint,
    Op,
    attribute,
    attrs,
    operand,
    optional_attribute,
    region,
    regions,
    results,
    variadic,
)
from pyopt.define.types import any_type, index, ranked_tensor
from pyopt.dialects.scf.ops.loops import CountedLoop
from pyopt.hints import Mapping, Sequence
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.loops import DeviceMapping, DeviceMask, ParallelUpdate
from pyopt.interfaces.mixed import Mixed, constant_int, merge_mixed, split_mixed
from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import (
    ALLOCATION_SCOPE,
    DYNAMIC,
    GRAPH_REGIONS,
    INDEX,
    NO_TERMINATOR,
    PURE,
    RECURSIVE_EFFECTS,
    SINGLE_BLOCK,
    TERMINATOR,
    ArrayAttr,
    Attribute,
    Block,
    Region,
    Type,
    Value,
)

device_mapping = AttrConstraint(
    "Device Mapping array attribute",
    ArrayAttr,
    lambda array: all(isinstance(item, DeviceMapping | DeviceMask) for item in array.items),
)


class ParallelLoop(RegionBranch, CountedLoop, traits=RECURSIVE_EFFECTS | ALLOCATION_SCOPE):
    """A loop over several dimensions whose iterations may run in any order."""

    @property
    def is_parallel(self) -> bool:
        return True

    @property
    def body(self) -> Block:
        return self.regions[0].entry

    def targets(self, source: Region | None) -> Sequence[Region | None]:
        return [self.regions[0], None]

    def target_inputs(self, target: Region | None) -> Sequence[Value]:
        return ()  # results are combined from all iterations, not passed on by one


class Parallel(ParallelLoop, name="scf.parallel"):
    """A parallel loop whose results are reductions over its iterations."""

    lower_bound: Sequence[Value] = variadic(index)
    upper_bound: Sequence[Value] = variadic(index)
    step: Sequence[Value] = variadic(index)
    init_vals: Sequence[Value] = variadic(any_type, default=())
    outputs: Sequence[Value] = results(any_type)
    region: Region = region(blocks=1)
    implicit_terminator = "scf.reduce"

    def infer_types(self) -> list[Type]:
        return [value.type for value in self.init_vals]

    def after_construction(self) -> None:
        body = self.region.add_block([INDEX] * len(self.step))
        if not self.results:
            body.append(Reduce())

    @property
    def induction_variables(self) -> Sequence[Value]:
        return self.body.arguments

    @property
    def bounds(self) -> Sequence[tuple[Value, Value, Value]]:
        return list(zip(self.lower_bound, self.upper_bound, self.step))

    def verify(self) -> None:
        steps, variables, last = self.step, self.body.arguments, self.body.terminator
        if not steps:
            raise self.error("needs at least one tuple element for lowerBound, upperBound and step")
        if len(self.bounds) < len(steps):
            raise self.error("expects a lower bound and an upper bound for each step")
        if any(step is not None and step <= 0 for step in map(constant_int, steps)):
            raise self.error("constant step operand must be positive")
        if len(variables) != len(steps):
            raise self.error(
                f"expects the same number of induction variables: {len(variables)} as bound and "
                f"step values: {len(steps)}"
            )
        if any(variable.type is not INDEX for variable in variables):
            raise self.error("expects arguments for the induction variable to be of index type")
        if not isinstance(last, Reduce):
            error = self.error("expects body to terminate with 'scf.reduce'")
            raise error.note("terminator here", last.location)
        for what, count in (
            ("reductions", len(last.regions)),
            ("initial values", len(self.init_vals)),
        ):
            if count != len(self.results):
                raise self.error(
                    f"expects number of results: {len(self.results)} to be the same as number of "
                    f"{what}: {count}"
                )
        for result, type in zip(self.results, last.operand_types):
            if type is not result.type:
                raise last.error(
                    f"expects type of {result.index}-th reduction operand: '{type}' to be the same "
                    f"as the {result.index}-th result type: '{result.type}'"
                )


class Reduce(Op, name="scf.reduce", traits=TERMINATOR | RECURSIVE_EFFECTS):
    """Ends the body of a `Parallel`. Each region combines two values of one operand."""

    values: Sequence[Value] = variadic(any_type, default=())
    reductions: Sequence[Region] = regions(blocks=1)
    syntax = "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict"
    parents = ("scf.parallel",)

    @classmethod
    def of(cls, values: Sequence[Value]) -> Reduce:
        """An op with a block, still to be filled, for each of `values`."""
        reductions = [Region() for _ in values]
        for reduction, value in zip(reductions, values):
            reduction.add_block([value.type, value.type])
        return cls(values, reductions)

    def verify_regions(self) -> None:
        if len(self.regions) != len(self.uses):
            raise self.error(
                f"expects number of reduction regions: {len(self.regions)} to be the same as "
                f"number of reduction operands: {len(self.uses)}"
            )
        for number, type in enumerate(self.operand_types):
            block = self.regions[number].entry
            if block.argument_types != [type, type]:
                raise self.error(
                    f"expected two block arguments with type '{type}' in the {number}-th "
                    "reduction region"
                )
            if not isinstance(block.last, ReduceReturn):
                raise self.error(
                    "reduction bodies must be terminated with an 'scf.reduce.return' op"
                )


class ReduceReturn(Op, name="scf.reduce.return", traits=PURE | TERMINATOR):
    """Ends a region of a `Reduce` with the combined value."""

    value: Value = operand(any_type)
    syntax = "$value attr-dict `:` type($value)"
    parents = ("scf.reduce",)

    def verify(self) -> None:
        for due in self.block.argument_types[:1]:
            if self.value.type is not due:
                raise self.error(f"must have type '{due}' (the type of the reduction inputs)")


class Forall(DestinationStyle, ParallelLoop, name="scf.forall"):
    """A parallel loop whose iterations each write a part of some shared tensors."""

    dynamic_lower_bound: Sequence[Value] = variadic(index)
    dynamic_upper_bound: Sequence[Value] = variadic(index)
    dynamic_step: Sequence[Value] = variadic(index)
    static_lower_bound: Sequence[int] = attribute(attrs.dense_i64_array, name="staticLowerBound")
    static_upper_bound: Sequence[int] = attribute(attrs.dense_i64_array, name="staticUpperBound")
    static_step: Sequence[int] = attribute(attrs.dense_i64_array, name="staticStep")
    outputs: Sequence[Value] = variadic(ranked_tensor, default=())
    mapping: ArrayAttr | None = optional_attribute(device_mapping)
    updated: Sequence[Value] = results(any_type)
    region: Region = region(blocks=1)
    implicit_terminator = "scf.forall.in_parallel"
    init_field = "outputs"
    absorbs_casts = False

    @classmethod
    def over(
        cls,
        bounds: Sequence[tuple[Mixed, Mixed, Mixed]],
        outputs: Sequence[Value] = (),
        attrs: Mapping[str, Attribute] | None = None,
    ) -> Forall:
        """A loop with the lower bound, upper bound and step of each dimension."""
        loop = cls((), (), (), (), (), [1] * len(bounds), outputs, attrs=attrs or {})
        loop.set_bounds(bounds)
        return loop

    def infer_types(self) -> list[Type]:
        return [value.type for value in self.outputs]

    def after_construction(self) -> None:
        self.region.add_block([*[INDEX] * self.rank, *self.types]).append(InParallel())

    @property
    def rank(self) -> int:
        return len(self.static_step)

    @property
    def updates(self) -> Block:
        """The block of the terminator, whose ops write to the shared tensors."""
        return self.body.terminator.regions[0].entry

    @property
    def induction_variables(self) -> Sequence[Value]:
        return self.body.arguments[: self.rank]

    @property
    def bounds(self) -> Sequence[tuple[Mixed, Mixed, Mixed]]:
        return list(zip(*[merge_mixed(numbers, values) for numbers, values in self.controls]))

    def set_bounds(self, bounds: Sequence[tuple[Mixed, Mixed, Mixed]]) -> None:
        self.static_lower_bound, self.dynamic_lower_bound = split_mixed(b[0] for b in bounds)
        self.static_upper_bound, self.dynamic_upper_bound = split_mixed(b[1] for b in bounds)
        self.static_step, self.dynamic_step = split_mixed(b[2] for b in bounds)

    @property
    def controls(self) -> list[tuple[Sequence[int], Sequence[Value]]]:
        """The numbers and values of the lower bounds, of the upper bounds and of the steps."""
        return [
            (self.static_lower_bound, self.dynamic_lower_bound),
            (self.static_upper_bound, self.dynamic_upper_bound),
            (self.static_step, self.dynamic_step),
        ]

    @property
    def carried_arguments(self) -> Sequence[Value]:
        return self.body.arguments[self.rank :]

    def verify(self) -> None:
        rank, outputs, types = len(self.static_lower_bound), self.outputs, self.body.argument_types
        if len(self.results) != len(outputs):
            raise self.error(
                f"produces {len(self.results)} results, but has only {len(outputs)} outputs"
            )
        if len(types) != rank + len(outputs):
            raise self.error(f"region expects {rank} arguments")
        for number, type in enumerate(types[:rank]):
            if type is not INDEX:
                raise self.error(f"expects {number}-th block argument to be an index")
        for number, output in enumerate(outputs):
            if types[rank + number] is not output.type:
                raise self.error(
                    f"type mismatch between {number}-th output and corresponding block argument"
                )
        mapping = self.mapping.items if self.mapping else ()
        if mapping and sum(isinstance(item, DeviceMapping) for item in mapping) != rank:
            raise self.error("mapping attribute size must match op rank")
        if len(mapping) > rank + 1:
            raise self.error('"mapping" supports at most one device masking attribute')
        for name, (numbers, values) in zip(("lower bound", "upper bound", "step"), self.controls):
            if len(numbers) != rank:
                raise self.plain_error(f"expected {rank} {name} values, got {len(numbers)}")
            if numbers.count(DYNAMIC) != len(values):
                raise self.plain_error(f"expected {numbers.count(DYNAMIC)} dynamic {name} values")


class InParallel(
    Op,
    name="scf.forall.in_parallel",
    traits=PURE | TERMINATOR | NO_TERMINATOR | SINGLE_BLOCK | GRAPH_REGIONS,
):
    """Ends the body of a `Forall`, and holds the ops that write to its shared tensors."""

    region: Region = region(blocks=1)
    parents = ("scf.forall",)

    def after_construction(self) -> None:
        self.region.add_block()

    def verify(self) -> None:
        loop = self.parent_op
        assert isinstance(loop, Forall)
        for op in self.region.ops:
            if not isinstance(op, ParallelUpdate):
                raise self.error("expected only ParallelCombiningOpInterface ops")
            if len(op.uses) > 1 and op.destination_use.value not in loop.carried_arguments:
                raise op.error("may only insert into an output block argument")
