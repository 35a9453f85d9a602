"""What the attributes of the rocdl dialect must satisfy on an op."""

from __future__ import annotations

from pyopt.ir import Attribute, Operation, declare_dialect

KERNEL = "rocdl.kernel"
FLAT_SIZE = "rocdl.flat_work_group_size"
REQUIRED_SIZE = "rocdl.reqd_work_group_size"


def _verify_op_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name == KERNEL and op.name != "llvm.func":
        raise op.plain_error(f"'\"{name}\"' attribute attached to unexpected op")


declare_dialect("rocdl").verify_op_attribute = _verify_op_attribute
