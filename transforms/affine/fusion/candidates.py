"""Which nests to try to fuse, and in which order. The order is MLIR's: it decides the result."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.hints import Collection, Iterator
from pyopt.ir import Block, Operation, Value
from pyopt.ir.effects import is_effect_free
from pyopt.transforms.affine.fusion.graph import Graph, in_order, memrefs_of
from pyopt.transforms.hash_order import hash_order


def targets(block: Block) -> list[affine.For]:
    """The nests of `block`, as MLIR takes them from its hash table of the ops that matter."""
    ops = [op for op in block.ops if _matters(op)]
    numbers = hash_order(range(len(ops)))
    return [op for op in (ops[number] for number in numbers[::-1]) if isinstance(op, affine.For)]


def _matters(op: Operation) -> bool:
    return isinstance(op, affine.For) or op.is_used or not is_effect_free(op)


def producers(graph: Graph, target: affine.For) -> list[affine.For]:
    """The nests that store what `target` loads, the last first."""
    loaded = memrefs_of(graph.loads(target))
    found = {op for memref in loaded for op in graph.writers_before(target, memref)}
    return [op for op in in_order(found)[::-1] if isinstance(op, affine.For) and not op.results]


def siblings(
    graph: Graph, target: affine.For, excluded: Collection[affine.For]
) -> Iterator[tuple[affine.For, Value]]:
    """The nests that load once from a memref that `target` loads from, and do not depend on it."""
    for memref, ops in _other_users(graph, target):
        for op in ops:
            if not isinstance(op, affine.For) or op is target or op in excluded:
                continue
            if len(graph.loads(op, memref)) == 1 and _is_independent(graph, op, target):
                yield op, memref


def _other_users(graph: Graph, target: affine.For) -> Iterator[tuple[Value, list[Operation]]]:
    loaded = memrefs_of(graph.loads(target))
    for memref in graph.block.arguments:
        if memref in loaded:
            yield memref, graph.users(memref)
    for memref in loaded:
        if memref.producer is not None and memref.block is graph.block:
            yield memref, graph.users(memref)
    for memref in loaded:
        for writer in in_order(graph.writers_before(target, memref)):
            yield memref, in_order(graph.successors(writer, memref))


def _is_independent(graph: Graph, nest: affine.For, target: affine.For) -> bool:
    """Whether neither depends on the other, and `nest` computes at most one memref, afresh."""
    stored = memrefs_of(graph.stores(nest))
    if nest.results or len(stored) > 1 or graph.has_path(*in_order([nest, target])):
        return False
    return not any(graph.loads(nest, each) and graph.writers_before(nest, each) for each in stored)
