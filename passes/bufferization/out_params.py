"""--buffer-results-to-out-params."""

from __future__ import annotations

from pyopt.dialects import func, memref
from pyopt.ir import DYNAMIC, UNIT, MemRefType, Operation, SymbolTables, Value
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Rewriter

_Sizes = dict[int, list[int]]
"""For results of dynamic shape, by position: the arguments that give their dynamic sizes."""


class BufferResultsToOutParams(Pass, name="buffer-results-to-out-params"):
    """Turn returned memrefs into arguments that the caller allocates."""

    anchor = "builtin.module"
    display_name = "BufferResultsToOutParamsPass"
    add_result_attr: bool = option(
        default=False, help="Mark the new arguments with `bufferize.result`."
    )
    hoist_dynamic_allocs: bool = option(
        default=False, help="Use the argument in place of a returned allocation of dynamic shape."
    )
    hoist_static_allocs: bool = option(
        default=False, help="Use the argument in place of a returned allocation of static shape."
    )
    modify_public_functions: bool = option(default=False, help="Change public functions too.")

    def run(self, op: Operation) -> None:
        changed: dict[Operation | None, _Sizes] = {
            function: self._update_function(function)
            for function in op.regions[0].ops
            if isinstance(function, func.Func)
            and not function.is_declaration
            and (self.modify_public_functions or function.visibility != "public")
        }
        symbols = SymbolTables()
        for call in op.find(func.Call):
            sizes = changed.get(call.resolve(symbols))
            if sizes is not None:
                _update_call(call, sizes)

    def _update_function(self, function: func.Func) -> _Sizes:
        types, attributes = function.result_types, function.result_attrs()
        moved = {index: type for index, type in enumerate(types) if isinstance(type, MemRefType)}
        if not all(map(_can_be_allocated, moved.values())):
            raise function.plain_error("cannot create out param for result with unsupported layout")
        kept = [index for index in range(len(types)) if index not in moved]
        marker = {"bufferize.result": UNIT} if self.add_result_attr else {}
        inputs = function.argument_attrs() + [{**attributes[index], **marker} for index in moved]
        function.set_signature(
            [*function.argument_types, *moved.values()], [types[index] for index in kept]
        )
        function.set_argument_attrs(inputs)
        function.set_result_attrs([attributes[index] for index in kept])

        lasts = [block.terminator for block in function.body.blocks]
        returns = [last for last in lasts if isinstance(last, func.Return)]
        sizes: _Sizes = {}
        for index, type in moved.items():
            parameter = function.body.entry.add_argument(type, function.location)
            returned = [terminator.uses[index].value for terminator in returns]
            hoisted = self._hoistable(returned, returns)
            positions = _size_arguments(returned, function) if hoisted else None
            if positions is not None:
                sizes[index] = positions
            for allocation in hoisted:
                Rewriter().replace(allocation, parameter)
            for terminator in returns:
                value = terminator.uses[index].value
                if value is not parameter:
                    Rewriter(terminator).insert(memref.Copy(value, parameter))
        for terminator in returns:
            terminator.values = [terminator.uses[index].value for index in kept]
        return sizes

    def _hoistable(self, returned: list[Value], returns: list[func.Return]) -> list[Operation]:
        """The allocations that can share one parameter, since no two are in use at once."""
        is_sole = len(set(returned)) == 1
        found: dict[Operation, None] = {}
        for value, terminator in zip(returned, returns):
            is_static = value.type.has_static_shape
            if (
                (self.hoist_static_allocs if is_static else self.hoist_dynamic_allocs)
                and isinstance(value.producer, memref.Allocation)
                and (is_sole or value.block is terminator.parent)
            ):
                found[value.producer] = None
        return list(found)


def _can_be_allocated(type: MemRefType) -> bool:
    """Whether a plain allocation has this type, or can always be cast to it."""
    fully_dynamic = (DYNAMIC,) * type.rank, DYNAMIC
    return type.has_identity_layout or type.strides_and_offset() == fully_dynamic


def _size_arguments(returned: list[Value], function: func.Func) -> list[int] | None:
    """The positions of the arguments that size all these buffers, if they are allocated so."""
    ops = [value.producer for value in returned]
    sizes = {tuple(op.dynamic_sizes) if isinstance(op, memref.Allocation) else None for op in ops}
    shared = sizes.pop()
    if sizes or shared is None or any(size.owner is not function.body.entry for size in shared):
        return None
    return [size.index for size in shared]


def _update_call(call: func.Call, sizes: _Sizes) -> None:
    rw = Rewriter(call)
    arguments = call.operands
    buffers: dict[Value, Value] = {}
    for result in call.results:
        type = result.type
        if not isinstance(type, MemRefType):
            continue
        if not type.has_static_shape and result.index not in sizes:
            raise call.plain_error("cannot create out param for dynamically shaped result")
        dynamic_sizes = [arguments[position] for position in sizes.get(result.index, ())]
        plain = MemRefType(type.shape, type.element_type, None, type.memory_space)
        buffer = rw.emit(memref.Alloc(dynamic_sizes, type=plain))
        buffers[result] = buffer if plain is type else rw.emit(memref.Cast(buffer, type=type))
    kept = [result.type for result in call.results if result not in buffers]
    new = rw.insert(func.Call(call.callee, [*arguments, *buffers.values()], types=kept))
    remaining = iter(new.results)
    rw.replace(call, [buffers.get(result) or next(remaining) for result in call.results])
