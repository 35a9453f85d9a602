"""The ops whose result gets a new buffer."""

from __future__ import annotations

from itertools import product

from pyopt.dialects import affine, arith, bufferization, linalg, memref
from pyopt.dialects.affine.compose import folded_apply
from pyopt.dialects.tensor.ops import (
    Concat,
    Dim,
    Empty,
    FromElements,
    Generate,
    InsertSlice,
    Pad,
    Splat,
    mixed_sizes,
)
from pyopt.hints import Callable, TypeVar
from pyopt.interfaces.bufferizable import Bufferizable, bufferizable, contiguous_buffer
from pyopt.interfaces.bufferizing import BufferRewriter, BufferTypes
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import DYNAMIC, AffineMap, BaseMemRefType, Operation, Region, Value
from pyopt.ir.affine import symbol_exprs
from pyopt.rewrite import Replacement

OpT = TypeVar("OpT", bound=Operation)


class _Allocating(Bufferizable[OpT]):
    def repeats(self, region: Region) -> bool:
        return True

    def allocate(self, rw: BufferRewriter) -> Value:
        return rw.allocate(self.op.result, f"for the result of '{self.op.name}'")

    def allocate_buffer(self, rw: BufferRewriter) -> Value:
        new = self.allocate(rw)
        return rw.emit(bufferization.ToBuffer(new, type=rw.types.of(new)))

    def tabulate(self, rw: BufferRewriter, element: Callable[[], Value]) -> Value:
        """A new tensor, with a loop body from `element` that computes each of its elements."""
        loops = rw.insert(linalg.Map([], self.allocate(rw)))
        with rw.at_end(loops.body):
            rw.insert(linalg.Yield([element()]))
        return loops.result

    def tabulate_body(self, rw: BufferRewriter) -> Value:
        """A new tensor whose elements the op's region computes from their indices."""

        def element() -> Value:
            body = self.op.regions[0].entry
            indices = [rw.emit(linalg.Index(dim)) for dim in range(len(body.arguments))]
            terminator = body.terminator
            assert rw.block is not None
            rw.inline_block(body, rw.block, indices)
            value = terminator.operands[0]
            rw.erase(terminator)
            return value

        return self.tabulate(rw, element)


@bufferizable.on(Empty)
class EmptyModel(_Allocating[Empty]):
    def is_blank(self, value: Value) -> bool:
        return True

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        if self.op.is_used:
            return self.allocate(rw)
        rw.erase(self.op)
        return None


@bufferizable.on(FromElements)
class FromElementsModel(_Allocating[FromElements]):
    def bufferize(self, rw: BufferRewriter) -> Replacement:
        buffer, shape, elements = self.allocate_buffer(rw), self.op.type.shape, self.op.elements
        numbers = [arith.index(rw, n) for n in range(max(shape, default=0) if elements else 0)]
        for element, indices in zip(elements, product(*[numbers[:size] for size in shape])):
            rw.insert(memref.Store(element, buffer, indices))
        return buffer


@bufferizable.on(Splat)
class SplatModel(_Allocating[Splat]):
    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return self.tabulate(rw, lambda: self.op.input)


@bufferizable.on(Generate)
class GenerateModel(_Allocating[Generate]):
    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return self.tabulate_body(rw)


@bufferizable.on(Pad)
class PadModel(_Allocating[Pad]):
    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        return contiguous_buffer(value.type, types.of(self.op.source).memory_space)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op = self.op
        for dim, size in enumerate(op.type.shape):
            if size == DYNAMIC:
                self._spell_out_size(dim, rw)
        filled, sizes = self.tabulate_body(rw), mixed_sizes(rw, op.source)
        return InsertSlice.of(op.source, filled, op.mixed_low, sizes, [1] * len(sizes))

    def _spell_out_size(self, dim: int, rw: BufferRewriter) -> None:
        """Nothing uses this sum, but MLIR's output has it."""
        op = self.op
        size = rw.emit(Dim(op.source, arith.index(rw, dim)))
        margins = [arith.value_of(rw, side[dim]) for side in (op.mixed_low, op.mixed_high)]
        inner, low, high = symbol_exprs(3)
        rw.insert(affine.Apply(AffineMap(0, 3, [inner + low + high]), [size, *margins]))


@bufferizable.on(Concat)
class ConcatModel(_Allocating[Concat]):
    def bufferize(self, rw: BufferRewriter) -> Replacement:
        whole, dim, rank = self.allocate_buffer(rw), self.op.dim, self.op.type.rank
        offsets: list[Mixed] = [0] * rank
        sizes = memref.mixed_sizes(rw, whole)
        start, length = symbol_exprs(2)
        for input in self.op.inputs:
            source = rw.buffer(input)
            sizes[dim] = memref.mixed_size(rw, source, dim)
            part = rw.emit(memref.subview(whole, offsets, sizes, [1] * rank))
            rw.copy(source, part, "into the result of 'tensor.concat'")
            offsets[dim] = folded_apply(rw, start + length, [offsets[dim], sizes[dim]])
        return whole
