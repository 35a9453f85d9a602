"""Large dialects load their modules on demand, under the names that their tables promise."""

import sys

import pytest

from pyopt.ir.dialect import find_dialect

pytestmark = pytest.mark.parametrize("name", ["arith", "linalg", "llvm", "memref", "scf"])


def test_every_deferred_name_starts_with_a_prefix_of_its_module(name):
    dialect = find_dialect(name)
    for part in dialect.deferred:
        dialect.part(part)
    owners = {key.partition(".")[2]: op.op_class for key, op in dialect.ops.items()}
    owners |= {key: parse.__self__ for key, parse in dialect.attributes.items()}
    deferred = {
        mnemonic: dialect.deferred[part]
        for mnemonic, owner in owners.items()
        if (part := _defining_module(owner).removeprefix(f"{dialect.package}.")) in dialect.deferred
    }
    assert deferred
    assert [key for key, prefixes in deferred.items() if not key.startswith(prefixes)] == []


def _defining_module(owner):
    """Named linalg ops are made from tables by one function, beside their family."""
    return (owner.__base__ if owner.__module__.endswith(".named") else owner).__module__


def test_a_dialects_syntax_loads_no_deferred_module(name, run):
    package = f"pyopt.dialects.{name}"
    script = f"import sys, {package}.syntax; print(*sys.modules)"
    loaded = run(sys.executable, "-c", script).stdout.split()
    assert package in loaded
    assert [part for part in find_dialect(name).deferred if f"{package}.{part}" in loaded] == []
