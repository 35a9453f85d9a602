"""--control-flow-sink."""

from __future__ import annotations

from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import Operation, Region
from pyopt.ir.effects import is_effect_free
from pyopt.pipeline import Pass


class ControlFlowSink(Pass, name="control-flow-sink"):
    """Move ops into the conditional regions that use them."""

    def run(self, op: Operation) -> None:
        for branch in op.find(RegionBranch, post_order=True):
            for region in branch.regions:
                if branch.is_conditional(region):
                    _sink_into(region)


def _sink_into(region: Region) -> None:
    users = region.ops
    while users:
        for value in users.pop().operands:
            op = value.producer
            if op is None or op.parent_region is region:
                continue
            if _is_only_used_in(op, region) and is_effect_free(op):
                region.entry.insert(op, region.entry.first)
                users.append(op)


def _is_only_used_in(op: Operation, region: Region) -> bool:
    for result in op.results:
        use = result.first_use  # not a snapshot: the first of many uses usually decides
        while use is not None:
            if not region.encloses(use.op.parent_region):
                return False
            use = use.next
    return True
