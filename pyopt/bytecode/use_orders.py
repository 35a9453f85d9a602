"""The order of a value's uses, which can decide what a pass does first.

A reader links uses as it meets them, so that the last one in the text comes first. Any other order
is stored as the place that each of those has in the true list.
"""

from __future__ import annotations

from pyopt.bytecode.format import Cursor, Sink
from pyopt.hints import Sequence, final
from pyopt.ir.operation import Operation
from pyopt.ir.value import Use, Value


@final
class StoredOrder:
    """`numbers` are all the places or, if `is_sparse`, pairs of a use and its place."""

    def __init__(self, value: Value, numbers: list[int], is_sparse: bool) -> None:
        self.value = value
        self.numbers = numbers
        self.is_sparse = is_sparse

    def apply(self, cursor: Cursor) -> None:
        """Reorders the uses, once all are there."""
        uses, places = self.value.uses, self.numbers
        if self.is_sparse:
            moved = dict(zip(places[::2], places[1::2]))
            places = [moved.get(index, index) for index in range(len(uses))]
        if sorted(places) != list(range(len(uses))):
            raise cursor.refusal("invalid bytecode: an order of uses does not fit its value")
        by_place = dict(zip(places, uses))
        for place in range(len(uses) - 1, -1, -1):
            by_place[place].set(self.value)


def read_orders(cursor: Cursor, values: Sequence[Value]) -> list[StoredOrder]:
    orders: list[StoredOrder] = []
    is_single = len(values) <= 1
    for _ in range(1 if is_single else cursor.count()):
        value = values[cursor.checked(0 if is_single else cursor.number(), len(values), "value")]
        header = cursor.number()
        numbers = [cursor.number() for _ in range(header >> 1)]
        orders.append(StoredOrder(value, numbers, bool(header & 1)))
    return orders


@final
class UseOrders:
    """Finds the unusual orders among the values in `scope`."""

    def __init__(self, scope: Operation) -> None:
        self._scope = scope
        self._numbers: dict[Operation, int] = {}

    def is_usual(self, value: Value) -> bool:
        use = value.first_use
        while use is not None and (following := use.next) is not None:
            block = use.op.parent
            if block is not None and block is following.op.parent and use.op is not following.op:
                if block.is_ordered(use.op, following.op):
                    return False
            elif self._position(use) < self._position(following):
                return False
            use = following
        return True

    def _position(self, use: Use) -> int:
        if not self._numbers:
            self._numbers = {op: number for number, op in enumerate(self._scope.walk())}
        return self._numbers.get(use.op, -1) << 32 | use.index

    def write(self, sink: Sink, values: list[Value]) -> None:
        unusual = [value for value in values if not self.is_usual(value)]
        is_single = len(values) == 1
        if not is_single:
            sink.number(len(unusual))
        for value in unusual:
            if not is_single:
                sink.number(value.index)
            positions = [self._position(use) for use in value.uses]
            places = {at: n for n, at in enumerate([at for at in positions if at >= 0])}
            sink.flagged(len(places), False)
            for position in sorted(places, reverse=True):
                sink.number(places[position])
