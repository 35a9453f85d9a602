"""Which memrefs may overlap."""

from __future__ import annotations

from pyopt.analysis.buffer_flow import is_buffer
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.views import View, viewed_buffer
from pyopt.ir import TERMINATOR, Attribute, Operation, SymbolTables, Value
from pyopt.ir.dominance import Dominance
from pyopt.ir.effects import ALLOCATE, own_effects


class Aliases:
    """Answers for the functions of one module.

    As in MLIR, a function's arguments are taken not to overlap each other or a global; but here a
    call in the module can show that they do.
    """

    def __init__(self) -> None:
        self._calls: dict[Operation, list[Call]] | None = None
        self._dominance = Dominance()
        self._known: dict[tuple[Value, Value], bool] = {}
        self._allocations: dict[Value | None, Value | None] = {None: None}

    def allocation_of(self, memref: Value | None) -> Value | None:
        """The allocation that `memref` is or views, if that is known. No two of them overlap."""
        if memref is not None and memref not in self._allocations:
            origin = _origin(memref)
            self._allocations[memref] = origin if is_allocation(origin) else None
        return self._allocations[memref]

    def may_alias(self, first: Value | None, second: Value | None) -> bool:
        """Whether two memrefs may overlap. None stands for what an unknown op can reach."""
        if first is None or second is None:
            known = first or second
            return known is None or not is_private(_origin(known))
        if (first, second) not in self._known:
            self._known[first, second] = self._search(first, second)
        return self._known[first, second]

    def _search(self, first: Value, second: Value) -> bool:
        """Follows arguments to what the callers pass, until two buffers may be one."""
        pairs = [(first, second)]
        seen = set(pairs)
        for left, right in pairs:
            if _are_promised_distinct(viewed_buffer(left), viewed_buffer(right)):
                continue
            left, right = _origin(left), _origin(right)
            if left is right:
                return True
            if not (_is_identified(left) and _is_identified(right)):
                if self._is_out_of_reach(left, right) or self._is_out_of_reach(right, left):
                    continue
                return True
            if _global_name(left) is not None and _global_name(left) is _global_name(right):
                return True
            for pair in self._in_callers(left, right):
                if pair not in seen:
                    seen.add(pair)
                    pairs.append(pair)
        return False

    def _is_out_of_reach(self, buffer: Value, other: Value) -> bool:
        """Whether `buffer` is an allocation that `other`, wherever it comes from, cannot be."""
        if buffer.producer is None or not is_allocation(buffer):
            return False
        # In a loop, `other` could be what an earlier iteration allocated.
        is_once = isinstance(buffer.producer.parent_op, Function)
        is_newer = is_once and self._dominance.is_available(other, buffer.producer)
        return is_newer or is_private(buffer)

    def _in_callers(self, left: Value, right: Value) -> list[tuple[Value, Value]]:
        function = _function_of(left) or _function_of(right)
        if function is None or is_allocation(left) or is_allocation(right):
            return []

        def passed(value: Value, call: Call) -> Value:
            return call.call_arguments[value.index] if _function_of(value) is function else value

        return [(passed(left, call), passed(right, call)) for call in self._calls_of(function)]

    def _calls_of(self, function: Function) -> list[Call]:
        if self._calls is None:
            self._calls = {}
            symbols = SymbolTables()
            for call in (function.parent_op or function).find(Call):
                if len(call.uses) and (callee := call.resolve(symbols)) is not None:
                    self._calls.setdefault(callee, []).append(call)
        return [call for call in self._calls.get(function, ()) if not call.is_erased]


def is_allocation(value: Value) -> bool:
    """Whether `value` is new memory each time that its op runs."""
    effects = None if value.producer is None else own_effects(value.producer)
    return any(effect.kind == ALLOCATE and effect.value is value for effect in effects or ())


def is_private(buffer: Value) -> bool:
    """Whether `buffer` is an allocation that nothing reaches but through it and its views."""
    if not is_allocation(buffer):
        return False
    views = [buffer]
    for view in views:
        for user in view.users:
            if isinstance(user, View) and user.view_source is view:
                views.append(user.results[0])
            elif lets_escape(user, view):
                return False
    return True


def lets_escape(user: Operation, buffer: Value) -> bool:
    if user.name in ("memref.dim", "memref.rank", "affine.prefetch"):
        return False
    if user.has_trait(TERMINATOR) or any(map(is_buffer, user.results)):
        return True
    return not any(effect.value is buffer for effect in own_effects(user) or ())


def _origin(value: Value) -> Value:
    value = viewed_buffer(value)
    while (op := value.producer) is not None and op.name == "memref.distinct_objects":
        value = viewed_buffer(op.uses[value.index].value)
    return value


def _are_promised_distinct(left: Value, right: Value) -> bool:
    op = left.producer
    if op is None or op is not right.producer:
        return False
    return op.name == "memref.distinct_objects" and left is not right


def _function_of(value: Value) -> Function | None:
    """The function whose argument `value` is."""
    block = value.owner if value.producer is None else None
    owner = block.parent_op if block is not None and block.is_entry else None
    return owner if isinstance(owner, Function) else None


def _global_name(value: Value) -> Attribute | None:
    op = value.producer
    return op.attr("name") if op is not None and op.name == "memref.get_global" else None


def _is_identified(buffer: Value) -> bool:
    return is_allocation(buffer) or (_function_of(buffer) or _global_name(buffer)) is not None
