"""A plugin can build every built-in op from public names, as `help()` describes."""

import importlib
import inspect
import pydoc
import re

import pytest

import pyopt
from pyopt import extend
from pyopt.dialects import arith, linalg
from pyopt.ir.dialect import dialect_names, find_dialect
from tests.environment import ROOT
from tests.rules.commands import import_tools

ROUND_TRIP = re.compile(r"RUN: pyopt %s --mlir-print-op-generic \| pyopt")
PLAIN = (type(None), bool, int, float, str, bytes)


@pytest.fixture(scope="module")
def public():
    """The classes that a plugin can name."""
    import_tools()
    packages = [find_dialect(name).package for name in dialect_names()]
    modules = [extend, *(importlib.import_module(p) for p in packages if "dialects" in p)]
    members = [member for module in modules for member in vars(module).values()]
    return {member if isinstance(member, type) else type(member) for member in members}


@pytest.fixture(scope="module")
def samples():
    """The ops of the dialects' round-trip tests."""
    texts = [path.read_text() for path in (ROOT / "tests/lit/dialects").rglob("*.mlir")]
    modules = [pyopt.parse(text) for text in texts if ROUND_TRIP.search(text)]
    return [op for module in modules for op in module.walk()]


def built_in_classes():
    dialects = [find_dialect(name) for name in dialect_names()]
    classes = [definition.op_class for dialect in dialects for definition in dialect.ops.values()]
    return [cls for cls in classes if cls.__module__.startswith("pyopt.")]


def arguments_of(op):
    names = inspect.signature(type(op)).parameters.keys() - {"type", "types", "attrs"}
    return {name: getattr(op, name) for name in names}


def classes_in(value):
    if isinstance(value, list | tuple | frozenset):
        return {cls for item in value for cls in classes_in(item)}
    return set() if isinstance(value, PLAIN) else {type(value)}


def test_every_op_class_is_found_and_has_a_signature():
    assert all(extend.op_class(cls.op_definition.name) is cls for cls in built_in_classes())
    assert all("attrs" in inspect.signature(cls).parameters for cls in built_in_classes())


def test_ops_are_made_of_public_classes(public, samples):
    values = [[*arguments_of(op).values(), *op.types] for op in samples]
    assert classes_in(values) - public == set()


def test_the_constructors_rebuild_ops_from_their_fields(samples):
    assert len({op.name for op in samples}) > 500
    for op in samples:
        original = op.clone()  # the new op takes its regions
        others = {n: a for n, a in op.attr_table.items() if n not in op.definition.inherent_names}
        rebuilt = type(op)(**arguments_of(original), types=op.types, attrs=others)
        assert (rebuilt.name, rebuilt.operands) == (op.name, op.operands)
        fields = [
            name for name, value in arguments_of(op).items() if classes_in(value) != {extend.Region}
        ]
        assert [getattr(rebuilt, n) for n in fields] == [getattr(op, n) for n in fields], op.name


def test_help_shows_the_fields():
    assert "Select(condition: Value, true_value: Value, false_value: Value, *, type=None" in (
        pydoc.render_doc(arith.Select, renderer=pydoc.plaintext)
    )
    assert "iterator_types: Sequence[str], doc: str | None = None" in str(
        inspect.signature(linalg.Generic)
    )
