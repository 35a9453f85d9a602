include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"

def L : Dialect { let name = "l"; }

def CopyOp : Op<L, "copy", [AllTypesMatch<["from", "like", "to"]>, SameVariadicOperandSize]> {
  let arguments = (ins Variadic<AnyType>:$from, Variadic<AnyType>:$like);
  let results = (outs Variadic<AnyType>:$to);
  let assemblyFormat = "$from `like` $like attr-dict `:` type($from)";
}

def FlipOp : Op<L, "flip"> {
  let arguments = (ins AnyType:$x);
  let results = (outs AnyType:$y);
}

def OneUse : Constraint<CPred<"$_self.hasOneUse()">>;
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def : Pat<(FlipOp:$outer (FlipOp:$inner $x)), (replaceWithValue $x),
          [(OneUse:$inner), (SameType $outer, $x)]>;
