"""Named ops that sum products: matrix multiplication and its kin."""

from __future__ import annotations

from pyopt.define import attribute, attrs, optional_attribute, results
from pyopt.define.types import any_shaped
from pyopt.dialects.linalg.ops.named import (
    CAST_KIND,
    FixedMaps,
    Named,
    declare_named,
    signature_maps,
)
from pyopt.dialects.linalg.ops.structured import Structured, iterators_of
from pyopt.dialects.linalg.scalars import BINARY, Scalars
from pyopt.hints import Sequence
from pyopt.ir import AffineMap, ShapedType, Type, Value
from pyopt.ir.effects import is_effect_free


class SumOfProducts(Named):
    """Adds the product of two inputs to the init. Two more inputs are their zero points."""

    def compute(self, s: Scalars, arguments: Sequence[Value]) -> Value:
        lhs, rhs, *zero_points, total = arguments
        factors = []
        for index, value in enumerate([lhs, rhs]):
            factor = s.cast(value, total.type)
            if zero_points:
                factor = s.apply("sub", factor, s.cast(zero_points[index], total.type))
            factors.append(factor)
        return s.apply("add", total, s.apply("mul", *factors))


def before_casts(value: Value) -> Value:
    while value.producer and len(value.producer.uses) == 1 and is_effect_free(value.producer):
        value = value.producer.uses[0].value
    return value


def _multiplies_and_adds(op: Structured) -> bool:
    lhs, rhs, total = op.body.arguments
    add = before_casts(op.yielded[0]).producer
    terms = [] if add is None else [before_casts(value) for value in add.operands]
    if add is None or len(terms) != 2 or total not in terms:
        return False
    multiply = terms[terms[0] is total].producer
    return (
        multiply is not None
        and (multiply.name, add.name) in zip(BINARY["mul"], BINARY["add"])
        and {before_casts(value) for value in multiply.operands} == {lhs, rhs}
    )


def contraction_problem(op: Structured) -> str | None:
    """Why a valid op is not a contraction, whatever its name; None if it is one."""
    if len(op.uses) != 3 or op.num_inputs != 2:
        return "expected op with 2 inputs and 1 output"
    if op.is_parallel:
        return "expected at least 1 reduction"
    if not all(map.is_projected_permutation() for map in op.maps):
        return "expected indexing maps to be projected permutations"
    return None if _multiplies_and_adds(op) else "expected add/mul op in the body"


class Contraction(SumOfProducts):
    """A sum of products in which every index is one loop."""

    def verify_regions(self) -> None:
        problem = contraction_problem(self)
        if problem:
            raise self.plain_error(problem)


class _FixedContraction(Contraction, FixedMaps):
    pass


class _QuantizedMatmul(SumOfProducts, FixedMaps):
    pass


for _mnemonic, _signature in {
    "dot": "k: k k -> .",
    "matvec": "mk: mk k -> m",
    "vecmat": "nk: k kn -> n",
    "batch_matvec": "bmk: bmk bk -> bm",
    "batch_vecmat": "bnk: bk bkn -> bn",
    "mmt4d": "mnkxyz: mkxz nkyz -> mnxy",
    "batch_mmt4d": "bmnkxyz: bmkxz bnkyz -> bmnxy",
}.items():
    declare_named(_mnemonic, _FixedContraction, signature=_signature)
declare_named("quantized_matmul", _QuantizedMatmul, signature="mnk: mk kn . . -> mn")
declare_named("quantized_batch_matmul", _QuantizedMatmul, signature="bmnk: bmk bkn . . -> bmn")


class MatmulLike(Contraction):
    """A matrix product whose `indexing_maps` may transpose and broadcast the inputs."""

    indexing_maps: Sequence[AffineMap] | None = optional_attribute(attrs.affine_map_array)
    cast: str = optional_attribute(CAST_KIND, default="cast_signed")

    @property
    def default_maps(self) -> Sequence[AffineMap]:
        return signature_maps(self.signature)

    @property
    def maps(self) -> Sequence[AffineMap]:
        return self.default_maps if self.indexing_maps is None else self.indexing_maps

    @property
    def iterators(self) -> Sequence[str]:
        return iterators_of(self.default_maps[-1])

    def after_construction(self) -> None:
        self.indexing_maps = self.maps
        super().after_construction()


