"""The canonicalizations of the async dialect."""

from __future__ import annotations

from pyopt.dialects import async_
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(async_.CreateGroup)
def remove_empty_group(op: async_.CreateGroup, rw: Rewriter) -> Replacement:
    """A group that is only ever awaited goes, with the waits."""
    waits = list(op.result.users)
    if not all(isinstance(user, async_.AwaitAll) for user in waits):
        return None
    for wait in waits:
        rw.erase(wait)
    rw.erase(op)
    return op
