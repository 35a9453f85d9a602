// Casts between memory spaces.

include "mlir/IR/OpBase.td"

def MemorySpaceCastConsumerOpInterface : OpInterface<"MemorySpaceCastConsumerOpInterface">;
def MemorySpaceCastOpInterface : OpInterface<"MemorySpaceCastOpInterface">;
