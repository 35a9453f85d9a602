// Type constraints. A `builderCall` in backquotes is the type as the IR spells it.

include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"

class Type<Pred condition, string descr = "", string cppType = "::mlir::Type">
    : TypeConstraint<condition, descr, cppType> {
  string description = "";
  string builderCall = "";
}
class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary, t.cppType> {
  let description = t.description;
  let builderCall = t.builderCall;
}
class DialectType<Dialect d, Pred condition, string descr = "", string cppType = "::mlir::Type">
    : Type<condition, descr, cppType> {
  Dialect dialect = d;
}
class BuildableType<code builder> { code builderCall = builder; }
class SameBuildabilityAs<Type type, code builder> {
  code builderCall = !if(!empty(type.builderCall), "", builder);
}
class _Builtin<string name, string text> : Type<_Isa<name>, text, "::mlir::" # name>;
class _Exactly<string spelling, string text, string name = "Type">
    : Type<_Test<"spelled", [], [spelling]>, text, "::mlir::" # name>, BuildableType<"`" #
      spelling # "`">;
class _BuiltAround<string before, Type inner>
    : BuildableType<!if(!eq(!find(inner.builderCall, "`"), 0), "`" # before # !subst("`", "",
      inner.builderCall) # ">`", "")>;

class Variadic<Type type>
    : TypeConstraint<type.predicate, "variadic of " # type.summary, type.cppType> {
  Type baseType = type;
  int minSize = 0;
}
class VariadicOfVariadic<Type type, string variadicSegmentAttrName> : Variadic<type> {
  string segmentAttrName = variadicSegmentAttrName;
}
class Optional<Type type> : TypeConstraint<type.predicate, type.summary, type.cppType> {
  Type baseType = type;
}

class AnyTypeOf<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<Or<!foreach(t, allowedTypeList, t.predicate)>, !if(!empty(summary),
      !interleave(!foreach(t, allowedTypeList, t.summary), " or "), summary), cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class AllOfType<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<And<!foreach(t, allowedTypeList, t.predicate)>, !if(!empty(summary),
      !interleave(!foreach(t, allowedTypeList, t.summary), " and "), summary), cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class ConfinedType<Type type, list<Pred> predicates, string summary = "",
      string cppType = type.cppType>
    : Type<And<[type.predicate] # predicates>, summary, cppType> {
  Type baseType = type;
  list<Pred> predicateList = predicates;
}
class _Joined<list<Type> parts>
    : AllOfType<parts, !interleave(!foreach(t, parts, t.summary), ""), "::mlir::VectorType">;

