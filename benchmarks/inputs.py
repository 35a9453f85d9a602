"""Generates the programs on which the tools are timed. The same size gives the same text."""

from __future__ import annotations

import importlib
import random

SMALL = """\
func.func @sum_of_squares(%data: memref<16xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %i = %c0 to %c16 step %c1 iter_args(%partial = %zero) -> f32 {
    %x = memref.load %data[%i] : memref<16xf32>
    %square = arith.mulf %x, %x : f32
    %next = arith.addf %partial, %square : f32
    scf.yield %next : f32
  }
  return %sum : f32
}
"""

SMALL_TENSOR = """\
func.func @layer(%x: tensor<8x16xf32>, %w: tensor<16x4xf32>, %bias: tensor<8x4xf32>)
    -> tensor<8x4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<8x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<8x4xf32>) -> tensor<8x4xf32>
  %product = linalg.matmul ins(%x, %w : tensor<8x16xf32>, tensor<16x4xf32>)
      outs(%zeros : tensor<8x4xf32>) -> tensor<8x4xf32>
  %result = linalg.add ins(%product, %bias : tensor<8x4xf32>, tensor<8x4xf32>)
      outs(%empty : tensor<8x4xf32>) -> tensor<8x4xf32>
  return %result : tensor<8x4xf32>
}
"""

MATRIX = "tensor<32x32xf32>"
TILE = "tensor<8x32xf32>"
ELEMENTWISE = (
    '{indexing_maps = [#identity, #identity, #identity], iterator_types = ["parallel", "parallel"]}'
)


def linalg_layer(kind: str, y: str, x: str, other: str, row: int) -> list[str]:
    """The ops that compute `y` from `x` and the earlier value `other`."""
    empty = f"{y}_empty = tensor.empty() : {MATRIX}"
    inputs = f"ins({x}, {other} : {MATRIX}, {MATRIX})"
    if kind == "matmul":
        return [
            empty,
            f"{y}_zeros = linalg.fill ins(%zero : f32) outs({y}_empty : {MATRIX}) -> {MATRIX}",
            f"{y} = linalg.matmul {inputs} outs({y}_zeros : {MATRIX}) -> {MATRIX}",
        ]
    if kind == "relu":
        return [
            empty,
            f"{y} = linalg.generic {ELEMENTWISE} {inputs} outs({y}_empty : {MATRIX}) {{\n"
            "  ^bb0(%a: f32, %b: f32, %out: f32):\n"
            "    %sum = arith.addf %a, %b : f32\n"
            "    %positive = arith.maximumf %sum, %zero : f32\n"
            "    linalg.yield %positive : f32\n"
            f"  }} -> {MATRIX}",
        ]
    if kind == "transpose":
        operands = f"ins({x} : {MATRIX}) outs({y}_empty : {MATRIX})"
        return [empty, f"{y} = linalg.transpose {operands} permutation = [1, 0]"]
    if kind == "tile":
        where = f"{x}[{row}, 0] [8, 32] [1, 1]"
        return [
            f"{y}_tile = tensor.extract_slice {where} : {MATRIX} to {TILE}",
            f"{y}_new = linalg.exp ins({y}_tile : {TILE}) outs({y}_tile : {TILE}) -> {TILE}",
            f"{y} = tensor.insert_slice {y}_new into {where} : {TILE} into {MATRIX}",
        ]
    # This overwrites `x`, which conflicts with any later layer that reads it.
    return [f"{y} = linalg.{kind} {inputs} outs({x} : {MATRIX}) -> {MATRIX}"]


def linalg_function(op_count: int) -> str:
    """One function of about `op_count` tensor and linalg ops, not counting their scalar bodies."""
    rng = random.Random(0)
    values = ["%weights", "%input"]
    ops = ["%zero = arith.constant 0.0 : f32"]
    while len(ops) < op_count:
        kind = rng.choice(["matmul", "matmul", "relu", "relu", "transpose", "tile", "add", "mul"])
        other = rng.choice(["%weights", *values[-4:-1]])
        values.append(f"%t{len(ops)}")
        ops += linalg_layer(kind, values[-1], values[-2], other, rng.randrange(24))
    return (
        "#identity = affine_map<(i, j) -> (i, j)>\n"
        f"func.func @network(%input: {MATRIX}, %weights: {MATRIX}) -> {MATRIX} {{\n"
        + "".join(f"  {op}\n" for op in ops)
        + f"  return {values[-1]} : {MATRIX}\n}}\n"
    )


def weights(megabytes: int, *, as_resources: bool) -> str:
    """A chain of layers with 1 MB of weights each, inline in hex or in the resource section."""
    rng = random.Random(0)
    type = "tensor<500x500xf32>"
    lines, resources = [f"func.func @forward(%x0: {type}) -> {type} {{"], []
    for layer in range(megabytes):
        data = rng.randbytes(1_000_000).hex().upper()
        if as_resources:
            resources.append(f'      weights{layer}: "0x04000000{data}"')
        weights = f"dense_resource<weights{layer}>" if as_resources else f'dense<"0x{data}">'
        lines += [
            f"  %w{layer} = arith.constant {weights} : {type}",
            f"  %x{layer + 1} = linalg.matmul ins(%x{layer}, %w{layer} : {type}, {type}) "
            f"outs(%x0 : {type}) -> {type}",
        ]
    lines += [f"  return %x{megabytes} : {type}", "}"]
    if resources:
        lines += ["{-#", "  dialect_resources: {", "    builtin: {", ",\n".join(resources)]
        lines += ["    }", "  }", "#-}"]
    return "\n".join(lines) + "\n"


def distinct_types(function_count: int) -> str:
    """Functions that do the same few things, each to shapes of its own."""
    rng = random.Random(0)
    functions = []
    for number in range(function_count):
        rows, columns = rng.randint(8, 999), rng.randint(8, 999)
        element, lanes = rng.choice(["f16", "f32", "f64"]), rng.choice([2, 4, 8])
        shape, flat = f"<{rows}x{columns}x{element}>", f"<{rows * columns}x{element}>"
        row = f"memref<{columns}x{element}, strided<[1], offset: {columns}>>"
        vector = f"vector<{lanes}x{element}>"
        functions.append(f"""\
func.func @f{number}(%m: memref{shape}, %t: tensor{shape}, %i: index) -> tensor{flat} {{
  %row = memref.subview %m[1, 0] [1, {columns}] [1, 1] : memref{shape} to {row}
  %v = vector.load %row[%i] : {row}, {vector}
  vector.store %v, %m[%i, %i] : memref{shape}, {vector}
  %scale = arith.constant dense<{number}.0> : tensor{shape}
  %scaled = arith.mulf %t, %scale : tensor{shape}
  %flat = tensor.collapse_shape %scaled [[0, 1]] : tensor{shape} into tensor{flat}
  return %flat : tensor{flat}
}}
""")
    return "".join(functions)


def residual_network(block_count: int) -> str:
    """A convolutional network as torch-mlir exports one, with few channels for small weights."""
    net = importlib.import_module("tests.networks").Network()
    x = net.input(1, 3, 224, 224)
    for block in range(block_count):
        if block % 25 == 0:
            x = net.convolve(x, channels=4 + block // 25, side=1, stride=2)
        y = net.relu(net.normalize(net.convolve(x, x.shape[1], side=3)))
        y = net.normalize(net.convolve(y, x.shape[1], side=1))
        x = net.relu(net.binary("addf", "nchw,nchw->nchw", x, y))
    return str(net.text(x))
