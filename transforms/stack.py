"""Keeps the stack from growing with each iteration of a loop.

The body of an `scf.for` ends the life of its stack buffers, but branches cannot say that.
"""

from __future__ import annotations

from math import inf, prod

from pyopt.analysis.aliases import ADDRESSED, STORED, aliases_of, is_buffer, lasting_escapes
from pyopt.analysis.bounds import Bounds
from pyopt.analysis.graphs import blocks_in_loops, cycles_among, reachable
from pyopt.dialects import arith, cf, llvm, memref, scf
from pyopt.hints import Iterator, Sequence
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
    Value,
    VectorType,
)
from pyopt.ir.affine import AffineConstant
from pyopt.ir.dominance import depth_first_blocks
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.cf.edges import Constants, edges_into, edges_to, join, target_of

_ALLOCATIONS = ("memref.alloca", "llvm.alloca")
_MAKE_DESCRIPTORS = (  # on the stack, if a result has no rank
    *("memref.cast", "memref.memory_space_cast", "memref.reshape"),
    *("bufferization.clone", "func.call", "func.call_indirect"),
)
MAY_USE_STACK = frozenset(("memref.alloca", "memref.dim", *_MAKE_DESCRIPTORS))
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
        staying = _hoist_static_buffers(ops)
        for loop in dict.fromkeys(loop for op in staying for loop in _loops_around(op)):
            carried, is_scope = loop.regions[0].arguments, isinstance(loop, scf.For)
            inside = filter(loop.encloses, staying)
            if all(_ends_with_iteration(op, carried, is_scope) for op in inside):
                saved = Builder(loop).emit(llvm.StackSave())
                last = loop.regions[-1].entry.terminator
                Builder(last, loop.location).insert(llvm.StackRestore(saved))


def open_scope(scope: memref.AllocaScope) -> None:
    """Moves the body out, where it may have branches. It still frees its stack buffers."""
    rw = Rewriter(scope)
    saved = rw.emit(llvm.StackSave()) if any(map(_uses_stack, scope.walk())) else None
    values = rw.inline_body(scope.body.entry, scope)
    if saved is not None:
        rw.insert(llvm.StackRestore(saved))
    rw.replace(scope, values)


def limit_stack_in_branches(users: Sequence[Operation]) -> None:
    """Makes the iterations of loops of branches share the stack space of `users`."""
    staying = _hoist_static_buffers(users)
    growing = {op.block for op in staying}
    for region in dict.fromkeys(op.block.region for op in staying):
        _give_loops_one_entry(region, growing)
        dominance = Dominance()
        loops = {
            header: [end for end in header.predecessors if dominance.block_dominates(header, end)]
            for header in region.blocks
        }
        for header in [h for h, ends in loops.items() if ends and _can_release(h, ends)]:
            _release_on_return_to(header, list(dict.fromkeys(loops[header])))


def large_stack_users(root: Operation) -> list[Operation]:
    """The repeated ones of each region whose loops are not proved to need little of the stack."""
    regions: dict[Region, list[Operation]] = {}
    for op in repeated_stack_users(root):
        regions.setdefault(op.block.region, []).append(op)
    found = []
    for region, ops in regions.items():
        visits: dict[Block, float] = {}
        for loop, headers in _loops_of(region):
            trips = _most_trips(loop, headers[0]) if len(headers) == 1 else inf
            visits |= {block: visits.get(block, 1) * trips for block in loop}
        if sum(_most_bytes(op) * visits[op.block] for op in ops) > _HARMLESS_BYTES:
            found += ops
    return found


def repeated_stack_users(root: Operation) -> list[Operation]:
    """Those that branches can lead back to."""
    ops = [op for op in root.walk() if op.name in MAY_USE_STACK and _uses_stack(op)]
    looping = blocks_in_loops(root) if ops else ()
    return [op for op in ops if op.block in looping]


def _loops_of(region: Region) -> Iterator[tuple[list[Block], list[Block]]]:
    """The blocks of each, and those at which it is entered. Outer loops come first."""
    loops = cycles_among(depth_first_blocks(region))
    for loop in loops:
        headers = dict.fromkeys(map(target_of, edges_into(loop)))
        yield loop, list(headers)
        loops += cycles_among(block for block in loop if block not in headers)


def _give_loops_one_entry(region: Region, growing: set[Block]) -> None:
    """Those through a `growing` block, so that each has a place at which its iterations start."""
    constants = Constants(region)
    for loop, headers in _loops_of(region):
        edges = [edge for header in headers for edge in edges_to(header)]
        is_tangled = len(headers) > 1 and not growing.isdisjoint(loop)
        if is_tangled and all(branch.definition.is_branch for branch, _ in edges):
            join(edges, constants, loop[0].terminator.location)


