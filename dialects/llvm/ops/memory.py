"""Stack allocation, addresses, loads and stores."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, flag, operand, optional_attribute, result, variadic
from pyopt.define.types import signless_integer
from pyopt.dialects.llvm import constraints, enums
from pyopt.dialects.llvm.constraints import integers, loadable, pointer, pointers
from pyopt.dialects.llvm.ops.casts import verify_dereferenceable
from pyopt.dialects.llvm.types import (
    PTR,
    ArrayType,
    PointerType,
    StructType,
    TargetExtType,
    is_float,
)
from pyopt.hints import Iterable, Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import (
    ALLOCATE,
    ON_STACK,
    PURE,
    READ,
    WRITE,
    ArrayAttr,
    Attribute,
    Effect,
    IntegerType,
    Type,
    Value,
    VectorType,
    signed,
)

DYNAMIC_INDEX = -(2**31)
"""Stands for the next operand among the constant indices of a `GEP`."""
_CONSTANT_INDEX_WIDTH = 29


class Alloca(Op, name="llvm.alloca"):
    """Room for `array_size` values on the stack, until the function returns."""

    array_size: Value = operand(signless_integer, name="arraySize")
    elem_type: Type = attribute(attrs.any_type)
    alignment: int | None = optional_attribute(attrs.i64)
    inalloca: bool = flag()
    result: Value = result(pointer, name="res", effects=ALLOCATE | ON_STACK)

    def infer_types(self) -> list[Type]:
        return [PTR]

    def verify_types(self) -> None:
        element = self.elem_type
        if isinstance(element, TargetExtType) and not element.is_storable:
            raise self.error("this target extension type cannot be used in alloca")


class GEP(Op, name="llvm.getelementptr", traits=PURE):
    """The address of an element: the first index steps over whole `elem_type`s, the rest into one.

    Build one with `gep`.
    """

    base: Value = operand(pointers)
    dynamic_indices: Sequence[Value] = variadic(integers, name="dynamicIndices")
    raw_constant_indices: Sequence[int] = attribute(
        attrs.dense_i32_array, name="rawConstantIndices"
    )
    elem_type: Type = attribute(attrs.any_type)
    no_wrap: frozenset[str] = attribute(enums.no_wrap, name="noWrapFlags", default=enums.NO_FLAGS)
    result: Value = result(pointers, name="res")
    syntax = """($no_wrap^)? $base `[` custom<indices>($dynamic_indices, $raw_constant_indices) `]`
        attr-dict `:` functional-type(operands, results)
        (`,` $elem_type^):(custom<indexed_type>($elem_type))?"""

    @property
    def indices(self) -> list[Mixed]:
        values = iter(self.dynamic_indices)
        return [next(values) if i == DYNAMIC_INDEX else i for i in self.raw_constant_indices]

    def infer_types(self) -> list[Type]:
        return [self.base.type]

    def verify_types(self) -> None:
        indices = self.raw_constant_indices
        if indices.count(DYNAMIC_INDEX) != len(self.uses) - 1:
            raise self.error(
                "expected as many dynamic indices as specified in 'rawConstantIndices'"
            )
        if self.no_wrap == {"inbounds_flag"}:
            raise self.error("'inbounds_flag' cannot be used directly.")
        if len(indices) > 1:
            self._verify_path(indices)

    def _verify_path(self, indices: Sequence[int]) -> None:
        type = self.elem_type
        for place, index in enumerate(indices[1:], 1):
            if isinstance(type, StructType):
                if index == DYNAMIC_INDEX:
                    raise self.error(f"expected index {place} indexing a struct to be constant")
                if not 0 <= index < len(type.fields):
                    raise self.error(f"index {place} indexing a struct is out of bounds")
            elif not isinstance(type, ArrayType | VectorType):
                raise self.error(f"type '{type}' cannot be indexed (index #{place})")
            type = _indexed(type, index)


def _indexed(type: Type, index: Mixed) -> Type:
    if isinstance(type, StructType) and isinstance(index, int) and 0 <= index < len(type.fields):
        return type.fields[index]
    return type.element if isinstance(type, ArrayType) else type.element_type


def constant_index(index: Value) -> int | None:
    """The value of `index`, if it is a scalar constant that a `GEP` can hold as an attribute."""
    number = index.const
    if not isinstance(number, int) or not isinstance(index.type, IntegerType):
        return None
    number = signed(number, index.type.width)
    return number if signed(number, _CONSTANT_INDEX_WIDTH) == number else None


def gep(
    base: Value,
    elem_type: Type,
    indices: Iterable[Mixed],
    no_wrap: frozenset[str] = enums.NO_FLAGS,
    type: Type | None = None,
) -> GEP:
    """A new `GEP`, by default of the type of `base`. A struct's index must be constant."""
    numbers: list[int] = []
    values: list[Value] = []
    inner = elem_type
    for index in indices:
        if numbers:
            if isinstance(index, Value) and isinstance(inner, StructType):
                number = constant_index(index)
                index = index if number is None else number
            inner = _indexed(inner, index)
        if isinstance(index, Value):
            values.append(index)
        numbers.append(index if isinstance(index, int) else DYNAMIC_INDEX)
    return GEP(base, values, numbers, elem_type, no_wrap, type=type or base.type)


