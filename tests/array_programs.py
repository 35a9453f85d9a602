"""Builds linalg functions from subscripts, with what NumPy computes for them, and runs them."""

import math
import struct
from dataclasses import dataclass

import numpy as np

DTYPES = {"f32": np.float32, "f64": np.float64, "i32": np.int32, "i8": np.int8, "i1": np.bool_}
GUARD = bytes(range(256))  # follows each buffer, and must come back unchanged

FUNCTIONS = {
    "arith.addf": np.add,
    "arith.subf": np.subtract,
    "arith.mulf": np.multiply,
    "arith.divf": np.divide,
    "arith.maximumf": np.maximum,
    "arith.minnumf": np.fmin,
    "arith.addi": np.add,
    "arith.muli": np.multiply,
    "arith.maxsi": np.maximum,
    "arith.xori": np.bitwise_xor,
    "arith.negf": np.negative,
    "math.absf": np.abs,
    "math.exp": np.exp,
    "math.log": np.log,
    "math.expm1": np.expm1,
    "math.log1p": np.log1p,
    "math.tanh": np.tanh,
    "math.sin": np.sin,
    "math.cos": np.cos,
    "math.rsqrt": lambda x: 1 / np.sqrt(x),
    "math.erf": np.vectorize(math.erf, otypes=[float]),
}

# Reads calls from a file, and writes every buffer to another once its call has returned.
DRIVER = """
#include <stdio.h>
#include <stdlib.h>
typedef void Function(long *, long *, long *, long *, long *, long *, long *, long *, long *);
Function %(names)s;
static Function *functions[] = {%(names)s};
static FILE *in;
static long next(void) { long n; return fread(&n, 8, 1, in) ? n : -1; }
int main(void) {
  in = fopen("%(calls)s", "rb");
  FILE *out = fopen("%(results)s", "wb");
  for (long function; (function = next()) >= 0;) {
    long d[9][16], bytes[9], count = next();
    for (int i = 0; i < count; i++) {
      for (long field = 0, fields = next(); field < fields; field++) d[i][2 + field] = next();
      d[i][0] = d[i][1] = (long)malloc(bytes[i] = next());
      if (!fread((void *)d[i][0], bytes[i], 1, in)) return 1;
    }
    functions[function](d[0], d[1], d[2], d[3], d[4], d[5], d[6], d[7], d[8]);
    for (int i = 0; i < count; i++) fwrite((void *)d[i][0], bytes[i], 1, out);
  }
  return fclose(out);
}
"""


@dataclass(eq=False)
class Array:
    """A value of the function. Each letter of `axes` names a size, and "1" is a unit dimension."""

    name: str
    axes: str
    element: str
    data: np.ndarray


