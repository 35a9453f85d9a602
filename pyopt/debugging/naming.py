"""Names for values and blocks that stay the same from one pass to the next."""

from __future__ import annotations

from pyopt.debugging.lineage import Origins, predecessor
from pyopt.debugging.snapshot import OpState
from pyopt.ir import ISOLATED, Block, Operation, Region, Value
from pyopt.ir.symbols import symbol_name
from pyopt.syntax.names import Names

_DIGITS = "0123456789"
_MEANINGLESS = ("%", "%arg")


def _stem(name: str) -> str:
    """`name` without the number that makes it unique."""
    if name.rstrip(_DIGITS) in _MEANINGLESS:
        return name.rstrip(_DIGITS)
    head, _, suffix = name.rpartition("_")
    return f"{head if head and suffix.isdigit() else name}_"


class _Scope:
    """Every name that one function has had, so that no name comes to mean something else."""

    def __init__(self) -> None:
        self.used: set[str] = set()
        self._counters: dict[str, int] = {}

    def fresh(self, like: str) -> str:
        name, stem = like, _stem(like)
        while name in self.used:
            number = self._counters[stem] = self._counters.get(stem, -1) + 1
            name = f"{stem}{number}"
        self.used.add(name)
        return name


class StableNames:
    """A value keeps its name while it lives, and leaves it to the value that replaces it."""

    def __init__(self) -> None:
        self._values: dict[Value, str] = {}
        self._blocks: dict[Block, int] = {}
        self._scopes: dict[str | None, _Scope] = {}

    def apply(
        self, names: Names, ops: list[Operation], old: dict[Operation, OpState], origins: Origins
    ) -> None:
        """Changes the printer's `names` for `ops`, the first of which holds the others."""
        # Results that print as `%name#1` share the name of the first of their group.
        proposed = {
            value: name.removesuffix("#0")
            for value, name in names.values.items()
            if "#" not in name.removesuffix("#0")
        }
        replaced = _replacements(ops, old, origins)
        for owner, values in _by_scope(ops).items():
            scope = self._scopes.setdefault(symbol_name(owner), _Scope())
            self._name_scope(scope, {v: proposed[v] for v in values if v in proposed}, replaced)
        for op in ops:
            for region in op.regions:
                self._number_blocks(region, names)
                for block in region.blocks:
                    names.values.update({arg: self._values[arg] for arg in block.arguments})
            self._name_results(op, names)

    def _name_scope(
        self, scope: _Scope, proposed: dict[Value, str], replaced: dict[Value, Value]
    ) -> None:
        chosen: dict[str, Value] = {}
        nameless = dict(proposed)

        def claim(value: Value, name: str | None) -> None:
            if name and value in nameless and chosen.setdefault(name, value) is value:
                del nameless[value]

        for value in proposed:
            claim(value, self._values.get(value))
        for value, name in list(nameless.items()):
            legacy = self._values.get(replaced.get(value, value))
            if legacy and _stem(name) in (*_MEANINGLESS, _stem(legacy)):
                claim(value, legacy)
        for value, name in list(nameless.items()):
            claim(value, None if name in scope.used else name)
        scope.used.update(chosen)
        self._values.update({value: name for name, value in chosen.items()})
        self._values.update({value: scope.fresh(name) for value, name in nameless.items()})

    def _name_results(self, op: Operation, names: Names) -> None:
        sizes: dict[str, int] = {}
        group = ""
        for result in op.results:
            _, mark, index = names.values[result].partition("#")
            if index in ("", "0"):
                group = self._values[result]
            sizes[group] = sizes.get(group, 0) + 1
            names.values[result] = group + mark + index
        if len(op.results) > 1:
            groups = [name if size == 1 else f"{name}:{size}" for name, size in sizes.items()]
            names.definitions[op] = ", ".join(groups)

    def _number_blocks(self, region: Region, names: Names) -> None:
        blocks = region.blocks
        last = max([self._blocks.get(block, -1) for block in blocks], default=-1)
        taken: set[int] = set()
        for block in blocks:
            if block not in self._blocks or self._blocks[block] in taken:
                self._blocks[block] = last = last + 1
            taken.add(self._blocks[block])
            names.blocks[block] = self._blocks[block]


def _by_scope(ops: list[Operation]) -> dict[Operation, list[Value]]:
    """The values of each op that is isolated from above."""
    owners: dict[Operation | None, Operation] = {}
    values: dict[Operation, list[Value]] = {}
    for op in ops:
        outer = owners.get(op.parent_op, op)
        inner = owners[op] = op if op.has_trait(ISOLATED) else outer
        values.setdefault(outer, []).extend(op.results)
        for region in op.regions:
            for block in region.blocks:
                values.setdefault(inner, []).extend(block.arguments)
    return values


def _replacements(
    ops: list[Operation], old: dict[Operation, OpState], origins: Origins
) -> dict[Value, Value]:
    """The value in whose place each value stands, going by its users or else by its op."""
    replaced: dict[Value, Value] = {}
    by_op: dict[Value, Value] = {}
    by_user: set[Value] = set()
    for op in ops:
        earlier = predecessor(op, old, origins)
        if earlier and len(earlier.results) == len(op.results):
            by_op.update(zip(earlier.results, op.results))  # the last op of an expansion wins
        if earlier and len(earlier.operands) == len(op.uses):
            for value, before in zip(op.operands, earlier.operands):
                if op in old or value.producer is None:
                    replaced.setdefault(value, before)
                    by_user.add(before)
    return {value: before for before, value in by_op.items() if before not in by_user} | replaced
