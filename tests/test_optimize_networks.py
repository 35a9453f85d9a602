"""--optimize on small networks with constant weights, against the ordinary lowering."""

import platform
import re

import numpy as np
import pytest

import pyopt
from tests.networks import DYNAMIC, Network, Tensor

x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 host")


def optimized(source, options=""):
    module = pyopt.parse(source)
    pyopt.run_pipeline(module, f"optimize{{{options}}}")
    return module


def check(net, *results, lengths=(0,), tolerance=1e-5, threads=1, tuned=None):
    source = net.text(*results)
    fast = pyopt.jit(tuned(source)) if tuned else pyopt.jit(source, optimize=True, threads=threads)
    plain = pyopt.jit(source, opt_level=1)
    for length in lengths:
        inputs = net.inputs(length)
        pairs = fast.f(*inputs), plain.f(*inputs)
        for found, expected in zip(*pairs) if len(results) > 1 else [pairs]:
            limit = tolerance * np.abs(expected).max(initial=0)
            np.testing.assert_allclose(found, expected, rtol=0, atol=limit)


@pytest.mark.parametrize(("batch", "threads"), [(1, 1), (DYNAMIC, 3)])
def test_residual_network(batch, threads):
    net = Network()
    x = net.relu(net.normalize(net.convolve(net.input(batch, 3, 50, 42), 40, 5, stride=2)))
    x = net.slide("pooling_nchw_max", net.pad(x, 1, "0xFF800000"), net.empty([3, 3]), 40, stride=2)
    y = net.relu(net.normalize(net.convolve(x, 21, 1)))
    y = net.slide("depthwise_conv_2d_nchw_chw", net.pad(y, 1), net.weights(21, 3, 3), 21)
    y = net.normalize(net.convolve(net.relu(net.normalize(y)), 40, 3))
    y = net.relu(net.binary("addf", "nchw,nchw->nchw", x, y))
    joined = Tensor("", (batch, 80, *x.shape[2:]))
    types = f"({x.type}, {y.type}) -> {joined.type}"
    y = net.emit(f"tensor.concat dim(1) {x.name}, {y.name} : {types}", joined.shape)
    check(net, net.convolve(y, 8, 1, stride=2), lengths=[2], threads=threads)


@pytest.mark.parametrize(("batch", "threads"), [(1, 1), (DYNAMIC, 3)])
def test_blocks_of_channels(batch, threads):
    """An inverted bottleneck, whose channels are scaled by their sums."""
    net = Network()
    x = net.relu(net.normalize(net.convolve(net.input(batch, 9, 13, 11), 64, 1)))
    x = net.slide("depthwise_conv_2d_nchw_chw", net.pad(x, 2), net.weights(64, 5, 5), 64, stride=2)
    sums = net.generic("nchw->nc", [x], "%r = arith.addf %a0, %a1 : f32", net.full([batch, 64]))
    y = net.convolve(net.binary("mulf", "nchw,nc->nchw", x, sums), 20, 1)
    module = pyopt.parse(net.text(y, sums))
    pyopt.run_pipeline(module, "simplify-tensors,choose-layouts,block-channels{triple=x86_64}")
    assert "4x17x15x16xf32>" in str(module)
    check(net, y, sums, lengths=[2], threads=threads)


@pytest.mark.parametrize(("shape", "points"), [((1, 64, 30, 27), 6), ((2, 128, 5, 6), 4)])
def test_winograd_keeps_its_stated_error(shape, points):
    net = Network()
    y = net.relu(net.normalize(net.convolve(net.input(*shape), shape[1], 3)))
    module = pyopt.parse(net.text(y))
    steps = "simplify-tensors,choose-layouts,winograd-convolutions{triple=x86_64 cpu=haswell}"
    pyopt.run_pipeline(module, steps)
    assert f"tensor<{points}x{points}xf32>" in str(module)
    check(net, y, tolerance=5e-6)


