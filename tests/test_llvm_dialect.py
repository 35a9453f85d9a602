"""What the llvm dialect offers to lowerings and to the translator."""

from pyopt.dialects import llvm
from pyopt.ir import I64, declare_dialect
from pyopt.llvmir.tables import definitions, translations


def test_an_intrinsic_knows_its_call_in_llvm_ir():
    address, length = llvm.Zero(type=llvm.PTR).result, llvm.Zero(type=I64).result
    copy = llvm.Memcpy(address, address, length, False)
    assert copy.llvm_name == "llvm.memcpy"
    assert copy.overloaded_types() == [llvm.PTR, llvm.PTR, I64]
    assert str(copy.llvm_arguments()[3]) == "false"
    assert llvm.VaStart(address).llvm_name == "llvm.va_start"


def test_a_constant_value_that_indexes_a_struct_becomes_a_number():
    address, zero = llvm.Zero(type=llvm.PTR).result, llvm.Zero(type=I64).result
    assert llvm.gep(address, llvm.StructType([I64]), [zero, zero]).indices == [zero, 0]


def test_every_op_has_a_translation():
    ops = declare_dialect("llvm").ops
    tables = (translations, definitions)
    assert [n for n in [*ops] if not any(table.for_definition(ops[n]) for table in tables)] == []
