"""Generates the programs on which the tools are timed. The same size gives the same text."""

from __future__ import annotations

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

INTEGER_OPS = ["addi", "addi", "subi", "muli", "andi", "ori", "xori", "maxsi", "minui"]
FLOAT_OPS = ["addf", "addf", "subf", "mulf", "mulf", "divf", "maximumf"]
MATH_OPS = ["sqrt", "absf", "exp", "log", "floor"]
GRID = "memref<64x64xf32>"
SIGNATURE = f"({GRID}, index, i32, f32) -> (i32, f32)"


class MixedFunction:
    """A function of arith, math, memref, scf and call ops.

    One integer and one float chain run through it to the return, which keeps every op live.
    Second operands are earlier values or constants; a few ops fold, and a few are repeated.
    """

    def __init__(self, number: int, op_count: int) -> None:
        self.random = random.Random(number)
        self.number = number
        self.ops = 0
        self.depth = 1
        self.values = {"i32": ["%k"], "f32": ["%x"], "index": ["%n"]}
        arguments = f"%grid: {GRID}, %n: index, %k: i32, %x: f32"
        self.lines = [f"func.func @kernel{number}({arguments}) -> (i32, f32) {{"]
        while self.ops < op_count - 2:
            self.step()
        self.write(f"return {self.chains()} : i32, f32")
        self.lines.append("}\n")

    def write(self, text: str) -> None:
        self.ops += 1
        self.lines.append("  " * self.depth + text)

    def define(self, text: str) -> str:
        name = f"%v{self.ops}"
        self.write(f"{name} = {text}")
        return name

    def extend(self, type: str, text: str) -> None:
        """Defines the next value of a chain."""
        self.values[type] = [*self.values[type][-7:], self.define(text)]

    def last(self, type: str) -> str:
        return self.values[type][-1]

    def chains(self) -> str:
        return f"{self.last('i32')}, {self.last('f32')}"

    def other(self, type: str) -> str:
        """An operand that is not the head of a chain."""
        earlier = self.values[type][:-1]
        if earlier and self.random.random() < 0.75:
            return self.random.choice(earlier)
        number = self.random.choice([1, 2, self.random.randint(3, 5000)])
        return self.define(f"arith.constant {number / 4 if type == 'f32' else number} : {type}")

    def step(self) -> None:
        steps = {
            self.integer_op: 24,
            self.float_op: 24,
            self.math_op: 6,
            self.repeated_op: 3,
            self.select: 5,
            self.convert: 4,
            self.load: 7,
            self.store: 5,
            self.call: 2,
        }
        if self.depth < 4:
            steps |= {self.loop: 2, self.branch: 2}
        self.random.choices(list(steps), list(steps.values()))[0]()

    def binary(self, name: str, type: str, operand: str) -> None:
        self.extend(type, f"arith.{name} {self.last(type)}, {operand} : {type}")

    def integer_op(self) -> None:
        self.binary(self.random.choice(INTEGER_OPS), "i32", self.other("i32"))

    def float_op(self) -> None:
        self.binary(self.random.choice(FLOAT_OPS), "f32", self.other("f32"))

    def math_op(self) -> None:
        self.extend("f32", f"math.{self.random.choice(MATH_OPS)} {self.last('f32')} : f32")

    def repeated_op(self) -> None:
        text = f"arith.mulf {self.last('f32')}, {self.other('f32')} : f32"
        self.extend("f32", text)
        self.binary("addf", "f32", self.define(text))

    def condition(self) -> str:
        name, type = self.random.choice([("cmpi slt", "i32"), ("cmpf ogt", "f32")])
        return self.define(f"arith.{name}, {self.last(type)}, {self.other(type)} : {type}")

    def select(self) -> None:
        type = self.random.choice(["i32", "f32"])
        operands = f"{self.condition()}, {self.last(type)}, {self.other(type)}"
        self.extend(type, f"arith.select {operands} : {type}")

    def convert(self) -> None:
        if self.random.random() < 0.5:
            self.binary("addf", "f32", self.define(f"arith.sitofp {self.last('i32')} : i32 to f32"))
        else:
            self.binary("addi", "i32", self.define(f"arith.fptosi {self.last('f32')} : f32 to i32"))

    def element(self) -> str:
        column = self.last("index")
        if self.random.random() < 0.3:
            column = self.define(f"arith.index_cast {self.last('i32')} : i32 to index")
        return f"%grid[{self.random.choice(self.values['index'])}, {column}] : {GRID}"

    def load(self) -> None:
        self.binary("addf", "f32", self.define(f"memref.load {self.element()}"))

    def store(self) -> None:
        self.write(f"memref.store {self.last('f32')}, {self.element()}")

    def advance_chains(self, results: str) -> None:
        for position, type in enumerate(["i32", "f32"]):
            self.values[type] = [*self.values[type][-7:], f"{results}#{position}"]

    def call(self) -> None:
        earlier = self.random.randint(-1, self.number - 1)
        callee, results = "external" if earlier < 0 else f"kernel{earlier}", f"%v{self.ops}"
        self.write(f"{results}:2 = func.call @{callee}(%grid, %n, {self.chains()}) : {SIGNATURE}")
        self.advance_chains(results)

    def body(self, arguments: dict[str, str], closing: str) -> None:
        outer = self.values
        self.values = {type: list(values) for type, values in outer.items()}
        for type, name in arguments.items():
            self.values[type].append(name)
        self.depth += 1
        for _ in range(self.random.randint(2, 9)):
            self.step()
        self.write(f"scf.yield {self.chains()} : i32, f32")
        self.depth -= 1
        self.lines.append("  " * self.depth + closing)
        self.values = outer

    def loop(self) -> None:
        lower, step = (self.define(f"arith.constant {n} : index") for n in (0, 1))
        results = f"%v{self.ops}"
        i, k, x = (f"{results}_{name}" for name in "ikx")
        self.write(
            f"{results}:2 = scf.for {i} = {lower} to %n step {step} "
            f"iter_args({k} = {self.last('i32')}, {x} = {self.last('f32')}) -> (i32, f32) {{"
        )
        self.body({"index": i, "i32": k, "f32": x}, "}")
        self.advance_chains(results)

    def branch(self) -> None:
        condition = self.condition()
        results = f"%v{self.ops}"
        self.write(f"{results}:2 = scf.if {condition} -> (i32, f32) {{")
        self.body({}, "} else {")
        self.body({}, "}")
        self.advance_chains(results)


def mixed(op_count: int, ops_per_function: int = 200) -> str:
    """About `op_count` scalar ops, in functions of about the given size."""
    parts = [f"func.func private @external{SIGNATURE}\n"]
    while op_count > 0:
        function = MixedFunction(len(parts) - 1, min(ops_per_function, op_count))
        parts.append("\n".join(function.lines))
        op_count -= function.ops + 1
    return "".join(parts)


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


def model(megabytes: int, *, as_resources: bool) -> str:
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
