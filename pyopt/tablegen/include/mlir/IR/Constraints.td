// Predicates and constraints. Names that start with an underscore are pyopt's own.

class Pred;
class CPred<code pred> : Pred { code predExpr = "(" # pred # ")"; }

// A test that needs no C++, or a part of the subject that `inner` must hold of. The kinds are
// listed in ods/description.py.
class _Test<string what, list<int> ints = [], list<string> words = [], list<Pred> inner = []>
    : CPred<what> {
  string test = what;
  list<int> numbers = ints;
  list<string> names = words;
  list<Pred> children = inner;
}
class _Part<string part, Pred inner, list<int> at = []> : _Test<part, at, [], [inner]>;
class _Isa<string cppClass> : _Test<"isa", [], [cppClass]>;
class _OneOf<list<int> values> : _Test<"one_of", values>;
class _AtLeast<int bound> : _Test<"at_least", [bound]>;
class _AtMost<int bound> : _Test<"at_most", [bound]>;
def _True : _Test<"true">;

class PredCombinerKind;
def PredCombinerAnd : PredCombinerKind;
def PredCombinerOr : PredCombinerKind;
def PredCombinerNot : PredCombinerKind;
def PredCombinerSubstLeaves : PredCombinerKind;
def PredCombinerConcat : PredCombinerKind;
class CombinedPred<PredCombinerKind k, list<Pred> c> : Pred {
  PredCombinerKind kind = k;
  list<Pred> children = c;
}
class And<list<Pred> children> : CombinedPred<PredCombinerAnd, children>;
class Or<list<Pred> children> : CombinedPred<PredCombinerOr, children>;
class Neg<Pred child> : CombinedPred<PredCombinerNot, [child]>;
class SubstLeaves<string pat, string repl, Pred child>
    : CombinedPred<PredCombinerSubstLeaves, [child]> {
  string pattern = pat;
  string replacement = repl;
}
class Concat<string pre, Pred child, string suf> : CombinedPred<PredCombinerConcat, [child]> {
  string prefix = pre;
  string suffix = suf;
}

class Constraint<Pred pred, string desc = ""> { Pred predicate = pred; string summary = desc; }
class AttrTypeConstraint<Pred pred, string summary = "", string cppFunctionNameParam = "">
    : Constraint<pred, summary> {
  string cppFunctionName = cppFunctionNameParam;
}
class TypeConstraint<Pred predicate, string summary = "", string cppTypeParam = "::mlir::Type",
      string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary, cppFunctionNameParam> {
  string cppType = cppTypeParam;
}
class AttrConstraint<Pred predicate, string summary = "", string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary, cppFunctionNameParam>;
class PropConstraint<Pred predicate, string summary = "", string interfaceTypeParam = "">
    : Constraint<predicate, summary> {
  string interfaceType = interfaceTypeParam;
}
class RegionConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;
class SuccessorConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;
