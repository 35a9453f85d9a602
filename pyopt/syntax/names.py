"""Chooses the names that the printer gives values and blocks."""

from __future__ import annotations

from pyopt.hints import Sequence, final
from pyopt.ir.block import Block, Region
from pyopt.ir.locations import Location, NameLocation
from pyopt.ir.operation import Operation
from pyopt.ir.signature import signature_of
from pyopt.ir.value import Value
from pyopt.syntax.attribute_printer import PrintOptions


def _sanitize(hint: str) -> str:
    """`hint` as a legal name that cannot be taken for a number."""
    name = "_" if hint[0] in "0123456789" else ""
    for byte in hint.encode("utf-8", "surrogateescape"):
        character = chr(byte)
        is_legal = byte < 128 and (character.isalnum() or character in "$._-")
        name += character if is_legal else "_" if character == " " else f"{byte:X}"
    return name


def kept_name(value: Value) -> str:
    """The name of `value` in the input, for use outside the group of results that it was in."""
    return value.name.replace("#", ".")


def _kept_names(results: Sequence[Value]) -> list[str | None]:
    """A hint for each result. Those that were written as a group, and still are one, have None."""
    hints: list[str | None] = []
    first = results[0]
    for result in results:
        if result.name == f"{first.name}#{result.index - first.index}":
            hints.append(None)
        else:
            hints.append(kept_name(result))
            first = result
    return hints


def unique_name(name: str, taken: dict[str, int]) -> str:
    """`name`, with a suffix if it is among `taken`, which holds the last suffix of each name."""
    unique = name
    while unique in taken:
        taken[name] += 1
        unique = f"{name}_{taken[name]}"
    taken[unique] = 0
    return unique


def _restarts(options: PrintOptions) -> bool:
    """Whether sibling regions count from the same number."""
    return not (options.generic or options.unique_ssa_ids)


def _block_without_names(op: Operation) -> Block | None:
    """The one block of `op`, if no value is defined by `op` or directly in it."""
    if op.results or len(op.regions) != 1 or not op.regions[0].has_one_block:
        return None
    block = op.regions[0].entry
    has_names = block.name or block.arguments or any(nested.results for nested in block.ops)
    return None if has_names else block


