"""The llvm dialect's modules load on demand, under the names that its table promises."""

import subprocess
import sys

from pyopt.dialects import llvm
from pyopt.ir import I64, declare_dialect


def test_every_deferred_name_starts_with_a_prefix_of_its_module():
    dialect = declare_dialect("llvm")
    for part in dialect.deferred:
        dialect.part(part)
    owners = {name.removeprefix("llvm."): op.op_class for name, op in dialect.ops.items()}
    owners |= {name: parse.__self__ for name, parse in dialect.attributes.items()}
    deferred = 0
    for name, owner in owners.items():
        prefixes = dialect.deferred.get(owner.__module__.removeprefix("pyopt.dialects.llvm."))
        if prefixes is not None:
            deferred += 1
            assert name.startswith(prefixes), name
    assert deferred > 200


def test_importing_the_dialect_loads_no_deferred_module():
    script = (
        "import sys, pyopt.dialects.llvm.syntax, pyopt.dialects.llvm.folds; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    deferred = {f"pyopt.dialects.llvm.{part}" for part in declare_dialect("llvm").deferred}
    assert "pyopt.dialects.llvm" in loaded
    assert not deferred.intersection(loaded)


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
