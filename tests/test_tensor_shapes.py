"""The sizes that tensor ops work out from their operands."""

import pytest

from pyopt.dialects import arith, func, tensor
from pyopt.interfaces.shapes import reified_shape
from pyopt.ir import DYNAMIC, F32, Source, TensorType, verify
from pyopt.rewrite import Builder, apply_greedily, patterns
from pyopt.syntax.parser import parse_source

PAD_BODY = "{ ^bb0(%i: index, %j: index): tensor.yield %x : f32 }"


def sizes_computed_by(op_text, compute):
    """What `compute` gives for the op's result, when %t turns out to be 6x4 and %n to be 3."""
    text = f"""func.func @f(%static: tensor<6x4xf32>, %x: f32) {{
      %n = arith.constant 3 : index
      %t = tensor.cast %static : tensor<6x4xf32> to tensor<?x4xf32>
      %0 = {op_text}
      return
    }}"""
    module = parse_source(Source("test", text.encode())).op
    (function,) = module.find(func.Func)
    end = function.body.entry.terminator
    value, b = end.previous.result, Builder(end)
    end.set_operands([arith.value_of(b, size) for size in compute(b, value)])
    function.set_signature(function.argument_types, end.operand_types)
    verify(module)
    apply_greedily(module, patterns)
    return [size.const for size in end.operands]


@pytest.mark.parametrize(
    ("op_text", "shape"),
    [
        ("tensor.empty(%n) : tensor<2x?xf32>", [2, 3]),
        ("tensor.splat %x[%n] : tensor<?x5xf32>", [3, 5]),
        ("tensor.extract_slice %t[0, 0] [1, %n] [1, 1] : tensor<?x4xf32> to tensor<?xf32>", [3]),
        ("tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>", [24]),
        (
            "tensor.concat dim(0) %t, %t : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x?xf32>",
            [12, 4],
        ),
        (
            f"tensor.pad %t low[%n, 0] high[1, 1] {PAD_BODY} : tensor<?x4xf32> to tensor<?x5xf32>",
            [10, 5],
        ),
        ("bufferization.alloc_tensor() copy(%t) : tensor<?x4xf32>", [6, 4]),
    ],
)
def test_reified_shape(op_text, shape):
    assert sizes_computed_by(op_text, reified_shape) == shape


def test_expanded_sizes_divide_the_dynamic_size():
    def expand(b, value):
        return tensor.expanded_sizes(b, value, [[0, 1], [2]], TensorType([2, DYNAMIC, 4], F32))

    copy = "bufferization.alloc_tensor() copy(%t) : tensor<?x4xf32>"
    assert sizes_computed_by(copy, expand) == [2, 3, 4]
