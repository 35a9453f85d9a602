"""--optimize on contractions, convolutions and poolings, against NumPy on each target.

The elements are small whole numbers, so sums are exact in any order.
"""

import platform
import random
import re

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import pyopt
from tests.array_programs import DTYPES, Array, Program, run_programs

MACHINES = {
    "native": (["--mcpu=native", "--threads=3"], {}),
    "sse2": (["--mcpu=x86-64"], {}),
    "neon": (["--mtriple=aarch64"], {"arch": "aarch64"}),
    "sve128": (["--mtriple=aarch64", "--mattr=+sve"], {"arch": "aarch64", "sve_bits": 128}),
    "sve512": (["--mtriple=aarch64", "--mattr=+sve"], {"arch": "aarch64", "sve_bits": 512}),
    **{
        f"sme{bits}": (["--mtriple=aarch64", f"--mattr={x}"], {"arch": "aarch64", "sme_bits": bits})
        for bits, x in ((128, "+sme"), (512, "+sme-f64f64"), (2048, "+sme,+sve"))
    },
}
SDOT = ["--mtriple=aarch64", "--mattr=+dotprod"], {"arch": "aarch64"}
SIZES = [0, 1, 1, 2, 3, 5, 7, 8, 13, 16, 17, 31, 48, 67, 131]
CONTRACTIONS = [
    *("mk,kn->mn", "mk,nk->mn", "km,kn->mn", "km,nk->nm", "bmk,bkn->bmn", "bmk,kn->bmn"),
    *("mk,k->m", "k,kn->n", "k,k->", "bmk,bk->bm", "bmk,bkn->mn", "mkb,knb->mnb", "mbk,nkb->nm"),
]
# The image, the window and the result. A capital letter is a size of the image.
WINDOWS = {
    "conv_2d_nhwc_hwcf": "bHWc,yxcf->bhwf",
    "conv_2d_nhwc_fhwc": "bHWc,fyxc->bhwf",
    "conv_2d_nchw_fchw": "bcHW,fcyx->bfhw",
    "conv_2d_ngchw_gfchw": "bgcHW,gfcyx->bgfhw",
    "depthwise_conv_2d_nhwc_hwc": "bHWc,yxc->bhwc",
    "depthwise_conv_2d_nchw_chw": "bcHW,cyx->bchw",
    "pooling_nhwc_max": "bHWc,yx->bhwc",
    "pooling_nchw_max": "bcHW,yx->bchw",
    "pooling_nhwc_sum": "bHWc,yx->bhwc",
    "pooling_nchw_sum": "bcHW,yx->bchw",
}


