"""How much memory a loop touches."""

from __future__ import annotations

from math import prod

from pyopt.dialects import affine
from pyopt.ir import FloatType, IntegerType, Type, Value, VectorType
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.regions import Region, region_of


def working_set_bytes(loop: affine.For) -> int | None:
    """The size of a box around the affine accesses to each memref. None if one is not known."""
    outer = [each.induction_variable for each in nests.enclosing_loops(loop)]
    regions: dict[Value, Region] = {}
    for access in loop.find(affine.Access):
        region = region_of(access, outer)
        region = region and region.clipped()
        if region is not None and access.memref in regions:
            region = regions[access.memref].united(region)
        if region is None:
            return None
        regions[access.memref] = region
    total = 0
    for memref, region in regions.items():
        box, size = region.box(), element_bytes(memref.type.element_type)
        if memref.memref_type.layout is None:  # as in MLIR, whose choices this reproduces
            if box is None or size is None:
                return None
            total += size * prod(box[1])
    return total


def has_working_set(loop: affine.For) -> bool:
    """Whether `working_set_bytes` has an answer. Static shapes and constant bounds show that."""
    inner = loop.find(affine.For)
    indices = {each.induction_variable for each in inner}
    accesses = loop.find(affine.Access)
    types = {access.memref.type for access in accesses}
    is_plain = (
        not any(each.lower_bound_operands or each.upper_bound_operands for each in inner)
        and all(type.has_static_shape and element_bytes(type.element_type) for type in types)
        and all(indices.issuperset(access.map_operands) for access in accesses)
    )
    return is_plain or working_set_bytes(loop) is not None


def element_bytes(type: Type) -> int | None:
    scalar, count = (
        (type.element_type, prod(type.shape)) if isinstance(type, VectorType) else (type, 1)
    )
    return -(-scalar.width * count // 8) if isinstance(scalar, (IntegerType, FloatType)) else None
