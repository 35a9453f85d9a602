"""Which ops have changed since they were verified. Every change to the IR reports here."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from pyopt.ir.operation import Operation


def mark_changed(op: Operation | None) -> None:
    """Has `op` and the ops around it verified again. Around one that is marked, all are."""
    while op is not None and op.is_verified:
        op.is_verified = False
        op = None if op.parent is None else op.parent.parent_op