@final
class _Name:
    """A `%name`. It is made once, though every function may use it again."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.is_taken = False
        self.taken_before: _Name | None = None


@final
class Names:
    """Names for everything in one op.

    A region's values are named before those of the regions in it, which all continue from there:
    sibling regions reuse each other's names. So the functions of a module can be named one at a
    time, just before each is printed, which keeps the tables small. `piecemeal` allows that.
    """

    def __init__(self, root: Operation, options: PrintOptions, piecemeal: bool = False) -> None:
        self.values: dict[Value, str] = {}
        self.blocks: dict[Block, int] = {}
        self.labels: dict[Block, str] = {}  # in regions where some block has kept its name
        self.definitions: dict[Operation, str] = {}  # left of "=", for ops with several results
        self.op_ids: dict[Operation, str] = {}  # for comments on ops without results
        self._options = options
        self._names: dict[str, _Name] = {}  # by hint, and by text without the "%"
        self._arguments: list[_Name] = []
        self._numerals: list[str] = []
        self._last_taken: _Name | None = None
        self._next_number = 0
        self._next_argument = 0
        self._next_suffix = 0
        self._pieces = _block_without_names(root) if piecemeal and _restarts(options) else None
        self._name_results(root)
        if self._pieces is None:
            self._name_regions(list(root.regions))
        else:
            self.blocks[self._pieces] = 0

    def prepare(self, op: Operation) -> None:
        """Names what is in `op`, if that was put off."""
        if self._pieces is not None and op.parent is self._pieces:
            self.values, self.blocks, self.labels, self.definitions = {}, {}, {}, {}
            self.blocks[self._pieces] = 0
            self._name_regions(list(op.regions))

    def _name_regions(self, regions: list[Region]) -> None:
        number, argument, suffix = self._next_number, self._next_argument, self._next_suffix
        kept = self._last_taken
        for region in reversed(regions):
            nested = self._name_region(region)
            if nested:
                self._name_regions(nested)
            while (name := self._last_taken) is not kept and name is not None:
                name.is_taken, self._last_taken = False, name.taken_before
            if _restarts(self._options):
                self._next_number, self._next_argument, self._next_suffix = number, argument, suffix

    def _name_region(self, region: Region) -> list[Region]:
        """Names what is directly in `region`, and returns the regions of its ops."""
        hook = region.op.definition.argument_names
        if hook is not None and not self._options.generic:
            for argument, hint in zip(region.arguments, hook(region.op, region)):
                self.values[argument] = self._name(kept_name(argument) or hint, argument.location)
        nested: list[Region] = []
        block, number, has_labels = region.first, 0, False
        while block is not None:
            self.blocks[block] = number
            has_labels = has_labels or bool(block.name)
            for argument in block.arguments:
                if hook is None or argument not in self.values:
                    self.values[argument] = self._name_argument(argument, number == 0)
            op = block.first
            while op is not None:
                self._name_results(op)
                if op.regions:
                    nested.extend(op.regions)
                op = op.next
            block, number = block.next, number + 1
        if has_labels:
            self._label(region.blocks)
        return nested

    def _label(self, blocks: list[Block]) -> None:
        taken: dict[str, int] = {}
        for block in sorted(blocks, key=lambda block: not block.name):
            self.labels[block] = "^" + unique_name(block.name or f"bb{self.blocks[block]}", taken)

    def _name_argument(self, argument: Value, is_of_entry: bool) -> str:
        if not is_of_entry:
            return self._name(kept_name(argument) if argument.name else "", argument.location)
        number = self._next_argument
        self._next_argument += 1
        if number == len(self._arguments):
            self._arguments.append(self._spelled(f"arg{number}"))
        if argument.name or self._options.name_locations_as_prefix:
            return self._name(kept_name(argument) or f"arg{number}", argument.location)
        return self._take(self._arguments[number])

    def _name_results(self, op: Operation) -> None:
        results = op.results
        if not results:
            if self._options.value_users and op.parent is not None:
                self.op_ids[op] = self._number()
            return
        hook = op.definition.result_names
        hints: Sequence[str | None] = ()
        if hook is not None and not self._options.generic:
            signature = signature_of(op)
            if signature.result_names is None or not op.definition.has_pure_names:
                signature.result_names = hook(op)
            hints = signature.result_names
        if len(results) == 1:
            hint = kept_name(results[0]) if results[0].name else hints[0] if hints else None
            self.values[results[0]] = self._name(hint or "", op.location)
            return
        if any(result.name for result in results):
            hints = _kept_names(results)
        # Each hint starts a group of results, which share one name.
        starts = {
            index: self._name(hint, op.location)
            for index, hint in enumerate(hints[: len(results)])
            if hint is not None
        }
        if 0 not in starts:
            starts[0] = self._name("", op.location)
        bounds = [*sorted(starts), len(results)]
        groups: list[str] = []
        for start, end in zip(bounds, bounds[1:]):  # noqa: RUF007
            name, size = starts[start], end - start
            groups.append(name if size == 1 else f"{name}:{size}")
            for index in range(size):
                self.values[results[start + index]] = name if size == 1 else f"{name}#{index}"
        self.definitions[op] = ", ".join(groups)

    def _number(self) -> str:
        number = self._next_number
        self._next_number += 1
        if number == len(self._numerals):
            self._numerals.append("%" + str(number))
        return self._numerals[number]

    def _name(self, hint: str, location: Location) -> str:
        if self._options.name_locations_as_prefix:
            named = location.resolved()
            if isinstance(named, NameLocation):
                hint = named.name
        if not hint:
            return self._number()
        name = self._names.get(hint)
        if name is None:
            name = self._names[hint] = self._spelled(_sanitize(hint))
        return self._take(name)

    def _spelled(self, text: str) -> _Name:
        name = self._names.get(text)
        if name is None:
            name = self._names[text] = _Name("%" + text)
        return name

    def _take(self, wanted: _Name) -> str:
        """The text of `wanted`, with a suffix if it is taken."""
        name = wanted
        while name.is_taken:
            name = self._spelled(f"{wanted.text[1:]}_{self._next_suffix}")
            self._next_suffix += 1
        name.is_taken, name.taken_before, self._last_taken = True, self._last_taken, name
        return name.text
