// The kinds of trait.

include "mlir/IR/Constraints.td"

class Trait;
class TraitList<list<Trait> props> : Trait { list<Trait> traits = props; }
class NativeTrait<string name, string entityType, code extraClassDeclaration = "",
      code extraClassDefinition = "">
    : Trait {
  string trait = name;
  string cppNamespace = "::mlir::" # entityType # "Trait";
  code extraConcreteClassDeclaration = extraClassDeclaration;
  code extraConcreteClassDefinition = extraClassDefinition;
}
class ParamNativeTrait<string prop, string params, string entityType>
    : NativeTrait<prop, entityType> {
  string _parameters = params;
}
class GenInternalTrait<string prop, string entityType> : Trait { string trait = prop; }
class PredTrait<string descr, Pred pred> : Trait { string summary = descr; Pred predicate = pred; }
