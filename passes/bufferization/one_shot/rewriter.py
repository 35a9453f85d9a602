"""The allocations, casts and copies that bufferization makes."""

from __future__ import annotations

from pyopt.analysis.in_place.flow import Flow, owner_of
from pyopt.analysis.in_place.hazards import Hazard
from pyopt.bufferize import Driver
from pyopt.dialects import arith, bufferization, memref, tensor
from pyopt.dialects.bufferization.buffers import cast_or_copy
from pyopt.interfaces.shapes import reified_shape
from pyopt.ir import (
    DYNAMIC,
    Attribute,
    BaseMemRefType,
    Operation,
    Type,
    Use,
    Value,
)
from pyopt.passes.bufferization.one_shot.constants import Constants
from pyopt.passes.bufferization.one_shot.options import Options
from pyopt.passes.bufferization.one_shot.remarks import Remarks


class Bufferizer(Driver):
    """The driver, with the ops of the memref and bufferization dialects."""

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.remarks = Remarks()
        self._constants = Constants(self.alignment)

    def on_unused(self, op: Operation) -> None:
        self.remarks.discard(op)

    # On tensors

    def insert_copies(self, scope: Operation, decisions: Flow) -> None:
        for op in scope.find(bufferization.AllocTensor) if self.remarks.are_wanted else ():
            if self.flow.allows(op):
                self.remarks.add(op, "copies" if op.copy else "allocates", "as this op asks")
        super().insert_copies(scope, decisions)

    def copy_operands(self, op: Operation) -> None:
        flow = self.decisions
        uses = flow.copied_uses(op)
        if not uses:
            return
        views = [(use, self._view_made_of(use), flow.needs_contents(use)) for use in uses]
        for use, view, is_copied in views:
            if view is None:
                use.set(self._new_buffer(use.value, use, is_copied))
                continue
            # The view may be much smaller than the operand.
            with self.after(op):
                new = self._new_buffer(view, use, is_copied)
            for later in view.uses:
                if later.op is not new.producer and not isinstance(later.op, tensor.Dim):
                    later.set(new)

    def _view_made_of(self, use: Use) -> Value | None:
        """The result that is a view of `use` and of nothing else, if that is all its op does."""
        model = self.decisions.model(use.op)
        aliases = model.aliases(use)
        if len(aliases) != 1 or model.writes(use) or aliases[0].producer is not use.op:
            return None
        view = aliases[0]
        return view if view.type.has_rank and len(model.sources(view)) == 1 else None

    def _new_buffer(self, like: Value, use: Use, copy: bool) -> Value:
        hazard = self.decisions.hazards.get(use)
        reason = "writes are not analyzed here" if hazard is None else hazard.reason
        why = f"for operand #{use.index} of '{use.op.name}': {reason}"
        return self._allocate(like, why, copy, hazard)

    def allocate(self, like: Value, why: str, copy: bool = False) -> Value:
        return self._allocate(like, why, copy, None)

    def _allocate(self, like: Value, why: str, copy: bool, hazard: Hazard | None) -> Value:
        if not like.type.has_rank:
            raise owner_of(like).plain_error("copying of unranked tensors is not implemented")
        if copy:
            new = bufferization.AllocTensor(copy=like, type=like.type)
        else:
            sizes, space = self._dynamic_sizes(like), self.types.of(like).memory_space
            new = bufferization.AllocTensor(sizes, memory_space=space, type=like.type)
        self.insert(new)
        self.remarks.add(new, "copies" if copy else "allocates", why, hazard)
        return new.result

    def _dynamic_sizes(self, value: Value) -> list[Value]:
        dims = [dim for dim, size in enumerate(value.type.shape) if size == DYNAMIC]
        sizes = reified_shape(self, value)
        if sizes is None:
            return [self.emit(tensor.Dim(value, arith.index(self, dim))) for dim in dims]
        return [arith.value_of(self, sizes[dim]) for dim in dims]

    # On buffers

    def cast(self, buffer: Value, type: Type) -> Value:
        return buffer if buffer.type is type else self.emit(memref.Cast(buffer, type=type))

    def convert(self, buffer: Value, type: Type) -> Value | None:
        converted = cast_or_copy(self, buffer, type, self.alignment)
        new = None if converted is None or converted is buffer else converted.producer
        if isinstance(new, memref.Alloc):
            self.remarks.add(new, "copies into", f"since '{buffer.type}' may not be laid out so")
        return converted

    def copy(self, source: Value, target: Value, why: str) -> None:
        self.remarks.add(self.insert(memref.Copy(source, target)), "copies", why)

    def constant_buffer(self, value: Attribute, type: BaseMemRefType, user: Operation) -> Value:
        name = self._constants.name_of(value, type, user)
        return self.emit(memref.GetGlobal(name, type=type))
