"""--linalg-detensorize."""

from __future__ import annotations

from pyopt.dialects import cf
from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import PatternSet, Rewriter, apply_greedily
from pyopt.transforms.linalg.detensorize import all_candidates, control_flow_candidates, detensorize


class Detensorize(Pass, name="linalg-detensorize"):
    """Replace the tensors of rank 0 that steer branches by scalars."""

    anchor = "function"
    display_name = "LinalgDetensorizePass"
    aggressive_mode: bool = option(default=False, help="Also those that steer none.")

    def run(self, op: Operation) -> None:
        body, rw = op.regions[0], Rewriter()
        if body.is_empty:
            return
        choose = all_candidates if self.aggressive_mode else control_flow_candidates
        chosen = choose(body)
        # MLIR works behind an empty entry block, which decides the order of the constants.
        rest = rw.split_block(body.entry, body.entry.first)
        body.entry.append(jump := cf.Branch(rest))
        detensorize(body, chosen)
        apply_greedily(op, PatternSet())
        (rest,) = jump.successors
        rw.erase(jump)
        rw.inline_block(rest, body.entry)