// Scalars.
def AnyType : Type<_True, "any type">;
def NoneType : _Exactly<"none", "none type", "NoneType">;
def Index : _Exactly<"index", "index", "IndexType">;
def AnyInteger : _Builtin<"IntegerType", "integer">;
def AnyFloat : _Builtin<"FloatType", "floating-point">;
def AnyComplex : _Builtin<"ComplexType", "complex-type">;
def AnyTuple : _Builtin<"TupleType", "tuple">;
def FunctionType : _Builtin<"FunctionType", "function type">;
def GraphType : _Builtin<"GraphType", "graph type">;
def AnySignlessInteger : Type<_Test<"signless">, "signless integer", "::mlir::IntegerType">;
def AnySignedInteger : Type<_Test<"signed">, "signed integer", "::mlir::IntegerType">;
def AnyUnsignedInteger : Type<_Test<"unsigned">, "unsigned integer", "::mlir::IntegerType">;
def AnySignlessIntegerOrIndex : AnyTypeOf<[AnySignlessInteger, Index]>;
class AnyI<int width>
    : Type<And<[AnyInteger.predicate, _Part<"width", _OneOf<[width]>>]>, width # "-bit integer"> {
  int bitwidth = width;
}
class I<int width> : _Exactly<"i" # width, width # "-bit signless integer", "IntegerType"> {
  int bitwidth = width;
}
class SI<int width> : _Exactly<"si" # width, width # "-bit signed integer", "IntegerType"> {
  int bitwidth = width;
}
class UI<int width> : _Exactly<"ui" # width, width # "-bit unsigned integer", "IntegerType"> {
  int bitwidth = width;
}
class F<int width> : _Exactly<"f" # width, width # "-bit float", "FloatType"> {
  int bitwidth = width;
}
class AnyIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, AnyI<w>), !interleave(widths, "/") # "-bit integer">;
class SignlessIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, I<w>), !interleave(widths, "/") # "-bit signless integer">;
class SignedIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, SI<w>), !interleave(widths, "/") # "-bit signed integer">;
class UnsignedIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, UI<w>), !interleave(widths, "/") # "-bit unsigned integer">;
class FloatOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, F<w>), !interleave(widths, "/") # "-bit float">;
def AnyI1 : AnyI<1>;
def AnyI8 : AnyI<8>;
def AnyI16 : AnyI<16>;
def AnyI32 : AnyI<32>;
def AnyI64 : AnyI<64>;
def I1 : I<1>;
def I8 : I<8>;
def I16 : I<16>;
def I32 : I<32>;
def I64 : I<64>;
def I128 : I<128>;
def SI1 : SI<1>;
def SI8 : SI<8>;
def SI16 : SI<16>;
def SI32 : SI<32>;
def SI64 : SI<64>;
def UI1 : UI<1>;
def UI8 : UI<8>;
def UI16 : UI<16>;
def UI32 : UI<32>;
def UI64 : UI<64>;
def F16 : F<16>;
def F32 : F<32>;
def F64 : F<64>;
def F80 : F<80>;
def F128 : F<128>;
def BF16 : _Exactly<"bf16", "bfloat16 type">;
def TF32 : _Exactly<"tf32", "tf32 type">;
def F4E2M1FN : _Exactly<"f4E2M1FN", "f4E2M1FN type">;
def F6E2M3FN : _Exactly<"f6E2M3FN", "f6E2M3FN type">;
def F6E3M2FN : _Exactly<"f6E3M2FN", "f6E3M2FN type">;
def F8E3M4 : _Exactly<"f8E3M4", "f8E3M4 type">;
def F8E4M3 : _Exactly<"f8E4M3", "f8E4M3 type">;
def F8E4M3B11FNUZ : _Exactly<"f8E4M3B11FNUZ", "f8E4M3B11FNUZ type">;
def F8E4M3FN : _Exactly<"f8E4M3FN", "f8E4M3FN type">;
def F8E4M3FNUZ : _Exactly<"f8E4M3FNUZ", "f8E4M3FNUZ type">;
def F8E5M2 : _Exactly<"f8E5M2", "f8E5M2 type">;
def F8E5M2FNUZ : _Exactly<"f8E5M2FNUZ", "f8E5M2FNUZ type">;
def F8E8M0FNU : _Exactly<"f8E8M0FNU", "f8E8M0FNU type">;
class Complex<Type elType>
    : ConfinedType<AnyComplex, [_Part<"element_type", elType.predicate>], "complex type with " #
      elType.summary # " elements">, _BuiltAround<"complex<", elType> {
  Type elementType = elType;
}
class OpaqueType<string dialect, string name, string summary>
    : _Exactly<"!" # dialect # "." # name, summary, "OpaqueType">;

// Containers.
def IsShapedTypePred : _Isa<"ShapedType">;
def IsTensorTypePred : _Isa<"TensorType">;
def IsRankedTensorTypePred : _Isa<"RankedTensorType">;
def IsUnrankedTensorTypePred : _Isa<"UnrankedTensorType">;
def IsBaseMemRefTypePred : _Isa<"BaseMemRefType">;
def IsMemRefTypePred : _Isa<"MemRefType">;
def IsUnrankedMemRefTypePred : _Isa<"UnrankedMemRefType">;
def IsTupleTypePred : _Isa<"TupleType">;
def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
def HasRankPred : _Part<"rank", _True>;
def HasStaticShapePred : _Test<"static_shape">;
def HasStridesPred : _Test<"strided">;
def HasValueSemanticsPred : _Test<"value_semantics">;
class HasAnyRankOfPred<list<int> ranks> : _Part<"rank", _OneOf<ranks>>;
class HasRankGreaterOrEqualPred<int rank> : _Part<"rank", _AtLeast<rank>>;
class NormalizeIndex<int value> { int ret = !if(!lt(value, 0), !sub(0, value), !add(value, 1)); }
class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes>
    : _Part<"shape", _Part<"item", _OneOf<allowedSizes>, [n]>>;
