"""The verifier: each op's own checks, then the structure of its regions, then dominance."""

from __future__ import annotations

from _contextvars import ContextVar

from pyopt import hooks
from pyopt.hints import Final, final
from pyopt.ir.block import Block, Region
from pyopt.ir.changes import mark_changed
from pyopt.ir.context import current_context
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.dialect import BEYOND_MLIR, find_dialect, find_op, suggest_op
from pyopt.ir.dominance import Dominance
from pyopt.ir.invariants import check_invariants, check_placement, check_region_invariants
from pyopt.ir.operation import Operation, check_alive
from pyopt.ir.purity import CACHES
from pyopt.ir.signature import Signature, outline_of, signature_of
from pyopt.ir.symbols import SymbolTables, lookup_count, symbol_name
from pyopt.ir.traits import (
    GRAPH_REGIONS,
    INFERRED_TYPES,
    ISOLATED,
    NO_TERMINATOR,
    SYMBOL_TABLE,
    TERMINATOR,
)
from pyopt.ir.value import Use

_PROVEN: Final[ContextVar[set[object] | None]] = ContextVar("proven", default=None)


def verify(op: Operation, only_changes: bool = False) -> None:
    """Raises a CompileError unless `op` and everything in it are valid.

    `only_changes` promises that the attributes of `op`, and the ops around it, are as they were at
    the last verification. Functions that have not changed since are then passed over.
    """
    check_alive(op)
    trusted = op if only_changes and CACHES else None
    if trusted is not None and op.is_verified:
        return
    token = _PROVEN.set(set())
    try:
        _Verifier(trusted).verify_isolated(op)
    finally:
        _PROVEN.reset(token)


def proven_facts() -> set[object]:
    """Where the checks of ops may note what they have proved about the IR around them.

    The notes last while `verify` runs, since the IR cannot change then. Elsewhere the set is new.
    """
    facts = _PROVEN.get()
    return set() if facts is None else facts


def _is_isolated(op: Operation) -> bool:
    return bool(op.definition.traits & ISOLATED) and len(op.regions) > 0


@final
class _Verifier:
    def __init__(self, trusted: Operation | None) -> None:
        self.trusted = trusted  # the op whose unchanged children are still valid
        self.symbol_users: list[Operation] = []  # those of the symbol tables being verified
        self.symbols = SymbolTables()
        self.plugin_ops = 0  # so far. Their hooks may look anywhere
        self.dominance = Dominance()
        self.path: dict[Region | None, Operation] = {}  # in each region, the op being looked into

    def verify_isolated(self, op: Operation) -> None:
        """Notes the symbol users in `op`: of all its checks, only theirs depend on its siblings."""
        earlier_users, reach = len(self.symbol_users), lookup_count() + self.plugin_ops
        self.verify_op(op)
        mark_changed(op)
        self.path = {}
        self.verify_uses_in(op, op)
        if op.regions and reach == lookup_count() + self.plugin_ops:
            op.regions[0].symbol_users = tuple(self.symbol_users[earlier_users:])
            op.is_verified = True

    def verify_op(self, op: Operation) -> None:
        definition, signature = op.definition, signature_of(op)
        is_familiar = signature.is_verified
        if signature.has_dialect_attributes:
            _verify_dialect_attributes(op)
        if definition.is_from_plugin:
            self.plugin_ops += 1
        if definition.registered:
            if is_familiar:
                check_placement(op)
            else:
                check_invariants(op)
            for verifier in (
                definition.contextual_verifiers if is_familiar else definition.verifiers
            ):
                verifier(op)
        if definition.verify_symbol_uses is not None and not definition.traits & SYMBOL_TABLE:
            self.symbol_users.append(op)
        if op.regions:
            earlier_users = len(self.symbol_users)
            self.verify_regions(op)
            if definition.traits & SYMBOL_TABLE:
                self.verify_symbol_table(op, earlier_users)
        if op.regions or not is_familiar or definition.traits & INFERRED_TYPES:
            check_region_invariants(op)
        if definition.region_verifiers:
            _call_region_verifiers(op, signature)
        if not definition.registered:
            _verify_unregistered(op)
        signature.is_verified = op.is_verified = True

    def verify_regions(self, op: Operation) -> None:
        for index, region in enumerate(op.regions):
            entry = region.first
            if entry is None:
                continue
            if op.definition.traits & GRAPH_REGIONS and entry.next is not None:
                raise op.error(f"expects graph region #{index} to have 0 or 1 blocks")
            if entry.branches:
                raise CompileError(op.location, "entry block of region may not have predecessors")
        isolated: list[Operation] = []
        for region in op.regions:
            block = region.first
            while block is not None:
                self.verify_block(op, block, isolated)
                block = block.next

        # Isolated ops are independent, so an error in one does not hide those in the others.
        failure: CompileError | None = None
        for nested in isolated:
            if nested.is_verified and op is self.trusted:
                self.symbol_users += nested.regions[0].symbol_users
                continue
            try:
                self.verify_isolated(nested)
            except CompileError as error:
                failure = error if failure is None else failure.followed_by(error)
        if failure is not None:
            raise failure

    def verify_block(self, owner: Operation, block: Block, isolated: list[Operation]) -> None:
        definition = owner.definition
        needs_terminator = block.region.first is not block.region.last or (
            definition.registered and not definition.traits & NO_TERMINATOR
        )
        last = block.last
        if last is None:
            if needs_terminator:
                raise CompileError(owner.location, "empty block: expect at least a terminator")
            return
        op = block.first
        while op is not None:
            if op.successors and op is not last:
                raise op.plain_error(
                    "operation with block successors must terminate its parent block"
                )
            op = op.next
        op = block.first
        while op is not None:
            if _is_isolated(op):
                isolated.append(op)
            else:
                self.verify_op(op)
            op = op.next
        for successor in last.successors:
            if successor.parent is not block.parent:
                raise last.error("branching to block of a different region")
        if (
            needs_terminator
            and last.definition.registered
            and not last.definition.traits & TERMINATOR
        ):
            text = hooks.printing().diagnostic_text(last)
            raise last.plain_error(f"block with no terminator, has {text}")

    def verify_symbol_table(self, op: Operation, earlier_users: int) -> None:
        if len(op.regions) != 1 or not op.regions[0].has_one_block:
            part = "region" if len(op.regions) != 1 else "block"
            raise op.error(f"Operations with a 'SymbolTable' must have exactly one {part}")
        symbols, members = self.symbols.table(op).symbols, op.regions[0].entry.ops
        if len(symbols) < len(members):
            _refuse_redefinitions(members, symbols)
        users = self.symbol_users[earlier_users:]
        del self.symbol_users[earlier_users:]
        for user in users:
            hook = user.definition.verify_symbol_uses
            if hook is not None:
                hook(user, self.symbols)

    def verify_uses_in(self, op: Operation, scope: Operation) -> None:
        """Checks dominance and isolation in the regions of `op`, which is or is inside `scope`."""
        for region in op.regions:
            block = region.first
            while block is not None:
                nested = block.first
                while nested is not None:
                    for use in nested.uses:
                        self.verify_use(use, block, scope)
                    if nested.regions and not _is_isolated(nested):
                        self.path[region] = nested
                        self.verify_uses_in(nested, scope)
                        del self.path[region]
                    nested = nested.next
                block = block.next

    def verify_use(self, use: Use, block: Block, scope: Operation) -> None:
        op, value = use.op, use.value
        producer = value.producer
        home = value.owner if producer is None else producer.parent
        if home is block and (producer is None or block.is_ordered(producer, op)):
            return
        if home is None or home.parent is None:
            raise op.error(f"operand #{use.index} is a value that is no longer in the program")
        ancestor = op if home.parent is block.parent else self.path.get(home.parent)
        if ancestor is None and scope.definition.traits & ISOLATED and not _is_inside(home, scope):
            raise op.error("using value defined outside the region").note(
                "required by region isolation constraints", scope.location
            )
        is_available = self.dominance.is_available(value, op if ancestor is None else ancestor)
        if not is_available and self.dominance.is_reachable(block):
            raise _not_dominated(use, home)


