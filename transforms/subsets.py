"""Carries a part of a tensor through a loop, in place of reading and writing it each time."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds
from pyopt.analysis.graphs import reachable
from pyopt.analysis.speculation import is_always_reached, is_safe_before
from pyopt.dialects import affine, scf, tensor, vector
from pyopt.hints import TypeAlias
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import ELEMENTWISE, Operation, Use, Value

Extraction: TypeAlias = "tensor.ExtractSlice | vector.TransferRead"
Insertion: TypeAlias = "tensor.InsertSlice | vector.TransferWrite"
Accesses: TypeAlias = "dict[Extraction | Insertion, int]"
"""The ops on one carried tensor, each with the number of updates that come before it."""
Box: TypeAlias = "list[tuple[Mixed, Mixed, Mixed]]"
"""The offset, size and stride in each dimension."""

_EXTRACTIONS = (tensor.ExtractSlice, vector.TransferRead)
_INSERTIONS = (tensor.InsertSlice, vector.TransferWrite)


def hoist_subsets(loop: Loop) -> list[Operation]:
    """Returns the ops that have moved: each extraction to before `loop`, its insertion to after."""
    moved: list[Operation] = []
    position = 0
    while isinstance(loop, scf.For | affine.For) and position < len(loop.results):
        accesses = _accesses(loop, position) or {}
        for extraction, insertion in _pairs(accesses, loop):
            _hoist(extraction, insertion, loop, position)
            moved += [extraction, insertion]
        position += 1  # a hoisted slice is carried too, and may have parts of its own
    return moved


def _accesses(loop: Loop, position: int) -> Accesses | None:
    """None if the carried tensor is not just updated, one part after another, and yielded."""
    found: Accesses = {}
    value, version = loop.carried_arguments[position], 0
    while True:
        found |= {op: version for op in value.users if isinstance(op, (_EXTRACTIONS, _INSERTIONS))}
        updates = [use for use in value.uses if not isinstance(use.op, _EXTRACTIONS)]
        if len(updates) != 1:
            return None
        use, op = updates[0], updates[0].op
        if use is (loop.yielded_uses or ())[position]:
            return found
        if isinstance(op, _INSERTIONS) and use in op.init_uses:
            value = op.result
        elif isinstance(op, scf.For | affine.For) and use in op.init_uses:
            inner = _accesses(op, op.init_uses.index(use))
            if inner is None:
                return None
            found |= inner
            value = op.results[op.init_uses.index(use)]
        else:
            return None
        version += 1


def _pairs(accesses: Accesses, loop: Loop) -> list[tuple[Extraction, Insertion]]:
    """Each extraction that a later insertion puts back, of a part that nothing else touches."""
    pairs: dict[Extraction, Insertion] = {}
    for op in accesses:
        sharing = [each for each in accesses if each is op or not are_disjoint(each, op)]
        reads = [each for each in sharing if isinstance(each, _EXTRACTIONS)]
        writes = [each for each in sharing if isinstance(each, _INSERTIONS)]
        if len(reads) == len(writes) == 1 and accesses[reads[0]] <= accesses[writes[0]]:
            pairs[reads[0]] = writes[0]
    return [pair for pair in pairs.items() if _is_same_part(*pair) and _can_move(*pair, loop)]


def _box(op: Extraction | Insertion) -> Box:
    if isinstance(op, vector.Transfer):
        return [(index, size, 1) for index, size in zip(op.indices, op.accessed_shape)]
    return list(zip(*op.mixed_lists))


def are_disjoint(first: Extraction | Insertion, second: Extraction | Insertion) -> bool:
    if any(
        isinstance(op, vector.Transfer) and op.vector_type.is_scalable for op in (first, second)
    ):
        return False
    b = Bounds(thorough=False)
    return any(
        b.proves(b[after[0]] - b[offset] - b[size] * b[stride])
        for one, other in zip(_box(first), _box(second))
        for (offset, size, stride), after in ((one, other), (other, one))
    )


def _is_same_part(extraction: Extraction, insertion: Insertion) -> bool:
    if extraction.type is not insertion.operands[0].type:
        return False
    if isinstance(extraction, vector.Transfer) and isinstance(insertion, vector.Transfer):
        if extraction.permutation_map != insertion.permutation_map:
            return False
        if extraction.masking_op or insertion.masking_op or extraction.mask is not insertion.mask:
            return False
    b = Bounds(thorough=False)
    dims = zip(_box(extraction), _box(insertion))
    gaps = [b[left] - b[right] for one, other in dims for left, right in zip(one, other)]
    return b.proves(*gaps, *(-gap for gap in gaps))


def _can_move(extraction: Extraction, insertion: Insertion, loop: Loop) -> bool:
    if extraction.parent_op is not loop or insertion.parent_op is not loop:
        return False
    if not all(map(loop.is_defined_outside, extraction.operands[1:] + insertion.operands[2:])):
        return False
    if isinstance(extraction, vector.TransferRead) and lets_padding_spread(extraction, insertion):
        return False
    is_safe = is_safe_before(extraction, loop) and is_safe_before(insertion, loop)
    return is_safe or is_always_reached(extraction, loop)


def lets_padding_spread(
    read: vector.TransferRead, write: Operation, trusts_unregistered: bool = False
) -> bool:
    """Lanes that are not written would no longer be reset to the padding in each iteration."""
    if set(vector.dims_of(read.type)) <= {vector.UNIT_DIM}:
        return False
    b = Bounds(at=read)
    ends = [b[index] + size - 1 for index, size in zip(read.indices, read.accessed_shape)]
    fits = not read.vector_type.is_scalable and b.proves(*b.claim_within(read.base, ends))
    if read.mask is None and (fits or not read.may_overhang):
        return False

    def is_lanewise(use: Use) -> bool:
        op = use.op
        if trusts_unregistered and not op.definition.registered:
            return True
        is_accumulator = isinstance(op, vector.Contraction | vector.OuterProduct) and use.index == 2
        return op is write or is_accumulator or op.has_trait(ELEMENTWISE) or bool(handed_on(use))

    def handed_on(use: Use) -> list[Value]:
        """What a loop inside makes of a value that it carries."""
        inner = use.op if isinstance(use.op, Loop) else use.op.parent_op
        if not isinstance(inner, scf.For | affine.For) or inner.encloses(read):
            return []
        slots = zip(inner.init_uses, inner.yielded_uses, inner.carried_arguments, inner.results)
        return [value for slot in slots if use in slot[:2] for value in slot[2:]]

    def results(value: Value) -> list[Value]:
        uses = [use for use in value.uses if use.op is not write]
        return [result for use in uses for result in handed_on(use) or use.op.results]

    derived = reachable([read.result], results)
    return not all(is_lanewise(use) for value in derived for use in value.uses)


def carry(loop: scf.For | affine.For, first: Operation, following: Value) -> Value:
    """Moves `first` before `loop`, to start a new carried value. Returns the last of those."""
    carried = loop.body.add_argument(first.type, first.location)
    loop.body.terminator.append_operands([following])
    first.result.replace_uses(carried)
    first.move_before(loop)
    loop.append_operands([first.result])
    return loop.append_results([first.type])[0]


def _hoist(
    extraction: Extraction, insertion: Insertion, loop: scf.For | affine.For, position: int
) -> None:
    part, whole = insertion.operands[:2]
    extraction.set_operand(0, loop.init_uses[position].value)
    final = carry(loop, extraction, part)
    insertion.result.replace_uses(whole)
    insertion.move_after(loop)
    loop.results[position].replace_uses(insertion.result)
    insertion.set_operand(0, final)
    insertion.set_operand(1, loop.results[position])
