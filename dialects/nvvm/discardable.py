"""What the attributes of the nvvm dialect must satisfy on an op."""

from __future__ import annotations

from pyopt.define import attrs
from pyopt.ir import Attribute, DenseArrayAttr, IntegerAttr, Operation, declare_dialect

KERNEL = "nvvm.kernel"
SIZES = ("nvvm.maxntid", "nvvm.reqntid", "nvvm.cluster_dim")
LIMITS = ("nvvm.minctasm", "nvvm.maxnreg", "nvvm.cluster_max_blocks")


def _verify_op_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name == KERNEL and op.name != "llvm.func":
        raise op.plain_error(f"'{name}' attribute attached to unexpected op")
    is_array = isinstance(value, DenseArrayAttr) and 1 <= len(value.values) <= 3
    if name in SIZES and not (is_array and attrs.dense_i32_array.accepts(value)):
        raise op.plain_error(f"'\"{name}\"' attribute must be integer array with maximum 3 index")
    if name in LIMITS and not isinstance(value, IntegerAttr):
        raise op.plain_error(f"'\"{name}\"' attribute must be integer constant")


declare_dialect("nvvm").verify_op_attribute = _verify_op_attribute
