"""--optimize on elementwise ops, rearrangements and reductions, against NumPy on each target."""

import platform
import random

import numpy as np
import pytest

from tests.array_programs import Program, run_programs

MACHINES = {
    "native": (["--mcpu=native", "--threads=3"], {}),
    "sse2": (["--mcpu=x86-64"], {}),
    "neon": (["--mtriple=aarch64"], {"arch": "aarch64"}),
    "sve": (["--mtriple=aarch64", "--mattr=+sve"], {"arch": "aarch64", "sve_bits": 512}),
}
SHAPES = [(0, 5, 1), (3, 0, 2), (1, 1, 1), (2, 3, 0), (7, 131, 3), (37, 64, 17), (331, 2003, 2)]


def softmax(p):
    p.output(p.softmax(p.input("ij"), "j"))


def softmax_of_columns(p):
    p.output(p.softmax(p.input("ijk"), "j"))


def layer_norm(p):
    x, scale, count = p.input("ij"), p.input("j"), p.input("", p.sizes["j"])

    def mean(array):
        return p.map("arith.divf", p.reduce("arith.addf", array, "i1", 0), count)

    centred = p.map("arith.subf", x, mean(x))
    variance = p.map("arith.addf", mean(p.map("arith.mulf", centred, centred)), p.full("", 1e-3))
    normal = p.map("arith.mulf", centred, p.map("math.rsqrt", variance))
    p.output(p.map("arith.mulf", normal, scale))


def gelu(p):
    x = p.map("arith.addf", p.input("ij"), p.input("j"))
    erf = p.map("math.erf", p.map("arith.mulf", x, p.full("", 0.5**0.5)))
    p.output(p.map("arith.mulf", x, p.map("arith.addf", erf, p.full("", 1))))


def rearrangements(p):
    x = p.input("ijk")
    p.output(p.map(None, x, axes="kij"))
    p.output(p.map("arith.subf", p.input("ij"), p.input("ji")))
    p.output(p.map(None, p.input("i"), axes="ijk"))


def reductions(p):
    x = p.input("ijk")
    p.output(p.reduce("arith.maximumf", x, "", -np.inf))
    p.output(p.reduce("arith.minnumf", x, "j", 0.5))
    p.output(p.reduce("arith.addf", p.map("math.tanh", x), "ki", 2))


def integers(p):
    p.element = "i8"
    x = p.input("ij")
    p.output(p.reduce("arith.addi", p.map("arith.muli", x, p.input("j")), "i", 7))
    p.output(p.reduce("arith.maxsi", x, "j", -128))


def positions(p):
    x, (i, j) = p.input("ij"), np.indices([p.sizes["i"], p.sizes["j"]])
    body = """%i = linalg.index 0 : index
        %j = linalg.index 1 : index
        %below = arith.cmpi ult, %j, %i : index
        %square = arith.mulf %a0, %a0 : f32
        %r = arith.select %below, %a0, %square : f32"""
    lower = p.generic("ij", [x], p.empty("ij"), body, np.where(j < i, x.data, x.data**2))
    p.output(p.map("arith.subf", lower, p.reduce("arith.maximumf", lower, "i", 0)))


def booleans(p):
    x, y = p.input("ij"), p.input("j")
    body = "%r = arith.cmpf olt, %a0, %a1 : f32"
    less = p.generic("ij", [x, y], p.empty("ij", "i1"), body, x.data < y.data)
    p.output(less)
    body = """%kept = arith.select %a0, %a1, %a2 : f32
        %three = arith.constant 3 : i32
        %r = math.fpowi %kept, %three : f32, i32"""
    cubes = np.where(less.data, x.data, y.data) ** 3
    p.output(p.generic("ij", [p.input("ij", less.data, "i1"), x, y], p.empty("ij"), body, cubes))


KERNELS = [softmax, layer_norm, gelu, rearrangements, reductions, integers, positions, booleans]


def build(kernel, shape, **options):
    program = Program(dict(zip("ijk", shape)), **options)
    with np.errstate(all="ignore"):
        kernel(program)
    return program


