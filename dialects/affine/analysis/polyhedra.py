"""Iterations and the elements that they touch, as isl's integer sets and maps."""

from __future__ import annotations

import re
from functools import lru_cache

import islpy as isl

from pyopt.analysis.aliases import is_allocation
from pyopt.dialects import affine
from pyopt.dialects.affine.analysis.accesses import Access
from pyopt.dialects.affine.operands import Applied, composed
from pyopt.hints import Callable, Iterable, Sequence, TypeVar
from pyopt.interfaces.views import viewed_buffer
from pyopt.ir import ISOLATED, AffineExpr, AffineMap, Block, Operation, Region, Value
from pyopt.ir.affine import AffineBinary, AffineConstant, AffineDim, AffineSymbol
from pyopt.ir.effects import is_effect_free

T = TypeVar("T")
U = TypeVar("U")

_AT_MOST_ONCE = ("affine.if", "scf.if", "scf.index_switch", "memref.alloca_scope")
_INDEX = re.compile(r"\bi\d")
_MAX_OPERATIONS = 1_000_000
_ROUNDINGS = {"floordiv": "floor", "ceildiv": "ceil"}


def names(letter: str, count: int) -> list[str]:
    return [f"{letter}{position}" for position in range(count)]


def vector(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def conjunction(conditions: Iterable[str]) -> str:
    return " and ".join(conditions) or "true"


def within_limit(question: Callable[[], T], otherwise: U) -> T | U:
    """The answer to `question`, unless isl takes too long: it can need exponential time."""
    context = isl.DEFAULT_CONTEXT
    outer_limit = context.get_max_operations()
    context.reset_operations()
    context.set_max_operations(_MAX_OPERATIONS)
    try:
        return question()
    except isl.Error:
        return otherwise
    finally:
        context.set_max_operations(outer_limit)


@lru_cache(maxsize=1024)
def parsed_map(text: str) -> isl.Map:
    """The same few conditions and subscripts keep coming up, and parsing is what takes time."""
    return isl.Map(text)


def _uncast(memref: Value | None) -> Value | None:
    """A cast between ranked memrefs changes no subscripts."""
    while memref and memref.type.has_rank and (op := memref.producer) and op.name == "memref.cast":
        if not op.operands[0].type.has_rank:
            break
        memref = op.operands[0]
    return memref


class Statement:
    """An op's place in a `Model`."""

    def __init__(self) -> None:
        self.indices: list[Value] = []
        """The induction variables that number its runs, outermost first."""
        self.conditions: list[str] = []
        self.is_exact = True
        """False if it may run in fewer iterations than the conditions allow, or more than once."""
        self.repeater: Operation | None = None
        """The outermost op around it that is not affine, and may run it any number of times."""


class Model:
    """Describes one run of `block`. What is fixed throughout that run is a parameter.

    Whatever is not affine is left unconstrained, so every set holds at least the true one.
    """

    def __init__(self, block: Block) -> None:
        self.block = block
        self.parameters: dict[Value | str, str] = {}
        """The name of each fixed value, and of each product or quotient of such values."""
        self._statements: dict[Region | None, Statement] = {}
        self._footprints: dict[Access, tuple[isl.Map, bool]] = {}

    def statement(self, op: Operation) -> Statement:
        if op.parent_region not in self._statements:
            self._statements[op.parent_region] = self._place(op)
        return self._statements[op.parent_region]

    def domain(self, op: Operation) -> isl.Set:
        """The iterations in which `op` runs."""
        statement = self.statement(op)
        point = vector(names("i", len(statement.indices)))
        return isl.Set(self.text(point, statement.conditions))

    def footprint(self, access: Access) -> isl.Map:
        """From each iteration to the elements of its ranked memref that `access` touches in it."""
        return self._footprint(access)[0]

    def footprint_per_run(self, access: Access, depth: int) -> isl.Map:
        """The same, from each iteration of the outermost `depth` loops."""
        footprint = self.footprint(access)
        inner = footprint.dim(isl.dim_type.in_) - depth
        return footprint.project_out(isl.dim_type.in_, depth, inner)

    def is_exact(self, access: Access) -> bool:
        """Whether `access` is sure to touch all of its footprint."""
        is_whole = access.subscripts is not None and not access.is_partial
        return is_whole and self._footprint(access)[1]

    def overlap(self, first: Access, second: Access) -> isl.Map:
        """The pairs of iterations in which two accesses that may alias touch the same element."""
        memref = _uncast(first.memref)
        if memref is None or memref is not _uncast(second.memref) or not memref.type.has_rank:
            pairs = self._all_pairs(first, second)
        elif self.is_fixed(memref) or is_allocation(memref):
            pairs = self._same_subscripts(first, second)
        else:
            # It is another view each time, so subscripts compare only within an iteration.
            pairs = self._all_pairs(first, second)
            if self.statement(memref.block.terminator).repeater is None:
                pairs = pairs.subtract(self._same_iteration(first, second, memref))
                pairs = pairs.union(self._same_subscripts(first, second))
        if memref is not None and second.memref is not None:
            buffer = viewed_buffer(memref)
            if buffer is viewed_buffer(second.memref) and is_allocation(buffer):
                pairs = pairs.intersect(self._same_iteration(first, second, buffer))
        return pairs

    def pairs(self, first: Operation, second: Operation, condition: str) -> isl.Map:
        """The iterations i0, i1, ... of `first` and j0, j1, ... of `second` with `condition`."""
        source = vector(names("i", len(self.statement(first).indices)))
        target = vector(names("j", len(self.statement(second).indices)))
        return parsed_map(f"{{ {source} -> {target} : {condition} }}")

    @staticmethod
    def may_have_points(points: isl.Set | isl.Map) -> bool:
        """False only if `points` is proved empty."""
        return within_limit(lambda: not points.is_empty(), otherwise=True)

    def common_depth(self, first: Operation, second: Operation) -> int:
        """The number of induction variables that two ops share."""
        both = zip(self.statement(first).indices, self.statement(second).indices)
        return sum(left is right for left, right in both)

    def is_fixed(self, value: Value) -> bool:
        """Whether `value` is the same throughout a run of the block."""
        pending, seen = [value], {value}
        for value in pending:
            owner, op = value.block.parent_op, value.producer
            if value.block is self.block or owner is None or not self.block.ancestor_of(owner):
                continue
            if op is None or op.regions or not is_effect_free(op):
                return False
            pending += [operand for operand in op.operands if operand not in seen]
            seen.update(op.operands)
        return True

    def text(self, space: str, conditions: Iterable[str]) -> str:
        """A set or map in isl's syntax."""
        return f"{vector(self.parameters.values())} -> {{ {space} : {conjunction(conditions)} }}"

    def expressions(
        self, map: AffineMap, values: Sequence[Value], indices: Sequence[Value]
    ) -> list[str | None]:
        """The results of `map` over i0, i1, ..., which are `indices`; None where not affine."""
        map, values = composed(map, values)
        inputs = [self._name(value, indices) for value in values]
        dims, symbols = inputs[: map.num_dims], inputs[map.num_dims :]
        return [self._expression(expr, dims, symbols) for expr in map.results]

    def range_conditions(
        self, variable: Value, lower: Applied, upper: Applied, step: int, indices: Sequence[Value]
    ) -> list[str | None]:
        """That `variable` is the index of a loop with these bounds; None where not affine."""
        index = self._name(variable, indices)
        starts, ends = self.expressions(*lower, indices), self.expressions(*upper, indices)
        conditions = [start and f"{index} >= {start}" for start in starts]
        conditions += [end and f"{index} < {end}" for end in ends]
        if step > 1 and None not in starts:
            first = f"max({', '.join(filter(None, [*starts, starts[0]]))})"
            conditions.append(f"0 = ({index} - {first}) mod {step}")
        return conditions

    def _all_pairs(self, first: Access, second: Access) -> isl.Map:
        return isl.Map.from_domain_and_range(self.domain(first.op), self.domain(second.op))

    def _same_subscripts(self, first: Access, second: Access) -> isl.Map:
        return self.footprint(first).apply_range(self.footprint(second).reverse())

    def _same_iteration(self, first: Access, second: Access, value: Value) -> isl.Map:
        """The pairs of iterations that see the same definition of `value`."""
        depth = 0 if self.is_fixed(value) else len(self.statement(value.block.terminator).indices)
        return self.pairs(first.op, second.op, conjunction(f"i{k} = j{k}" for k in range(depth)))

    def _footprint(self, access: Access) -> tuple[isl.Map, bool]:
        if access in self._footprints:
            return self._footprints[access]
        assert access.memref is not None
        statement, rank = self.statement(access.op), access.memref.type.rank
        subscripts, extents = access.subscripts, access.extents
        starts: Sequence[str | None] = [None] * rank
        if subscripts is not None and len(extents) <= rank:
            starts = self.expressions(*subscripts, statement.indices)
        elements = names("e", rank)
        conditions = [
            f"0 <= {element} - {start} < {extent}"
            for element, start, extent in zip(elements, starts, [*[1] * rank, *extents][-rank:])
            if start is not None
        ]
        space = f"{vector(names('i', len(statement.indices)))} -> {vector(elements)}"
        footprint = parsed_map(self.text(space, statement.conditions + conditions))
        self._footprints[access] = footprint, statement.is_exact and None not in starts
        return self._footprints[access]

    def _place(self, op: Operation) -> Statement:
        regions: list[Region] = []
        region = op.parent_region
        while region is not None and region.parent and not region.parent.has_trait(ISOLATED):
            regions.append(region)
            region = region.parent_region
        statement = Statement()
        for region in reversed(regions):
            owner = region.op
            is_inside = self.block.ancestor_of(owner) is not None
            if isinstance(owner, (affine.For, affine.Parallel)):
                if is_inside:
                    statement.indices += owner.induction_variables
                conditions = self._loop_conditions(owner, statement.indices)
            elif isinstance(owner, affine.If):
                conditions = self._branch_conditions(owner, region, statement.indices)
            elif is_inside and owner.name not in _AT_MOST_ONCE:
                statement.repeater, statement.is_exact = owner, False
                break
            else:
                conditions = [None]
            statement.conditions += filter(None, conditions)
            if is_inside and None in conditions:
                statement.is_exact = False
        return statement

    def _loop_conditions(
        self, loop: affine.For | affine.Parallel, indices: Sequence[Value]
    ) -> list[str | None]:
        if isinstance(loop, affine.For):
            lower_values, upper_values = loop.lower_bound_operands, loop.upper_bound_operands
            ranges = [(loop.lower_bound_map, loop.upper_bound_map, loop.step)]
        else:
            lower_values, upper_values = loop.lower_bounds_operands, loop.upper_bounds_operands
            ranges = list(zip(loop.lower_bound_maps, loop.upper_bound_maps, loop.steps))
        conditions: list[str | None] = []
        for variable, (lower, upper, step) in zip(loop.induction_variables, ranges):
            bounds = (lower, list(lower_values)), (upper, list(upper_values))
            conditions += self.range_conditions(variable, *bounds, step, indices)
        return conditions

    def _branch_conditions(
        self, branch: affine.If, region: Region, indices: Sequence[Value]
    ) -> list[str | None]:
        sides = self.expressions(branch.condition.as_map, branch.operands, indices)
        conditions = [
            side and f"0 {'=' if is_equality else '<='} {side}"
            for side, is_equality in zip(sides, branch.condition.equalities)
        ]
        if region is branch.then_region:
            return conditions
        return [None if None in conditions else f"(not ({conjunction(filter(None, conditions))}))"]

    def _name(self, value: Value, indices: Sequence[Value]) -> str | None:
        if value in indices:
            return f"i{indices.index(value)}"
        return self._parameter(value) if self.is_fixed(value) else None

    def _parameter(self, meaning: Value | str) -> str:
        return self.parameters.setdefault(meaning, f"p{len(self.parameters)}")

    def _expression(
        self, expr: AffineExpr, dims: Sequence[str | None], symbols: Sequence[str | None]
    ) -> str | None:
        if isinstance(expr, AffineDim):
            return dims[expr.position]
        if isinstance(expr, AffineSymbol):
            return symbols[expr.position]
        if isinstance(expr, AffineConstant):
            return f"({expr.value})"
        assert isinstance(expr, AffineBinary)
        left = self._expression(expr.lhs, dims, symbols)
        right = self._expression(expr.rhs, dims, symbols)
        if left is None or right is None:
            return None
        match expr.kind, expr.rhs:
            case "+", _:
                return f"({left} + {right})"
            case "*", AffineConstant(factor):
                return f"({factor} * {left})"
            case "mod", AffineConstant(divisor) if divisor > 0:
                return f"({left} mod {divisor})"
            case kind, AffineConstant(divisor) if divisor > 0:
                return f"({_ROUNDINGS[kind]}({left} / {divisor}))"
        if _INDEX.search(f"{left} {right}"):
            return None
        return self._parameter(f"{left} {expr.kind} {right}")
