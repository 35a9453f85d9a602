"""Turns tasks into functions that are coroutines."""

from __future__ import annotations

from pyopt.dialects import async_, cf, func
from pyopt.hints import Sequence
from pyopt.ir import (
    CONSTANT,
    ArrayAttr,
    Block,
    FunctionType,
    Operation,
    Region,
    StringAttr,
    SymbolTable,
    Value,
)
from pyopt.rewrite import Builder, Rewriter


def sink_constants(region: Region, rw: Rewriter) -> None:
    """Gives `region` its own copies of the constants that it uses."""
    with rw.at_start(region.entry):
        for value in region.captured_values():
            if value.producer is not None and value.producer.has_trait(CONSTANT):
                copy = rw.clone(value.producer).result
                for use in region.uses_of(value):
                    use.set(copy)


class Coroutine:
    """Makes `function` one. It creates its results first, and returns them when it first waits."""

    def __init__(self, function: func.Func) -> None:
        self.function = function
        entry, rw = function.body.entry, Rewriter(location=function.location)
        self.start = rw.split_block(entry, entry.first)
        rw.at_end(entry)
        self.results = [rw.emit(async_.RuntimeCreate(type=type)) for type in function.result_types]
        identity = rw.emit(async_.CoroId())
        self.handle = rw.emit(async_.CoroBegin(identity))
        rw.insert(cf.Branch(self.start))
        self.finish, self._destroy, self._leave = [rw.add_block(function.body) for _ in range(3)]
        rw.insert(async_.CoroEnd(self.handle))
        rw.insert(func.Return(self.results))
        for block in (self.finish, self._destroy):
            rw.at_end(block)
            rw.insert(async_.CoroFree(identity, self.handle))
            rw.insert(cf.Branch(self._leave))
        function.set_attr("passthrough", ArrayAttr([StringAttr("presplitcoroutine")]))
        self._failure: Block | None = None

    def suspend(self, b: Builder, request: Operation, then: Block) -> None:
        """Ends a block. `request` tells the runtime when to go on."""
        state = b.emit(async_.CoroSave(self.handle))
        b.insert(request)
        b.insert(async_.CoroSuspend(state, self._leave, then, self._destroy))

    def failure(self) -> Block:
        """The block that fails all results."""
        if self._failure is None:
            b = Builder(location=self.function.location)
            self._failure = b.add_block(self.function.body, before=self.finish)
            for result in self.results:
                b.insert(async_.RuntimeSetError(result))
            b.insert(cf.Branch(self.finish))
        return self._failure

    def succeed(self, b: Builder, values: Sequence[Value]) -> None:
        tokens = [result for result in self.results if result.type is async_.TOKEN]
        for value, result in zip(values, self.results[len(tokens) :]):
            b.insert(async_.RuntimeStore(value, result))
            b.insert(async_.RuntimeSetAvailable(result))
        for token in tokens:
            b.insert(async_.RuntimeSetAvailable(token))
        b.insert(cf.Branch(self.finish))


def outline_task(task: async_.Execute, symbols: SymbolTable) -> Coroutine:
    rw = Rewriter(task)
    sink_constants(task.body, rw)
    inputs = list(dict.fromkeys(task.operands + task.body.captured_values()))
    type = FunctionType([value.type for value in inputs], task.types)
    with rw.at_end(symbols.op.regions[0].entry):
        function = rw.insert(func.Func("async_execute_fn", type, "private"))
        rw.at_end(function.add_entry_block())
        mapping = dict(zip(inputs, function.body.arguments))
        for dependency in task.dependencies:
            rw.insert(async_.Await(mapping[dependency]))
        for operand, argument in zip(task.body_operands, task.body.arguments):
            mapping[argument] = (
                rw.insert(async_.Await(mapping[operand])).results or [mapping[operand]]
            )[0]
        for op in task.body.ops:
            rw.clone(op, mapping)
        coroutine = Coroutine(function)
        rw.erase(function.body.entry.terminator)
        rw.at_end(function.body.entry)
        coroutine.suspend(rw, async_.RuntimeResume(coroutine.handle), coroutine.start)
    rw.replace(task, func.Call(symbols.add(function), inputs, types=task.types))
    return coroutine