@pytest.mark.parametrize(("side", "step", "offset"), [(4, 2, 2), (3, 2, 1), (2, 3, 0)])
def test_transposed_convolution(side, step, offset):
    net = Network()
    x, filter = net.input(1, 9, 5, 7), net.weights(10, 9, side, side)
    whole = net.full([1, 9, *((n - 1) * step + 2 * offset + 2 for n in x.shape[2:])])
    lists = f"[0, 0, {offset}, {offset}] {list(x.shape)} [1, 1, {step}, {step}]"
    text = f"tensor.insert_slice {x.name} into {whole.name}{lists} : {x.type} into {whole.type}"
    check(net, net.slide("conv_2d_nchw_fchw", net.emit(text, whole.shape), filter, 10))


def test_one_output_of_a_window_that_leaves_pixels_over():
    net = Network()
    check(net, net.slide("conv_2d_nchw_fchw", net.input(1, 9, 3, 7), net.weights(8, 9, 2, 2), 8, 2))


def test_padding_after_transposes_that_cancel():
    net = Network()
    x = net.transpose(net.convolve(net.input(2, 17, 4, 5), 17, 1), "nchw->nhwc")
    check(net, net.convolve(x, 3, 3))


def test_upsampling_between_layers():
    net = Network()
    x = net.convolve(net.input(1, 20, 5, 6), 19, 1)
    lines = [f"%{axis} = linalg.index {dim} : index" for dim, axis in enumerate("nchw")]
    for axis in "hw":
        lines += [
            f"%{axis}0 = arith.index_cast %{axis} : index to i64",
            f"%{axis}1 = arith.divui %{axis}0, {net.scalar(2, 'i64')} : i64",
            f"%{axis}2 = arith.index_cast %{axis}1 : i64 to index",
        ]
    lines.append(f"%r = tensor.extract {x.name}[%n, %c, %h2, %w2] : {x.type}")
    y = net.generic("->nchw", [], "\n".join(lines), net.empty([1, 19, 10, 12]))
    check(net, net.convolve(y, 16, 1))


SAMPLING = """
#rows = affine_map<(i, j) -> (i)>
#columns = affine_map<(i, j) -> (j)>
#both = affine_map<(i, j) -> (i, j)>
func.func @f(%x: tensor<4x6xf32>, %rows: tensor<3xi64>, %columns: tensor<21xi64>)
    -> tensor<3x21xf32> {
  %one = arith.constant 1 : i64
  %e = tensor.empty() : tensor<3x21xf32>
  %y = linalg.generic {
      indexing_maps = [#rows, #columns, #both], iterator_types = ["parallel", "parallel"]}
      ins(%rows, %columns : tensor<3xi64>, tensor<21xi64>) outs(%e : tensor<3x21xf32>) {
  ^bb0(%row: i64, %column: i64, %unused: f32):
    %left = arith.subi %column, %one : i64
    %i = arith.index_cast %row : i64 to index
    %j = arith.index_cast %left : i64 to index
    %r = tensor.extract %x[%i, %j] : tensor<4x6xf32>
    linalg.yield %r : f32
  } -> tensor<3x21xf32>
  return %y : tensor<3x21xf32>
}
"""


def test_lookups_that_lie_apart_keep_their_checks():
    sample = pyopt.jit(SAMPLING, optimize=True).f
    x, rows = np.arange(24, dtype=np.float32).reshape(4, 6), np.array([3, 0, 2])
    columns = np.arange(21) * 5 % 6
    assert (sample(x, rows, columns + 1) == x[np.ix_(rows, columns)]).all()
    for wrong in (rows + 1, columns + 1), (rows, columns):
        with pytest.raises(IndexError):
            sample(x, *wrong)
    assert "vector.from_elements" in str(optimized(SAMPLING, "triple=x86_64"))


