"""Inserts the copies that were decided on, and then has each model rewrite its op."""

from __future__ import annotations

from pyopt.analysis.in_place.flow import (
    Flow,
    check_regions,
    is_on_tensors,
    owner_of,
)
from pyopt.analysis.in_place.hazards import Hazard
from pyopt.dialects import arith, bufferization, memref, tensor
from pyopt.dialects.bufferization.buffers import cast_or_copy
from pyopt.hints import Sequence
from pyopt.interfaces.bufferizable import Opaque, incoming_edges, is_tensor, tensor_uses
from pyopt.interfaces.bufferizing import BufferRewriter
from pyopt.interfaces.shapes import reified_shape
from pyopt.ir import (
    DYNAMIC,
    Attribute,
    BaseMemRefType,
    Block,
    CompileError,
    Operation,
    Type,
    Use,
    Value,
)
from pyopt.ir.effects import is_effect_free
from pyopt.passes.bufferization.one_shot.constants import Constants
from pyopt.passes.bufferization.one_shot.options import Options
from pyopt.passes.bufferization.one_shot.remarks import Remarks
from pyopt.passes.bufferization.one_shot.types import TypeInference


class Bufferizer(BufferRewriter):
    """Rewrites one op at a time, with `to_buffer` and `to_tensor` between it and the others.

    When both sides of such a border have been rewritten, the pair cancels.
    """

    def __init__(self, options: Options) -> None:
        super().__init__()
        self.flow = flow = Flow(options)
        self.types = TypeInference(flow, options, is_rewriting=False)
        self.alignment = options.buffer_alignment
        self.remarks = Remarks()
        self._options = options
        self._decisions = flow
        self._constants = Constants(self.alignment)
        self._worklist: list[Operation] = []
        self._to_buffers: list[bufferization.ToBuffer] = []

    def on_inserted(self, op: Operation) -> None:
        if isinstance(op, bufferization.ToBuffer):
            self._to_buffers.append(op)
        elif isinstance(op, bufferization.ToTensor):
            return
        elif is_on_tensors(op) and self._options.allows(op):
            self._worklist.append(op)

    def on_moved(self, op: Operation) -> None:
        """An op that moves is on the worklist already."""

    def _ops_in(self, scope: Operation) -> list[Operation]:
        allows = self._options.allows
        return [op for op in scope.walk(post_order=True) if is_on_tensors(op) and allows(op)]

    def _move_to(self, op: Operation) -> None:
        self.before(op)
        self.location = op.location

    # Copies

    def insert_copies(self, scope: Operation, decisions: Flow) -> None:
        self._decisions = decisions
        for op in self._ops_in(scope):
            if isinstance(op, bufferization.AllocTensor):
                self.remarks.add(op, "copies" if op.copy else "allocates", "as this op asks")
            model = decisions.model(op)
            if not isinstance(model, Opaque):
                self._move_to(op)
                model.insert_copies(self)

    def copy_operands(self, op: Operation) -> None:
        flow = self._decisions
        uses = [use for use in tensor_uses(op) if not flow.is_in_place(use)]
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
        model = self._decisions.model(use.op)
        aliases = model.aliases(use)
        if len(aliases) != 1 or model.writes(use) or aliases[0].producer is not use.op:
            return None
        view = aliases[0]
        return view if view.type.has_rank and len(model.sources(view)) == 1 else None

    def _new_buffer(self, like: Value, use: Use, copy: bool) -> Value:
        hazard = self._decisions.hazards.get(use)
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

    # Rewriting

    def bufferize(self, scope: Operation) -> None:
        """Rewrites the ops in `scope`, inner ones first, and those that this brings about."""
        self.types = TypeInference(self.flow, self._options, is_rewriting=True)
        self._worklist = self._ops_in(scope)
        self._to_buffers = scope.find(bufferization.ToBuffer, post_order=True)
        for op in self._worklist:
            if not op.is_erased and is_on_tensors(op):
                self._rewrite(op)
        if scope.is_erased:
            return
        for to_buffer in self._to_buffers:
            if not to_buffer.is_erased:
                self._cancel_round_trip(to_buffer)
        for to_tensor in scope.find(bufferization.ToTensor):
            if not to_tensor.is_used:
                self.erase(to_tensor)
        if not self._options.allow_unknown_ops:
            self._check_leftovers()

    def _rewrite(self, op: Operation) -> None:
        model = self.flow.model(op)
        if isinstance(model, Opaque):
            return
        check_regions(model)
        self._move_to(op)
        if op.results and not op.is_used:
            self.remarks.discard(op)
        try:
            replacement = model.bufferize(self)
        except CompileError as error:
            raise error.followed_by(op.plain_error("failed to bufferize op")) from None
        if replacement is not None:
            self._replace(op, self.values_of(replacement))

    def _replace(self, op: Operation, values: Sequence[Value]) -> None:
        self._move_to(op)
        for result, value in reversed(list(zip(op.results, values, strict=True))):
            needs_tensor = is_tensor(result) and not is_tensor(value)
            value.name = value.name or result.name
            result.replace_uses(self._as_tensor(value, result.type) if needs_tensor else value)
        self.erase(op)

    def _as_tensor(self, buffer: Value, type: Type) -> Value:
        return self.emit(bufferization.ToTensor(buffer, type=type))

    def _cancel_round_trip(self, op: bufferization.ToBuffer) -> None:
        inverse = op.tensor.producer
        if isinstance(inverse, bufferization.ToTensor):
            self._move_to(op)
            buffer = self.convert(inverse.buffer, op.type)
            if buffer is not None:
                self.replace(op, buffer)

    def _check_leftovers(self) -> None:
        borders = (bufferization.ToBuffer, bufferization.ToTensor)
        for op in self._worklist:
            if op.is_erased or isinstance(op, borders) or not is_on_tensors(op):
                continue
            if op.is_used or not is_effect_free(op):
                raise op.plain_error("op was not bufferized")

    # What models call

    def buffer(self, value: Value) -> Value:
        if isinstance(value.producer, bufferization.ToTensor):
            return value.producer.buffer
        if not is_tensor(value):
            return value
        to_buffer = bufferization.ToBuffer(value, type=self.types.of(value))
        to_buffer.location = value.location
        with self.after_value(value):
            return self.emit(to_buffer)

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

    def retype(self, argument: Value, type: Type) -> None:
        uses, tensor_type = argument.uses, argument.type
        argument.type = type
        if uses:
            with self.at_start(argument.block), self.located(argument.location):
                seen = self._as_tensor(argument, tensor_type)
            for use in uses:
                use.set(seen)

    def bufferize_block(self, block: Block) -> None:
        types = {value: self.types.of(value) for value in block.arguments if is_tensor(value)}
        for argument, type in types.items():
            self.retype(argument, type)
        for branch, edge in incoming_edges(block) if types else ():
            if isinstance(self.flow.model(branch), Opaque):
                raise branch.error("passes a tensor to a block but cannot be bufferized")
            for use, argument in zip(branch.successor_uses(edge), block.arguments):
                if argument in types:
                    use.set(self._passed_buffer(use.value, types[argument]))

    def _passed_buffer(self, value: Value, type: Type) -> Value:
        with self.after_value(value), self.located(value.location):
            buffer = self.emit(bufferization.ToBuffer(value, type=self.types.of(value)))
            return self.cast(buffer, type)

    def constant_buffer(self, value: Attribute, type: BaseMemRefType, user: Operation) -> Value:
        name = self._constants.name_of(value, type, user)
        return self.emit(memref.GetGlobal(name, type=type))
