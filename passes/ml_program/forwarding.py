"""--mlprogram-pipeline-globals."""

from __future__ import annotations

from pyopt.dialects import ml_program
from pyopt.interfaces.functions import Call
from pyopt.ir import Block, Operation, SymbolRefAttr, SymbolTables, Value
from pyopt.pipeline import Pass


class PipelineGlobals(Pass, name="mlprogram-pipeline-globals"):
    """Forward the values of globals to later loads, and drop stores that are overwritten."""

    anchor = "builtin.module"
    display_name = "MLProgramPipelineGlobalsPass"

    def run(self, op: Operation) -> None:
        self._symbols = SymbolTables()
        if all(call.resolve(self._symbols) for call in op.find(Call)):
            self._visit(op.regions[0].entry)

    def _accesses(self, root: Operation) -> list[ml_program.Access]:
        """Those in `root` and in all that it calls."""
        reached, accesses = [root], []
        for op in reached:
            accesses += op.find(ml_program.Access)
            callees = {call.resolve(self._symbols) for call in op.find(Call)}
            reached += [callee for callee in callees if callee and callee not in reached]
        return accesses

    def _visit(self, block: Block) -> None:
        known: dict[SymbolRefAttr, Value] = {}
        unread: dict[SymbolRefAttr, Operation] = {}
        for op in block.ops:
            if isinstance(op, ml_program.GlobalLoad):
                if known.setdefault(op.symbol, op.result) is not op.result:
                    op.replace_uses([known[op.symbol]])
                    op.erase()
            elif isinstance(op, ml_program.GlobalStore):
                if op.symbol in unread:
                    unread[op.symbol].erase()
                known[op.symbol], unread[op.symbol] = op.value, op
            else:
                for inner in [inner for region in op.regions for inner in region.blocks]:
                    self._visit(inner)
                for access in self._accesses(op) if known else ():
                    unread.pop(access.symbol, None)
                    if access.is_store:
                        known.pop(access.symbol, None)
