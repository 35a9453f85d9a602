// Calls and what they call.

include "mlir/IR/OpBase.td"

def ArgAndResultAttrsOpInterface : OpInterface<"ArgAndResultAttrsOpInterface">;
def CallOpInterface : OpInterface<"CallOpInterface", [ArgAndResultAttrsOpInterface]>;
def CallableOpInterface : OpInterface<"CallableOpInterface", [ArgAndResultAttrsOpInterface]>;
