include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def My_Dialect : Dialect {
  let name = "my";
  let summary = "Arithmetic of my own.";
}

def My_AddOp : Op<My_Dialect, "add", [Pure, AllTypesMatch<["lhs", "rhs", "result"]>]> {
  let summary = "The sum of two integers.";
  let arguments = (ins AnySignlessInteger:$lhs, AnySignlessInteger:$rhs);
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}