def _call_region_verifiers(op: Operation, signature: Signature) -> None:
    every, contextual = op.definition.region_verifiers, op.definition.contextual_region_verifiers
    outline = outline_of(op) if len(contextual) < len(every) else None
    is_familiar = outline is not None and outline == signature.valid_outline
    for verifier in contextual if is_familiar else every:
        verifier(op)
    signature.valid_outline = outline


def _refuse_redefinitions(members: list[Operation], symbols: dict[str, Operation]) -> None:
    for op in members:
        name = symbol_name(op)
        if name is not None and symbols[name] is not op:
            raise op.plain_error(f"redefinition of symbol named '{name}'").note(
                "see existing symbol definition here", symbols[name].location
            )


def _is_inside(block: Block, scope: Operation) -> bool:
    op = block.parent_op
    while op is not None and op is not scope:
        op = None if op.parent is None else op.parent.parent_op
    return op is scope


def _verify_unregistered(op: Operation) -> None:
    dialect = find_dialect(op.definition.dialect_name)
    if op.dialect_name in BEYOND_MLIR and (
        current_context().allow_unregistered or find_op(op.name)
    ):
        return
    if dialect is not None and not dialect.allows_unknown_ops:
        raise op.plain_error(
            f"unregistered operation '{op.name}' found in dialect ('{dialect.name}') that does not "
            "allow unknown operations"
        ).advise(suggest_op(op.name))


def _verify_dialect_attributes(op: Operation) -> None:
    for name in op.attr_table:
        if "." in name:
            dialect = find_dialect(name.partition(".")[0])
            if dialect is not None and dialect.verify_op_attribute is not None:
                dialect.verify_op_attribute(op, name, op.attr_table[name])


def _not_dominated(use: Use, home: Block) -> CompileError:
    op, value = use.op, use.value
    here, there = op.block.region, home.region
    if here is there:
        where = "in the same region"
    elif there.encloses(here):
        where = "in a parent region"
    elif here.encloses(there):
        where = "in a child region"
    else:
        where = "neither in a parent nor in a child region"
    error = op.plain_error(f"operand #{use.index} does not dominate this use")
    if value.producer is not None:
        where = "in the same block" if home is op.parent else where
        return error.note(f"operand defined here (op {where})", value.location)
    number = there.blocks.index(home)
    return error.note(
        f"operand defined as a block argument (block #{number} {where})", there.op.location
    )
