"""Keeps the stack from growing with each iteration of a loop.

The body of an `scf.for` ends the life of its stack buffers, but branches cannot say that.
"""

from __future__ import annotations

from math import inf, prod

from pyopt.analysis.aliases import ADDRESSED, STORED, aliases_of, is_buffer, lasting_escapes
from pyopt.analysis.bounds import Bounds
from pyopt.analysis.graphs import blocks_in_loops
from pyopt.dialects import llvm, memref, scf
from pyopt.hints import Sequence
from pyopt.interfaces.loops import Loop
from pyopt.ir import (
    INDEX,
    Block,
    Dominance,
    FloatType,
    IntegerType,
    MemRefType,
    Operation,
    Region,
    SymbolTables,
    Type,
    UnrankedMemRefType,
    VectorType,
)
from pyopt.rewrite import Builder

_ALLOCATIONS = ("memref.alloca", "llvm.alloca")
_MAKE_DESCRIPTORS = (  # on the stack, if a result has no rank
    *("memref.cast", "memref.memory_space_cast", "memref.reshape"),
    *("bufferization.clone", "func.call", "func.call_indirect"),
)
_HARMLESS_BYTES = 2 << 20  # a quarter of the usual stack
_OTHER_BYTES = 256  # allowed for a descriptor, or for an element that is not a number


def limit_stack_in_loops(root: Operation) -> None:
    """Makes the iterations of scf loops share their stack space, unless they need little of it.

    A static buffer moves to the start of the function. Any other is released by each iteration.
    """
    frames: dict[Region, list[Operation]] = {}
    for op in filter(_uses_stack, root.walk()):
        if _loops_around(op):
            frames.setdefault(_frame(op), []).append(op)
    for frame, ops in frames.items():
        looping = blocks_in_loops(frame.op)
        counts: dict[Loop, float] = {}
        if sum(_most_bytes(op) * _most_runs(op, looping, counts) for op in ops) <= _HARMLESS_BYTES:
            continue
        staying = hoist_stack_buffers(ops)
        for loop in dict.fromkeys(loop for op in staying for loop in _loops_around(op)):
            if all(_ends_with_iteration(op, loop) for op in staying if loop.encloses(op)):
                _release_each_iteration(loop)


def hoist_stack_buffers(ops: Sequence[Operation]) -> list[Operation]:
    """Moves each static buffer that is dead before its op runs again. Returns the other ops."""
    dominance, symbols = Dominance(), SymbolTables()
    staying = []
    for op in reversed(ops):
        if not isinstance(op, memref.Alloca) or op.uses or _is_kept(op, symbols):
            staying.append(op)
            continue
        heads = [alias.producer or alias.block.first for alias in aliases_of(op.result)[1:]]
        if all(head and dominance.properly_dominates(op, head) for head in heads):
            entry = _frame(op).entry
            entry.insert(op, entry.first)
        else:
            staying.append(op)
    return staying


def repeated_stack_buffers(root: Operation) -> list[memref.Alloca]:
    """Those that branches can lead back to."""
    buffers = root.find(memref.Alloca)
    looping = blocks_in_loops(root) if buffers else ()
    return [op for op in buffers if op.block in looping]


def _uses_stack(op: Operation) -> bool:
    if op.name in _MAKE_DESCRIPTORS:
        return any(isinstance(type, UnrankedMemRefType) for type in op.types)
    if op.name == "memref.dim":  # it looks a variable dimension up in a copy of the sizes
        return op.uses[1].value.constant is None
    return op.name in _ALLOCATIONS


def _is_kept(op: Operation, symbols: SymbolTables) -> bool:
    return any(
        lasting_escapes(alias, symbols) & (STORED | ADDRESSED)
        for result in filter(is_buffer, op.results)
        for alias in aliases_of(result)
    )


def _frame(op: Operation) -> Region:
    """The region that `op` is directly in once the scf ops around it are branches."""
    region = op.block.region
    while region.op.dialect_name == "scf" and region.parent_region is not None:
        region = region.parent_region
    return region


def _loops_around(op: Operation) -> list[Loop]:
    owner = _frame(op).op
    return [each for each in op.ancestors[: op.ancestors.index(owner)] if isinstance(each, Loop)]


def _most_runs(op: Operation, looping: set[Block], counts: dict[Loop, float]) -> float:
    """`counts` remembers the loops, each of which costs a proof."""
    if any(each.parent in looping for each in (op, *op.ancestors)):
        return inf
    loops = _loops_around(op)
    counts |= {loop: _most_iterations(loop) for loop in loops if loop not in counts}
    return prod(counts[loop] for loop in loops)


def _most_iterations(loop: Loop) -> float:
    if not isinstance(loop, scf.For):
        return inf
    b = Bounds(at=loop)
    span, step = b.upper(b[loop.upper_bound] - b[loop.lower_bound]), b.lower(b[loop.step])
    if span is None or (loop.unsigned_cmp and not b.proves(b[loop.upper_bound])):
        return inf
    return max(1, -(-span // max(1, step or 1)))


def _most_bytes(op: Operation) -> float:
    b = Bounds(at=op)
    if isinstance(op, llvm.Alloca):
        sizes, element = [b[op.array_size]], op.elem_type
    elif isinstance(op, memref.Alloca) and op.result.memref_type.layout is None:
        sizes, element = [b.size(op.result, n) for n in range(op.type.rank)], op.type.element_type
    else:
        return inf if isinstance(op, memref.Alloca) else _OTHER_BYTES
    limits = [b.upper(size) for size in sizes]
    count = prod(inf if limit is None else max(1, limit) for limit in limits)
    return count * _element_bytes(element) + (op.alignment or 16)


def _element_bytes(type: Type) -> float:
    """At least the size, padding included."""
    if isinstance(type, IntegerType | FloatType) or type is INDEX:
        return 1 << ((type.width + 7) // 8 - 1).bit_length()
    if isinstance(type, VectorType):
        return (
            type.num_elements * _element_bytes(type.element_type) * (32 if type.is_scalable else 2)
        )
    return inf if isinstance(type, llvm.ArrayType | llvm.StructType) else _OTHER_BYTES


def _ends_with_iteration(op: Operation, loop: Loop) -> bool:
    """Whether nothing needs the stack space of `op` once `loop` starts over."""
    carried = loop.regions[0].arguments
    if not isinstance(op, memref.Alloca) and not all(map(_is_plain, (v.type for v in carried))):
        return False
    if isinstance(op, llvm.Alloca):
        return isinstance(loop, scf.For)
    is_scoped = isinstance(op, memref.Alloca) and isinstance(loop, scf.For)
    if not is_scoped and _is_kept(op, SymbolTables()):
        return False
    return not isinstance(op, memref.Alloca) or set(carried).isdisjoint(aliases_of(op.result))


def _is_plain(type: Type) -> bool:
    """Whether a value of `type` cannot hold a descriptor's address."""
    return isinstance(type, IntegerType | FloatType | VectorType | MemRefType) or type is INDEX


def _release_each_iteration(loop: Loop) -> None:
    last = loop.regions[-1].entry.terminator
    saved = Builder(loop).emit(llvm.StackSave())
    Builder(last, loop.location).insert(llvm.StackRestore(saved))
