"""Whether two buffers may overlap."""

from __future__ import annotations

from itertools import product

from pyopt.analysis.aliases.escapes import RETURNED, escape_through, is_private
from pyopt.analysis.aliases.flow import aliases_of, function_of, is_allocation, origins_of
from pyopt.analysis.call_graph import escaping_functions
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.views import DistinctViews, GlobalBuffer, viewed_buffer
from pyopt.ir import BaseTensorType, Dominance, Operation, SymbolTables, Value, current_context
from pyopt.ir.effects import own_effects

CHECKED_DISTINCT = "pyopt.distinct"
"""Marks an argument whose callers have tested that no write makes an overlap of it matter."""


def assumed_distinct() -> dict[tuple[Value, Value], None]:
    """The pairs of arguments, or of one and a global, that this context's passes took on trust."""
    pairs = current_context().table("aliases").setdefault("assumed", {})
    assert isinstance(pairs, dict)
    return pairs


class Aliases:
    """Answers for the functions of one module.

    An argument is apart from other arguments and from globals if it is `llvm.noalias`, or if every
    call is in sight and shows that. With `distinct_arguments`, the calls that are out of sight are
    taken to show it too, as in MLIR's loop passes, which `assumed_distinct` records.
    """

    def __init__(self, *, distinct_arguments: bool) -> None:
        self.distinct_arguments = distinct_arguments
        self._calls: dict[object, list[Call]] | None = None
        self._escaping: set[Operation | None] | None = None
        self._dominance = Dominance()
        self._symbols = SymbolTables()
        self._known: dict[tuple[Value, Value], bool] = {}
        self._allocations: dict[Value | None, Value | None] = {None: None}

    def allocation_of(self, buffer: Value | None) -> Value | None:
        """The allocation that `buffer` is a part of, if that is known. No two of them overlap."""
        if buffer is not None and buffer not in self._allocations:
            origins = origins_of(buffer)
            is_known = len(origins) == 1 and is_allocation(origins[0])
            self._allocations[buffer] = origins[0] if is_known else None
        return self._allocations[buffer]

    def may_alias(self, first: Value | None, second: Value | None) -> bool:
        """Whether two buffers may overlap. None stands for what an unknown op can reach."""
        if first is None or second is None:
            known = first or second
            return known is None or not all(map(is_private, origins_of(known)))
        if (first, second) not in self._known:
            self._known[first, second] = first is second or self._search(first, second)
        return self._known[first, second]

    def _search(self, first: Value, second: Value) -> bool:
        """Follows arguments to what the callers pass, until two buffers may be one."""
        pairs = [(first, second)]
        assumed: dict[tuple[Value, Value], None] = {}
        for one, other in pairs:
            if _are_promised_distinct(viewed_buffer(one), viewed_buffer(other)):
                continue
            for left, right in product(origins_of(one), origins_of(other)):
                if (left, right) in assumed or self._are_apart(left, right):
                    continue
                function = function_of(left) or function_of(right)
                if function is None or left is right or not _is_given(left) or not _is_given(right):
                    return True
                if not self.distinct_arguments and self._has_unseen_callers(function):
                    return True
                assumed[left, right] = None
                pairs += [
                    _in_caller(call, function, left, right) for call in self._callers(function)
                ]
        if self.distinct_arguments:
            assumed_distinct().update(assumed)
        return False

    def _are_apart(self, left: Value, right: Value) -> bool:
        if left is right:
            return False
        if isinstance(left.producer, GlobalBuffer) and isinstance(right.producer, GlobalBuffer):
            return left.producer.global_name != right.producer.global_name
        if _is_given(left) and _is_given(right):
            return _is_noalias(left) or _is_noalias(right)
        return self._is_out_of_reach(left, right) or self._is_out_of_reach(right, left)

    def _is_out_of_reach(self, buffer: Value, other: Value) -> bool:
        """Whether `buffer` is an allocation that the origin `other` cannot be."""
        if buffer.producer is None or not self._is_new(buffer):
            return False
        if self._is_new(other) or _is_given(other):
            return True
        # In a loop, `other` could be what an earlier iteration allocated.
        is_once = isinstance(buffer.producer.parent_op, Function)
        is_newer = is_once and self._dominance.is_available(_tensor_of(other), buffer.producer)
        return is_newer or is_private(buffer)

    def _is_new(self, origin: Value) -> bool:
        """Whether `origin` is an allocation, or one that a called function returns."""
        call = origin.producer
        if not isinstance(call, Call) or len(call.results) != 1:
            return is_allocation(origin)
        callee = call.resolve(self._symbols)
        if callee is None or callee.is_declaration:
            return False
        exits = [block.terminator for block in callee.function_body.blocks]
        returned = [value for op in exits if not op.successors for value in op.operands]
        made = [each for value in returned for each in origins_of(value)]
        uses = [use for each in made for alias in aliases_of(each) for use in alias.uses]
        return all(map(is_allocation, made)) and set(map(escape_through, uses)) <= {0, RETURNED}

    def _has_unseen_callers(self, function: Function) -> bool:
        if self._escaping is None:
            self._escaping = escaping_functions(function.parent_op or function, SymbolTables())
        return function in self._escaping

    def _callers(self, function: Function) -> list[Call]:
        if self._calls is None:
            self._calls = {}
            symbols = SymbolTables()
            for call in (function.parent_op or function).find(Call):
                if isinstance(call.call_target, Value):  # it may be of any function that fits
                    types = tuple([value.type for value in call.call_arguments])
                    self._calls.setdefault(types, []).append(call)
                elif len(call.uses) and (callee := call.resolve(symbols)) is not None:
                    self._calls.setdefault(callee, []).append(call)
        indirect = self._calls.get(tuple(function.argument_types), [])
        return [call for call in self._calls.get(function, []) + indirect if not call.is_erased]


def _is_given(origin: Value) -> bool:
    """Whether `origin` is an argument or a global, which its function cannot have allocated."""
    return function_of(origin) is not None or isinstance(origin.producer, GlobalBuffer)


def _tensor_of(origin: Value) -> Value:
    """The tensor whose buffer `origin` is, and whose memory is as old; or else `origin` itself."""
    op = origin.producer
    if op is None or op.regions or len(op.uses) != 1 or own_effects(op) is None:
        return origin
    return op.operands[0] if isinstance(op.operand_types[0], BaseTensorType) else origin


def _is_noalias(origin: Value) -> bool:
    function = function_of(origin)
    attrs = function.argument_attrs()[origin.index] if function else {}
    return "llvm.noalias" in attrs or CHECKED_DISTINCT in attrs


def _in_caller(call: Call, callee: Function, left: Value, right: Value) -> tuple[Value, Value]:
    def passed(value: Value) -> Value:
        return call.call_arguments[value.index] if function_of(value) is callee else value

    return passed(left), passed(right)


def _are_promised_distinct(left: Value, right: Value) -> bool:
    op = left.producer
    return isinstance(op, DistinctViews) and op is right.producer and left is not right