class Products(Program):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.layouts = {}

    def type(self, array, kind=None):
        return super().type(array, kind)[:-1] + self.layouts.get(array.name, "") + ">"

    def op(self, name):
        return f"arith.{name}{self.element[0]}"

    def numbers(self, axes):
        return self.input(axes, self.random.integers(-3, 4, self._shape(axes)))

    def constant(self, axes):
        """Weights, which have static sizes whatever the other arrays have."""
        data = self.random.integers(-3, 4, self._shape(axes)).astype(DTYPES[self.element])
        array = Array("", axes, self.element, data)
        known = f"tensor<{'x'.join(map(str, [*data.shape, self.element]))}>"
        name = self._emit(f'arith.constant dense<"0x{data.tobytes().hex()}"> : {known}')
        array.name = self._emit(f"tensor.cast {name} : {known} to {self.type(array)}")
        return array

    def view(self, axes, step):
        """Every `step`th element of a larger buffer, with strides that its type does not tell."""
        self.sizes |= {axis.upper(): self.sizes[axis] * step + 1 for axis in axes}
        whole = self.numbers(axes.upper())
        view = Array("", axes, self.element, whole.data[(slice(1, None, step),) * len(axes)])
        one, stride = (self._emit(f"arith.constant {n} : index") for n in (1, step))
        sizes = [str(self.sizes[axis]) for axis in axes]
        lists = "".join(
            f"[{', '.join(x)}]" for x in ([one] * len(axes), sizes, [stride] * len(axes))
        )
        layout = f", strided<[{', '.join('?' * len(axes))}], offset: ?>"
        types = f"{self.type(whole)} to {self.type(view)[:-1]}{layout}>"
        view.name = self._emit(f"memref.subview {whole.name}{lists} : {types}")
        self.layouts[view.name] = layout
        return view

    def contract(self, a, b, init, update="add"):
        loops = "".join(dict.fromkeys(init.axes + a.axes + b.axes))
        body = f"%p = {self.op('mul')} %a0, %a1 : {self.element}\n"
        body += f"%r = {self.op(update)} %a2, %p : {self.element}"
        sums = np.einsum(f"{a.axes},{b.axes}->{init.axes}", a.data, b.data)
        data = init.data + sums if update == "add" else init.data - sums
        return self.generic(loops, [a, b], init, body, data)

    def slide(self, name, image, window, init, stride, dilation):
        dims = [image.axes.index(axis) for axis in "HW"]
        spans = [(size - 1) * dilation + 1 for size in self._shape("yx")]
        steps = [stride if axis in "HW" else 1 for axis in image.axes] + [dilation] * 2
        patches = sliding_window_view(image.data, spans, dims)
        patches = patches[tuple(slice(None, None, step) for step in steps)]
        if name.endswith("max"):
            data = np.maximum(init.data, patches.max((-2, -1)))
        else:
            weights = np.ones_like(window.data) if name.endswith("sum") else window.data
            spec = f"{image.axes.lower()}yx,{window.axes}->{init.axes}"
            data = init.data + np.einsum(spec, patches, weights)
        steps = f"strides = dense<{stride}> : tensor<2xi64>, "
        steps += f"dilations = dense<{dilation}> : tensor<2xi64>"
        operands = f"{self._operands('ins', [image, window])} {self._operands('outs', [init])}"
        return self._update(init, f"linalg.{name} {{{steps}}} {operands}", data)

    def start(self, axes, how):
        """An output that starts as a constant, as a broadcast bias, or as a whole array."""
        if how == "fill":
            return self.full(axes, 1)
        return self.map(None, self.numbers(axes[-1:] if how == "bias" else axes), axes=axes)

    def activate(self, array, bias):
        into = array if self.kind == "memref" else None
        array = self.map(self.op("add"), array, bias, into=into)
        return self.map(self.op("mul"), array, array, into=into)


def contraction(spec, sizes, start="fill", epilogue=False, update="add", **options):
    p = Products(sizes, **options)
    *inputs, axes = re.split(",|->", spec)
    a, b, bias = *map(p.numbers, inputs), p.numbers(axes[:1])
    result = p.contract(a, b, p.start(axes, start), update)
    p.output(p.activate(result, bias) if epilogue else result)
    return p


def on_views(spec, sizes, step):
    p = Products(sizes, kind="memref", is_static=True)
    a, b, c = (p.view(axes, step) for axes in re.split(",|->", spec))
    whole = p.parameters[-1][0]
    expected = whole.data.copy()
    expected[(slice(1, None, step),) * len(c.axes)] = p.contract(a, b, c).data
    p.parameters[-1] = whole, expected
    return p


def windowed(name, sizes, stride=1, dilation=1, start="fill", epilogue=False, **options):
    sizes = dict(sizes)
    for result, window in "hy", "wx":
        sizes[result.upper()] = (sizes[result] - 1) * stride + (sizes[window] - 1) * dilation + 1
    p = Products(sizes, **options)
    *inputs, axes = re.split(",|->", WINDOWS[name])
    image, window, bias = *map(p.numbers, inputs), p.numbers(axes[1])
    p.numbers(axes)  # to take dynamic sizes from
    result = p.slide(name, image, window, p.start(axes, start), stride, dilation)
    p.output(p.activate(result, bias) if epilogue else result)
    return p


def matrix_sizes(rng):
    return {"b": rng.choice([1, 2, 3, 9]), **{axis: rng.choice(SIZES) for axis in "mnk"}}


def image_sizes(rng):
    choices = {"bg": [1, 2], "hw": [1, 2, 7, 19], "yx": [1, 2, 3], "cf": [1, 3, 8, 17, 67]}
    return {axis: rng.choice(sizes) for axes, sizes in choices.items() for axis in axes}


def random_program(seed):
    rng = random.Random(seed)
    options = {
        "start": rng.choice(["fill", "bias", "copy"]),
        "epilogue": rng.random() < 0.5,
        "kind": rng.choice(["tensor", "memref"]),
        "element": rng.choice(["f32", "f32", "f64", "i32", "i8"]),
        "is_static": rng.random() < 0.8,
    }
    if seed % 2:
        steps = rng.choice([1, 1, 2, 3]), rng.choice([1, 1, 2])
        return windowed(rng.choice(list(WINDOWS)), image_sizes(rng), *steps, **options)
    spec, sizes = rng.choice(CONTRACTIONS), matrix_sizes(rng)
    if seed % 8 == 0 and not spec.endswith(">"):
        return on_views(spec, sizes, rng.choice([1, 2]))
    return contraction(spec, sizes, update=rng.choice(["add", "add", "sub"]), **options)


