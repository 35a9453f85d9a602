"""Writes small networks on tensors, with constant weights, the way torch-mlir exports them."""

from dataclasses import dataclass

import numpy as np

DTYPES = {"f16": "f2", "f32": "f4", "f64": "f8", "i8": "i1", "i16": "i2", "i32": "i4", "i64": "i8"}
DYNAMIC = "?"


@dataclass
class Tensor:
    name: str
    shape: tuple
    element: str = "f32"

    @property
    def type(self):
        return f"tensor<{'x'.join(map(str, [*self.shape, self.element]))}>"


def typed(*tensors):
    return f"{', '.join(x.name for x in tensors)} : {', '.join(x.type for x in tensors)}"


class Network:
    """One function. Each dynamic size is the first dimension of its first argument."""

    def __init__(self):
        self.random = np.random.default_rng(0)
        self.arguments, self.lines = [], []

    def emit(self, text, shape=(), element="f32"):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return Tensor(f"%v{len(self.lines) - 1}", tuple(shape), element)

    def numbers(self, shape, element):
        if element.startswith("i"):
            return self.random.integers(-128, 128, shape).astype(DTYPES[element])
        return self.random.normal(size=shape).astype(DTYPES[element])

    def input(self, *shape, element="f32"):
        self.arguments.append(Tensor(f"%x{len(self.arguments)}", shape, element))
        return self.arguments[-1]

    def inputs(self, length):
        shapes = [[length if n == DYNAMIC else n for n in x.shape] for x in self.arguments]
        return [self.numbers(shape, x.element) for shape, x in zip(shapes, self.arguments)]

    def weights(self, *shape, element="f32", adjust=lambda x: x):
        data, type = adjust(self.numbers(shape, element)), Tensor("", shape, element).type
        return self.emit(
            f'arith.constant dense<"0x{data.tobytes().hex()}"> : {type}', shape, element
        )

    def scalar(self, number, element="f32"):
        return self.emit(f"arith.constant {number} : {element}").name

    def length(self):
        first = self.arguments[0]
        return self.emit(f"tensor.dim {first.name}, {self.scalar(0, 'index')} : {first.type}").name

    def empty(self, shape, element="f32"):
        sizes = ", ".join(self.length() for size in shape if size == DYNAMIC)
        return self.emit(
            f"tensor.empty({sizes}) : {Tensor('', shape, element).type}", shape, element
        )

    def named(self, op, inputs, init):
        text = f"linalg.{op} ins({typed(*inputs)}) outs({typed(init)}) -> {init.type}"
        return self.emit(text, init.shape, init.element)

    def full(self, shape, number="0.0", element="f32"):
        value, init = self.scalar(number, element), self.empty(shape, element)
        text = f"linalg.fill ins({value} : {element}) outs({typed(init)}) -> {init.type}"
        return self.emit(text, shape, element)

    def generic(self, spec, inputs, body, init=None, element=None):
        """`spec` is as for einsum. `body` computes %r from %a0, %a1 and so on, the init last."""
        *reads, written = spec.replace("->", ",").split(",")
        sizes = {axis: n for axes, x in zip(reads, inputs) for axis, n in zip(axes, x.shape)}
        init = init or self.empty([sizes[axis] for axis in written], element or inputs[0].element)
        loops, operands = dict.fromkeys(written + "".join(reads)), [*inputs, init]
        subscripts = [*reads[: len(inputs)], written]
        maps = [f"affine_map<({', '.join(loops)}) -> ({', '.join(x)})>" for x in subscripts]
        kinds = ['"parallel"' if loop in written else '"reduction"' for loop in loops]
        arguments = ", ".join(f"%a{index}: {x.element}" for index, x in enumerate(operands))
        return self.emit(
            f"linalg.generic {{indexing_maps = [{', '.join(maps)}], iterator_types = "
            f"[{', '.join(kinds)}]}} {f'ins({typed(*inputs)})' if inputs else ''} "
            f"outs({typed(init)}) {{\n^bb0({arguments}):\n{body}\n"
            f"linalg.yield %r : {init.element}\n}} -> {init.type}",
            init.shape,
            init.element,
        )

    def binary(self, op, spec, x, y):
        return self.generic(spec, [x, y], f"%r = arith.{op} %a0, %a1 : {x.element}")

    def product(self, spec, x, y):
        sizes = dict(zip(spec.split("->")[0].replace(",", ""), x.shape + y.shape))
        init = self.full([sizes[axis] for axis in spec.split("->")[1]])
        body = "%p = arith.mulf %a0, %a1 : f32\n%r = arith.addf %a2, %p : f32"
        return self.generic(spec, [x, y], body, init)

    def transpose(self, x, spec):
        init = self.empty([x.shape[spec.index(axis)] for axis in spec.split("->")[1]], x.element)
        order = [spec.index(axis) for axis in spec.split("->")[1]]
        text = f"linalg.transpose ins({typed(x)}) outs({typed(init)}) permutation = {order}"
        return self.emit(text, init.shape, x.element)

    def reshape(self, x, groups, shape):
        result = Tensor("", shape, x.element)
        text = f"tensor.collapse_shape {x.name} {groups}"
        if len(shape) > len(x.shape):
            sizes = ", ".join(self.length() if size == DYNAMIC else str(size) for size in shape)
            text = f"tensor.expand_shape {x.name} {groups} output_shape [{sizes}]"
        return self.emit(f"{text} : {x.type} into {result.type}", shape, x.element)

    # Images, as NCHW

    def pad(self, x, margin, number="0.0"):
        value, sides = self.scalar(number, x.element), [0, 0, margin, margin]
        result = Tensor("", (*x.shape[:2], *(n + 2 * margin for n in x.shape[2:])), x.element)
        body = (
            f"^bb0(%i: index, %j: index, %k: index, %l: index): tensor.yield {value} : {x.element}"
        )
        text = (
            f"tensor.pad {x.name} low{sides} high{sides} {{ {body} }} : {x.type} to {result.type}"
        )
        return self.emit(text, result.shape, x.element)

    def slide(self, op, x, window, channels, stride=1, start="0.0", element="f32"):
        sides = [(n - k) // stride + 1 for n, k in zip(x.shape[2:], window.shape[-2:])]
        init = self.full([x.shape[0], channels, *sides], start, element)
        return self.named(f"{op} {{strides = dense<{stride}> : vector<2xi64>}}", [x, window], init)

    def convolve(self, x, channels, side, stride=1):
        filter = self.weights(channels, x.shape[1], side, side)
        x = self.pad(x, side // 2) if side > 1 else x
        return self.slide("conv_2d_nchw_fchw", x, filter, channels, stride)

    def normalize(self, x):
        channels = x.shape[1]
        variance = self.weights(channels, adjust=lambda x: abs(x) + 30)
        deviation = self.generic("c->c", [variance], "%r = math.sqrt %a0 : f32")
        steps = self.weights(channels), deviation, self.weights(channels), self.weights(channels)
        for op, operand in zip(("subf", "divf", "mulf", "addf"), steps):
            x = self.binary(op, "nchw,c->nchw", x, operand)
        return x

    def relu(self, x):
        axes = "abcd"[: len(x.shape)]
        return self.generic(
            f"{axes}->{axes}", [x], f"%r = arith.maximumf %a0, {self.scalar(0.0)} : f32"
        )

    def text(self, *results):
        arguments = ", ".join(f"{x.name}: {x.type}" for x in self.arguments)
        head = f"func.func @f({arguments}) -> ({', '.join(x.type for x in results)}) {{"
        return "\n".join([head, *self.lines, f"return {typed(*results)}", "}"])