def attention(net, length, heads=3, width=8):
    """Causal, with a linear layer for each of the queries, keys and values."""
    x, size = net.input(length, heads * width), heads * width

    def project():
        weights = net.transpose(net.weights(size, size, adjust=lambda w: w / 6), "nk->kn")
        y = net.binary("addf", "sn,n->sn", net.product("sk,kn->sn", x, weights), net.weights(size))
        return net.transpose(net.reshape(y, [[0], [1, 2]], (length, heads, width)), "shd->hsd")

    keys = net.transpose(project(), "htd->hdt")
    scores = net.product("hsd,hdt->hst", project(), keys)
    lowest, zero = net.scalar("0xFF800000"), net.scalar(0.0)
    causal = f"""%s = linalg.index 0 : index
        %t = linalg.index 1 : index
        %later = arith.cmpi sgt, %t, %s : index
        %r = arith.select %later, {lowest}, {zero} : f32"""
    mask = net.generic("->st", [], causal, net.empty([length, length]))
    scores, rows = net.binary("addf", "hst,st->hst", scores, mask), [heads, length]
    body = "%r = arith.maximumf %a0, %a1 : f32"
    largest = net.generic("hst->hs", [scores], body, net.full(rows, "0xFF800000"))
    body = "%d = arith.subf %a0, %a1 : f32\n%r = math.exp %d : f32"
    powers = net.generic("hst,hs->hst", [scores, largest], body)
    sums = net.generic("hst->hs", [powers], "%r = arith.addf %a0, %a1 : f32", net.full(rows))
    return net.product("hst,htd->hsd", net.binary("divf", "hst,hs->hst", powers, sums), project())


@pytest.mark.parametrize(("length", "threads"), [(1, 1), (301, 1), (DYNAMIC, 2)])
def test_attention(length, threads):
    net = Network()
    lengths = [0, 1, 5, 200] if length == DYNAMIC else [0]
    check(net, attention(net, length), lengths=lengths, threads=threads)


def test_attention_allocates_nothing_square():
    net = Network()
    text = str(optimized(net.text(attention(net, 8192))))
    shapes = re.findall(r"memref\.alloca?\(.*: memref<((?:\d+x)+)", text)
    assert 8192 <= max(np.prod([int(n) for n in x[:-1].split("x")]) for x in shapes) < 8192 * 1024


@pytest.mark.parametrize("is_constant", [True, False])
@pytest.mark.parametrize("rows", [1, 7])
def test_dequantised_weights(rows, is_constant):
    net = Network()
    x, make = net.input(rows, 96), net.weights if is_constant else net.input
    body = "%f = arith.sitofp %a0 : i8 to f32\n%r = arith.mulf %f, %a1 : f32"
    by_row = net.generic("nk,n->nk", [make(37, 96, element="i8"), make(37)], body, element="f32")
    grouped = [make(37, 3, 32, element="i8"), make(37, 3)]
    by_group = net.reshape(
        net.generic("ngk,ng->ngk", grouped, body, element="f32"), [[0], [1, 2]], (37, 96)
    )
    body = "%r = arith.extf %a0 : f16 to f32"
    halves = net.generic("nk->nk", [make(37, 96, element="f16")], body, element="f32")
    results = [
        net.product("mk,kn->mn", x, net.transpose(w, "nk->kn")) for w in (by_row, by_group, halves)
    ]
    check(net, *results)
    if is_constant or rows == 1:
        assert not re.search(
            r"memref<(37x96|37x3x32|96x37)xf32>", str(optimized(net.text(*results)))
        )


def integer_layers(net, rows=19):
    """With every signedness, zero points, a reduction of odd length and a convolution."""
    x, results = net.input(rows, 67, element="i8"), []
    for lhs, rhs, zero, make in [
        ("extsi", "extsi", 0, net.input),
        ("extui", "extsi", 3, net.weights),
        ("extsi", "extui", -128, net.weights),
    ]:
        body = f"""%x = arith.{lhs} %a0 : i8 to i32
            %y = arith.subi %x, {net.scalar(zero, "i32")} : i32
            %w = arith.{rhs} %a1 : i8 to i32
            %p = arith.muli %y, %w : i32
            %r = arith.addi %a2, %p : i32"""
        inputs = [x, make(67, 53, element="i8")]
        results.append(net.generic("mk,kn->mn", inputs, body, net.full([rows, 53], 5, "i32")))
    image, filter = (
        net.input(1, 10, 3, rows + 2, element="i8"),
        net.weights(17, 10, 3, 3, element="i8"),
    )
    return [*results, net.slide("conv_2d_nchw_fchw", image, filter, 17, start=0, element="i32")]


