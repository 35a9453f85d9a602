"""Winograd transforms, contractions and unranked bitcasts compute the right values."""

import numpy as np
import pytest

import pyopt

WINOGRAD = """
func.func @convolve(%x: !x, %filter: !filter, %y: !y) -> !y {{
  %empty_u = tensor.empty() : !u
  %empty_v = tensor.empty() : !v
  %u = linalg.winograd_filter_transform fmr({fmr})
    ins(%filter : !filter) outs(%empty_u : !u) -> !u
  %v = linalg.winograd_input_transform fmr({fmr}) ins(%x : !x) outs(%empty_v : !v) -> !v
  %zero = arith.constant dense<0.0> : !product
  %product = linalg.contract indexing_maps = [
    affine_map<(i, j, h, w, n, f, c) -> (i, j, c, f)>,
    affine_map<(i, j, h, w, n, f, c) -> (i, j, h, w, n, c)>,
    affine_map<(i, j, h, w, n, f, c) -> (i, j, h, w, n, f)>]
    ins(%u, %v : !u, !v) outs(%zero : !product) -> !product
  %0 = linalg.winograd_output_transform fmr({fmr}) ins(%product : !product) outs(%y : !y) -> !y
  return %0 : !y
}}
"""


@pytest.mark.parametrize(("m", "r", "columns"), [(2, 3, 3), (4, 3, 3), (2, 5, 5), (4, 3, 1)])
def test_winograd_transforms_make_a_convolution(m, r, columns):
    tile = (m + r - 1, 1 if columns == 1 else m + r - 1)
    counts = (2, m if columns == 1 else 1)
    shapes = {
        "x": (1, 2 * m + r - 1, m + columns - 1, 3),
        "filter": (2, r, columns, 3),
        "y": (1, 2 * m, m, 2),
        "u": (*tile, 3, 2),
        "v": (*tile, *counts, 1, 3),
        "product": (*tile, *counts, 1, 2),
    }
    aliases = [f"!{name} = tensor<{'x'.join(map(str, s))}xf64>" for name, s in shapes.items()]
    compiled = pyopt.jit("\n".join(aliases) + WINOGRAD.format(fmr=f"F_{m}_{r}"), opt_level=0)
    random = np.random.default_rng(0)
    x, filter, y = [random.normal(size=shapes[name]) for name in ("x", "filter", "y")]
    windows = np.lib.stride_tricks.sliding_window_view(x, (r, columns), axis=(1, 2))
    expected = y + np.einsum("nhwcij,fijc->nhwf", windows, filter)
    assert np.allclose(compiled.convolve(x, filter, y), expected)


REDUCTIONS = {
    **{"add": np.add, "mul": np.multiply, "and": np.bitwise_and, "or": np.bitwise_or},
    **{"xor": np.bitwise_xor, "minsi": np.minimum, "maxsi": np.maximum},
    **{"minui": np.minimum, "maxui": np.maximum, "minnumf": np.fmin, "maxnumf": np.fmax},
    **{"minimumf": np.minimum, "maximumf": np.maximum},
}
EXTENTS = {"b": 2, "m": 2, "n": 3, "k": 3, "l": 2}
EQUATIONS = ("mk,k->m", "mk,kn->nm", "k,k->", "bmk,bkn->bmn", "lmk,kl->m", "mkl,k->m")
FACTORS_AND_SUMS = (
    *[("i8", "i32"), ("i32", "i32"), ("i64", "i32"), ("index", "i64"), ("i16", "index")],
    *[("f16", "f32"), ("f32", "f32"), ("f64", "f32"), ("i8", "f64"), ("bf16", "f16")],
    *[("f8E4M3FN", "f32"), ("f32", "i32")],
)
NUMPY_TYPES = {"i32": "i4", "i64": "i8", "index": "i8", "f16": "f2", "f32": "f4", "f64": "f8"}


