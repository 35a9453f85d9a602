"""Bytecode in both directions, against MLIR's own, and when it is damaged."""

import tracemalloc

import pytest

import pyopt
from pyopt.bytecode.writer import write_bytecode
from pyopt.ir import I8, ArrayAttr, DenseElementsAttr, TensorType
from pyopt.ir.attributes import UNIT
from tests.environment import ROOT

EVERYTHING = ROOT / "tests/lit/bytecode/Inputs/everything.mlir"
ANY_OP = "--allow-unregistered-dialect"
PLAIN_PROPERTIES = """
    func.func @f(%p: !llvm.ptr, %n: i64, %i: index) {
      %0 = llvm.getelementptr inbounds|nuw %p[%n] : (!llvm.ptr, i64) -> !llvm.ptr, i8
      %1 = llvm.mul %n, %n overflow<nsw, nuw> : i64
      %2 = affine.linearize_index disjoint [%i, %i] by (4) : index
      %3 = affine.linearize_index [%i, %i] by (4) : index
      "a.unknown"() <"any attribute"> : () -> ()
      return
    }"""


def parse(source):
    return pyopt.parse(source, allow_unregistered=True)


def encoded(op, version=None):
    return b"".join(write_bytecode(op, version))


@pytest.mark.parametrize("version", range(7))
def test_a_module_comes_back(version):
    module = parse(EVERYTHING)
    assert str(parse(encoded(module, version))) == str(module)


@pytest.mark.parametrize("version", range(7))
def test_mlir_reads_ours_and_we_read_its(run, pyopt, require_tool, version):
    def mlir_opt(*flags, input):
        return run(require_tool("mlir-opt-22"), *flags, input=input)

    text = EVERYTHING.read_bytes()
    text = text + PLAIN_PROPERTIES.replace("@f", "@g").encode() if version >= 5 else text
    emit = [ANY_OP, "--emit-bytecode", f"--emit-bytecode-version={version}"]
    show = [ANY_OP, "--mlir-print-debuginfo", "--mlir-print-value-users"]
    theirs = mlir_opt(*emit, input=text).stdout
    expected = mlir_opt(*show, input=theirs).stdout
    assert pyopt(*show, input=theirs).stdout == expected
    assert mlir_opt(*show, input=pyopt(*emit, input=text).stdout).stdout == expected


def test_plain_properties_need_version_5():
    module = parse(PLAIN_PROPERTIES)
    assert str(parse(encoded(module, 5))) == str(module)
    for op in module.walk()[2:-1]:
        if op.name != "affine.linearize_index" or op.disjoint:
            with pytest.raises(pyopt.CompileError, match="would lose its propert"):
                encoded(op, 4)


def test_distinct_attributes_stay_the_same_inside_text():
    module = parse("""
        #domain = #llvm.alias_scope_domain<id = distinct[0]<>>
        #one = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
        #other = #llvm.alias_scope<id = distinct[2]<>, domain = #domain>
        module attributes {a.scopes = [#one, #other]} {}""")
    one, other = parse(encoded(module)).attr("a.scopes").items
    assert one is not other
    assert one.domain is other.domain


def test_weights_are_not_copied():
    weights = bytes(range(256)) * 2**14
    module = parse("""
        module attributes {a.named = dense_resource<w> : tensor<4194304xi8>} {}""")
    module.attr("a.named").resource.data = weights
    module.set_attr("a.inline", DenseElementsAttr(TensorType([len(weights)], I8), weights))
    data = encoded(module).replace(b"\x00\x01\x02", b"\x07\x07\x07")  # not yet interned
    tracemalloc.start()
    again = parse(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(weights) / 4
    assert again.attr("a.inline").data == again.attr("a.named").resource.data


@pytest.mark.parametrize("version", [0, 6])
def test_a_file_that_is_cut_short_is_refused(version):
    data = encoded(parse("func.func private @f()"), version)
    for size in range(4, len(data)):
        with pytest.raises(pyopt.CompileError, match="cut short"):
            parse(data[:size])


def test_a_newer_version_is_named():
    with pytest.raises(pyopt.CompileError, match="version 7 is newer"):
        parse(b"ML\xefR\x0f")


@pytest.mark.parametrize(
    ("width", "depth", "message"), [(2, 100, "expand to more than"), (1, 1100, "nesting")]
)
def test_a_small_file_cannot_stand_for_a_huge_attribute(width, depth, message):
    module, attribute = parse(""), UNIT
    for _ in range(depth):
        attribute = ArrayAttr([attribute] * width)
    module.set_attr("a.huge", attribute)
    with pytest.raises(pyopt.CompileError, match=message):
        parse(encoded(module))
