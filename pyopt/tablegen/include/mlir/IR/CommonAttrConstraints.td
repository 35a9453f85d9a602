// Attribute constraints.

include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  code storageType = "::mlir::Attribute";
  code returnType = storageType;
  code convertFromStorage = "$_self";
  code constBuilderCall = "$0";
  string defaultValue = ?;
  Type valueType = ?;
  bit isOptional = 0;
  Attr baseAttr = ?;
  string cppNamespace = "";
  string description = "";
}
class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> {
  Dialect dialect = d;
  let cppNamespace = d.cppNamespace;
}
class _Stored<string name> { code storageType = "::mlir::" # name; }
class _BuiltinAttr<string name, string text> : Attr<_Isa<name>, text>, _Stored<name>;
class _Wrapping<Attr attr, Pred test = attr.predicate, string text = attr.summary>
    : Attr<test, text> {
  let baseAttr = attr;
  let storageType = attr.storageType;
  let returnType = attr.returnType;
  let constBuilderCall = attr.constBuilderCall;
  let defaultValue = attr.defaultValue;
  let valueType = attr.valueType;
  let isOptional = attr.isOptional;
}
class OptionalAttr<Attr attr> : _Wrapping<attr> { let isOptional = 1; }
class DefaultValuedAttr<Attr attr, string val> : _Wrapping<attr> { let defaultValue = val; }
class DefaultValuedOptionalAttr<Attr attr, string val> : _Wrapping<attr> {
  let defaultValue = val;
  let isOptional = 1;
}
class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, "\"" # val # "\"">;
class DefaultValuedOptionalStrAttr<Attr attr, string val>
    : DefaultValuedOptionalAttr<attr, "\"" # val # "\"">;
class ConfinedAttr<Attr attr, list<AttrConstraint> constraints>
    : _Wrapping<attr, AllAttrOf<[attr] # constraints>.predicate, !interleave(!foreach(c, [attr] #
      constraints, c.summary), " ")> {
  list<AttrConstraint> attrConstraints = constraints;
}
class AllAttrOf<list<AttrConstraint> constraints>
    : AttrConstraint<And<!foreach(c, constraints, c.predicate)>, !interleave(!foreach(c,
      constraints, c.summary), " and ")>;
class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "::mlir::Attribute",
      string fromStorage = "$_self">
    : Attr<Or<!foreach(a, allowedAttrs, a.predicate)>, !if(!empty(summary), !interleave(!foreach(a,
      allowedAttrs, a.summary), " or "), summary)> {
  list<Attr> allowedAttributes = allowedAttrs;
}

def AnyAttr : Attr<_True, "any attribute">;
def LocationAttr : _BuiltinAttr<"LocationAttr", "location attribute">;
def UnitAttr : _BuiltinAttr<"UnitAttr", "unit attribute">;
def AffineMapAttr : _BuiltinAttr<"AffineMapAttr", "AffineMap attribute">;
def IntegerSetAttr : _BuiltinAttr<"IntegerSetAttr", "IntegerSet attribute">;
def SymbolRefAttr : _BuiltinAttr<"SymbolRefAttr", "symbol reference attribute">;
def FlatSymbolRefAttr : _BuiltinAttr<"FlatSymbolRefAttr", "flat symbol reference attribute">;

// Numbers.
def BoolAttr : _BuiltinAttr<"BoolAttr", "bool attribute"> { let valueType = I1; }
def APIntAttr : _BuiltinAttr<"IntegerAttr", "arbitrary integer attribute">;
class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr>
    : Attr<condition, descr>, _Stored<attrKind> {
  let valueType = attrValType;
}
class _Number<Type type, string name, string text>
    : TypedAttrBase<type, name, And<[_Isa<name>, _Part<"type", type.predicate>]>, text>;
def IndexAttr : _Number<Index, "IntegerAttr", "index attribute">;
class AnyIntegerAttrBase<AnyI attrValType, string descr>
    : _Number<attrValType, "IntegerAttr", descr>;
class SignlessIntegerAttrBase<I attrValType, string descr>
    : _Number<attrValType, "IntegerAttr", descr>;
class SignedIntegerAttrBase<SI attrValType, string descr>
    : _Number<attrValType, "IntegerAttr", descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr>
    : _Number<attrValType, "IntegerAttr", descr>;
class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr>
    : SignlessIntegerAttrBase<attrValType, descr>;
