"""Puts each check as early as it can go: outside loops, and ahead of the ops that may be fused."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pyopt.analysis.aliases import function_of
from pyopt.dialects import affine, arith, cf, linalg, llvm, memref, scf, tensor, vector
from pyopt.hints import Any, Callable, Sequence, TypeAlias
from pyopt.interfaces.functions import Call
from pyopt.interfaces.loops import Loop
from pyopt.ir import (
    I1,
    I64,
    INDEX,
    NO_TERMINATOR,
    Block,
    Location,
    Operation,
    OpTable,
    SymbolTables,
    Value,
)
from pyopt.rewrite import Builder
from pyopt.transforms.checks.claims import Claim, Span
from pyopt.transforms.checks.polynomials import ZERO, Polynomial
from pyopt.transforms.checks.quantities import Item, Quantities
from pyopt.transforms.checks.sinking import make_harmless, places_of_checks
from pyopt.transforms.checks.verification import verifications

REQUIRE = "pyopt_require"
"""The function that a check calls, with its condition, its failure's number and two integers."""

rules: OpTable[Callable[[Any, Checker], None]] = OpTable()
"""States what an op needs in order to be defined."""

_Range: TypeAlias = "tuple[Sequence[Value], Span]"


@dataclass(frozen=True)
class Failure:
    """What to raise. `message` has fields for the two integers of the check."""

    error: type[Exception]
    location: Location
    message: str

    def exception(self, *numbers: int) -> Exception:
        place = self.location.file_position()
        prefix = f"{place.filename}:{place.line}:{place.column}: " if place else ""
        return self.error(prefix + self.message.format(*numbers))


_OF_THE_RUNTIME = {
    -1: "cannot start a thread",
    -2: "a parallel region shares more than 64 variables",
}


class Failures(list[Failure]):
    """Those of one module. They are numbered from 1."""

    def exception(self, number: int, *integers: int) -> Exception:
        if number < 0:
            return RuntimeError(_OF_THE_RUNTIME[number])
        return self[number - 1].exception(*integers)

    def number(self, b: Builder, failure: Failure) -> Value:
        self.append(replace(failure, location=failure.location.resolved()))  # frees the source
        return llvm.constant(b, len(self), I64)

    def require(self, b: Builder, holds: Value, failure: Failure, *numbers: Value) -> None:
        shown = [b.emit(arith.IndexCast(n, type=I64)) if n.type is INDEX else n for n in numbers]
        site = self.number(b, failure)
        operands = [holds, site, *[*shown, site, site][:2]]
        b.insert(llvm.Call(callee=REQUIRE, callee_operands=operands, types=[]))


def literal(text: object) -> str:
    """`text` as a part of a failure's message."""
    return str(text).replace("{", "{{").replace("}", "}}")


def _is_wrapper(op: Operation | None) -> bool:
    """Whether `op` has no room for a check."""
    is_openmp = op is not None and op.dialect_name == "omp" and op.has_trait(NO_TERMINATOR)
    return is_openmp or isinstance(op, vector.Mask | scf.InParallel)


