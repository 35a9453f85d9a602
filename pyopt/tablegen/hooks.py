"""The hooks that a TableGen file leaves to C++: takes them from plugins, and reports the rest."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.hints import TYPE_CHECKING, Any, Callable, NoReturn
from pyopt.ir import Diagnostic, FileLocation, current_context, declare_dialect
from pyopt.ir.dialect import find_op
from pyopt.ir.purity import is_pure
from pyopt.plugins.hooks import guard
from pyopt.rewrite import folds, patterns
from pyopt.syntax import Parser, parsers, printers
from pyopt.syntax.loading import before_parsing

if TYPE_CHECKING:
    from types import ModuleType

    from pyopt.tablegen.language import Location
    from pyopt.tablegen.ods.description import Dialect
    from pyopt.tablegen.python import Module

_OP_VERIFIERS = {
    "verify": ("verifiers", "contextual_verifiers"),
    "verify_types": ("verifiers",),
    "verify_regions": ("region_verifiers",),
}
_OP_HOOKS = (
    *_OP_VERIFIERS,
    *("verify_symbol_uses", "infer_types", "effects", "is_speculatable", "constant_value"),
    *("result_names", "argument_names", "after_construction"),
)
_TERM_HOOKS = ("problem", "parse_body", "print_body")
_DIALECT_HOOKS = ("materialize_constant", "verify_op_attribute", "verify_signature_attribute")

_CONSEQUENCES = {
    "verify": "no 'verify', so some conditions are not checked",
    "verify_regions": "no 'verify_regions', so some conditions are not checked",
    "problem": "no 'problem', so the parameters are not checked",
    "verify_op_attribute": "no 'verify_op_attribute', so the dialect's attributes are not checked",
    "verify_symbol_uses": "no 'verify_symbol_uses', so references are not checked",
    "effects": "no 'effects', so any are assumed",
    "result_names": "no 'result_names', so results are numbered",
    "infer_types": "no 'infer_types', so result types are not inferred",
    "syntax": "no parser and printer, so the generic form is used",
    "directives": "no custom directives, so the generic form is used",
    "parse_body": "no 'parse_body' and 'print_body', so the text is kept as written",
    "fold": "no fold",
    "canonicalize": "no canonicalization patterns",
    "materialize_constant": "no 'materialize_constant', so constants are arith's",
    "pattern": "these patterns are left out",
}

_files: list[tuple[Module, ModuleType]] = []
_supplied: set[tuple[str, str]] = set()


def located(location: Location) -> FileLocation:
    return FileLocation(location.path, location.line, location.column)


def expect(written: Module, module: ModuleType) -> None:
    """Waits for the hooks of a loaded file. What is missing when IR is first read is reported."""
    _files.append((written, module))
    for dialect in written.dialects:
        parsers.add(dialect.name, _refuse_custom_form)

    def warn() -> None:
        for dialect in written.mentioned:
            if warning := _warning(written, dialect):
                current_context().report(warning)

    if written.gaps:
        before_parsing.append(warn)


def _refuse_custom_form(p: Parser, cls: type[Op]) -> NoReturn:
    name = cls.op_definition.name
    error = p.error("has no custom assembly form", p.name_offset)
    if any(
        name in file.waiting_formats or "syntax" in file.gaps.get(name, ()) for file, _ in _files
    ):
        error.note(f'its syntax needs C++; use the generic form, "{name}"(...), or supply the hook')
    raise error


# Supplying


def install(name: str, function: Callable[..., Any]) -> None:
    hook = function.__name__
    classes = [
        getattr(module, file.classes[name]) for file, module in _files if name in file.classes
    ]
    if classes and name.startswith(("!", "#")):
        _require(name, hook, _TERM_HOOKS)
        setattr(classes[0], hook, classmethod(function) if hook == "parse_body" else function)
    elif classes:
        _install_on_op(classes[0], hook, function)
    else:
        _install_on_dialect(name, hook, function)
    _supplied.add((name, hook))
    for written, module in _files:
        for op_name in written.waiting_formats:
            _enable_format(written, module, op_name)


def _require(name: str, hook: str, choices: tuple[str, ...]) -> None:
    if hook not in choices:
        raise ValueError(f"'{hook}' is not a hook of '{name}', which takes {', '.join(choices)}")


def _install_on_dialect(name: str, hook: str, function: Callable[..., Any]) -> None:
    files = [
        (file, module) for file, module in _files if any(d.name == name for d in file.dialects)
    ]
    if not files:
        raise ValueError(f"no TableGen file that is loaded defines '{name}'")
    needs = [
        need for file, _ in files for _, each in file.waiting_formats.values() for need in each
    ]
    directives = [need for need in dict.fromkeys(needs) if need != "infer_types"]
    _require(name, hook, (*_DIALECT_HOOKS, *directives))
    # A format finds its directives in the module of its op.
    for owner in [module for _, module in files] if hook in directives else [declare_dialect(name)]:
        setattr(owner, hook, function)


def _install_on_op(cls: type[Op], hook: str, function: Callable[..., Any]) -> None:
    definition = cls.op_definition
    if hook.startswith(("parse_", "print_")):  # a directive serves all of the dialect's ops
        _install_on_dialect(definition.dialect_name, hook, function)
        return
    _require(definition.name, hook, _OP_HOOKS)
    function = guard(hook, function)
    setattr(cls, hook, function)
    if hook in _OP_VERIFIERS:
        for verifiers in _OP_VERIFIERS[hook]:
            getattr(definition, verifiers).append(function)
    else:
        setattr(definition, hook, function)
        definition.has_pure_names = is_pure(cls.result_names)


def _enable_format(written: Module, module: ModuleType, name: str) -> None:
    syntax, needs = written.waiting_formats[name]
    if all((name, hook) in _supplied or hasattr(module, hook) for hook in needs):
        getattr(module, written.classes[name]).op_definition.syntax = syntax


# Reporting


def _warning(written: Module, dialect: Dialect) -> Diagnostic | None:
    missing: dict[str, list[str]] = {}
    for name, gaps in written.gaps.items():
        for hook, gap in gaps.items():
            if gap.dialect == dialect.name and not _is_filled(name, hook):
                detail = f" ({', '.join(gap.details)})" if hook == "directives" else ""
                missing.setdefault(hook, []).append(name + detail)
    if not missing:
        return None
    message = f"dialect '{dialect.name}' relies on C++, which cannot run; a plugin can supply it"
    warning = Diagnostic("warning", located(dialect.location), message)
    for hook, consequence in _CONSEQUENCES.items():
        if hook in missing:
            warning.note(f"{consequence}: {', '.join(missing[hook])}")
    return warning


def _is_filled(name: str, hook: str) -> bool:
    if (name, hook) in _supplied or (hook == "verify" and (name, "verify_types") in _supplied):
        return True
    definition = find_op(name) if "." in name and hook != "pattern" else None
    if definition is None:
        return hook in _DIALECT_HOOKS and getattr(declare_dialect(name), hook) is not None
    if hook in ("syntax", "directives"):
        return bool(definition.syntax or printers.for_definition(definition))
    if hook not in ("fold", "canonicalize"):
        return False
    table = folds if hook == "fold" else patterns
    return bool(table.for_definition(definition))
