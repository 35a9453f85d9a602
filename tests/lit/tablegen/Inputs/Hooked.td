include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def H : Dialect { let name = "h"; }
def H_Grid : TypeDef<H, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins "int":$rows, "int":$columns);
  let hasCustomAssemblyFormat = 1;
}
def H_EvenOp : Op<H, "even", [Pure]> {
  let arguments = (ins I32Attr:$value);
  let results = (outs I32:$result);
  let assemblyFormat = "custom<Doubled>($value, \"context\") attr-dict";
  let hasVerifier = 1;
  let hasFolder = 1;
}
def H_WidenOp : Op<H, "widen", [Pure, InferTypeOpAdaptor]> {
  let arguments = (ins Type<CPred<"isNarrow($_self)">, "narrow">:$input);
  let results = (outs AnyInteger:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
def H_HaltOp : Op<H, "halt"> { let hasCustomAssemblyFormat = 1; }