class Matmul(MatmulLike, name="linalg.matmul"):
    signature = "mnk: mk kn -> mn"

    def verify_types(self) -> None:
        for map, default in zip(self.maps, self.default_maps[:2]):
            if not set(map.results) <= set(default.results):
                raise self.error("Unexpected dim expression in map result.")
            if map.num_results < 2 and map.dim_positions != [map.num_dims - 1]:
                raise self.error("Invalid broadcast requested, should be (d2).")


class _BatchedMatmul(MatmulLike):
    def verify_types(self) -> None:
        maps, defaults = self.maps, self.default_maps
        if maps == defaults:
            return
        if len(maps) != 3:
            raise self.error("Indexing_map attribute must have 3 affine maps.")
        b, m, n, k = range(4)
        self._verify_input(maps[0], defaults[0], [[k], [b, k], [m, k]])
        self._verify_input(maps[1], defaults[1], [[k], [b, k], [k, n]])
        rank = defaults[2].num_results
        if maps[2].num_results != rank:
            raise self.error(f"expects {rank} dims, but got ({maps[2].num_results}).")
        if not all(e.uses_dim(d) for e, d in zip(maps[2].results, defaults[2].dim_positions)):
            raise self.error("Invalid output map result dimension.")

    def _verify_input(self, map: AffineMap, default: AffineMap, partial: list[list[int]]) -> None:
        """`partial` are the lists of loops that may index the input when it is broadcast."""
        if not set(map.results) <= set(default.results):
            raise self.error(
                "Unexpected result dim expression (outside the set of default result dims)."
            )
        if map.num_results > 3:
            raise self.error("no. of result dim expressions exceeds 3.")
        if map.num_results < 3 and map.dim_positions not in partial:
            raise self.error("Invalid broadcast requested.")
        if map.num_results == 3 and map.dim_position(0) != 0:
            raise self.error("Invalid batch dimension expression.")


class BatchMatmul(_BatchedMatmul, name="linalg.batch_matmul"):
    signature = "bmnk: bmk bkn -> bmn"


class BatchReduceMatmul(_BatchedMatmul, name="linalg.batch_reduce_matmul"):
    signature = "bmnk: bmk bkn -> mn"


class Contract(Contraction, name="linalg.contract"):
    """A contraction with any maps."""

    indexing_maps: Sequence[AffineMap] = attribute(attrs.affine_map_array, kw_only=True)
    cast: str = optional_attribute(CAST_KIND, default="cast_signed")
    result_tensors: Sequence[Value] = results(any_shaped)
    arity = 3

    @property
    def maps(self) -> Sequence[AffineMap]:
        return self.indexing_maps

    def verify_types(self) -> None:
        maps = self.maps
        for map, type in zip(maps, self.operand_types):
            self._verify_access(map, type)
        contracts = False
        for loop in range(maps[0].num_dims if maps else 0):
            inputs = sum([map.uses_dim(loop) for map in maps[:2]])
            is_kept = len(maps) > 2 and maps[2].uses_dim(loop)
            if inputs < 2 and not is_kept:
                problem = (
                    "is neither a contracting dim nor of parallel iteration type"
                    if inputs
                    else "not used to access any operand"
                )
                raise self.plain_error(f"iteration space dim at index {loop} {problem}")
            contracts = contracts or not is_kept
        if not contracts:
            raise self.plain_error("'indexing_maps' do not specify a contracting dimension")

    def _verify_access(self, map: AffineMap, type: Type) -> None:
        if not map.is_projected_permutation():
            raise self.plain_error("provided affine_map is not a projected permutation")
        if not isinstance(type, ShapedType):
            if map.results:
                raise self.plain_error(
                    "affine_map specifies shaped access while operand has non-shaped type"
                )
        elif map.num_results != len(type.shape):
            raise self.plain_error(
                "ranks of shaped operand and results of corresponding affine_map differ"
            )
        if map.num_dims != self.maps[0].num_dims:
            raise self.plain_error("iteration spaces of provided affine_maps differ")
