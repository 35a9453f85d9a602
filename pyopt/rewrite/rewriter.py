"""Changes the IR and tells a driver about each change."""

from __future__ import annotations

from pyopt.hints import Callable, Final, Iterable, Sequence, mypyc_attr
from pyopt.ir.block import Block
from pyopt.ir.operation import Operation, destroy_block, erase
from pyopt.ir.value import Use, Value
from pyopt.rewrite.builder import Builder
from pyopt.rewrite.patterns import Pattern, blame

replacement_watchers: Final[list[Callable[[Operation, Sequence[Value]], None]]] = []
"""While a transform script runs, the last of these is told of each op that is being replaced."""


def announce_replacement(op: Operation, values: Sequence[Value]) -> None:
    if replacement_watchers:
        replacement_watchers[-1](op, values)


@mypyc_attr(allow_interpreted_subclasses=True)
class Rewriter(Builder):
    """A builder that also replaces, erases and moves. On its own it changes the IR at once."""

    def replace(self, op: Operation, new: Value | Operation | Sequence[Value]) -> None:
        """Replaces the results of `op` and erases it. A detached `new` op is inserted first."""
        values = self.values_of(new)
        if len(values) != len(op.results):
            raise ValueError(f"'{op.name}' has {len(op.results)} results, not {len(values)}")
        self.replace_results(op, values)

    def replace_for(self, pattern: Pattern, op: Operation, returned: object) -> None:
        """As `replace`, with what `pattern` returned, which gets the blame if that is unfit."""
        try:
            self.replace(op, _checked(returned))
        except Exception as error:
            blame(error, op, pattern)
            raise

    def values_of(self, new: Value | Operation | Sequence[Value]) -> list[Value]:
        if isinstance(new, Value):
            return [new]
        if isinstance(new, Operation):
            if new.parent is None:
                self.insert(new)
            return list(new.results)
        return list(new)

    def replace_results(self, op: Operation, values: list[Value]) -> None:
        announce_replacement(op, values)
        for result in op.results:
            self.replace_uses(result, values[result.index])
        self.erase(op)

    def replace_uses(
        self, old: Value, new: Value, where: Callable[[Use], bool] | None = None
    ) -> None:
        """Makes every use of `old`, or those that `where` accepts, a use of `new`."""
        if old.name and where is None:
            new.name = new.name or old.name
        use = old.first_use if old is not new else None
        while use is not None:
            following = use.next
            if where is None or where(use):
                use.set(new)
                self.modified(use.op)
            use = following

    def erase(self, op: Operation) -> None:
        """Deletes an op whose results are unused."""
        if self.anchor is op:
            self.block, self.anchor = op.parent, op.next
        for region in op.regions:
            self._announce_erasure(region.walk())
        self.on_erased(op)
        erase(op)

    def erase_block(self, block: Block) -> None:
        """Deletes a block and its ops, whose values nothing that stays may use."""
        self._announce_erasure(block.walk())
        destroy_block(block)

    def _announce_erasure(self, ops: list[Operation]) -> None:
        for op in reversed(ops):
            self.on_erased(op)
            for use in op.uses:
                use.unlink()

    def modified(self, op: Operation) -> None:
        """Says that the operands or attributes of `op` were changed in place."""

    def move_before(self, op: Operation, other: Operation) -> None:
        self.move(op, other.block, other)

    def move_after(self, op: Operation, other: Operation) -> None:
        self.move(op, other.block, other.next)

    def move(self, op: Operation, block: Block, before: Operation | None = None) -> None:
        """Moves `op` before an op of `block`, or to its end."""
        block.insert(op, before)
        self.on_moved(op)

    def inline_block(
        self, source: Block, target: Block | Operation, arguments: Iterable[Value] = ()
    ) -> None:
        """Moves the ops of `source` before an op or to the end of a block, and deletes `source`."""
        for argument, value in zip(source.arguments, arguments):
            self.replace_uses(argument, value)
        before = target if isinstance(target, Operation) else None
        block = target.block if isinstance(target, Operation) else target
        if self.block is source and self.anchor is None:
            self.block, self.anchor = block, before
        while source.first is not None:
            self.move(source.first, block, before)
        if source.parent is not None:
            source.parent.remove(source)

    def inline_body(
        self, source: Block, before: Operation, arguments: Iterable[Value] = ()
    ) -> list[Value]:
        """As `inline_block`, but drops the terminator and returns what it yielded."""
        terminator = source.terminator
        self.inline_block(source, before, arguments)
        yielded = terminator.operands
        self.erase(terminator)
        return yielded

    def split_block(self, block: Block, before: Operation | None) -> Block:
        """Moves `before` and the ops after it into a new block that follows `block`."""
        tail = Block()
        block.region.insert(tail, block.next)
        while before is not None and before.parent is block:
            self.move(block.terminator, tail, tail.first)
        return tail

    def split_off_start(self, op: Operation) -> Block:
        """Moves the ops before `op` into a new block, which takes over the arguments and edges.

        Splitting a block at many ops from first to last takes linear time only in this way.
        """
        block, start = op.block, Block()
        block.region.insert(start, block)
        start.name, block.name = block.name, ""
        start.set_arguments(block.arguments)
        block.set_arguments([])
        start.branches, block.branches = block.branches, []
        for branch in start.branches:
            branch.successors = tuple([start if to is block else to for to in branch.successors])
        while block.first is not None and block.first is not op:
            self.move(block.first, start)
        return start

    def on_moved(self, op: Operation) -> None:
        self.on_inserted(op)

    def on_erased(self, op: Operation) -> None:
        """Tells a driver that `op` is about to go."""


def _checked(returned: object) -> Operation | list[Value]:
    if isinstance(returned, Operation):
        for use in returned.uses:
            _check_inserted(use.value)
        return returned
    values: list[Value] = []
    for item in returned if isinstance(returned, (list, tuple)) else [returned]:
        if not isinstance(item, Value):
            raise TypeError(f"expected values, an op or None, not {item!r}")
        _check_inserted(item)
        values.append(item)
    return values


def _check_inserted(value: Value) -> None:
    producer = value.producer
    if producer is not None and producer.parent is None and not producer.is_erased:
        raise ValueError(f"'{producer.name}' was never inserted; give it to the rewriter's emit()")
