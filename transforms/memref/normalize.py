"""Gives the memrefs of a module identity layouts, across calls.

Values that pass into one another form a web, which changes as a whole or not at all.
"""

from __future__ import annotations

from pyopt.dialects import affine, func, memref
from pyopt.hints import Iterable
from pyopt.ir import MemRefType, Operation, Type, Use, Value
from pyopt.transforms.memref.layouts import can_reindex, normalized_type, reindex, resize

_MAKERS = memref.Allocation, memref.ReinterpretCast
_PASSERS = func.Call, func.Return, affine.Yield
_KNOWN_USERS = (
    *_PASSERS,
    *(affine.Subscripted, affine.Dma, affine.Parallel, memref.Load, memref.Store, memref.Dealloc),
    *(memref.Cast, memref.Dim, memref.MemorySpaceCast, memref.ReinterpretCast),
)


def _has_layout(type: Type) -> bool:
    return isinstance(type, MemRefType) and not type.has_identity_layout


class _Webs:
    """Links between things, some of which must stay as they are, with all that they reach."""

    def __init__(self) -> None:
        self._links: dict[object, list[object]] = {}

    def link(self, these: Iterable[object], those: Iterable[object]) -> None:
        for one, other in zip(these, those):
            self._links.setdefault(one, []).append(other)
            self._links.setdefault(other, []).append(one)

    def reached_from(self, roots: Iterable[object]) -> set[object]:
        reached: set[object] = set()
        pending = list(roots)
        while pending:
            if (item := pending.pop()) not in reached:
                reached.add(item)
                pending += self._links.get(item, ())
        return reached


def _slots(function: func.Func, side: str) -> list[object]:
    """Stand-ins for the "arguments" or "results" in a signature."""
    types = function.argument_types if side == "arguments" else function.result_types
    return [(function, side, index) for index in range(len(types))]


def _values_in(function: func.Func) -> list[Value]:
    ops = function.walk()
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    values = [v for op in ops for v in op.results] + [v for b in blocks for v in b.arguments]
    return [value for value in values if _has_layout(value.type)]


def _is_parameter(value: Value) -> bool:
    block = value.block
    return value.producer is None and block.is_entry and isinstance(block.parent_op, func.Func)


def _has_unknown_users(value: Value) -> bool:
    is_root = _is_parameter(value) or isinstance(value.producer, memref.Allocation | func.Call)
    return is_root and not all(isinstance(user, _KNOWN_USERS) for user in value.users)


def _is_passed_on(use: Use) -> bool:
    if isinstance(use.op, affine.Yield):
        return isinstance(use.op.parent_op, affine.Parallel)
    return isinstance(use.op, _PASSERS)


def _can_change(value: Value) -> bool:
    type = normalized_type(value.type)
    is_known = isinstance(value.producer, (*_MAKERS, func.Call, affine.Parallel))
    if type is None or not (is_known or _is_parameter(value)):
        return False
    return all(_is_passed_on(use) or can_reindex(use, type) for use in value.uses)


def _connect(functions: dict[str, func.Func]) -> tuple[_Webs, list[object]]:
    """The webs of values and of functions, and the signatures that others rely on."""
    webs = _Webs()
    pinned: list[object] = []
    for function in functions.values():
        if not function.is_declaration:
            webs.link(function.body.arguments, _slots(function, "arguments"))
        for op in function.walk():
            if isinstance(op, func.Return):
                webs.link(op.operands, _slots(function, "results"))
            elif isinstance(op, affine.Parallel):
                webs.link(op.results, op.regions[0].entry.terminator.operands)
            elif isinstance(op, func.Call) and (callee := functions.get(op.callee)):
                webs.link([function], [callee])
                webs.link(op.operands, _slots(callee, "arguments"))
                webs.link(op.results, _slots(callee, "results"))
            elif isinstance(op, func.Call):
                pinned += [*op.operands, *op.results]
            elif isinstance(op, func.Constant) and (callee := functions.get(op.value)):
                pinned += _slots(callee, "arguments") + _slots(callee, "results")
    return webs, pinned


def normalize_memrefs(module: Operation) -> None:
    """Covers the functions directly in `module`."""
    functions = {op.sym_name: op for op in module.regions[0].ops if isinstance(op, func.Func)}
    values = {function: _values_in(function) for function in functions.values()}
    webs, pinned = _connect(functions)
    # As in MLIR, one user that knows nothing of layouts keeps its callers and callees as they are.
    opaque = webs.reached_from(f for f in values if any(map(_has_unknown_users, values[f])))
    for function, own in values.items():
        pinned += [value for value in own if function in opaque or not _can_change(value)]
        if function in opaque:
            pinned += _slots(function, "arguments") + _slots(function, "results")
    staying = webs.reached_from(pinned)

    def changed(item: object, type: Type) -> Type:
        return type if item in staying else normalized_type(type) or type

    for function, own in values.items():
        for value in own:
            type = changed(value, value.type)
            if isinstance(type, MemRefType) and type is not value.type:
                _normalize(value, type)
        function.set_signature(
            list(map(changed, _slots(function, "arguments"), function.argument_types)),
            list(map(changed, _slots(function, "results"), function.result_types)),
        )


def _normalize(value: Value, type: MemRefType) -> None:
    for use in value.uses:
        reindex(use)
    if isinstance(value.producer, _MAKERS):
        resize(value.producer, type)
    value.type = type
