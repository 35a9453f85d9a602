"""The function that runs one thread."""

from __future__ import annotations

from math import prod

from pyopt.dialects import arith, func, gpu, memref
from pyopt.hints import Callable, Sequence
from pyopt.ir import DYNAMIC, I8, INDEX, ComplexType, Location, MemRefType, Operation, Type, Value
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.building.emitter import Emitter, Number, ceil_div

LANES = 32
"""The threads in a subgroup."""
ALIGNMENT = 64


class Thread:
    """Takes the body of `kernel`. The new function's arguments are the kernel's, then `place`, and
    then `buffers`, which the threads of a block share.
    """

    def __init__(self, kernel: gpu.Func | func.Func, name: str) -> None:
        self.argument_types = kernel.argument_types
        self.function = func.Func(name, kernel.function_type, "private")
        self.function.location = kernel.location
        self.function.body.take_blocks(kernel.body)
        self.buffers: list[tuple[Value, int | None]] = []
        """Each with its number of elements for each thread, if it is not of a fixed size."""
        self.stops: list[Location] = []
        """The places where the thread waits, from 1: first for its subgroup, then for its block."""
        self.subgroup_stops = 0
        entry, count = self.function.body.entry, len(self.argument_types)
        b = Builder(entry.first, kernel.location)
        self._shared: set[Value] = set()
        for position, buffer in enumerate(entry.arguments[count:]):
            if not buffer.type.has_static_shape:
                raise kernel.error("cannot run on the CPU with a buffer of unknown size")
            buffer.replace_uses(stand_in := b.emit(memref.Alloca(type=buffer.type)))
            if position < getattr(kernel, "workgroup_count", 0):
                self._shared.add(stand_in)
        entry.erase_arguments(range(count, len(entry.arguments)))
        for last in self.function.body.ops:
            if isinstance(last, gpu.Return):
                Rewriter(last).replace(last, func.Return())

    def add_argument(self, type: Type) -> Value:
        entry = self.function.body.entry
        argument = entry.add_argument(type, self.function.location)
        self.function.set_signature(entry.argument_types, self.function.result_types)
        return argument

    def add_buffer(self, type: Type, each: int | None = None) -> Value:
        self.buffers.append((self.add_argument(type), each))
        return self.buffers[-1][0]

    def add_slots(self, element: Type, each: int = 1) -> Value:
        """A buffer with `each` elements for each thread of the block."""
        return self.add_buffer(MemRefType((DYNAMIC,), element), each)

    def take_place(self) -> None:
        """Answers the ops that ask where the thread is, or for the memory of its block."""
        self.e = e = Emitter(Builder(self.function.body.entry.first))
        place = [e.number(self.add_argument(INDEX)) for _ in range(18)]
        self.id, self.block, self.grid_size, self.block_size, self.cluster_size = (
            place[first : first + 3] for first in range(0, 15, 3)
        )
        self.number, self.stop, self.active = place[15:]  # `active` has a bit for each lane
        named: dict[object, Value] = {}
        for op in self.function.walk():
            e.b.before(op)
            if isinstance(op, gpu.AxisQuery | gpu.SubgroupQuery):
                Rewriter(op).replace(op, e.value(self._answer(op)))
            elif isinstance(op, gpu.DynamicSharedMemory) or self._is_block_buffer(op):
                key = op if isinstance(op, memref.Allocation) else op.attr("name")
                named[key] = named.get(key) or self.add_buffer(op.type)
                for user in op.users:
                    if isinstance(user, memref.Dealloc):
                        user.erase()
                Rewriter(op).replace(op, named[key])

    def _is_block_buffer(self, op: Operation) -> bool:
        if not isinstance(op, memref.Allocation | memref.GetGlobal) or op.is_erased:
            return False
        if gpu.is_in_workgroup(op.type) and op.uses:
            raise op.error("cannot run on the CPU: workgroup memory needs a fixed size")
        return gpu.is_in_workgroup(op.type) or op.result in self._shared

    @property
    def count(self) -> Number:
        return self.block_size[0] * self.block_size[1] * self.block_size[2]

    def _answer(self, op: gpu.AxisQuery | gpu.SubgroupQuery) -> Number:
        at = op.axis if isinstance(op, gpu.AxisQuery) else 0
        block, cluster = self.block[at], self.cluster_size[at]
        answers: dict[type, Callable[[], Number]] = {
            gpu.ThreadId: lambda: self.id[at],
            gpu.BlockId: lambda: block,
            gpu.BlockDim: lambda: self.block_size[at],
            gpu.GridDim: lambda: self.grid_size[at],
            gpu.GlobalId: lambda: block * self.block_size[at] + self.id[at],
            gpu.ClusterId: lambda: block // cluster,
            gpu.ClusterDim: lambda: self.grid_size[at] // cluster,
            gpu.ClusterBlockId: lambda: block % cluster,
            gpu.ClusterDimBlocks: lambda: cluster,
            gpu.LaneId: lambda: self.number % LANES,
            gpu.SubgroupId: lambda: self.number // LANES,
            gpu.NumSubgroups: lambda: ceil_div(self.count, LANES),
            gpu.SubgroupSize: lambda: LANES,
        }
        return answers[type(op)]()

    def keep_stack_buffers(self) -> None:
        """Moves them to where they outlast a return."""
        e = self.e
        for op in self.function.find(memref.Alloca):
            if op.uses or not op.memref.memref_type.has_identity_layout:
                raise op.error("needs a fixed size and no layout, in a kernel whose threads wait")
            e.b.before(op)
            size = ALIGNMENT * -(-_most_bytes(op.type) // ALIGNMENT)
            bytes = MemRefType((DYNAMIC,), I8, None, op.memref.memref_type.memory_space)
            view = memref.View(
                self.add_buffer(bytes, size), e.value(self.number * size), type=op.type
            )
            Rewriter(op).replace(op, view)


def _most_bytes(type: Type) -> int:
    if isinstance(type, ComplexType):
        return 32
    if type.element_type is type:
        return _power_of_two(max(type.width or 64, 8)) // 8
    sizes = type.shape if isinstance(type, MemRefType) else map(_power_of_two, type.shape)
    return prod(sizes) * _most_bytes(type.element_type)


def _power_of_two(number: int) -> int:
    return 1 << (number - 1).bit_length()


def as_index(b: Builder, values: Sequence[Value]) -> list[Value]:
    return [v if v.type is INDEX else b.emit(arith.IndexCast(v, type=INDEX)) for v in values]
