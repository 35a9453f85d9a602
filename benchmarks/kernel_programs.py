"""The kernels that `benchmarks.kernels` times, each in MLIR and in NumPy."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Array = NDArray[Any]
Shape = Sequence[int]

DTYPES = {"f32": np.float32, "f64": np.float64, "i8": np.int8}
SIDE = 1024
MATRIX, ROW = (SIDE, SIDE), (SIDE,)


@dataclass(frozen=True)
class Kernel:
    """A function of %x0, %x1 and so on, whose `body` computes %result."""

    inputs: Sequence[Shape]
    output: Shape
    body: str
    in_numpy: Callable[..., Array]
    flops: int = 0
    element: str = "f32"
    is_dynamic: bool = False
    output_element: str | None = None

    def type(self, shape: Shape) -> str:
        return tensor(["?"] * len(shape) if self.is_dynamic else shape, self.element)

    @property
    def result_type(self) -> str:
        return self.type(self.output).replace(self.element, self.output_element or self.element)

    @property
    def source(self) -> str:
        inputs = ", ".join(f"%x{i}: {self.type(shape)}" for i, shape in enumerate(self.inputs))
        result = self.result_type
        body = f"{self.body}\nreturn %result : {result}"
        return f"func.func @kernel({inputs}) -> {result} {{\n{body}\n}}"


def tensor(shape: Sequence[int | str], element: str = "f32") -> str:
    return f"tensor<{'x'.join(map(str, [*shape, element]))}>"


def _into_zeros(op: str, types: Sequence[str], element: str, sizes: str = "") -> str:
    lhs, rhs, result = types
    return f"""
        %zero = arith.constant {0 if element == "i32" else 0.0} : {element}
        %empty = tensor.empty({sizes}) : {result}
        %zeros = linalg.fill ins(%zero : {element}) outs(%empty : {result}) -> {result}
        %result = linalg.{op} ins(%x0, %x1 : {lhs}, {rhs}) outs(%zeros : {result}) -> {result}"""


def matmul(m: int, n: int, k: int, element: str = "f32", batch: Shape = ()) -> Kernel:
    shapes = (*batch, m, k), (*batch, k, n), (*batch, m, n)
    op = "batch_matmul" if batch else "matmul"
    body = _into_zeros(op, [tensor(shape, element) for shape in shapes], element)
    return Kernel(shapes[:2], shapes[2], body, np.matmul, 2 * math.prod(batch) * m * n * k, element)


def matmul_of_bytes(side: int) -> Kernel:
    """NumPy has no fast product of integers, so it takes that of floats, which is exact here."""

    def in_numpy(a: Array, b: Array) -> Array:
        return np.asarray(np.matmul(a, b, dtype=np.float32), np.int32)

    shape = side, side
    body = _into_zeros("matmul", [tensor(shape, name) for name in ("i8", "i8", "i32")], "i32")
    return Kernel([shape, shape], shape, body, in_numpy, 2 * side**3, "i8", output_element="i32")


def dynamic_matmul(m: int, n: int, k: int) -> Kernel:
    type = tensor("??")
    body = f"""
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %m = tensor.dim %x0, %c0 : {type}
        %n = tensor.dim %x1, %c1 : {type}"""
    body += _into_zeros("matmul", [type] * 3, "f32", "%m, %n")
    return Kernel([(m, k), (k, n)], (m, n), body, np.matmul, 2 * m * n * k, is_dynamic=True)


def convolution(layout: str, side: int, channels: int) -> Kernel:
    """3x3, with as many filters as channels. NumPy copies the windows and calls OpenBLAS."""

    def image(side: int) -> Shape:
        return (1, side, side, channels) if layout == "nhwc" else (1, channels, side, side)

    def in_numpy(x: Array, filters: Array) -> Array:
        if layout == "nhwc":
            windows = sliding_window_view(x, (3, 3), (1, 2))
            return np.tensordot(windows, filters, ((4, 5, 3), (0, 1, 2)))
        windows = sliding_window_view(x[0], (3, 3), (1, 2))
        return np.tensordot(filters, windows, ((1, 2, 3), (0, 3, 4)))[None]

    op = "conv_2d_nhwc_hwcf" if layout == "nhwc" else "conv_2d_nchw_fchw"
    filters = (3, 3, channels, channels) if layout == "nhwc" else (channels, channels, 3, 3)
    shapes = image(side + 2), filters, image(side)
    body = _into_zeros(op, [tensor(shape) for shape in shapes], "f32")
    return Kernel(shapes[:2], shapes[2], body, in_numpy, 2 * 9 * (side * channels) ** 2)


class _Steps:
    """Writes one `linalg.generic` for each operation on a matrix, as a front end would."""

    def __init__(self, *inputs: str) -> None:
        self.axes = {f"%x{index}": axes for index, axes in enumerate(inputs)}
        self.lines: list[str] = []

    def _emit(self, text: str, axes: str | None = None) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        if axes:
            self.axes[name] = axes
        return name

    def _type(self, name: str) -> str:
        return tensor([SIDE] * len(self.axes[name]))

    def _empty(self, axes: str) -> str:
        return self._emit(f"tensor.empty() : {tensor([SIDE] * len(axes))}", axes)

    def constant(self, number: float) -> str:
        bits = np.float32(number).view(np.uint32)
        return self._emit(f"arith.constant {bits:#010x} : f32")

    def _generic(self, op: str, operands: Sequence[str], init: str) -> str:
        arrays = [*(x for x in dict.fromkeys(operands) if x in self.axes and x != init), init]
        loops = max((self.axes[array] for array in arrays), key=len)
        maps = [f"affine_map<({', '.join(loops)}) -> ({', '.join(self.axes[a])})>" for a in arrays]
        kinds = ['"parallel"' if loop in self.axes[init] else '"reduction"' for loop in loops]
        scalars = [f"{x}_" if x in arrays else x for x in operands]
        text = f"""linalg.generic
            {{indexing_maps = [{", ".join(maps)}], iterator_types = [{", ".join(kinds)}]}}
            ins({", ".join(arrays[:-1])} : {", ".join(map(self._type, arrays[:-1]))})
            outs({init} : {self._type(init)}) {{
            ^bb0({", ".join(f"{array}_: f32" for array in arrays)}):
              %element = {op} {", ".join(scalars)} : f32
              linalg.yield %element : f32
            }} -> {self._type(init)}"""
        return self._emit(text, self.axes[init])

    def map(self, op: str, first: str, *others: str) -> str:
        return self._generic(op, [first, *others], self._empty(self.axes[first]))

    def reduce_rows(self, op: str, matrix: str, initial: float) -> str:
        value, empty, type = self.constant(initial), self._empty("i"), tensor(ROW)
        init = self._emit(f"linalg.fill ins({value} : f32) outs({empty} : {type}) -> {type}", "i")
        return self._generic(op, [matrix, init], init)

    def body(self) -> str:
        """The last step is the result."""
        *lines, last = self.lines
        return "\n".join([*lines, f"%result = {last.partition(' = ')[2]}"])


def softmax() -> Kernel:
    def in_numpy(x: Array) -> Array:
        powers: Array = np.exp(x - x.max(1, keepdims=True))
        powers /= powers.sum(1, keepdims=True)
        return powers

    s = _Steps("ij")
    shifted = s.map("arith.subf", "%x0", s.reduce_rows("arith.maximumf", "%x0", -math.inf))
    powers = s.map("math.exp", shifted)
    s.map("arith.divf", powers, s.reduce_rows("arith.addf", powers, 0))
    return Kernel([MATRIX], MATRIX, s.body(), in_numpy)


def layer_norm(epsilon: float = 1e-5) -> Kernel:
    def in_numpy(x: Array, scale: Array, bias: Array) -> Array:
        centred: Array = x - x.mean(1, keepdims=True)
        centred *= 1 / np.sqrt((centred * centred).mean(1, keepdims=True) + epsilon)
        centred *= scale
        centred += bias
        return centred

    def mean(matrix: str) -> str:
        return s.map("arith.divf", s.reduce_rows("arith.addf", matrix, 0), s.constant(SIDE))

    s = _Steps("ij", "j", "j")
    centred = s.map("arith.subf", "%x0", mean("%x0"))
    variance = s.map("arith.addf", mean(s.map("arith.mulf", centred, centred)), s.constant(epsilon))
    normal = s.map("arith.mulf", centred, s.map("math.rsqrt", variance))
    s.map("arith.addf", s.map("arith.mulf", normal, "%x1"), "%x2")
    return Kernel([MATRIX, ROW, ROW], MATRIX, s.body(), in_numpy)


def bias_gelu() -> Kernel:
    """The form with tanh, since NumPy has no erf."""
    linear = math.sqrt(2 / math.pi)
    cubic = 0.044715 * linear

    def in_numpy(x: Array, bias: Array) -> Array:
        x = x + bias
        result: Array = (np.tanh((x * x * cubic + linear) * x) + 1) * x * 0.5
        return result

    s = _Steps("ij", "j")
    x = s.map("arith.addf", "%x0", "%x1")
    slope = s.map("arith.mulf", s.map("arith.mulf", x, x), s.constant(cubic))
    inner = s.map("arith.mulf", s.map("arith.addf", slope, s.constant(linear)), x)
    gate = s.map("arith.addf", s.map("math.tanh", inner), s.constant(1))
    s.map("arith.mulf", s.map("arith.mulf", gate, x), s.constant(0.5))
    return Kernel([MATRIX, ROW], MATRIX, s.body(), in_numpy)
