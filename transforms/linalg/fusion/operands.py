"""Removes the operands and results that fusion leaves without a purpose."""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.ir import AffineMap, TensorType, Value
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import Replacement, Rewriter
from pyopt.transforms.linalg.accesses import (
    Access,
    accesses_of,
    assemble,
    bound_loops,
    copy_attributes,
)


def detach_unread_inits(op: linalg.Generic, rw: Rewriter) -> Replacement:
    """An init that is only overwritten becomes an empty tensor, so its producer is not needed."""
    changed = None
    for use in op.init_uses:
        init, type = use.value, use.value.type
        if not isinstance(type, TensorType) or isinstance(init.producer, tensor.Empty):
            continue
        if not op.needs_contents(use):
            sizes = tensor.mixed_sizes(rw, init)
            use.set(rw.emit(tensor.Empty.of(sizes, type.element_type, type.encoding)))
            changed = op
    return changed


def _is_dead(op: linalg.Generic, result: Value) -> bool:
    """Whether nothing uses a result, and the body at most passes its init's elements on to it."""
    own = op.body.terminator.uses[result.index]
    uses = op.argument_of(op.tied_init(result)).uses
    return not result.is_used and all(use is own for use in uses)


def drop_needless_operands(
    op: linalg.Generic, rw: Rewriter, keeps_inits: bool = False
) -> Replacement:
    """Drops unused inputs and results, and all but the first of equal ones."""
    inputs, inits = accesses_of(op)
    kept = dict.fromkeys(inputs + inits)
    twins: dict[Access, Access] = {}
    firsts: dict[tuple[Value, AffineMap, Value | None], Access] = {}

    def drop_if_spare(access: Access) -> bool:
        is_spare = bound_loops([other for other in kept if other is not access], op.num_loops)
        if is_spare:
            del kept[access]
        return is_spare

    def drop_if_repeated(access: Access, yielded: Value | None) -> None:
        first = firsts.setdefault((access.value, access.map, yielded), access)
        if first is not access and not (yielded and access.argument.is_used):
            twins[access] = first
            del kept[access]

    for input in inputs:
        if input.argument.is_used or not drop_if_spare(input):
            drop_if_repeated(input, None)
    for result, init, yielded in zip(() if keeps_inits else op.results, inits, op.yielded):
        if not _is_dead(op, result) or not drop_if_spare(init):
            drop_if_repeated(init, yielded)
    if len(kept) == len(op.uses):
        return None

    for twin, first in twins.items():
        rw.replace_uses(twin.argument, first.argument)
    terminator = op.body.terminator
    yields = [value for value, init in zip(op.yielded, inits) if init in kept]
    with rw.before(terminator), rw.located(terminator.location):
        rw.replace(terminator, linalg.Yield(yields))
    new_inits = [init for init in inits if init in kept]
    new = assemble(rw, op, [input for input in inputs if input in kept], new_inits, op.iterators)
    new.doc, new.library_call = op.doc, op.library_call
    copy_attributes(op, new)
    for result, init in zip(op.results, inits):
        if result.is_used:
            rw.replace_uses(result, new.results[new_inits.index(twins.get(init, init))])
    rw.erase(op)
    return op


def drop_dead_accumulations(op: linalg.Generic, rw: Rewriter) -> Replacement:
    """Removes the op that updates an init whose result is unused."""
    changed = None
    for result in op.results:
        argument = op.argument_of(op.tied_init(result))
        if result.is_used or not argument.has_one_use:
            continue
        update, yielded = argument.users[0], op.yielded[result.index]
        if update.results == (yielded,) and yielded.has_one_use and is_effect_free(update):
            rw.replace(update, argument)
            changed = op
    return changed
