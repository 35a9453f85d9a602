"""The folds of the llvm dialect."""

from __future__ import annotations

from pyopt.dialects.llvm.ops.aggregates import ExtractValue, InsertValue, ShuffleVector
from pyopt.dialects.llvm.ops.arithmetic import ICmp, Or, Shl
from pyopt.dialects.llvm.ops.casts import AddrSpaceCast, Bitcast, ZExt
from pyopt.dialects.llvm.ops.constants import (
    POISON,
    UNDEF,
    ZERO,
    AddressOf,
    Constant,
    Poison,
    Undef,
    Zero,
)
from pyopt.dialects.llvm.ops.memory import DYNAMIC_INDEX, GEP, Alloca, constant_index
from pyopt.dialects.llvm.types import PointerType, is_compatible
from pyopt.ir import (
    ArrayAttr,
    Attribute,
    DenseElementsAttr,
    ElementsAttr,
    IntegerAttr,
    Operation,
    SymbolRefAttr,
    Type,
    Value,
    declare_dialect,
    unsigned,
)
from pyopt.ir.elements import SparseElementsAttr
from pyopt.rewrite import Folded, folds
from pyopt.rewrite.folding import constant_attr, notes_on

_UNIFORM: dict[Attribute, type[Undef | Poison | Zero]] = {UNDEF: Undef, POISON: Poison, ZERO: Zero}


def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    if value in _UNIFORM:
        return _UNIFORM[value](type=type)
    if isinstance(value, SymbolRefAttr) and not value.nested and isinstance(type, PointerType):
        return AddressOf(value.root, type=type)
    return Constant(value, type=type) if value.type is type and is_compatible(type) else None


declare_dialect("llvm").materialize_constant = materialize_constant


def _bits(value: Value) -> int | None:
    """A constant scalar integer, read as unsigned."""
    number = value.constant
    return unsigned(number.value, value.type.width) if isinstance(number, IntegerAttr) else None


@folds.on(Or)
def fold_or(op: Or) -> Folded:
    lhs, rhs = _bits(op.lhs), _bits(op.rhs)
    return None if lhs is None or rhs is None else lhs | rhs


@folds.on(Shl)
def fold_shl(op: Shl) -> Folded:
    lhs, rhs = _bits(op.lhs), _bits(op.rhs)
    return None if lhs is None or rhs is None or rhs >= op.type.width else lhs << rhs


@folds.on(ZExt)
def fold_zext(op: ZExt) -> Folded:
    return _bits(op.arg)


@folds.on(ICmp)
def fold_equality(op: ICmp) -> Folded:
    if op.predicate not in ("eq", "ne"):
        return None
    match op.lhs.producer, op.rhs.producer:
        case _ if op.lhs is op.rhs:
            return op.predicate == "eq"
        case Alloca(), Zero():
            return op.predicate == "ne"
        case Zero(), Alloca():
            op.set_operands([op.rhs, op.lhs])
            return op
    return None


@folds.on(Bitcast, AddrSpaceCast)
def fold_cast_chain(op: Bitcast | AddrSpaceCast) -> Folded:
    if op.arg.type is op.type:
        return op.arg
    inner = op.arg.producer
    if inner is None or inner is op or inner.definition is not op.definition:
        return None
    [source] = inner.operands
    if source.type is op.type:
        return source
    op.arg = source
    return op


@folds.on(GEP)
def fold_gep(op: GEP) -> Folded:
    """Moves constant indices into the attribute, and drops a lone zero."""
    if len(op.uses) > 1 and all(value.constant is None for value in op.dynamic_indices):
        return None
    indices = op.indices
    known = [index if isinstance(index, int) else constant_index(index) for index in indices]
    if known == [0] and op.base.type is op.type:
        return op.base
    values = [i for i, number in zip(indices, known) if number is None and isinstance(i, Value)]
    if len(values) == len(op.uses) - 1:
        return None
    op.dynamic_indices = values
    op.raw_constant_indices = [DYNAMIC_INDEX if number is None else number for number in known]
    return op


@folds.on(ShuffleVector)
def fold_shuffle(op: ShuffleVector) -> Folded:
    source = op.v1.vector_type
    is_identity = source.shape == (1,) and not source.is_scalable and list(op.mask) == [0]
    return op.v1 if is_identity and source is op.type else None


def _element(elements: ElementsAttr, index: int) -> Attribute | None:
    if isinstance(elements, DenseElementsAttr):
        return elements.element_attr(index)
    if isinstance(elements, SparseElementsAttr) and isinstance(
        elements.nonzeros, DenseElementsAttr
    ):
        stored = elements.indices.integers()
        if index in stored:
            return elements.nonzeros.element_attr(stored.index(index))
        type = elements.type.element_type
        return constant_attr(0, type) if type.width else None
    return None


def _member(aggregate: Attribute, index: int) -> Attribute | None:
    if isinstance(aggregate, ElementsAttr):
        is_flat = aggregate.type.rank == 1 and index < aggregate.type.num_elements
        return _element(aggregate, index) if is_flat else None
    if isinstance(aggregate, ArrayAttr):
        return aggregate.items[index] if index < len(aggregate.items) else None
    return aggregate if aggregate in _UNIFORM else None


@folds.on(ExtractValue)
def fold_extract_value(op: ExtractValue) -> Folded:
    source = op.container.producer
    if isinstance(source, ExtractValue) and source is not op:
        op.container, op.position = source.container, (*source.position, *op.position)
        return op
    return _look_through_insertions(op)


class _Chain:
    """The insertions that lead to an aggregate, read backwards only as far as has been needed."""

    def __init__(self, aggregate: Value) -> None:
        self._rest = aggregate
        self._passed: set[Value] = set()
        self._latest: dict[int, Value] = {}

    def latest(self, member: int) -> Value:
        """The aggregate just after the last insertion into `member`, or else before them all."""
        while member not in self._latest:
            source = self._rest.producer
            if not isinstance(source, InsertValue) or self._rest in self._passed:
                return self._rest
            if not source.position:  # it replaces every member
                return self._rest
            self._passed.add(self._rest)
            self._latest.setdefault(source.position[0], self._rest)
            self._rest = source.container
        return self._latest[member]


def _look_through_insertions(op: ExtractValue) -> Folded:
    """Finds the inserted or constant member, or else skips the insertions that are elsewhere."""
    position = tuple(op.position)
    chain = notes_on(InsertValue.op_definition).setdefault(op.container, _Chain(op.container))
    outermost = container = chain.latest(position[0]) if position else op.container
    is_nested = False
    passed = set()  # in unreachable code, insertions can form a cycle
    while isinstance(source := container.producer, InsertValue) and source not in passed:
        passed.add(source)
        inserted = tuple(source.position)
        if inserted == position:
            return source.value
        if inserted == position[: len(inserted)]:
            container, position, is_nested = source.value, position[len(inserted) :], True
        elif position == inserted[: len(position)]:
            break
        else:
            container = source.container
            outermost = outermost if is_nested else container
    member = container.constant
    for index in position:
        member = None if member is None else _member(member, index)
    if member is not None and (member in _UNIFORM or member.type is op.type):
        return member
    if outermost is op.container:
        return None
    op.container = outermost
    return op
