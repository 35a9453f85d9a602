"""What the passes on affine loops share: their view of aliasing."""

from __future__ import annotations

from pyopt.dialects.affine.analysis import Aliases
from pyopt.ir import Operation
from pyopt.pipeline import Pass


class LoopPass(Pass):
    """A pass on the affine loops of each function."""

    anchor = "function"

    def __init__(self, **values: object) -> None:
        super().__init__(**values)
        self.aliases = Aliases(distinct_arguments=True)
        self._module: Operation | None = None
        self._visited: set[Operation] = set()

    def run(self, op: Operation) -> None:
        # The calls in a module are found once for each sweep over its functions.
        if op.parent_op is not self._module or op in self._visited:
            self.aliases, self._module, self._visited = (
                Aliases(distinct_arguments=True),
                op.parent_op,
                set(),
            )
        self._visited.add(op)
        self.transform(op)

    def transform(self, function: Operation) -> None:
        raise NotImplementedError
