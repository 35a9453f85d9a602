"""`!llvm.loop` metadata as a loop annotation."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.importing.importer import Importer
from pyopt.dialects.llvm.importing.reader import Node, Operand
from pyopt.dialects.llvm.translate.metadata import EITHER, IF_TRUE, LOOP_OPTIONS, OPPOSITE
from pyopt.hints import Any, Callable
from pyopt.ir import I32, Attribute, FusedLocation, IntegerAttr

_GROUPS: dict[str, Any] = {
    "vectorize": llvm.LoopVectorizeAttr,
    "interleave": llvm.LoopInterleaveAttr,
    "unroll": llvm.LoopUnrollAttr,
    "unroll_and_jam": llvm.LoopUnrollAndJamAttr,
    "licm": llvm.LoopLICMAttr,
    "distribute": llvm.LoopDistributeAttr,
    "pipeline": llvm.LoopPipelineAttr,
    "peeled": llvm.LoopPeeledAttr,
    "unswitch": llvm.LoopUnswitchAttr,
}
_COUNTS = ("width", "count", "initiation_interval")


class _MalformedError(Exception):
    pass


def loop_annotation(
    node: Node, access_group: Callable[[Node, Importer], Attribute], im: Importer
) -> Attribute | None:
    """None, with a warning, unless all of `node` is understood."""

    def annotation(node: Node) -> Attribute | None:
        if node.items[:1] != [node]:
            raise _MalformedError("invalid loop node")
        places = [item for item in node.items[1:] if getattr(item, "kind", "") == "DILocation"]
        options = _options([item for item in node.items[1:] if item not in places])
        fields = _fields(options, annotation, im)
        groups = [g for g in options.pop("llvm.loop.parallel_accesses", []) if g in im.attached]
        if groups:
            fields["parallel_accesses"] = tuple([access_group(group, im) for group in groups])
        if options:
            raise _MalformedError(f"unknown loop annotation {next(iter(options))}")
        for name, location in zip(("start_loc", "end_loc"), map(im.debug_info.location, places)):
            if isinstance(location, FusedLocation):
                fields[name] = location
        return llvm.LoopAnnotationAttr(**fields) if fields else None

    try:
        return annotation(node)
    except _MalformedError as problem:
        im.warn(str(problem))
        return None


def _options(items: list[Any]) -> dict[str, list[Any]]:
    options: dict[str, list[Any]] = {}
    for item in items:
        if not isinstance(item, Node) or not item.items:
            raise _MalformedError("cannot import empty loop property")
        name, *operands = item.items
        if not isinstance(name, str):
            raise _MalformedError("cannot import loop property without a name")
        if name in options:
            raise _MalformedError(f"cannot import loop properties with duplicated names {name}")
        options[name] = operands
    return options


def _fields(
    options: dict[str, list[Any]], nested: Callable[[Node], object], im: Importer
) -> dict[str, Any]:
    """Takes from `options` those that it knows. A malformed one takes its group with it."""
    spoiled: set[str] = set()
    groups: dict[str, dict[str, Any]] = {"": {}}
    for path, name, form in LOOP_OPTIONS:
        group, _, field = path.rpartition(".")
        name = name if name.startswith("llvm.") else f"llvm.loop.{name or path}"
        value: object = None
        if form == EITHER:
            given = [end for end in ("enable", "disable") if options.pop(f"{name}.{end}", 0) == []]
            value = given == ["disable"] if len(given) == 1 else None
        elif name in options:
            try:
                value = _value(name, options.pop(name), field, form, nested)
            except _MalformedError as problem:
                if not group:
                    raise
                im.warn(str(problem))
                spoiled.add(group)
        if value is not None:
            groups.setdefault(group, {})[field] = value
    own = groups.pop("")
    return own | {name: _GROUPS[name](**groups[name]) for name in groups.keys() - spoiled}


def _value(
    name: str, operands: list[Any], field: str, form: int, nested: Callable[[Node], object]
) -> object:
    if form == IF_TRUE or field == "runtime_disable":
        if operands:
            raise _MalformedError(f"expected metadata node {name} to hold no value")
        return True
    if len(operands) == 1 and isinstance(operands[0], Node) and field.startswith("followup"):
        return nested(operands[0])
    if len(operands) != 1 or not isinstance(operands[0], Operand) or not operands[0].is_number:
        is_integer = field in (*_COUNTS, "is_vectorized")
        kind = "an integer value" if is_integer else "a boolean value"
        kind = "an MDNode" if field.startswith("followup") else kind
        raise _MalformedError(f"expected metadata node {name} to hold {kind}")
    number = operands[0].integer
    return IntegerAttr(number, I32) if field in _COUNTS else bool(number) != (form == OPPOSITE)
