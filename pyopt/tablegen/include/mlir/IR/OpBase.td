// How ops are defined, and the core op traits.

include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string cppNamespace = dialect.cppNamespace;
  list<Trait> traits = props;
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);
  OpDocGroup opDocGroup = ?;
  list<OpBuilder> builders = ?;
  string summary = "";
  string description = "";
  string assemblyFormat = ?;
  string extraClassDeclaration = ?;
  string extraClassDefinition = ?;
  bit skipDefaultBuilders = 0;
  bit hasCustomAssemblyFormat = 0;
  bit hasVerifier = 0;
  bit hasRegionVerifier = 0;
  bit hasCanonicalizer = 0;
  bit hasCanonicalizeMethod = 0;
  bit hasFolder = 0;
  bit useCustomPropertiesEncoding = 0;
}
class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }
class OpDocGroup { string summary = ?; string description = ""; }
class OpBuilder<dag p, code b = ""> { dag dagParams = p; code body = b; }
class DeprecatedOpBuilder<string reason, dag p, code b = "">
    : OpBuilder<p, b>, CppDeprecated<reason>;
class OpVariableDecorator;
class OpVariable<Constraint varConstraint, string desc = "",
      list<OpVariableDecorator> varDecorators = []> {
  Constraint constraint = varConstraint;
  string summary = desc;
  list<OpVariableDecorator> decorators = varDecorators;
}
class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;

// Regions and successors.
def region;
class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
def AnyRegion : Region<_True, "any region">;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;
def successor;
class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
def AnySuccessor : Successor<_True, "any successor">;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate, successor.summary>;
class SizedRegion<int numBlocks>
    : Region<_Part<"size", _OneOf<[numBlocks]>>, "region with " # numBlocks # " blocks"> {
  int blocks = numBlocks;
}
class MinSizedRegion<int numBlocks>
    : Region<_Part<"size", _AtLeast<numBlocks>>, "region with at least " # numBlocks # " blocks"> {
  int blocks = numBlocks;
}
class MaxSizedRegion<int numBlocks>
    : Region<_Part<"size", _AtMost<numBlocks>>, "region with at most " # numBlocks # " blocks"> {
  int blocks = numBlocks;
}

// Traits.
class StructuralOpTrait;
class _Needs<list<Trait> others> { list<Trait> dependentTraits = others; }
class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "",
      code extraOpDefinition = "">
    : NativeTrait<name, "Op", extraOpDeclaration, extraOpDefinition>, _Needs<traits>;
class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []>
    : ParamNativeTrait<prop, params, "Op">, _Needs<traits>;
class GenInternalOpTrait<string prop, list<Trait> traits = []>
    : GenInternalTrait<prop, "Op">, _Needs<traits>;
class PredOpTrait<string descr, Pred pred, list<Trait> traits = []>
    : PredTrait<descr, pred>, _Needs<traits>;