class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes>
    : Type<IsNthDimSizeIsOneOfPred<n, allowedSizes>, " with dim " # n # " having a size of {" #
      !interleave(allowedSizes, ", ") # "}", "::mlir::ShapedType">;
class _HasShape<list<int> sizes> : _Part<"shape", _Test<"equals", sizes>>;
class _Dimensions<list<int> ranks> { string text = !interleave(ranks, "D/") # "D"; }
class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr,
      string cppType = "::mlir::Type">
    : Type<And<[containerPred, SubstLeaves<"$_self", elementTypeCall, etype.predicate>]>, descr #
      " of " # etype.summary # " values", cppType>;
class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr,
      string cppType = "::mlir::Type">
    : Type<And<[containerPred, _Part<"element_type", AnyTypeOf<allowedTypes>.predicate>]>, descr #
      " of " # AnyTypeOf<allowedTypes>.summary # " values", cppType>;
class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall, string descr>
    : Type<And<[containerPred, Concat<elementTypesCall, etype.predicate, "">]>, descr #
      " with any combination of " # etype.summary # " values">;
class TupleOf<list<Type> allowedTypes>
    : Type<And<[IsTupleTypePred, _Part<"each", AnyTypeOf<allowedTypes>.predicate>]>,
      "tuple with any combination of " # AnyTypeOf<allowedTypes>.summary # " values">;
class NestedTupleOf<list<Type> allowedTypes>
    : Type<And<[IsTupleTypePred, _Part<"each_leaf", AnyTypeOf<allowedTypes>.predicate>]>,
      "nested tuple with any combination of " # AnyTypeOf<allowedTypes>.summary # " values">;
def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped", "::mlir::ShapedType">;
class TensorOrMemRef<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "Tensor or MemRef",
      "::mlir::ShapedType">;
class ValueSemanticsContainerOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "container with value semantics">;
class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : AnyTypeOf<[allowedType, ValueSemanticsContainerOf<[allowedType]>], name>;
def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;
def SignlessIntegerLike : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike
    : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;
def SignlessIntegerOrFloatLike
    : AnyTypeOf<[SignlessIntegerLike, FloatLike], "signless-integer-like or floating-point-like">;
def SignlessIntegerOrIndexOrFloatLike
    : AnyTypeOf<[SignlessIntegerOrIndexLike, FloatLike],
      "signless-integer-or-index-like or floating-point-like">;

// Vectors.
def IsVectorOfAnyRankTypePred : _Isa<"VectorType">;
def IsVectorOfNonZeroRankTypePred : And<[IsVectorOfAnyRankTypePred, HasRankGreaterOrEqualPred<1>]>;
def IsVectorTypeWithAnyDimScalablePred : _Test<"scalable">;
def IsVectorTypeWithOnlyTrailingDimScalablePred : _Test<"only_last_scalable">;
def IsVectorTypeWithAllDimsScalablePred : _Test<"all_scalable">;
def IsFixedVectorOfAnyRankTypePred : And<[IsVectorOfAnyRankTypePred, Neg<_Test<"scalable">>]>;
def IsFixedVectorOfNonZeroRankTypePred
    : And<[IsVectorOfNonZeroRankTypePred, Neg<_Test<"scalable">>]>;
class IsVectorOfShape<list<int> shape> : _HasShape<shape>;
class VectorOfAnyRankOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsVectorOfAnyRankTypePred, "vector", "::mlir::VectorType">;
class VectorOfNonZeroRankOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsVectorOfNonZeroRankTypePred, "vector",
      "::mlir::VectorType">;
class FixedVectorOfAnyRank<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsFixedVectorOfAnyRankTypePred, "fixed-length vector",
      "::mlir::VectorType">;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsFixedVectorOfNonZeroRankTypePred, "fixed-length vector",
      "::mlir::VectorType">;
class ScalableVectorOfAnyRank<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsVectorTypeWithAnyDimScalablePred, "scalable vector",
      "::mlir::VectorType">;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsVectorTypeWithOnlyTrailingDimScalablePred,
      "trailing scalable vector", "::mlir::VectorType">;
def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;
class IsVectorOfRankPred<list<int> allowedRanks>
    : And<[IsVectorOfNonZeroRankTypePred, HasAnyRankOfPred<allowedRanks>]>;
class IsVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsVectorOfNonZeroRankTypePred, _Part<"element_count", _OneOf<allowedLengths>>]>;
class VectorOfRank<list<int> allowedRanks>
    : Type<IsVectorOfRankPred<allowedRanks>, " of ranks " # !interleave(allowedRanks, "/"),
      "::mlir::VectorType">;
