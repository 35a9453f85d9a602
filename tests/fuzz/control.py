"""Random terminating control flow that carries values of any type: scf, cf and calls."""

from __future__ import annotations

from tests.fuzz.arithmetic import binary, compare, condition, convert, index_below, with_constant
from tests.fuzz.builder import I32, INDEX, bound, declared, joined, typed, types_of

MAX_DEPTH = 3


class ControlFlow:
    """Steps that nest other steps. The profile says what is carried and what a body holds.

    `carried(b)` picks values to carry, `body(b)` writes a few steps, and `operand(b, type)` finds
    or makes a value.
    """

    def __init__(self, carried, body, operand):
        self.carried = carried
        self.body = body
        self.operand = operand

    def _next_values(self, b, values):
        """Writes a body, and returns its replacements for `values`."""
        if b.depth <= MAX_DEPTH and len(b.lines) < 150 and b.chance(0.9):
            self.body(b)
        return [self.operand(b, value.type) for value in values]

    def _yield(self, b, values):
        b.line(f"scf.yield {typed(self._next_values(b, values))}")

    def for_loop(self, b):
        initial = self.carried(b)
        lower = b.index(b.choose([0, 0, 0, 1, 2, -1]))
        upper = index_below(b, 8) if b.chance(0.4) else b.index(b.choose([1, 3, 4, 5, 7]))
        bounds = [lower, upper, b.index(b.choose([1, 1, 2, 3]))]
        counter = b.value(I32 if b.chance(0.2) else INDEX)
        if counter.type == I32:
            bounds = [convert(b, value, "i32") for value in bounds]
        arguments = b.values_like(initial)
        header = (
            f"scf.for {counter} = {bounds[0]} to {bounds[1]} step {bounds[2]} "
            f"iter_args({bound(arguments, initial)}) -> ({types_of(initial)}) : {counter.type}"
        )
        with b.region(header, [counter, *arguments], results=b.values_like(initial)):
            self._yield(b, initial)

    def while_loop(self, b):
        initial = [b.index(b.between(0, 2)), *self.carried(b)]
        before, after, results = (b.values_like(initial) for _ in range(3))
        types = types_of(initial)
        header = (
            f"{joined(results)} = scf.while ({bound(before, initial)}) : ({types}) -> ({types})"
        )
        with b.region(header, before):
            proceed = compare(b, before[0], index_below(b, 6), b.choose("slt ult sle"))
            b.line(f"scf.condition({proceed}) {typed(before)}")
        with b.region("do", after):
            b.line(f"^bb0({declared(after)}):")
            counter = with_constant(b, "addi", after[0], b.between(1, 2))
            b.line(f"scf.yield {typed([counter, *self._next_values(b, after[1:])])}")
        b.visible += results

    def if_else(self, b):
        results = b.values_like(self.carried(b))
        with b.region(f"{joined(results)} = scf.if {condition(b)} -> ({types_of(results)})"):
            self._yield(b, results)
        with b.region("else"):
            self._yield(b, results)
        b.visible += results

    def if_then(self, b):
        with b.region(f"scf.if {condition(b)}"):
            self._yield(b, [])

    def index_switch(self, b):
        results = b.values_like(self.carried(b))
        b.line(f"{joined(results)} = scf.index_switch {index_below(b, 4)} -> {types_of(results)}")
        cases = [f"case {case}" for case in b.random.sample(range(4), b.between(0, 2))]
        for label in [*cases, "default"]:
            with b.region(label):
                self._yield(b, results)
        b.visible += results

    def execute_region(self, b):
        """A region of several blocks."""
        results = b.values_like(self.carried(b))
        with b.region(f"scf.execute_region -> ({types_of(results)})", results=results):
            b.choose([self.branches, self.counted_branch])(b)
            self._yield(b, results)

    def call(self, b):
        if len(b.functions) > 2 or b.depth > 2:
            return
        arguments = [*self.carried(b), *self.carried(b)]
        name, parameters = b.fresh(f"{b.name}_f"), b.values_like(arguments)
        results = b.random.sample(arguments, b.between(1, 2))
        result_types = [value.type for value in results]
        b.functions.append("")  # Counts towards the limit while its body is written.
        with b.function(name, parameters, result_types):
            b.line(f"return {typed(self._next_values(b, results))}")
        b.call(name, arguments, result_types)
        if b.chance(0.3):
            b.call(name, [self.operand(b, value.type) for value in arguments], result_types)

    def branches(self, b):
        """A two-way or many-way branch whose arms meet again. Needs a region that allows blocks."""
        merged, exit = b.values_like(self.carried(b)), b.fresh("^b")
        arms = [b.fresh("^b") for _ in range(b.between(1, 3))]
        targets = list(arms)
        if len(arms) == 1 or b.chance(0.3):
            targets.append(f"{exit}({typed([self.operand(b, v.type) for v in merged])})")
        if len(targets) == 2 and b.chance(0.8):
            b.line(f"cf.cond_br {condition(b)}, {joined(targets)}")
        else:
            flag = convert(b, index_below(b, 4), "i32")
            cases = joined(f"{key}: {to}" for key, to in zip(["default", 0, 1, 2], targets))
            b.line(f"cf.switch {flag} : i32, [{cases}]")
        for arm in arms:
            b.line(f"{arm}:")
            with b.scope():
                b.line(f"cf.br {exit}({typed(self._next_values(b, merged))})")
        b.line(f"{exit}({declared(merged)}):")
        b.visible += merged

    def counted_branch(self, b):
        """A loop made of blocks. Needs a region that allows blocks."""
        initial = [b.index(0), *self.carried(b)]
        arguments, head, exit = b.values_like(initial), b.fresh("^b"), b.fresh("^b")
        b.line(f"cf.br {head}({typed(initial)})")
        b.line(f"{head}({declared(arguments)}):")
        b.visible += arguments
        counter = binary(b, "addi", arguments[0], b.index(1))
        following = [counter, *self._next_values(b, arguments[1:])]
        again = compare(b, counter, index_below(b, 5), "ult")
        b.line(f"cf.cond_br {again}, {head}({typed(following)}), {exit}")
        b.line(f"{exit}:")
