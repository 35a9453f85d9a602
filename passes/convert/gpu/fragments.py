"""Which registers of a thread stand for a `!gpu.mma_matrix`."""

from __future__ import annotations

from pyopt.dialects import gpu, nvvm
from pyopt.ir import Type


def role_of(type: gpu.MatrixType) -> str:
    return type.role[0].lower()


def element_of(type: gpu.MatrixType) -> str:
    """As PTX names it. Factors of f32 are multiplied with the precision of tf32."""
    names = {"si8": "s8", "ui8": "u8", "i32": "s32", "f32": "f32" if type.role == "COp" else "tf32"}
    return names.get(str(type.element), str(type.element))


def product_sizes(type: gpu.MatrixType) -> tuple[int, int, int] | None:
    """The m, n and k of the product that such a matrix can be in."""
    role = role_of(type)
    for m, n, k in nvvm.sizes_for(element_of(type), role):
        if {"a": (m, k), "b": (k, n), "c": (m, n)}[role] == tuple(type.sizes):
            return m, n, k
    return None


def fragment_type(type: gpu.MatrixType) -> Type | None:
    sizes = product_sizes(type)
    return sizes and nvvm.packed(nvvm.fragment(element_of(type), role_of(type), *sizes[:2]))