class Program:
    """One function on buffers. Inside, it works on tensors unless `kind` is "memref"."""

    def __init__(self, sizes, kind="tensor", is_static=False, element="f32"):
        self.sizes, self.kind, self.is_static = {**sizes, "1": 1}, kind, is_static
        self.element = element
        self.random = np.random.default_rng(0)
        self.parameters = []  # each with the array that is passed, and the one expected back
        self.lines = []

    def type(self, array, kind=None):
        sizes = [self.sizes[a] if self.is_static or a == "1" else "?" for a in array.axes]
        return f"{kind or self.kind}<{'x'.join(map(str, [*sizes, array.element]))}>"

    def _emit(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def _shape(self, axes):
        return [self.sizes[axis] for axis in axes]

    def _parameter(self, axes, element, passed, expected):
        array = Array(f"%p{len(self.parameters)}", axes, element, passed)
        self.parameters.append((array, expected))
        return array

    def input(self, axes, data=None, element=None):
        element = element or self.element
        if data is None:
            data = self.random.normal(size=self._shape(axes)) * (1 if "f" in element else 30)
        data = np.asarray(data).astype(DTYPES[element])
        buffer = self._parameter(axes, element, data, data)
        array = Array(buffer.name, axes, element, data)
        if self.kind == "tensor":
            types = f"{self.type(array, 'memref')} to {self.type(array)}"
            array.name = self._emit(f"bufferization.to_tensor {buffer.name} restrict : {types}")
        return array

    def output(self, array):
        passed = np.zeros(self._shape(array.axes), DTYPES[array.element])
        buffer = self._parameter(array.axes, array.element, passed, array.data)
        source, target = self.type(array), self.type(buffer, "memref")
        self.lines.append(
            f"memref.copy {array.name}, {buffer.name} : {source} to {target}"
            if self.kind == "memref"
            else f"bufferization.materialize_in_destination {array.name} in writable "
            f"{buffer.name} : ({source}, {target}) -> ()"
        )

    def _size(self, axis):
        buffer = next(array for array, _ in self.parameters if axis in array.axes)
        dim = self._emit(f"arith.constant {buffer.axes.index(axis)} : index")
        return self._emit(f"memref.dim {buffer.name}, {dim} : {self.type(buffer, 'memref')}")

    def empty(self, axes, element=None):
        array = Array("", axes, element or self.element, np.zeros(self._shape(axes)))
        sizes = [] if self.is_static else [self._size(axis) for axis in axes if axis != "1"]
        op = "tensor.empty" if self.kind == "tensor" else "memref.alloc"
        array.name = self._emit(f"{op}({', '.join(sizes)}) : {self.type(array)}")
        return array

    def _update(self, init, text, data):
        """Adds an op with the destination `init`. A buffer is changed in place."""
        data = np.broadcast_to(data, self._shape(init.axes)).astype(DTYPES[init.element])
        if self.kind == "tensor":
            return Array(self._emit(f"{text} -> {self.type(init)}"), init.axes, init.element, data)
        self.lines.append(text)
        init.data = data
        return init

    def _operands(self, keyword, arrays):
        names, types = [a.name for a in arrays], map(self.type, arrays)
        return f"{keyword}({', '.join(names)} : {', '.join(types)})" if arrays else ""

    def full(self, axes, number):
        bits = np.array(number, DTYPES[self.element]).tobytes()[::-1].hex()
        value, init = self._emit(f"arith.constant 0x{bits} : {self.element}"), self.empty(axes)
        text = f"linalg.fill ins({value} : {self.element}) {self._operands('outs', [init])}"
        return self._update(init, text, number)

    def generic(self, loops, inputs, init, body, data):
        """`body` computes %r from %a0, %a1 and so on."""
        arrays = [*inputs, init]
        dims = ", ".join(loops)
        maps = [f"affine_map<({dims}) -> ({', '.join(a.axes.replace('1', '0'))})>" for a in arrays]
        kinds = ['"parallel"' if loop in init.axes else '"reduction"' for loop in loops]
        arguments = ", ".join(f"%a{index}: {a.element}" for index, a in enumerate(arrays))
        text = (
            f"linalg.generic {{indexing_maps = [{', '.join(maps)}], iterator_types = "
            f"[{', '.join(kinds)}]}} {self._operands('ins', inputs)} "
            f"{self._operands('outs', [init])} "
            f"{{\n^bb0({arguments}):\n{body}\nlinalg.yield %r : {init.element}\n}}"
        )
        return self._update(init, text, data)

    def aligned(self, array, axes):
        """The data of `array`, ready to broadcast to `axes`."""
        own = array.axes.replace("1", "")
        data = array.data.reshape(self._shape(own))
        data = data.transpose([own.index(axis) for axis in axes if axis in own])
        return data.reshape([self.sizes[axis] if axis in own else 1 for axis in axes])

    def map(self, op, *inputs, axes=None, into=None):
        """An elementwise op, by default with the axes of its first input. No `op` copies."""
        init = into or self.empty(axes or inputs[0].axes)
        data = [self.aligned(input, init.axes) for input in inputs]
        operands = ", ".join(f"%a{index}" for index in range(len(inputs)))
        body = f"%r = {op} {operands} : {self.element}"
        if op is None:
            body = f"%r = arith.bitcast %a0 : {self.element} to {self.element}"
        result = FUNCTIONS[op](*data) if op else data[0]
        return self.generic(init.axes.replace("1", ""), inputs, init, body, result)

    def reduce(self, op, input, axes, initial):
        loops = input.axes.replace("1", "")
        gone = [loop for loop in loops if loop not in axes]
        data = self.aligned(input, [*axes, *gone])
        data = FUNCTIONS[op].reduce(data, tuple(range(len(axes), data.ndim)), initial=initial)
        body = f"%r = {op} %a0, %a1 : {self.element}"
        return self.generic(loops, [input], self.full(axes, initial), body, data)

    def softmax(self, x, axis):
        dim, init = x.axes.index(axis), self.empty(x.axes)
        e = np.exp(x.data - x.data.max(dim, keepdims=True, initial=-np.inf))
        operands = f"{self._operands('ins', [x])} {self._operands('outs', [init])}"
        text = f"linalg.softmax dimension({dim}) {operands}"
        return self._update(init, text, e / e.sum(dim, keepdims=True))

    def text(self, name):
        parameters = ", ".join(f"{a.name}: {self.type(a, 'memref')}" for a, _ in self.parameters)
        head = f"func.func @{name}({parameters}) attributes {{llvm.emit_c_interface}} {{"
        return "\n".join([head, *self.lines, "return\n}\n"])

    def call(self, function):
        """The driver's record of a call."""
        record = struct.pack("<2q", function, len(self.parameters))
        for array, _ in self.parameters:
            shape, data = array.data.shape, array.data.tobytes() + GUARD
            strides = [int(np.prod(shape[dim + 1 :])) for dim in range(len(shape))]
            fields = [1 + 2 * len(shape), 0, *shape, *strides, len(data)]
            record += struct.pack(f"<{len(fields)}q", *fields) + data
        return record

    def read(self, results):
        """The buffers as the driver has written them, each with what is expected."""
        for array, expected in self.parameters:
            found = np.frombuffer(results.read(array.data.nbytes), array.data.dtype)
            assert results.read(len(GUARD)) == GUARD
            yield found.reshape(expected.shape), expected


def run_programs(programs, flags, pytranslate, link_and_run, folder, **machine):
    """Compiles `programs`, those with equal text once, and returns the buffers of each."""
    texts = list(dict.fromkeys(program.text("f") for program in programs))
    source = "".join(text.replace("@f(", f"@f{index}(") for index, text in enumerate(texts))
    files = {name: folder / name for name in ("calls", "results", "kernels.o", "driver.c")}
    pytranslate("--mlir-to-object", "--optimize", *flags, "-o", files["kernels.o"], input=source)
    files["calls"].write_bytes(b"".join(p.call(texts.index(p.text("f"))) for p in programs))
    names = ", ".join(f"_mlir_ciface_f{index}" for index in range(len(texts)))
    files["driver.c"].write_text(DRIVER % {"names": names, **files})
    link_and_run(files["driver.c"], files["kernels.o"], **machine)
    with files["results"].open("rb") as results:
        return [list(program.read(results)) for program in programs]
