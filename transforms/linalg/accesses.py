"""Taking a structured op apart into what it accesses, and making a generic op of such parts."""

from __future__ import annotations

from pyopt.dialects import arith, linalg
from pyopt.dialects.linalg.indexing import bounds_all_loops
from pyopt.hints import Iterable, Sequence
from pyopt.ir import AffineMap, Value
from pyopt.rewrite import Rewriter


class Access:
    """An operand, the map that indexes it, and the argument of the body that stands for it."""

    def __init__(self, value: Value, map: AffineMap, argument: Value) -> None:
        self.value = value
        self.map = map
        self.argument = argument


def accesses_of(op: linalg.Structured) -> tuple[list[Access], list[Access]]:
    """The inputs and the inits."""
    found = list(map(Access, op.operands, op.maps, op.body.arguments))
    return found[: op.num_inputs], found[op.num_inputs :]


def bound_loops(accesses: Iterable[Access], num_loops: int) -> bool:
    """Whether these operands are enough to give each loop its range."""
    maps = [access.map for access in accesses]
    return bounds_all_loops(maps) if maps else num_loops == 0


def assemble(
    rw: Rewriter,
    donor: linalg.Structured,
    inputs: Sequence[Access],
    inits: Sequence[Access],
    iterators: Sequence[str],
) -> linalg.Generic:
    """Inserts a generic op that takes the body of `donor`, which the caller then erases.

    The body's arguments become those of the accesses. One from another body moves here with its
    uses, and of two accesses that share one, the first keeps it.
    """
    accesses, body = [*inputs, *inits], donor.body
    generic = linalg.Generic(
        [access.value for access in inputs],
        [access.value for access in inits],
        [access.map for access in accesses],
        iterators,
        region=donor.regions[0],
    )
    rw.insert(generic)
    arguments: dict[Value, None] = {}
    for access in accesses:
        argument = old = access.argument
        if old.owner is not body or old in arguments:
            argument = body.add_argument(old.type, old.location)
        if old.owner is not body:
            rw.replace_uses(old, argument)
        arguments[argument] = None
    body.set_arguments(list(arguments))
    return generic


def keep_indices(op: linalg.Structured, loops: Sequence[int], rw: Rewriter) -> None:
    """For a body from an op of which only these `loops` are left. The others ran once."""
    for index in op.index_ops:
        if index.dim in loops:
            index.dim = loops.index(index.dim)
        else:
            with rw.before(index), rw.located(index.location):
                rw.replace(index, arith.index(rw, 0))


def copy_attributes(source: linalg.Generic, target: linalg.Generic) -> None:
    for name, attribute in source.discardable_attrs.items():
        target.set_attr(name, attribute)
