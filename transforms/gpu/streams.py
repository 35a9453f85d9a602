"""Letting the host go on while the device works."""

from __future__ import annotations

from pyopt.dialects import gpu
from pyopt.ir import TERMINATOR, Block, Value
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import Rewriter


def chain_tokens(block: Block) -> None:
    """Makes each device op wait for the one before, and the host only where it has an effect."""
    token: Value | None = None
    for op in block.ops:
        rw = Rewriter(op)
        if isinstance(op, gpu.Async):
            is_wait = isinstance(op, gpu.Wait)
            if token is None and not is_wait:
                token = rw.emit(gpu.Wait((), types=[gpu.TOKEN]))
            if token is not None and token not in op.dependencies:
                op.dependencies = [token, *op.dependencies]
            token = op.async_token
            if token is None and not is_wait:
                *results, token = rw.insert_like(op, op.operands, [*op.types, gpu.TOKEN]).results
                rw.replace(op, results)
        elif token is not None and (op.has_trait(TERMINATOR) or not is_effect_free(op)):
            rw.insert(gpu.Wait([token], types=[]))
            token = None
