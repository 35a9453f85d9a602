"""Matrix multiplication by outer products on SME's tiles.

    for each block of columns:
      for each block of the reduction:
        pack the block of the right operand into panels, each as wide as two tiles
        for each block of rows:
          pack those rows of the left operand in the same way
          in streaming mode, for each pair of panels: sum outer products in 2 by 2 tiles
          add those sums to the output

Streaming mode is slow to enter, and lacks gathers and NEON. So only the products run in it, a whole
block at a time, in a function that all products of the module share.
"""

from __future__ import annotations

from itertools import product as pairs

from pyopt.builtin import Module
from pyopt.dialects import arm_sme, func, memref
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, INDEX, UNIT, FunctionType, MemRefType, SymbolTable, Type, Value
from pyopt.passes.optimize.contractions.axes import Axis, Place, only
from pyopt.passes.optimize.contractions.formulas import Product, empty_sum
from pyopt.passes.optimize.contractions.nest import Nest
from pyopt.passes.optimize.contractions.packed import Side
from pyopt.passes.optimize.contractions.packing import Block, Columns, PackedPanels, allocate
from pyopt.passes.optimize.contractions.tiles import Range, clipped, shares
from pyopt.rewrite import Builder
from pyopt.transforms.building.emitter import Emitter, Number, ceil_div

_TILES_A_SIDE = 2
_CORNERS = list(pairs(range(_TILES_A_SIDE), repeat=2))
_LONGEST_PANEL = 32  # in NEON's vectors, when SME's have 2048 bits
_ROW_VECTORS, _COLUMN_VECTORS, _DEPTH = _LONGEST_PANEL, 4 * _LONGEST_PANEL, 512  # of a block
_MARK = "pyopt.outer_products"


class OuterProducts:
    """Writes the loops above. Both sides are counted in the fixed vectors that pack them."""

    def __init__(self, nest: Nest, product: Product, rows: Side, columns: Side) -> None:
        self.nest = nest
        self.e = nest.e
        self.product = product
        self.factors = rows.factor, columns.factor
        self.rows, self.columns = Columns(nest, rows.loops, 1), Columns(nest, columns.loops, 1)
        self.depth = Axis(nest.reductions)
        self.batch = Axis([x for x in nest.parallel if x not in (*rows.loops, *columns.loops)])

    def emit(self) -> None:
        e, nest = self.e, self.nest
        depth = e.max(self.depth.size, 1)  # the output is written even if nothing is added to it
        counts = [self.batch.size, self.columns.count, self.rows.count]
        with shares(nest, counts, [1, _LONGEST_PANEL]) as (batch, (first, last), rows):
            buffers = self._allocate(e.min(depth, _DEPTH))
            with e.loop(*batch) as index, e.loop(first, last, _COLUMN_VECTORS) as column:
                place = self.batch.step(nest.origin, index)
                width = clipped(e, column, _COLUMN_VECTORS, last, first)
                with e.loop(0, depth, _DEPTH) as start:
                    block = Block(self.depth, start, clipped(e, start, _DEPTH, self.depth.size))
                    self._multiply_block(place, block, rows, column, width)
            for buffer in buffers:
                e.b.insert(memref.Dealloc(buffer))

    def _allocate(self, depth: Number) -> list[Value]:
        e, nest = self.e, self.nest
        doubles = e.number(e(arm_sme.StreamingVL("double")))
        abreast = _TILES_A_SIDE * doubles // 2  # a fixed vector holds two
        height = ceil_div(e.min(self.rows.count, _ROW_VECTORS), abreast) * abreast
        width = ceil_div(e.min(self.columns.count, _COLUMN_VECTORS), abreast) * abreast
        self.left = PackedPanels(nest, self.factors[0], self.rows, depth, height, abreast)
        self.right = PackedPanels(nest, self.factors[1], self.columns, depth, width, abreast)
        self.sums = allocate(nest, [height * nest.width, width * nest.width])
        return [self.left.buffer, self.right.buffer, self.sums]

    def _multiply_block(
        self, place: Place, block: Block, rows: Range, column: Number, width: Number
    ) -> None:
        e, (first, last) = self.e, rows
        self.right.fill(place, block, column, width)
        with e.loop(first, last, _ROW_VECTORS) as row:
            height = clipped(e, row, _ROW_VECTORS, last, first)
            self.left.fill(place, block, row, height)
            panels = [ceil_div(count, self.left.abreast) for count in (height, width)]
            _call_kernel(e, self.left.buffer, self.right.buffer, self.sums, [*panels, block.length])
            with e.loop(0, height) as vector:
                top, lanes = self.rows.vector(only(place, self.nest.results), row + vector, 0)
                count = self.nest.width
                with e.loop(0, count if lanes.valid is None else e.min(lanes.valid, count)) as lane:
                    start = self.rows.along.step(top, lane)
                    self._add_row(start, block, vector * count + lane, column, width)

    def _add_row(
        self, start: Place, block: Block, row: Number, column: Number, width: Number
    ) -> None:
        e, nest = self.e, self.nest
        with e.loop(0, width) as vector:
            here, lanes = self.columns.vector(start, column + vector, 0)
            (old,) = nest.totals_so_far([(lanes, here)], e.equal(block.start, 0))
            sum = e.load(nest.vector, self.sums, [row, vector * nest.width])
            lanes.write(self.product.join(e, old, sum), nest.output, here)
            if nest.has_epilogue:
                for _ in e.when(e.equal(block.start + block.length, self.depth.size)):
                    nest.apply_epilogue(lanes, here)


