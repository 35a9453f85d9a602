"""Merges the reductions that two fused siblings make over the same memref."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.hints import Sequence
from pyopt.ir import Operation, Value
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine import nests


def merge_reductions(
    guests: Sequence[Operation], hosts: Sequence[Operation], memref: Value
) -> None:
    """Makes one loop of a reduction in each of two stretches of a block, if their bounds agree.

    The stretches are independent of each other, so their ops may be interleaved in any way.
    """
    guest, host = _reduction(guests, memref), _reduction(hosts, memref)
    if guest is None or host is None or not have_same_range(guest, host):
        return
    position, is_first = guests.index(guest), guest.is_before(host)
    for op in () if is_first else guests[:position]:
        op.move_before(host)
    for op in reversed(guests[position + 1 :]):
        op.move_after(host)
    host.inits = [*host.inits, *guest.inits]
    carried = [host.body.add_argument(type, guest.location) for type in guest.types]
    rw = Rewriter(host)
    place = host.body.ops[0] if is_first else host.body.terminator
    yielded = rw.inline_body(guest.body, place, [host.induction_variable, *carried])
    host.body.terminator.append_operands(yielded)
    rw.replace(guest, host.append_results(guest.types))


def _reduction(ops: Sequence[Operation], memref: Value) -> affine.For | None:
    loops = [op for op in ops if isinstance(op, affine.For) and op.results]
    return next((loop for loop in loops if any(map(loop.encloses, memref.users))), None)


def have_same_range(one: affine.For, other: affine.For) -> bool:
    bounds = nests.lower_bound, nests.upper_bound
    return one.step == other.step and all(bound(one) == bound(other) for bound in bounds)
