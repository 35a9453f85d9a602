// Views of buffers.

include "mlir/IR/OpBase.td"

def ViewLikeOpInterface : OpInterface<"ViewLikeOpInterface">;
def OffsetSizeAndStrideOpInterface : OpInterface<"OffsetSizeAndStrideOpInterface">;
def DistinctObjectsTrait : NativeOpTrait<"DistinctObjectsTrait">;
