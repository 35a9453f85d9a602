// The builtin dialect.

include "mlir/IR/OpBase.td"

def Builtin_Dialect : Dialect { let name = "builtin"; let cppNamespace = "::mlir"; }
