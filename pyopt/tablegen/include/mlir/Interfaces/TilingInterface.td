// Tiling.

include "mlir/IR/OpBase.td"

def TilingInterface : OpInterface<"TilingInterface">;
def PartialReductionOpInterface : OpInterface<"PartialReductionOpInterface", [TilingInterface]>;