def random_program(seed):
    """Ops in any order, on buffers also in place, to look for fusions that are not allowed."""
    rng = random.Random(seed)

    def some(axes):
        chosen = rng.sample(axes, rng.randint(0, len(axes)))
        return "".join(chosen if rng.random() < 0.2 else sorted(chosen))

    def kernel(p):
        given = [p.input("ijk"), p.input(some("ijk"))]
        made = [p.map("math.tanh", given[0])]
        for _ in range(rng.randint(2, 7)):
            x = rng.choice([made[-1], rng.choice(made + given)])
            axes = x.axes.replace("1", "")
            y = rng.choice([a for a in [x, *made, *given] if set(a.axes) <= {*axes, "1"}])
            into = rng.choice([None, *[a for a in made if a.axes == x.axes]])
            if rng.random() < 0.3:
                kept = rng.choice([some(axes), axes[:-1], axes[:-1] + "1"])
                made.append(p.reduce(rng.choice(["arith.addf", "arith.maximumf"]), x, kept, 0))
            elif rng.random() < 0.15:
                made.append(p.map(None, x, axes="".join(rng.sample("ijk", 3))))
            elif rng.random() < 0.3:
                made.append(p.map(rng.choice(["math.tanh", "math.sin"]), x, into=into))
            else:
                made.append(p.map(rng.choice(["arith.subf", "arith.addf"]), x, y, into=into))
        for array in dict.fromkeys([made[-1], rng.choice(made)]):
            p.output(array)

    shape = [rng.choice([0, 1, 1, 2, 3, 5, 7, 16, 17, 19, 37, 64]) for _ in range(3)]
    kind, is_static = rng.choice(["tensor", "memref"]), rng.random() < 0.5
    return build(kernel, shape, kind=kind, is_static=is_static, element="f64")


@pytest.fixture
def execute(pytranslate, link_and_run, tmp_path):
    def execute(programs, machine):
        if machine == "sse2" and platform.machine() != "x86_64":
            pytest.skip("needs an x86-64 host")
        flags, options = MACHINES[machine]
        return run_programs(programs, flags, pytranslate, link_and_run, tmp_path, **options)

    return execute


def assert_close(programs, results):
    for program, buffers in zip(programs, results):
        for found, expected in buffers:
            tolerance = {"float32": 1e-4, "float64": 1e-9}.get(found.dtype.name, 0)
            case = f"{program.sizes}\n{program.text('f')}"
            np.testing.assert_allclose(found, expected, tolerance, tolerance, err_msg=case)


@pytest.mark.parametrize("machine", MACHINES)
def test_kernels_match_numpy(execute, machine):
    shapes = SHAPES if machine == "native" else SHAPES[:-1]  # the last is for threads
    programs = [build(kernel, shape) for kernel in KERNELS for shape in shapes]
    programs += [
        build(softmax_of_columns, (2, 5, 19), is_static=True, element="f64"),
        build(booleans, (3, 16, 1), is_static=True),
        build(layer_norm, (3, 67, 1), kind="memref", is_static=True),
    ]
    assert_close(programs, execute(programs, machine))


def test_random_programs_match_numpy(execute):
    programs = [random_program(seed) for seed in range(8)]
    assert_close(programs, execute(programs, "native"))


@pytest.mark.parametrize("machine", ["native", "sse2", "sve"])
def test_approximations_are_close_and_keep_special_values(execute, machine):
    programs = []
    for element, info in ("f32", np.finfo(np.float32)), ("f64", np.finfo(np.float64)):
        overflow = np.log(float(info.max))
        edges = [
            0,
            np.inf,
            np.nan,
            1,
            info.max,
            info.tiny,
            info.smallest_subnormal,
            overflow + 0.01,
        ]
        sweeps = [np.linspace(0, 7, 999), np.linspace(0, 1.2 * overflow, 999)]
        sizes = np.concatenate([edges, *sweeps, np.geomspace(info.tiny / 999, info.max / 2, 999)])
        p = Program({"i": 2 * len(sizes)}, element=element)
        x = p.input("i", np.concatenate([sizes, -sizes]))
        x.data = x.data.astype(np.float64)
        with np.errstate(all="ignore"):
            for function in "exp", "expm1", "log", "log1p", "tanh", "erf", "sin", "cos":
                p.output(p.map(f"math.{function}", x))
        programs.append(p)
    for buffers in execute(programs, machine):
        for found, expected in buffers:
            is_number, is_ordinary = ~np.isnan(expected), np.isfinite(expected)
            np.testing.assert_array_equal(found[~is_ordinary], expected[~is_ordinary])
            np.testing.assert_array_equal(*np.signbit([found[is_number], expected[is_number]]))
            np.testing.assert_array_max_ulp(found[is_ordinary], expected[is_ordinary], 3)
