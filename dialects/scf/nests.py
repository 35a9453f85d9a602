"""Builds nests of loops."""

from __future__ import annotations

from pyopt.dialects.scf.ops.conditionals import Yield
from pyopt.dialects.scf.ops.loops import For
from pyopt.hints import TYPE_CHECKING, Callable, Iterable, Sequence
from pyopt.ir import Value

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


def loop_nest(
    b: Builder,
    bounds: Iterable[tuple[Value, Value, Value]],
    body: Callable[[list[Value], list[Value]], Sequence[Value] | None],
    inits: Sequence[Value] = (),
) -> list[Value]:
    """Inserts a `For` for each lower bound, upper bound and step, and returns the nest's results.

    `body` is called with `b` inside the innermost loop. It gets the induction variables and the
    carried values, and returns the next carried values if there are any.
    """
    loops: list[For] = []
    carried = list(inits)
    with b.guard():
        for lower, upper, step in bounds:
            loop = b.insert(For(lower, upper, step, carried))
            loops.append(loop)
            carried = list(loop.carried_arguments)
            b.at_start(loop.body)
        carried = list(body([loop.induction_variable for loop in loops], carried) or ())
        for loop in reversed(loops if inits else ()):
            b.at_end(loop.body)
            b.insert(Yield(carried))
            carried = list(loop.results)
    return carried
