"""Where the contents of tensors come from and go to, whatever is decided about buffers."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Callable, Iterator, Sequence, TypeAlias
from pyopt.interfaces.bufferizable import Opaque, bufferizable, declares_tensor
from pyopt.interfaces.functions import Function
from pyopt.ir import CAST, SYMBOL, BaseTensorType, Operation, SymbolTables, Use, Value
from pyopt.ir.tensors import has_tensors, is_tensor

if TYPE_CHECKING:
    from pyopt.analysis.in_place.hazards import Hazard
    from pyopt.interfaces.bufferizable import Bufferizable
    from pyopt.interfaces.bufferizing import Policy, Summary

Model: TypeAlias = "Bufferizable[Any]"
_Traces: TypeAlias = "dict[Value, list[Value]]"


def owner_of(value: Value) -> Operation:
    """The op that produces `value`, or that holds the block whose argument it is."""
    return value.region.op if value.producer is None else value.producer


def is_on_tensors(op: Operation) -> bool:
    if has_tensors(op):
        return True
    if not op.definition.traits & SYMBOL:
        return False
    return has_tensor_signature(op) if isinstance(op, Function) else declares_tensor(op)


def has_tensor_signature(function: Function) -> bool:
    types = (*function.argument_types, *function.result_types)
    return any(isinstance(type, BaseTensorType) for type in types)


def check_regions(model: Model) -> None:
    if not model.allows_branches and any(r.first is not r.last for r in model.op.regions):
        raise model.op.error(
            "op or BufferizableOpInterface implementation does not support unstructured control "
            "flow, but at least one region has multiple blocks"
        )


class Flow:
    """The models of ops, and the `Facts` that follow from them alone. It copies at each write."""

    def __init__(self, options: Policy) -> None:
        self.options = options
        self.is_analyzed = False
        self.symbols = SymbolTables()
        self.summaries: dict[Function, Summary] = {}
        self.allows_new_buffers_from_loops = options.allow_return_allocs_from_loops
        self.hazards: dict[Use, Hazard] = {}  # why operands are not in place
        self._allowed: dict[str, bool] = {}
        self._models: dict[Operation, Model] = {}
        self._is_read: dict[Value, bool] = {}
        self._defines: dict[Value, bool] = {}
        self._last_writes: _Traces = {}
        self._wholes: _Traces = {}

    def allows(self, op: Operation) -> bool:
        """Whether `op` is to be bufferized."""
        dialect = op.definition.dialect_name
        is_allowed = self._allowed.get(dialect)
        if is_allowed is None:
            is_allowed = self._allowed[dialect] = self.options.allows(dialect)
        return is_allowed

    def model(self, op: Operation) -> Model:
        model = self._models.get(op)
        if model is None:
            kind = bufferizable.get(op) if self.allows(op) else None
            model = self._models[op] = (kind or Opaque)(op, self)
        return model

    def forget_models(self) -> None:
        """Frees them, which the collector may not be there to do."""
        self._models.clear()

    def sources(self, value: Value) -> Sequence[Use]:
        """The operands whose buffers `value` may share, as far as that can be followed."""
        model = self.model(owner_of(value))
        return () if isinstance(model, Opaque) else model.sources(value)

    # Decisions

    def is_in_place(self, use: Use) -> bool:
        model = self.model(use.op)
        return not model.writes(use) or model.must_be_in_place(use)

    def copied_uses(self, op: Operation) -> list[Use]:
        return [use for use in op.uses if is_tensor(use.value) and not self.is_in_place(use)]

    def needs_contents(self, use: Use) -> bool:
        """Whether a new buffer for an operand must be filled from the old one."""
        model = self.model(use.op)
        if model.reads(use):
            return True
        return not model.writes(use) and any(map(self.is_read, model.aliases(use)))

    def is_written(self, value: Value) -> bool:
        raise NotImplementedError

    def may_be_constant(self, value: Value) -> bool:
        raise NotImplementedError

    def sharing(self, value: Value) -> Sequence[Value]:
        raise NotImplementedError

    def are_equivalent(self, left: Value, right: Value) -> bool:
        raise NotImplementedError

    # Forwards

    def is_read(self, value: Value) -> bool:
        views, seen = [value], {value}
        for view in views:
            known = self._is_read.get(view)
            if known or (known is None and self._is_read_directly(view, views, seen)):
                self._is_read[value] = True
                return True
        self._is_read.update(dict.fromkeys(views, False))
        return False

    def _is_read_directly(self, value: Value, views: list[Value], seen: set[Value]) -> bool:
        """Whether an op reads `value` itself. If none does, its views are added to `views`."""
        for use in value.uses:
            model = self.model(use.op)
            if model.reads(use):
                return True
            if not model.writes(use):
                views += [view for view in model.aliases(use) if view not in seen]
                seen.update(model.aliases(use))
        return False

    # Backwards

    def defines(self, value: Value) -> bool:
        """Whether `value` has contents of its own, rather than those of a source or none."""
        known = self._defines.get(value)
        if known is None:
            known = self._defines[value] = self._is_definition(value)
        return known

    def _is_definition(self, value: Value) -> bool:
        op = value.producer
        if op is None:
            return True
        sources = self.sources(value)
        if not sources:
            return not self.model(op).is_blank(value)
        if any(self.model(use.op).writes(use) for use in sources):
            return True
        return bool(op.regions) and any(
            op.encloses(owner_of(definition))
            for use in sources
            for definition in self.definitions(use.value)
        )

    def last_writes(self, value: Value) -> list[Value]:
        """The definitions, and the blank tensors, whose contents `value` may have."""
        known = self._last_writes.get(value)
        return self._trace(value, self.defines, self._last_writes) if known is None else known

    def definitions(self, value: Value) -> list[Value]:
        return [origin for origin in self.last_writes(value) if self.defines(origin)]

    def wholes(self, value: Value) -> list[Value]:
        """The earliest values whose entire buffer `value` may have."""
        return self._trace(value, self._starts_buffer, self._wholes)

    def _starts_buffer(self, value: Value) -> bool:
        return value.producer is None or not self.model(value.producer).is_whole(value)

    def _trace(self, start: Value, is_end: Callable[[Value], bool], known: _Traces) -> list[Value]:
        """The nearest values, going back along sources, that are ends or have no sources."""
        pending: list[tuple[Value, Sequence[Use]]] = [(start, ())]
        while pending:
            value, sources = pending.pop()
            if sources:
                ends = [end for use in sources for end in known[use.value]]
                known[value] = list(dict.fromkeys(ends))
            elif value not in known:
                known[value] = [value]
                sources = () if is_end(value) else self.sources(value)
                if sources:
                    pending += [(value, sources), *[(use.value, ()) for use in sources]]
        return known[start]

    def same_layout_uses(self, start: Use, is_end: Callable[[Value], bool]) -> Iterator[Use]:
        """`start`, and the earlier uses whose buffer it may have with each element in its place."""
        pending, seen = [start], set()
        while pending:
            use = pending.pop()
            yield use
            value = use.value
            if value in seen or is_end(value) or not self.model(owner_of(value)).is_whole(value):
                continue
            seen.add(value)
            is_cast = value.producer is not None and bool(value.producer.definition.traits & CAST)
            pending += [s for s in self.sources(value) if is_cast or s.value.type is value.type]
