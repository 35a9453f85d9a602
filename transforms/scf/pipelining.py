"""Software pipelining: each iteration of a new loop runs different stages of several old ones."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import arith, scf
from pyopt.ir import Operation, Value
from pyopt.rewrite import Rewriter
from pyopt.transforms.budgets import Budget
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.scf.schedules import Schedule, operands_within, source_of, why_not_followed


def pipeline(
    loop: scf.For, schedule: Schedule, aliases: Aliases, budget: Budget, rw: Rewriter
) -> scf.For | Refusal:
    """Returns the new loop. The ops that fill and drain the pipeline stand before and after it."""
    if any(bound.const is None for bound in loop.bounds[0]) or loop.unsigned_cmp:
        return Refusal("its bounds are not signed constants")
    if not schedule:
        return Refusal("it is empty")
    depth = max(schedule.values())
    if (loop.trip_counts[0] or 0) < depth:
        return Refusal(f"it runs fewer than {depth} times")
    if refusal := why_not_followed(schedule, loop, aliases):
        return refusal
    budget.spend(loop, depth, "pipelining this loop", "use a longer interval")
    rw.before(loop)
    pipeline = _Pipeline(loop, schedule, rw)
    pipeline.fill()
    kernel = pipeline.repeat()
    rw.replace(loop, pipeline.drain())
    return kernel


class _Pipeline:
    """Builds the three parts in turn."""

    def __init__(self, loop: scf.For, stages: Schedule, rw: Rewriter) -> None:
        self.loop, self.stages, self.rw = loop, stages, rw
        self.depth = max(stages.values())
        self.yielded = loop.body.terminator.operands
        self.versions: list[dict[Value, Value]] = [{} for _ in range(self.depth + 2)]
        """The values of each old iteration that is under way, the oldest first.

        After the new loop, that at 0 is the last to have finished in it.
        """
        self.lives: dict[Value, tuple[int, int]] = {}
        """The stages that make and last use each value that must be kept for a later iteration."""
        for op, stage in stages.items():
            for value in operands_within(op):
                source, distance = source_of(value, loop)
                made = self._stage_of(source)
                if made is not None and made not in (stage, stage + distance):
                    self.lives[value] = made, max(stage, self.lives.get(value, (0, 0))[1])

    def _stage_of(self, value: Value) -> int | None:
        return self.stages.get(value.producer) if value.producer else None

    def _constant(self, number: int) -> Value:
        return arith.constant(self.rw, number, self.loop.step.type)

    def _steps(self, count: Value) -> Value:
        return self.rw.emit(arith.MulI(self.loop.step, count))

    def _begin(self, version: int, number: Value) -> None:
        index = self.rw.emit(arith.AddI(self.loop.lower_bound, self._steps(number)))
        self.versions[version][self.loop.induction_variable] = index

    def _run(self, op: Operation, version: int) -> None:
        values = self.versions[version]
        self.rw.clone(op, values)
        for argument, value in zip(self.loop.carried_arguments, self.yielded):
            if value.producer is op:
                self.versions[version + 1][argument] = values[value]

    def fill(self) -> None:
        self.versions[0].update(zip(self.loop.carried_arguments, self.loop.init_args))
        for time in range(self.depth):
            self._begin(time, self._constant(time))
            for op, stage in self.stages.items():
                if stage <= time:
                    self._run(op, time - stage)

    def repeat(self) -> scf.For:
        loop, depth, rw = self.loop, self.depth, self.rw
        # What the new loop carries, each with the stage that gets it.
        own = [(a, self._stage_of(v) or 0) for a, v in zip(loop.carried_arguments, self.yielded)]
        kept = [(v, at) for v, (made, last) in self.lives.items() for at in range(last, made, -1)]
        inits = [self.versions[depth - stage][value] for value, stage in own + kept]
        end = rw.emit(arith.SubI(loop.upper_bound, self._steps(self._constant(depth))))
        kernel = rw.insert(scf.For(loop.lower_bound, end, loop.step, inits))
        if inits:
            kernel.body.append(scf.Yield())
        earlier = dict(zip(kept, kernel.carried_arguments[len(own) :]))
        current = dict(zip(loop.carried_arguments, kernel.carried_arguments))
        for op, stage in self.stages.items():
            rw.before(kernel.body.terminator)
            copy = rw.clone(op, current)
            rw.before(copy)
            for old, new in zip(op.walk(post_order=True), copy.walk(post_order=True)):
                for value, use in zip(old.operands, new.uses):
                    source, distance = source_of(value, loop)
                    if value is loop.induction_variable:
                        offset = self._steps(self._constant(depth - stage))
                        use.set(rw.emit(arith.AddI(kernel.induction_variable, offset)))
                    elif distance and self._stage_of(source) == stage + 1:
                        use.set(current[source])
                    else:
                        use.set(earlier.get((value, stage), use.value))
        shifted = [earlier.get((value, stage - 1)) or current[value] for value, stage in kept]
        kernel.body.terminator.set_operands([*[current[v] for v in self.yielded], *shifted])
        self.versions = [{} for _ in self.versions]
        for (value, stage), result in zip(own + kept, kernel.results):
            self.versions[depth - stage + 1][value] = result
        rw.after(kernel)
        return kernel

    def drain(self) -> list[Value]:
        """Returns the results of the old loop."""
        rw, (lower, upper, step) = self.rw, self.loop.bounds[0]
        zero, one = self._constant(0), self._constant(1)
        is_falling = rw.emit(arith.CmpI("slt", step, zero))
        rounding = rw.emit(arith.Select(is_falling, one, self._constant(-1)))
        span = rw.emit(arith.AddI(rw.emit(arith.SubI(upper, lower)), step))
        count = rw.emit(arith.DivSI(rw.emit(arith.AddI(span, rounding)), step))
        number = rw.emit(arith.SubI(count, self._constant(self.depth)))
        number = rw.emit(arith.MaxSI(zero, number))
        times = range(1, self.depth + 1)
        for time in times:
            self._begin(time, number)
            number = rw.emit(arith.AddI(number, one))
        for time in times:
            for op, stage in self.stages.items():
                if stage >= time:
                    self._run(op, self.depth - stage + time)
        return [self.versions[-1][argument] for argument in self.loop.carried_arguments]
