"""Dialect conversion: replaces illegal ops, and their types, with legal ones.

Replacements are recorded and carried out at the end of each function, so a pattern sees the old
op with its old operands, and asks the converter for their new values. Casts appear where converted
code meets code that is not, in the places where MLIR puts them. There is no rollback: a pattern
that gives up may have created ops, which are removed, but must not have changed existing ones.
"""

from __future__ import annotations

from pyopt.hints import Callable, Final, Iterable, Sequence, final
from pyopt.ir.block import Block, Region
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.dominance import depth_first_blocks
from pyopt.ir.locations import Location
from pyopt.ir.operation import Operation, destroy, destroy_block
from pyopt.ir.signature import Signature, instantiate, signature_of
from pyopt.ir.traits import SYMBOL
from pyopt.ir.types import NONE, Type
from pyopt.ir.value import Use, Value
from pyopt.rewrite.casts import cast_after_definition, reconcile_casts
from pyopt.rewrite.folding import fold_fully, materialize, may_fold, new_constants
from pyopt.rewrite.legality import Target
from pyopt.rewrite.patterns import Pattern, PatternSet, blame
from pyopt.rewrite.regions import independent_parts
from pyopt.rewrite.rewriter import Rewriter, announce_replacement
from pyopt.rewrite.type_converter import TypeConverter, convert_type

_MAX_DEPTH: Final = 100  # of illegal ops that patterns made for illegal ops


def convert(
    root: Operation,
    patterns: PatternSet,
    target: Target,
    types: TypeConverter | None = None,
    *,
    full: bool = False,
    options: object = None,
) -> None:
    """Converts `root` and all in it. Unless `full`, ops that are not declared illegal may stay.

    An op is folded, if it can be, before patterns are tried. They see `options` on the converter.
    """
    converter = Converter(patterns, target, types, options, full)
    is_container = not target.covers_regions(root) and converter.is_left_alone(root)
    try:
        # A function at a time stays in the processor's cache, and its old ops make room.
        for part in independent_parts(root) if is_container else [root]:
            ops: list[Operation] = []
            _collect(part, target, ops)
            for op in ops:
                if not converter.legalize(op) and converter.must_go(op):
                    raise converter.failure(op)
            converter.commit()
    finally:
        converter.finish()


def _collect(op: Operation, target: Target, ops: list[Operation]) -> None:
    """Lists reachable ops that may be illegal, so that definitions come before their uses."""
    if not target.permits(op):
        ops.append(op)
    if not op.regions or target.covers_regions(op):
        return
    for region in op.regions:
        for block in depth_first_blocks(region):
            nested = block.first
            while nested is not None:
                _collect(nested, target, ops)
                nested = nested.next


class _UnconvertibleError(Exception):
    """Makes the running pattern give up."""


@final
class _Counterpart:
    """What `pattern` turns every op with some signature into."""

    def __init__(self, pattern: Pattern | None, signature: Signature) -> None:
        self.pattern = pattern
        self.signature = signature


