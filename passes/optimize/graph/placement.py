"""--place-results: each op gets room of its own, in the middle of a padded tensor if need be."""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.ir import Operation, Use, Value
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.tensor.padding import frame


class PlaceResults(Pass, name="place-results"):
    """Give each op its own tensor.empty, and compute the source of a tensor.pad in its result.

    A shared tensor.empty would keep one buffer alive from its first user to its last.
    """

    def run(self, op: Operation) -> None:
        for empty in op.find(tensor.Empty):
            for use in empty.result.uses:
                if isinstance(use.op, linalg.Structured) and use.op.parent is empty.parent:
                    use.set(Rewriter(use.op).clone(empty).result)
            if not empty.is_used:
                empty.erase()
        for pad in op.find(tensor.Pad):
            value, start = pad.uniform_value, _first_init(pad)
            if start and value is not None and value.constant is not None and len(pad.uses) == 1:
                _pad_in_place(pad, start, value)


def _first_init(pad: tensor.Pad) -> Use | None:
    """Where the ops that update the source one after another take their empty tensor."""
    value = pad.source
    readers = [use for use in value.uses if use.op is not pad]
    if not all(isinstance(x.op, linalg.Structured) and x in x.op.input_uses for x in readers):
        return None
    if min([*pad.static_low, *pad.static_high], default=0) < 0:
        return None
    while isinstance(op := value.producer, linalg.Structured) and op.parent is pad.parent:
        init = op.tied_init(value)
        value = init.value
        if isinstance(value.producer, tensor.Empty):
            return init
        if not value.has_one_use:
            break
    return None


def _pad_in_place(pad: tensor.Pad, start: Use, constant: Value) -> None:
    assert constant.producer is not None
    rw, inner = Rewriter(start.op, pad.location), start.value
    value, lengths = rw.clone(constant.producer).result, tensor.mixed_sizes(rw, inner)
    whole, steps = frame(rw, pad, lengths, value), [1] * pad.type.rank
    start.set(rw.emit(tensor.ExtractSlice.of(whole, pad.static_low, lengths, steps, inner.type)))
    rw.before(pad)
    padded = rw.emit(tensor.InsertSlice.of(pad.source, whole, pad.static_low, lengths, steps))
    rw.replace(pad, tensor.cast_to(rw, padded, pad.type))
