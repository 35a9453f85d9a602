"""What a compiled install asks of CPython changes nothing that a program can rely on."""

import sys
from pathlib import Path

import pytest

from pyopt.define import Op, operand, types
from pyopt.ir import I32, Value
from pyopt.ir.classes import op_subclass
from pyopt.syntax import lexer

IS_COMPILED = lexer.__file__.endswith(".so")
HAS_HUGE_PAGES = Path("/sys/kernel/mm/transparent_hugepage").exists()

# Fills and frees arenas from before and after the change, and says if any memory was advised.
CHURN = """
from pyopt.cli import _use_huge_pages
early = [(n, n) for n in range(100_000)]
_use_huge_pages()
for _ in range(3):
    late = [(n, n) for n in range(300_000)]
    early = sum(a for a, _ in late[::1000])
print(early, " hg" in open("/proc/self/smaps").read())
"""


def test_objects_survive_in_huge_pages(run):
    printed = run(sys.executable, "-c", CHURN).stdout
    assert printed == f"{sum(range(0, 300_000, 1000))} {IS_COMPILED and HAS_HUGE_PAGES}\n"


def test_an_op_subclass_is_like_any_class():
    class Family(Op, metaclass=op_subclass):
        """Has a value."""

        value: Value = operand(types.i32)

        def __repr__(self):
            return f"[{super().__repr__()}]"

    made = op_subclass("Made", (Family,), {"size": 3}, name="tuned.made")
    op = made(value := Value(I32))
    assert (op.value, op.size, repr(op)) == (value, 3, "[<tuned.made>]")
    assert (made.__name__, made.__module__, Family.__doc__) == ("Made", __name__, "Has a value.")
    assert hasattr(op, "__dict__") is not IS_COMPILED
    with pytest.raises(TypeError, match="would hide a part of every op"):
        op_subclass("Hiding", (Op,), {"location": operand(types.i32)})
