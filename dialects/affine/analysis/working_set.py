"""How much memory a loop touches."""

from __future__ import annotations

from math import prod

import islpy as isl

from pyopt.dialects import affine
from pyopt.dialects.affine.analysis.accesses import accesses_in
from pyopt.dialects.affine.analysis.polyhedra import Model, conjunction, names, vector
from pyopt.ir import DYNAMIC, FloatType, IntegerType, MemRefType, Type, Value, VectorType


def working_set_bytes(loop: affine.For) -> int | None:
    """The size of a box around the affine accesses to each memref. None if it is unbounded."""
    model = Model(loop.block)
    touched: dict[Value, isl.Set] = {}
    for access in accesses_in(loop):
        if isinstance(access.op, affine.Access):
            memref, elements = access.op.memref, model.footprint(access).range()
            touched[memref] = elements.union(touched.get(memref, elements))
    sizes = [_box_bytes(elements, memref.memref_type) for memref, elements in touched.items()]
    return None if None in sizes else sum(filter(None, sizes))


def has_bounded_working_set(loop: affine.For) -> bool:
    """Whether `working_set_bytes` has an answer. Static shapes tell without isl."""
    types = {op.memref.type for op in loop.find(affine.Access)}
    if all(type.has_static_shape and element_bytes(type.element_type) for type in types):
        return True
    return working_set_bytes(loop) is not None


def _box_bytes(elements: isl.Set, type: MemRefType) -> int | None:
    if type.layout is not None:
        return 0  # as in MLIR, whose choice of tile sizes this reproduces
    size = element_bytes(type.element_type)
    if size is None:
        return None
    indices = names("e", type.rank)
    limits = [
        f"0 <= {e}" if n == DYNAMIC else f"0 <= {e} < {n}" for e, n in zip(indices, type.shape)
    ]
    elements = elements.intersect(isl.Set(f"{{ {vector(indices)} : {conjunction(limits)} }}"))
    if elements.is_empty():
        return 0
    gaps = isl.Map.from_domain_and_range(elements, elements).deltas().project_out_all_params()
    for position in range(type.rank):
        widest = gaps.dim_max_val(position)
        if not widest.is_int():
            return None
        size *= int(widest.to_str()) + 1
    return size


def element_bytes(type: Type) -> int | None:
    scalar, count = (
        (type.element_type, prod(type.shape)) if isinstance(type, VectorType) else (type, 1)
    )
    return -(-scalar.width * count // 8) if isinstance(scalar, (IntegerType, FloatType)) else None
