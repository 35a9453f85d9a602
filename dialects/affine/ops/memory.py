"""The ops that access memory at the results of an affine map."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint, attribute, attrs, operand, result, variadic
from pyopt.define.types import any_type, any_vector, index, ranked_memref
from pyopt.dialects.affine.validity import affine_scope, is_valid_dim, verify_inputs
from pyopt.hints import ClassVar, Self, Sequence
from pyopt.interfaces.views import Inspection
from pyopt.ir import (
    INDEX,
    READ,
    WRITE,
    AffineMap,
    AffineMapAttr,
    Effect,
    MemRefType,
    Type,
    Value,
    VectorType,
)

_vector = TypeConstraint(any_vector.summary, lambda type: type.rank > 0, VectorType)
_locality = attrs.at_least(attrs.i32, 0).where("whose maximum value is 3", lambda hint: hint <= 3)


class Subscripted(Op):
    """An op on the element of `memref` whose indices are `map` of `map_operands`."""

    memref: Value = operand(ranked_memref)
    map_operands: Sequence[Value] = variadic(index, name="indices")
    map: AffineMap = attribute(attrs.affine_map)


class Access(Subscripted):
    """A load or a store, of an element or of a vector that starts at it."""

    def verify_types(self) -> None:
        if len(self.map.results) != self.memref.type.rank:
            raise self.error("affine map num results must equal memref rank")
        if self.map.num_inputs != len(self.map_operands):
            raise self.error("expects as many subscripts as affine map inputs")

    def verify(self) -> None:
        verify_inputs(self, self.map_operands, self.map.num_dims)


class Read(Access):
    memref: Value = operand(ranked_memref, effects=READ)
    result: Value = result(any_type)


class _Stored(Op):
    """Puts the stored value before the operands of an access."""

    value: Value = operand(any_type)


class Write(Access, _Stored):
    memref: Value = operand(ranked_memref, effects=WRITE)


class Load(Read, name="affine.load"):
    """Reads an element."""

    def infer_types(self) -> list[Type]:
        return [self.memref.type.element_type]

    def verify_types(self) -> None:
        if self.type is not self.memref.type.element_type:
            raise self.error("result type must match element type of memref")


class Store(Write, name="affine.store"):
    """Writes an element."""

    def verify_types(self) -> None:
        if self.value.type is not self.memref.type.element_type:
            raise self.error("value to store must have the same type as memref element type")


class VectorLoad(Read, name="affine.vector_load"):
    """Reads a vector of neighbouring elements."""

    result: Value = result(_vector)

    def verify_types(self) -> None:
        _verify_vector(self, self.type)


class VectorStore(Write, name="affine.vector_store"):
    """Writes a vector to neighbouring elements."""

    value: Value = operand(_vector)

    def verify_types(self) -> None:
        _verify_vector(self, self.value.type)


def _verify_vector(op: Access, vector: Type) -> None:
    if vector.element_type is not op.memref.type.element_type:
        raise op.error("requires memref and vector types of the same elemental type")


class Prefetch(Subscripted, Inspection, name="affine.prefetch"):
    """Hints that an element will soon be needed."""

    is_write: bool = attribute(attrs.boolean, name="isWrite")
    locality_hint: int = attribute(_locality, name="localityHint")
    is_data_cache: bool = attribute(attrs.boolean, name="isDataCache")

    def verify(self) -> None:
        if len(self.map.results) != self.memref.type.rank:
            raise self.error("affine.prefetch affine map num results must equal memref rank")
        if self.map.num_inputs != len(self.map_operands):
            raise self.error("too few operands")
        scope = affine_scope(self)
        if not all(is_valid_dim(value, scope) for value in self.map_operands):
            raise self.error("index must be a valid dimension or symbol identifier")


class Place:
    """An element that a DMA op names."""

    def __init__(self, memref: Value, map: AffineMap, map_operands: Sequence[Value]) -> None:
        self.memref = memref
        self.map = map
        self.map_operands = map_operands


class Dma(Op):
    """An op whose operands are some places and then counts. Only the places' maps divide them."""

    values: Sequence[Value] = variadic(any_type)
    roles: ClassVar[dict[str, str]] = {}
    """For each place: the prefix of its map's attribute, and what diagnostics call it."""

    @classmethod
    def of(cls, places: Sequence[Place], counts: Sequence[Value]) -> Self:
        operands = [value for place in places for value in (place.memref, *place.map_operands)]
        maps = {f"{role}_map": AffineMapAttr(place.map) for role, place in zip(cls.roles, places)}
        return cls.create([*operands, *counts], [], maps)

    @property
    def places(self) -> list[Place]:
        places: list[Place] = []
        values = self.operands
        for role, noun in self.roles.items():
            holder = self.attr(f"{role}_map")
            if not isinstance(holder, AffineMapAttr):
                raise self.error(f"requires an affine map attribute named '{role}_map'")
            if not values or not isinstance(values[0].type, MemRefType):
                raise self.error(f"expected DMA {noun} to be of memref type")
            end = 1 + holder.value.num_inputs
            places.append(Place(values[0], holder.value, values[1:end]))
            del values[:end]
        return places

    @property
    def counts(self) -> Sequence[Value]:
        """The number of elements and, if strided, the stride and the elements in each stride."""
        return self.operands[sum([1 + place.map.num_inputs for place in self.places]) :]

    def _verify_place(self, place: Place, subject: str) -> None:
        scope = affine_scope(self)
        for value in place.map_operands:
            if value.type is not INDEX:
                mnemonic = self.name.partition(".")[2]
                raise self.error(f"{subject} to {mnemonic} must have 'index' type")
            if not is_valid_dim(value, scope):
                raise self.error(f"{subject} must be a valid dimension or symbol identifier")


class DmaStart(Dma, name="affine.dma_start"):
    """Starts a copy between two memrefs, which signals its end at a tag."""

    roles = {"src": "source", "dst": "destination", "tag": "tag"}

    def effects(self) -> list[Effect]:
        kinds = (READ, WRITE, READ)
        return [Effect(kind, place.memref) for kind, place in zip(kinds, self.places)]

    def verify(self) -> None:
        if len(self.counts) not in (1, 3):
            raise self.error("incorrect number of operands")
        for role, place in zip(self.roles, self.places):
            self._verify_place(place, f"{role} index")


class DmaWait(Dma, name="affine.dma_wait"):
    """Waits for the copy that signals at a tag."""

    roles = {"tag": "tag"}

    def verify(self) -> None:
        if len(self.counts) != 1:
            raise self.error("incorrect number of operands")
        self._verify_place(self.places[0], "index")
