"""When the ops of some nests run, and which write each read then sees."""

from __future__ import annotations

from functools import reduce

import islpy as isl

from pyopt.dialects.affine.analysis.polyhedra import Model, names, parsed_map, vector
from pyopt.hints import Iterable, Sequence
from pyopt.ir import Operation


class Timeline:
    """Gives each run of an op in `roots` a time. Times are vectors, ordered as in a dictionary.

    A time alternates positions in the text with the indices of the loops at those positions.
    """

    def __init__(self, model: Model, roots: Sequence[Operation], max_depth: int) -> None:
        self.model = model
        self.length = 2 * max_depth + 1
        ops = [op for root in roots for op in root.walk()]
        self.positions = {op: position for position, op in enumerate(ops)}
        self.is_after = isl.Map.lex_gt(isl.Set(f"{{ {vector(names('t', self.length))} }}").space)
        """From each time to all earlier ones."""

    def coordinates(self, op: Operation, letter: str = "i") -> list[str]:
        """The time of `op` in the iteration whose indices are named after `letter`."""
        time: list[str] = []
        for depth, index in enumerate(self.model.statement(op).indices):
            time += [str(self.positions[index.region.op]), f"{letter}{depth}"]
        return [*time, str(self.positions[op])]

    def times(self, op: Operation) -> isl.Map:
        """From each iteration of `op` to its time."""
        return self.schedule(op, self.coordinates(op), [])

    def schedule(self, op: Operation, time: Sequence[str], conditions: Sequence[str]) -> isl.Map:
        """From each iteration of `op` to each `time` that meets `conditions`."""
        statement = self.model.statement(op)
        iteration = vector(names("i", len(statement.indices)))
        padded = vector([*time, *["0"] * (self.length - len(time))])
        text = self.model.text(f"{iteration} -> {padded}", [*statement.conditions, *conditions])
        return parsed_map(text)

    def sources(self, reads: isl.Map, writes: isl.Map) -> isl.Map:
        """From the time of each read to that of the write that it sees.

        Both arguments lead from times to single elements.
        """
        return reads.apply_range(writes.reverse()).intersect(self.is_after).lexmax()


def united(maps: Iterable[isl.Map]) -> isl.Map:
    return reduce(isl.Map.union, maps)


def depth_of(model: Model, root: Operation) -> int:
    """The greatest number of indices that an op in `root` has."""
    return max(len(model.statement(op).indices) for op in root.walk())