def _call_kernel(
    e: Emitter, left: Value, right: Value, sums: Value, sizes: Sequence[Number]
) -> None:
    assert sums.producer is not None
    module, element = sums.producer.enclosing(Module), sums.type.element_type
    assert module is not None
    panels, matrix = (MemRefType([DYNAMIC] * rank, element) for rank in (3, 2))
    type = FunctionType([panels, panels, matrix, INDEX, INDEX, INDEX], [])
    marked = (op for op in module.regions[0].ops if isinstance(op, func.Func) and op.attr(_MARK))
    kernel = next((op for op in marked if op.function_type is type), None)
    kernel = kernel or _define_kernel(module, type, element)
    buffers = [
        each if each.type is wanted else e(memref.Cast(each, type=wanted))
        for each, wanted in zip((left, right, sums), type.inputs)
    ]
    e.b.insert(func.Call(kernel.sym_name, [*buffers, *e.values(sizes)], types=[]))


def _define_kernel(module: Module, type: FunctionType, element: Type) -> func.Func:
    """kernel(left, right, sums, panels of the left, panels of the right, depth)"""
    b = Builder(module.regions[0].entry.first, module.location)
    kernel = b.insert(func.Func(f"outer_products_{element}", type, "private"))
    kernel.set_attr(_MARK, UNIT)
    SymbolTable(module).add(kernel)
    b.at_end(kernel.add_entry_block())
    e, (left, right, sums, *sizes) = Emitter(b), kernel.body.arguments
    height, width, depth = map(e.number, sizes)
    vector = arm_sme.slice_of(element)
    side = e.lanes(vector)

    def step(k: Number, tiles: list[Value]) -> list[Value]:
        lhs, rhs = (
            [e.load(vector, buffer, [panel, k, part * side]) for part in range(_TILES_A_SIDE)]
            for buffer, panel in ((left, row), (right, column))
        )
        return [
            e(arm_sme.OuterProduct(lhs[y], rhs[x], acc=tile))
            for (y, x), tile in zip(_CORNERS, tiles)
        ]

    def clear(number: Number, tiles: list[Value]) -> list[Value]:
        """To -0.0, unlike the instruction for it."""
        zeros = empty_sum(e, vector)
        return [e(arm_sme.InsertTileSlice(zeros, tile, e.value(number))) for tile in tiles]

    with e.loop(0, height) as row, e.loop(0, width) as column:
        tiles = [e(arm_sme.GetTile(type=arm_sme.tile_of(element))) for _ in _CORNERS]
        tiles = e.carry(0, depth, 1, e.carry(0, side, 1, tiles, clear), step)
        for (y, x), tile in zip(_CORNERS, tiles):
            corner = [(row * _TILES_A_SIDE + y) * side, (column * _TILES_A_SIDE + x) * side]
            b.insert(arm_sme.TileStore(tile, sums, e.values(corner)))
    b.insert(func.Return([]))
    return kernel
