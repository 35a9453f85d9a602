"""The value-bounds analysis and the solver under it."""

import itertools
import random

import pytest

import pyopt
from pyopt.analysis.bounds import Bounds, value_of
from pyopt.analysis.bounds.inequalities import ONE, System


def probed(body):
    """The op "probe" in a function with this body."""
    module = pyopt.parse(
        f"""func.func @f(%n: index, %m: index, %c: i1, %x: f32, %w: i32, %t: tensor<?x?xf32>,
                         %a: memref<?xf32>) {{
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          %c10 = arith.constant 10 : index
          {body}
          return
        }}""".replace("PROBE", "vector.print")
    )
    return next(op for op in module.walk() if op.name == "vector.print")


SIZE = "%d = tensor.dim %r, %c0 : tensor<?xf32>  PROBE %d : index"
SMALL = """%k = affine.min affine_map<()[s0] -> (s0, 4)>()[%n]
           %e = tensor.empty(%k) : tensor<?xf32>"""
BUFFER = """%k = affine.min affine_map<()[s0] -> (s0, 4)>()[%n]
            %b = memref.alloc(%k) : memref<?xf32>"""
RANGES = [
    ("PROBE %n : index", None, None),
    ("%d = memref.dim %a, %c0 : memref<?xf32>  PROBE %d : index", 0, None),
    ("%d = memref.rank %a : memref<?xf32>  PROBE %d : index", 1, 1),
    ("%d = tensor.rank %t : tensor<?x?xf32>  PROBE %d : index", 2, 2),
    ("scf.for %i = %c0 to %c10 step %c4 { PROBE %i : index }", 0, 8),
    ("scf.for unsigned %i = %c0 to %n step %c1 { PROBE %i : index }", None, None),
    ("scf.for %i = %c4 to %n step %c1 { PROBE %n : index }", 5, None),
    ("scf.forall (%i) in (7) { PROBE %i : index }", 0, 6),
    ("affine.for %i = 1 to 10 step 3 { PROBE %i : index }", 1, 7),
    ("affine.parallel (%i, %j) = (0, 2) to (3, 5) { PROBE %j : index }", 2, 4),
    ("affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%n) {} else { PROBE %n : index }", None, 1),
    ("%r = affine.apply affine_map<(d0) -> (d0 mod 8 ceildiv 3)>(%n)  PROBE %r : index", 0, 3),
    ("%r:2 = affine.delinearize_index %n into (3, 5) : index, index  PROBE %r#1 : index", 0, 4),
    ("%r = affine.linearize_index disjoint [%n, %m] by (3, 5) : index  PROBE %r : index", None, 14),
    ("%r = arith.select %c, %c4, %c10 : index  PROBE %r : index", 4, 10),
    ("%r = arith.remsi %n, %c4 : index  PROBE %r : index", -3, 3),
    ("%r = arith.remui %n, %c4 : index  PROBE %r : index", 0, 3),
    ("%p = arith.maxsi %n, %c1 : index  %r = arith.minsi %p, %c4 : index  PROBE %r : index", 1, 4),
    ("%p = arith.addi %n, %c4 : index  %r = arith.subi %p, %n : index  PROBE %r : index", 4, 4),
    ("%p = arith.addi %w, %w : i32  %r = arith.subi %p, %p : i32  PROBE %r : i32", None, None),
    (
        "%d = memref.dim %a, %c0 : memref<?xf32>  %r = arith.muli %d, %d : index PROBE %r : index",
        0,
        None,
    ),
    (
        """%p = arith.cmpi ult, %n, %c10 : index
           %q = arith.cmpi ne, %n, %c0 : index
           %both = arith.andi %p, %q : i1
           scf.if %both { PROBE %n : index }""",
        1,
        9,
    ),
    ("%p = arith.cmpi sge, %n, %c4 : index  scf.if %p {} else { PROBE %n : index }", None, 3),
    (
        """%r = scf.if %c -> index {
             %p = arith.addi %c4, %c1 : index
             scf.yield %p : index
           } else { scf.yield %c1 : index }
           PROBE %r : index""",
        1,
        5,
    ),
    (  # a branch that may not run says nothing of %n
        """%r = scf.if %c -> index {
             %e = tensor.empty(%n) : tensor<?xf32>
             %d = tensor.dim %e, %c0 : tensor<?xf32>
             scf.yield %d : index
           } else { scf.yield %n : index }
           PROBE %r : index""",
        None,
        None,
    ),
    (
        SMALL
        + """%r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %e) -> tensor<?xf32> {
               %u = tensor.insert %x into %s[%i] : tensor<?xf32>
               scf.yield %u : tensor<?xf32>
             }"""
        + SIZE,
        0,
        4,
    ),
    (
        SMALL
        + """%r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %e) -> tensor<?xf32> {
               %u = tensor.concat dim(0) %s, %e : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
               scf.yield %u : tensor<?xf32>
             }"""
        + SIZE,
        0,
        None,
    ),
    (
        SMALL
        + """%r = tensor.pad %e low[1] high[2] { ^bb0(%i: index): tensor.yield %x : f32 }
               : tensor<?xf32> to tensor<?xf32>"""
        + SIZE,
        3,
        7,
    ),
    (
        SMALL
        + """%s = tensor.extract_slice %t[0, 0] [3, %k] [1, 1] : tensor<?x?xf32> to tensor<3x?xf32>
             %r = tensor.collapse_shape %s [[0, 1]] : tensor<3x?xf32> into tensor<?xf32>"""
        + SIZE,
        0,
        12,
    ),
    (
        BUFFER
        + """%v = memref.cast %b : memref<?xf32> to memref<?xf32, strided<[?]>>
             %p:4 = memref.extract_strided_metadata %v
               : memref<?xf32, strided<[?]>> -> memref<f32>, index, index, index
             PROBE %p#2 : index""",
        0,
        4,
    ),
    (
        BUFFER
        + """linalg.map outs(%b : memref<?xf32>) (%o: f32) {
               %i = linalg.index 0 : index
               PROBE %i : index
               linalg.yield %x : f32
             }""",
        0,
        3,
    ),
]