def test_integer_products():
    net = Network()
    check(net, *integer_layers(net), tolerance=0)


def _with_vnni_in_software(source):
    """The code for a CPU with VNNI, with that instruction spelled out as Intel's manual has it."""
    text = str(optimized(source, "triple=x86_64 cpu=cascadelake"))
    text, count = re.subn(
        r'llvm.call_intrinsic "llvm.x86.avx512.vpdpbusd.512"', "func.call @dot", text
    )
    assert count
    dot = """func.func private @dot(%sums: vector<16xi32>, %a: vector<64xi8>, %b: vector<64xi8>)
        -> vector<16xi32> attributes {no_inline} {
      %x = arith.extui %a : vector<64xi8> to vector<64xi32>
      %y = arith.extsi %b : vector<64xi8> to vector<64xi32>
      %p = arith.muli %x, %y : vector<64xi32>
      %q = vector.shape_cast %p : vector<64xi32> to vector<16x4xi32>
      %r = vector.multi_reduction <add>, %q, %sums [1] : vector<16x4xi32> to vector<16xi32>
      return %r : vector<16xi32>
    }"""
    return text.replace("module {", "module {\n" + dot, 1)


@x86
def test_integer_products_for_vnni():
    net = Network()
    check(net, *integer_layers(net, rows=2), tolerance=0, tuned=_with_vnni_in_software)


@pytest.mark.parametrize(
    ("flags", "instruction"),
    [
        ("--mtriple=x86_64 --mcpu=haswell", "vpmaddwd"),
        ("--mtriple=x86_64 --mcpu=alderlake", "vpdpbusd"),
        ("--mtriple=x86_64 --mcpu=cascadelake", "vpdpbusd"),
        ("--mtriple=aarch64 --mcpu=neoverse-v1", "sdot"),
    ],
)
def test_integer_products_use_the_dot_instruction(pytranslate, flags, instruction):
    net = Network()
    x, w = net.input(16, 64, element="i8"), net.input(64, 32, element="i8")
    source = net.text(net.named("matmul", [x, w], net.full([16, 32], 0, "i32")))
    assembly = pytranslate("--mlir-to-asm", "--optimize", *flags.split(), input=source).stdout
    assert instruction in assembly
    assert not re.search(r"pmulld|\bmla\b", assembly)


def test_halves_are_computed_as_singles():
    net = Network()
    body = "%e = math.erf %a0 : f16\n%r = arith.mulf %e, %a0 : f16"
    y = net.generic("i->i", [net.input(101, element="f16")], body)
    check(net, y, tolerance=1e-3)
    assert "math.erf" not in str(optimized(net.text(y)))


def test_bf16_is_rounded_without_calls(pytranslate):
    net = Network()
    body = """%h = arith.truncf %a0 : f32 to bf16
        %p = arith.mulf %h, %h : bf16
        %s = math.sqrt %p : bf16
        %d = arith.subf %p, %s : bf16
        %r = arith.extf %d : bf16 to f32"""
    y = net.generic("i->i", [net.input(1001)], body)
    check(net, y, tolerance=0)
    flags = "--mlir-to-asm", "--optimize", "--mtriple=x86_64", "--mcpu=haswell"
    assert "callq\t__truncsfbf2" not in pytranslate(*flags, input=net.text(y)).stdout


def test_an_assertion_on_constants_still_fails_when_the_code_runs():
    net = Network()
    body = f"""%ok = arith.cmpf ogt, %a0, {net.scalar(0.0)} : f32
        cf.assert %ok, "not positive"
        %r = math.sqrt %a0 : f32"""
    good, bad = (net.generic("i->i", [net.weights(300, adjust=f)], body) for f in (np.abs, np.sin))
    assert str(optimized(net.text(good, bad))).count("not positive") == 1
