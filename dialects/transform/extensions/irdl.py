"""A step that finds ops by an irdl definition."""

from __future__ import annotations

from pyopt.define import operand, region, result
from pyopt.dialects import irdl
from pyopt.dialects.transform.base import Query
from pyopt.dialects.transform.types import op_handle
from pyopt.ir import NO_TERMINATOR, SYMBOL_TABLE, Region, Value


class CollectMatching(
    Query, name="transform.irdl.collect_matching", traits=NO_TERMINATOR | SYMBOL_TABLE
):
    """The ops inside the root, of any name, that meet the one `irdl.operation` in the body."""

    root: Value = operand(op_handle)
    result: Value = result(op_handle, name="matched")
    body: Region = region(blocks=1)
    syntax = "`in` $root `:` functional-type(operands, results) attr-dict-with-keyword $body"

    def verify(self) -> None:
        if len(self.body.ops) != 1:
            raise self.error("expects a single operation in the body")
        if not isinstance(self.body.ops[0], irdl.Dialect):
            raise self.error("expects the body operation to be irdl.dialect")
        if len(self.find(irdl.OperationOp)) != 1:
            raise self.error("expects IRDL to contain exactly one operation")
        if len(self.find(irdl.Member)) != 1:
            raise self.error("IRDL types and attributes are not yet supported")
