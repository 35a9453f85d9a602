// Properties. `_kind` is set on those whose form is known without C++.

include "mlir/IR/Constraints.td"
include "mlir/IR/Utils.td"

class Property<string storageTypeParam = "", string desc = "",
      string interfaceTypeParam = storageTypeParam>
    : PropConstraint<_True, desc, interfaceTypeParam> {
  string storageType = storageTypeParam;
  Property baseProperty = ?;
  string _kind = "";
  string description = "";
  string convertFromStorage = "";
  string assignToStorage = "";
  string convertToAttribute = "";
  string convertFromAttribute = "";
  string hashProperty = "";
  string parser = "";
  string optionalParser = "";
  string printer = "";
  string writeToMlirBytecode = "";
  string readFromMlirBytecode = "";
  string defaultValue = "";
  string storageTypeValueOverride = "";
}
class _KnownProp<string kind, string storage, string text> : Property<storage, text> {
  let _kind = kind;
}
class IntProp<string storageTypeParam, string desc = "">
    : _KnownProp<"integer", storageTypeParam, !if(!empty(desc), storageTypeParam, desc)>;
def I32Prop : IntProp<"int32_t">;
def I64Prop : IntProp<"int64_t">;
def StringProp : _KnownProp<"string", "std::string", "string">;
def BoolProp : _KnownProp<"bool", "bool", "boolean">;
def UnitProp : _KnownProp<"unit", "bool", "unit property"> { let defaultValue = "false"; }

class _WrappingProp<Property p> : _KnownProp<"same", p.storageType, p.summary> {
  let baseProperty = p;
  let predicate = p.predicate;
  let interfaceType = p.interfaceType;
  let defaultValue = p.defaultValue;
}
class DefaultValuedProp<Property p, string default = "", string storageDefault = "">
    : _WrappingProp<p> {
  let defaultValue = default;
}
class ConfinedProp<Property p, Pred pred, string newSummary = ""> : _WrappingProp<p> {
  let predicate = And<[p.predicate, pred]>;
  let summary = !if(!empty(newSummary), p.summary, newSummary);
}
class ConstantProp<Property prop, string val>
    : ConfinedProp<prop, _Test<"constant", [], [val]>, "constant '" # prop.summary # "': " # val> {
  string value = val;
}
class ArrayProp<Property elem = Property<>, string newSummary = "">
    : _KnownProp<"array", "::llvm::SmallVector<" # elem.storageType # ">", !if(!empty(newSummary),
      "array of " # elem.summary, newSummary)> {
  let baseProperty = elem;
  let predicate = _Part<"each", elem.predicate>;
}
class IntArrayProp<Property elem, string newSummary = ""> : ArrayProp<elem, newSummary> {
  let _kind = "integer_array";
}
class OptionalProp<Property p, bit canDelegateParsing = 1>
    : _KnownProp<"optional", "std::optional<" # p.storageType # ">", "optional " # p.summary> {
  let baseProperty = p;
  let predicate = Or<[_Test<"absent">, p.predicate]>;
  let defaultValue = "std::nullopt";
}

// Older spellings.
def I32Property : _WrappingProp<I32Prop>;
def I64Property : _WrappingProp<I64Prop>;
def StringProperty : _WrappingProp<StringProp>;
def BoolProperty : _WrappingProp<BoolProp>;
def UnitProperty : _WrappingProp<UnitProp>;