class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr>
    : SignedIntegerAttrBase<attrValType, descr>;
class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr>
    : UnsignedIntegerAttrBase<attrValType, descr>;
class FloatAttrBase<F attrValType, string descr> : _Number<attrValType, "FloatAttr", descr>;
def AnyI1Attr : AnyIntegerAttrBase<AnyI1, "1-bit integer attribute">;
def AnyI8Attr : AnyIntegerAttrBase<AnyI8, "8-bit integer attribute">;
def AnyI16Attr : AnyIntegerAttrBase<AnyI16, "16-bit integer attribute">;
def AnyI32Attr : AnyIntegerAttrBase<AnyI32, "32-bit integer attribute">;
def AnyI64Attr : AnyIntegerAttrBase<AnyI64, "64-bit integer attribute">;
def I1Attr : SignlessIntegerAttrBase<I1, "1-bit signless integer attribute">;
def I8Attr : SignlessIntegerAttrBase<I8, "8-bit signless integer attribute">;
def I16Attr : SignlessIntegerAttrBase<I16, "16-bit signless integer attribute">;
def I32Attr : SignlessIntegerAttrBase<I32, "32-bit signless integer attribute">;
def I64Attr : SignlessIntegerAttrBase<I64, "64-bit signless integer attribute">;
def SI1Attr : SignedIntegerAttrBase<SI1, "1-bit signed integer attribute">;
def SI8Attr : SignedIntegerAttrBase<SI8, "8-bit signed integer attribute">;
def SI16Attr : SignedIntegerAttrBase<SI16, "16-bit signed integer attribute">;
def SI32Attr : SignedIntegerAttrBase<SI32, "32-bit signed integer attribute">;
def SI64Attr : SignedIntegerAttrBase<SI64, "64-bit signed integer attribute">;
def UI1Attr : UnsignedIntegerAttrBase<UI1, "1-bit unsigned integer attribute">;
def UI8Attr : UnsignedIntegerAttrBase<UI8, "8-bit unsigned integer attribute">;
def UI16Attr : UnsignedIntegerAttrBase<UI16, "16-bit unsigned integer attribute">;
def UI32Attr : UnsignedIntegerAttrBase<UI32, "32-bit unsigned integer attribute">;
def UI64Attr : UnsignedIntegerAttrBase<UI64, "64-bit unsigned integer attribute">;
def F32Attr : FloatAttrBase<F32, "32-bit float attribute">;
def F64Attr : FloatAttrBase<F64, "64-bit float attribute">;

// Strings, types and aggregates.
class StringBasedAttr<Pred condition, string descr>
    : Attr<condition, descr>, _Stored<"StringAttr"> {
  let valueType = NoneType;
}
def StrAttrPred : _Isa<"StringAttr">;
def StrAttr : StringBasedAttr<StrAttrPred, "string attribute">;
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "string attribute">;
class TypedStrAttr<Type ty>
    : StringBasedAttr<And<[StrAttrPred, _Part<"type", ty.predicate>]>, "string attribute of " #
      ty.summary> {
  let valueType = ty;
}
class TypeAttrBase<string retType, string summary, Pred typePred = _True>
    : Attr<And<[_Isa<"TypeAttr">, _Part<"value", And<[_Isa<retType>, typePred]>>]>, summary>,
      _Stored<"TypeAttr"> {
  let returnType = retType;
  let valueType = NoneType;
}
def TypeAttr : TypeAttrBase<"::mlir::Type", "any type attribute">;
class TypeAttrOf<Type ty>
    : TypeAttrBase<ty.cppType, "type attribute of " # ty.summary, ty.predicate>;
class DictionaryAttrBase<Pred condition, string summary>
    : Attr<condition, summary>, _Stored<"DictionaryAttr">;
class ElementsAttrBase<Pred condition, string summary>
    : Attr<condition, summary>, _Stored<"ElementsAttr">;
class ArrayAttrBase<Pred condition, string summary>
    : Attr<condition, summary>, _Stored<"ArrayAttr">;
def DictionaryAttr
    : DictionaryAttrBase<_Isa<"DictionaryAttr">, "dictionary of named attribute values">;
