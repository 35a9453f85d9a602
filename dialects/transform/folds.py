"""The folds of the transform dialect."""

from __future__ import annotations

from pyopt.dialects.transform.ops.handles import MergeHandles
from pyopt.rewrite import Folded, folds


@folds.on(MergeHandles)
def fold_merge(op: MergeHandles) -> Folded:
    return op.handles[0] if len(op.handles) == 1 and not op.deduplicate else None