def AffineScope : NativeOpTrait<"AffineScope">;
def AutomaticAllocationScope : NativeOpTrait<"AutomaticAllocationScope">;
def Commutative : NativeOpTrait<"Commutative">;
def ConstantLike : NativeOpTrait<"ConstantLike">;
def Elementwise : NativeOpTrait<"Elementwise">;
def Idempotent : NativeOpTrait<"Idempotent">;
def Involution : NativeOpTrait<"Involution">;
def IsolatedFromAbove : NativeOpTrait<"IsolatedFromAbove">;
def MemRefsNormalizable : NativeOpTrait<"MemRefsNormalizable">;
def ResultsAreFloatLike : NativeOpTrait<"ResultsAreFloatLike">;
def ResultsBroadcastableShape : NativeOpTrait<"ResultsBroadcastableShape">;
def SameOperandsAndResultElementType : NativeOpTrait<"SameOperandsAndResultElementType">;
def SameOperandsAndResultShape : NativeOpTrait<"SameOperandsAndResultShape">;
def SameOperandsElementType : NativeOpTrait<"SameOperandsElementType">;
def SameOperandsShape : NativeOpTrait<"SameOperandsShape">;
def SameTypeOperands : NativeOpTrait<"SameTypeOperands">;
def Terminator : NativeOpTrait<"Terminator">;
def Scalarizable : NativeOpTrait<"Scalarizable", [Elementwise]>;
def Vectorizable : NativeOpTrait<"Vectorizable", [Elementwise]>;
def Tensorizable : NativeOpTrait<"Tensorizable", [Elementwise]>;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;
def AttrSizedOperandSegments : NativeOpTrait<"AttrSizedOperandSegments">, StructuralOpTrait;
def AttrSizedResultSegments : NativeOpTrait<"AttrSizedResultSegments">, StructuralOpTrait;
def NoRegionArguments : NativeOpTrait<"NoRegionArguments">, StructuralOpTrait;
def NoTerminator : NativeOpTrait<"NoTerminator">, StructuralOpTrait;
def SingleBlock : NativeOpTrait<"SingleBlock">, StructuralOpTrait;
def FirstAttrDerivedResultType : GenInternalOpTrait<"FirstAttrDerivedResultType">;
def SameVariadicOperandSize : GenInternalOpTrait<"SameVariadicOperandSize">;
def SameVariadicResultSize : GenInternalOpTrait<"SameVariadicResultSize">;
class HasParent<string op> : ParamNativeOpTrait<"HasParent", op>, StructuralOpTrait;
class ParentOneOf<list<string> ops> : HasParent<!interleave(ops, ", ")>;
class SingleBlockImplicitTerminatorImpl<string op>
    : ParamNativeOpTrait<"SingleBlockImplicitTerminator", op>, StructuralOpTrait;
class SingleBlockImplicitTerminator<string op>
    : TraitList<[SingleBlock, SingleBlockImplicitTerminatorImpl<op>]>;

class HasPromiseOrImplementsTypeInterface<TypeInterface interface>
    : _Implements<interface.cppInterfaceName>;
class PromisedAttrInterface<AttrInterface interface>
    : AttrConstraint<_Implements<interface.cppInterfaceName>, "promising or implementing the `" #
      interface.cppInterfaceName # "` attr interface">;
class PromisedTypeInterface<TypeInterface interface>
    : TypeConstraint<_Implements<interface.cppInterfaceName>, "promising or implementing the `" #
      interface.cppInterfaceName # "` type interface">;

// Relations between the types of an op's values. `_Known` gives one a name and arguments.
class _Known<string name, list<string> given> { string trait = name; list<string> _given = given; }
class _Same<string aspect, list<string> subjects> : _Test<"same_" # aspect, [], subjects>;
class _AllSame<string name, list<string> subjects, string aspect>
    : PredOpTrait<"all of {" # !interleave(subjects, ", ") # "} have same " # aspect,
      _Same<!subst(" ", "_", !tolower(aspect)), subjects>>, _Known<name, subjects>;
class AllTypesMatch<list<string> names> : _AllSame<"AllTypesMatch", names, "type">;
class AllElementTypesMatch<list<string> names>
    : _AllSame<"AllElementTypesMatch", names, "element type">;
class AllElementCountsMatch<list<string> names>
    : _AllSame<"AllElementCountsMatch", names, "element count">;