@pytest.fixture
def check(pytranslate, link_and_run, tmp_path):
    def check(programs, machine):
        if machine == "sse2" and platform.machine() != "x86_64":
            pytest.skip("needs an x86-64 host")
        flags, options = SDOT if machine == "sdot" else MACHINES[machine]
        results = run_programs(programs, flags, pytranslate, link_and_run, tmp_path, **options)
        for program, buffers in zip(programs, results):
            for found, expected in buffers:
                case = f"{program.sizes}\n{program.text('f')}"
                np.testing.assert_array_equal(found, expected, err_msg=case)

    return check


@pytest.mark.parametrize("machine", MACHINES)
def test_dynamic_matmul_of_any_size(check, machine):
    rng = random.Random(machine)
    shapes = [matrix_sizes(rng) for _ in range(40)] + [{"m": 13, "n": 307, "k": 1031}]
    spec = "mk,kn->mn" if machine in ("native", "neon", "sve128", "sme512") else "mk,nk->mn"
    check([contraction(spec, sizes, epilogue=True) for sizes in shapes], machine)


@pytest.mark.parametrize("machine", MACHINES)
def test_random_programs(check, machine):
    first = 100 * list(MACHINES).index(machine)
    count = 10 if machine == "native" else 3
    check([random_program(seed) for seed in range(first, first + count)], machine)


def test_sme_takes_products_of_floats(check, pyopt):
    image = {"b": 1, "h": 7, "w": 19, "y": 3, "x": 2, "c": 5, "f": 37}
    programs = [
        contraction("km,kn->nm", {"m": 131, "n": 521, "k": 5}, element="f64", is_static=True),
        windowed("conv_2d_nchw_fchw", image, epilogue=True, is_static=True),
        layer("mk,kn->mn", {"m": 19, "n": 53, "k": 67}, is_static=True),
    ]
    check(programs, "sme512")
    source = "".join(p.text(f"f{index}") for index, p in enumerate(programs))
    tuned = pyopt("--optimize=triple=aarch64 features=+sme-f64f64", input=source).stdout
    assert tuned.count("call @outer_products_f") == len(programs)
    assert tuned.count("arm_sme.outerproduct") == 2 * 4


def test_work_that_is_shared_among_threads(check):
    image = {"b": 1, "h": 23, "w": 23, "y": 3, "x": 3, "c": 67, "f": 37}
    programs = [
        contraction("mk,kn->mn", {"m": 211, "n": 37, "k": 601}, is_static=True),
        contraction("mk,kn->mn", {"m": 2, "n": 2111, "k": 1009}, epilogue=True, is_static=True),
        contraction("mk,k->m", {"m": 2111, "k": 2003}, epilogue=True, is_static=True),
        contraction("bmk,bnk->bmn", {"b": 3, "m": 97, "n": 131, "k": 131}, is_static=True),
        windowed("conv_2d_nhwc_hwcf", image, is_static=True),
        windowed("conv_2d_nchw_fchw", image, epilogue=True, is_static=True),
    ]
    check(programs, "native")


def layer(spec, sizes, **options):
    p = Products(sizes, **options)
    data, weights, axes = re.split(",|->", spec)
    a, bias = p.numbers(data), p.numbers(axes)
    p.output(p.activate(p.contract(a, p.constant(weights), p.start(axes, "bias")), bias))
    return p


def product_of_bytes(sizes):
    p = Products(sizes, is_static=True, element="i32")
    a, b = (p.input(x, p.random.integers(-128, 128, p._shape(x)), "i8") for x in ("mk", "kn"))
    init = p.full("mn", 1)
    text = f"linalg.matmul {p._operands('ins', [a, b])} {p._operands('outs', [init])}"
    p.output(p._update(init, text, 1 + a.data.astype(int) @ b.data))
    return p


