"""Registers the dialects that a module of irdl defines."""

from __future__ import annotations

from pyopt.define import Op, regions, results, variadic
from pyopt.define.terms import ATTRIBUTE, DialectAttribute, DialectType, list_of, parameter
from pyopt.define.types import any_type
from pyopt.dialects.irdl import ops as irdl
from pyopt.dialects.irdl.constraints import Checker, Violation
from pyopt.hints import Any
from pyopt.ir import Operation, SymbolRefAttr, SymbolTables
from pyopt.ir.dialect import declare_dialect, find_dialect


def load_dialects(module: Operation) -> None:
    """`module` must be valid, and must not change afterwards: the checks refer to it."""
    names: dict[SymbolRefAttr, str] = {}
    symbols = SymbolTables()
    for op in module.walk():
        if isinstance(op, irdl.CPred):
            raise op.error("cannot be loaded, since it is C++")
        if isinstance(op, irdl.Dialect) and find_dialect(op.sym_name):
            raise op.error(f"defines the dialect '{op.sym_name}', which exists already")
        if isinstance(op, irdl.Base | irdl.Parametric) and op.base_ref:
            definition = irdl.find_term_definition(op, op.base_ref, symbols)
            names[op.base_ref] = definition.sigil + definition.full_name
    for op in module.walk():
        if isinstance(op, irdl.Dialect):
            declare_dialect(op.sym_name)
        elif isinstance(op, irdl.OperationOp):
            _define_op(op, names)
        elif isinstance(op, irdl.Member):
            _define_term(op, names)


def _define_op(definition: irdl.OperationOp, names: dict[SymbolRefAttr, str]) -> None:
    def verify(op: Operation) -> None:
        try:
            Checker(names).check_op(definition, op)
        except Violation as violation:
            raise op.plain_error(str(violation)) from None

    fields = {"inputs": variadic(any_type), "outputs": results(any_type), "bodies": regions()}
    type(definition.sym_name, (Op,), fields | {"verify": verify}, name=definition.full_name)


def _define_term(definition: irdl.Member, names: dict[SymbolRefAttr, str]) -> None:
    constraints = [c for op in definition.find(irdl.Parameters) for c in op.constraints]

    def problem(term: Any) -> str | None:
        try:
            Checker(names).check_parameters(constraints, term.arguments)
        except Violation as violation:
            return str(violation)
        return None

    members = {
        "arguments": parameter(list_of(ATTRIBUTE), default=()),
        "syntax": "(`<` $arguments^ `>`)?",
        "problem": problem,
    }
    base = DialectType if isinstance(definition, irdl.TypeOp) else DialectAttribute
    type(definition.sym_name, (base,), members, name=definition.full_name)
