"""Predicts the type of the buffer that a tensor will get."""

from __future__ import annotations

from pyopt.analysis.in_place.flow import Flow, owner_of
from pyopt.bufferize.borders import buffer_behind
from pyopt.hints import Final, Sequence, final
from pyopt.interfaces.bufferizable import Opaque, contiguous_buffer, strided_buffer
from pyopt.interfaces.bufferizing import BufferTypes
from pyopt.ir import Attribute, BaseMemRefType, BaseTensorType, Operation, Type, Use, Value
from pyopt.ir.tensors import tensor_uses

_COSTLY: Final = 200
"""Answers improve as ops are rewritten, so only those that took this many steps are kept."""


@final
class TypeInference(BufferTypes):
    """Asks the models, the earliest value first, so that none has to recurse along a chain."""

    def __init__(self, flow: Flow, is_rewriting: bool) -> None:
        self._is_rewriting = is_rewriting  # otherwise no answer goes out of date
        self._flow = flow
        self._options = flow.options
        self._known: dict[Value, BaseMemRefType] = {}  # in the order found
        self._pending: set[Value] = set()
        self._arguments: dict[Value, BaseMemRefType] = {}  # those that were costly to find
        self._effort = 0

    def of(self, value: Value) -> BaseMemRefType:
        type = self._look_up(value)
        if type is not None:
            return type
        if value in self._pending:  # around a cycle of blocks, which their model cuts
            return self._ask(value)
        is_outermost = self._is_rewriting and not self._pending
        type = self._solve(value)
        if is_outermost:
            if self._effort > _COSTLY:
                self._arguments.update({v: t for v, t in self._known.items() if v.producer is None})
            self._known.clear()
            self._effort = 0
        return type

    def _look_up(self, value: Value) -> BaseMemRefType | None:
        value = buffer_behind(value) or value
        if isinstance(value.type, BaseMemRefType):
            return value.type
        return self._known.get(value) or self._arguments.get(value)

    def _ask(self, value: Value) -> BaseMemRefType:
        self._effort += 1
        return self._flow.model(owner_of(value)).buffer_type(value, self)

    def _solve(self, goal: Value) -> BaseMemRefType:
        stack = [(goal, False)]
        while stack:
            value, is_ready = stack.pop()
            if is_ready:
                self._known[value] = self._ask(value)
                self._pending.remove(value)
            elif value not in self._pending and self._look_up(value) is None:
                self._pending.add(value)
                stack.append((value, True))
                stack += [(use.value, False) for use in self._needs(value)]
        return self._known[goal]

    def _needs(self, value: Value) -> Sequence[Use]:
        """The operands whose types that of `value` is likely to follow from."""
        op, sources = value.producer, self._flow.sources(value)
        if sources or op is None or isinstance(self._flow.model(op), Opaque):
            return sources
        return tensor_uses(op)

    def assuming(self, argument: Value, type: BaseMemRefType, value: Value) -> BaseMemRefType:
        count, pending = len(self._known), self._pending
        self._known[argument] = type
        self._pending = {argument}
        answer = self.of(value)
        self._pending = pending
        while len(self._known) > count:
            self._known.popitem()
        return answer

    def is_pending(self, value: Value) -> bool:
        return value in self._pending

    def any(self, value: Value) -> BaseMemRefType:
        return self._laid_out(value.type, owner_of(value), at_boundary=False)

    def at_boundary(self, tensor: Type, function: Operation) -> BaseMemRefType:
        return self._laid_out(tensor, function, at_boundary=True)

    def _laid_out(self, tensor: Type, op: Operation, at_boundary: bool) -> BaseMemRefType:
        if not tensor.element_type.is_memref_element():
            raise op.plain_error(f"invalid memref element type '{tensor.element_type}'")
        make = contiguous_buffer if self._options.is_contiguous(at_boundary) else strided_buffer
        return make(tensor, self.default_space(tensor, op))

    def default_space(self, tensor: Type, op: Operation) -> Attribute | None:
        assert isinstance(tensor, BaseTensorType)
        by_encoding = self._options.use_encoding_for_memory_space
        if self._options.must_infer_memory_space or (by_encoding and not tensor.has_rank):
            raise op.plain_error("could not infer memory space")
        return tensor.encoding if by_encoding else None
