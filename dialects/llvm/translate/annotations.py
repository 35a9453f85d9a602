"""The metadata that an instruction carries for attributes of its op."""

from __future__ import annotations

from pyopt.dialects.llvm.translate.translator import Translator
from pyopt.hints import Any, Callable
from pyopt.ir import DenseArrayAttr, Operation
from pyopt.llvmir.metadata import Node, metadata_string


def _branch_weights(weights: DenseArrayAttr, t: Translator) -> Node:
    numbers = [f"i32 {weight}" for weight in weights.values]
    return t.module.metadata.tuple(metadata_string("branch_weights"), *numbers)


# In the order that LLVM prints them: the attribute, the kind of metadata, and how to make it.
_ATTACHMENTS: list[tuple[str, str, Callable[[Any, Translator], Node | None]]] = [
    ("branch_weights", "prof", _branch_weights),
    ("invariant", "invariant.load", lambda _, t: t.module.metadata.tuple()),
    ("nontemporal", "nontemporal", lambda _, t: t.module.metadata.tuple("i32 1")),
    ("invariantGroup", "invariant.group", lambda _, t: t.module.metadata.tuple()),
]


def attachments(op: Operation, t: Translator) -> str:
    """`, !kind !N` for each."""
    if op.attr_table is op.definition.layout.defaults:
        return ""
    present = op.attr_table.keys() & op.definition.inherent_names
    nodes = [(kind, make(op.attr(name), t)) for name, kind, make in _ATTACHMENTS if name in present]
    return "".join([f", !{kind} {node}" for kind, node in nodes if node is not None])
