"""Has each model insert the copies that were decided on, and then rewrite its op."""

from __future__ import annotations

from pyopt.analysis.in_place.flow import Flow, check_regions, is_on_tensors
from pyopt.bufferize.borders import TO_BUFFER, TO_TENSOR, border, buffer_behind
from pyopt.bufferize.types import TypeInference
from pyopt.hints import mypyc_attr
from pyopt.interfaces.bufferizable import Opaque, incoming_edges
from pyopt.interfaces.bufferizing import BufferRewriter, Policy
from pyopt.ir.block import Block
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.effects import is_effect_free
from pyopt.ir.operation import Operation, is_used, walk
from pyopt.ir.tensors import is_tensor
from pyopt.ir.types import Type
from pyopt.ir.value import Value


@mypyc_attr(allow_interpreted_subclasses=True)
class Driver(BufferRewriter):
    """Rewrites one op at a time, with `to_buffer` and `to_tensor` between it and the others.

    When both sides of such a border have been rewritten, the pair cancels. A subclass adds the
    methods that allocate, cast and copy.
    """

    def __init__(self, options: Policy) -> None:
        super().__init__()
        self.options = options
        self.flow = Flow(options)
        self.decisions = self.flow
        self.types = TypeInference(self.flow, is_rewriting=False)
        self.alignment = options.buffer_alignment
        self._worklist: list[Operation] = []
        self._to_buffers: list[Operation] = []

    def on_inserted(self, op: Operation) -> None:
        name = op.definition.name
        if name == TO_BUFFER:
            self._to_buffers.append(op)
        elif name != TO_TENSOR and _is_wanted(op, self.flow):
            self._worklist.append(op)

    def on_moved(self, op: Operation) -> None:
        """An op that moves is on the worklist already."""

    def on_unused(self, op: Operation) -> None:
        """Tells a subclass that `op`, which is rewritten next, has results that nothing uses."""

    def insert_copies(self, scope: Operation, decisions: Flow) -> None:
        self.decisions = decisions
        for op in [op for op in walk(scope, True) if _is_wanted(op, self.flow)]:
            model = decisions.model(op)
            if not isinstance(model, Opaque):
                self.start_at(op)
                model.insert_copies(self)
        self.decisions = self.flow

    def bufferize(self, scope: Operation) -> None:
        """Rewrites the ops in `scope`, inner ones first, and those that this brings about."""
        self.types = TypeInference(self.flow, is_rewriting=True)
        ops = walk(scope, True)
        self._worklist = [op for op in ops if _is_wanted(op, self.flow)]
        self._to_buffers = [op for op in ops if op.definition.name == TO_BUFFER]
        for op in self._worklist:
            if not op.is_erased and is_on_tensors(op):
                self.rewrite(op)
        if not scope.is_erased:
            self._remove_borders(scope)
            if not self.options.allow_unknown_ops:
                self._check_leftovers()
        self.flow.forget_models()

    def rewrite(self, op: Operation) -> None:
        """Has its model rewrite this one op."""
        model = self.flow.model(op)
        if isinstance(model, Opaque):
            return
        check_regions(model)
        self.start_at(op)
        if op.results and not is_used(op):
            self.on_unused(op)
        try:
            replacement = model.bufferize(self)
        except CompileError as error:
            raise error.followed_by(op.plain_error("failed to bufferize op")) from None
        if replacement is not None:
            self._replace(op, self.values_of(replacement))

    def _replace(self, op: Operation, values: list[Value]) -> None:
        if len(values) != len(op.results):
            raise ValueError(f"'{op.name}' has {len(op.results)} results, not {len(values)}")
        self.start_at(op)
        for result in reversed(op.results):
            value = values[result.index]
            value.name = value.name or result.name
            if is_tensor(result) and not is_tensor(value):
                value = self.emit(border(TO_TENSOR, value, result.type))
            result.replace_uses(value)
        self.erase(op)

    def _remove_borders(self, scope: Operation) -> None:
        for op in self._to_buffers:
            buffer = None if op.is_erased else buffer_behind(op.uses[0].value)
            if buffer is not None:
                self.start_at(op)
                type = op.results[0].type
                buffer = buffer if buffer.type is type else self.convert(buffer, type)
            if buffer is not None:
                self.replace_results(op, [buffer])
        for op in walk(scope, False):
            if op.definition.name == TO_TENSOR and not is_used(op):
                self.erase(op)

    def _check_leftovers(self) -> None:
        for op in self._worklist:
            if op.is_erased or op.definition.name in (TO_BUFFER, TO_TENSOR):
                continue
            if is_on_tensors(op) and (is_used(op) or not is_effect_free(op)):
                raise op.plain_error("op was not bufferized")

    # What models call

    def buffer(self, value: Value) -> Value:
        if not is_tensor(value):
            return value
        buffer = buffer_behind(value)
        if buffer is not None:
            return buffer
        to_buffer = border(TO_BUFFER, value, self.types.of(value))
        to_buffer.location = value.location
        with self.after_value(value):
            return self.emit(to_buffer)

    def retype(self, argument: Value, type: Type) -> None:
        uses, tensor_type = argument.uses, argument.type
        argument.type = type
        if uses:
            with self.at_start(argument.block), self.located(argument.location):
                seen = self.emit(border(TO_TENSOR, argument, tensor_type))
            for use in uses:
                use.set(seen)

    def bufferize_block(self, block: Block) -> None:
        types = {value: self.types.of(value) for value in block.arguments if is_tensor(value)}
        for argument, type in types.items():
            self.retype(argument, type)
        for branch, edge in incoming_edges(block) if types else []:
            if isinstance(self.flow.model(branch), Opaque):
                raise branch.error("passes a tensor to a block but cannot be bufferized")
            for use, argument in zip(branch.successor_uses(edge), block.arguments):
                if argument in types:
                    use.set(self._passed_buffer(use.value, types[argument]))

    def _passed_buffer(self, value: Value, type: Type) -> Value:
        with self.after_value(value), self.located(value.location):
            return self.cast(self.emit(border(TO_BUFFER, value, self.types.of(value))), type)


def _is_wanted(op: Operation, flow: Flow) -> bool:
    return is_on_tensors(op) and flow.allows(op)
