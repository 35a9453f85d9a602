"""A module in the llvm dialect as the rest of this package takes it: IR text, and data."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.translate import translate
from pyopt.ir import ComplexType, DenseElementsAttr, Operation
from pyopt.ir.elements import DenseResourceAttr, element_size
from pyopt.machine.target import Target
from pyopt.native.data import Data

_LEAST_BYTES = 4096  # below which LLVM may gain from seeing the values
_CACHE_LINE = 64
_WIDTHS = (1, 8, 16, 32, 64)  # that are stored alike in attributes and on every target


def program_of(module: Operation, target: Target) -> tuple[str, list[Data]]:
    """The globals of `module` that have large values become declarations."""
    ops = module.regions[0].ops if llvm.is_module(module) else []
    detached = []
    if not any(isinstance(op, llvm.Alias) for op in ops):  # an alias needs a definition
        for op in ops:
            if isinstance(op, llvm.Global) and _is_plain(op) and (data := _data_of(op)):
                detached.append(data)
                op.value, op.linkage, op.alignment = None, "external", data.alignment
    return translate(module, target.data_layout), detached


def _is_plain(op: llvm.Global) -> bool:
    is_placed = op.section or op.comdat or op.addr_space or op.thread_local or op.dso_local
    is_described = op.link_visibility or op.dbg_exprs or op.target_specific_attrs
    return op.linkage in ("private", "internal", "external") and not (is_placed or is_described)


def _data_of(op: llvm.Global) -> Data | None:
    value = op.value
    if not isinstance(value, DenseElementsAttr | DenseResourceAttr):
        return None
    leaf, count, element = op.global_type, 1, value.type.element_type
    while isinstance(leaf, llvm.ArrayType):
        count, leaf = count * leaf.size, leaf.element
    stored = leaf.fields if isinstance(leaf, llvm.StructType) else (leaf,)
    given = [element.part_type] * 2 if isinstance(element, ComplexType) else [element]
    widths, size = [part.width for part in given], count * element_size(element)
    if widths != [part.width for part in stored] or widths[0] not in _WIDTHS:
        return None
    if count != value.type.num_elements or size < _LEAST_BYTES:
        return None
    if isinstance(value, DenseResourceAttr):
        pattern = value.resource.data
        if pattern is None or len(pattern) != size:
            return None  # which the translation reports
    elif not any(pattern := value.buffer):
        return None
    alignment = max(op.alignment or 1, _CACHE_LINE)
    return Data(op.sym_name, op.linkage, op.constant, alignment, pattern, size)