class VectorOfLength<list<int> allowedLengths>
    : Type<IsVectorOfLengthPred<allowedLengths>, " of length " # !interleave(allowedLengths, "/"),
      "::mlir::VectorType">;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Joined<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfLength<allowedLengths>]>;
class IsFixedVectorOfRankPred<list<int> allowedRanks>
    : And<[IsFixedVectorOfAnyRankTypePred, HasAnyRankOfPred<allowedRanks>]>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsFixedVectorOfAnyRankTypePred, _Part<"element_count", _OneOf<allowedLengths>>]>;
class FixedVectorOfRank<list<int> allowedRanks>
    : Type<IsFixedVectorOfRankPred<allowedRanks>, " of ranks " # !interleave(allowedRanks, "/"),
      "::mlir::VectorType">;
class FixedVectorOfLength<list<int> allowedLengths>
    : Type<IsFixedVectorOfLengthPred<allowedLengths>, " of length " # !interleave(allowedLengths,
      "/"), "::mlir::VectorType">;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Joined<[FixedVectorOfAnyRank<allowedTypes>, FixedVectorOfLength<allowedLengths>]>;
class IsScalableVectorOfRankPred<list<int> allowedRanks>
    : And<[IsVectorTypeWithAnyDimScalablePred, HasAnyRankOfPred<allowedRanks>]>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsVectorTypeWithAnyDimScalablePred, _Part<"element_count", _OneOf<allowedLengths>>]>;
class ScalableVectorOfRank<list<int> allowedRanks>
    : Type<IsScalableVectorOfRankPred<allowedRanks>, " of ranks " # !interleave(allowedRanks, "/"),
      "::mlir::VectorType">;
class ScalableVectorOfLength<list<int> allowedLengths>
    : Type<IsScalableVectorOfLengthPred<allowedLengths>, " of length " #
      !interleave(allowedLengths, "/"), "::mlir::VectorType">;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Joined<[ScalableVectorOfAnyRank<allowedTypes>, ScalableVectorOfLength<allowedLengths>]>;
class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _Joined<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfRank<allowedRanks>]>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _Joined<[FixedVectorOfAnyRank<allowedTypes>, VectorOfRank<allowedRanks>]>;
class IsVectorOfMinLengthPred<int minLength>
    : And<[IsVectorOfNonZeroRankTypePred, _Part<"element_count", _AtLeast<minLength>>]>;
class VectorOfMinLength<int minLength>
    : Type<IsVectorOfMinLengthPred<minLength>, " of at least length " # minLength,
      "::mlir::VectorType">;
class IsVectorOfMaxLengthPred<int maxLength>
    : And<[IsVectorOfNonZeroRankTypePred, _Part<"element_count", _AtMost<maxLength>>]>;
class VectorOfMaxLength<int maxLength>
    : Type<IsVectorOfMaxLengthPred<maxLength>, " of at most length " # maxLength,
      "::mlir::VectorType">;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : _Joined<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfMinLength<minLength>,
      VectorOfMaxLength<maxLength>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths,
      list<Type> allowedTypes>
    : _Joined<[ScalableVectorOfRank<allowedRanks>, ScalableVectorOfAnyRank<allowedTypes>,
      ScalableVectorOfLength<allowedLengths>]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes,
      list<Type> allowedTypes>
    : _Joined<[VectorWithTrailingDimScalableOf<allowedTypes>, ShapedTypeWithNthDimOfSize<-1,
      allowedTrailingSizes>]>;