class AllRanksMatch<list<string> names> : _AllSame<"AllRanksMatch", names, "rank">;
class AllShapesMatch<list<string> names> : _AllSame<"AllShapesMatch", names, "shape">;
class AllTypeIDsMatch<list<string> names> : _AllSame<"AllTypeIDsMatch", names, "type IDs">;
class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
      string comparator = "std::equal_to<>()">
    : PredOpTrait<summary, !if(!eq(transform # comparator, "$_selfstd::equal_to<>()"),
      _Same<"type", [lhsArg, rhsArg]>, CPred<transform>)>, _Known<"TypesMatchWith", [lhsArg,
      rhsArg, transform, comparator]> {
  string lhs = lhsArg;
  string rhs = rhsArg;
  string transformer = transform;
}
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
      string comparator = "std::equal_to<>()">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, comparator> {
  let trait = "OptionalTypesMatchWith";
}
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, "llvm::equal"> {
  let trait = "RangedTypesMatchWith";
}
class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<"shaped type '" # shapedArg # "' matches '" # elementsArg #
      "' element count and types", _Test<"holds_elements", [], [shapedArg, elementsArg]>>,
      _Known<"ShapedTypeMatchesElementCountAndTypes", [shapedArg, elementsArg]>;
class _TypeOf<string subject, Pred inner> : _Test<"type_of", [], [subject], [inner]>;
class TypeIsPred<string name, Type type> : _TypeOf<name, type.predicate>;
class ElementTypeIsPred<string name, Type type>
    : _TypeOf<name, And<[IsShapedTypePred, _Part<"element_type", type.predicate>]>>;
class TypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, TypeIsPred<name, type>>;
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, ElementTypeIsPred<name, type>>;
class _TypesAre<list<string> subjects, list<Type> types>
    : And<!foreach(i, !range(subjects), TypeIsPred<subjects[i], types[i]>)>;
class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes>
    : PredOpTrait<"operands {" # !interleave(inputArgs, ", ") # "} match expected types",
      _TypesAre<inputArgs, allowedTypes>>;
class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations,
      string description = "">
    : PredOpTrait<!if(!empty(description), "operands {" # !interleave(inputArgs, ", ") #
      "} match one of the allowed type combinations", description), Or<!foreach(types,
      allowedCombinations, _TypesAre<inputArgs, types>)>>;
class _Shaped<string subject> : _TypeOf<subject, IsShapedTypePred>;
class TCopVTEtIs<int idx, Type type> : ElementTypeIsPred<"operand#" # idx, type>;
class TCopVTEtAreSameAt<list<int> indices>
    : _Same<"element_type", !foreach(i, indices, "operand#" # i)>;
class TCopVTEtIsSameAs<int i, int j>
    : And<[_Shaped<"operand#" # i>, _Shaped<"operand#" # j>, TCopVTEtAreSameAt<[i, j]>]>;
class TCOpResIsShapedTypePred<int i, int j>
    : And<[_Shaped<"result#" # i>, _Shaped<"operand#" # j>]>;
class TCresIsSameAsOpBase<int i, int j> : _Same<"type", ["result#" # i, "operand#" # j]>;
class TCresVTEtIsSameAsOpBase<int i, int j>
    : _Same<"element_type", ["result#" # i, "operand#" # j]>;
class TCresVTEtIsSameAsOp<int i, int j>
    : And<[TCOpResIsShapedTypePred<i, j>, TCresVTEtIsSameAsOpBase<i, j>]>;
class TCOpIsBroadcastableToRes<int opId, int resId>
    : And<[TCOpResIsShapedTypePred<resId, opId>, _Test<"broadcastable", [], ["operand#" # opId,
      "result#" # resId]>]>;

// Relations between C++ expressions, which cannot be checked.
class Rank<string name> : StrFunc<"getRank($" # name # ")">;
class Shape<string name> : StrFunc<"getShape($" # name # ")">;
class ElementCount<string name> : StrFunc<"getElementCount($" # name # ")">;
class ElementType<string name> : StrFunc<"getElementType($" # name # ")">;
class AnyPred<list<string> values> : CPred<!interleave(values, " || ")>;
class AllMatchPred<list<string> values> : CPred<!interleave(values, " == ")>;
class AllMatch<list<string> values, string summary> : PredOpTrait<summary, AllMatchPred<values>>;
class AllMatchSameOperatorPred<list<string> names, string operator>
    : AllMatchPred<!foreach(n, names, !subst("$_self", "$" # n, operator))>;
class AllMatchSameOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # summary,
      AllMatchSameOperatorPred<names, operator>> {
  list<string> values = names;
}
class AnyMatchOperatorPred<list<string> names, string operator>
    : AnyPred<!foreach(n, names, !subst("$_self", "$" # n, operator))>;
class AnyMatchOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"any of {" # !interleave(names, ", ") # "} has " # summary,
      AnyMatchOperatorPred<names, operator>> {
  list<string> values = names;
}
