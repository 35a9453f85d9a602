"""Which values may be the dimensions and symbols of affine maps.

A symbol is fixed throughout an affine scope, such as a function's body. A dimension may also be an
affine function of induction variables. Ops are known by name here, since their verifiers ask.
"""

from __future__ import annotations

from pyopt.hints import Callable, Final, Sequence
from pyopt.ir import AFFINE_SCOPE, DYNAMIC, INDEX, ISOLATED, Operation, Region, Value
from pyopt.ir.effects import is_pure
from pyopt.ir.verifier import proven_facts

_AFFINE_FUNCTIONS: Final = ("affine.apply", "affine.delinearize_index", "affine.linearize_index")
SIZE_QUERIES: Final = ("memref.dim", "tensor.dim")
# The operand field that holds the dynamic sizes of a new memref.
_SIZE_FIELDS: Final = {
    "memref.alloc": "dynamic_sizes",
    "memref.view": "sizes",
    "memref.subview": "sizes",
}


def affine_scope(op: Operation) -> Region | None:
    """The region around `op` of the closest op that starts an affine scope."""
    block = op.parent
    while block is not None and (owner := block.parent_op) is not None:
        if owner.definition.traits & AFFINE_SCOPE:
            return block.parent
        block = owner.parent
    return None


def _home(value: Value) -> Region | None:
    block = value.owner if value.producer is None else value.producer.parent
    if block is None or (value.producer is None and value not in block.arguments):
        return None  # such as an argument that a conversion is replacing
    return block.parent


def is_top_level(value: Value) -> bool:
    """Whether `value` is defined directly in an affine scope."""
    region = _home(value)
    return bool(region and region.parent and region.parent.definition.traits & AFFINE_SCOPE)


def is_induction_variable(value: Value) -> bool:
    loop = None if value.owner is None else value.owner.parent_op
    if loop is None:
        return False
    name = loop.definition.name
    return (name == "affine.for" and value.index == 0) or name == "affine.parallel"


def is_valid_symbol(value: Value, scope: Region | None = None) -> bool:
    """Whether `value` is a symbol in `scope`, by default the scope that defines it."""
    if value.type is not INDEX:
        return False
    if scope is None:
        if is_top_level(value):
            return True
        if value.producer is None:
            return False
        scope = affine_scope(value.producer)
    return _holds(value, scope, _symbol_conditions)


def is_valid_dim(value: Value, scope: Region | None = None) -> bool:
    """Whether `value` is a dimension in `scope`, by default the scope that defines it."""
    if value.type is not INDEX:
        return False
    if value.producer is None and is_induction_variable(value):
        return True
    if scope is None:
        if value.producer is None:
            return is_top_level(value)
        scope = affine_scope(value.producer)
    return _holds(value, scope, _dim_conditions)


def verify_inputs(op: Operation, values: Sequence[Value], num_dims: int) -> None:
    """Checks that the first `num_dims` of `values` are dimensions, and the others symbols."""
    scope = affine_scope(op)
    for position, value in enumerate(values):
        if position >= num_dims:
            if not is_valid_symbol(value, scope):
                raise op.error("operand cannot be used as a symbol")
        elif not is_valid_dim(value, scope):
            raise op.error("operand cannot be used as a dimension id")


def _holds(
    value: Value,
    scope: Region | None,
    conditions: Callable[[Value, Region | None], Sequence[Value] | None],
) -> bool:
    """Whether `value` has a property. `conditions` gives the values that it then needs, or None."""
    needed = conditions(value, scope)
    if not needed:
        return needed is not None
    proven = proven_facts()  # without them, verifying a chain of values would be quadratic
    pending = [value]
    seen = {value}
    while pending:
        value = pending.pop()
        needed = () if (conditions, scope, value) in proven else conditions(value, scope)
        if needed is None:
            return False
        for other in needed:
            if other not in seen:
                seen.add(other)
                pending.append(other)
    proven.update([(conditions, scope, each) for each in seen])
    return True


def _symbol_conditions(value: Value, scope: Region | None) -> Sequence[Value] | None:
    if value.type is not INDEX:
        return None
    if value.constant is not None or _is_at_or_above(_home(value), scope):
        return ()
    op = value.producer
    if op is None:
        return None
    if op.definition.name in SIZE_QUERIES:
        return _size_conditions(op)
    return op.operands if is_pure(op) else None


def _is_at_or_above(home: Region | None, scope: Region | None) -> bool:
    while scope is not None:
        if scope is home:
            return True
        if scope.parent is None or scope.parent.definition.traits & ISOLATED:
            break
        scope = scope.parent_region
    return False


def _size_conditions(query: Operation) -> Sequence[Value] | None:
    """A size is a symbol if it is that of a top-level value, or was a symbol when it was set."""
    if len(query.uses) != 2:
        return None
    shaped, index = query.uses[0].value, query.uses[1].value.const
    if is_top_level(shaped):
        return ()
    while (cast := shaped.producer) is not None and cast.name == "memref.cast" and cast.uses:
        shaped = cast.uses[0].value
        if not shaped.type.has_rank:
            return None
    maker, shape = shaped.producer, shaped.type.shape
    if maker is None or maker.name not in _SIZE_FIELDS:
        return None
    if not isinstance(index, int) or not 0 <= index < len(shape):
        return None
    if shape[index] != DYNAMIC:
        return ()
    sizes: Sequence[Value] = getattr(maker, _SIZE_FIELDS[maker.name])
    position = shape[:index].count(DYNAMIC)
    return sizes[position : position + 1] or None


def _dim_conditions(value: Value, scope: Region | None) -> Sequence[Value] | None:
    op = value.producer
    if op is None:
        if is_induction_variable(value):
            return ()
    elif op.definition.name in _AFFINE_FUNCTIONS:
        return () if _is_at_or_above(_home(value), scope) else op.operands
    return () if _holds(value, scope, _symbol_conditions) else None
