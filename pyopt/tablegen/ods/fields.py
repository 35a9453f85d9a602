"""Reads the fields that dialects, ops, types and attributes have in common."""

from __future__ import annotations

from pyopt.tablegen.language import Record, Value


def prose(record: Record, field: str) -> str:
    """A summary or description without the indentation it has in the file."""
    first, *rest = [line.rstrip() for line in record.string(field).split("\n")]
    margin = min((len(line) - len(line.lstrip()) for line in rest if line), default=0)
    return "\n".join([first, *[line[margin:] for line in rest]]).strip()


def entries(record: Record, field: str, operator: str) -> list[tuple[str, Value]]:
    """The names and values in a dag such as `(ins I32:$lhs)`."""
    dag = record.dag(field)
    if not isinstance(dag.operator, Record) or dag.operator.name != operator:
        raise record.error(f"the {field} of '{record.name}' must start with '{operator}'")
    return [(name or "", value) for name, value in zip(dag.names, dag.arguments)]


def hooks(record: Record, flags: dict[str, str]) -> tuple[str, ...]:
    """The hooks whose flags are set, and custom_format where the syntax is left to C++."""
    declared = {hook: None for flag, hook in flags.items() if record.flag(flag)}
    if record.flag("hasCustomAssemblyFormat") and assembly_format(record) is None:
        declared["custom_format"] = None
    return tuple(declared)


def assembly_format(record: Record) -> str | None:
    """The declarative format. Unless empty, it wins over `hasCustomAssemblyFormat`."""
    text = record.string("assemblyFormat").strip()
    is_set = record.get("assemblyFormat") is not None
    return text if text or (is_set and not record.flag("hasCustomAssemblyFormat")) else None


def custom_directives(record: Record) -> tuple[str, ...]:
    """The names in the `custom<Name>(...)` directives of the assembly format."""
    outside_literals = "".join(record.string("assemblyFormat").split("`")[::2])
    uses = "".join(outside_literals.split()).split("custom<")[1:]
    return tuple({use.partition(">")[0]: None for use in uses})
