"""The canonicalizations of the spirv dialect."""

from __future__ import annotations

import operator

from pyopt.dialects import spirv
from pyopt.ir import Block, Operation
from pyopt.rewrite import Replacement, Rewriter, evaluate, patterns

_OPPOSITES: dict[type[Operation], type[spirv.Instruction]] = {
    spirv.IEqual: spirv.INotEqual,
    spirv.INotEqual: spirv.IEqual,
    spirv.LogicalEqual: spirv.LogicalNotEqual,
    spirv.LogicalNotEqual: spirv.LogicalEqual,
}


@patterns.on(spirv.LogicalNot)
def negate_comparison(op: spirv.LogicalUnary, rw: Rewriter) -> Replacement:
    """not(a == b)  ->  a != b"""
    test = op.value.producer
    if test is None or type(test) not in _OPPOSITES:
        return None
    return _OPPOSITES[type(test)].create(test.operands, op.types)


@patterns.on(spirv.UMod)
def merge_remainders(op: spirv.IntegerBinary, rw: Rewriter) -> Replacement:
    """x % (k * m) % m  ->  x % m"""
    inner = op.lhs.producer
    if not isinstance(inner, spirv.UMod):
        return None
    wide, narrow = inner.operands[1].const, op.rhs.const
    if not isinstance(wide, int) or not isinstance(narrow, int):
        return None
    if wide <= 0 or narrow <= 0 or wide % narrow:
        return None
    return spirv.UMod(inner.operands[0], op.rhs)


@patterns.on(spirv.AccessChain)
def merge_chains(op: spirv.AccessChain, rw: Rewriter) -> Replacement:
    inner = op.base.producer
    if not isinstance(inner, spirv.AccessChain):
        return None
    return spirv.AccessChain(inner.base, [*inner.indices, *op.indices])


@patterns.on(spirv.IAddCarry, spirv.UMulExtended, spirv.SMulExtended)
def simplify_extended(op: spirv.Extended, rw: Rewriter) -> Replacement:
    """x + 0  ->  (x, 0);  x * 0  ->  (0, 0);  unsigned x * 1  ->  (x, 0)"""
    type, right, is_sum = op.lhs.type, op.rhs.const, isinstance(op, spirv.IAddCarry)
    if right == 0 and is_sum:
        return spirv.CompositeConstruct(op.operands, type=op.type)
    if right == 0 or (right == 1 and isinstance(op, spirv.UMulExtended)):
        zero = rw.emit(spirv.constant(0, type))
        return spirv.CompositeConstruct([op.lhs if right else zero, zero], type=op.type)
    return None


@patterns.on(spirv.IAddCarry, spirv.UMulExtended, spirv.SMulExtended)
def evaluate_extended(op: spirv.Extended, rw: Rewriter) -> Replacement:
    """A struct has no constants, so it is built from those of its members."""
    if op.lhs.constant is None or op.rhs.constant is None:
        return None
    type, is_signed = op.lhs.type, isinstance(op, spirv.SMulExtended)
    exact = operator.add if isinstance(op, spirv.IAddCarry) else operator.mul
    # `evaluate` takes the type from an op.
    alike = spirv.IAdd(op.lhs, op.rhs)
    parts = [
        evaluate(alike, lambda a, b, shift=shift: exact(a, b) >> shift, as_unsigned=not is_signed)
        for shift in (0, type.element_type.width)
    ]
    alike.erase()
    members = [rw.emit(spirv.Constant(part, type=type)) for part in parts if part]
    whole = rw.emit(spirv.Undef(type=op.type))
    for index, member in enumerate(members):
        whole = rw.emit(spirv.CompositeInsert(member, whole, [index]))
    return whole


def _only_store(block: Block, merge: Block) -> spirv.Store | None:
    store, *rest = block.ops
    is_all = len(rest) == 1 and isinstance(rest[0], spirv.Branch) and rest[0].target is merge
    return store if is_all and isinstance(store, spirv.Store) and not block.arguments else None


@patterns.on(spirv.Selection)
def select_stored_value(op: spirv.Selection, rw: Rewriter) -> Replacement:
    """if c: *p = a else: *p = b  ->  *p = select(c, a, b)"""
    blocks = op.body.blocks
    if (
        len(blocks) != 4
        or op.results
        or not isinstance(branch := blocks[0].first, spirv.BranchConditional)
    ):
        return None
    yes, no = [_only_store(block, blocks[-1]) for block in branch.successors]
    if yes is None or no is None or yes.pointer is not no.pointer or yes.attrs != no.attrs:
        return None
    if not spirv.scalars.accepts(yes.value.type):
        return None
    chosen = rw.emit(spirv.Select(branch.condition, yes.value, no.value))
    return spirv.Store.create([yes.pointer, chosen], attrs=yes.attrs)