class MemoryAccess(Op):
    """An op with metadata that says which other accesses it may interfere with."""

    access_groups: ArrayAttr | None = optional_attribute(constraints.access_groups)
    alias_scopes: ArrayAttr | None = optional_attribute(constraints.alias_scopes)
    noalias_scopes: ArrayAttr | None = optional_attribute(constraints.alias_scopes)
    tbaa: ArrayAttr | None = optional_attribute(constraints.tbaa_tags)


def is_atomic_type(type: Type) -> bool:
    """Whether `type` is a scalar of a power of two bytes."""
    if isinstance(type, IntegerType) or is_float(type):
        width = type.width or 128
        return width >= 8 and width & (width - 1) == 0
    return isinstance(type, PointerType)


_ATOMIC = "(`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?"


class _LoadOrStore(MemoryAccess):
    alignment: int | None = optional_attribute(attrs.i64)
    is_volatile: bool = flag(name="volatile_")
    nontemporal: bool = flag()
    invariant_group: bool = flag(name="invariantGroup")
    ordering: str = attribute(enums.ordering, default="not_atomic")
    syncscope: str | None = optional_attribute(attrs.string)

    def _effects(self, kind: int, address: Value) -> list[Effect]:
        """Volatile and synchronising accesses also order all others around them."""
        if self.is_volatile or self.ordering not in ("not_atomic", "unordered"):
            return [Effect(kind, address), Effect(WRITE), Effect(READ)]
        return [Effect(kind, address)]

    def _verify_atomicity(self, type: Type, unsupported: tuple[str, ...]) -> None:
        if self.ordering == "not_atomic":
            if self.syncscope is not None:
                raise self.error("expected syncscope to be null for non-atomic access")
        elif not is_atomic_type(type):
            raise self.error(f"unsupported type '{type}' for atomic access")
        elif self.ordering in unsupported:
            raise self.error(f"unsupported ordering '{self.ordering}'")
        elif self.alignment is None:
            raise self.error("expected alignment for atomic access")


class _Reader(Op):
    addr: Value = operand(pointer)


class Load(_LoadOrStore, _Reader, name="llvm.load"):
    """Reads a value from memory. The constructor needs `type=`."""

    invariant: bool = flag()
    dereferenceable: Attribute | None = optional_attribute(constraints.dereferenceable)
    result: Value = result(loadable, name="res")
    syntax = f"""(`volatile` $is_volatile^)? $addr {_ATOMIC} (`invariant` $invariant^)?
        (`invariant_group` $invariant_group^)? (`dereferenceable` `` $dereferenceable^)?
        attr-dict `:` qualified(type($addr))
        (`->` type($result)^):(custom<loaded_type>(type($result)))?"""

    def effects(self) -> list[Effect]:
        return self._effects(READ, self.addr)

    def verify_types(self) -> None:
        if len(self.attr_table) > 1 or self.ordering != "not_atomic":
            verify_dereferenceable(self)
            self._verify_atomicity(self.type, ("release", "acq_rel"))


class _Writer(Op):
    value: Value = operand(loadable)
    addr: Value = operand(pointer)


class Store(_LoadOrStore, _Writer, name="llvm.store"):
    """Writes a value to memory."""

    syntax = f"""(`volatile` $is_volatile^)? $value `,` $addr {_ATOMIC}
        (`invariant_group` $invariant_group^)? attr-dict `:`
        type($value) (`,` qualified(type($addr))^):
        (custom<stored_types>(ref(type($value)), type($value), type($addr)))?"""

    def effects(self) -> list[Effect]:
        return self._effects(WRITE, self.addr)

    def verify_types(self) -> None:
        if len(self.attr_table) > 1 or self.ordering != "not_atomic":
            self._verify_atomicity(self.value.type, ("acquire", "acq_rel"))
