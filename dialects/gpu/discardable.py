"""What the attributes of the gpu dialect must satisfy on an op."""

from __future__ import annotations

from pyopt.define import attrs
from pyopt.ir import UNIT, Attribute, DenseArrayAttr, Operation, declare_dialect

CONTAINER = "gpu.container_module"
KERNEL = "gpu.kernel"


def _verify_op_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name in ("gpu.known_block_size", "gpu.known_grid_size", "gpu.known_cluster_size"):
        if not isinstance(value, DenseArrayAttr) or not attrs.dense_i32_array.accepts(value):
            raise op.error(f"{name} must be a dense i32 array")
        if len(value.values) != 3:
            raise op.error(f"{name} must contain exactly 3 elements")
    elif name == CONTAINER and value is UNIT and op.name != "builtin.module":
        raise op.plain_error(f"expected '{name}' attribute to be attached to 'builtin.module'")


declare_dialect("gpu").verify_op_attribute = _verify_op_attribute
declare_dialect("gpu").unknown_type_message = "unknown gpu type: "
