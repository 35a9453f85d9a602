"""Inlining and promotion on inputs that are too large to write out."""

import pytest

from pyopt import jit, parse, run_pipeline

EXTERNAL_LEAF = "%r = call @external(%x) : (i32) -> i32"
FOLDING_LEAF = "%one = arith.constant 1 : i32\n%r = arith.addi %x, %one : i32"


def doubling_calls(levels, leaf):
    """Functions of which each calls the one before it twice."""
    bodies = [leaf] + [
        f"%a = call @f{n}(%x) : (i32) -> i32\n%r = call @f{n}(%a) : (i32) -> i32"
        for n in range(levels)
    ]
    return "func.func private @external(i32) -> i32\n" + "\n".join(
        f"func.func @f{n}(%x: i32) -> i32 {{\n{body}\nreturn %r : i32\n}}"
        for n, body in enumerate(bodies)
    )


@pytest.mark.parametrize("flag", ["--inline", "--inline=inlining-threshold=200"])
def test_exponential_inlining_is_refused(pyopt, flag):
    result = pyopt(flag, input=doubling_calls(40, EXTERNAL_LEAF), status=1)
    assert "the program would grow too large" in result.stderr


def test_doubling_calls_that_fold_are_inlined(pyopt):
    output = pyopt("--inline", input=doubling_calls(30, FOLDING_LEAF)).stdout
    assert "call" not in output
    assert f"arith.constant {2**30} : i32" in output


def test_a_slot_is_promoted_across_a_long_chain_of_branches(pyopt):
    count = 3000
    diamonds = "".join(
        f"^b{n}: cf.cond_br %c, ^t{n}, ^b{n + 1}\n"
        f"^t{n}: memref.store %x, %slot[] : memref<i32>\ncf.br ^b{n + 1}\n"
        for n in range(count)
    )
    text = f"""func.func @f(%c: i1, %x: i32) -> i32 {{
      %slot = memref.alloca() : memref<i32>
      cf.br ^b0
      {diamonds}
    ^b{count}:
      %r = memref.load %slot[] : memref<i32>
      return %r : i32
    }}"""
    output = pyopt("--mem2reg", input=text).stdout
    assert "memref" not in output
    assert output.count(": i32):") == count


def test_a_long_run_of_ifs_is_merged_into_one():
    steps = [
        f"%v{n + 1} = scf.if {'%c' if n % 3 else '%not'} -> i32 {{"
        f"  %x = arith.muli %v{n}, %v0 : i32 scf.yield %x : i32"
        f"}} else {{ %x = arith.addi %v{n}, %v{n // 2} : i32 scf.yield %x : i32 }}"
        for n in range(40)
    ]
    module = parse(f"""func.func @f(%v0: i32, %c: i1) -> i32 {{
      %true = arith.constant true
      %not = arith.xori %c, %true : i1
      {" ".join(steps)}
      return %v40 : i32
    }}""")
    before = jit(module, opt_level=0).f
    run_pipeline(module, "canonicalize")
    after = jit(module, opt_level=0).f
    assert str(module).count("scf.if") == 1
    assert [after(3, c) for c in (0, 1)] == [before(3, c) for c in (0, 1)]
