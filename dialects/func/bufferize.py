"""Tensors in signatures, calls and returns."""

from __future__ import annotations

from pyopt.dialects.bufferization import BUFFER_LAYOUT, WRITABLE, ToBuffer
from pyopt.dialects.func.ops import Call, Func, Return
from pyopt.hints import Sequence
from pyopt.interfaces.bufferizable import (
    BlocksModel,
    Bufferizable,
    bufferizable,
    is_tensor,
    tensor_uses,
)
from pyopt.interfaces.bufferizing import BufferRewriter, BufferTypes, Facts
from pyopt.ir import (
    ArrayAttr,
    Attribute,
    BaseMemRefType,
    BaseTensorType,
    DictionaryAttr,
    MemRefType,
    Type,
    Use,
    Value,
    bool_attr,
)
from pyopt.rewrite import Replacement


def _argument_attr(function: Func, index: int, name: str) -> Attribute | None:
    array = function.attr("arg_attrs")
    attrs = array.items[index] if isinstance(array, ArrayAttr) else None
    return attrs.entries.get(name) if isinstance(attrs, DictionaryAttr) else None


def _converted(type: Type, function: Func, types: BufferTypes) -> Type:
    return types.at_boundary(type, function) if isinstance(type, BaseTensorType) else type


def _argument_type(function: Func, index: int, types: BufferTypes) -> Type:
    """The type that an argument has, or will have, once `function` is bufferized."""
    old = function.argument_types[index]
    new, layout = _converted(old, function, types), _argument_attr(function, index, BUFFER_LAYOUT)
    if layout is None or new is old or not isinstance(new, MemRefType):
        return new
    return MemRefType(new.shape, new.element_type, layout, new.memory_space)


def _buffer(type: Type) -> BaseMemRefType:
    assert isinstance(type, BaseMemRefType)
    return type


@bufferizable.on(Func)
class FuncModel(BlocksModel[Func]):
    def is_writable(self, value: Value) -> bool:
        attr = _argument_attr(self.op, value.index, WRITABLE) if value.block.is_entry else None
        return attr is not bool_attr(False)

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        if value.block.is_entry:
            return _buffer(_argument_type(self.op, value.index, types))
        return super().buffer_type(value, types)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op = self.op
        arguments = [_argument_type(op, i, rw.types) for i in range(len(op.argument_types))]
        results = [_converted(type, op, rw.types) for type in op.result_types]
        for block in op.body.blocks:
            rw.bufferize_block(block)
        for last in op.returns:
            with rw.before(last), rw.located(last.location):
                for use in tensor_uses(last):
                    use.set(rw.emit(ToBuffer(use.value, type=results[use.index])))
        op.set_signature(arguments, results)
        return None


@bufferizable.on(Return)
class ReturnModel(Bufferizable[Return]):
    def bufferize(self, rw: BufferRewriter) -> Replacement:
        """The function rewrites its returns."""
        return None


@bufferizable.on(Call)
class CallModel(Bufferizable[Call]):
    """A call does what the summary of its callee says or, without one, the worst."""

    def __init__(self, op: Call, facts: Facts) -> None:
        super().__init__(op, facts)
        callee = op.resolve(facts.symbols)
        assert isinstance(callee, Func)
        self.callee = callee

    def reads(self, use: Use) -> bool:
        summary = self.facts.summaries.get(self.callee)
        return summary is None or use.index in summary.read

    def writes(self, use: Use) -> bool:
        summary = self.facts.summaries.get(self.callee)
        return summary is None or use.index in summary.written

    def aliases(self, use: Use) -> Sequence[Value]:
        summary, results = self.facts.summaries.get(self.callee), self.op.results
        if summary is None:
            return [result for result in results if is_tensor(result)]
        return [results[index] for index in summary.aliases[use.index]]

    def twins(self) -> Sequence[Sequence[Value]]:
        summary = self.facts.summaries.get(self.callee)
        groups = () if summary is None else summary.twins
        return [[self.op.results[index] for index in group] for group in groups]

    def is_writable(self, value: Value) -> bool:
        summary = self.facts.summaries.get(self.callee)
        return summary is None or value.index not in summary.constants

    def is_whole(self, value: Value) -> bool:
        summary = self.facts.summaries.get(self.callee)
        if summary is None or value.index not in summary.returned:
            return False
        return len(summary.aliases[summary.returned[value.index]]) == 1

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        return _buffer(_converted(self.callee.result_types[value.index], self.callee, types))

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        types = [_converted(type, self.callee, rw.types) for type in self.callee.result_types]
        arguments = self.op.operands
        for use in tensor_uses(self.op):
            buffer, type = rw.buffer(use.value), _argument_type(self.callee, use.index, rw.types)
            converted = rw.convert(buffer, type)
            if converted is None:
                raise self.op.error(f"cannot pass '{buffer.type}' as '{type}'")
            arguments[use.index] = converted
        return rw.insert_like(self.op, arguments, types)
