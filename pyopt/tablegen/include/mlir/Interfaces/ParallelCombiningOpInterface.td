// Terminators of parallel loops.

include "mlir/IR/OpBase.td"

def InParallelOpInterface : OpInterface<"InParallelOpInterface">;
def ParallelCombiningOpInterface : OpInterface<"ParallelCombiningOpInterface">;
