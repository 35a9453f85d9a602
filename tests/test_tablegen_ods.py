"""Descriptions of dialects, and the stand-ins for the standard includes."""

import subprocess
import sys
from pathlib import Path

import pytest

from pyopt.tablegen.language import TableGenError, read_records
from pyopt.tablegen.language.includes import STAND_INS
from pyopt.tablegen.ods import read_specification
from pyopt.tablegen.ods.description import Predicate

HEADERS = Path("/usr/lib/llvm-22/include")
PRELUDE = """
include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def D : Dialect { let name = "d"; let cppNamespace = "::demo"; }
class O<string name, list<Trait> traits = []> : Op<D, name, traits>;
def D_NegOp : O<"neg", [Pure, AllTypesMatch<["x", "y"]>]> {
  let arguments = (ins AnyType:$x);
  let results = (outs AnyType:$y);
}
"""


def read(text, *directories):
    return read_specification("test.td", directories, text=PRELUDE + text)


def last_op(text):
    return read(text).dialects[0].ops[-1]


def constraint(text):
    return last_op(f'def X : O<"x"> {{ let arguments = (ins {text}:$a); }}').arguments[0].constraint


def test_every_stand_in_evaluates():
    names = [path.relative_to(STAND_INS).as_posix() for path in Path(STAND_INS).rglob("*.td")]
    records = read_records("all.td", text="".join(f'include "{name}"\n' for name in names))
    for keyword, name in list(records.deferred):
        if keyword == "class":
            assert records.find_class(name)
        else:
            assert records.find_def(name).show().startswith(name)


def test_stand_ins_win_over_the_search_path(tmp_path):
    (tmp_path / "mlir/IR").mkdir(parents=True)
    (tmp_path / "mlir/IR/EnumAttr.td").write_text("not TableGen")
    assert read("", str(tmp_path)).dialects[0].name == "d"


def test_loading_imports_nothing_slow():
    script = (
        "import sys; before = set(sys.modules)\n"
        "from pyopt.tablegen.ods import read_specification\n"
        f"read_specification('t.td', text={PRELUDE!r})\n"
        "print({'re', 'enum', 'dataclasses', 'typing'} & set(sys.modules) - before)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_pure_op():
    op = last_op("")
    assert (op.name, op.class_name, op.effects, op.hooks) == ("d.neg", "NegOp", (), ())
    assert op.trait("AlwaysSpeculatable")
    assert op.trait("AllTypesMatch").summary == "all of {x, y} have same type"
    assert op.trait("AllTypesMatch").predicate == Predicate("same_type", names=("x", "y"))


def test_op_with_everything():
    op = last_op("""
        def X : O<"x", [HasParent<"NegOp">, SingleBlockImplicitTerminator<"::demo::NegOp">,
                        FunctionOpInterface, InferTypeOpAdaptor]> {
          let description = [{
            First.
              Indented.
          }];
          let arguments = (ins Arg<AnyMemRef, "buffer", [MemWrite]>:$m, Optional<Index>:$i,
              DefaultValuedAttr<I32Attr, "4">:$n, OptionalAttr<StrAttr>:$s, ArrayProp<I64Prop>:$p);
          let results = (outs Variadic<F32>);
          let regions = (region SizedRegion<1>:$body);
          let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
          let assemblyFormat = "custom<Sizes>($i) attr-dict";
          let hasFolder = 1;
        }
    """)
    assert op.description == "First.\n  Indented."
    buffer, index = op.operands
    assert [effect.kind for effect in buffer.effects] == ["write"]
    assert (index.arity, index.constraint.fixed_type) == ("optional", "index")
    assert [(a.is_optional, a.default) for a in op.attributes] == [(False, "4"), (True, None)]
    assert op.attributes[0].constraint.fixed_type == "i32"
    assert (op.properties[0].kind, op.properties[0].element.kind) == ("array", "integer")
    assert op.results[0].arity == op.successors[0].arity == "variadic"
    assert op.regions[0].constraint.summary == "region with 1 blocks"
    assert op.trait("HasParent").arguments == ("d.neg",)
    assert op.trait("SingleBlockImplicitTerminator").arguments == ("d.neg",)
    assert op.trait("Symbol").is_interface
    assert (op.hooks, op.custom_directives) == (("folder", "type_inference"), ("Sizes",))


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("Variadic<I1>", "variadic of 1-bit signless integer"),
        ("TensorRankOf<[F32, Index], [1, 2]>", "1D/2D tensor of 32-bit float or index values"),
        ("VectorOfLengthAndType<[4], [BF16]>", "vector of bfloat16 type values of length 4"),
        ("ConfinedAttr<IndexAttr, [IntMinValue<2>]>", "index attribute whose minimum value is 2"),
    ],
)
def test_summary(text, summary):
    assert constraint(text).summary == summary


