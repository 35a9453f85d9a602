"""--convert-scf-to-cf."""

from __future__ import annotations

from pyopt.define.terms import DialectAttribute
from pyopt.dialects import arith, cf, memref, scf
from pyopt.hints import Any, Callable, Sequence
from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import I32, I64, Attribute, Block, Operation, OpTable, Region, Value, signed
from pyopt.pipeline import Pass, option
from pyopt.rewrite import PatternSet, Rewriter
from pyopt.rewrite.folding import fold_fully
from pyopt.transforms.refusals import as_pattern
from pyopt.transforms.scf.parallel import forall_to_parallel, parallel_to_for
from pyopt.transforms.stack import limit_stack_in_loops, open_scope

# Each gets the op at the end of a block, and the block that control goes to afterwards.
# It returns the values that stand for the op's results.
_lowerings: OpTable[Callable[[Any, Block, Rewriter], Sequence[Value]]] = OpTable()


class ConvertScfToCf(Pass, name="convert-scf-to-cf", consumes="scf", produces="cf arith"):
    """Lower loops and conditionals."""

    display_name = "SCFToControlFlowPass"
    allow_pattern_rollback: bool = option(default=True, help="Has no effect on the result.")

    def run(self, op: Operation) -> None:
        for forall in op.find(scf.Forall):
            if forall.results:
                raise forall.plain_error(
                    "failed to legalize operation 'scf.forall' that was explicitly marked illegal"
                ).note("it has shared outputs: run --one-shot-bufferize first")
            forall_to_parallel(forall, Rewriter(forall))
        for parallel in op.find(scf.Parallel):
            parallel_to_for(parallel, Rewriter(parallel))
        limit_stack_in_loops(op)
        for scope in op.find(memref.AllocaScope, post_order=True):  # which has room for one block
            if any(_lowerings.get(nested) for nested in scope.body.ops):
                open_scope(scope)
        # From the last op to the first, so that splitting a block moves each op only once.
        for structured in reversed(op.find(RegionBranch)):
            if _lowerings.get(structured) is not None:
                fold_fully(structured)
                rw = Rewriter(structured)
                rw.replace(structured, _branch_instead(structured, rw))


def _branch_instead(op: Operation, rw: Rewriter) -> Sequence[Value]:
    lower = _lowerings.get(op)
    assert lower is not None
    return lower(op, rw.split_block(op.block, op.next), rw)


as_branches = PatternSet()
"""The same lowerings one op at a time, for a conversion that does more."""
as_branches.add(scf.Parallel, as_pattern(parallel_to_for))
as_branches.on(scf.For, scf.If, scf.While, scf.IndexSwitch, scf.ExecuteRegion)(_branch_instead)


def _inline(region: Region, rest: Block) -> Block:
    """Moves the blocks of `region` to just before `rest`, and returns the first."""
    entry = region.entry
    rest.region.take_blocks(region, rest)
    return entry


def _terminator(region: Region) -> Operation:
    assert region.last is not None
    return region.last.terminator


def _end_with(branch: Operation, old: Operation) -> None:
    """Puts `branch` in the place of the terminator `old`."""
    Rewriter(old).replace(old, branch)


def _inline_branch(region: Region, rest: Block) -> Block:
    """As `_inline`, with what the region yields passed to `rest`."""
    for block in region.blocks:
        if isinstance(block.last, scf.Yield):
            _end_with(cf.Branch(rest, block.last.operands), block.last)
    return _inline(region, rest)


def _receive_results(op: Operation, block: Block) -> list[Value]:
    return [block.add_argument(type, op.location) for type in op.types]


def _loop_hints(op: Operation) -> dict[str, Attribute]:
    """The attributes of a loop that LLVM looks for on its back edge."""
    return {
        name: value
        for name, value in op.attr_table.items()
        if isinstance(value, DialectAttribute) and value.dialect_name == "llvm"
    }


@_lowerings.on(scf.For)
def lower_for(op: scf.For, rest: Block, rw: Rewriter) -> Sequence[Value]:
    lower, upper, step, *inits = op.operands
    header = op.body
    variable = header.arguments[0]
    body = rw.split_block(header, header.first)
    last = _terminator(op.region)
    _inline(op.region, rest)
    rw.insert(cf.Branch(header, [lower, *inits]))

    rw.before(last)
    stepped = rw.emit(arith.AddI(variable, step))
    rw.replace(last, cf.Branch(header, [stepped, *last.operands], attrs=_loop_hints(op)))

    rw.at_end(header)
    continues = rw.emit(arith.CmpI("ult" if op.unsigned_cmp else "slt", variable, upper))
    rw.insert(cf.CondBranch(continues, body, rest))
    return header.arguments[1:]


@_lowerings.on(scf.While)
def lower_while(op: scf.While, rest: Block, rw: Rewriter) -> Sequence[Value]:
    test, last = _terminator(op.before), _terminator(op.after)
    condition, *passed = test.operands
    is_do_while = op.after.entry.first is last and last.operands == op.after.arguments
    before = _inline(op.before, rest)
    rw.insert(cf.Branch(before, op.inits))
    if is_do_while:
        _end_with(cf.CondBranch(condition, before, rest, passed, attrs=_loop_hints(op)), test)
    else:
        _end_with(cf.CondBranch(condition, _inline(op.after, rest), rest, passed), test)
        _end_with(cf.Branch(before, last.operands, attrs=_loop_hints(op)), last)
    return passed


@_lowerings.on(scf.If)
def lower_if(op: scf.If, rest: Block, rw: Rewriter) -> Sequence[Value]:
    join = rest
    if op.results:
        with rw.guard():
            join = rw.add_block(rest.region, op.types, rest)
            rw.insert(cf.Branch(rest))
    then = _inline_branch(op.then_region, join)
    otherwise = _inline_branch(op.else_region, join) if op.has_else else join
    rw.insert(cf.CondBranch(op.condition, then, otherwise))
    return join.arguments


@_lowerings.on(scf.ExecuteRegion)
def lower_execute_region(op: scf.ExecuteRegion, rest: Block, rw: Rewriter) -> Sequence[Value]:
    rw.insert(cf.Branch(_inline_branch(op.region, rest)))
    return _receive_results(op, rest)


@_lowerings.on(scf.IndexSwitch)
def lower_index_switch(op: scf.IndexSwitch, rest: Block, rw: Rewriter) -> Sequence[Value]:
    blocks = [_inline_branch(region, rest) for region in op.case_regions]
    default = _inline_branch(op.default_region, rest)
    type = I32 if _fits_in_32_bits(op) else I64
    flag = rw.emit(arith.IndexCast(op.arg, type=type))
    cases = cf.case_values(op.cases, type)
    rw.insert(cf.Switch(flag, default, (), cases, blocks, [()] * len(blocks)))
    return _receive_results(op, rest)


def _fits_in_32_bits(op: scf.IndexSwitch) -> bool:
    """Whether cutting the index and the cases short is sure to select the same region."""
    if any(case != signed(case, 32) for case in op.cases):
        return False
    if isinstance(op.arg.const, int):
        return op.arg.const == signed(op.arg.const, 32)
    producer = op.arg.producer
    if isinstance(producer, arith.RemUI):
        return isinstance(producer.rhs.const, int) and 0 < producer.rhs.const <= 1 << 31
    return isinstance(producer, arith.IndexCast) and producer.operand_types[0].width <= 32