@pytest.mark.parametrize("machine", ["native", "sse2", "neon", "sdot", "sve512"])
def test_constant_weights_and_bytes(check, machine):
    sizes = {"b": 3, "m": 19, "n": 53, "k": 67}
    programs = [layer("bkm,bkn->bnm", sizes, is_static=True), product_of_bytes(sizes)]
    if machine in ("native", "neon"):
        programs += [layer("mk,nk->mn", sizes | {"m": rows}) for rows in (0, 1, 5, 11, 1300)]
        programs.append(layer("k,kn->n", sizes, is_static=True, element="f64"))
    check(programs, machine)


def in_place(op, *types):
    names = [f"%a{index}" for index in range(len(types))]
    parameters = ", ".join(f"{name}: {type}" for name, type in zip(names, types))
    inputs = f"ins({', '.join(names[:-1])} : {', '.join(types[:-1])})"
    head, _, body = op.partition("|")
    op = f"linalg.{head} {inputs} outs({names[-1]} : {types[-1]}) {body}"
    return f"func.func @f({parameters}) {{\n{op}\nreturn\n}}"


def test_zero_points_and_widening():
    rng = np.random.default_rng(0)
    a, b = (rng.integers(-128, 128, shape, np.int8) for shape in ((37, 301), (301, 53)))
    c = np.ones((37, 53), np.int32)
    types = "memref<37x301xi8>", "memref<301x53xi8>", "i32", "i32", "memref<37x53xi32>"
    pyopt.jit(in_place("quantized_matmul", *types), optimize=True).f(a, b, 3, -5, c)
    np.testing.assert_array_equal(c, 1 + (a.astype(int) - 3) @ (b.astype(int) + 5))


def test_shortest_paths_on_reversed_views():
    op = """generic {iterator_types = ["parallel", "parallel", "reduction"], indexing_maps = [
        affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>,
        affine_map<(m, n, k) -> (m, n)>]} | {
      ^bb0(%a: f32, %b: f32, %c: f32):
        %way = arith.addf %a, %b : f32
        %best = arith.minimumf %c, %way : f32
        linalg.yield %best : f32
    }"""
    a, b, c = np.random.default_rng(0).random((3, 23, 23), np.float32)
    a, b, c = a[::-1], b[:, ::-1], c.T
    expected = np.minimum(c, (a[:, :, None] + b).min(1))
    source = in_place(op, *["memref<?x?xf32, strided<[?, ?], offset: ?>>"] * 3)
    pyopt.jit(source, optimize=True).f(a, b, c)
    np.testing.assert_array_equal(c, expected)


def test_complex_numbers_take_the_ordinary_path():
    a = (np.arange(9) * (1 + 2j)).reshape(3, 3).astype(np.complex64)
    c = np.zeros_like(a)
    pyopt.jit(in_place("matmul", *["memref<3x3xcomplex<f32>>"] * 3), optimize=True).f(a, a, c)
    np.testing.assert_array_equal(c, a @ a)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 host")
def test_code_for_avx512_is_right_on_any_cpu(run):
    source = in_place("matmul", "memref<19x300xf32>", "memref<300x101xf32>", "memref<19x101xf32>")
    tuned = run("pyopt", "--optimize=cpu=skylake-avx512", input=source).stdout
    assert re.search(r"vector.fma .* vector<16xf32>", tuned)
    rng = np.random.default_rng(0)
    shapes = (19, 300), (300, 101), (19, 101)
    a, b, c = (rng.integers(-3, 4, shape).astype(np.float32) for shape in shapes)
    expected = c + a @ b
    pyopt.jit(tuned).f(a, b, c)
    np.testing.assert_array_equal(c, expected)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"threads": 2}, "needs optimize"), ({"optimize": True, "threads": 0}, "positive integer")],
)
def test_jit_refuses_threads_that_it_cannot_use(options, message):
    with pytest.raises(ValueError, match=message):
        pyopt.jit("", **options)


@pytest.mark.parametrize(
    ("rows", "threads", "heights"), [(6, 1, [6]), ("?", 2**64, [2, 4, 5, 47])], ids=["few", "any"]
)
def test_a_few_rows_by_a_large_matrix(rows, threads, heights):
    types = [f"memref<{shape}xi32>" for shape in (f"{rows}x523", "523x601", f"{rows}x601")]
    function = pyopt.jit(in_place("matmul", *types), optimize=True, threads=threads).f
    rng = np.random.default_rng(0)
    for height in heights:
        shapes = [(height, 523), (523, 601), (height, 601)]
        a, b, c = (rng.integers(-9, 9, shape, np.int32) for shape in shapes)
        expected = a @ b + c
        function(a, b, c)
        np.testing.assert_array_equal(c, expected)
