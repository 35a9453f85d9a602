"""Merges an elementwise op on buffers into a later op with the same loops."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import linalg
from pyopt.ir import AffineMap, Value
from pyopt.rewrite import Builder
from pyopt.transforms.linalg.accesses import Access, accesses_of, bound_loops
from pyopt.transforms.linalg.fusion.hazards import (
    clashing_uses,
    erase_if_unneeded,
    is_dead_after,
    movable_nests,
)
from pyopt.transforms.linalg.nests import is_plain_nest, loops_of, spans_loops


def merge_producers(op: linalg.Structured, aliases: Aliases) -> None:
    merged = op if is_plain_nest(op, aliases) else None
    while merged is not None:
        merged = _merge_one(merged, aliases)


def _merge_one(consumer: linalg.Structured, aliases: Aliases) -> linalg.Generic | None:
    for producer in movable_nests(consumer, aliases, ()):
        order = _loop_order(producer, consumer, aliases)
        if order is not None and (merge := _Merge(producer, consumer, order)).is_worthwhile:
            return merge.apply()
    return None


def _loop_order(
    producer: linalg.Structured, consumer: linalg.Structured, aliases: Aliases
) -> list[int] | None:
    """The consumer's loop for each of the producer's, if only like iterations meet in memory."""
    clashes = clashing_uses(producer, consumer, aliases)
    if not any(one in producer.init_uses and consumer.reads(other) for one, other in clashes):
        return None
    if not all(spans_loops(producer.map_of(init)) for init in producer.init_uses):
        return None
    pairs: set[tuple[int | None, int | None]] = set()
    for one, other in clashes:
        maps = producer.map_of(one), consumer.map_of(other)
        if one.value is not other.value or not all(map(spans_loops, maps)):
            return None
        pairs.update(zip(*map(loops_of, maps)))
    pairs.discard((None, None))
    order = {old: new for old, new in pairs if old is not None and new is not None}
    return [order[loop] for loop in sorted(order)] if len(order) == len(pairs) else None


class _Merge:
    """The operands of the merged op, in the consumer's loops."""

    def __init__(
        self, producer: linalg.Structured, consumer: linalg.Structured, order: list[int]
    ) -> None:
        self.producer = producer
        self.consumer = consumer
        self.order = order
        early_inputs, early_inits = accesses_of(producer)
        late_inputs, late_inits = accesses_of(consumer)
        self.early, self.late = early_inputs + early_inits, late_inputs + late_inits
        for access in self.early:
            access.map = access.map.compose(AffineMap.projection(consumer.num_loops, order))
        written = {init.value for init in early_inits}
        rewritten = {init.value for init in late_inits}
        self.kept = [
            init
            for init in early_inits
            if init.value not in rewritten and not is_dead_after(init.value, consumer)
        ]
        self.inits = self.kept + late_inits
        read = [access for access in self.early if access.argument.is_used]
        read += [input for input in late_inputs if input.value not in written]
        if not bound_loops(read + self.inits, consumer.num_loops):
            read.append(early_inits[0])
        inputs = {(access.value, access.map): access for access in read}
        for init in self.inits:
            inputs.pop((init.value, init.map), None)
        self.inputs = list(inputs.values())

    @property
    def is_worthwhile(self) -> bool:
        """Not if the op would then write along two different loops."""
        spanning = [init for init in self.inits if spans_loops(init.map)]
        return len({init.map.drop_zero_results().results[-1:] for init in spanning}) <= 1

    def apply(self) -> linalg.Generic:
        producer, consumer, accesses = self.producer, self.consumer, self.inputs + self.inits
        b = Builder(consumer)
        merged = b.insert(
            linalg.Generic(
                [access.value for access in self.inputs],
                [access.value for access in self.inits],
                [access.map for access in accesses],
                consumer.iterators,
            )
        )
        b.at_end(merged.body)
        elements = {(a.value, a.map): new for a, new in zip(accesses, merged.body.arguments)}
        self._run(b, producer, self.early, elements)
        for index in merged.index_ops:
            index.dim = self.order[index.dim]
        self._run(b, consumer, self.late, elements)
        b.insert(linalg.Yield([elements[init.value, init.map] for init in self.inits]))
        temporaries = producer.init_values
        producer.erase()
        consumer.erase()
        for buffer in temporaries:
            erase_if_unneeded(buffer)
        return merged

    def _run(
        self,
        b: Builder,
        op: linalg.Structured,
        accesses: list[Access],
        elements: dict[tuple[Value, AffineMap], Value],
    ) -> None:
        """Copies the body of `op`, which reads and updates the current `elements`."""
        mapping = {a.argument: elements[a.value, a.map] for a in accesses if a.argument.is_used}
        for scalar in op.body.ops_without_terminator:
            b.clone(scalar, mapping)
        for init, value in zip(accesses[op.num_inputs :], op.yielded):
            elements[init.value, init.map] = mapping.get(value, value)
