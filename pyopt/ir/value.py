"""SSA values and their use lists."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Callable, final
from pyopt.ir.attributes import Attribute
from pyopt.ir.changes import mark_changed
from pyopt.ir.floats import Float
from pyopt.ir.locations import UNKNOWN, Location
from pyopt.ir.types import MemRefType, TensorType, Type, VectorType

if TYPE_CHECKING:
    from pyopt.ir.block import Block, Region
    from pyopt.ir.operation import Operation


@final
class Value:
    """Result `index` of the op `producer` or, if that is None, argument `index` of `owner`."""

    name = ""  # from the input if the context keeps names: "x" for `%x`, "r#1" for `%r#1`

    def __init__(
        self,
        type: Type,
        index: int = 0,
        producer: Operation | None = None,
        owner: Block | None = None,
    ) -> None:
        self._type = type
        self.index = index
        self.producer = producer
        self.owner = owner
        self.first_use: Use | None = None
        self._detail: Attribute | None = None  # `constant` or `argument_location`, to save memory

    @property
    def type(self) -> Type:
        return self._type

    @type.setter
    def type(self, type: Type) -> None:
        self._type = type
        for op in self.users if self.producer is None else [self.producer, *self.users]:
            op.known_signature = None
            mark_changed(op)
        if self.owner is not None:
            mark_changed(self.owner.parent_op)

    @property
    def constant(self) -> Attribute | None:
        """Set when the producer is a constant."""
        is_location = self.producer is None and isinstance(self._detail, Location)
        return None if is_location else self._detail

    @constant.setter
    def constant(self, constant: Attribute | None) -> None:
        self._detail = constant

    @property
    def argument_location(self) -> Location:
        return self._detail if isinstance(self._detail, Location) else UNKNOWN

    @argument_location.setter
    def argument_location(self, location: Location) -> None:
        self._detail = location

    @property
    def const(self) -> int | Float | None:
        """The number that this value always is or, for a vector or tensor, is filled with."""
        return None if self._detail is None else self._detail.scalar

    @property
    def block(self) -> Block:
        """The block that defines this value."""
        block = self.owner if self.producer is None else self.producer.parent
        if block is None:
            raise ValueError("the value is not in a block")
        return block

    @property
    def region(self) -> Region:
        return self.block.region

    @property
    def location(self) -> Location:
        return self.argument_location if self.producer is None else self.producer.location

    # The type, for values that are known to be of one kind.

    @property
    def memref_type(self) -> MemRefType:
        assert isinstance(self.type, MemRefType)
        return self.type

    @property
    def tensor_type(self) -> TensorType:
        assert isinstance(self.type, TensorType)
        return self.type

    @property
    def vector_type(self) -> VectorType:
        assert isinstance(self.type, VectorType)
        return self.type

    # Uses

    @property
    def is_used(self) -> bool:
        return self.first_use is not None

    @property
    def has_one_use(self) -> bool:
        return self.first_use is not None and self.first_use.next is None

    @property
    def uses(self) -> list[Use]:
        """A snapshot of the uses, the latest first."""
        uses: list[Use] = []
        use = self.first_use
        while use is not None:
            uses.append(use)
            use = use.next
        return uses

    @property
    def users(self) -> list[Operation]:
        """The op of each use; an op that uses this value twice is listed twice."""
        return [use.op for use in self.uses]

    def replace_uses(self, other: Value, where: Callable[[Use], bool] | None = None) -> None:
        """Makes every use, or those that `where` accepts, a use of `other`."""
        if self.name and where is None:
            other.name = other.name or self.name
        use = self.first_use if other is not self else None
        while use is not None:
            following = use.next
            if where is None or where(use):
                use.set(other)
            use = following

    def __repr__(self) -> str:
        if self.producer is None:
            return f"<argument {self.index}: {self.type}>"
        return f"<result {self.index} of {self.producer.name}: {self.type}>"


@final
class Use:
    """Operand `index` of `op`, and a link in the use list of `value`."""

    def __init__(self, op: Operation, index: int, value: Value) -> None:
        self.op = op
        self.index = index
        self.value = value
        self.previous: Use | None = None
        self.next: Use | None = None
        self._link()

    def set(self, value: Value) -> None:
        if value.type is not self.value.type:
            self.op.known_signature = None
        mark_changed(self.op)
        self.unlink()
        self.value = value
        self._link()

    def _link(self) -> None:
        first = self.value.first_use
        self.next = first
        if first is not None:
            first.previous = self
        self.value.first_use = self

    def unlink(self) -> None:
        """Leaves the use list. Doing so twice is harmless."""
        previous, following = self.previous, self.next
        if previous is not None:
            previous.next = following
        elif self.value.first_use is self:
            self.value.first_use = following
        if following is not None:
            following.previous = previous
        self.previous = None
        self.next = None