def _can_release(header: Block, ends: list[Block]) -> bool:
    """Whether the loop that `ends` close still piles up stack space, and needs none of it again."""
    if any(isinstance(op, llvm.StackRestore) for end in ends for op in end.ops):
        return False
    body = reachable([header, *ends], lambda block: () if block is header else block.predecessors)
    users = [op for block in body for outer in block.ops for op in outer.walk() if _uses_stack(op)]
    return bool(users) and all(_ends_with_iteration(op, header.arguments, False) for op in users)


def _release_on_return_to(header: Block, ends: list[Block]) -> None:
    """In a block of its own, since a branch that leaves the loop may still need the space."""
    b = Builder(header.first)
    saved = b.emit(llvm.StackSave())
    latch = b.add_block(header.region, header.argument_types)
    for branch in [end.terminator for end in ends]:
        while header in branch.successors:
            branch.set_successor(branch.successors.index(header), latch)
    b.insert(llvm.StackRestore(saved))
    b.insert(cf.Branch(header, latch.arguments))


def _hoist_static_buffers(ops: Sequence[Operation]) -> list[Operation]:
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


def _uses_stack(op: Operation) -> bool:
    if op.name in _MAKE_DESCRIPTORS:
        return any(isinstance(type, UnrankedMemRefType) for type in op.types)
    if op.name == "memref.dim":  # it looks a variable dimension up in a copy of the sizes
        return op.uses[0].value.type.has_rank and op.uses[1].value.constant is None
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
    if loop.unsigned_cmp and not b.proves(b[loop.upper_bound]):
        return inf
    return _most_steps(b, loop.lower_bound, loop.upper_bound, loop.step)


def _most_trips(loop: list[Block], header: Block) -> float:
    """Known only for the branches that an `scf.for` becomes."""
    fork, edges = header.terminator, edges_to(header)
    if not isinstance(fork, cf.CondBranch) or fork.successors[1] in loop or len(edges) != 2:
        return inf
    test = fork.condition.producer
    if not (isinstance(test, arith.CmpI) and test.predicate == "slt"):
        return inf
    if test.lhs not in header.arguments or not all(op.definition.is_branch for op, _ in edges):
        return inf
    edges.sort(key=lambda edge: edge[0].block in loop)
    first, following = [op.successor_operands(n)[test.lhs.index] for op, n in edges]
    if not isinstance(step := following.producer, arith.AddI) or step.lhs is not test.lhs:
        return inf
    return _most_steps(Bounds(at=fork), first, test.rhs, step.rhs)


def _most_steps(b: Bounds, first: Value, limit: Value, step: Value) -> float:
    span = b.upper(b[limit] - b[first])
    return inf if span is None else max(1, -(-span // max(1, b.lower(b[step]) or 1)))


def _most_bytes(op: Operation) -> float:
    b = Bounds(at=op)
    if isinstance(op, llvm.Alloca):
        sizes, element = [b[op.array_size]], op.elem_type
    elif isinstance(op, memref.Alloca) and op.result.memref_type.layout is None:
        sizes, element = [b.size(op.result, n) for n in range(op.type.rank)], op.type.element_type
    else:
        return inf if isinstance(op, memref.Alloca) else _OTHER_BYTES
    limits = [size.value if isinstance(size, AffineConstant) else b.upper(size) for size in sizes]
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


def _ends_with_iteration(op: Operation, carried: Sequence[Value], is_scope: bool) -> bool:
    """Whether nothing needs the stack space of `op` once a loop starts over with `carried`.

    A loop that `is_scope` ends the life of its allocations by definition.
    """
    if not isinstance(op, memref.Alloca) and not all(map(_is_plain, (v.type for v in carried))):
        return False
    if isinstance(op, llvm.Alloca):
        return is_scope or _is_only_accessed(op.result)
    if not (is_scope and isinstance(op, memref.Alloca)) and _is_kept(op, SymbolTables()):
        return False
    return not isinstance(op, memref.Alloca) or set(carried).isdisjoint(aliases_of(op.result))


def _is_only_accessed(pointer: Value) -> bool:
    """Whether nothing sees `pointer`, or an address made from it, but its loads and stores."""
    return all(
        isinstance(op, llvm.Load)
        or (isinstance(op, llvm.Store) and op.value is not pointer)
        or (isinstance(op, llvm.GEP) and _is_only_accessed(op.result))
        for op in pointer.users
    )


def _is_plain(type: Type) -> bool:
    """Whether a value of `type` cannot hold a descriptor's address."""
    return isinstance(type, IntegerType | FloatType | VectorType | MemRefType) or type is INDEX
