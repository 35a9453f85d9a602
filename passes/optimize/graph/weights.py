"""--pack-weights: constant factors are stored in the order in which the kernel reads them."""

from __future__ import annotations

from math import prod

from pyopt.dialects import linalg, tensor
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, AffineMap, Operation, Use
from pyopt.ir.affine import AffineDim
from pyopt.passes.optimize.contractions.panels import panel_width
from pyopt.passes.optimize.graph.products import Layer
from pyopt.passes.optimize.targets import Target, TargetedPass
from pyopt.rewrite import Builder
from pyopt.transforms.building import tensors
from pyopt.transforms.building.terms import Term
from pyopt.transforms.constants.known import Known
from pyopt.transforms.linalg.rearrangements import transposed

_ROWS_FOR_SME = 8  # fewer leave most of a tile empty


class PackWeights(TargetedPass, name="pack-weights"):
    """Store the constant factors of products as panels for a tile of registers."""

    def run(self, op: Operation) -> None:
        known = Known()
        for found in op.find(linalg.Generic):
            layer = Layer.of(found, known)
            if (
                layer
                and layer.is_large
                and can_pack(layer, self.target)
                and not _is_for_sme(layer, self.target)
            ):
                _widen_data(layer)
                pack(layer, self.target)


def can_pack(layer: Layer, target: Target) -> bool:
    op = layer.op
    if layer.column is None or layer.column != op.maps[-1].dim_positions[-1]:
        return False
    return 2 * op.static_loop_sizes[layer.column] >= target.lanes(op.type.element_type)


def _is_for_sme(layer: Layer, target: Target) -> bool:
    """Its panels are as wide as the machine's vectors, so they are packed at run time."""
    has_rows = DYNAMIC in layer.rows or prod(layer.rows) >= _ROWS_FOR_SME
    return has_rows and not layer.scales and layer.op.type.element_type in target.tile_elements


def _widen_data(layer: Layer) -> None:
    """Casts the data beforehand, since the kernel reads each element once for every panel."""
    op, use = layer.op, layer.data
    element, b = op.argument_of(use), Builder(op, op.location)
    (factor,) = (x for x in layer.product.factors if x.elements == [element])
    cast = factor.result.producer
    if cast is None or cast.operands != [element] or not element.has_one_use:
        return
    whole, sizes = AffineMap.identity(use.value.type.rank), tensor.mixed_sizes(b, use.value)

    def widened(x: Term) -> Term:
        return x.of(b.clone(cast, {element: x.value}).result)

    use.set(tensors.mapped(b, [(use.value, whole)], sizes, widened, cast.type))
    element.type = cast.type
    cast.replace_uses([element])
    cast.erase()


def pack(layer: Layer, target: Target, innermost: Sequence[int] = ()) -> None:
    """weights[k, n]  ->  panels[n / width, k, n % width], and then the `innermost` loops"""
    op, column, sizes = layer.op, layer.column, layer.op.static_loop_sizes
    assert column is not None
    depth = prod(sizes[loop] for loop in layer.weight_map.used_dims if loop not in layer.channels)
    width = panel_width(target, op.type.element_type, layer.rows, sizes[column], depth)
    for use in layer.weights, *layer.scales:
        if op.map_of(use).uses_dim(column):
            _cut_into_panels(op, use, column, width, innermost)


def _cut_into_panels(
    op: linalg.Generic, use: Use, column: int, width: int, innermost: Sequence[int]
) -> None:
    b, maps = Builder(op, op.location), list(op.maps)
    loops, subscripts = op.map_of(use).dim_positions, list(op.map_of(use).results)
    dim = loops.index(column)
    subscripts[dim : dim + 1] = [AffineDim(column) // width, AffineDim(column) % width]
    places = [(4 if x in innermost else 0 if op.maps[-1].uses_dim(x) else 2, x) for x in loops]
    places[dim : dim + 1] = [(1, column), (3, column)]
    order = sorted(range(len(places)), key=places.__getitem__)
    use.set(transposed(b, tensors.split(b, use.value, dim, width), order))
    maps[use.index] = AffineMap(op.num_loops, 0, [subscripts[old] for old in order])
    op.indexing_maps = maps
