"""The parameters of an op class's constructor, as `inspect` describes them."""

from __future__ import annotations

from inspect import Parameter, Signature

from pyopt.ir.fields import MANY, AttributeField, Field
from pyopt.ir.layout import Layout


class _Annotation(str):
    """An annotation's source text, shown without quotes."""

    __repr__ = str.__str__


def constructor_signature(cls: type, layout: Layout) -> Signature:
    annotations: dict[str, object] = {}
    for base in reversed(cls.__mro__):
        annotations |= vars(base).get("__annotations__", {})

    def parameter(field: Field, is_required: bool) -> Parameter:
        annotation = annotations.get(field.name, Parameter.empty)
        return Parameter(
            field.name,
            Parameter.KEYWORD_ONLY if field.keyword_only else Parameter.POSITIONAL_OR_KEYWORD,
            default=Parameter.empty if is_required else _default(field),
            annotation=_Annotation(annotation) if isinstance(annotation, str) else annotation,
        )

    positional = layout.positional
    last_required = max((i for i, field in enumerate(positional) if field.is_required), default=-1)
    parameters = [parameter(field, i <= last_required) for i, field in enumerate(positional)]
    parameters += [parameter(f, f.is_required) for f in layout.ordered if f.keyword_only]
    shared = ["type", "types", "attrs"] if layout.results else ["attrs"]
    parameters += [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None)
        for name in shared
        if name not in layout.fields
    ]
    return Signature(parameters)


def _default(field: Field) -> object:
    if isinstance(field, AttributeField):
        return field.to_value(None)
    return () if field.arity >= MANY else None
