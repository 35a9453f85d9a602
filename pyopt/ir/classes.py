"""Op classes: making one, and reading its layout and definition from its members."""

from __future__ import annotations

import sys

from pyopt.hints import Any, Final, TypeVar, cast
from pyopt.ir.definition import NO_FIELDS, OpDefinition
from pyopt.ir.dialect import declare_dialect, import_module
from pyopt.ir.fields import Field
from pyopt.ir.layout import Layout
from pyopt.ir.operation import Operation
from pyopt.ir.purity import is_pure
from pyopt.ir.traits import SINGLE_BLOCK

T = TypeVar("T")

_HOOKS: Final = {
    "after_construction",
    "argument_names",
    "constant_value",
    "effects",
    "infer_types",
    "is_speculatable",
    "result_names",
    "verify_symbol_uses",
}
_VERIFIERS: Final = ("verify", "verify_regions", "verify_types")  # which add to the bases'
_OWN_HOOKS: Final[dict[type, dict[str, Any]]] = {}

# The fields of `Operation` are attributes of the compiled class, and annotations of the plain one.
RESERVED_NAMES: Final = {*dir(Operation), *getattr(Operation, "__annotations__", ()), *_HOOKS}
RESERVED_NAMES.add("syntax")
RESERVED_NAMES.remove("result")


def op_subclass(
    title: str, bases: tuple[type[T], ...], members: dict[str, Any], **keywords: object
) -> type[T]:
    """As `type(...)`, which looks for every special method in every base, and adds a `__dict__`.

    Where the bases have none, as with the compiled core, this does neither.
    """
    if "__module__" not in members:
        members = {"__module__": bases[0].__module__, **members}
    if any(base.__dictoffset__ for base in bases):
        return type(title, bases, members, **keywords)
    tuning: Any = sys.modules.get("pyopt.tuning") or import_module("pyopt.tuning")
    cls = tuning.bare_subclass(bases)
    cls.__name__ = cls.__qualname__ = title
    for name, member in members.items():
        if name == "__classcell__":  # what `super()` reads in the methods
            member.cell_contents = cls
        else:
            setattr(cls, name, member)
    super(cls, cls).__init_subclass__(**keywords)
    return cast("type[T]", cls)


def declare(cls: Any, root: Any, name: str, traits: int) -> None:
    """Completes a new subclass of `root`, which is `Op`. With a name it is the class of that op."""
    inherited: list[Layout] = []
    for base in cls.__bases__[::-1]:
        if issubclass(base, root):
            traits |= base._traits
            layout: Layout = base._layout
            if layout.declared:
                inherited.append(layout)
    cls._traits = traits
    cls._layout = layout = _lay_out(cls, inherited)
    if name:
        cls.op_definition = _define(cls, root, name, layout, traits)


def _lay_out(cls: Any, inherited: list[Layout]) -> Layout:
    members: dict[str, object] = cls.__dict__.copy()
    own = {name: member for name, member in members.items() if isinstance(member, Field)}
    if not own and len(inherited) <= 1:
        return inherited[0] if inherited else NO_FIELDS
    for name in own:
        if name in RESERVED_NAMES:
            raise TypeError(
                f"{cls.__name__}.{name} would hide a part of every op; rename the field"
            )
    declared = {name: field for layout in inherited for name, field in layout.declared.items()}
    layout = Layout(declared | own, cls.equal_sizes)
    for name, field in layout.fields.items():
        setattr(cls, name, property(field.get, field.set))
    match_args = tuple([field.name for field in layout.positional])
    setattr(cls, "__match_args__", match_args)  # noqa: B010
    return layout


def _define(cls: Any, root: Any, name: str, layout: Layout, traits: int) -> OpDefinition:
    dialect = declare_dialect(name.partition(".")[0])
    terminator: str = cls.implicit_terminator
    traits |= SINGLE_BLOCK if terminator else 0
    definition = OpDefinition(name, cls, dialect, layout, traits)
    dialect.add_op(definition)
    definition.syntax = cls.syntax
    definition.default_dialect = cls.default_dialect
    definition.parents = cls.parents
    definition.implicit_terminator = terminator
    if any(field.hint for field in layout.results):
        definition.result_names = root.result_names
    definition.has_pure_names = is_pure(cls.result_names)
    bases: tuple[Any, ...] = cls.__mro__
    for base in bases[: bases.index(root)][::-1]:
        _add_hooks(definition, _hooks_of(base))
    return definition


def _hooks_of(cls: type) -> dict[str, Any]:
    """Those that the class itself defines."""
    hooks = _OWN_HOOKS.get(cls)
    if hooks is None:
        members: dict[str, Any] = cls.__dict__.copy()
        hooks = {name: members[name] for name in members if name in _HOOKS or name in _VERIFIERS}
        _OWN_HOOKS[cls] = hooks
    return hooks


def _add_hooks(definition: OpDefinition, hooks: dict[str, Any]) -> None:
    for name, hook in hooks.items():
        if name in _HOOKS:
            setattr(definition, name, hook)
    if "verify_types" in hooks:
        definition.verifiers.append(hooks["verify_types"])
    if "verify" in hooks:
        definition.verifiers.append(hooks["verify"])
        definition.contextual_verifiers.append(hooks["verify"])
    if "verify_regions" in hooks:
        verifier = hooks["verify_regions"]
        definition.region_verifiers.append(verifier)
        if definition.is_from_plugin or not is_pure(verifier):  # it may call the plugin's hooks
            definition.contextual_region_verifiers.append(verifier)
