"""Parsing, walking, building, running passes and printing from Python."""

import pytest

import pyopt
from pyopt.dialects import arith, func
from pyopt.extend import I32, UNIT, Builder, FunctionType

SOURCE = """
func.func @f(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %sum = arith.addi %a, %one : i32
  return %a : i32
}"""


def names(op):
    return [nested.name for nested in op.walk()]


def test_printed_text_parses_to_the_same():
    text = str(pyopt.parse(SOURCE))
    assert str(pyopt.parse(text)) == str(pyopt.parse(text.encode())) == text


def test_an_error_names_the_file_and_line(tmp_path):
    (path := tmp_path / "bad.mlir").write_text("\nfunc.func @f() { return %x : i32 }")
    with pytest.raises(pyopt.CompileError, match=r"bad\.mlir:2:25: error: use of undeclared"):
        pyopt.parse(path)


def test_unregistered_ops_need_permission():
    with pytest.raises(pyopt.CompileError, match="unregistered dialect"):
        pyopt.parse('"my.op"() : () -> ()')
    module = pyopt.parse('"my.op"() : () -> ()', allow_unregistered=True)
    pyopt.run_pipeline(module, "canonicalize")
    assert names(module) == ["builtin.module", "my.op"]


@pytest.mark.parametrize("pipeline", ["cse", "func.func(cse)", "builtin.module(func.func(cse))"])
def test_a_pipeline_changes_the_module_in_place(pipeline):
    module = pyopt.parse(SOURCE)
    pyopt.run_pipeline(module, pipeline)
    assert names(module) == ["builtin.module", "func.func", "arith.constant", "func.return"]


@pytest.mark.parametrize("pipeline", ["cse(", "no-such-pass", "cse{no-such-option=1}"])
def test_a_malformed_pipeline_is_a_value_error(pipeline):
    with pytest.raises(ValueError, match=r"no-such|missing"):
        pyopt.run_pipeline(pyopt.parse(SOURCE), pipeline)


def test_built_code_runs():
    module, b = pyopt.parse(""), Builder()
    b.at_end(module.body.entry)
    function = b.insert(func.Func("square", FunctionType([I32], [I32])))
    b.at_end(function.add_entry_block())
    (x,) = function.body.arguments
    with pytest.raises(pyopt.CompileError, match="terminator"):
        pyopt.run_pipeline(module, "cse")
    b.insert(func.Return([b.emit(arith.MulI(x, x))]))
    assert pyopt.jit(module).square(7) == 49


USES = {
    "print": lambda op, value, last: str(op),
    "operands": lambda op, value, last: op.operands,
    "field": lambda op, value, last: op.lhs,
    "result": lambda op, value, last: op.result,
    "types": lambda op, value, last: op.types,
    "walk": lambda op, value, last: op.walk(),
    "clone": lambda op, value, last: op.clone(),
    "erase": lambda op, value, last: op.erase(),
    "set attribute": lambda op, value, last: op.set_attr("x", UNIT),
    "set operand": lambda op, value, last: op.set_operand(0, last.operands[0]),
    "move": lambda op, value, last: op.move_before(last),
    "move next to": lambda op, value, last: last.move_after(op),
    "insert": lambda op, value, last: Builder(last).insert(op),
    "insert before": lambda op, value, last: Builder(op).insert(last.clone()),
    "build on result": lambda op, value, last: arith.AddI(value, value),
    "use result": lambda op, value, last: last.set_operand(0, value),
    "run passes": lambda op, value, last: pyopt.run_pipeline(op, "cse"),
}


@pytest.mark.parametrize("use", USES)
def test_an_op_that_a_pass_has_erased_raises(use):
    module = pyopt.parse(SOURCE)
    *_, op, last = module.walk()
    value = op.result
    pyopt.run_pipeline(module, "cse")
    with pytest.raises(pyopt.ErasedError, match=r"'arith\.addi' was erased"):
        USES[use](op, value, last)


def test_an_op_whose_result_is_used_cannot_be_erased():
    (constant,) = pyopt.parse(SOURCE).find(arith.Constant)
    with pytest.raises(RuntimeError, match=r"'arith\.addi' still uses it"):
        constant.erase()
