"""What the passes on affine loops share: their view of aliasing, and how they explain a refusal."""

from __future__ import annotations

from pyopt.dialects.affine.analysis import Access, Aliases, Dependence, dependences
from pyopt.hints import Callable, TypeAlias
from pyopt.ir import Diagnostic, Operation, current_context
from pyopt.pipeline import Pass

Obstacle: TypeAlias = "str | tuple[Access, Access]"
"""Why a change is refused: in words, or as two accesses that must keep their order."""


class LoopPass(Pass):
    """A pass on the affine loops of each function."""

    anchor = "function"

    def __init__(self, **values: object) -> None:
        super().__init__(**values)
        self.aliases = Aliases()
        self._module: Operation | None = None
        self._visited: set[Operation] = set()

    def run(self, op: Operation) -> None:
        # The calls in a module are found once for each sweep over its functions.
        if op.parent_op is not self._module or op in self._visited:
            self.aliases, self._module, self._visited = Aliases(), op.parent_op, set()
        self._visited.add(op)
        self.transform(op)

    def transform(self, function: Operation) -> None:
        raise NotImplementedError

    def refuses(self, root: Operation, refusal: str, breaks: Callable[[Dependence], bool]) -> bool:
        """Whether a change to `root` `breaks` any dependence in it. If so, says which."""
        broken = next(filter(breaks, dependences(root, self.aliases)), None)
        if broken is not None:
            remark_dependence(root, refusal, broken.source, broken.target)
        return broken is not None


def remark(op: Operation, message: str) -> None:
    """Explains a decision about `op`, if remarks are wanted."""
    _report(Diagnostic("remark", op.location, message))


def remark_obstacle(op: Operation, refusal: str, obstacle: Obstacle) -> None:
    if isinstance(obstacle, str):
        remark(op, f"{refusal}: {obstacle}")
    else:
        remark_dependence(op, refusal, *obstacle)


def remark_dependence(op: Operation, refusal: str, source: Access, target: Access) -> None:
    """Explains that `refusal`, such as "not tiled", is for the sake of two accesses."""
    if source.memref is None or target.memref is None:
        reason = "it could reorder effects that cannot be analysed"
    elif source.memref is not target.memref:
        reason = "it could reorder accesses to memrefs that may overlap"
    else:
        reason = "it would reverse a dependence"
    diagnostic = Diagnostic("remark", op.location, f"{refusal}: {reason}")
    diagnostic.note(f"this {source} comes first", source.op.location)
    _report(diagnostic.note(f"and this {target} must stay after it", target.op.location))


def _report(diagnostic: Diagnostic) -> None:
    context = current_context()
    if context.remarks:
        context.report(diagnostic)
