"""How an op on tensors or buffers does a part of its work.

A dialect's `tiling` module registers a model for each op that runs over a box of iterations. The
loops over the tiles, and the fusion of ops into them, are in `transforms/tiling`:

    @tileable.on(Scale)
    class ScaleModel(Tileable[Scale]):
        iterators = ("parallel",)

        def domain(self, b: Builder) -> list[Mixed]:
            return [size_of(b, self.op.dest, 0)]

        def tile(self, b: Builder, tile: Tile) -> Tiled:
            part = b.insert(slice_of(self.op.dest, tile))
            return Tiled([b.insert(Scale(part.result, self.op.factor))], [part])
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Generic, Sequence, TypeVar
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import Operation, OpTable, Use, Value

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

OpT = TypeVar("OpT", bound=Operation)


class Tile:
    """A box of iterations, or of the elements of a tensor or buffer."""

    def __init__(self, offsets: Sequence[Mixed], sizes: Sequence[Mixed]) -> None:
        self.offsets = offsets
        self.sizes = sizes

    @staticmethod
    def of(ranges: Sequence[tuple[Mixed, Mixed]]) -> Tile:
        """The tile with this offset and size in each dimension."""
        return Tile([offset for offset, _ in ranges], [size for _, size in ranges])

    @property
    def lists(self) -> tuple[Sequence[Mixed], Sequence[Mixed], Sequence[Mixed]]:
        """The offsets, sizes and strides of a slice."""
        return self.offsets, self.sizes, [1] * len(self.sizes)


class Tiled:
    """The `ops` that do the work of a tile, and the `slices` of operands that they take.

    `values` has the tile of each result. By default those are the results of the last op.
    """

    def __init__(
        self,
        ops: Sequence[Operation],
        slices: Sequence[Operation] = (),
        values: Sequence[Value] | None = None,
    ) -> None:
        self.ops = ops
        self.slices = slices
        self.values = ops[-1].results if values is None else values


class Tileable(Generic[OpT]):
    """The model of one op. `iterators`, `domain` and `tile` must be overridden.

    By default each result has an element for each iteration, at the same position.
    """

    origin: Mixed = 0
    """Where the loops start. `domain` may put a constant op's result here."""

    def __init__(self, op: OpT) -> None:
        self.op = op

    @property
    def iterators(self) -> Sequence[str]:
        """Whether each loop is "parallel" or a "reduction"."""
        raise NotImplementedError

    def domain(self, b: Builder) -> Sequence[Mixed]:
        """The size of each loop, which counts from 0 in steps of 1."""
        raise NotImplementedError

    def problem(self, steps: Sequence[Mixed | None]) -> str | None:
        """Why tiles cannot start at the multiples of `steps`: 0 for a whole loop, None for any."""
        return None

    def tile(self, b: Builder, tile: Tile) -> Tiled:
        """Inserts ops that run these iterations. The op itself stays as it is."""
        raise NotImplementedError

    def result_tile(self, b: Builder, result: Value, tile: Tile) -> Tile:
        """The elements of `result` that these iterations compute."""
        return tile

    def iterations_for_result(self, b: Builder, result: Value, tile: Tile) -> Tile | None:
        """The iterations that compute these elements of `result`, if they form a box."""
        return tile

    def iterations_for_operands(self, b: Builder, tiles: dict[Use, Tile]) -> Tile | None:
        """The iterations that access these elements of some operands, if they form a box."""
        return None

    # For an op whose reductions may be done in parts

    def combiner(self, result: Value) -> Operation | type[Operation] | None:
        """The arith op, or its class, by which an iteration goes into an element of `result`."""
        return None

    def result_loops(self, result: Value) -> Sequence[int]:
        """The loop that indexes each dimension of `result`."""
        return [loop for loop, kind in enumerate(self.iterators) if kind == "parallel"]

    def partial_tile(
        self, b: Builder, tile: Tile, inits: Sequence[Value], kept: Sequence[int]
    ) -> Tiled:
        """As `tile`, into `inits`. Those have a further dimension for each of the loops `kept`."""
        raise NotImplementedError


tileable: OpTable[type[Tileable[Any]]] = OpTable("tiling")


def tiling_model(op: Operation) -> Tileable[Any] | None:
    model = tileable.get(op)
    return None if model is None else model(op)
