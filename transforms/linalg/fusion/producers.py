"""Fuses an elementwise generic op into the one generic op that uses its result."""

from __future__ import annotations

from pyopt.dialects import affine, linalg
from pyopt.hints import Sequence
from pyopt.ir import AffineMap, Use
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import Replacement, Rewriter
from pyopt.transforms.linalg.accesses import Access, accesses_of, assemble, bound_loops


def is_only_use(use: Use) -> bool:
    """Whether nothing else needs the op that produces this operand."""
    producer = use.value.producer
    if producer is None or not use.value.has_one_use:
        return False
    return not any(result.is_used for result in producer.results if result is not use.value)


def fuse_producer(op: linalg.Generic, rw: Rewriter) -> Replacement:
    """generic(generic(x))  ->  generic(x)"""
    return fuse_one_of(op, op.input_uses, rw)


def fuse_one_of(op: linalg.Generic, inputs: Sequence[Use], rw: Rewriter) -> Replacement:
    for use in inputs:
        producer = use.value.producer
        if not isinstance(producer, linalg.Generic) or not is_only_use(use):
            continue
        written = producer.map_of(producer.tied_init(use.value))
        inverse = written.inverse_permutation() if written.is_permutation else None
        if inverse is None or not producer.is_parallel or not is_effect_free(producer):
            continue
        fusion = _Fusion(producer, op, use, inverse.compose(op.map_of(use)))
        if fusion.is_possible:
            fusion.apply(rw)
            return op
    return None


class _Fusion:
    """The operands of a fused op. `loops` maps the consumer's loops to the producer's."""

    def __init__(
        self, producer: linalg.Generic, consumer: linalg.Generic, use: Use, loops: AffineMap
    ) -> None:
        self.producer = producer
        self.consumer = consumer
        self.use = use
        self.loops = loops
        inputs, inits = accesses_of(consumer)
        del inputs[use.index]
        new_inputs, old_inits = accesses_of(producer)
        kept = self._needed_inits(old_inits, [*new_inputs, *inputs, *inits])
        for access in new_inputs + kept:
            access.map = access.map.compose(loops)
        # An init that is read must not be written where the consumer comes back to an element:
        # each visit would see what the last one wrote.
        once = loops.is_permutation
        read = [access for access in kept if access.argument.is_used and not once]
        written = [access for access in kept if access not in read]
        self.inputs = [*inputs[: use.index], *new_inputs, *read, *inputs[use.index :]]
        self.inits = written + inits
        # The range of a reduction should not hang on an init that is kept for that alone.
        bounding = self.inputs + self.inits if consumer.is_parallel else new_inputs + inputs + inits
        self.is_possible = bound_loops(bounding, consumer.num_loops)
        self.kept_results = [old_inits.index(access) for access in written]

    def _needed_inits(self, inits: list[Access], others: list[Access]) -> list[Access]:
        """Those inits of the producer that are read, or that give a loop its range."""
        kept: list[Access] = []
        num_loops = max(self.producer.num_loops, self.consumer.num_loops)
        for index, init in enumerate(inits):
            rest = [*others, *kept, *inits[index + 1 :]]
            if init.argument.is_used or not bound_loops(rest, num_loops):
                kept.append(init)
        return kept

    def apply(self, rw: Rewriter) -> None:
        """Extends the producer's body with the consumer's, so that a chain is not copied anew."""
        producer, consumer, body = self.producer, self.consumer, self.producer.body
        old_yield, indices = body.terminator, producer.index_ops
        element, fused_result = consumer.argument_of(self.use), self.use.value.index
        fused = assemble(rw, producer, self.inputs, self.inits, consumer.iterators)
        if indices:
            with rw.at_start(body), rw.located(producer.location):
                self._translate_indices(rw, indices)
        yielded = old_yield.operands
        rw.replace_uses(element, yielded[fused_result])
        yields = [yielded[index] for index in self.kept_results] + consumer.yielded
        for scalar in consumer.body.ops_without_terminator:
            rw.move_before(scalar, old_yield)
        with rw.before(old_yield):
            rw.replace(old_yield, linalg.Yield(yields))
        rw.replace(consumer, fused.results[len(self.kept_results) :])
        rw.erase(producer)

    def _translate_indices(self, rw: Rewriter, indices: list[linalg.Index]) -> None:
        variables = [rw.emit(linalg.Index(loop)) for loop in range(self.loops.num_dims)]
        new = [rw.emit(affine.Apply(self.loops.submap([op.dim]), variables)) for op in indices]
        for op, value in zip(indices, new):
            rw.replace(op, value)
