"""Padding, packing, promotion and the other forms of a convolution keep what a function computes.

The cases are those of the lit tests that have a CALL line, which lists any dynamic shapes.
"""

import re
from pathlib import Path

import numpy as np
import pytest

import pyopt

CASES = Path(__file__).parent / "lit/passes/transform"
DTYPES = {"f32": np.float32, "i32": np.int32, "i8": np.int8}
APPLY = "builtin.module(transform-interpreter, test-transform-dialect-erase-schedule)"


def arguments_for(case):
    shapes = iter(re.search(r"// CALL:(.*)", case)[1].split())
    rng = np.random.default_rng(0)
    for type in re.findall(r": ([^,]+)", re.search(r"func\.func @f\((.*?)\)", case)[1]):
        *sizes, element = re.sub(r"\w+<|>", "", type).split("x")
        shape = [int(size) for size in next(shapes, "x".join(sizes)).split("x") if size]
        yield rng.integers(-9, 4, shape).astype(DTYPES[element]) if shape else float(rng.random())


def outcome(function, case):
    arguments = list(arguments_for(case))
    result = function(*arguments)
    return arguments[-1] if result is None else result


@pytest.mark.parametrize("topic", ["padding", "packing", "products", "storage", "operands"])
def test_results_are_kept(topic):
    cases = (CASES / f"{topic}.mlir").read_text().split("// -----")
    cases = [case for case in cases if "// CALL:" in case]
    both = pyopt.parse("")
    for index, case in enumerate(cases):
        before, after = pyopt.parse(case), pyopt.parse(case)
        pyopt.run_pipeline(after, APPLY)
        for name, module in ("before", before), ("after", after):
            function = module.body.ops[0].clone()
            function.sym_name = f"{name}{index}"
            both.body.entry.append(function)
    compiled = pyopt.jit(both, opt_level=0)
    for index, case in enumerate(cases):
        expected = outcome(getattr(compiled, f"before{index}"), case)
        found = outcome(getattr(compiled, f"after{index}"), case)
        np.testing.assert_allclose(found, expected, atol=0.01, err_msg=case)
