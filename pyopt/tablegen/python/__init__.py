"""Writes the descriptions of dialects as the Python module that one would write by hand."""

from __future__ import annotations

from pyopt.tablegen.language import TableGenError
from pyopt.tablegen.ods.description import Dialect, Specification
from pyopt.tablegen.python.module import Module
from pyopt.tablegen.python.ops import write_op
from pyopt.tablegen.python.text import call, quoted

__all__ = ["Module", "write_module"]

_HOOKS = {
    "constant_materializer": "materialize_constant",
    "attribute_verifier": "verify_op_attribute",
}


def write_module(
    specification: Specification, path: str, loaded: dict[str, tuple[str, int]]
) -> Module:
    """Raises `TableGenError`. For `loaded`, see `Module`."""
    module = Module(specification, path, loaded)
    if specification.dialects and not module.dialects and not specification.patterns:
        first = specification.dialects[-1]
        raise TableGenError(first.location, f"dialect '{first.name}' is built into pyopt")
    for dialect in module.dialects:
        _write_dialect(module, dialect, module.is_new(f"dialect {dialect.name}", dialect.location))
    for pattern in specification.patterns:
        from pyopt.tablegen.python.patterns import write_pattern

        write_pattern(module, pattern)
    return module


def _write_dialect(module: Module, dialect: Dialect, is_new: bool) -> None:
    module.location = dialect.location
    if not dialect.name.isidentifier():
        raise module.error(f"'{dialect.name}' cannot be the name of a dialect")
    for hook in dialect.hooks if is_new else ():
        if hook in _HOOKS:
            module.leave_gap(dialect.name, dialect.name, _HOOKS[hook])
    declaration = call(module.ir("declare_dialect"), quoted(dialect.name))
    name = module.fresh(dialect.name.upper())
    module.add(name, [*module.gap_comments(dialect.name), f"{name} = {declaration}"])
    for term in (*dialect.types, *dialect.attributes):
        from pyopt.tablegen.python.terms import write_term

        write_term(module, term)
    for op in dialect.ops:
        if op.name in module.classes:
            write_op(module, op)
