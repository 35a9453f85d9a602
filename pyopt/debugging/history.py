"""Follows the IR through a pipeline, for the diffs and the report."""

from __future__ import annotations

from pyopt.debugging.lineage import Lineage, Origins
from pyopt.debugging.listing import Listing, list_op
from pyopt.debugging.naming import StableNames
from pyopt.debugging.observer import Observer, Turn
from pyopt.debugging.snapshot import OpState, fingerprint, is_valid
from pyopt.hints import Sequence
from pyopt.ir import Operation
from pyopt.pipeline.dumps import in_local_scope
from pyopt.syntax.attribute_printer import PrintOptions
from pyopt.syntax.names import Names


class Change:
    """What a turn did to its op. `before` covers more, and is good only until the next turn."""

    def __init__(
        self,
        old_ops: list[Operation],
        ops: list[Operation],
        before: Listing,
        after: Listing,
        origins: Origins,
    ) -> None:
        self.old_ops = old_ops
        self.ops = ops
        self.before = before
        self.after = after
        self.origins = origins


class Reader:
    """Is told the history as it happens."""

    def start(self, root: Operation, change: Change) -> None:
        """`change` makes the input out of nothing."""

    def record(self, turn: Turn, change: Change | None) -> None:
        raise NotImplementedError


class History(Observer):
    """Tells `readers` what each pass does to `root`. Unless `verify_each`, it may be invalid."""

    def __init__(
        self, root: Operation, readers: Sequence[Reader], options: PrintOptions, verify_each: bool
    ) -> None:
        super().__init__()
        self._readers = readers
        self._options = in_local_scope(options)  # aliases are renumbered just as values are
        self._verify_each = verify_each
        self._lineage = Lineage()
        self._names = StableNames()
        self._states: dict[Operation, OpState] = {}
        self._listing: Listing = {}
        change = self._compare({}, root.walk(), is_verified=False)
        for reader in readers:
            reader.start(root, change)
        self._remember(change)

    def after_turn(self, turn: Turn) -> None:
        ops = turn.op.walk()
        change = None
        if not all(map(self._is_unchanged, ops)):
            is_whole_pass = not turn.is_partial and turn.transform is None
            is_verified = self._verify_each and is_whole_pass and not turn.has_failed
            change = self._compare(self._old_states(turn.op), ops, is_verified)
        if change or not turn.is_partial:
            for reader in self._readers:
                reader.record(turn, change)
        if change:
            self._remember(change)

    def _is_unchanged(self, op: Operation) -> bool:
        state = self._states.get(op)
        if state is None or state.fingerprint != fingerprint(op):
            return False
        return not self._options.debug_info or state.location is op.location.resolved()

    def _old_states(self, root: Operation) -> dict[Operation, OpState]:
        ops = [root]
        for op in ops:
            ops += self._states[op].children
        return {op: self._states[op] for op in ops}

    def _compare(
        self, old: dict[Operation, OpState], ops: list[Operation], is_verified: bool
    ) -> Change:
        root, options = ops[0], self._options
        if not is_verified and not is_valid(root):  # custom printers rely on valid ops
            options = options.replace(generic=True)
        origins = self._lineage.origins(old, ops)
        names = Names(root, options)
        self._names.apply(names, ops, old, origins)
        return Change(list(old), ops, self._listing, list_op(root, names, options), origins)

    def _remember(self, change: Change) -> None:
        for op in change.old_ops:
            del self._states[op]
            self._listing.pop(op, None)
        self._states.update({op: OpState(op) for op in change.ops})
        self._listing.update(change.after)
        self._lineage.tag(change.ops)
