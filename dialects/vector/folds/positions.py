"""What the folds of `vector.extract` and `vector.insert` share."""

from __future__ import annotations

from pyopt.dialects.vector.ops import POISON_INDEX, Extract, Insert
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, as_mixed, split_mixed
from pyopt.ir import Type


def set_position(op: Extract | Insert, position: Sequence[Mixed]) -> None:
    op.static_position, op.dynamic_position = split_mixed(position)


def fold_constant_position(op: Extract | Insert, whole: Type) -> bool:
    """Turns constant indices into numbers, unless they are out of bounds. Tells if any were."""
    if not op.dynamic_position:
        return False
    old = op.position
    new = [
        number if isinstance(number, int) and POISON_INDEX <= number < size else index
        for index, number, size in zip(old, map(as_mixed, old), whole.shape)
    ]
    if new != old:
        set_position(op, new)
    return new != old