def ElementsAttr : ElementsAttrBase<_Isa<"ElementsAttr">, "constant vector/tensor attribute">;
def ArrayAttr : ArrayAttrBase<_Isa<"ArrayAttr">, "array attribute">;
class TypedArrayAttrBase<Attr element, string summary>
    : ArrayAttrBase<And<[_Isa<"ArrayAttr">, _Part<"each", element.predicate>]>, summary> {
  Attr elementAttr = element;
}
def LocationArrayAttr : TypedArrayAttrBase<LocationAttr, "location array attribute">;
def AffineMapArrayAttr : TypedArrayAttrBase<AffineMapAttr, "AffineMap array attribute">;
def BoolArrayAttr : TypedArrayAttrBase<BoolAttr, "1-bit boolean array attribute">;
def I32ArrayAttr : TypedArrayAttrBase<I32Attr, "32-bit integer array attribute">;
def I64ArrayAttr : TypedArrayAttrBase<I64Attr, "64-bit integer array attribute">;
def I64SmallVectorArrayAttr : TypedArrayAttrBase<I64Attr, "64-bit integer array attribute">;
def F32ArrayAttr : TypedArrayAttrBase<F32Attr, "32-bit float array attribute">;
def F64ArrayAttr : TypedArrayAttrBase<F64Attr, "64-bit float array attribute">;
def StrArrayAttr : TypedArrayAttrBase<StrAttr, "string array attribute">;
def TypeArrayAttr : TypedArrayAttrBase<TypeAttr, "type array attribute">;
def SymbolRefArrayAttr : TypedArrayAttrBase<SymbolRefAttr, "symbol ref array attribute">;
def FlatSymbolRefArrayAttr
    : TypedArrayAttrBase<FlatSymbolRefAttr, "flat symbol ref array attribute">;
def IndexListArrayAttr
    : TypedArrayAttrBase<I64ArrayAttr, "Array of 64-bit integer array attributes">;
def DictArrayAttr : TypedArrayAttrBase<DictionaryAttr, "Array of dictionary attributes">;
class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : ElementsAttrBase<_Isa<denseAttrName>, summaryName # " dense array attribute">,
      _Stored<denseAttrName>;
def DenseBoolArrayAttr : DenseArrayAttrBase<"DenseBoolArrayAttr", "bool", "i1">;
def DenseI8ArrayAttr : DenseArrayAttrBase<"DenseI8ArrayAttr", "int8_t", "i8">;
def DenseI16ArrayAttr : DenseArrayAttrBase<"DenseI16ArrayAttr", "int16_t", "i16">;
def DenseI32ArrayAttr : DenseArrayAttrBase<"DenseI32ArrayAttr", "int32_t", "i32">;
def DenseI64ArrayAttr : DenseArrayAttrBase<"DenseI64ArrayAttr", "int64_t", "i64">;
def DenseF32ArrayAttr : DenseArrayAttrBase<"DenseF32ArrayAttr", "float", "f32">;
def DenseF64ArrayAttr : DenseArrayAttrBase<"DenseF64ArrayAttr", "double", "f64">;

// Dense elements.
class _ElementsOf<Type type> : _Part<"type", _Part<"element_type", type.predicate>>;
class IntElementsAttrBase<Pred condition, string summary>
    : ElementsAttrBase<And<[_Isa<"DenseIntElementsAttr">, condition]>, summary>,
      _Stored<"DenseIntElementsAttr">;
def AnyIntElementsAttr : IntElementsAttrBase<_True, "integer elements attribute">;
def IndexElementsAttr : IntElementsAttrBase<_ElementsOf<Index>, "index elements attribute">;
def StringElementsAttr
    : ElementsAttrBase<_Isa<"DenseStringElementsAttr">, "string elements attribute">;
class IntElementsAttrOf<int width>
    : IntElementsAttrBase<_ElementsOf<AnyI<width>>, AnyI<width>.summary # " elements attribute">;
class SignlessIntElementsAttr<int width>
    : IntElementsAttrBase<_ElementsOf<I<width>>, I<width>.summary # " elements attribute">;
class FloatElementsAttr<int width>
    : ElementsAttrBase<And<[_Isa<"DenseFPElementsAttr">, _ElementsOf<F<width>>]>, width #
      "-bit float elements attribute">, _Stored<"DenseFPElementsAttr">;
