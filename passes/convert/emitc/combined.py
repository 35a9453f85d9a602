"""--convert-to-emitc."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.passes.convert.emitc import arith, functions, memref, scf
from pyopt.passes.convert.emitc.base import CTypes
from pyopt.passes.convert.emitc.signs import SignedLoops
from pyopt.pipeline import Pass, option
from pyopt.rewrite import PatternSet, Target, convert

_LOWERINGS = {
    "arith": arith.lowerings,
    "func": functions.lowerings,
    "memref": memref.lowerings,
    "scf": scf.lowerings,
}
# As in MLIR, the types that are converted depend on which dialects the input brings with it.
_WITHOUT_ARITH = {"builtin", "emitc", "func", "llvm", "math"}
_WITH_MEMREF = {"bufferization", "linalg", "memref"}


class ConvertToEmitC(Pass, name="convert-to-emitc"):
    """Apply the conversions of arith, func, memref and scf to emitc at once."""

    filter_dialects: list[str] = option(default=(), help="Convert only these dialects.")

    def run(self, op: Operation) -> None:
        present = set(self.filter_dialects) or {nested.dialect_name for nested in op.walk()}
        lowerings = PatternSet()
        for name in self.filter_dialects or _LOWERINGS:
            if name not in _LOWERINGS:
                raise op.plain_error(
                    f"dialect does not implement ConvertToEmitCPatternInterface: {name}"
                )
            lowerings |= _LOWERINGS[name]
        converts_index = bool(present - _WITHOUT_ARITH) and self.filter_dialects != ["memref"]
        types = CTypes(converts_index, converts_memrefs=bool(present & _WITH_MEMREF))
        signed = SignedLoops(op, trusts_callers=False)
        convert(op, lowerings, Target().legal("emitc"), types, options=signed)
