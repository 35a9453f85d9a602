include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Demo_Dialect : Dialect {
  let name = "demo";
  let summary = "Every form of ODS that needs no C++, and text such as \"\"\" or <b> or \\";
}
class Demo_Op<string name, list<Trait> traits = []> : Op<Demo_Dialect, name, traits>;

def Color : I32EnumAttr<"Color", "a color",
    [I32EnumAttrCase<"Red", 0, "red">, I32EnumAttrCase<"Blue", 5, "light blue">]>;
def Read : I8BitEnumAttrCaseBit<"Read", 0, "read">;
def Write : I8BitEnumAttrCaseBit<"Write", 7, "write">;
def Access : I8BitEnumAttr<"Access", "access", [I8BitEnumAttrCaseNone<"none">, Read, Write]>;
def Mode : I32Enum<"Mode", "a mode", [I32EnumCase<"Fast", 0, "fast">, I32EnumCase<"Slow", 1, "slow">]> {
  let cppNamespace = "::demo";
}
def Demo_ModeAttr : EnumAttr<Demo_Dialect, Mode, "mode">;
def Demo_AccessAttr : EnumAttr<Demo_Dialect, Access, "access"> {
  let assemblyFormat = "`<` $value `>`";
}

def Demo_Token : TypeDef<Demo_Dialect, "Token"> { let mnemonic = "token"; let summary = "a token"; }
def Demo_Box : TypeDef<Demo_Dialect, "Box"> {
  let mnemonic = "box";
  let summary = "a box";
  let parameters = (ins AnyTypeOf<[AnyInteger, AnyFloat]>:$elementType,
                        DefaultValuedParameter<"unsigned", "1">:$width);
  let assemblyFormat = "`<` $elementType (`,` $width^)? `>`";
}
// It has the name of a class that the Python for this file imports.
def Demo_Tensor : TypeDef<Demo_Dialect, "Tensor"> {
  let mnemonic = "tensor";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, Demo_Box:$box);
  let assemblyFormat = "`<` `[` $shape `]` `of` $box `>`";
}
def Demo_LayoutAttr : AttrDef<Demo_Dialect, "Layout"> {
  let mnemonic = "layout";
  let parameters = (ins StringRefParameter<>:$name, "double":$tileRatio, "::demo::Mode":$mode,
                        OptionalParameter<"::mlir::IntegerAttr">:$padding);
  let assemblyFormat = "`<` struct(params) `>`";
}
def Demo_NumberAttr : AttrDef<Demo_Dialect, "Number", [TypedAttrInterface]> {
  let mnemonic = "number";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, "int":$value);
  let assemblyFormat = "`<` params `>`";
}

def Demo_ConstOp : Demo_Op<"const", [Pure, ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
}
class Demo_Arithmetic<string name, dag operands, string format, list<Trait> traits = []>
    : Demo_Op<name, traits # [Pure, SameOperandsAndResultType]> {
  let arguments = operands;
  let results = (outs AnyType:$result);
  let assemblyFormat = format # " attr-dict `:` type($result)";
}
def Demo_NegOp : Demo_Arithmetic<"neg", (ins AnyType:$operand), "$operand">;
def Demo_AddOp : Demo_Arithmetic<"add", (ins AnyType:$operand, AnyType:$other), "operands">;
def Demo_SubOp : Demo_Arithmetic<"sub", (ins AnyType:$lhs, AnyType:$rhs), "$lhs `,` $rhs">;
def Demo_ScaleOp : Demo_Arithmetic<"scale", (ins AnyType:$in, I32Attr:$by), "$in `by` $by">;

def Demo_SplitOp : Demo_Op<"split", [Pure, AllElementTypesMatch<["input", "low", "high"]>]> {
  let arguments = (ins RankedTensorOf<[F32, I32]>:$input);
  let results = (outs 1DTensorOf<[AnyType]>:$low, AnyTensor:$high);
  let assemblyFormat = "$input attr-dict `:` functional-type($input, results)";
}
def Demo_OpenOp : Demo_Op<"open", [TypesMatchWith<"the result is what the box holds", "box",
    "content", "::llvm::cast<BoxType>($_self).getElementType()">]> {
  let arguments = (ins Arg<Demo_Box, "", [MemRead]>:$box);
  let results = (outs AnyType:$content);
  let assemblyFormat = "$box attr-dict `:` type($box)";
}
def Demo_LaunchOp : Demo_Op<"launch", [AttrSizedOperandSegments]> {
  let arguments = (ins Optional<Demo_Token>:$after, Variadic<Index>:$sizes,
                       VariadicOfVariadic<AnyType, "group_sizes">:$groups,
                       DenseI32ArrayAttr:$group_sizes, UnitAttr:$async);
  let results = (outs Demo_Token:$done);
  let assemblyFormat = [{
    oilist(`async` $async | `after` $after | `sizes` `[` $sizes `]`)
    (`with` $groups^ `:` type($groups))? attr-dict
  }];
}
def Demo_PaintOp : Demo_Op<"paint"> {
  let arguments = (ins Color:$color, Access:$access, DefaultValuedAttr<Demo_ModeAttr, "Mode::Fast">:$mode,
                       OptionalAttr<Demo_AccessAttr>:$rights,
                       DefaultValuedAttr<ConfinedAttr<I64Attr, [IntPositive]>, "1">:$coats,
                       DefaultValuedOptionalAttr<F32Attr, "0.5f">:$alpha,
                       OptionalAttr<ConfinedAttr<DenseF32ArrayAttr, [DenseArrayCount<2>]>>:$at);
  let assemblyFormat = "$color $access (`in` $mode^)? (`rights` $rights^)? (`at` $at^)? attr-dict";
}
def Demo_PropsOp : Demo_Op<"props"> {
  let arguments = (ins I64Prop:$count, DefaultValuedProp<BoolProp, "false">:$exact, StringProp:$name);
  let assemblyFormat = "$count prop-dict attr-dict";
}
def Demo_ScopeOp : Demo_Op<"scope", [Symbol, SingleBlockImplicitTerminator<"YieldOp">]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$sym_name attr-dict-with-keyword regions";
}
def Demo_YieldOp : Demo_Op<"yield", [Terminator, HasParent<"ScopeOp">]> {
  let assemblyFormat = "attr-dict";
}
def Demo_JumpOp : Demo_Op<"jump", [Terminator]> {
  let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$others);
  let assemblyFormat = "$first (`or` $others^)? attr-dict";
}
def Demo_PlainOp : Demo_Op<"plain", [SameOperandsAndResultType]> {
  let arguments = (ins Variadic<AnyType>);
  let results = (outs AnyType);
}