@final
class Converter(Rewriter):
    """The rewriter that conversion patterns get. `new[value]` is the converted form of a value."""

    def __init__(
        self,
        patterns: PatternSet,
        target: Target,
        types: TypeConverter | None,
        options: object,
        is_full: bool = False,
    ) -> None:
        super().__init__()
        self.patterns = patterns
        self.target = target
        self.type_converter = types
        self.options = options
        self.is_full = is_full
        self._replacements: dict[Value, Value] = {}
        self._bundles: dict[Value, list[Value]] = {}  # stand-ins for several values at once
        self._latest_cast: dict[Value, Value] = {}
        self._packed: list[Value] = []  # the bundles that the running pattern was the first to cast
        self._casts: dict[Operation, Type | None] = {}  # with the old type, if towards a new one
        self._doomed: list[Operation] = []
        self._doomed_symbols: list[Operation] = []  # later functions may still look them up
        self._doomed_blocks: list[Block] = []
        self._created: list[Operation] = []
        self._modified: list[Operation] = []
        self._active: list[Operation] = []
        self._leftovers: dict[Operation, Operation] = {}  # an illegal op made in the place of each
        self._counterparts: dict[Signature, _Counterpart] = {}
        self._pattern: Pattern | None = None  # the one that is running

    # What patterns use

    def __getitem__(self, value: Value) -> Value:
        if self.type_converter is None:
            return self._latest(value)
        return self.as_type(value, self.type(value.type))

    def all(self, values: Iterable[Value]) -> list[Value]:
        return [self[value] for value in values]

    def type(self, type: Type) -> Type:
        """The converted type. If there is none, the pattern gives up."""
        converted = type if self.type_converter is None else convert_type(self.type_converter, type)
        if converted is None:
            raise _UnconvertibleError
        return converted

    def require(self, condition: object) -> None:
        """Makes the pattern give up unless `condition` holds."""
        if not condition:
            raise _UnconvertibleError

    def types(self, types: Iterable[Type]) -> list[Type]:
        return [self.type(type) for type in types]

    def part_types(self, type: Type) -> list[Type]:
        """The types that `type` is split into, or else its one converted type."""
        return self._split(type) or [self.type(type)]

    def parts(self, value: Value) -> list[Value]:
        """The values that `value` is split into, or else its one converted form."""
        types = self._split(value.type)
        if types is None:
            return [self[value]]
        latest = self._latest(value)
        if latest in self._bundles:
            return self._bundles[latest].copy()
        return list(self._insert_cast([latest], types, value.type, self.location).results)

    def bundle(self, values: Sequence[Value]) -> Value:
        """A stand-in for several values, to replace one whose type is split."""
        if len(values) == 1:
            return values[0]
        bundle = Value(NONE)
        self._bundles[bundle] = list(values)
        return bundle

    def as_type(self, value: Value, type: Type) -> Value:
        """What `value` has become, cast to `type` if it does not have that."""
        found = self._latest_of_type(value, type)
        return found or self._cast(self._latest(value), type, value.type, self.location)

    def always(self, op: Operation, counterpart: Operation) -> Operation:
        """Returns `counterpart`, having noted that all ops with the signature of `op` become one.

        It takes the converted operands of `op` in order. The pattern is not called for the others.
        """
        if self.type_converter is not None:  # or the operands could be of any type
            known = _Counterpart(self._pattern, signature_of(counterpart))
            self._counterparts[signature_of(op)] = known
        return counterpart

    def convert_block(self, block: Block, types: Sequence[Sequence[Type]] | None = None) -> None:
        """Gives `block` new arguments: of the converted types, or of `types`, a list for each."""
        groups = types if types is not None else [self.part_types(a.type) for a in block.arguments]
        if [list(group) for group in groups] == [[argument.type] for argument in block.arguments]:
            return
        old_arguments = block.arguments
        block.set_arguments([])
        for old, group in zip(old_arguments, groups, strict=True):
            values = [block.add_argument(type, old.location) for type in group]
            if values:
                self._record(old, self.bundle(values))

    def convert_region(self, region: Region, entry: Sequence[Sequence[Type]] | None = None) -> None:
        """Converts the arguments of every block; those of the first to `entry`, if given."""
        for block in region.blocks:
            self.convert_block(block, entry if block.previous is None else None)

    # Changes, recorded for the end

    def replace_results(self, op: Operation, values: list[Value]) -> None:
        announce_replacement(op, values)
        for result in op.results:
            self._record(result, values[result.index])
        self.erase(op)

    def replace_uses(
        self, old: Value, new: Value, where: Callable[[Use], bool] | None = None
    ) -> None:
        if where is None:
            self._record(old, new)
        else:
            old.replace_uses(new, where)

    def erase(self, op: Operation) -> None:
        self._doom(op)
        for region in op.regions:
            for nested in region.walk():
                self._doom(nested)

    def _doom(self, op: Operation) -> None:
        if not op.is_doomed:
            op.is_doomed = True
            self._doomed.append(op)

    def erase_block(self, block: Block) -> None:
        for op in block.ops:
            self.erase(op)
        self._doomed_blocks.append(block)

    def modified(self, op: Operation) -> None:
        self._modified.append(op)

    def on_inserted(self, op: Operation) -> None:
        self._created.append(op)
        signature_of(op)  # frees its own table of attributes now, not after the pass

    def on_moved(self, op: Operation) -> None:
        pass

    def _record(self, old: Value, new: Value) -> None:
        if old is not new:
            self._replacements[old] = new
            if old.name:
                self._pass_name(old.name, new)

    def _pass_name(self, name: str, new: Value) -> None:
        new.name = new.name or name
        for index, part in enumerate(self._bundles.get(new, ())):
            part.name = part.name or f"{name}.{index}"

    def _split(self, type: Type) -> list[Type] | None:
        converter = self.type_converter
        if converter is None or convert_type(converter, type) is not None:
            return None
        return converter.splits.get(type)

    def _latest(self, value: Value) -> Value:
        replacement = self._replacements.get(value)
        while replacement is not None:
            value, replacement = replacement, self._replacements.get(replacement)
        return value

    def _latest_of_type(self, value: Value, type: Type) -> Value | None:
        found: Value | None = None
        current: Value | None = value
        while current is not None:
            if current.type is type:
                found = current
            value, current = current, self._replacements.get(current)
        if found is value:
            return found
        cast = self._latest_cast.get(value)
        return cast if cast is not None and cast.type is type else found

    def _cast(self, value: Value, type: Type, original: Type | None, location: Location) -> Value:
        cast = self._insert_cast(self._bundles.get(value) or [value], [type], original, location)
        if value in self._bundles and value not in self._latest_cast:
            self._packed.append(value)
        self._latest_cast[value] = cast.results[0]
        return cast.results[0]

    def _insert_cast(
        self, inputs: list[Value], types: list[Type], original: Type | None, location: Location
    ) -> Operation:
        cast = cast_after_definition(inputs, types)
        cast.location = location
        self._casts[cast] = original
        return cast

    # The driver

    def legalize(self, op: Operation) -> bool:
        if op.is_doomed or op.is_erased or self.target.is_legal(op):
            return True
        is_foldable = may_fold(op)
        if not is_foldable and not self.patterns.for_definition(op.definition):
            return False
        if op in self._active:  # changed in place, and still not legal
            return False
        if len(self._active) == _MAX_DEPTH:
            raise self.failure(self._active[0]).note(f"its patterns keep creating '{op.name}'")
        self._active.append(op)
        try:
            return (is_foldable and self._try_fold(op)) or self._try_patterns(op)
        except Exception as error:
            blame(error, op)
            raise
        finally:
            self._active.pop()

    def is_left_alone(self, op: Operation) -> bool:
        """Whether `op` stays as it is, whatever becomes of the ops in it."""
        if self.target.permits(op):
            return True
        has_rules = may_fold(op) or self.patterns.for_definition(op.definition)
        return not has_rules and not self.must_go(op)

    def must_go(self, op: Operation) -> bool:
        """Whether the conversion fails if `op`, which is not legal, stays."""
        return self.is_full or self.target.is_legal(op) is False

    def failure(self, op: Operation) -> CompileError:
        marked = "" if self.is_full else " that was explicitly marked illegal"
        error = op.plain_error(f"failed to legalize operation '{op.name}'{marked}")
        leftover = op
        while leftover in self._leftovers:
            leftover = self._leftovers.pop(leftover)
        if leftover is not op and self.is_full:
            error.note(f"it was lowered to '{leftover.name}', which is not legal")
        return error

    def _try_fold(self, op: Operation) -> bool:
        operands = [use.value for use in op.uses]
        folded = fold_fully(op)
        if not folded:
            return folded is not None and bool(self.target.is_legal(op))
        values = materialize(op, folded)
        if values is None:
            return False
        constants = new_constants(values)
        for constant in constants:
            op.block.insert(constant, op)
        if not all(self.legalize(constant) for constant in constants):
            for constant in constants:
                self.erase(constant)
            if op.operands != operands:  # changed on the way to the constant
                op.set_operands(operands)
            return False
        self.replace_results(op, values)
        return True

    def _try_patterns(self, op: Operation) -> bool:
        for pattern in self.patterns.for_definition(op.definition):
            self.start_at(op)
            created: list[Operation] = []
            modified: list[Operation] = []
            self._created, self._modified = created, modified
            self._packed.clear()
            try:
                replacement = self._apply(pattern, op)
            except _UnconvertibleError:
                replacement = None
            if replacement is None:
                for new in reversed(created):
                    destroy(new)
                for bundle in self._packed:  # as in MLIR, whose next cast may then stand elsewhere
                    del self._latest_cast[bundle]
                continue
            if replacement is not op:
                self.replace_for(pattern, op, replacement)
            is_legal = op.is_doomed or bool(self.target.is_legal(op)) or not self.must_go(op)
            for new in modified + created:
                if new is not op and not self.legalize(new) and self.must_go(new):
                    self._leftovers.setdefault(op, new)
                    is_legal = False
            return is_legal
        return False

    def _apply(self, pattern: Pattern, op: Operation) -> object:
        known = self._counterparts.get(signature_of(op)) if self._counterparts else None
        if known is not None and known.pattern is pattern:
            return instantiate(known.signature, [self[use.value] for use in op.uses])
        for use in op.uses:  # in this order, whatever the pattern asks for first
            if self._split(use.value.type) is None:
                self[use.value]
        self._pattern = pattern
        return pattern(op, self)

    def commit(self) -> None:
        """Carries out what has been recorded, but for erasing symbols."""
        if not (self._doomed or self._replacements or self._doomed_blocks or self._casts):
            return
        for old in list(self._replacements):
            self._redirect_users(old)
        for op in reversed(self._doomed):
            if not op.is_erased:
                self._refuse_remaining_users(op)
        for op in self._doomed:
            if op.definition.traits & SYMBOL and not op.uses and not op.results:
                self._doomed_symbols.append(op)
                op.known_signature = None
            elif not op.is_erased:
                destroy(op)
        for block in self._doomed_blocks:
            destroy_block(block)
        for cast in reconcile_casts([cast for cast in self._casts if not cast.is_erased]):
            if not self._realize(cast) and self.is_full and not self.target.is_legal(cast):
                raise _unresolved(cast)
        self._doomed, self._doomed_blocks = [], []
        self._replacements, self._bundles, self._latest_cast, self._casts = {}, {}, {}, {}

    def finish(self) -> None:
        """Erases those symbols. After a failure, spares the ops whose erasure was not committed."""
        for op in self._doomed:
            op.is_doomed = False
        for op in self._doomed_symbols:
            if not op.is_erased:
                destroy(op)

    def _redirect_users(self, old: Value) -> None:
        use = old.first_use
        while use is not None and use.op.is_doomed:
            use = use.next
        if use is None:
            return
        new = self._latest_of_type(old, old.type)
        if new is None or new in self._replacements:
            latest = self._latest(old)
            new = self._cast(self._latest_cast.get(latest, latest), old.type, None, old.location)
        # An argument's replacement may be computed from the argument, whose uses up to there stay.
        last = new.producer if old.producer is None else None
        for use in old.uses:
            user = use.op
            stays = last is not None and user.parent is last.parent and not last.is_before(user)
            if not stays and not user.is_doomed:
                use.set(new)

    def _refuse_remaining_users(self, op: Operation) -> None:
        for result in op.results:
            use = result.first_use
            while use is not None:
                if not use.op.is_doomed and use.op not in self._casts:
                    raise CompileError(
                        op.location,
                        f"failed to legalize operation '{op.name}' marked as erased",
                    ).note(f"found live user of result #{result.index}", use.op.location)
                use = use.next

    def _realize(self, cast: Operation) -> bool:
        """Lets the type converter replace a cast that is still needed. Says whether it did."""
        converter, original = self.type_converter, self._casts[cast]
        if converter is None:
            return False
        inputs = cast.operands
        self.start_at(cast)
        if len(cast.results) > 1:
            values = converter.materialize_parts(self, cast.types, inputs[0])
        else:
            if original is None:
                value = converter.materialize_source(self, cast.type, inputs)
            else:
                value = converter.materialize_target(self, cast.type, inputs, original)
            values = None if value is None else [value]
        if values is None:
            return False
        cast.replace_uses(values)
        destroy(cast)
        return True


def _unresolved(cast: Operation) -> CompileError:
    source = ", ".join([f"'{type}'" for type in cast.operand_types])
    target = ", ".join([f"'{type}'" for type in cast.types])
    error = cast.plain_error(
        f"failed to legalize unresolved materialization from ({source}) to ({target}) that "
        "remained live after conversion"
    )
    user = cast.users[0]
    return error.note(f"see existing live user here: '{user.name}'", user.location)