def contraction(name, equation, kind, narrow, wide, operands, mask):
    """A function that contracts constants into its argument."""
    indices = equation.replace("->", ",").split(",")
    loops = sorted(set("".join(indices)))
    lines, types = [], []
    for value, array, element in zip("abcm", [*operands, mask], [narrow, narrow, wide, "i1"]):
        numbers = str((array * 1.0 if "f" in element else array).tolist()).lower()
        type = f"vector<{'x'.join(map(str, array.shape))}x{element}>" if array.shape else element
        literal = f"dense<{numbers}>" if array.shape else numbers
        lines.append(f"%{value} = arith.constant {literal} : {type}")
        types.append(type)
    maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(i)})>" for i in indices)
    iterators = ", ".join('"parallel"' if i in indices[2] else '"reduction"' for i in loops)
    op = f"""vector.contract {{indexing_maps = [{maps}], iterator_types = [{iterators}],
      kind = #vector.kind<{kind}>}} %a, %b, %c : {types[0]}, {types[1]} into {types[2]}"""
    if not mask.all():
        op = f"vector.mask %m {{ {op} }} : {types[3]} -> {types[2]}"
    size = operands[2].size
    flatten = "shape_cast" if operands[2].shape else "broadcast"
    return f"""func.func @{name}(%out: memref<{size}x{wide}>) {{
      {" ".join(lines)}
      %0 = {op}
      %1 = vector.{flatten} %0 : {types[2]} to vector<{size}x{wide}>
      %zero = arith.constant 0 : index
      vector.store %1, %out[%zero] : memref<{size}x{wide}>, vector<{size}x{wide}>
      return
    }}"""


def test_contractions_of_every_kind_and_mix_of_widths():
    random, source, expected = np.random.default_rng(0), [], {}
    for number, (narrow, wide) in enumerate(FACTORS_AND_SUMS * 4):
        kinds = [k for k in REDUCTIONS if k in ("add", "mul") or k.endswith("f") == ("f" in wide)]
        kind, equation = kinds[number // 2 % len(kinds)], EQUATIONS[random.integers(len(EQUATIONS))]
        lhs, rhs, result = equation.replace("->", ",").split(",")
        loops, dtype = "".join(sorted(set(lhs + rhs))), NUMPY_TYPES[wide]
        a, b, c = [
            np.asarray(random.choice([-2, -1, 1, 2], [EXTENTS[i] for i in indices]))
            for indices in (lhs, rhs, result)
        ]
        mask = random.random([EXTENTS[i] for i in loops]) < (0.7 if number % 5 > 2 else 1)
        name = f"{kind}_{narrow}_{wide}_{number}"
        source.append(contraction(name, equation, kind, narrow, wide, [a, b, c], mask))
        seen_as = f"u{np.dtype(dtype).itemsize}" if kind.endswith("ui") else dtype
        terms, total = np.einsum(f"{lhs},{rhs}->{loops}", a, b).astype(seen_as), c.astype(seen_as)
        for point in zip(*mask.nonzero()):
            place = tuple(point[loops.index(i)] for i in result)
            total[place] = REDUCTIONS[kind](total[place], terms[point])
        expected[name] = total.astype(dtype).ravel()
    compiled = pyopt.jit("\n".join(source), opt_level=0)
    for name, total in expected.items():
        out = np.empty_like(total)
        compiled[name](out)
        assert np.array_equal(out, total), name


def test_bitcast_of_unranked_tensors():
    compiled = pyopt.jit(
        """func.func @bits(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
          %0 = tensor.bitcast %x : tensor<?x?xf32> to tensor<*xi32>
          %1 = tensor.bitcast %0 : tensor<*xi32> to tensor<*xui32>
          %2 = tensor.bitcast %1 : tensor<*xui32> to tensor<?x?xf32>
          return %2 : tensor<?x?xf32>
        }""",
        opt_level=0,
    )
    x = np.arange(6, dtype=np.float32).reshape(2, 3)
    assert np.array_equal(compiled.bits(x), x)