@pytest.mark.parametrize(("body", "lower", "upper"), RANGES)
def test_constant_bounds(body, lower, upper):
    op = probed(body)
    b = Bounds(at=op)
    assert (b.lower(b[op.operands[0]]), b.upper(b[op.operands[0]])) == (lower, upper)


TILE = """scf.for %i = %c0 to %n step %c4 {
            %size = affine.min affine_map<(d0)[s0] -> (s0 - d0, 4)>(%i)[%n]
            PROBE %size : index
          }"""


def test_cases_are_split_only_when_thorough():
    size = probed(TILE).operands[0]
    thorough, plain = Bounds(), Bounds(thorough=False)
    assert thorough.proves(thorough[size] - 1, 4 - thorough[size])
    assert plain.proves(4 - plain[size])
    assert not plain.proves(plain[size] - 1)


def test_limits_are_in_terms_of_what_is_given():
    op = probed(TILE)
    b = Bounds(stop=lambda quantity: op.parent_op.is_defined_outside(value_of(quantity)))
    map, quantities = b.limits(b[op.operands[0]], 1)
    assert sorted(str(expr) for expr in map.results) == ["4", "s0"]
    assert quantities == [op.parent_op.upper_bound]


def test_a_system_with_a_solution_is_never_refuted():
    generator, refuted = random.Random(0), 0
    for _ in range(300):
        rows = [{v: n for v in (0, 1, 2, ONE) if (n := generator.randint(-3, 3))} for _ in range(6)]
        if System(rows).has_no_solution():
            refuted += 1
            for point in itertools.product(range(-3, 4), repeat=3):
                values = [*point, 1]
                assert any(sum(n * values[v] for v, n in row.items()) < 0 for row in rows)
    assert refuted > 50
