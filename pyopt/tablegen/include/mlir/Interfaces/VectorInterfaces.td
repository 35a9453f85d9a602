// Unrolling and transfers of vectors.

include "mlir/IR/OpBase.td"

def VectorUnrollOpInterface : OpInterface<"VectorUnrollOpInterface">;
def VectorTransferOpInterface : OpInterface<"VectorTransferOpInterface">;