class Checker:
    """Checks ops of `root`. A rule is given the op, and `b` then stands just before it."""

    def __init__(self, root: Operation, failures: Failures, names: dict[str, str]) -> None:
        self.q = Quantities()
        self.b = Builder()
        self.op = root
        self.symbols = SymbolTables()
        self.writable: list[memref.Global] = []  # constants that are to be variables
        self._failures = failures
        self._names = names  # of the functions, as the user knows them
        self._placed: set[tuple[Block, Claim]] = set()
        # No check moves above an assertion or a call, which may be there to prevent the failure.
        self._barriers: set[Operation] = set()
        for op in root.walk(post_order=True):
            is_barrier = op in self._barriers or isinstance(op, cf.Assert | Call)
            if is_barrier and op.parent_op is not None:
                self._barriers |= {op, op.parent_op}
        # Of each op that was there at the start: its position, and that of the barrier before it.
        self._positions: dict[Operation, tuple[int, int]] = {}
        self._blocks = {
            block: block.ops for op in root.walk() for r in op.regions for block in r.blocks
        }
        for ops in self._blocks.values():
            barrier = -1
            for position, op in enumerate(ops):
                self._positions[op] = position, barrier
                barrier = position if op in self._barriers else barrier

    def check(self, ops: Sequence[Operation]) -> None:
        places, copied = places_of_checks(ops), set[Operation]()
        for op in ops:
            if op not in copied:
                for place in places.get(op, [op]):
                    self._check_at(op, place)
            if op in places:
                copied.update(op.walk())
            for result in op.results:  # in order, so that no answer needs deep recursion
                _ = self.q[result] if result.type is INDEX else self.q.shape(result)
        for op in places:
            make_harmless(op)
        for variable in self.writable:
            variable.constant = False

    def _check_at(self, op: Operation, place: Operation) -> None:
        if op.regions and place is not op:  # a copy runs there for the sake of the checks in it
            self.stand_before(op, place)
            for each in self.b.clone(op).walk():
                self._check_at(each, each)
        elif rule := rules.get(op):
            self.stand_before(op, place)
            rule(op, self)

    def stand_before(self, op: Operation, place: Operation | None = None) -> None:
        """With a `place`, the checks of `op` go before that op instead."""
        self.op, located, at = op, op, place or op
        while _is_wrapper(at.parent_op):
            at = at.block.region.op
        while located.location.is_unknown() and located.parent_op:  # as in a named op's body
            located = located.parent_op
        self.b = Builder(at, located.location)

    # What rules state

    def subject(self, value: Value) -> str:
        """What a message calls an operand or the result."""
        if function := function_of(value):
            name = self._names.get(function.symbol, function.symbol)
            return literal(f"argument {value.index} of '{name}' ({value.type})")
        role = [f"operand {use.index}" for use in self.op.uses if use.value is value]
        return literal(f"{role[0] if role else 'the result'} of '{self.op.name}' ({value.type})")

    def holds(self, condition: Value, error: type[Exception], message: str, *shown: Value) -> None:
        """A check that stays where it is."""
        self._failures.require(self.b, condition, Failure(error, self.b.location, message), *shown)

    def fail(self, error: type[Exception], message: str) -> None:
        self.holds(arith.constant(self.b, 0, I1), error, message)

    def verify(self, error: type[Exception]) -> None:
        """Adds the checks that --generate-runtime-verification has for the op."""
        verify = verifications.get(self.op)
        for condition, problem in verify(self.op, self.b) if verify else ():
            self.holds(condition, error, f"'{self.op.name}': {problem}")

    def claim(
        self,
        relation: str,
        terms: Sequence[Item],
        error: type[Exception],
        message: str,
        spans: Sequence[Span] = (),
    ) -> None:
        claim = Claim(relation, tuple([self.q[term] for term in terms]), tuple(spans))
        at = self.b.anchor
        assert at is not None
        while not claim.is_evident(self.q):
            if wider := self._outside(claim, at.block.region.op):
                claim, at = wider, at.block.region.op
                continue
            is_repeated = at.enclosing(Loop) or at.enclosing(linalg.Structured)
            if not (is_repeated and claim.is_provable(self.q, at)):
                self._place(claim, at, Failure(error, self.b.location, message))
            return

    # Where a check goes

    def _outside(self, claim: Claim, loop: Operation) -> Claim | None:
        """What is to hold before `loop` for `claim` to hold in all of its iterations."""
        ranges = None if loop in self._barriers else self._ranges(loop)
        if ranges is None:
            return None
        for variables, span in ranges:
            claim = claim.over([self.q[variable] for variable in variables], span)
        sources = [value for part in claim.polynomials for value in self.q.sources(part)]
        return None if any(loop.encloses(value.block.parent_op) for value in sources) else claim

    def _ranges(self, op: Operation) -> list[_Range] | None:
        """If `op` runs its body once for each point of a box: the sides, with their variables."""
        q = self.q

        def side(lower: Item, upper: Item, step: Item = 1) -> Span:
            return Span(ZERO, q[upper], q[lower], q[step])

        def bound(function: str, map: Any, operands: Sequence[Value]) -> Polynomial:
            return q.extremum(function, q.apply(map, operands))

        match op:
            case scf.For() if op.unsigned_cmp or op.step.type.width > 64:
                return None
            case scf.For() | scf.ParallelLoop():
                return [([v], side(*b)) for v, b in zip(op.induction_variables, op.bounds or ())]
            case affine.For():
                lower = bound("max", op.lower_bound_map, op.lower_bound_operands)
                upper = bound("min", op.upper_bound_map, op.upper_bound_operands)
                return [([op.induction_variable], side(lower, upper, op.step))]
            case affine.Parallel():
                lowers = [bound("max", m, op.lower_bounds_operands) for m in op.lower_bound_maps]
                uppers = [bound("min", m, op.upper_bounds_operands) for m in op.upper_bound_maps]
                sides = map(side, lowers, uppers, op.steps)
                return [([v], each) for v, each in zip(op.induction_variables, sides)]
            case linalg.Structured():
                indices = op.index_ops
                return [
                    ([i.result for i in indices if i.dim == loop], side(0, size))
                    for loop, size in enumerate(self.loop_sizes(op))
                ]
            case tensor.Generate():
                return [([v], side(0, n)) for v, n in zip(op.body.arguments, op.mixed_sizes)]
        return None

    def loop_sizes(self, op: linalg.Structured) -> list[Polynomial]:
        return [self.q.size(op.uses[operand].value, dim) for operand, dim in op.loop_sources]

    def _place(self, claim: Claim, at: Operation, failure: Failure) -> None:
        block = at.block
        if (block, claim) in self._placed:
            return
        self._placed.add((block, claim))
        sources = [value for part in claim.polynomials for value in self.q.sources(part)]
        producers = [v.producer for v in sources if v.producer and v.block is block]
        if all(op in self._positions for op in (at, *producers)):
            latest = max([self._positions[at][1], *[self._positions[op][0] for op in producers]])
            at = self._blocks[block][latest + 1]
        b = Builder(at, failure.location)
        holds, numbers = claim.emit(b, self.q)
        self._failures.require(b, holds, failure, *numbers)
