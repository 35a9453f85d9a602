"""Affine expressions, maps and integer sets: their printed shapes and their values."""

import itertools
import random

import pytest

from pyopt.ir.affine import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineMap,
    Flattener,
    IntegerSet,
    Quotient,
    SemiAffineLocal,
    as_expr,
    combine,
    common_unused_dims,
    common_unused_symbols,
    dim_exprs,
    from_flat_form,
    simplify,
    symbol_exprs,
)

d0, d1, d2, d3 = dim_exprs(4)
s0, s1 = symbol_exprs(2)
INT64_MAX = 2**63 - 1


def affine_map(num_dims, *results, symbols=0):
    return AffineMap(num_dims, symbols, [as_expr(result) for result in results])


@pytest.mark.parametrize(
    ("expr", "text"),
    [
        (d1 + d0, "d0 + d1"),
        (s1 * s0, "s0 * s1"),
        (3 + s0 + d0, "d0 + s0 + 3"),
        (d0 + 2 - 5, "d0 - 3"),
        ((d0 + 1) + (d1 + 2), "d0 + d1 + 2 + 1"),
        (d0 * 3 - d0, "d0 * 2"),
        (d0 - d0, "0"),
        (5 - d0, "-d0 + 5"),
        (d0 - (d1 + s0), "d0 - (d1 + s0)"),
        (d0 - d1 // 2, "d0 - d1 floordiv 2"),
        (d0 - d1 // 2 * 3, "d0 - (d1 floordiv 2) * 3"),
        (2 * d0 * s0, "(d0 * s0) * 2"),
        (d0 - d0 // 4 * 4, "d0 mod 4"),
        (d0 - d0 // s0 * s0, "d0 mod s0"),
        (d0 * 8 + d1 - d1 // 4 * 4, "d0 * 8 + d1 mod 4"),
        ((d0 * 4 + d1) // 4, "d0 + d1 floordiv 4"),
        ((d0 * 8).ceildiv(4), "d0 * 2"),
        ((d0 * 4 + 8).ceildiv(4), "(d0 * 4 + 8) ceildiv 4"),
        ((d0 * 4 + d1) % 2, "d1 mod 2"),
        (d0 % 8 % 4, "d0 mod 4"),
        (d0 % 4 % 8, "(d0 mod 4) mod 8"),
        (7 // s0, "7 floordiv s0"),
        (7 % s0, "7 mod s0"),
        (as_expr(-7) // 2, "-4"),
        (as_expr(-7).ceildiv(2), "-3"),
        (as_expr(-7) % 2, "1"),
        (as_expr(7) % -2, "7 mod -2"),
        (as_expr(7) // 0, "7 floordiv 0"),
        (as_expr(INT64_MAX) + 1, f"{INT64_MAX} + 1"),
        (as_expr(INT64_MAX) * 2, f"{INT64_MAX} * 2"),
        (as_expr(-INT64_MAX - 1) // -1, f"{-INT64_MAX - 1} floordiv -1"),
    ],
)
def test_construction(expr, text):
    assert str(expr) == text


def test_equal_values_are_one_object():
    assert d0 + 1 is AffineBinary("+", AffineDim(0), AffineConstant(1))
    assert AffineMap.identity(2) is AffineMap(2, 0, (d0, d1))
    assert IntegerSet.empty(1, 0) is IntegerSet(1, 0, [as_expr(1)], [True])


def test_expression_queries():
    expr = d1 * 6 + s0 * 4
    assert (expr.depth, expr.size) == (3, 7)
    assert expr.walk() == [d1, as_expr(6), d1 * 6, s0, as_expr(4), s0 * 4, expr]
    assert expr.largest_known_divisor == 2
    assert [expr.is_multiple_of(factor) for factor in (0, 2, 4)] == [False, True, False]
    assert [expr.uses_dim(0), expr.uses_dim(1), expr.uses_symbol(0)] == [False, True, True]
    assert expr.is_pure_affine and not (d0 * s0).is_pure_affine
    assert (s0 + 1).is_symbolic_or_constant and not expr.is_symbolic_or_constant
    assert expr.text(["%i", "%j"], ["symbol(%n)"]) == "%j * 6 + symbol(%n) * 4"
    match expr:
        case AffineBinary("+", AffineBinary("*", AffineDim(position), _), _):
            assert position == 1
        case _:
            pytest.fail("the pattern should match")


def test_substitution():
    assert (d0 // 2 + d1).replace({d0 // 2: d1}) is d1 * 2
    assert (d0 + d1 * s0).replace_dims_and_symbols([d2], [as_expr(0)]) is d2
    assert (d0 + d1).shift_dims(2, offset=1) is d0 + d3
    assert (d0 + s0).shift_symbols(1) is d0 + s1


@pytest.mark.parametrize(
    ("expr", "text"),
    [
        (d1 + d0 * 2 + d1, "d0 * 2 + d1 * 2"),
        ((d0 * 2 + d1 * 2) // 4, "(d0 + d1) floordiv 2"),
        ((d0 * 4 + 8).ceildiv(4), "d0 + 2"),
        (d0 % 4 + d0 // 4 * 4, "d0"),
        ((d0 + d1 + d0 - d1) % 2, "0"),
        ((d0 + d1 + d0) // -2, "(d0 + d1 + d0) floordiv -2"),
        ((d0 * s0 + s0) // s0, "d0 + 1"),
        ((d0 * s0) % s0, "0"),
        ((d0 * s0 // 2) // s0, "d0 floordiv 2"),
        ((d0 - d0 % s0) % s0, "0"),
        (s1 + d1 * s0 + d0 * s1 + d0, "d0 + d0 * s1 + d1 * s0 + s1"),
        # MLIR changes the value of these three.
        (d0 // s0 - d0.ceildiv(s0) + s1, "d0 floordiv s0 - d0 ceildiv s0 + s1"),
        ((d0 - d0 % s0) // s0, "(d0 - d0 mod s0) floordiv s0"),
        ((s0 // 2 + s0 // 3) // s0, "(s0 floordiv 2 + s0 floordiv 3) floordiv s0"),
    ],
)
def test_simplify(expr, text):
    assert str(simplify(expr, 2, 2)) == text


def random_tree(rng, depth):
    """An expression built without any simplification, whose divisors are positive."""
    if depth == 0:
        return rng.choice([d0, d1, s0, s1, as_expr(rng.randint(-4, 8))])
    kind = rng.choice(["+", "+", "+", "*", "*", "mod", "floordiv", "ceildiv"])
    if kind == "+":
        rhs = random_tree(rng, rng.randrange(depth))
    else:
        rhs = as_expr(rng.choice([s0, s1, 1, 2, 4, 6] + [-1, -4] * (kind == "*")))
    return AffineBinary(kind, random_tree(rng, depth - 1), rhs)


def rebuilt(expr):
    if isinstance(expr, AffineBinary):
        return combine(expr.kind, rebuilt(expr.lhs), rebuilt(expr.rhs))
    return expr


def test_simplification_keeps_the_value():
    rng = random.Random(0)
    for _ in range(1000):
        tree = random_tree(rng, 4)
        built = rebuilt(tree)
        for _ in range(4):
            point = rng.sample(range(-20, 20), 2), rng.sample(range(1, 8), 2)
            value = tree.evaluate(*point)
            assert built.evaluate(*point) == value, tree
            assert simplify(built, 2, 2).evaluate(*point) == value, tree


def test_flattener_shares_locals():
    flattener = Flattener(1, 1)
    rows = flattener.flatten_all([d0 % 4, d0 // 4 + 1, s0.ceildiv(3), d0 * s0])
    assert rows == [
        [1, 0, -4, 0, 0, 0],
        [0, 0, 1, 0, 0, 1],
        [0, 0, 0, 1, 0, 0],
        [0, 0, 0, 0, 1, 0],
    ]
    floor, ceiling, product = flattener.locals
    assert isinstance(floor, Quotient) and isinstance(product, SemiAffineLocal)
    assert (floor.dividend, floor.divisor) == ([1, 0, 0], 4)
    assert (ceiling.dividend, ceiling.divisor) == ([0, 1, 0, 2], 3)
    assert flattener.flatten(d0 % 0) is None
    assert from_flat_form([1, 0, -4, 3], 1, 1, [d0 // 4]) is d0 % 4 + 3


@pytest.mark.parametrize(
    ("built", "text"),
    [
        (AffineMap.empty(), "() -> ()"),
        (AffineMap.constant(3), "() -> (3)"),
        (AffineMap.symbol_identity(), "()[s0] -> (s0)"),
        (AffineMap.minor_identity(3, 2), "(d0, d1, d2) -> (d1, d2)"),
        (AffineMap.concat([affine_map(1, s0, symbols=1)] * 2), "(d0)[s0, s1] -> (s0, s1)"),
        (AffineMap.identity(3).major_submap(1), "(d0, d1, d2) -> (d0)"),
        (AffineMap.identity(2).drop_result(0), "(d0, d1) -> (d1)"),
        (affine_map(1, 0, d0, 1).drop_zero_results(), "(d0) -> (d0, 1)"),
        (affine_map(1, d0, d0, 1, d0).remove_duplicate_results(), "(d0) -> (d0, 1, d0)"),
        (affine_map(2, d0 + d1, d0).compress_dims([0]), "(d0) -> (d0, 0)"),
        (affine_map(0, s1, symbols=2).compress_unused_symbols(), "()[s0] -> (s0)"),
        (affine_map(2, d1, d0).expand_dims_to_rank(3, [1]), "(d0, d1, d2) -> (d2, d0)"),
        (affine_map(2, d0 + d1 - d0).simplified(), "(d0, d1) -> (d1)"),
        (affine_map(2, d1, d1, d0).inverse_permutation(), "(d0, d1, d2) -> (d2, d0)"),
        (
            affine_map(1, d0 + s0, symbols=1).compose(affine_map(2, d1 * s0, symbols=1)),
            "(d0, d1)[s0, s1] -> (d1 * s1 + s0)",
        ),
    ],
)
def test_building_maps(built, text):
    assert str(built) == text


def test_shapes_of_maps():
    assert affine_map(2, d0, d1, symbols=1).is_identity
    assert not affine_map(2, d1, d0).is_identity
    assert affine_map(3, d1, d2).is_minor_identity and not affine_map(3, d0, d1).is_minor_identity
    assert affine_map(3, 0, d2).is_minor_identity_with_broadcasting
    assert not affine_map(3, d2, 0).is_minor_identity_with_broadcasting
    assert affine_map(3, d2, 0).minor_identity_permutation == [1, 0]
    assert affine_map(1, 0, d0, 0).minor_identity_permutation == [0, 2, 1]
    assert affine_map(3, d0, 0).minor_identity_permutation is None
    assert affine_map(3, d2, 0).is_projected_permutation(allow_zeros=True)
    assert not affine_map(3, d2, 0).is_projected_permutation()
    assert not affine_map(2, d0, d0).is_permutation
    assert affine_map(2, d0).inverse_permutation() is None
    assert affine_map(1, d0 * 6, 9).largest_known_divisor == 3
    assert affine_map(1, 0).single_constant == 0 and not affine_map(1, 0, 1).is_single_constant
    maps = [affine_map(3, d0, symbols=2), affine_map(3, d2 + s1, symbols=2)]
    assert (common_unused_dims(maps), common_unused_symbols(maps)) == ([1], [0])


@pytest.mark.parametrize("positions", list(itertools.permutations(range(3))))
def test_permutations_invert(positions):
    forward = AffineMap.permutation(positions)
    assert forward.is_permutation
    assert forward.permute([0, 1, 2]) == forward.dim_positions == list(positions)
    assert forward.inverse_permutation().compose(forward).is_identity


def test_permute_fills_zero_results():
    assert affine_map(2, d1, 0).permute([7, 8], zero=0) == [8, 0]


def test_constant_folding():
    mapping = affine_map(2, d0 // s0, d1 + 1, symbols=1)
    assert mapping.evaluate([-7, 1, 2]) == [-4, 2]
    assert mapping.evaluate([-7, None, 2]) is None
    assert mapping.partial_constant_fold([-7, None, 2]).results == (as_expr(-4), d1 + 1)
    assert mapping.evaluate([1, 1, 0]) is None
    assert mapping.is_poison([1, 1, 0]) and not mapping.is_poison([None, 1, 2])
    assert (d0 + 1).evaluate([INT64_MAX]) == -INT64_MAX - 1


def test_integer_sets():
    interval = IntegerSet(1, 1, (s0 - d0 - 1, d0 % 2), (False, True))
    assert str(interval) == "(d0)[s0] : (-d0 + s0 - 1 >= 0, d0 mod 2 == 0)"
    fixed = interval.replace_dims_and_symbols([], [as_expr(8)], 1, 0)
    assert str(fixed) == "(d0) : (-d0 + 7 >= 0, d0 mod 2 == 0)"
    assert interval.replace({d0: d0 * 2}).constraints[1] is as_expr(0)
    assert str(IntegerSet.empty(1, 0)) == "(d0) : (1 == 0)"
    assert IntegerSet.empty(1, 0).is_empty and not interval.is_empty
