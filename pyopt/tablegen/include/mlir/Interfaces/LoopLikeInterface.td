// Loops.

include "mlir/IR/OpBase.td"

def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface">;
def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;
