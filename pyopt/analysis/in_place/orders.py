"""The orders in which the analysis can visit ops. An op that comes early is copied for last."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING
from pyopt.interfaces.regions import RegionExit
from pyopt.ir import RETURN_LIKE, Operation
from pyopt.ir.tensors import tensor_uses

if TYPE_CHECKING:
    from pyopt.analysis.in_place.flow import Flow


def in_analysis_order(ops: list[Operation], flow: Flow) -> list[Operation]:
    """`ops`, which are in post-order, in the order that the options ask for."""
    match flow.options.analysis_heuristic:
        case "top-down":
            return ops
        case "bottom-up-from-terminators":
            return list(dict.fromkeys([*_feeding_terminators(ops, flow), *reversed(ops)]))
        case "fuzzer":
            from random import Random

            return Random(flow.options.analysis_fuzzer_seed).sample(ops, len(ops))
    return ops[::-1]


def _feeding_terminators(ops: list[Operation], flow: Flow) -> list[Operation]:
    """Each terminator, followed by the ops of its region whose buffers it may yield."""
    found: dict[Operation, None] = {}
    for terminator in ops:
        is_exit = terminator.has_trait(RETURN_LIKE) or isinstance(terminator, RegionExit)
        if not is_exit or terminator in found:
            continue
        found[terminator] = None
        pending = tensor_uses(terminator)
        while pending:
            value = pending.pop().value
            if value.producer is not None and value.producer not in found:
                found[value.producer] = None
                if terminator.block.region.defines(value):
                    pending += flow.sources(value)
    return list(found)
