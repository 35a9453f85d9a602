include "mlir/IR/PatternBase.td"
include "Demo.td"

def DoubleNegation : Pat<(Demo_NegOp (Demo_NegOp $x)), (replaceWithValue $x)>;
def : Pat<(Demo_AddOp (either $x, (Demo_NegOp:$neg $y))), (Demo_SubOp $x, $y)>;
def : Pat<(Demo_AddOp $x, $x), (Demo_ScaleOp $x, ConstantAttr<I32Attr, "2">), [(I32 $x)]>;
def : Pat<(Demo_ScaleOp $x, ConstantAttr<I32Attr, "1">), (replaceWithValue $x)>;
def : Pat<(Demo_ScaleOp (Demo_NegOp $x), IntPositive:$by), (Demo_NegOp (Demo_ScaleOp $x, $by))>;
def : Pat<(Demo_SubOp $x, (ConstantLikeMatcher ConstantAttr<I64Attr, "0">)), (replaceWithValue $x)>;
def : Pat<(Demo_PlainOp (variadic $x, $y)), (Demo_SubOp $y, $x, (location "swapped"))>;
def : Pattern<(Demo_SplitOp:$split $x),
              [(Demo_PlainOp $x, (returnType $split__0)), (Demo_NegOp $x)],
              [(HasNoUseOf:$split__0), (TensorOf<[I32]> $x)]>;
def Native : Pat<(Demo_SubOp $x, $x), (NativeCodeCall<"zero($0)"> $x)>;
