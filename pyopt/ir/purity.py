"""Which hooks may have their answers reused, and the switch that stops all reuse."""

from __future__ import annotations

from pyopt.hints import Final, TypeVar
from pyopt.process import variable

HookT = TypeVar("HookT")

CACHES: Final = not variable("PYOPT_NO_CACHES")
"""Whether answers are reused. Without that a run is slower, and must give the same result."""

_PURE: Final[set[object]] = set()


def pure(hook: HookT) -> HookT:
    """Declares that `hook` need only be called once for ops that are alike but for their operands.

    It then goes by the op's text, or its attributes and types: not by its regions, its
    surroundings, or what made its operands. It warns only through `Parser.warn`. A pure
    `verify_regions` may also go by the types of its blocks' arguments and by their terminators.
    """
    _PURE.add(hook)
    return hook


def is_pure(hook: object) -> bool:
    return hook in _PURE
