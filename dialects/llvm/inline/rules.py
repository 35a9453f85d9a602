"""Which calls may be inlined, and what must then be done to the copy of the callee."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.inline import metadata, stack
from pyopt.hints import Sequence
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.inlining import Inlining, inlining
from pyopt.ir import Block, Operation, Region, StringAttr, Value

_NEEDS_OWN_FRAME = ("noduplicate", "presplitcoroutine", "returns_twice", "strictfp")


@inlining.on("llvm")
class LLVMInlining(Inlining):
    jump = llvm.Br

    def allows_call(self, call: Call, callee: Function) -> bool:
        if not (isinstance(call, llvm.Call) and isinstance(callee, llvm.Func)):
            return False
        if call.no_inline or callee.no_inline:
            return False
        if callee.function_type.is_variadic or callee.personality is not None:
            return False
        passed = () if callee.passthrough is None else callee.passthrough.items
        if any(isinstance(item, StringAttr) and item.value in _NEEDS_OWN_FRAME for item in passed):
            return False
        return all(map(stack.can_pass, callee.argument_attrs()))

    def may_move(self, op: Operation, into: Region) -> bool:
        return op.name not in ("llvm.intr.vastart", "llvm.blocktag")

    def adapt_body(self, call: Call, callee: Function, blocks: list[Block]) -> Sequence[Value]:
        assert isinstance(call, llvm.Call)
        assert isinstance(callee, llvm.Func)
        ops = [op for block in blocks for op in block.walk()]
        metadata.renew_alias_scopes(ops)
        scopes = metadata.declare_noalias_parameters(call, callee, blocks[0].arguments)
        arguments = stack.pass_arguments(call, callee)
        stack.hoist_allocations(call, blocks)
        metadata.scope_accesses(ops, blocks[0].arguments, scopes)
        metadata.inherit_from_call(call, ops)
        metadata.locate_loops(call, ops)
        return arguments