class FixedVectorOfShapeAndType<list<int> shape, Type elType>
    : ShapedContainerType<[elType], And<[IsFixedVectorOfAnyRankTypePred, _HasShape<shape>]>,
      "vector<" # !interleave(shape, "x") # "x" # elType # ">", "::mlir::VectorType">,
      _BuiltAround<"vector<" # !interleave(shape, "x") # "x", elType>;

// Tensors and memrefs.
class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : ShapedContainerType<allowedTypes, And<[IsTensorTypePred] # preds>, summary,
      "::mlir::TensorType">;
def AnyTensor : TensorOf<[AnyType]>;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [],
      string summary = "ranked tensor">
    : ShapedContainerType<allowedTypes, And<[IsRankedTensorTypePred] # preds>, summary,
      "::mlir::RankedTensorType">;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [],
      string summary = "unranked tensor">
    : ShapedContainerType<allowedTypes, And<[IsUnrankedTensorTypePred] # preds>, summary,
      "::mlir::UnrankedTensorType">;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [],
      string summary = "ranked or unranked memref">
    : ShapedContainerType<allowedTypes, And<[IsBaseMemRefTypePred] # preds>, summary,
      "::mlir::BaseMemRefType">;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
class MemRefOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsMemRefTypePred, "memref", "::mlir::MemRefType">;
def AnyMemRef : MemRefOf<[AnyType]>;
class UnrankedMemRefOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsUnrankedMemRefTypePred, "unranked.memref",
      "::mlir::UnrankedMemRefType">;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def I1Tensor : TensorOf<[I1]>;
def I8Tensor : TensorOf<[I8]>;
def I16Tensor : TensorOf<[I16]>;
def I32Tensor : TensorOf<[I32]>;
def I64Tensor : TensorOf<[I64]>;
def IndexTensor : TensorOf<[Index]>;
def BF16Tensor : TensorOf<[BF16]>;
def F16Tensor : TensorOf<[F16]>;
def F32Tensor : TensorOf<[F32]>;
def F64Tensor : TensorOf<[F64]>;
def I1MemRef : MemRefOf<[I1]>;
def I8MemRef : MemRefOf<[I8]>;
def I16MemRef : MemRefOf<[I16]>;
def I32MemRef : MemRefOf<[I32]>;
def I64MemRef : MemRefOf<[I64]>;
def BF16MemRef : MemRefOf<[BF16]>;
def F16MemRef : MemRefOf<[F16]>;
def F32MemRef : MemRefOf<[F32]>;
def F64MemRef : MemRefOf<[F64]>;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks>
    : RankedTensorOf<allowedTypes, [HasAnyRankOfPred<ranks>], _Dimensions<ranks>.text # " tensor">;
class 0DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [0]>;
class 1DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 2DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 3DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 4DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [4]>;
class Non0RankedTensorOf<list<Type> allowedTypes>
    : TensorOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "non-0-ranked.tensor">;
class StaticShapeTensorOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [HasStaticShapePred], "statically shaped tensor">;
class _MemRefWith<list<Type> elements, Pred test, string adjective>
    : ConfinedType<MemRefOf<elements>, [test], adjective # MemRefOf<elements>.summary>;
class Non0RankedMemRefOf<list<Type> allowedTypes>
    : _MemRefWith<allowedTypes, HasRankGreaterOrEqualPred<1>, "non-0-ranked.">;
class StaticShapeMemRefOf<list<Type> allowedTypes>
    : _MemRefWith<allowedTypes, HasStaticShapePred, "statically shaped ">;
class StridedMemRefOf<list<Type> allowedTypes>
    : _MemRefWith<allowedTypes, HasStridesPred, "strided ">;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : _MemRefWith<allowedTypes, HasAnyRankOfPred<ranks>, _Dimensions<ranks>.text # " ">;
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : MemRefRankOf<allowedTypes, ranks>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;
class AnyStridedMemRefOfRank<int rank>
    : ConfinedType<AnyStridedMemRef, [HasAnyRankOfPred<[rank]>], AnyStridedMemRef.summary #
      " of rank " # rank>;
def AnyNon0RankedOrUnrankedTensor
    : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor], "non-0-ranked or unranked tensor",
      "::mlir::TensorType">;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;
