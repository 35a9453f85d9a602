include "mlir/IR/PatternBase.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "Demo.td"

def Demo_FastOp : Demo_Op<"fast"> {
  let arguments = (ins DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$flags);
  let assemblyFormat = "(`flags` $flags^)? attr-dict";
}
defvar NoOverflow = ConstantEnumCase<Arith_IntegerOverflowAttr, "none">;
def : Pat<(Demo_SubOp I32:$x, $y), (Arith_SubIOp $x, $y, NoOverflow)>;
def : Pat<(Arith_MulIOp $x, (Arith_ConstantOp I32Attr:$by), NoOverflow), (Demo_ScaleOp $x, $by)>;
