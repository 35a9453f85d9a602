"""Affine maps: functions from dimensions and symbols to a list of affine expressions."""

from __future__ import annotations

from pyopt.hints import ClassVar, Collection, Final, Iterable, Sequence, TypeVar, final
from pyopt.ir.affine.expr import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineSymbol,
    mask_positions,
)
from pyopt.ir.affine.simplification import simplify
from pyopt.ir.integers import gcd

T = TypeVar("T")


def dim_exprs(count: int) -> list[AffineExpr]:
    """`d0, d1, ...`"""
    return [AffineDim(i) for i in range(count)]


def symbol_exprs(count: int) -> list[AffineExpr]:
    """`s0, s1, ...`"""
    return [AffineSymbol(i) for i in range(count)]


def inputs_text(num_dims: int, num_symbols: int) -> str:
    """`(d0, d1)[s0]`, the start of a printed map or set."""
    dims = ", ".join([f"d{i}" for i in range(num_dims)])
    symbols = ", ".join([f"s{i}" for i in range(num_symbols)])
    return f"({dims})[{symbols}]" if symbols else f"({dims})"


@final
class AffineMap:
    """`(dimensions)[symbols] -> (results)`. Equal maps are one object."""

    __match_args__: ClassVar = ("num_dims", "num_symbols", "results")
    num_dims: int
    num_symbols: int
    results: tuple[AffineExpr, ...]
    dim_mask: int  # bit i is set if a result uses dimension i
    symbol_mask: int

    def __new__(cls, num_dims: int, num_symbols: int, results: Iterable[AffineExpr]) -> AffineMap:
        exprs = tuple(results)
        self = _MAPS.get((num_dims, num_symbols, exprs))
        if self is None:
            self = super().__new__(cls)
            self.num_dims = num_dims
            self.num_symbols = num_symbols
            self.results = exprs
            self.dim_mask = self.symbol_mask = 0
            for expr in exprs:
                self.dim_mask |= expr.dim_mask
                self.symbol_mask |= expr.symbol_mask
            _MAPS[num_dims, num_symbols, exprs] = self
        return self

    def __str__(self) -> str:
        results = ", ".join([result.text() for result in self.results])
        return f"{inputs_text(self.num_dims, self.num_symbols)} -> ({results})"

    def __repr__(self) -> str:
        return f"<AffineMap {self}>"

    # Constructors

    @staticmethod
    def empty() -> AffineMap:
        """`() -> ()`"""
        return AffineMap(0, 0, ())

    @staticmethod
    def constant(value: int) -> AffineMap:
        """`() -> (value)`"""
        return AffineMap(0, 0, (AffineConstant(value),))

    @staticmethod
    def identity(num_dims: int) -> AffineMap:
        return AffineMap(num_dims, 0, dim_exprs(num_dims))

    @staticmethod
    def symbol_identity() -> AffineMap:
        """`()[s0] -> (s0)`"""
        return AffineMap(0, 1, symbol_exprs(1))

    @staticmethod
    def minor_identity(num_dims: int, num_results: int) -> AffineMap:
        """The map that keeps the last `num_results` dimensions."""
        return AffineMap.projection(num_dims, range(num_dims - num_results, num_dims))

    @staticmethod
    def projection(num_dims: int, positions: Iterable[int]) -> AffineMap:
        """The map whose results are the dimensions at `positions`."""
        return AffineMap(num_dims, 0, [AffineDim(i) for i in positions])

    @staticmethod
    def permutation(positions: Sequence[int]) -> AffineMap:
        """The map whose result i is dimension `positions[i]`."""
        return AffineMap.projection(len(positions), positions)

    @staticmethod
    def concat(maps: Iterable[AffineMap]) -> AffineMap:
        """The results of all `maps`, which share their dimensions but not their symbols."""
        results: list[AffineExpr] = []
        num_dims = num_symbols = 0
        for part in maps:
            results.extend(part.shift_symbols(num_symbols).results)
            num_dims = max(num_dims, part.num_dims)
            num_symbols += part.num_symbols
        return AffineMap(num_dims, num_symbols, results)

    # Inputs and results

    @property
    def num_inputs(self) -> int:
        return self.num_dims + self.num_symbols

    @property
    def num_results(self) -> int:
        return len(self.results)

    def uses_dim(self, position: int) -> bool:
        return self.dim_mask >> position & 1 == 1

    def uses_symbol(self, position: int) -> bool:
        return self.symbol_mask >> position & 1 == 1

    @property
    def used_dims(self) -> list[int]:
        return mask_positions(self.dim_mask)

    @property
    def used_symbols(self) -> list[int]:
        return mask_positions(self.symbol_mask)

    @property
    def unused_dims(self) -> list[int]:
        return [i for i in range(self.num_dims) if not self.uses_dim(i)]

    @property
    def unused_symbols(self) -> list[int]:
        return [i for i in range(self.num_symbols) if not self.uses_symbol(i)]

    def dim_position(self, index: int) -> int:
        """The position of the dimension that result `index` is."""
        result = self.results[index]
        assert isinstance(result, AffineDim)
        return result.position

    @property
    def dim_positions(self) -> list[int]:
        """The positions of the results that are plain dimensions, in the results' order."""
        return [result.position for result in self.results if isinstance(result, AffineDim)]

    def result_position(self, expr: AffineExpr) -> int | None:
        """The index of the first result that is `expr`."""
        return self.results.index(expr) if expr in self.results else None

    @property
    def broadcast_dims(self) -> list[int]:
        """The indices of the results that are zero."""
        zero = AffineConstant(0)
        return [i for i, result in enumerate(self.results) if result is zero]

    @property
    def constant_results(self) -> list[int] | None:
        """The values of the results, if all are constants."""
        values = [result.value for result in self.results if isinstance(result, AffineConstant)]
        return values if len(values) == len(self.results) else None

    @property
    def single_constant(self) -> int | None:
        """The value of the only result, if it is a constant."""
        only = self.results[0] if len(self.results) == 1 else None
        return only.value if isinstance(only, AffineConstant) else None

    @property
    def largest_known_divisor(self) -> int:
        """A divisor of every result; 0 if all are zero."""
        common = 0
        for result in self.results:
            common = gcd(common, result.largest_known_divisor)
        return common

    # Shapes of maps

    @property
    def is_empty(self) -> bool:
        return self.num_inputs == 0 and not self.results

    @property
    def is_constant(self) -> bool:
        return self.constant_results is not None

    @property
    def is_single_constant(self) -> bool:
        return self.single_constant is not None

    @property
    def is_pure_affine(self) -> bool:
        return all(result.is_pure_affine for result in self.results)

    @property
    def is_identity(self) -> bool:
        """Whether the results are the dimensions, in order. There may be unused symbols."""
        return self.num_dims == len(self.results) and self.dim_positions == list(
            range(self.num_dims)
        )

    @property
    def is_minor_identity(self) -> bool:
        count = len(self.results)
        return count <= self.num_dims and self is AffineMap.minor_identity(self.num_dims, count)

    @property
    def is_minor_identity_with_broadcasting(self) -> bool:
        """Whether this is a minor identity with some results, `broadcast_dims`, made zero."""
        first = self.num_dims - len(self.results)
        zero = AffineConstant(0)
        return first >= 0 and all(
            result is zero or result is AffineDim(first + i)
            for i, result in enumerate(self.results)
        )

    @property
    def minor_identity_permutation(self) -> list[int] | None:
        """For each result, its index in a minor identity with broadcasting that this permutes."""
        count = len(self.results)
        offset = count - self.num_dims
        places = [position + offset for position in self.dim_positions]
        broadcasts = self.broadcast_dims
        if len(places) + len(broadcasts) != count or any(place < 0 for place in places):
            return None
        free = [i for i in range(count) if i not in places]
        for index, place in zip(broadcasts, free):
            places.insert(index, place)
        return places

    def is_projected_permutation(self, allow_zeros: bool = False) -> bool:
        """Whether there are no symbols and the results are distinct dimensions (or zeros)."""
        if self.num_symbols or len(self.results) > self.num_dims:
            return False
        zeros = len(self.broadcast_dims) if allow_zeros else 0
        return len(set(self.dim_positions)) + zeros == len(self.results)

    @property
    def is_permutation(self) -> bool:
        return self.num_dims == len(self.results) and self.is_projected_permutation()

    # Selecting results

    def with_results(self, results: Iterable[AffineExpr]) -> AffineMap:
        """A map with the same inputs."""
        return AffineMap(self.num_dims, self.num_symbols, results)

    def submap(self, indices: Iterable[int]) -> AffineMap:
        return self.with_results([self.results[i] for i in indices])

    def slice(self, start: int, length: int) -> AffineMap:
        return self.with_results(self.results[start : start + length])

    def major_submap(self, count: int) -> AffineMap:
        """Keeps the first `count` results."""
        return self.slice(0, count)

    def drop_result(self, index: int) -> AffineMap:
        return self.drop_results((index,))

    def drop_results(self, indices: Collection[int]) -> AffineMap:
        return self.submap([i for i in range(len(self.results)) if i not in indices])

    def drop_zero_results(self) -> AffineMap:
        return self.drop_results(self.broadcast_dims)

    def remove_duplicate_results(self) -> AffineMap:
        """Drops each result that repeats the one just before it."""
        results = self.results
        return self.drop_results(
            {i for i in range(1, len(results)) if results[i] is results[i - 1]}
        )

    # Substitution

    def replace(
        self,
        replacements: dict[AffineExpr, AffineExpr],
        num_dims: int | None = None,
        num_symbols: int | None = None,
    ) -> AffineMap:
        """Substitutes subexpressions. The numbers of inputs stay unless given."""
        return AffineMap(
            self.num_dims if num_dims is None else num_dims,
            self.num_symbols if num_symbols is None else num_symbols,
            [result.replace(replacements) for result in self.results],
        )

    def replace_dims_and_symbols(
        self,
        dims: Sequence[AffineExpr],
        symbols: Sequence[AffineExpr],
        num_dims: int,
        num_symbols: int,
    ) -> AffineMap:
        """Substitutes inputs by position, giving a map of `num_dims` and `num_symbols`."""
        results = [result.replace_dims_and_symbols(dims, symbols) for result in self.results]
        return AffineMap(num_dims, num_symbols, results)

    def shift_dims(self, shift: int, offset: int = 0) -> AffineMap:
        """Inserts `shift` unused dimensions at `offset`."""
        results = [result.shift_dims(shift, offset) for result in self.results]
        return AffineMap(self.num_dims + shift, self.num_symbols, results)

    def shift_symbols(self, shift: int, offset: int = 0) -> AffineMap:
        """Inserts `shift` unused symbols at `offset`."""
        results = [result.shift_symbols(shift, offset) for result in self.results]
        return AffineMap(self.num_dims, self.num_symbols + shift, results)

    def compose(self, inner: AffineMap) -> AffineMap:
        """This map applied to the results of `inner`, whose symbols follow this map's."""
        shifted = inner.shift_symbols(self.num_symbols)
        return shifted.with_results([result.compose(shifted) for result in self.results])

    def simplified(self) -> AffineMap:
        """Gathers like terms and cancels common factors in each result."""
        map = _SIMPLIFIED.get(self)
        if map is None:
            results = [simplify(result, self.num_dims, self.num_symbols) for result in self.results]
            map = _SIMPLIFIED[self] = self.with_results(results)
        return map

    def compress_dims(self, positions: Collection[int]) -> AffineMap:
        """Makes the dimensions at `positions` zero, and removes them from the inputs."""
        dims, count = _compressed(dim_exprs(self.num_dims), positions)
        return self.replace_dims_and_symbols(dims, (), count, self.num_symbols)

    def compress_symbols(self, positions: Collection[int]) -> AffineMap:
        """Makes the symbols at `positions` zero, and removes them from the inputs."""
        symbols, count = _compressed(symbol_exprs(self.num_symbols), positions)
        return self.replace_dims_and_symbols((), symbols, self.num_dims, count)

    def compress_unused_symbols(self) -> AffineMap:
        return self.compress_symbols(self.unused_symbols)

    def expand_dims_to_rank(self, rank: int, unused: Collection[int]) -> AffineMap:
        """Undoes `compress_dims`: spreads the dimensions over `rank`, skipping `unused`."""
        return self.compose(AffineMap.identity(rank).drop_results(unused))

    # Evaluation

    def evaluate(self, inputs: Sequence[int | None]) -> list[int] | None:
        """The results for the dimensions and then symbols in `inputs`, if all are known."""
        return self.partial_constant_fold(inputs).constant_results

    def partial_constant_fold(self, inputs: Sequence[int | None]) -> AffineMap:
        """Replaces each result that the known `inputs` determine by its value."""
        dims, symbols = inputs[: self.num_dims], inputs[self.num_dims :]
        results: list[AffineExpr] = []
        for result in self.results:
            value = result.evaluate(dims, symbols)
            results.append(result if value is None else AffineConstant(value))
        return self.with_results(results)

    def is_poison(self, inputs: Sequence[int | None]) -> bool:
        """Whether the known `inputs` make a division or a modulo undefined."""
        dims, symbols = inputs[: self.num_dims], inputs[self.num_dims :]
        pending, seen = list(self.results), set(self.results)
        for expr in pending:
            if isinstance(expr, AffineBinary):
                divisor = None if expr.kind in ("+", "*") else expr.rhs.evaluate(dims, symbols)
                is_suspect = divisor is not None and divisor <= 0
                is_known = is_suspect and expr.lhs.evaluate(dims, symbols) is not None
                if is_known and expr.evaluate(dims, symbols) is None:
                    return True
                pending += {expr.lhs, expr.rhs} - seen
                seen.update((expr.lhs, expr.rhs))
        return False

    # Permutations

    def permute(self, items: Sequence[T], zero: T | None = None) -> list[T]:
        """Applies a projected permutation to `items`. A zero result gives `zero`."""
        permuted: list[T] = []
        for result in self.results:
            if isinstance(result, AffineDim):
                permuted.append(items[result.position])
            else:
                assert zero is not None
                permuted.append(zero)
        return permuted

    def inverse_permutation(self) -> AffineMap | None:
        """Maps the results back to the dimensions, each from the first result that it is.

        None if some dimension is not among the results.
        """
        indices: list[int] = []
        for dim in dim_exprs(self.num_dims):
            index = self.result_position(dim)
            if index is None:
                return None
            indices.append(index)
        return AffineMap.projection(len(self.results), indices)


_SIMPLIFIED: Final[dict[AffineMap, AffineMap]] = {}
_MAPS: Final[dict[tuple[int, int, tuple[AffineExpr, ...]], AffineMap]] = {}


def _compressed(inputs: list[AffineExpr], dropped: Collection[int]) -> tuple[list[AffineExpr], int]:
    """What each of `inputs` becomes once those at `dropped` are gone, and how many remain."""
    replacements: list[AffineExpr] = []
    count = 0
    for position in range(len(inputs)):
        if position in dropped:
            replacements.append(AffineConstant(0))
        else:
            replacements.append(inputs[count])
            count += 1
    return replacements, count


def common_unused_dims(maps: Sequence[AffineMap]) -> list[int]:
    """The dimensions that none of `maps`, which have the same inputs, uses."""
    return _joined(maps).unused_dims


def common_unused_symbols(maps: Sequence[AffineMap]) -> list[int]:
    """The symbols that none of `maps`, which have the same inputs, uses."""
    return _joined(maps).unused_symbols


def _joined(maps: Sequence[AffineMap]) -> AffineMap:
    results = [result for part in maps for result in part.results]
    return maps[0].with_results(results) if maps else AffineMap.empty()
