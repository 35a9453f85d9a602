"""--plan-memory: temporaries become parts of arenas, which runtime/arenas.mlir keeps for reuse."""

from __future__ import annotations

from dataclasses import dataclass
from math import prod

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import arith, func, llvm, memref
from pyopt.dialects.llvm.sizes import sizes_at
from pyopt.ir import DYNAMIC, I8, I64, Block, FloatType, IntegerType, MemRefType, Operation, Value
from pyopt.passes.convert.llvm.runtime import call
from pyopt.passes.convert.llvm.types import LLVMTypes
from pyopt.passes.optimize.runtime import RETURN_ARENA, TAKE_ARENA, include
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Builder

_ALIGNMENT = 64
_WIDTHS = (1, 8, 16, 32, 64)
_BYTES = MemRefType((DYNAMIC,), I8)
_MOST_BYTES = 1 << 48  # of one buffer, so that the sum of all cannot wrap


@dataclass
class _Temporary:
    """A buffer that its block allocates and frees, at the positions `start` and `end`."""

    alloc: memref.Alloc
    dealloc: Operation
    start: int
    end: int
    offset: int = 0

    @property
    def size(self) -> int:
        """In bytes; of a dynamic buffer, the static factor."""
        type = self.alloc.type
        return prod([n for n in type.shape if n != DYNAMIC]) * max(type.element_type.width // 8, 1)


class PlanMemory(Pass, name="plan-memory"):
    """Pack the temporaries of each block into one arena, which is kept between calls."""

    anchor = "builtin.module"
    min_bytes: int = option(default=1 << 15, minimum=0, help="Less than this is left to malloc.")

    def run(self, op: Operation) -> None:
        arenas: list[list[_Temporary]] = []
        functions = [each for each in op.regions[0].ops if isinstance(each, func.Func)]
        for block in dict.fromkeys([a.block for f in functions for a in f.find(memref.Alloc)]):
            found = _temporaries_in(block)
            static = [each for each in found if each.alloc.type.has_static_shape]
            arenas += [static] if static and sum(t.size for t in static) >= self.min_bytes else []
            arenas += [[each] for each in found if not each.alloc.type.has_static_shape]
        if arenas and sizes_at(op).index_width == 64 and include(op, "arenas.mlir"):
            for temporaries in arenas:
                _place_in_arena(temporaries)


def _temporaries_in(block: Block) -> list[_Temporary]:
    positions, found = {op: position for position, op in enumerate(block.ops)}, []
    for op, position in positions.items():
        if isinstance(op, memref.Alloc) and _is_plain(op):
            match [user for user in op.result.users if isinstance(user, memref.Dealloc)]:
                case [dealloc] if dealloc in positions:
                    found.append(_Temporary(op, dealloc, position, positions[dealloc]))
    return [each for each in found if each.size < _MOST_BYTES]


def _is_plain(op: memref.Alloc) -> bool:
    type, element = op.result.memref_type, op.type.element_type
    is_number = isinstance(element, IntegerType | FloatType) and element.width in _WIDTHS
    is_placed = not type.has_identity_layout or type.memory_space is not None
    return is_number and not is_placed and (op.alignment or 1) <= _ALIGNMENT


def _pack(temporaries: list[_Temporary]) -> int:
    """Gives each the lowest offset that is free while it lives, largest first. Returns the size."""
    rivals: dict[int, list[_Temporary]] = {each.start: [] for each in temporaries}
    live: list[_Temporary] = []
    for each in temporaries:
        live = [other for other in live if other.end > each.start]
        for other in live:  # the one that is placed later must avoid the other
            earlier, later = (other, each) if other.size >= each.size else (each, other)
            rivals[later.start].append(earlier)
        live.append(each)
    for each in sorted(temporaries, key=lambda each: -each.size):
        for other in sorted(rivals[each.start], key=lambda other: other.offset):
            if each.offset + each.size <= other.offset:
                break
            end = other.offset + other.size
            each.offset = max(each.offset, end + -end % _ALIGNMENT)
    return max(each.offset + each.size for each in temporaries)


def _place_in_arena(temporaries: list[_Temporary]) -> None:
    first = temporaries[0].alloc
    b = Builder(first)
    size = arith.constant(b, _pack(temporaries), I64)
    for extent in first.dynamic_sizes:
        size = b.emit(arith.MulI(size, b.emit(arith.IndexCast(extent, type=I64))))
    address = call(b, TAKE_ARENA, [size], llvm.PTR).result
    arena = _as_bytes(b, address, size)
    call(
        Builder(max(temporaries, key=lambda each: each.end).dealloc), RETURN_ARENA, [address, size]
    )
    for each in temporaries:
        b, alloc = Builder(each.alloc), each.alloc
        view = memref.View(arena, arith.index(b, each.offset), alloc.dynamic_sizes, type=alloc.type)
        each.dealloc.erase()
        alloc.replace_uses([b.emit(view)])
        alloc.erase()


def _as_bytes(b: Builder, address: Value, size: Value) -> Value:
    type = LLVMTypes().convert(_BYTES)
    assert type is not None
    descriptor = b.emit(llvm.Poison(type=type))
    zero, one = arith.constant(b, 0, I64), arith.constant(b, 1, I64)
    for position, field in {
        (0,): address,
        (1,): address,
        (2,): zero,
        (3, 0): size,
        (4, 0): one,
    }.items():
        descriptor = b.emit(llvm.InsertValue(descriptor, field, position))
    return b.emit(UnrealizedCast([descriptor], type=_BYTES))