def test_predicates_are_data():
    tensor, rank, element = constraint("2DTensorOf<[F32]>").predicate.children
    assert tensor == Predicate("isa", names=("RankedTensorType",))
    assert rank == Predicate("rank", children=(Predicate("one_of", (2,)),))
    assert element == Predicate("element_type", children=(Predicate("spelled", names=("f32",)),))
    assert constraint('TensorOf<[Type<CPred<"isNice($_self)">>]>').predicate.needs_cpp
    assert not constraint('Type<CPred<"::llvm::isa<IndexType>($_self)">>').predicate.needs_cpp


def test_types_attributes_and_enums():
    dialect = read("""
        def Token : TypeDef<D, "Token"> { let mnemonic = "token"; }
        def Grid : TypeDef<D, "Grid"> {
          let mnemonic = "grid";
          let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$element,
              OptionalParameter<"Widget">:$widget);
        }
        def Mode : I32BitEnumAttr<"Mode", "mode", [I32BitEnumAttrCaseBit<"Fast", 2, "fast">]>;
        def ModeAttr : EnumAttr<D, Mode, "mode">;
        def X : O<"x"> { let arguments = (ins Token:$t, OptionalAttr<ModeAttr>:$m); }
    """).dialects[0]
    parameters = [(p.kind, p.is_array, bool(p.default)) for p in dialect.types[1].parameters]
    assert parameters == [("integer", True, False), ("type", False, False), ("cpp", False, True)]
    enum = dialect.attributes[0].parameters[0].constraint.enum
    assert enum.is_bit_enum
    assert [(case.keyword, case.value) for case in enum.cases] == [("fast", 4)]
    token, mode = (argument.constraint for argument in dialect.ops[-1].arguments)
    assert token.fixed_type == "!d.token"
    assert token.predicate == Predicate("defined_as", names=("d.token",))
    assert (mode.definition, mode.enum) == ("d.mode", enum)


def test_patterns():
    plain, native = read("""
        def Twice : Pat<(D_NegOp (D_NegOp:$inner I32:$x)), (replaceWithValue $x),
                        [], [], (addBenefit 3)>;
        def : Pat<(D_NegOp $x), (NativeCodeCall<"negate($0)"> $x)>;
    """).patterns
    assert (plain.name, plain.benefit, plain.needs_cpp) == ("Twice", 5, False)
    inner = plain.source.children[0]
    assert (inner.text, inner.binding, inner.children[0].kind) == ("d.neg", "inner", "type")
    assert plain.results[0].kind == "replaceWithValue"
    assert (native.name, native.needs_cpp) == (None, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('def X : O<"neg">;', "'d.neg' is defined twice"),
        ('def X : O<"x"> { let results = (ins I1:$a); }', "must start with 'outs'"),
        ('def X : O<"x"> { let results = (outs I1Attr:$a); }', "must be a type"),
        ('def X : O<"x"> { let arguments = (ins I1:$a, I1:$a); }', "uses the name 'a' twice"),
        ('def X : O<"x"> { let arguments = (ins I1Attr); }', "must have names"),
        ('def X : O<"x", [AllTypesMatch<["a", "b"]>]>;', "names 'a'"),
        ('def X : O<"x"> { let arguments = (ins Variadic<?>:$a); }', "expected a record"),
        ('def X : I8BitEnumCaseBit<"x", 9>;', "bit position"),
        ("def : Pat<(D_NegOp $x), (D_NegOp $y)>;", "which nothing binds"),
        ("def : Pat<(D_NegOp $x, $y), (D_NegOp $y)>;", "takes 1 arguments"),
    ],
)
def test_errors_point_into_the_users_file(text, message):
    with pytest.raises(TableGenError, match=message) as caught:
        read(text)
    assert (caught.value.path, caught.value.line) == ("test.td", PRELUDE.count("\n") + 1)


@pytest.mark.skipif(not (HEADERS / "mlir").is_dir(), reason="needs the headers of MLIR 22")
@pytest.mark.parametrize(
    ("file", "name", "operands"),
    [
        ("Tosa/IR/TosaOps.td", "tosa.add", ["input1", "input2"]),
        ("Shape/IR/ShapeOps.td", "shape.get_extent", ["shape", "dim"]),
        ("Async/IR/AsyncOps.td", "async.execute", ["dependencies", "bodyOperands"]),
        ("EmitC/IR/EmitC.td", "emitc.assign", ["var", "value"]),
        ("MLProgram/IR/MLProgramOps.td", "ml_program.global_store", ["value"]),
    ],
)
def test_upstream_dialect(file, name, operands):
    dialects = read_specification(str(HEADERS / "mlir/Dialect" / file), [str(HEADERS)]).dialects
    ops = {op.name: op for dialect in dialects for op in dialect.ops}
    assert [operand.name for operand in ops[name].operands] == operands