class RankedSignlessIntElementsAttr<int width, list<int> dims> : SignlessIntElementsAttr<width> {
  let predicate = And<[SignlessIntElementsAttr<width>.predicate, _Part<"type", _HasShape<dims>>]>;
  let summary = width # "-bit signless int elements attribute of shape [" # !interleave(dims,
      ", ") # "]";
}
class RankedFloatElementsAttr<int width, list<int> dims> : FloatElementsAttr<width> {
  let predicate = And<[FloatElementsAttr<width>.predicate, _Part<"type", _HasShape<dims>>]>;
  let summary = width # "-bit float elements attribute of shape [" # !interleave(dims, ", ") # "]";
}
def AnyI32ElementsAttr : IntElementsAttrOf<32>;
def I32ElementsAttr : SignlessIntElementsAttr<32>;
class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
def AnyI64ElementsAttr : IntElementsAttrOf<64>;
def I64ElementsAttr : SignlessIntElementsAttr<64>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;
def F64ElementsAttr : FloatElementsAttr<64>;

class DerivedAttr<code ret, code b, code convert = ""> : Attr<_True, "derived attribute"> {
  let returnType = ret;
  code body = b;
}
class DerivedTypeAttr<code body> : DerivedAttr<"::mlir::Type", body>;

// Conditions on the value.
class ConstantAttr<Attr attribute, string val>
    : AttrConstraint<_Test<"constant", [], [val], [attribute.predicate]>, "constant attribute " #
      val> {
  Attr attr = attribute;
  string value = val;
}
class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, "\"" # val # "\"">;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;
def IsNullAttr : AttrConstraint<_Test<"absent">, "empty attribute (for optional attributes)">;
class _Whose<Pred test, string text> : AttrConstraint<_Part<"value", test>, "whose " # text>;
class IntNEQValue<int n> : _Whose<Neg<_OneOf<[n]>>, "value is not " # n>;
class IntMinValue<int n> : _Whose<_AtLeast<n>, "minimum value is " # n>;
class IntMaxValue<int n> : _Whose<_AtMost<n>, "maximum value is " # n>;
class IntIsOneOf<list<int> values>
    : _Whose<_OneOf<values>, "value is one of {" # !interleave(values, ", ") # "}">;
def IntNonNegative : _Whose<_AtLeast<0>, "value is non-negative">;
def IntPositive : _Whose<_AtLeast<1>, "value is positive">;
def IntPowerOf2 : _Whose<_Test<"power_of_two">, "value is a power of two > 0">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;
class ArrayCount<int n>
    : AttrConstraint<_Part<"size", _OneOf<[n]>>, "with exactly " # n # " elements">;
class ArrayMinCount<int n>
    : AttrConstraint<_Part<"size", _AtLeast<n>>, "with at least " # n # " elements">;
class ArrayMaxCount<int n>
    : AttrConstraint<_Part<"size", _AtMost<n>>, "with at most " # n # " elements">;
class DenseArrayCount<int n>
    : AttrConstraint<_Part<"size", _OneOf<[n]>>, "with exactly " # n # " elements">;
class DenseArrayMinCt<int n>
    : AttrConstraint<_Part<"size", _AtLeast<n>>, "with at least " # n # " elements">;
class DenseArrayMaxCt<int n>
    : AttrConstraint<_Part<"size", _AtMost<n>>, "with at most " # n # " elements">;
class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType>
    : AttrConstraint<_Part<"each", Neg<_AtMost<0>>>, "whose value is positive">;
class DenseArrayNonNegative<DenseArrayAttrBase arrayType>
    : AttrConstraint<_Part<"each", _AtLeast<0>>, "whose value is non-negative">;
class DenseArraySorted<DenseArrayAttrBase arrayType>
    : AttrConstraint<_Test<"sorted">, "should be in non-decreasing order">;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
    : AttrConstraint<_Test<"strictly_sorted">, "should be in increasing order">;
class _Nth<int index, Pred test, string text>
    : AttrConstraint<_Part<"item", _Part<"value", test>, [index]>, "whose " # index #
      "-th element must be " # text>;
class IntArrayNthElemEq<int index, int value> : _Nth<index, _OneOf<[value]>, "" # value>;
class IntArrayNthElemMinValue<int index, int min> : _Nth<index, _AtLeast<min>, "at least " # min>;
class IntArrayNthElemMaxValue<int index, int max> : _Nth<index, _AtMost<max>, "at most " # max>;
class IntArrayNthElemInRange<int index, int min, int max>
    : _Nth<index, And<[_AtLeast<min>, _AtMost<max>]>, "at least " # min # " and at most " # max>;
