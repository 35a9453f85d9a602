"""Makes a structured op work on copies of the subviews that it takes."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds
from pyopt.dialects import arith, complex, gpu, linalg, memref
from pyopt.hints import Collection, Sequence
from pyopt.interfaces.functions import Function
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.interfaces.slices import without_dims
from pyopt.ir import (
    DYNAMIC,
    I8,
    INDEX,
    Attribute,
    ComplexType,
    FloatType,
    IntegerType,
    MemRefType,
    Operation,
    Type,
    Value,
    VectorType,
)
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.refusals import Refusal


def _byte_size(element: Type) -> int | None:
    """How far apart elements are in memory."""
    if isinstance(element, ComplexType):
        part = _byte_size(element.part_type)
        return part and 2 * part
    if element is INDEX or isinstance(element, IntegerType | FloatType):
        return 1 << ((64 if element is INDEX else element.width) - 1 >> 3).bit_length()
    lane = _byte_size(element.element_type) if isinstance(element, VectorType) else None
    return lane and lane << (element.num_elements - 1).bit_length()


class Buffers:
    """Where the copies go: by default, into views of new bytes beside the op."""

    def __init__(
        self, space: Attribute | None = None, on_stack: bool = False, alignment: int | None = None
    ) -> None:
        self.space, self.on_stack, self.alignment = space, on_stack, alignment

    def problem(self, op: Operation, element: Type, sizes: Sequence[Mixed]) -> str | None:
        return None if _byte_size(element) else f"'{element}' has no known size"

    def _new(self, b: Builder, type: Type, sizes: Sequence[Value] = ()) -> Value:
        kind = memref.Alloca if self.on_stack else memref.Alloc
        return b.emit(kind(sizes, alignment=self.alignment, type=type))

    def allocate(self, b: Builder, element: Type, sizes: Sequence[Value]) -> Value:
        zero, count, width = arith.index(b, 0), arith.index(b, 1), _byte_size(element) or 0
        for size in sizes:
            count = b.fold(arith.MulI(count, size))
        if (number := constant_int(count)) is not None:
            bytes = self._new(b, MemRefType([number * width], I8, None, self.space))
        else:
            length = b.fold(arith.MulI(arith.index(b, width), count))
            bytes = self._new(b, MemRefType([DYNAMIC], I8, None, self.space), [length])
        type = MemRefType([DYNAMIC] * len(sizes), element, None, self.space)
        return b.emit(memref.View(bytes, zero, sizes, type=type))

    def copy(self, b: Builder, source: Value, target: Value) -> None:
        b.insert(linalg.Copy([source], [target]))

    def free(self, b: Builder, buffer: Value) -> None:
        if not self.on_stack and isinstance(buffer.producer, memref.View):
            b.insert(memref.Dealloc(buffer.producer.source))


class DeviceBuffers(Buffers):
    """Buffers of static size at the start of the function: a thread's stack, or its workgroup's."""

    def problem(self, op: Operation, element: Type, sizes: Sequence[Mixed]) -> str | None:
        is_fit = op.enclosing(Function) and None not in map(constant_int, sizes)
        return None if is_fit else "it is in no function, or a size has no constant bound"

    def allocate(self, b: Builder, element: Type, sizes: Sequence[Value]) -> Value:
        function = b.anchor and b.anchor.enclosing(Function)
        assert function is not None
        shape = [constant_int(size) or 0 for size in sizes]
        with b.at_start(function.regions[0].entry):
            return self._new(b, MemRefType(shape, element, None, self.space))

    def copy(self, b: Builder, source: Value, target: Value) -> None:
        self._wait(b)
        b.insert(memref.Copy(source, target))
        self._wait(b)

    def _wait(self, b: Builder) -> None:
        if not self.on_stack:
            b.insert(gpu.Barrier())


def _bounded(size: Mixed) -> Mixed:
    bounds = Bounds(thorough=False)
    bound = bounds.upper(bounds[size])
    return size if bound is None else bound


def _zero(b: Builder, type: Type) -> Value:
    if isinstance(type, ComplexType):
        part = _zero(b, type.part_type)
        return b.emit(complex.Create(part, part))
    return arith.constant(b, 0, type)


def _allocate(
    b: Builder, view: memref.SubView, buffers: Buffers, is_exact: bool
) -> tuple[Value, Value]:
    """A buffer for the largest that `view` can be, and the part of it that `view` fills."""
    ranges = [[arith.value_of(b, item) for item in items] for items in zip(*view.mixed_lists)]
    most: list[Value] = []
    sizes: list[Value] = []
    for _, size, _ in without_dims(ranges, view.dropped_dims):
        most.append(size if is_exact else arith.value_of(b, _bounded(size)))
        sizes.append(b.fold(memref.Dim(view.result, arith.index(b, len(sizes)))))
    whole = buffers.allocate(b, view.type.element_type, most)
    return whole, b.fold(memref.subview(whole, [0] * len(sizes), sizes, [1] * len(sizes)))


def promote(
    op: linalg.Structured,
    rw: Rewriter,
    buffers: Buffers,
    operands: Collection[int],
    full: Collection[int] = (),
    is_exact: bool = False,
) -> linalg.Structured | Refusal:
    """Promotes those of `operands` that are subviews, to buffers that fit their bounds.

    For one that is in `full`, the op takes all of its buffer, whose rest is zero. With `is_exact`
    each buffer has just the size of its subview.
    """
    views = {
        use: view
        for use in op.uses
        if use.index in operands and isinstance(view := use.value.producer, memref.SubView)
    }
    if not op.is_on_buffers or not views:
        return Refusal("it is not on buffers, or none of the chosen operands is a subview")
    for view in views.values():
        sizes = view.mixed_sizes if is_exact else list(map(_bounded, view.mixed_sizes))
        if problem := buffers.problem(op, view.type.element_type, sizes):
            return Refusal(problem)
    rw.before(op)
    copies = {}
    for use, view in views.items():
        whole, _ = copies[use] = _allocate(rw, view, buffers, is_exact)
        if use.index in full:
            rw.insert(linalg.Fill([_zero(rw, whole.type.element_type)], [whole]))
    for use, (whole, part) in copies.items():
        if op.needs_contents(use) or not isinstance(op, linalg.Generic):  # as in MLIR
            buffers.copy(rw, use.value, part)
        use.set(whole if use.index in full else part)
    rw.after(op)
    for use in [use for use in op.init_uses if use in views]:
        buffers.copy(rw, copies[use][1], views[use].result)
    for whole, _ in copies.values():
        buffers.free(rw, whole)
    return op
