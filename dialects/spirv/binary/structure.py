"""Turns the blocks between a header and its merge block into the region of one op."""

from __future__ import annotations

from pyopt.dialects import spirv
from pyopt.ir import Block, Operation


def _move_ops(ops: list[Operation], target: Block) -> None:
    for op in ops:
        op.block.remove(op)
        target.append(op)


def _redirect(blocks: list[Block], old: Block, new: Block) -> None:
    for block in blocks:
        for index, successor in enumerate(block.successors):
            if successor is old:
                block.terminator.set_successor(index, new)


def enclose(header: Block, merge: Block, construct: spirv.Selection | spirv.Loop) -> None:
    """Puts `construct` in the place of the blocks, and what was in `merge` after it.

    Constructs that start later must have been enclosed already.
    """
    outer, body, is_loop = header.region, construct.body, isinstance(construct, spirv.Loop)
    if not is_loop and (header.is_entry or header.first is not header.last):
        rest = Block()
        outer.insert(rest, header.next)
        _move_ops([header.terminator], rest)
        header.append(spirv.Branch(rest))
        header = rest
    inside = {header: None}
    for block in (found := [header]):
        found += [b for b in dict.fromkeys(block.successors) if b is not merge and b not in inside]
        inside.update(dict.fromkeys(found[len(inside) :]))
    others = found[1:]
    if any(before not in inside for block in [*others, merge] for before in block.predecessors):
        raise construct.plain_error("cannot read a branch that leaves two constructs at once")

    first = Block(header.argument_types if is_loop else ())
    _move_ops(header.ops, first)
    if is_loop:
        for old, new in zip(header.arguments, first.arguments):
            old.replace_uses(new)
        body.add_block().append(spirv.Branch(first, header.arguments))
        others.sort(key=lambda block: header in block.successors)
        _redirect([first, *others], header, first)
    body.insert(first, None)
    for block in [*others, merge]:
        outer.remove(block)
        body.insert(block, None)
    header.append(construct)
    _move_ops(merge.ops, header)

    defined = [value for block in body.blocks for value in block.arguments]
    defined += [value for op in body.ops for value in op.results]
    escaping = [v for v in defined if not all(map(construct.encloses, v.users))]
    merge.append(spirv.Merge(escaping))
    for value, result in zip(escaping, construct.append_results([v.type for v in escaping])):
        value.replace_uses(result, lambda use: not construct.encloses(use.op))
