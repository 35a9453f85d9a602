// Casts.

include "mlir/IR/OpBase.td"

def CastOpInterface : OpInterface<"CastOpInterface">;
