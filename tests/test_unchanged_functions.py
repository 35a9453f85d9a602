"""The verifier and the greedy driver pass over unchanged functions, which must hide nothing."""

import pytest

import pyopt
from pyopt.dialects import arith, func
from pyopt.ir import I32, I64, StringAttr, verify
from pyopt.ir.purity import CACHES
from pyopt.rewrite import PatternSet, apply_greedily

PROGRAM = """
func.func @callee(%a: i32) -> i32 {
  return %a : i32
}
func.func @caller(%a: i32, %b: i64, %c: i1) -> i32 {
  %0 = scf.if %c -> i32 {
    %1 = arith.addi %a, %a : i32
    %2 = func.call @callee(%1) : (i32) -> i32
    scf.yield %2 : i32
  } else {
    scf.yield %a : i32
  }
  return %0 : i32
}
"""


def parts_of(module):
    callee, caller = module.find(func.Func)
    return callee, caller, *module.find(arith.AddI)


CHANGES = {
    "operand": lambda _, f, add: add.set_operand(0, f.body.arguments[1]),
    "operand count": lambda _, f, add: add.set_operands([]),
    "result type": lambda _, f, add: setattr(add.result, "type", I64),
    "more results": lambda _, f, add: add.append_results([I32]),
    "attribute": lambda _, f, add: add.set_attr("overflowFlags", StringAttr("no")),
    "order": lambda _, f, add: add.move_after(add.next),
    "erasure": lambda _, f, add: add.block.terminator.erase(),
    "new argument": lambda _, f, add: add.block.add_argument(I32),
    "lost argument": lambda _, f, add: f.body.entry.erase_arguments([1]),
    "argument type": lambda _, f, add: setattr(f.body.arguments[1], "type", I32),
    "new block": lambda _, f, add: f.body.add_block(),
    "signature": lambda _, f, add: f.set_signature([], []),
    "name of the callee": lambda g, f, add: setattr(g, "sym_name", "other"),
    "lost callee": lambda g, f, add: g.erase(),
}


@pytest.mark.parametrize("change", CHANGES)
def test_every_kind_of_change_is_verified(change):
    module = pyopt.parse(PROGRAM)
    verify(module, only_changes=True)
    CHANGES[change](*parts_of(module))
    with pytest.raises(pyopt.CompileError):
        verify(module, only_changes=True)


@pytest.mark.skipif(not CACHES, reason="nothing is passed over")
def test_an_unchanged_function_is_not_verified_again():
    module = pyopt.parse(PROGRAM)
    callee, _, add = parts_of(module)
    seen = []
    func.Func.op_definition.region_verifiers.append(seen.append)
    try:
        add.set_attr("note", StringAttr("changed"))
        verify(module, only_changes=True)
    finally:
        func.Func.op_definition.region_verifiers.pop()
    assert len(seen) == 1
    assert callee not in seen


def test_a_users_pattern_may_depend_on_another_function():
    module = pyopt.parse(PROGRAM)
    callee, caller, _ = parts_of(module)

    def mark(op, rw):
        if op.attr("marked") or (op is callee and not caller.attr("marked")):
            return None
        op.set_attr("marked", StringAttr("yes"))
        return op

    patterns = PatternSet()
    patterns.add(func.Func, mark)
    assert apply_greedily(module, patterns, top_down=True)
    assert callee.attr("marked")
